// Cards travel from the shoe and to the tray, and chips to whoever won them.
//
// The felt is already drawn as it will end up, so nothing waits for a journey. After each change we
// take a snapshot of the felt, and animate whatever differs from the snapshot before.

const GLIDE = "cubic-bezier(0.2, 0.7, 0.3, 1)";
// How long these take, beside the dealing of a card.
const DISCARD_SLOWNESS = 1.3;
const PAYMENT_SLOWNESS = 3;
// Cards lie on their sides in the shoe and in the tray.
const SHOE_DEGREES = -80;
const TRAY_DEGREES = -90;
const TRAY_FILL = 0.8; // how much of the tray's height a discarded card takes up
const CHIPS_EM = 3.4; // the width of a pile of chips on its way

// Each seat's last pile of chips, since a seat that has lost everything shows none.
const lastPiles = new WeakMap();

// Returns where a node is on the felt, in the felt's own pixels, which a tablet zooms.
function placeOn(felt, node) {
  const outer = felt.getBoundingClientRect();
  const inner = node.getBoundingClientRect();
  const zoom = outer.width / felt.offsetWidth;
  return {
    x: (inner.x - outer.x) / zoom,
    y: (inner.y - outer.y) / zoom,
    width: inner.width / zoom,
    height: inner.height / zoom,
  };
}

// Returns the transform that takes something from its place to the middle of another.
function towards(from, to, scale = 1, degrees = 0) {
  const x = to.x + to.width / 2 - (from.x + from.width / 2);
  const y = to.y + to.height / 2 - (from.y + from.height / 2);
  return `translate(${x}px, ${y}px) rotate(${degrees}deg) scale(${scale})`;
}

// Sends a copy of a picture on a journey, unseen by screen readers, and then removes it.
function sendGhost(felt, picture, place, frames, timing) {
  const ghost = felt.appendChild(element("div", "bj-ghost"));
  const copy = ghost.appendChild(picture.cloneNode(true));
  copy.removeAttribute("role");
  copy.removeAttribute("aria-label");
  ghost.setAttribute("aria-hidden", "true");
  ghost.style.cssText = `left: ${place.x}px; top: ${place.y}px; width: ${place.width}px`;
  const journey = ghost.animate(frames, { easing: "ease-in-out", fill: "both", ...timing });
  journey.onfinish = () => ghost.remove();
  journey.oncancel = () => ghost.remove();
}

function describeCard(felt, node) {
  // A card may be on its way, but its slot keeps still.
  const slot = placeOn(felt, node.closest(".bj-slot"));
  const picture = node.querySelector("svg");
  return {
    node,
    picture,
    place: { ...slot, width: node.offsetWidth },
    name: picture.getAttribute("aria-label"),
    owner: node.closest(".bj-seat, .bj-dealer"),
  };
}

function snapshotOf(felt) {
  const [tray, shoe] = [...felt.querySelectorAll(".bj-holder")].map((node) => placeOn(felt, node));
  return {
    tray,
    shoe,
    cards: [...felt.querySelectorAll(".bj-card")].map((node) => describeCard(felt, node)),
    // These are the badges of the hands that have won or lost an amount.
    results: [...felt.querySelectorAll(".bj-seat .bj-badge:has(.bj-result b)")],
    round: felt.querySelector(".bj-round-number")?.textContent,
  };
}

function deal(card, shoe, duration) {
  const inShoe = towards(card.place, shoe, shoe.height / card.place.width, SHOE_DEGREES);
  const frames = [
    { transform: inShoe, opacity: 0 },
    { opacity: 1, offset: 0.15 },
    { transform: "none" },
  ];
  card.node.animate(frames, { duration, easing: GLIDE });
}

function slide(card, from, duration) {
  const frames = { transform: [towards(card.place, from), "none"] };
  card.node.animate(frames, { duration, easing: GLIDE });
}

function discard(felt, card, tray, duration) {
  const scale = (TRAY_FILL * tray.height) / card.place.width;
  const frames = [
    { transform: "none" },
    { opacity: 1, offset: 0.85 },
    { transform: towards(card.place, tray, scale, TRAY_DEGREES), opacity: 0 },
  ];
  sendGhost(felt, card.picture, card.place, frames, { duration });
}

// Winnings go from the dealer to the bet and on to the player's plate. A lost bet goes to the dealer.
function pay(felt, badge, duration) {
  const seat = badge.closest(".bj-seat");
  const ring = seat.querySelector(".bj-ring");
  const chips = ring?.querySelector("svg") ?? lastPiles.get(seat);
  if (!chips) return;
  const dealer = placeOn(felt, felt.querySelector(".bj-dealer"));
  const plate = placeOn(felt, seat.querySelector(".bj-balance"));
  const bet = ring && isVisible(ring) ? placeOn(felt, ring) : plate;
  const size = CHIPS_EM * parseFloat(getComputedStyle(seat).fontSize);
  const corner = { x: 0, y: 0, width: size, height: size };

  // Each stop's `offset` is how far through the journey it comes.
  const winning = [
    { at: dealer, offset: 0, opacity: 0 },
    { at: dealer, offset: 0.08, opacity: 1 },
    { at: bet, offset: 0.55, opacity: 1, scale: 1.2 },
    { at: bet, offset: 0.75, opacity: 1, scale: 1.2 },
    { at: plate, offset: 1, opacity: 0, scale: 0.5 },
  ];
  const losing = [
    { at: bet, offset: 0, opacity: 1 },
    { at: dealer, offset: 0.6, opacity: 1 },
    { at: dealer, offset: 0.75, opacity: 0, scale: 0.6 },
    { at: dealer, offset: 1, opacity: 0 },
  ];
  const stops = badge.matches(".bj-win") ? winning : losing;
  const frames = stops.map(({ at, offset, opacity, scale }) => ({
    transform: towards(corner, at, scale),
    offset,
    opacity,
    easing: "ease-in-out",
  }));
  sendGhost(felt, chips, corner, frames, { duration, easing: "linear" });
}

function moveCards(felt, before, now, duration) {
  const gone = before.cards.filter((card) => !card.node.isConnected);
  const isNewRound = now.round !== before.round;
  if (isNewRound) {
    for (const card of gone) discard(felt, card, now.tray, DISCARD_SLOWNESS * duration);
  }
  for (const card of now.cards) {
    const isUnchanged = before.cards.some((old) => old.node === card.node);
    const isTurnedOver = card.node.matches(".bj-flip"); // motion.css animates that
    if (isUnchanged || isTurnedOver) continue;
    // A card that has gone from one place and come to another was moved by a split.
    const twin = gone.find((old) => old.name === card.name && old.owner === card.owner);
    if (twin && !isNewRound) slide(card, twin.place, duration);
    else deal(card, now.shoe, duration);
  }
}

function moveChips(felt, before, now, duration) {
  for (const badge of now.results) {
    if (!before.results.includes(badge)) pay(felt, badge, PAYMENT_SLOWNESS * duration);
  }
  for (const chips of felt.querySelectorAll(".bj-ring svg")) {
    lastPiles.set(chips.closest(".bj-seat"), chips);
  }
}

// Returns what to call after each change to the page.
function animator(root) {
  let snapshot = null;
  return () => {
    // The style sheets say how long a card takes, which is no time if the player wants no motion.
    const duration = 1000 * parseFloat(getComputedStyle(root).getPropertyValue("--slide"));
    const felt = root.querySelector(".bj-felt");
    const isOnShow = root.matches("[data-ready]") && felt?.offsetWidth > 0;
    if (!duration || !isOnShow) {
      snapshot = null;
      return;
    }
    const before = snapshot;
    snapshot = snapshotOf(felt);
    if (!before || !snapshot.shoe) return;
    moveCards(felt, before, snapshot, duration);
    moveChips(felt, before, snapshot, duration);
  };
}
