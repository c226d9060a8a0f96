// What the page knows of the Jupyter server: its clock, and whether it still answers.

const TICK_MS = 200; // how often the connection is checked
const ASK_MS = 800; // how often the server is asked
const PATIENCE_MS = 1600; // with ASK_MS and two ticks, a drop shows within three seconds
const GIVE_UP_MS = 4500; // requests must not pile up: a browser opens only six to a server
const ROUND_TRIPS_KEPT = 4;
const CLOSE_ENOUGH_MS = 500;

// How far the server's clock is ahead of this one, as a least and a most.
//
// The server read its clock at some moment between a ping's leaving and its answer's return. So a
// ping sent at 100 and answered at 140 with "1120" puts the server 980 to 1020 ahead.
const serverClock = {
  least: -Infinity,
  most: Infinity,
  learn(sentAt, serverTime) {
    const least = serverTime - Date.now();
    const most = serverTime - sentAt;
    const hasJumped = least > this.most || most < this.least; // one of the clocks has been set
    if (hasJumped) {
      this.least = least;
      this.most = most;
    } else {
      this.least = Math.max(least, this.least);
      this.most = Math.min(most, this.most);
    }
  },
  get isVague() {
    return this.most - this.least > CLOSE_ENOUGH_MS;
  },
  // Returns the server's time, which is NaN until the first ping is answered.
  now() {
    return Date.now() + (this.least + this.most) / 2;
  },
};

// Asks the Jupyter server about a kernel, over HTTP. Times are read from `now`.
class ServerWatch {
  kernelState = ""; // Jupyter's word for it, such as "idle", "busy" or "dead"
  #answeredAt = -Infinity;
  #askedAt = -Infinity;
  #waitingSince = null;
  #roundTrips = [GIVE_UP_MS]; // a page that has just loaded may be one of a crowd

  constructor(kernel, now) {
    this.kernel = kernel;
    this.now = now;
  }

  // A server that has been slow lately is given longer, since slow is not gone.
  get isOffline() {
    if (this.#waitingSince === null) return false;
    const slowest = Math.max(...this.#roundTrips);
    const patience = Math.max(PATIENCE_MS, 2 * slowest);
    return this.now() - this.#waitingSince > patience;
  }

  get hasJustAnswered() {
    return this.now() - this.#answeredAt <= 2 * TICK_MS;
  }

  // Notes a sign of life from the server.
  heard() {
    this.#waitingSince = null;
  }

  // Asks about the kernel, unless that was done a moment ago.
  async ask(onFailure) {
    const askedAt = this.now();
    if (askedAt - this.#askedAt < ASK_MS) return;
    this.#askedAt = askedAt;
    this.#waitingSince ??= askedAt;
    const state = await this.#fetchState().catch(() => "");
    if (!state) {
      onFailure();
      return;
    }
    this.#roundTrips = [...this.#roundTrips, this.now() - askedAt].slice(-ROUND_TRIPS_KEPT);
    this.kernelState = state;
    this.#answeredAt = this.now();
    this.heard();
  }

  // Returns the kernel's state, or "" if the server could not say.
  async #fetchState() {
    const { baseUrl, token } = this.kernel.serverSettings;
    const address = `${baseUrl.replace(/\/$/, "")}/api/kernels/${this.kernel.id}`;
    const response = await fetch(address, {
      cache: "no-store",
      headers: token ? { Authorization: `token ${token}` } : xsrfHeaders(),
      signal: AbortSignal.timeout(GIVE_UP_MS),
    });
    if (response.ok) {
      const kernel = await response.json();
      return kernel.execution_state;
    }
    const isForbiddenOrUnknown = response.status === 403 || response.status === 404;
    return isForbiddenOrUnknown ? "dead" : "";
  }
}
