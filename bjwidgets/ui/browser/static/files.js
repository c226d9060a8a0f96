// Opens save files from this computer, and saves files to it.

// The server drops a message of 10 MiB without a word, so the size is checked here.
const MOST_UPLOAD_MB = 8;
// A download needs its address only until it has begun.
const DOWNLOAD_ADDRESS_MS = 60000;

// `type` tells the kernel what the file should hold: "file" is a game.
async function upload(model, type, file) {
  if (file.size > MOST_UPLOAD_MB * 1e6) {
    const voice = voiceOf(model);
    let problem = voice.say("That file is too large for the page, which takes up to {size} MB.", {
      size: MOST_UPLOAD_MB,
    });
    if (type === "file") problem += " " + voice.say("Open it in a notebook with bj.load.");
    model.send({ type, problem });
  } else {
    const buffers = file.size > 0 ? [await file.arrayBuffer()] : [];
    model.send({ type }, undefined, buffers);
  }
}

function pickFile(model, type) {
  const input = element("input");
  input.type = "file";
  input.accept = ".json,application/json";
  input.onchange = () => {
    const [file] = input.files;
    if (file) upload(model, type, file);
  };
  input.click();
}

function saveFile(name, blob) {
  const link = element("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_ADDRESS_MS);
}

function receiveDownloads(model) {
  model.on("msg:custom", (message, buffers) => {
    if (message.type === "download") saveFile(message.name, new Blob(buffers));
  });
}
