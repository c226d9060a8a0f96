// Asks service-worker.js to keep the table for when there is no network, and looks for new builds.
//
// None of this is needed for play. A browser may have no service workers, or may refuse this
// site one, and the table is then fetched at each visit like any page.
// `settings`, `publishedBuild` and `reloadFor` are defined in index.js.

const SITE = new URL("..", import.meta.url).href;
const WORKER = `${SITE}service-worker.js`;
const NUMPY = new URL("numpy.zip", import.meta.url).href;
const RETRY_MS = 10000;

let registration = null;
let retryTimer = 0;
let hasBeenUsed = false;

for (const type of ["pointerdown", "keydown", "click"]) {
  addEventListener(type, () => (hasBeenUsed = true), { capture: true, once: true });
}

// Sends the worker a list of files to keep, or "leave". One that is still installing acts afterwards.
function tellWorker(message) {
  const worker = registration?.active ?? registration?.waiting ?? registration?.installing;
  worker?.postMessage(message);
}

// A new build must not interrupt anyone. A page that is in use gets it when it is next opened.
async function reloadIfUnused() {
  const build = await publishedBuild();
  if (build && build.folder !== settings.folder && !hasBeenUsed) reloadFor(build);
}

// Drops the kept table if the site has been taken down, or it would hide whatever is there now.
async function leaveIfGone() {
  const response = await fetch(WORKER, { method: "HEAD", cache: "no-store" });
  if (response.status !== 404) return;
  // The worker empties the cache itself, or it might refill it for a message that it has yet to read.
  tellWorker("leave");
  const leaving = registration;
  registration = null; // so that its worker is asked to keep nothing more
  await leaving?.unregister();
}

// Has the browser install a new build, if the server has one. It does not wait for the answer.
export function lookForNewBuild() {
  registration
    ?.update()
    .catch(leaveIfGone)
    .catch(() => {}); // there is no connection
}

// Gives the registration of our worker, and not that of another site whose scope covers this one.
async function register() {
  const found = await navigator.serviceWorker.getRegistration(SITE);
  if (found?.scope === SITE && found.active?.scriptURL === WORKER) return found;
  return navigator.serviceWorker.register(WORKER);
}

function retrySoon() {
  clearTimeout(retryTimer);
  retryTimer = setTimeout(keepTable, RETRY_MS);
}

async function keepTable() {
  try {
    navigator.serviceWorker.oncontrollerchange = reloadIfUnused;
    navigator.serviceWorker.onmessage = retrySoon; // the worker says that it was cut off
    registration = await register();
  } catch {
    return;
  }
  if (!registration) return;
  const wanted = performance.getEntriesByType("resource").map((entry) => entry.name);
  if (!navigator.connection?.saveData) wanted.push(NUMPY);
  tellWorker(wanted);
  lookForNewBuild();
}

// Call this once the table is ready, so that it does not compete with the start.
export function keepForOffline() {
  keepTable();
  // A phone may keep this page open for days, with and without a connection.
  addEventListener("online", keepTable);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) keepTable();
  });
  // Whatever the page fetches from now on is kept too.
  const fetches = new PerformanceObserver((list) => {
    tellWorker(list.getEntries().map((entry) => entry.name));
  });
  fetches.observe({ type: "resource" });
}
