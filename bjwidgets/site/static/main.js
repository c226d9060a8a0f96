// Opens the table: fetches its files, starts Python in a worker, and draws that Python's widgets.
// `settings` and `fail` are defined in index.html.

import { fetchAll } from "./fetching.js";
import { moveToNewBuild, reopenPanel } from "./new-build.js";
import { fetchOdds } from "./odds.js";
import { keepForOffline } from "./offline.js";
import { widgetLink } from "./widgets.js";

const screen = document.getElementById("bj-coming");
const [bar, line] = screen.querySelectorAll("progress, p");
const megabytes = (bytes) => (bytes / 1e6).toFixed(0);

function showProgress(text) {
  if (!screen.dataset.failed && line.textContent !== text) line.textContent = text;
}

function showProgress(fetched, total) {
  bar.value = fetched / total;
  showProgress(
    `Fetching the game: ${megabytes(fetched)} of ${megabytes(total)} MB. Your browser keeps it for next time.`,
  );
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
  delete sizes["numpy.zip"]; // it waits until the odds are wanted
  const files = await fetchAll(sizes, showProgress);
  bar.removeAttribute("value");
  showProgress("Starting Python.");

  const worker = new Worker(new URL("table-worker.js", import.meta.url), { type: "module" });
  const python = { ask: (question, detail) => ask(worker, question, detail) };
  const folder = new URL(".", import.meta.url).href;
  worker.postMessage({ files, folder, lock: settings.lock, query: location.search.slice(1) });
  const widgets = widgetLink(
    files,
    (message) => worker.postMessage(message),
    (error) => fail(error.message),
  );
  worker.onerror = (event) =>
    fail(`Python could not be started. ${event.message ?? "Check your connection."}`);
  worker.onmessage = ({ data }) => {
    if (data.failure) {
      fail(`Python could not be started. ${data.failure}`);
    } else if (data.wantsOdds) {
      fetchOdds(python, (build) => moveToNewBuild(python, build));
    } else {
      showProgress("Laying out the cards.");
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
