// Playing by keyboard. A control with the class "bj-key-h" is worked by the key H.

const LONGEST_HOLD_MS = 2500;

// Says whether a key is the browser's or Jupyter's, such as Ctrl+S or Shift+Enter.
function isForTheHost(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return true;
  return event.shiftKey && event.key === "Enter";
}

// A key that types a character is named by it. Others have longer names, such as "Escape".
function isCharacter(key) {
  return key.length === 1;
}

function keySelector(key) {
  const name = isCharacter(key) ? key.toUpperCase() : key;
  return `[data-key="${CSS.escape(name)}"]`;
}

// Turns one table's keys into clicks and typing.
//
// A seat's button changes what the next keys mean: after it, "5" may be a bet and not seat 5. So
// keys are held from that click until the kernel has answered. Those that turn out to be typing are
// then typed. Any other was pressed without seeing the table, and is dropped.
class TableKeyboard {
  #held = null; // while keys are being held: { keys, timer }
  #textBeforeEdit = "";

  // `explain` shows a hint, and `refresh` brings the focus up to date with the page.
  constructor(root, model, explain, refresh) {
    this.root = root;
    this.model = model;
    this.voice = voiceOf(model);
    this.explain = explain;
    this.refresh = refresh;
  }

  listen(signal) {
    const { root } = this;
    const onFocus = (event) => {
      this.#textBeforeEdit = event.target.value;
    };
    const onClick = (event) => {
      if (event.target.closest(".bj-name, .bj-edit")) this.#startHolding();
    };
    root.addEventListener("focusin", onFocus, { signal });
    root.addEventListener("click", onClick, { signal });
    this.model.on("msg:custom", (message) => this.#onMessage(message));

    // Left on, JupyterLab's shortcuts delete the cell when D is pressed twice. Left off, they do
    // not save at Ctrl+S. So they are switched for each key, before JupyterLab sees it.
    const switchShortcuts = (event) => suppressShortcuts(root, !isForTheHost(event));
    suppressShortcuts(root, true);
    window.addEventListener("keydown", switchShortcuts, { signal, capture: true });
    // This is captured, because a Text widget keeps its keys from bubbling.
    root.addEventListener("keydown", (event) => this.#onKey(event), { signal, capture: true });
  }

  #onKey(event) {
    const { key, target } = event;
    if (isForTheHost(event) || event.isComposing) return;
    event.stopPropagation();
    if (target.matches("textarea")) return;

    if (this.#mustHold(event)) {
      event.preventDefault();
      if (!event.repeat) this.#held.keys.push(key);
    } else if (key === "Escape") {
      this.#onEscape(target);
    } else if (target.matches(TEXT_FIELD)) {
      this.#onKeyInField(event);
    } else if (key === "Enter" || key === " ") {
      this.#onEnterOrSpace(event);
    } else if (target.matches("select")) {
      this.#onKeyInMenu(event);
    } else if (!event.repeat) {
      const hasControl = this.#press(key);
      if (hasControl) event.preventDefault();
    }
  }

  // Escape undoes an edit, and closes whatever is open.
  #onEscape(target) {
    if (this.#held) this.#held.keys = [];
    if (target.matches(TEXT_FIELD)) {
      const wasTyping = stopTyping(target);
      if (wasTyping) target.value = this.#textBeforeEdit;
    }
    this.model.send({ type: "revert" });
    focusInPlace(this.root);
    this.#press("Escape");
  }

  #onKeyInField(event) {
    if (event.key !== "Enter") return;
    finishEdit(this.root, this.model, event.target);
    event.preventDefault();
  }

  // On a focused button these keys press that button, as usual. On the table itself they deal.
  #onEnterOrSpace(event) {
    if (event.repeat) {
      event.preventDefault();
      return;
    }
    // A panel has the focus only so that it can be scrolled, which Space does.
    const isEnterOnPanel = event.key === "Enter" && event.target.matches(".bj-panel");
    if (event.target === this.root || isEnterOnPanel) {
      event.preventDefault();
      this.#press("Enter");
    }
  }

  #onKeyInMenu(event) {
    const isLetter = /^\p{L}$/u.test(event.key);
    if (!isLetter) return;
    event.preventDefault(); // the menu would jump to the choice that starts with this letter
    if (!event.repeat && event.target.closest(".bj-practice")) this.#press(event.key);
  }

  // Works the control that has a key, or says why it cannot. Returns whether there is one on show.
  #press(key) {
    const control = this.#controlFor(key);
    if (!control) {
      this.#explainHiddenMove(key);
      return false;
    }
    const input = control.querySelector("input");
    if (input?.disabled) {
      this.explain(this.voice.say("No bet can be typed just now."));
    } else if (input) {
      input.focus();
      input.select();
    } else if (control.disabled) {
      this.explain(control.title, control);
    } else {
      control.click();
    }
    return true;
  }

  #controlFor(key) {
    labelControls(this.root); // a button may be newer than the last frame
    // Keys meant for a form or for practice must not play the live hand.
    const cover = findVisible(this.root, ".bj-seat-form, .bj-board, .bj-drawer:has(.bj-practice)");
    const scope = cover ?? this.root;
    const selector = keySelector(key);
    // A tab's key works even while the tab is folded away under More, and a free seat's key works
    // while another seat has the one "Add player".
    const foldedAway = findVisible(scope, ".bj-felt") ? ":is(.bj-menu, .bj-empty)" : ".bj-menu";
    return findVisible(scope, selector) ?? scope.querySelector(`${foldedAway} ${selector}`);
  }

  #explainHiddenMove(key) {
    const move = this.root.querySelector(`:is(.bj-moves, .bj-insurance) ${keySelector(key)}`);
    if (!move) return;
    this.explain(move.title || this.voice.say("To play, first close what covers the table."));
  }

  #mustHold({ key, target }) {
    if (!this.#held) return false;
    // Typing in a field goes ahead, unless it would overtake keys that are already held.
    if (target.matches(TEXT_FIELD) && this.#held.keys.length === 0) return false;
    return isCharacter(key) || key === "Enter" || key === "Backspace";
  }

  // The kernel sends a "wait" message back once it has answered everything that came before.
  #startHolding() {
    clearTimeout(this.#held?.timer);
    const keys = this.#held?.keys ?? [];
    const timer = setTimeout(() => this.#release({ isAnswered: false }), LONGEST_HOLD_MS);
    this.#held = { keys, timer };
    this.model.send({ type: "wait", timer });
  }

  async #onMessage({ type, timer }) {
    if (type !== "wait") return;
    await batchesApplied;
    const isForLatestHold = timer === this.#held?.timer;
    if (isForLatestHold) this.#release({ isAnswered: true });
  }

  #release({ isAnswered }) {
    const { keys, timer } = this.#held;
    this.#held = null;
    clearTimeout(timer);
    this.refresh();
    // One of the keys may start a new hold, and the rest then wait for that.
    while (isAnswered && keys.length > 0 && !this.#held) {
      const wasTyping = this.#playIfTyping(keys[0]);
      if (!wasTyping) break;
      keys.shift();
    }
    if (this.#held) {
      this.#held.keys.push(...keys);
    } else if (keys.length > 0) {
      this.explain(
        this.voice.say("Those keys came before the table had answered, so they were not played."),
      );
    }
  }

  // Plays a held key if it types in a field or moves to one. Returns whether it did.
  #playIfTyping(key) {
    const focused = document.activeElement;
    if (focused.matches(TEXT_FIELD) && this.root.contains(focused)) {
      if (key === "Enter") finishEdit(this.root, this.model, focused);
      else typeInto(focused, key);
      return true;
    }
    const leadsToField = Boolean(this.#controlFor(key)?.querySelector("input:enabled"));
    if (leadsToField) this.#press(key);
    return leadsToField;
  }
}
