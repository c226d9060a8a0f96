// Whether the server and the kernel still answer, and what to do when they do not.
//
// The server is asked over HTTP, often: that costs the kernel nothing and is never in a click's
// way. The kernel is pinged more rarely, and its answer brings the server's clock.

const TICK_MS = 200;
const ASK_MS = 800;
const PATIENCE_MS = 1600; // with ASK_MS and two ticks, a drop shows within three seconds
const GIVE_UP_MS = 4500; // a browser opens only six connections to a server
const PING_MS = 10000;
const EAGER_PING_MS = 2500;
const CLOSE_ENOUGH_MS = 500;
const BUSY_MS = 1500;
const SILENT_MS = 10000;
const RESTORE_MS = 4000; // after this, ipywidgets stops waiting for the widgets' state
const LOST = "jupyter-widgets-disconnected";

const PAGE_SAYS = {
  offline: "No connection to the table. Trying again…",
  returning: "Reconnecting…",
  reloading: "Opening your table again…",
  silent: "The table is not answering.",
  gone: "The table has stopped.",
};
const NOTEBOOK_SAYS = {
  offline: "No connection to Jupyter. Trying again…",
  returning: "Reconnecting…",
  busy: "The kernel is busy. The table goes on when the running cell ends.",
  silent: "The kernel is not answering.",
  gone: "The kernel has stopped or restarted. Run this cell again.",
};

// How far the server's clock is ahead of this one. Each ping bounds it from both sides.
const serverClock = {
  least: -Infinity,
  most: Infinity,
  learn(sent, serverTime) {
    const [least, most] = [serverTime - Date.now(), serverTime - sent];
    const hasJumped = least > this.most || most < this.least;
    this.least = hasJumped ? least : Math.max(least, this.least);
    this.most = hasJumped ? most : Math.min(most, this.most);
  },
  get isVague() {
    return this.most - this.least > CLOSE_ENOUGH_MS;
  },
  // NaN until the first ping is answered.
  now() {
    return Date.now() + (this.least + this.most) / 2;
  },
};

// VS Code passes a kernel's messages on by itself, and fills in the server's address with a dummy.
function hasRealAddress(kernel) {
  return /^wss?:/.test(kernel?.serverSettings.wsUrl ?? "");
}

// Asks the Jupyter server about a kernel. Times are read from `now`.
class ServerWatch {
  kernelState = "";
  #answeredAt = -Infinity;
  #askedAt = -Infinity;
  #waitingSince = null;
  #roundTrips = [GIVE_UP_MS]; // a page that has just loaded may be one of a crowd

  constructor(kernel, now) {
    Object.assign(this, { kernel, now });
  }

  // A server that has been slow lately is given longer, since slow is not gone.
  get isOffline() {
    const patience = Math.max(PATIENCE_MS, 2 * Math.max(...this.#roundTrips));
    return this.#waitingSince !== null && this.now() - this.#waitingSince > patience;
  }

  get hasJustAnswered() {
    return this.now() - this.#answeredAt <= 2 * TICK_MS;
  }

  heard() {
    this.#waitingSince = null;
  }

  async ask(onFailure) {
    const askedAt = this.now();
    if (askedAt - this.#askedAt < ASK_MS) return;
    this.#askedAt = askedAt;
    this.#waitingSince ??= askedAt;
    const state = await this.#fetchState().catch(() => "");
    if (!state) return onFailure();
    this.#roundTrips = [...this.#roundTrips.slice(-3), this.now() - askedAt];
    this.kernelState = state;
    this.#answeredAt = this.now();
    this.heard();
  }

  async #fetchState() {
    const { baseUrl, token } = this.kernel.serverSettings;
    const response = await fetch(`${baseUrl.replace(/\/$/, "")}/api/kernels/${this.kernel.id}`, {
      cache: "no-store",
      headers: token ? { Authorization: `token ${token}` } : xsrfHeaders(),
      signal: AbortSignal.timeout(GIVE_UP_MS),
    });
    if (response.ok) return (await response.json()).execution_state;
    return [403, 404].includes(response.status) ? "dead" : "";
  }
}

// Brings every widget up to date on a new socket, whatever was lost with the old one.
async function catchUp(manager) {
  // ipywidgets asks for all their states at once, by itself.
  const wasRestored = new Promise((resolve) => {
    const finish = (result) => {
      manager.restored.disconnect(onRestored);
      resolve(result);
    };
    const onRestored = () => finish(true);
    manager.restored.connect(onRestored);
    setTimeout(finish, RESTORE_MS, false);
  });
  const models = await Promise.all(Object.values(manager._models));
  // A field sends nothing more until its last edit is acknowledged, which it may never be.
  for (const model of models) Object.assign(model, { _pending_msgs: 0, _msg_buffer: null });
  const isFresh = await wasRestored;
  // An update that names a widget whose making was lost would block all later updates.
  for (const model of models) model.state_change = model.state_change.catch(() => {});
  if (isFresh) return;
  // Its slower way makes the missing widgets, but leaves the others as they were.
  await manager._loadFromKernelModels();
  for (const model of models) model.comm?.send({ method: "request_state" });
}

// After a failed try, Jupyter sets a timer of 10 to 30 s that closes whichever socket is then open.
function ignoreOldSockets(kernel) {
  const onClose = kernel._onWSClose;
  if (!onClose || onClose.ignoresOldSockets) return;
  kernel._onWSClose = (event) => event.target === kernel._ws && onClose(event);
  kernel._onWSClose.ignoresOldSockets = true;
}

// The link between one table and its kernel. `check` mends what it can, and names the trouble.
class Link {
  isGone = false;
  hasReconnected = false;
  // Counts only the time in which this page ran, so that a sleep or a stall is not a silence.
  #time = 0;
  #checkedAt = performance.now();
  #pingedAt = -Infinity;
  #unanswered = null; // the ping that is on its way
  #openAt = 0;
  #reconnectedAt = -Infinity;
  #reconnections = 0; // since the kernel last answered
  #catchingUp = null;
  #isReturning = false;

  constructor(model, runsCells, signal) {
    Object.assign(this, { model, runsCells });
    // Editors other than Jupyter's own keep their kernel to themselves; there, pings must do.
    this.kernel = model.widget_manager?.kernel?.serverSettings && model.widget_manager.kernel;
    const canAskServer = model.get("has_server") && hasRealAddress(this.kernel);
    this.server = canAskServer ? new ServerWatch(this.kernel, () => this.#time) : null;
    if (this.kernel) ignoreOldSockets(this.kernel);
    const onMessage = (message) => message.type === "pong" && this.#onPong(message);
    const onStatus = (_kernel, status) => status === "connected" && this.#onNewSocket();
    model.on("msg:custom", onMessage);
    this.kernel?.connectionStatusChanged.connect(onStatus);
    signal.addEventListener("abort", () => {
      model.off("msg:custom", onMessage);
      this.kernel?.connectionStatusChanged.disconnect(onStatus);
    });
    this.#ping();
  }

  check() {
    const { kernel, server } = this;
    this.#time += Math.min(performance.now() - this.#checkedAt, 2 * TICK_MS);
    this.#checkedAt = performance.now();
    // One failure is no drop, but the socket may have died with it, as on a change of network.
    server?.ask(() => (this.#isReturning = true));
    this.isGone ||= kernel?.isDisposed || server?.kernelState === "dead";
    if (server?.isOffline) {
      this.#isReturning = true;
      this.#reconnections = 0;
      return "offline";
    }
    if (this.isGone) return "gone";

    const isBusy = (server?.kernelState ?? kernel?.status) === "busy";
    const isOpen = !kernel || kernel.connectionStatus === "connected";
    if (isOpen) this.#openAt = this.#time;
    this.#isReturning ||= this.#time - this.#openAt > PATIENCE_MS;
    const usualRest = !server || serverClock.isVague ? EAGER_PING_MS : PING_MS;
    const rest = this.#isReturning ? 0 : isBusy ? ASK_MS : usualRest;
    if (isOpen && this.#unanswered === null && this.#time - this.#pingedAt >= rest) this.#ping();
    const silence = this.#unanswered === null ? 0 : this.#time - this.#pingedAt;
    // Left alone, Jupyter waits up to 30 s to reconnect, and TCP as long to send again.
    const isSuspect = this.#isReturning && !this.#reconnections;
    const isStuck = !isBusy && silence > (isSuspect ? BUSY_MS : SILENT_MS);
    if (server?.hasJustAnswered && (!isOpen || isStuck)) this.#reconnect();

    if (isBusy && silence > BUSY_MS && this.runsCells) return "busy";
    if (silence > SILENT_MS) return "silent";
    return this.#isReturning ? "returning" : "";
  }

  #ping() {
    this.#pingedAt = this.#time;
    this.#unanswered = Date.now();
    // A kernel that has restarted or gone has closed the table's channel, and sending would throw.
    const channel = this.model.comm?.jsServicesComm;
    if (this.kernel?.isDisposed || channel?.isDisposed) return;
    this.model.send({ type: "ping", sent: this.#unanswered });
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
    const work = (this.#catchingUp = catchUp(this.model.widget_manager).catch(console.error));
    await work;
    if (work !== this.#catchingUp) return;
    this.#catchingUp = null;
    this.#ping(); // its answer comes after the last of the states
  }
}

function watchKernel(root, el, model, signal) {
  const isPage = root.classList.contains("bj-page");
  const says = isPage ? PAGE_SAYS : NOTEBOOK_SAYS;
  const link = new Link(model, !isPage, signal);
  const banner = element("div", "bj-banner");
  banner.setAttribute("role", "alert");
  const reload = element("button", "", "Reload");
  reload.onclick = () => location.reload();

  const show = (trouble) => {
    if (!trouble) return banner.remove();
    if (banner.isConnected && banner.dataset.trouble === trouble) return;
    banner.dataset.trouble = trouble;
    banner.replaceChildren(says[trouble]);
    if (isPage && ["silent", "gone"].includes(trouble)) banner.append(" ", reload);
    el.append(banner);
  };

  let isReloading = false;
  const timer = setInterval(() => {
    if (document.hidden || !visible(root) || isReloading) return;
    const trouble = link.check();
    // The page's first words to the kernel may have gone with the socket.
    const isUnknown = link.hasReconnected && root.matches(".bj-waiting");
    if (isPage && (trouble === "gone" || isUnknown) && link.server?.hasJustAnswered) {
      isReloading = reloadUnlessLooping();
    }
    show(isReloading ? "reloading" : trouble);
    if (!isPage && trouble === "gone") clearInterval(timer);
  }, TICK_MS);

  // ipywidgets marks every widget of a lost kernel with an icon, in the place of the felt itself.
  const marks = new MutationObserver(() => {
    if (!root.classList.contains(LOST)) return;
    for (const node of [root, ...root.querySelectorAll(`.${LOST}`)]) node.classList.remove(LOST);
    link.isGone = true;
  });
  marks.observe(root, { attributeFilter: ["class"] });
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    marks.disconnect();
  });
}

// Voilà's request to end the kernel of a closing tab is refused without this cookie.
function allowShutdown() {
  if (document.body.dataset.voila && !xsrfToken()) {
    document.cookie = `_xsrf=${randomHex()}; path=/; SameSite=Lax`;
  }
}
