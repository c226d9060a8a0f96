// Fetches files into blobs, so that progress can be counted and no header of the server matters.
// `voice` is defined in index.js.

const TYPES = { js: "text/javascript", mjs: "text/javascript", wasm: "application/wasm" };

// Fetches one file, and fails unless all of it came. `onProgress` is told the bytes so far.
export async function fetchWhole(address, expectedSize, options, onProgress) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(voice.say("The server answered {status}.", response));
  const reader = response.body.getReader();
  const chunks = [];
  let size = 0;
  while (true) {
    const { done, value: chunk } = await reader.read();
    if (done) break;
    chunks.push(chunk);
    size += chunk.length;
    onProgress(size);
  }
  const extension = address.pathname.split(".").pop();
  const blob = new Blob(chunks, { type: TYPES[extension] ?? "" });
  if (blob.size !== expectedSize) throw new Error(voice.say("It was cut short or changed."));
  return blob;
}

function total(sizes) {
  return Object.values(sizes).reduce((sum, size) => sum + size, 0);
}

// Fetches a file from this script's folder: from the browser's cache, or failing that afresh.
// The folder's name changes with its contents, so a whole copy in the cache is never stale.
async function fetchOurs(name, size, onProgress) {
  const address = new URL(name, import.meta.url);
  const attempt = (cache) => fetchWhole(address, size, { cache }, onProgress);
  try {
    return await attempt("force-cache").catch(() => attempt("reload"));
  } catch (error) {
    const cause = error instanceof TypeError ? voice.say("The connection failed.") : error.message;
    throw new Error(voice.say("{name} could not be fetched. {cause}", { name, cause }));
  }
}

// Takes each file's size by its name, and gives each file's address by its name.
export async function fetchAll(sizes, onProgress) {
  const fetched = {};
  const addresses = {};
  const fetchOne = async (name) => {
    const blob = await fetchOurs(name, sizes[name], (size) => {
      fetched[name] = size;
      onProgress(total(fetched), total(sizes));
    });
    addresses[name] = URL.createObjectURL(blob);
  };
  await Promise.all(Object.keys(sizes).map(fetchOne));
  return addresses;
}
