// Whether the server and the kernel still answer, and what to do when they do not.
//
// The server is asked over HTTP, often: that costs the kernel nothing and is never in a click's
// way. The kernel is pinged more rarely, and its answer brings the server's clock.

const PING_MS = 10000;
const EAGER_PING_MS = 2500;
const BUSY_MS = 1500; // a ping that has waited this long is slow
const SILENT_MS = 10000; // and after this long the kernel is not answering

// What the banner says for each kind of trouble, on a page and in a notebook.
const pageSays = (voice) => ({
  offline: voice.say("No connection to the table. Trying again…"),
  returning: voice.say("Reconnecting…"),
  reloading: voice.say("Opening your table again…"),
  silent: voice.say("The table is not answering."),
  gone: voice.say("The table has stopped."),
});
const notebookSays = (voice) => ({
  offline: voice.say("No connection to Jupyter. Trying again…"),
  returning: voice.say("Reconnecting…"),
  busy: voice.say("The kernel is busy. The table goes on when the running cell ends."),
  silent: voice.say("The kernel is not answering."),
  gone: voice.say("The kernel has stopped or restarted. Run this cell again."),
});

// The link between one table and its kernel.
class Link {
  isGone = false;
  hasReconnected = false;
  // The link's own clock. It counts only the time in which this page ran, so that a laptop's sleep
  // is not taken for the kernel's silence.
  #time = 0;
  #checkedAt = performance.now();
  #pingedAt = -Infinity;
  #unanswered = null; // the ping that is on its way, named by when it was sent
  #openAt = 0; // when the socket was last seen open
  #reconnectedAt = -Infinity;
  #reconnections = 0; // since the kernel last answered
  #catchingUp = null; // the work of bringing the widgets up to date on a new socket
  #isReturning = false; // something has gone wrong, and the kernel has not answered since

  constructor(model, runsCells, signal) {
    this.model = model;
    this.runsCells = runsCells;
    // Where the kernel or its server is out of reach, pings must do.
    this.kernel = kernelOf(model);
    this.server = null;
    if (model.get("has_server") && hasRealAddress(this.kernel)) {
      this.server = new ServerWatch(this.kernel, () => this.#time);
    }
    const onMessage = (message) => {
      if (message.type === "pong") this.#onPong(message);
    };
    listenToModel(model, "msg:custom", onMessage, signal);
    if (this.kernel) this.#watchSockets(signal);
    this.#ping();
  }

  // Mends what it can. Returns the name of the trouble, or "" if there is none.
  check() {
    this.#advanceClock();
    // One failure is no drop, but the socket may have died with it, as on a change of network.
    this.server?.ask(() => {
      this.#isReturning = true;
    });
    if (this.kernel?.isDisposed || this.server?.kernelState === "dead") this.isGone = true;
    if (this.server?.isOffline) {
      this.#isReturning = true;
      this.#reconnections = 0;
      return "offline";
    }
    if (this.isGone) return "gone";

    if (this.#isOpen) this.#openAt = this.#time;
    if (this.#time - this.#openAt > PATIENCE_MS) this.#isReturning = true;
    if (this.#isPingDue) this.#ping();
    // Left alone, Jupyter waits up to 30 s to reconnect, and TCP as long to send again.
    const needsNewSocket = !this.#isOpen || this.#isStuck;
    if (needsNewSocket && this.server?.hasJustAnswered) this.#reconnect();

    if (this.runsCells && this.#isBusy && this.#silence > BUSY_MS) return "busy";
    if (this.#silence > SILENT_MS) return "silent";
    if (this.#isReturning) return "returning";
    return "";
  }

  get #isOpen() {
    return !this.kernel || this.kernel.connectionStatus === "connected";
  }

  get #isBusy() {
    const state = this.server ? this.server.kernelState : this.kernel?.status;
    return state === "busy";
  }

  // How long the ping on its way has waited.
  get #silence() {
    return this.#unanswered === null ? 0 : this.#time - this.#pingedAt;
  }

  // Whether an idle kernel has been silent so long that the socket must be dead.
  get #isStuck() {
    if (this.#isBusy) return false;
    const isSuspect = this.#isReturning && this.#reconnections === 0;
    const patience = isSuspect ? BUSY_MS : SILENT_MS;
    return this.#silence > patience;
  }

  get #isPingDue() {
    if (!this.#isOpen || this.#unanswered !== null) return false;
    return this.#time - this.#pingedAt >= this.#restBetweenPings;
  }

  get #restBetweenPings() {
    if (this.#isReturning) return 0;
    if (this.#isBusy) return ASK_MS;
    if (!this.server || serverClock.isVague) return EAGER_PING_MS;
    return PING_MS;
  }

  #advanceClock() {
    const now = performance.now();
    this.#time += Math.min(now - this.#checkedAt, 2 * TICK_MS);
    this.#checkedAt = now;
  }

  #watchSockets(signal) {
    ignoreOldSockets(this.kernel);
    const onStatus = (_kernel, status) => {
      if (status === "connected") this.#onNewSocket();
    };
    const changes = this.kernel.connectionStatusChanged;
    changes.connect(onStatus);
    signal.addEventListener("abort", () => changes.disconnect(onStatus));
  }

  #ping() {
    this.#pingedAt = this.#time;
    this.#unanswered = Date.now();
    try {
      this.model.send({ type: "ping", sent: this.#unanswered });
    } catch {
      // A kernel that has restarted or gone has closed the table's channel. The ping stays
      // unanswered, and `check` reports the trouble.
    }
  }

  #onPong({ sent, time }) {
    if (sent !== this.#unanswered) return; // another view's, or from before a reconnection
    serverClock.learn(sent, 1000 * time);
    this.#unanswered = null;
    this.server?.heard();
    if (this.#catchingUp) return;
    this.#isReturning = false;
    this.#reconnections = 0;
  }

  // Each try is given longer than the last, or a very slow link would never finish one.
  #reconnect() {
    if (this.#time - this.#reconnectedAt < this.#reconnections * GIVE_UP_MS) return;
    this.#reconnections++;
    this.#reconnectedAt = this.#time;
    this.kernel.reconnect().catch(() => {}); // the next check tries again
  }

  async #onNewSocket() {
    this.hasReconnected = true;
    this.#ping();
    const work = catchUp(this.model.widget_manager).catch(console.error);
    this.#catchingUp = work;
    await work;
    if (work !== this.#catchingUp) return; // a still newer socket has taken over
    this.#catchingUp = null;
    this.#ping(); // its answer comes after the last of the states
  }
}

// Returns a function that shows a trouble in a banner, or takes the banner away if given "".
function troubleBanner(holder, isPage, voice) {
  const says = isPage ? pageSays : notebookSays;
  const banner = element("div", "bj-banner");
  banner.setAttribute("role", "alert");
  const reload = element("button", "");
  reload.onclick = () => location.reload();

  return (trouble) => {
    if (!trouble) {
      banner.remove();
      return;
    }
    const text = says(voice)[trouble];
    if (banner.isConnected && banner.firstChild.data === text) return;
    banner.dataset.trouble = trouble;
    banner.replaceChildren(text);
    reload.textContent = voice.sayIn("a button that loads the page again", "Reload");
    const reloadMayHelp = trouble === "silent" || trouble === "gone";
    if (isPage && reloadMayHelp) banner.append(" ", reload);
    holder.append(banner);
  };
}

// Checks the link several times a second. A page whose kernel has gone is loaded again.
function watchKernel(root, holder, model, signal) {
  const isPage = root.classList.contains("bj-page");
  const link = new Link(model, !isPage, signal);
  const show = troubleBanner(holder, isPage, voiceOf(model));
  let isReloading = false;

  const timer = setInterval(() => {
    if (document.hidden || !isVisible(root) || isReloading) return;
    const trouble = link.check();
    // The page's first words to the kernel may have gone with the socket.
    const isHelloLost = link.hasReconnected && root.matches(".bj-waiting");
    const needsReload = isPage && (trouble === "gone" || isHelloLost);
    if (needsReload && link.server?.hasJustAnswered) isReloading = reloadUnlessLooping();
    show(isReloading ? "reloading" : trouble);
    if (!isPage && trouble === "gone") clearInterval(timer);
  }, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));

  const onLost = () => {
    link.isGone = true;
  };
  whenKernelIsLost(root, onLost, signal);
}
