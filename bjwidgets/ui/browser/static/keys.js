// Keys and text fields.

const TEXT = "input[type=text]";
const LONGEST_HOLD_MS = 2500;
const INPUT_VALUE = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value");

const isForTheHost = ({ ctrlKey, metaKey, altKey, shiftKey, key }) => ctrlKey || metaKey || altKey || (shiftKey && key === "Enter");
const keySelector = (key) => `[data-key="${CSS.escape(key.length === 1 ? key.toUpperCase() : key)}"]`;
const isTyping = (input) => Object.hasOwn(input, "value");

// While someone types, a late answer from the kernel must not replace their text.
function startTyping(input) {
  if (isTyping(input)) return;
  Object.defineProperty(input, "value", { configurable: true, get: INPUT_VALUE.get, set() {} });
  input.closest(".bj-controls")?.classList.add("bj-typing");
}

function stopTyping(input) {
  const wasTyping = isTyping(input);
  delete input.value;
  input.closest(".bj-controls")?.classList.remove("bj-typing");
  return wasTyping;
}

// ipywidgets holds back an edit until its last one is answered, so that a click can overtake it.
// Edits go the way that clicks do instead.
function guardFields(root, model, signal) {
  const on = (type, listener) =>
    root.addEventListener(type, (event) => event.target.matches(TEXT) && listener(event), { signal, capture: true });
  on("input", ({ target }) => startTyping(target));
  on("change", (event) => event.stopPropagation());
  on("focusout", () => sendTyping(root, model));
}

// Also called before any click: Safari leaves the focus in a field when a button is pressed.
function sendTyping(root, model) {
  for (const input of [...root.querySelectorAll(TEXT)].filter(stopTyping)) {
    const field = Number(input.closest(".bj-field").className.match(/bj-text-(\d+)/)[1]);
    model.send({ type: "typed", field, text: input.value });
  }
}

function listenToKeys(root, model, explain, update, signal) {
  let beforeEdit = "";
  root.addEventListener("focusin", (event) => (beforeEdit = event.target.value), { signal });

  const controlFor = (key) => {
    describe(root); // a button may be newer than the last frame
    // Keys meant for a form or for practice must not play the live hand.
    const scope = find(root, ".bj-seat-form, .bj-board, .bj-drawer:has(.bj-practice)") ?? root;
    return find(scope, keySelector(key)) ?? scope.querySelector(`.bj-menu ${keySelector(key)}`);
  };
  const explainHiddenMove = (key) => {
    const move = root.querySelector(`:is(.bj-moves, .bj-insurance) ${keySelector(key)}`);
    if (move) explain(move.title || "To play, first close what covers the table.");
  };
  const press = (key) => {
    const target = controlFor(key);
    if (!target) {
      explainHiddenMove(key);
      return false;
    }
    const input = target.querySelector("input");
    if (input?.disabled) explain("No bet can be typed just now.");
    else if (input) {
      input.focus();
      input.select();
    } else if (target.disabled) explain(target.title, target);
    else target.click();
    return true;
  };
  const finishEdit = (input) => {
    sendTyping(root, model);
    (input.closest(".bj-panel") ?? root).focus({ preventScroll: true });
    const submit = find(input.closest(".bj-form") ?? input, ".bj-buttons:not(.bj-question *) > .bj-primary");
    submit?.click();
    if (submit) input.focus(); // a refused name is corrected in place
  };

  // A seat's button changes what the next keys mean, so they are held until the kernel has
  // answered. Those that turn out to be typing are then typed; any other was made blind.
  let held = null;
  const release = (isAnswered) => {
    const { keys, timer } = held;
    held = null;
    clearTimeout(timer);
    update();
    while (isAnswered && keys.length && !held) {
      const input = document.activeElement;
      if (input.matches(TEXT) && root.contains(input)) typeKey(input, keys.shift());
      else if (controlFor(keys[0])?.querySelector("input:enabled")) press(keys.shift());
      else break;
    }
    if (held) held.keys.push(...keys);
    else if (keys.length) explain("Those keys came before the table had answered, so they were not played.");
  };
  const typeKey = (input, key) => {
    if (key === "Enter") return finishEdit(input);
    const start = input.selectionStart - (key === "Backspace" && input.selectionStart === input.selectionEnd);
    input.setRangeText(key === "Backspace" ? "" : key, Math.max(start, 0), input.selectionEnd, "end");
    startTyping(input);
  };
  const hold = () => {
    clearTimeout(held?.timer);
    const timer = setTimeout(() => release(false), LONGEST_HOLD_MS);
    held = { keys: held?.keys ?? [], timer };
    model.send({ type: "wait", timer });
  };
  root.addEventListener("click", (event) => event.target.closest(".bj-name, .bj-edit") && hold(), { signal });
  model.on("msg:custom", ({ type, timer }) => {
    if (type === "wait") batchesApplied.then(() => timer === held?.timer && release(true));
  });

  const onKey = (event) => {
    const { key, target } = event;
    if (isForTheHost(event) || event.isComposing) return;
    event.stopPropagation();
    if (target.matches("textarea")) return;
    if (held && (held.keys.length || !target.matches(TEXT)) && (key.length === 1 || key === "Enter" || key === "Backspace")) {
      if (!event.repeat) held.keys.push(key);
      event.preventDefault();
    } else if (key === "Escape") {
      if (held) held.keys = [];
      if (target.matches(TEXT) && stopTyping(target)) target.value = beforeEdit;
      model.send({ type: "revert" });
      root.focus({ preventScroll: true });
      press(key);
    } else if (target.matches(TEXT)) {
      if (key !== "Enter") return;
      finishEdit(target);
      event.preventDefault();
    } else if (key === "Enter" || key === " ") {
      // A panel has the focus only so that it can be scrolled, which Space does.
      const isOurs = target === root || (key === "Enter" && target.matches(".bj-panel"));
      if (event.repeat || isOurs) event.preventDefault();
      if (!event.repeat && isOurs) press("Enter");
    } else if (target.matches("select") && /^\p{L}$/u.test(key)) {
      event.preventDefault(); // a menu would jump to the choice that starts with this letter
      if (!event.repeat && target.closest(".bj-practice")) press(key);
    } else if (!event.repeat && !target.matches("select") && press(key)) {
      event.preventDefault();
    }
  };
  // Without this attribute, pressing D twice in JupyterLab deletes the cell. With it, Ctrl+S saves nothing.
  const shield = (event) => root.toggleAttribute("data-lm-suppress-shortcuts", !isForTheHost(event));
  root.toggleAttribute("data-lm-suppress-shortcuts", true);
  window.addEventListener("keydown", shield, { signal, capture: true });
  // Captured, because a Text widget keeps its keys from bubbling.
  root.addEventListener("keydown", onKey, { signal, capture: true });
}
