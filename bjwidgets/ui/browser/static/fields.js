// Text fields: what is being typed is safe from the kernel's draws, and is sent before any click.

const TEXT_FIELD = "input[type=text]";
const INPUT_VALUE = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value");

function isTyping(input) {
  return Object.hasOwn(input, "value");
}

// While someone types, a late answer from the kernel must not replace their text. So the field gets
// a `value` of its own, which reads as usual but ignores what a script assigns to it.
function startTyping(input) {
  if (isTyping(input)) return;
  Object.defineProperty(input, "value", { configurable: true, get: INPUT_VALUE.get, set() {} });
  input.closest(".bj-controls")?.classList.add("bj-typing");
}

// Gives the field its usual `value` back. Returns whether someone had been typing in it.
function stopTyping(input) {
  const wasTyping = isTyping(input);
  delete input.value;
  input.closest(".bj-controls")?.classList.remove("bj-typing");
  return wasTyping;
}

// ipywidgets holds back an edit until its last one is answered, so that a click can overtake it.
// We keep edits from ipywidgets, and send them the way that clicks go.
function guardFields(root, model, signal) {
  const onField = (type, listener) => {
    const ifInField = (event) => {
      if (event.target.matches(TEXT_FIELD)) listener(event);
    };
    root.addEventListener(type, ifInField, { signal, capture: true });
  };
  onField("input", (event) => startTyping(event.target));
  onField("change", (event) => event.stopPropagation());
  onField("focusout", () => sendTyping(root, model));
}

// Sends whatever has been typed. This is also done before any click, because Safari leaves the
// focus in a field when a button is pressed.
function sendTyping(root, model) {
  for (const input of root.querySelectorAll(TEXT_FIELD)) {
    const wasTyping = stopTyping(input);
    if (wasTyping) model.send({ type: "typed", field: fieldNumber(input), text: input.value });
  }
}

// factory.py numbers the text fields, with classes such as "bj-text-3".
function fieldNumber(input) {
  const [, number] = input.closest(".bj-field").className.match(/bj-text-(\d+)/);
  return Number(number);
}

// Does what Enter does in a field: sends the text, and presses its form's main button, if any.
function finishEdit(root, model, input) {
  sendTyping(root, model);
  focusInPlace(input.closest(".bj-panel") ?? root);
  const form = input.closest(".bj-form");
  if (!form) return;
  const submit = findVisible(form, ".bj-buttons:not(.bj-question *) > .bj-primary");
  if (!submit) return;
  submit.click();
  input.focus(); // a refused name is corrected in place
}

// Types a character or a Backspace into a field, as the browser would have.
function typeInto(input, key) {
  const { selectionStart: start, selectionEnd: end } = input;
  if (key !== "Backspace") input.setRangeText(key, start, end, "end");
  else if (start < end) input.setRangeText("", start, end, "end");
  else input.setRangeText("", Math.max(start - 1, 0), end, "end");
  startTyping(input);
}
