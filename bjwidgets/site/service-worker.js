// Keeps one build of the table in a cache of its own, and opens the table from there.
//
// Each build has its own copy of this script, which page.py begins with a constant, BUILD.
// When a browser finds that the script has changed, it installs the new copy beside the old one,
// which goes on working unless the installation succeeds.

const SITE = registration.scope;
// Other sites on this host have caches too, so the names of ours begin with our address.
const OUR_CACHES = `bjwidgets ${SITE} `;
const CACHE = OUR_CACHES + BUILD.folder;
const PAGE = "index.html";

let installation = null;

// Gives an address as a path inside the site, without its query. Gives null if it is outside.
function pathOf(address) {
  if (!address.startsWith(SITE)) return null;
  const [path] = address.slice(SITE.length).split(/[?#]/);
  return path || PAGE;
}

// Says whether a download is this build's file, and not another build's or a Wi-Fi's login page.
async function isGenuine(path, blob) {
  // Some hosts add to a page, so its size proves nothing.
  if (path === PAGE) return (await blob.text()).includes(`"${BUILD.folder}"`);
  return blob.size === BUILD.sizes[path];
}

// Puts a file in the cache. The page has usually fetched it, so the browser's copy is tried first.
async function keep(cache, path) {
  if (await cache.match(path)) return;
  for (const mode of ["force-cache", "reload"]) {
    const address = path === PAGE ? SITE : path;
    const response = await fetch(address, { cache: mode, priority: "low" });
    const blob = await response.blob();
    if (response.ok && (await isGenuine(path, blob))) return cache.put(path, new Response(blob));
  }
  throw new Error(`${path} is not the file that this build needs.`);
}

// Keeps the files that every visitor needs, and some `extras`.
async function keepBuild(extras) {
  const cache = await caches.open(CACHE);
  const needed = Object.keys(BUILD.sizes).filter((path) => !BUILD.extras.includes(path));
  try {
    await Promise.all([...needed, ...extras].map((path) => keep(cache, path)));
    await keep(cache, PAGE); // last, so that a kept page always has its files
  } catch (error) {
    // The saved game needs the room more, and an old build must not shut out a new one for ever.
    if (error.name === "QuotaExceededError") await deleteCaches(await ourCaches());
    throw error;
  }
}

async function ourCaches() {
  const names = await caches.keys();
  return names.filter((name) => name.startsWith(OUR_CACHES));
}

function deleteCaches(names) {
  return Promise.all(names.map((name) => caches.delete(name)));
}

// Lists this build's extras that the visitor had in an earlier one, and so must not lose.
async function extrasInUse() {
  // Builds differ in the name of their folder, which is the first part of a path.
  const inThisBuild = (request) => pathOf(request.url).replace(/^[^/]+\//, `${BUILD.folder}/`);
  const kept = [];
  for (const name of await ourCaches()) {
    const cache = await caches.open(name);
    const requests = await cache.keys();
    kept.push(...requests.map(inThisBuild));
  }
  return BUILD.extras.filter((path) => kept.includes(path));
}

async function install() {
  await keepBuild(await extrasInUse());
  await skipWaiting();
}

async function takeOver() {
  await clients.claim();
  const names = await ourCaches();
  await deleteCaches(names.filter((name) => name !== CACHE));
}

// Keeps any extras among some addresses, and puts back whatever the cache has lost.
async function keepAlso(addresses) {
  await installation;
  const paths = addresses.map(pathOf);
  await keepBuild(BUILD.extras.filter((path) => paths.includes(path)));
}

// Drops everything, because the site has been taken down.
async function leave() {
  await installation;
  await deleteCaches(await ourCaches());
}

// The cache comes first, so a connection that stalls holds nothing up.
async function answer(request, path) {
  const kept = await caches.match(path, { cacheName: CACHE }).catch(() => null);
  return kept ?? fetch(request);
}

oninstall = (event) => {
  installation = install();
  event.waitUntil(installation);
};

onactivate = (event) => event.waitUntil(takeOver());

onmessage = (event) => {
  if (event.data === "leave") return event.waitUntil(leave());
  const report = (error) => {
    // A lost connection throws a TypeError. Only then is it worth the page's while to ask again.
    if (error instanceof TypeError) event.source.postMessage("cut off");
  };
  event.waitUntil(keepAlso(event.data).catch(report));
};

// Whatever is not this build's, such as the notebook, is left to the browser.
onfetch = (event) => {
  const path = pathOf(event.request.url);
  const isOurs = path === PAGE || Object.hasOwn(BUILD.sizes, path);
  if (isOurs && event.request.method === "GET") event.respondWith(answer(event.request, path));
};
