// Joins ipywidgets' own HTML manager to the Python in the worker, as Jupyter's comms would.
// A comm is the channel between one widget in Python and its model in the page.

function runScript(src) {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = src;
    script.onload = resolve;
    script.onerror = reject;
    document.head.append(script);
  });
}

async function makeManager(files) {
  await runScript(files["require.js"]);
  await runScript(files["libembed-amd.js"]);
  requirejs.config({ paths: { anywidget: files["anywidget.js"] }, waitSeconds: 0 });
  const loader = (name) => new Promise((resolve, reject) => requirejs([name], resolve, reject));
  await loader("@jupyter-widgets/html-manager/dist/libembed-amd"); // for its style sheets
  const { HTMLManager } = await loader("@jupyter-widgets/html-manager");
  return new HTMLManager({ loader });
}

// Gives the function that takes the worker's messages.
export function widgetLink(files, post, onError) {
  const listeners = new Map(); // by a message's type and its comm's id
  const whenDone = new Map(); // what to call once Python has dealt with a message, by its id
  let manager = null;
  let sent = 0;

  const commFor = (comm_id) => ({
    comm_id,
    on_msg: (listener) => listeners.set(`comm_msg ${comm_id}`, listener),
    on_close: (listener) => listeners.set(`comm_close ${comm_id}`, listener),
    close() {},
    send(data, callbacks, _metadata, buffers) {
      sent += 1;
      const id = String(sent);
      whenDone.set(id, callbacks?.iopub?.status);
      post({ id, text: JSON.stringify({ comm_id, data }), buffers: buffers ?? [] });
      return id;
    },
  });

  async function showWidget(id) {
    const model = await manager.get_model(id);
    await manager.display_view(manager.create_view(model), document.querySelector("main"));
  }

  // A field waits to hear that the kernel is idle before it sends again.
  function reportIdle(id) {
    whenDone.get(id)?.({ content: { execution_state: "idle" } });
    whenDone.delete(id);
  }

  function passToWidget({ text, buffers, parent }) {
    const message = { ...JSON.parse(text), buffers, parent_header: { msg_id: parent } };
    const { comm_id } = message.content;
    if (message.msg_type === "comm_open")
      return manager.handle_comm_open(commFor(comm_id), message);
    return listeners.get(`${message.msg_type} ${comm_id}`)?.(message);
  }

  function take(message) {
    if (message.show) return showWidget(message.show);
    if (message.done) return reportIdle(message.done);
    return passToWidget(message);
  }

  function report(error) {
    console.error(error);
    onError(error);
  }

  // Each message waits until the one before it has been dealt with, and the first for the manager.
  let turn = makeManager(files).then((made) => {
    manager = made;
  }, report);
  return (message) => {
    turn = turn.then(() => take(message)).catch(report);
  };
}
