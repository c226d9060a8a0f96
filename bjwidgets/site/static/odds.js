// Fetches NumPy, which the odds need, while play goes on. It tries until it has it.

import { fetchWhole } from "./fetching.js";
import { lookForNewBuild } from "./offline.js";

const RETRY_MS = 3000;
// A download that brings nothing for this long is begun again, with twice the patience.
const FIRST_PATIENCE_MS = 6000;
const MOST_PATIENCE_MS = 24000;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function download(build, cache, patience) {
  const stalled = new AbortController();
  let timer;
  const waitAfresh = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), patience);
  };
  waitAfresh();
  try {
    const address = new URL(`${build.folder}/numpy.zip`, location.href);
    const options = { cache, signal: stalled.signal };
    const blob = await fetchWhole(address, build.sizes["numpy.zip"], options, waitAfresh);
    return await blob.arrayBuffer();
  } finally {
    clearTimeout(timer);
  }
}

// `python` is the table's Python. `moveToNewBuild` is in new-build.js. `settings`, which describes
// the build that this page came from, and `publishedBuild` are defined in index.html.
export async function fetchOdds(python, moveToNewBuild) {
  let build = settings;
  let cache = "force-cache";
  let patience = FIRST_PATIENCE_MS;
  while (true) {
    try {
      await python.ask("installNumPy", await download(build, cache, patience));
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
    if (isNewBuild && published.lock.info.python === settings.lock.info.python) {
      build = published; // the page stays, and the new build's NumPy fits its Python
    } else if (outcome === "unsaved") {
      await python.ask("hearSetback", "outdated");
      return;
    } else {
      await python.ask("hearSetback", "late");
    }
    await pause(RETRY_MS);
  }
}
