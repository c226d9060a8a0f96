// Cards travel from the shoe and to the tray, and chips to whoever won them.
// The felt is already drawn as it will end up, so nothing waits for a journey.
// In a notebook, the page also travels to a table that is waiting to be played.

const GLIDE = "cubic-bezier(0.2, 0.7, 0.3, 1)";

// Where a node is on the felt, in the felt's own pixels, which a tablet zooms.
function placeOn(felt, node) {
  const [outer, inner] = [felt, node].map((each) => each.getBoundingClientRect());
  const zoom = outer.width / felt.offsetWidth;
  const [x, y, width, height] = [inner.x - outer.x, inner.y - outer.y, inner.width, inner.height].map((px) => px / zoom);
  return { x, y, width, height };
}

// The transform that takes something from its place to the middle of another.
function towards(from, to, scale = 1, degrees = 0) {
  const x = to.x + to.width / 2 - from.x - from.width / 2;
  const y = to.y + to.height / 2 - from.y - from.height / 2;
  return `translate(${x}px, ${y}px) rotate(${degrees}deg) scale(${scale})`;
}

// A copy of a picture makes the journey, unseen by screen readers, and is then removed.
function sendGhost(felt, picture, place, frames, timing) {
  const ghost = felt.appendChild(element("div", "bj-ghost"));
  const copy = ghost.appendChild(picture.cloneNode(true));
  for (const name of ["role", "aria-label"]) copy.removeAttribute(name);
  ghost.setAttribute("aria-hidden", "true");
  ghost.style.cssText = `left: ${place.x}px; top: ${place.y}px; width: ${place.width}px`;
  const journey = ghost.animate(frames, { easing: "ease-in-out", fill: "both", ...timing });
  journey.onfinish = journey.oncancel = () => ghost.remove();
}

function cardsOn(felt) {
  return [...felt.querySelectorAll(".bj-card")].map((node) => {
    // A card may be on its way, but its slot keeps still.
    const place = { ...placeOn(felt, node.closest(".bj-slot")), width: node.offsetWidth };
    const picture = node.querySelector("svg");
    return { node, place, picture, name: picture.getAttribute("aria-label"), owner: node.closest(".bj-seat, .bj-dealer") };
  });
}

function deal({ node, place }, shoe, duration) {
  const transform = towards(place, shoe, shoe.height / place.width, -80);
  node.animate([{ transform, opacity: 0 }, { opacity: 1, offset: 0.15 }, { transform: "none" }], { duration, easing: GLIDE });
}

function discard(felt, { picture, place }, tray, duration) {
  const transform = towards(place, tray, (0.8 * tray.height) / place.width, -90);
  sendGhost(felt, picture, place, [{ transform: "none" }, { opacity: 1, offset: 0.85 }, { transform, opacity: 0 }], { duration });
}

// Winnings go from the dealer to the player's plate, and a lost bet goes the other way.
function pay(felt, badge, duration) {
  const seat = badge.closest(".bj-seat");
  const ring = seat.querySelector(".bj-ring");
  const chips = ring?.querySelector("svg") ?? stakes.get(seat);
  if (!chips) return;
  const [dealer, plate] = [felt.querySelector(".bj-dealer"), seat.querySelector(".bj-balance")].map((node) => placeOn(felt, node));
  const bet = ring && visible(ring) ? placeOn(felt, ring) : plate;
  const size = 3.4 * parseFloat(getComputedStyle(seat).fontSize);
  const place = { x: 0, y: 0, width: size, height: size };
  const at = (stop, offset, opacity, scale) => ({ transform: towards(place, stop, scale), offset, opacity, easing: "ease-in-out" });
  const frames = badge.matches(".bj-win")
    ? [at(dealer, 0, 0), at(dealer, 0.08, 1), at(bet, 0.55, 1, 1.2), at(bet, 0.75, 1, 1.2), at(plate, 1, 0, 0.5)]
    : [at(bet, 0, 1), at(dealer, 0.6, 1), at(dealer, 0.75, 0, 0.6), at(dealer, 1, 0)];
  sendGhost(felt, chips, place, frames, { duration, easing: "linear" });
}

// Each seat's last pile, since a seat that has lost everything shows none.
const stakes = new WeakMap();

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

// Returns what to call after each change to the page.
function animator(root) {
  const keepTableInView = notebookScroller(root);
  let last = null;
  return () => {
    keepTableInView();
    const duration = 1000 * parseFloat(getComputedStyle(root).getPropertyValue("--slide"));
    const felt = root.querySelector(".bj-felt");
    const before = last;
    last = null;
    if (!duration || !root.matches("[data-ready]") || !felt?.offsetWidth) return;
    const [tray, shoe] = [...felt.querySelectorAll(".bj-holder")].map((node) => placeOn(felt, node));
    const results = [...felt.querySelectorAll(".bj-seat .bj-badge:has(.bj-result b)")];
    last = { cards: cardsOn(felt), results, round: felt.querySelector(".bj-round-number")?.textContent };
    if (!before || !shoe) return;

    const gone = before.cards.filter(({ node }) => !node.isConnected);
    const isNewRound = last.round !== before.round;
    if (isNewRound) for (const card of gone) discard(felt, card, tray, 1.3 * duration);
    for (const card of last.cards) {
      if (before.cards.some(({ node }) => node === card.node) || card.node.matches(".bj-flip")) continue;
      // A card that was here already has only been moved, by a split.
      const was = !isNewRound && gone.find(({ name, owner }) => name === card.name && owner === card.owner);
      if (!was) deal(card, shoe, duration);
      else card.node.animate({ transform: [towards(card.place, was.place), "none"] }, { duration, easing: GLIDE });
    }
    for (const badge of results) if (!before.results.includes(badge)) pay(felt, badge, 3 * duration);
    for (const chips of felt.querySelectorAll(".bj-ring svg")) stakes.set(chips.closest(".bj-seat"), chips);
  };
}
