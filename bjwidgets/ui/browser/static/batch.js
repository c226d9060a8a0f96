// Applies all the changes of a draw at once. See batch.py.

// Settles when every batch received so far is on the page.
let batchesApplied = Promise.resolve();

// Finds the models that one widget's change needs: its own, and those of any new children.
async function prepareChange(manager, id, state) {
  if (state.children) {
    state.children = await Promise.all(state.children.map((child) => modelNamed(manager, child)));
  }
  return { model: await modelNamed(manager, id), state };
}

async function applyBatch(manager, states) {
  const preparing = Object.entries(states).map(([id, state]) => prepareChange(manager, id, state));
  for (const { status, value } of await Promise.allSettled(preparing)) {
    // A widget whose making was lost in a drop cannot be found. It comes with the reconnection.
    if (status === "fulfilled") setWidgetState(value.model, value.state);
  }
}

function receiveBatches(model) {
  model.on("msg:custom", ({ type, states }) => {
    if (type !== "batch") return;
    batchesApplied = batchesApplied
      .then(() => applyBatch(model.widget_manager, states))
      .catch(console.error);
  });
}
