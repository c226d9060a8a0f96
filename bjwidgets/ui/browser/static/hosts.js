// Everything that depends on the insides of Jupyter, ipywidgets or Voilà.
// If a new version of one of them breaks the table, look here and in hosts.py first.

// After this long, ipywidgets stops waiting for the kernel to send its widgets' state.
const RESTORE_MS = 4000;
// ipywidgets gives this class to every widget whose kernel it has lost.
const LOST_CLASS = "jupyter-widgets-disconnected";

// Returns a widget's kernel, or undefined. Editors other than Jupyter's keep theirs to themselves.
function kernelOf(model) {
  const kernel = model.widget_manager?.kernel;
  return kernel?.serverSettings ? kernel : undefined;
}

// VS Code passes a kernel's messages on by itself, and fills in the server's address with a dummy.
function hasRealAddress(kernel) {
  return /^wss?:/.test(kernel?.serverSettings.wsUrl ?? "");
}

// After a failed try, Jupyter sets a timer of 10 to 30 s that closes whichever socket is then open.
// This has the kernel ignore the closing of any socket but its current one.
function ignoreOldSockets(kernel) {
  const onClose = kernel._onWSClose;
  if (!onClose || onClose.ignoresOldSockets) return;
  kernel._onWSClose = (event) => {
    if (event.target === kernel._ws) onClose(event);
  };
  kernel._onWSClose.ignoresOldSockets = true;
}

// On a new socket, ipywidgets asks for every widget's state. This says whether that came in time.
function whenRestored(manager) {
  return new Promise((resolve) => {
    const finish = (wasRestored) => {
      manager.restored.disconnect(onRestored);
      resolve(wasRestored);
    };
    const onRestored = () => finish(true);
    manager.restored.connect(onRestored);
    setTimeout(() => finish(false), RESTORE_MS);
  });
}

// Brings every widget up to date on a new socket, whatever was lost with the old one.
async function catchUp(manager) {
  const restoring = whenRestored(manager);
  const models = await Promise.all(Object.values(manager._models));
  // A field sends nothing more until its last edit is acknowledged, which it may never be.
  for (const model of models) {
    model._pending_msgs = 0;
    model._msg_buffer = null;
  }
  const wasRestored = await restoring;
  // An update that names a widget whose making was lost would block all later updates.
  for (const model of models) model.state_change = model.state_change.catch(() => {});
  if (wasRestored) return;
  // ipywidgets' slower way makes the missing widgets, but leaves the others as they were.
  await manager._loadFromKernelModels();
  for (const model of models) model.comm?.send({ method: "request_state" });
}

// Calls `onLost` when ipywidgets gives up on the kernel. It would then draw an icon in the place of
// each widget, the felt included, so its marks are taken off again.
function whenKernelIsLost(root, onLost, signal) {
  const observer = new MutationObserver(() => {
    if (!root.classList.contains(LOST_CLASS)) return;
    const marked = [root, ...root.querySelectorAll(`.${LOST_CLASS}`)];
    for (const node of marked) node.classList.remove(LOST_CLASS);
    onLost();
  });
  observer.observe(root, { attributeFilter: ["class"] });
  signal.addEventListener("abort", () => observer.disconnect());
}

// Lets a box be taken off the page while its children are still being drawn.
//
// ipywidgets draws each child later, and does not ask then whether its box is still there. A box
// goes whenever something before it in its parent changes, as the More menu does when a tab joins
// the row. The late child then raises an error over `widgets` or `processLuminoMessage`, and is
// never cleared away. The guard applies to every widget on the page, and only once it is removed.
async function guardRemovedViews(model) {
  // Every view extends DOMWidgetView. Our own model is anywidget's, but its `layout` is ipywidgets',
  // so that tells us the name and version of the module to load the class from.
  const layout = model.get("layout");
  const moduleName = layout.get("_view_module");
  const version = layout.get("_view_module_version");
  const { prototype } = await model.widget_manager.loadClass("DOMWidgetView", moduleName, version);

  const remove = prototype.remove;
  if (remove.isGuarded) return; // by another table on this page
  prototype.remove = function () {
    const result = remove.call(this);
    turnAwayLatecomers(this.luminoWidget ?? this.pWidget); // ipywidgets 7 has the second name
    return result;
  };
  prototype.remove.isGuarded = true;
}

// A panel is the part of a view that Lumino, Jupyter's layout library, looks after.
function turnAwayLatecomers(panel) {
  Object.defineProperty(panel, "widgets", { value: [], configurable: true });
  panel.insertWidget = (_place, child) => child.dispose();
  panel.processMessage = () => {};
}

// Returns the model that an id names. A box's state names its children with a prefix.
function modelNamed(manager, id) {
  return manager.get_model(id.replace("IPY_MODEL_", ""));
}

// Gives a widget some new state, as if the kernel had sent it in the usual way.
function setWidgetState(model, state) {
  model.set_state(state);
  // A field's model never heard what was typed, so it may see no change in what replaces that.
  if (model.name === "TextModel") model.trigger("change", model, {});
}

// Turns JupyterLab's own shortcuts off or on for keys that are pressed inside the table.
function suppressShortcuts(root, areSuppressed) {
  root.toggleAttribute("data-lm-suppress-shortcuts", areSuppressed);
}

// Voilà's request to end the kernel of a closing tab is refused without this cookie.
function allowShutdown() {
  if (document.body.dataset.voila && !xsrfToken()) {
    document.cookie = `_xsrf=${randomHex()}; path=/; SameSite=Lax`;
  }
}
