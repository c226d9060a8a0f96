// Scrolls to what the player needs to see: the table in a notebook, and their hand in the chart.

// JupyterLab scrolls to the next cell once a cell has run, so the table waits until that is over.
const NOTEBOOK_SCROLL_MS = 500;

function scrollToTable(root) {
  // Someone who is playing has the buttons under their pointer, and those must keep still.
  if (root.contains(document.activeElement)) return;
  // Someone who is working further off in the notebook keeps their place.
  const { top, bottom } = root.getBoundingClientRect();
  const isNear = top < innerHeight && bottom > -innerHeight / 2;
  if (isNear) root.scrollIntoView({ block: "nearest" });
}

// A notebook shows the whole table when it appears, and when code deals a hand to be played.
// Returns what to call after each change to the page.
function notebookScroller(root) {
  let hasAppeared = false;
  let shownRound = null;
  return () => {
    // Inside a frame there is no telling how far off the reader is.
    if (window !== window.top || !root.matches("[data-ready]:not(.bj-page)")) return;
    const round = root.querySelector(".bj-round-number")?.textContent ?? "";
    const hasHand = root.querySelector(".bj-in-turn") !== null;
    const isNewHand = hasHand && round !== shownRound;
    if (hasAppeared && !isNewHand) return;
    hasAppeared = true;
    if (hasHand) shownRound = round;
    setTimeout(() => scrollToTable(root), NOTEBOOK_SCROLL_MS);
  };
}

// Scrolls the chart to the cell of the hand in play, once for each newly marked cell. A chart
// that shows what the learner knows stays where it is, so that its key remains in sight.
function showMarkedCell(root) {
  const cell = root.querySelector(".bj-strategy:not(.bj-marked) [aria-current]:not([data-shown])");
  if (!cell) return;
  cell.dataset.shown = "";
  const panel = cell.closest(".bj-panel");
  const cellBox = cell.getBoundingClientRect();
  const panelBox = panel.getBoundingClientRect();
  const isOutOfSight = cellBox.top < panelBox.top || cellBox.bottom > panelBox.bottom;
  if (isOutOfSight) panel.scrollTop += cellBox.top - panelBox.top - panelBox.height / 2;
}
