// Takes up a new build of the site. Publishing one deletes the files that an open tab still needs.

const OPEN_PANEL = "bjwidgets-open-panel";

// Reloads the page unless that would lose the game. Returns "reloading", "unsaved" or "too soon".
// `reloadFor` is defined in index.html.
export async function moveToNewBuild(python, build) {
  const table = document.querySelector("main");
  table.inert = true; // a move made from now on might not be saved in time
  const isSaved = await python.ask("isSaved");
  if (isSaved && reloadFor(build)) {
    sessionStorage.setItem(OPEN_PANEL, table.querySelector(".bj-opener.bj-on")?.textContent ?? "");
    return "reloading";
  }
  table.inert = false;
  table.querySelector(".bj-table")?.focus({ preventScroll: true });
  return isSaved ? "too soon" : "unsaved";
}

// Opens the panel that was waiting for the odds when the page was reloaded.
export function reopenPanel() {
  try {
    const title = sessionStorage.getItem(OPEN_PANEL);
    sessionStorage.removeItem(OPEN_PANEL);
    const tabs = [...document.querySelectorAll(".bj-opener")];
    tabs.find((tab) => tab.textContent === title)?.click();
  } catch {
    // Site data is blocked, so there was no reload.
  }
}
