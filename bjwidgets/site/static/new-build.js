// Takes up a new build of the site. Publishing one deletes the files that an open tab still needs.

const OPEN_PANEL = "bjwidgets-open-panel";

// Reloads the page unless that would lose the game. Returns "reloading", "unsaved" or "too soon".
// `reloadFor` is defined in index.js.
export async function moveToNewBuild(python, build) {
  const table = document.querySelector("main");
  table.inert = true; // a move made from now on might not be saved in time
  const isSaved = await python.ask("isSaved");
  if (isSaved && reloadFor(build)) {
    const openTab = table.querySelector(".bj-opener.bj-on");
    sessionStorage.setItem(OPEN_PANEL, openTab?.className.match(/bj-tab-[\w-]+/)[0] ?? "");
    return "reloading";
  }
  table.inert = false;
  table.querySelector(".bj-table")?.focus({ preventScroll: true });
  return isSaved ? "too soon" : "unsaved";
}

// Opens the panel that was waiting for a file when the page was reloaded.
export function reopenPanel() {
  try {
    const tabClass = sessionStorage.getItem(OPEN_PANEL);
    sessionStorage.removeItem(OPEN_PANEL);
    if (tabClass) document.querySelector(`.${tabClass}`)?.click();
  } catch {
    // Site data is blocked, so there was no reload.
  }
}
