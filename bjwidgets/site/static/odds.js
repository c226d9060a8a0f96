// Fetches NumPy, which the odds need, while play goes on. It tries until it has it.

import { fetchWhole } from "./fetching.js";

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

// `python` is the table's Python. `moveToNewBuild` says whether it is reloading the page.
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
    const published = await publishedBuild();
    if (published && published.folder !== build.folder) {
      if (await moveToNewBuild(published)) return;
      // A reload would lose this game. The new build's NumPy will do if it is for the same Python.
      if (published.lock.info.python !== settings.lock.info.python) {
        await python.ask("hearSetback", "outdated");
        return;
      }
      build = published;
    } else {
      await python.ask("hearSetback", "late");
    }
    await pause(RETRY_MS);
  }
}
