// Clicks and taps, and keeping a double click from playing twice.

const DOUBLE_CLICK_MS = 520;
const DOUBLE_CLICK_PX = 24;
const CONTROL = "button, select, input, textarea, label, a, summary";
// These are meant to be clicked quickly.
const REPEATABLE = [
  ".bj-chip",
  "button.bj-pager",
  ".bj-pager > button",
  ".bj-key-left",
  ".bj-key-right",
  "input[type=text]",
  "textarea",
].join(", ");
const BLINK_MS = 300;

// The second click of a double click lands on whatever the first one brought, so it does nothing.
// Phones do not count clicks, so it is known by its time and place.
function isSecondHalf(press, first) {
  const isNear = Math.hypot(press.x - first.x, press.y - first.y) < DOUBLE_CLICK_PX;
  const isSoon = press.time - first.time < DOUBLE_CLICK_MS;
  return isNear && isSoon && !mayRepeat(press, first);
}

function mayRepeat(press, first) {
  if (press.control !== first.control) return false;
  if (press.control.matches(REPEATABLE)) return true;
  // Hit has this class on a hand that cannot bust. The first press's card must be on screen.
  return press.control.matches(".bj-again") && press.picture !== first.picture;
}

function showIgnored(control, explain, voice) {
  explain(voice.say("That was a double press, so only the first one counted."));
  control.animate({ opacity: [0.35, getComputedStyle(control).opacity] }, BLINK_MS);
}

function listenToPointer(root, model, explain, signal) {
  const voice = voiceOf(model);
  // The last press that counted. Only such a press starts a wait, so an ignored one adds no time.
  let counted = { time: -Infinity };
  // The press that is under way, or null if it is not on a control.
  let press = null;
  let didLastPressCount = false;

  const onPointerDown = (event) => {
    const control = event.target.closest(CONTROL);
    didLastPressCount = press === counted;
    if (!control) {
      press = null;
      return;
    }
    press = {
      control,
      time: event.timeStamp,
      x: event.clientX,
      y: event.clientY,
      picture: model.get("picture"),
    };
    press.isIgnored = isSecondHalf(press, counted);
    if (control.matches("button:disabled")) explain(control.title, control);
    else if (press.isIgnored) showIgnored(control, explain, voice);
  };
  const onMouseDown = (event) => {
    if (!press) return;
    // Someone may have set their computer to take slower double clicks than DOUBLE_CLICK_MS.
    const isSlowDoubleClick = event.detail === 2 && didLastPressCount && !mayRepeat(press, counted);
    if (isSlowDoubleClick && !press.isIgnored) {
      press.isIgnored = true;
      showIgnored(press.control, explain, voice);
    }
    // A menu opens, and a field takes the focus, before there is any click to stop.
    if (press.isIgnored && event.target.matches("select, input")) event.preventDefault();
  };
  const onClick = (event) => {
    const isPointed = event.detail > 0; // and not made by a key
    if (isPointed && press?.isIgnored) {
      event.stopPropagation();
      event.preventDefault();
      return;
    }
    if (isPointed && press) counted = press;
    const button = event.target.closest("button");
    if (!button) return;
    explain("");
    sendTyping(root, model);
    if (button.matches(".bj-upload")) pickFile(model, "file");
    if (button.matches(".bj-upload-record")) pickFile(model, "record file");
    // After a click, Enter should deal and not press the same button again.
    if (isPointed && !button.closest(".bj-panel")) focusInPlace(root);
  };
  root.addEventListener("pointerdown", onPointerDown, { signal, capture: true });
  root.addEventListener("mousedown", onMouseDown, { signal, capture: true });
  root.addEventListener("click", onClick, { signal, capture: true });
}

// A press anywhere else, also outside the table, puts away the menu under More.
function foldMenuOnPress(root, model, signal) {
  const onPointerDown = ({ target }) => {
    const spread = root.querySelector(".bj-spread");
    if (spread && !spread.contains(target)) model.send({ type: "fold" });
  };
  document.addEventListener("pointerdown", onPointerDown, { signal, capture: true });
}

// A question's Yes must not come up where the pointer is, or one more click would agree unread.
// So it takes the other side of the row. Returns what to call after each change to the page.
function keepYesFromPointer(root, signal) {
  let pointer = null;
  let yesOnShow;
  const notePointer = (event) => {
    pointer = event;
  };
  root.addEventListener("pointerdown", notePointer, { signal, capture: true });
  root.addEventListener("pointermove", notePointer, { signal, capture: true });
  return () => {
    const yes = findVisible(root, ".bj-question .bj-primary");
    if (yes === yesOnShow) return;
    yesOnShow = yes;
    if (!yes || !pointer) return;
    const answers = yes.parentElement;
    // Only the side counts: the row may yet move up or down, as the panel around it is redrawn.
    const { left, right } = answers.getBoundingClientRect();
    const isOnYesSide = pointer.clientX < (left + right) / 2;
    answers.toggleAttribute("data-swapped", isOnYesSide);
  };
}
