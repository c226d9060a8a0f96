// What ipywidgets cannot say from Python: roles for screen readers, the focus, and hints.

const HINT_MS = 3500;

const ATTRIBUTES = {
  ".bj-status": { role: "status" },
  ".bj-live, .bj-advice": { "aria-live": "polite" },
  ".bj-alert": { role: "alert" },
  ".bj-controls": { role: "group" },
  ".bj-seat-form": { role: "dialog" },
  ".bj-drawer": { role: "region" },
  ".bj-panel": { tabindex: "0" },
  ".bj-amount input": { inputmode: "decimal" },
  ".bj-field input[type=text]": { autocomplete: "off" },
};
// The browser's names for the keys whose classes are not simply "bj-key-" and a character.
const KEY_NAMES = {
  enter: "Enter",
  escape: "Escape",
  help: "?",
  left: "ArrowLeft",
  right: "ArrowRight",
};

// Gives the table and its parts the names that a screen reader says.
function nameParts(root, voice) {
  const ownName = voice.isInPoints ? voice.say("Twenty-one table") : voice.say("Blackjack table");
  setAttribute(root, "aria-label", ownName);
  const names = {
    ".bj-controls": voice.say("Bets and actions"),
    ".bj-seat-form": voice.sayIn("the name of the form for a seat", "Seat"),
    ".bj-drawer": voice.sayIn("the name of what opens beside the table", "Panel"),
  };
  for (const [selector, name] of Object.entries(names)) {
    for (const node of root.querySelectorAll(selector)) setAttribute(node, "aria-label", name);
  }
}

// Gives each part its role, each control its key, and each tab its state.
function labelControls(root) {
  for (const [selector, attributes] of Object.entries(ATTRIBUTES)) {
    for (const node of root.querySelectorAll(selector)) {
      for (const [name, value] of Object.entries(attributes)) setAttribute(node, name, value);
    }
  }
  for (const control of root.querySelectorAll("[class*=bj-key-]:not([data-key])")) {
    const [, name] = control.className.match(/bj-key-(\w+)/);
    const key = KEY_NAMES[name] ?? name.toUpperCase();
    control.dataset.key = key;
    const focusable = control.querySelector("input") ?? control;
    focusable.setAttribute("aria-keyshortcuts", key);
  }
  // ipywidgets gives a label that has no tooltip the word "null" as one.
  for (const label of root.querySelectorAll("label[title=null]")) label.removeAttribute("title");
  for (const tab of root.querySelectorAll(".bj-opener, .bj-more")) {
    const isOpen = tab.matches(".bj-opener.bj-on, .bj-spread > .bj-more");
    setAttribute(tab, "aria-expanded", String(isOpen));
  }
}

// Moves the focus into a form or panel that opens. It also takes the focus back from a button that
// is disabled or hidden, which would otherwise end keyboard play.
// Returns what to call after each change to the page.
function keepFocus(root, signal) {
  let lastFocused = null; // null once the player has clicked outside the table
  let openBefore = null;
  const onFocus = (event) => {
    lastFocused = event.target;
  };
  const onPointerDown = (event) => {
    if (!root.contains(event.target)) lastFocused = null;
  };
  root.addEventListener("focusin", onFocus, { signal });
  document.addEventListener("pointerdown", onPointerDown, { signal, capture: true });

  return () => {
    const active = document.activeElement;
    const isOurs = lastFocused && (active === document.body || root.contains(active));
    const field = findVisible(root, ".bj-seat-form input, .bj-ask input");
    const open = field ?? findVisible(root, ".bj-panel");
    if (isOurs && open && open !== openBefore) {
      focusInPlace(open);
      field?.select();
    } else if (isOurs && (lastFocused.disabled || !isVisible(lastFocused))) {
      focusInPlace(open ?? root);
    }
    openBefore = open;
  };
}

// Tooltips need a mouse, so a tap or a key on a disabled button shows the same reason as a hint.
// Returns a function that shows a hint. One about a `button` goes as soon as that is enabled.
function explainer(holder) {
  const hint = holder.appendChild(element("div", "bj-hint"));
  hint.setAttribute("aria-live", "polite");
  let timer;
  const enabling = new MutationObserver(([change]) => {
    if (!change.target.disabled) explain("");
  });
  function explain(text, button) {
    hint.textContent = text;
    clearTimeout(timer);
    enabling.disconnect();
    if (text) timer = setTimeout(() => explain(""), HINT_MS);
    if (button) enabling.observe(button, { attributeFilter: ["disabled"] });
  }
  return explain;
}
