// Reloading a page that has lost its kernel. The game is in the journal, so it comes back.

const RELOADS_KEY = "bjwidgets-reloads";
const MOST_RELOADS = 3;
const RELOADS_WITHIN_MS = 2 * 60 * 1000;

// Voilà ends the kernel of a page that is being left, and a reload then would cancel the leaving.
let isLeaving = false;
addEventListener("beforeunload", () => {
  isLeaving = true;
});
addEventListener("pageshow", () => {
  isLeaving = false;
});

// Reloads the page, unless it has just done so several times. Returns whether it did.
// Call it only when the server answers, or the browser's error page follows.
function reloadUnlessLooping() {
  if (isLeaving) return false;
  try {
    const earlier = JSON.parse(sessionStorage.getItem(RELOADS_KEY) ?? "[]");
    const recent = earlier.filter((time) => Date.now() - time < RELOADS_WITHIN_MS);
    if (recent.length >= MOST_RELOADS) return false;
    sessionStorage.setItem(RELOADS_KEY, JSON.stringify([...recent, Date.now()]));
  } catch {
    return false; // site data is blocked, so a loop could not be seen
  }
  location.reload();
  return true;
}
