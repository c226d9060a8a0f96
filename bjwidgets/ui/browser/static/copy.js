// Buttons that copy the link or code beside them.

// Returns whether the text was copied. A plain-http page, as in a classroom, has no
// navigator.clipboard, so there the text is selected and copied in the old way.
async function copyText(node) {
  try {
    await navigator.clipboard.writeText(node.textContent);
    return true;
  } catch {
    getSelection().selectAllChildren(node);
    return document.execCommand("copy");
  }
}

// Returns the element whose text a Copy button copies, or null.
function sourceOf(button) {
  return button.closest(".bj-copyable").querySelector(".bj-copied");
}

// The text is copied at once, while the browser allows it. But an edit that the same click has only
// just sent may change the link, so it is copied again if it differs once the kernel has answered.
function listenToCopying(root, model, explain, signal) {
  const voice = voiceOf(model);
  let lastCopy = null;
  const copy = async (button) => {
    const source = sourceOf(button);
    if (!source) {
      explain(voice.say("Nothing was copied."));
      return;
    }
    const wasCopied = await copyText(source);
    if (wasCopied) explain(voice.say("Copied."));
    else explain(voice.say("It is selected: copy it from there."));
  };
  const onClick = ({ target }) => {
    if (!target.matches(".bj-copy")) return;
    lastCopy = { button: target, text: sourceOf(target)?.textContent };
    copy(target);
    model.send({ type: "wait", timer: "copy" });
  };
  const onAnswer = async ({ type, timer }) => {
    if (type !== "wait" || timer !== "copy" || !lastCopy) return;
    const { button, text } = lastCopy;
    await batchesApplied;
    if (sourceOf(button)?.textContent !== text) copy(button);
  };
  root.addEventListener("click", onClick, { signal });
  listenToModel(model, "msg:custom", onAnswer, signal);
}
