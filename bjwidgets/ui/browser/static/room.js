// The countdown of a shared table, run here so that it costs the kernel nothing.

const COUNTDOWN_TICK_MS = 250;
const JUST_AFTER_MS = 5; // so that a tick falls after the turn of a second, and not before it
const URGENT_SECONDS = 5;

function showSecondsLeft(figure, leftMs, mostSeconds) {
  const seconds = Math.max(0, Math.ceil(leftMs / 1000));
  const text = String(Math.min(seconds, mostSeconds));
  // Changing only the text node keeps bridge.js from refreshing the whole table every second.
  if (figure.firstChild.data !== text) figure.firstChild.data = text;
  figure.parentNode.toggleAttribute("data-urgent", seconds <= URGENT_SECONDS);
}

// Starts any new countdown. Its deadline is on the server's clock, so every screen agrees however
// late it was told.
function runCountdown(root) {
  for (const figure of root.querySelectorAll("[data-deadline]:not([data-running])")) {
    figure.dataset.running = "";
    const mostSeconds = Number(figure.textContent);
    const tick = () => {
      const leftMs = 1000 * figure.dataset.deadline - serverClock.now();
      const isClockKnown = !Number.isNaN(leftMs);
      if (isClockKnown) showSecondsLeft(figure, leftMs, mostSeconds);
      const untilNextSecond = leftMs > 0 ? (leftMs % 1000) + JUST_AFTER_MS : Infinity;
      if (figure.isConnected) setTimeout(tick, Math.min(untilNextSecond, COUNTDOWN_TICK_MS));
    };
    tick();
  }
}
