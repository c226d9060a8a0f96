// Covers a Voilà page until its table is ready, and starts again if it never will be.
// server.py puts `TRANSLATIONS` and the scripts that this one uses before it.

const ASK_MS = 2000;
const CROWDED_MS = 10000; // a page that takes this long is probably one of a crowd
const CROWDED_ASK_MS = 4000;
const OVERDUE_MS = 90000; // after this the player is offered a reload

const voice = startWaitingScreen(TRANSLATIONS);
const screen = document.getElementById("bj-coming");
const [heading, line, button] = screen.querySelectorAll("h1, p, button");
document.body.append(screen); // out of the cells, which Voilà keeps hidden
button.onclick = () => location.reload();

const isCrowded = () => performance.now() > CROWDED_MS;
let stage = voice.say("The server is starting it.");
let isOffline = false;
let isBroken = false; // some part of the page did not arrive, and nothing will fetch it again
let hasGivenUp = false;

function showStage() {
  if (hasGivenUp) return;
  let text = stage;
  if (isCrowded()) text += " " + voice.say("When many arrive at once, this can take a few minutes.");
  if (isOffline) text = voice.say("No connection to the server. Trying again…");
  if (line.textContent !== text) line.textContent = text;
}

function giveUp() {
  hasGivenUp = true;
  heading.textContent = voice.say("The table could not be opened");
  line.textContent = voice.say(
    "If it fails again, whoever runs the server will find the reason in its log.",
  );
  button.hidden = false;
}

// Asks the server again and again. If the page is broken and the server is there, it starts afresh.
async function watchServer() {
  const config = JSON.parse(document.getElementById("jupyter-config-data")?.text ?? "{}");
  const base = document.body.dataset.baseUrl.replace(/voila\/$/, "");
  const address = config.kernelId ? `api/kernels/${config.kernelId}` : "voila/static/voila.js";
  while (screen.isConnected) {
    const options = { cache: "no-store", headers: xsrfHeaders() };
    const response = await fetch(base + address, options).catch(() => null);
    isOffline = !response || response.status >= 500;
    if (!response?.ok) isBroken = true;
    if (isBroken && !isOffline && screen.isConnected) {
      const isReloading = reloadUnlessLooping();
      if (!isReloading && !isLeaving) giveUp();
      return;
    }
    showStage();
    const pause = isCrowded() && !isOffline ? CROWDED_ASK_MS : ASK_MS;
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

function noteMissingFile({ target }) {
  if (target.src?.startsWith(location.origin)) isBroken = true;
}
addEventListener("error", noteMissingFile, { capture: true });

// The server ends the document once the notebook has run, or has failed to.
function onNotebookRun() {
  const outputs = [...document.querySelectorAll('script[type*="cell-output"]')];
  const hasTable = outputs.some((output) => output.text.includes("widget-view"));
  if (!hasTable) isBroken = true;
  stage = voice.say("Laying out the cards.");
  setTimeout(() => {
    button.hidden = false;
  }, OVERDUE_MS);
  watchServer();
}
document.addEventListener("readystatechange", onNotebookRun, { once: true });

showStage();
const timer = setInterval(showStage, 1000);
const ready = new MutationObserver(() => {
  screen.remove();
  clearInterval(timer);
  ready.disconnect();
});
ready.observe(document.body, { subtree: true, attributeFilter: ["data-ready"] });
