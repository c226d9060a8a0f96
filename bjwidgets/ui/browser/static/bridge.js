// What ipywidgets cannot say from Python: focus and ARIA. It also starts the other scripts.

const HINT_MS = 3500;

const ATTRIBUTES = {
  ".bj-status": { role: "status" },
  ".bj-live, .bj-advice": { "aria-live": "polite" },
  ".bj-alert": { role: "alert" },
  ".bj-controls": { role: "group", "aria-label": "Bets and actions" },
  ".bj-seat-form": { role: "dialog", "aria-label": "Seat" },
  ".bj-drawer": { role: "region", "aria-label": "Panel" },
  ".bj-panel": { tabindex: "0" },
  ".bj-amount input": { inputmode: "decimal" },
  ".bj-field input[type=text]": { autocomplete: "off" },
};
const KEY_NAMES = { enter: "Enter", escape: "Escape", help: "?", left: "ArrowLeft", right: "ArrowRight" };

const visible = (node) => node.getClientRects().length > 0;
const find = (root, selector) => [...root.querySelectorAll(selector)].findLast(visible);

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function setAttribute(node, name, value) {
  if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}

function describe(root) {
  for (const [selector, attributes] of Object.entries(ATTRIBUTES)) {
    for (const node of root.querySelectorAll(selector)) {
      for (const [name, value] of Object.entries(attributes)) setAttribute(node, name, value);
    }
  }
  for (const node of root.querySelectorAll("[class*=bj-key-]:not([data-key])")) {
    const key = node.className.match(/bj-key-(\w+)/)[1];
    node.dataset.key = KEY_NAMES[key] ?? key.toUpperCase();
    (node.querySelector("input") ?? node).setAttribute("aria-keyshortcuts", node.dataset.key);
  }
  for (const tab of root.querySelectorAll(".bj-opener, .bj-more")) {
    setAttribute(tab, "aria-expanded", String(tab.matches(".bj-opener.bj-on, .bj-spread > .bj-more")));
  }
}

// Disabling or hiding the focused button would end keyboard play, so the table takes the focus.
function keepFocus(root, signal) {
  let last = null;
  let opened = null;
  root.addEventListener("focusin", (event) => (last = event.target), { signal });
  document.addEventListener(
    "pointerdown",
    (event) => root.contains(event.target) || (last = null),
    { signal, capture: true },
  );
  return () => {
    const active = document.activeElement;
    const ours = last && (active === document.body || root.contains(active));
    const open = find(root, ".bj-seat-form input, .bj-ask input") ?? find(root, ".bj-panel");
    if (ours && open && open !== opened) {
      open.focus({ preventScroll: true });
      open.select?.();
    } else if (ours && (last.disabled || !visible(last))) {
      (open ?? root).focus({ preventScroll: true });
    }
    opened = open;
  };
}

// Tooltips need a mouse; a tap or a key on a disabled button shows the same reason.
// Returns a function that shows a hint. One about a `button` goes as soon as that is enabled.
function explainer(el) {
  const hint = el.appendChild(element("div", "bj-hint"));
  hint.setAttribute("aria-live", "polite");
  let timer;
  const enabling = new MutationObserver(([{ target }]) => target.disabled || explain(""));
  const explain = (text, button) => {
    hint.textContent = text;
    clearTimeout(timer);
    enabling.disconnect();
    if (text) timer = setTimeout(() => explain(""), HINT_MS);
    if (button) enabling.observe(button, { attributeFilter: ["disabled"] });
  };
  return explain;
}

function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function showMarkedCell(root) {
  const cell = root.querySelector(".bj-strategy [aria-current]:not([data-shown])");
  if (!cell) return;
  cell.dataset.shown = "";
  const panel = cell.closest(".bj-panel");
  const [inner, outer] = [cell, panel].map((node) => node.getBoundingClientRect());
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    panel.scrollTop += inner.top - outer.top - outer.height / 2;
  }
}

// The server may be in another time zone.
function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time:not([data-local])")) {
    time.dataset.local = "";
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
}

function attach(root, el, model, signal) {
  root.tabIndex = 0;
  root.setAttribute("role", "region");
  root.setAttribute("aria-label", "Blackjack table");
  const explain = explainer(el);
  const refocus = keepFocus(root, signal);
  const animate = animator(root);
  listenToKeys(root, model, explain, () => update(), signal);
  guardFields(root, model, signal);
  listenToPointer(root, model, explain, signal);
  foldMenuOnPress(root, model, signal);
  const placeAnswers = keepYesFromPointer(root, signal);
  listenToCopying(root, model, explain, signal);
  watchKernel(root, el, model, signal);
  const showSoundSwitch = playSounds(root, model, signal);
  model.send({
    type: "hello",
    ...(root.matches(".bj-waiting") ? { is_new: isNewBrowser(), id: browserId() } : { id: null }),
    url: location.origin + location.pathname,
    is_reload: performance.getEntriesByType("navigation")[0]?.type !== "navigate",
    minutes_ahead: -new Date().getTimezoneOffset(),
  });

  let frame = 0;
  const update = () => {
    frame = 0;
    describe(root);
    if (!root.matches("[data-ready], .bj-waiting") && root.querySelector(".bj-deal") && find(root, ".bj-name, .bj-board")) {
      root.dataset.ready = "";
      if (root.classList.contains("bj-page")) root.focus({ preventScroll: true });
    }
    refocus();
    placeAnswers();
    showSoundSwitch();
    showLocalTimes(root);
    showMarkedCell(root);
    runCountdown(root);
    animate();
  };
  // Measuring what is visible costs a layout, so it is done once a frame.
  const schedule = () => (frame ||= requestAnimationFrame(update));
  const changes = new MutationObserver(schedule);
  changes.observe(root, { childList: true, subtree: true, attributeFilter: ["class", "disabled"] });
  const resizes = new ResizeObserver(schedule);
  resizes.observe(root);
  signal.addEventListener("abort", () => [changes, resizes].forEach((each) => each.disconnect()));
}

export default {
  initialize({ model }) {
    allowShutdown();
    receiveDownloads(model);
    receiveBatches(model);
    guardRemovedViews(model).catch(console.error);
    const echo = () => model.send({ type: "seen", picture: model.get("picture") });
    model.on("change:picture", echo);
    // An echo can be lost in a drop, after which every input would look late.
    model.on("msg:custom", (message) => message.type === "pong" && echo());
    echo();
  },
  render({ model, el }) {
    const life = new AbortController();
    // A view is rendered before it is put into its parent.
    const seek = () => {
      const root = el.closest(".bj-table");
      if (root) attach(root, el, model, life.signal);
      else if (!life.signal.aborted) setTimeout(seek, 10);
    };
    seek();
    return () => life.abort();
  },
};
