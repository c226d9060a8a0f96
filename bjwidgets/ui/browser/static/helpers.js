// Small helpers that all the scripts use. bridge.py joins the scripts into one, so none imports.
//
// Throughout, `root` is the table's outermost element, `model` is the Bridge widget through which
// we talk to Python, and `signal` is aborted when the table is taken off the page.

function isVisible(node) {
  return node.getClientRects().length > 0;
}

// Returns the last visible match, or undefined. The last is the one that is drawn on top.
function findVisible(root, selector) {
  return [...root.querySelectorAll(selector)].findLast(isVisible);
}

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

// Sets an attribute only if that changes it.
function setAttribute(node, name, value) {
  if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}

function focusInPlace(node) {
  node.focus({ preventScroll: true });
}

function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Listens to one of the model's events for as long as the table is on the page.
function listenToModel(model, event, listener, signal) {
  model.on(event, listener);
  signal.addEventListener("abort", () => model.off(event, listener));
}
