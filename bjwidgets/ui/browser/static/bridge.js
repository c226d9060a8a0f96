// Starts all the other scripts on a table. anywidget calls the two functions at the end.

const SEEK_MS = 10;

// Marks the table once it can be played. The waiting screen watches for that mark.
function markIfReady(root) {
  if (root.matches("[data-ready], .bj-waiting")) return;
  const isDrawn = root.querySelector(".bj-deal") && findVisible(root, ".bj-name, .bj-board");
  if (!isDrawn) return;
  root.dataset.ready = "";
  if (root.classList.contains("bj-page")) focusInPlace(root);
}

// Calls `refresh` whenever the table changes. Measuring what is visible costs the browser a layout,
// so that is done at most once a frame.
function refreshOnChange(root, refresh, signal) {
  let isPlanned = false;
  const plan = () => {
    if (isPlanned) return;
    isPlanned = true;
    requestAnimationFrame(() => {
      isPlanned = false;
      refresh();
    });
  };
  const changes = new MutationObserver(plan);
  changes.observe(root, { childList: true, subtree: true, attributeFilter: ["class", "disabled"] });
  const resizes = new ResizeObserver(plan);
  resizes.observe(root);
  signal.addEventListener("abort", () => {
    changes.disconnect();
    resizes.disconnect();
  });
}

// `holder` is the Bridge widget's own element, in which hints and banners are shown.
function attach(root, holder, model, signal) {
  root.tabIndex = 0;
  root.setAttribute("role", "region");
  const voice = voiceOf(model);
  const showLanguage = followLanguage(root, model);
  const explain = explainer(holder);
  const refocus = keepFocus(root, signal);
  const keepTableInView = notebookScroller(root);
  const animate = animator(root);
  new TableKeyboard(root, model, explain, refresh).listen(signal);
  guardFields(root, model, signal);
  listenToPointer(root, model, explain, signal);
  foldMenuOnPress(root, model, signal);
  const placeAnswers = keepYesFromPointer(root, signal);
  listenToCopying(root, model, explain, signal);
  listenToPrinting(root, voice, explain, signal);
  watchKernel(root, holder, model, signal);
  const showSoundSwitch = playSounds(root, model, signal);
  hideWhileGuessing(root);
  sayHello(root, model);
  refreshOnChange(root, refresh, signal);
  listenToModel(model, "change:speech", () => requestAnimationFrame(refresh), signal);

  function refresh() {
    showLanguage();
    nameParts(root, voice);
    labelControls(root);
    markIfReady(root);
    refocus();
    placeAnswers();
    showSoundSwitch();
    showMarkedCell(root);
    runCountdown(root);
    keepTableInView();
    animate();
  }
}

// Tells the kernel the number of each picture as it arrives. picture.py says why.
function echoPictures(model) {
  const echo = () => model.send({ type: "seen", picture: model.get("picture") });
  model.on("change:picture", echo);
  // An echo can be lost in a drop, after which every input would look late.
  model.on("msg:custom", (message) => {
    if (message.type === "pong") echo();
  });
  echo();
}

export default {
  // This runs once for a table.
  initialize({ model }) {
    allowShutdown();
    receiveDownloads(model);
    receiveBatches(model);
    guardRemovedViews(model).catch(console.error);
    echoPictures(model);
  },
  // This runs for each place in which the table is shown, and returns what to do when that goes.
  render({ model, el }) {
    const life = new AbortController();
    // A view is rendered before it is put into its parent, so we may have to wait for the table.
    const seekTable = () => {
      const root = el.closest(".bj-table");
      if (root) attach(root, el, model, life.signal);
      else if (!life.signal.aborted) setTimeout(seekTable, SEEK_MS);
    };
    seekTable();
    return () => life.abort();
  },
};
