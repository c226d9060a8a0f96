// Opens the table: fetches its files, starts Python in a worker, and draws that Python's widgets.
// `settings`, `voice` and `fail` are defined in index.js.

import { fetchAll } from "./fetching.js";
import { fetchFirstCatalogue, fetchLate } from "./late-files.js";
import { moveToNewBuild, reopenPanel } from "./new-build.js";
import { keepForOffline } from "./offline.js";
import { widgetLink } from "./widgets.js";

const screen = document.getElementById("bj-coming");
const [bar, line] = screen.querySelectorAll("progress, p");
const megabytes = (bytes) => (bytes / 1e6).toFixed(0);

function showStage(text) {
  if (!screen.dataset.failed && line.textContent !== text) line.textContent = text;
}

function showProgress(fetched, total) {
  bar.value = fetched / total;
  showStage(
    voice.say("Fetching the game: {fetched} of {total} MB. Your browser keeps it for next time.", {
      fetched: megabytes(fetched),
      total: megabytes(total),
    }),
  );
}

function failToStart(cause) {
  fail(voice.say("Python could not be started. {cause}", { cause }));
}

// Puts one of the `questions` of table-worker.js, and gives its answer.
function ask(worker, question, detail) {
  const { port1: ours, port2: theirs } = new MessageChannel();
  worker.postMessage({ question, detail }, [theirs]);
  return new Promise((resolve, reject) => {
    ours.onmessage = ({ data }) => {
      if ("failure" in data) reject(new Error(data.failure));
      else resolve(data.answer);
    };
  });
}

async function open() {
  const theme = new URLSearchParams(location.search).get("theme");
  if (theme === "dark") document.body.dataset.jpThemeLight = "false";
  const sizes = { ...settings.sizes };
  for (const name of settings.extras) delete sizes[name]; // each waits until it is wanted
  const [files, catalogue] = await Promise.all([
    fetchAll(sizes, showProgress),
    fetchFirstCatalogue(voice.language),
  ]);
  bar.removeAttribute("value");
  showStage(voice.say("Starting Python."));

  const worker = new Worker(new URL("table-worker.js", import.meta.url), { type: "module" });
  const python = { ask: (question, detail) => ask(worker, question, detail) };
  const folder = new URL(".", import.meta.url).href;
  worker.postMessage({
    files,
    folder,
    lock: settings.lock,
    query: location.search.slice(1),
    languages: settings.languages,
    catalogue: catalogue && { name: `${voice.language}.mo`, contents: catalogue },
  });
  const widgets = widgetLink(
    files,
    (message) => worker.postMessage(message),
    (error) => fail(error.message),
  );
  worker.onerror = (event) => failToStart(event.message ?? voice.say("Check your connection."));
  worker.onmessage = ({ data }) => {
    if (data.failure) {
      failToStart(data.failure);
    } else if (data.wantsFile) {
      fetchLate(data.wantsFile, python, (build) => moveToNewBuild(python, build));
    } else {
      showStage(voice.say("Laying out the cards."));
      widgets(data);
    }
  };

  const ready = new MutationObserver(() => {
    ready.disconnect();
    screen.remove();
    reopenPanel();
    keepForOffline();
  });
  ready.observe(document.body, { subtree: true, attributeFilter: ["data-ready"] });
}

open().catch((error) => fail(error.message));
