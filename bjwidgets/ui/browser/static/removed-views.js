// Lets a box be taken off the page while its children are still being drawn.
//
// ipywidgets draws each child later, and does not ask then whether its box is still there. A box
// goes whenever something before it in its parent changes, as the More menu does when a tab joins
// the row. The late child then raises an error over `widgets` or `processLuminoMessage`, and is
// never cleared away. The guard applies to every widget on the page, and only once it is removed.

// A panel is the part of a view that Lumino, Jupyter's layout library, looks after.
function turnAwayLatecomers(panel) {
  Object.defineProperty(panel, "widgets", { value: [], configurable: true });
  panel.insertWidget = (_place, child) => child.dispose();
  panel.processMessage = () => {};
}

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
