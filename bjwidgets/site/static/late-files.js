// Fetches what not every visitor needs while play goes on: NumPy, and a language's catalogue.
// `settings`, which describes this page's build, and `publishedBuild` are defined in index.js.

import { fetchWhole } from "./fetching.js";
import { lookForNewBuild } from "./offline.js";

const RETRY_MS = 3000;
// A download that brings nothing for this long is begun again, with twice the patience.
const FIRST_PATIENCE_MS = 6000;
const MOST_PATIENCE_MS = 24000;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function download(build, name, cache, patience) {
  const stalled = new AbortController();
  let timer;
  const waitAfresh = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), patience);
  };
  waitAfresh();
  try {
    const address = new URL(`${build.folder}/${name}`, location.href);
    const options = { cache, signal: stalled.signal };
    const blob = await fetchWhole(address, build.sizes[name], options, waitAfresh);
    return await blob.arrayBuffer();
  } finally {
    clearTimeout(timer);
  }
}

// Tries once for the catalogue of the language that the page opens in. Gives null if there is none
// or it does not come, since the table can open in English meanwhile.
export async function fetchFirstCatalogue(language) {
  const name = `${language}.mo`;
  if (!(name in settings.sizes)) return null;
  return download(settings, name, "force-cache", FIRST_PATIENCE_MS).catch(() => null);
}

// Says whether this page's Python can use another build's copy of a file.
function canUse(build, name) {
  if (name === "numpy.zip") return build.lock.info.python === settings.lock.info.python;
  return name in build.sizes;
}

// Tries until the table's `python` has a file. `moveToNewBuild` is in new-build.js.
export async function fetchLate(name, python, moveToNewBuild) {
  let build = settings;
  let cache = "force-cache";
  let patience = FIRST_PATIENCE_MS;
  while (true) {
    try {
      const contents = await download(build, name, cache, patience);
      await python.ask("takeFile", { name, contents });
      return;
    } catch (error) {
      cache = "reload"; // the cache's copy may be the broken one
      if (error.name === "AbortError") patience = Math.min(2 * patience, MOST_PATIENCE_MS);
    }
    lookForNewBuild();
    const published = await publishedBuild();
    const isNewBuild = published && published.folder !== build.folder;
    const outcome = isNewBuild ? await moveToNewBuild(published) : "same build";
    if (outcome === "reloading") return;
    if (isNewBuild && canUse(published, name)) {
      build = published; // the page stays, and takes only this file from the new build
    } else if (outcome === "unsaved") {
      await python.ask("hearSetback", { name, setback: "outdated" });
      return;
    } else {
      await python.ask("hearSetback", { name, setback: "late" });
    }
    await pause(RETRY_MS);
  }
}
