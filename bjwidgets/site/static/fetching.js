// Fetches files into blobs, so that progress can be counted and no header of the server matters.

const TYPES = { js: "text/javascript", mjs: "text/javascript", wasm: "application/wasm" };

export async function fetchWhole(address, expectedSize, options, onProgress) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const [reader, chunks] = [response.body.getReader(), []];
  for (let chunk, size = 0; (chunk = (await reader.read()).value); ) {
    chunks.push(chunk);
    onProgress((size += chunk.length));
  }
  const blob = new Blob(chunks, { type: TYPES[address.pathname.split(".").pop()] ?? "" });
  if (blob.size !== expectedSize) throw new Error("it was cut short or changed");
  return blob;
}

// Takes each file's size by its name, and gives an address for each.
export async function fetchAll(sizes, onProgress) {
  const fetched = {};
  const sum = (bytes) => Object.values(bytes).reduce((a, b) => a + b, 0);
  const fetchOne = async (name, cache) => {
    const blob = await fetchWhole(new URL(name, import.meta.url), sizes[name], { cache }, (size) => {
      fetched[name] = size;
      onProgress(sum(fetched), sum(sizes));
    });
    return [name, URL.createObjectURL(blob)];
  };
  // The folder's name changes with its contents, so a whole copy in the cache is never stale.
  const fetches = Object.keys(sizes).map((name) =>
    fetchOne(name, "force-cache")
      .catch(() => fetchOne(name, "reload"))
      .catch((error) => {
        const cause = error instanceof TypeError ? "the connection failed" : error.message;
        throw new Error(`${name} could not be fetched: ${cause}.`);
      }),
  );
  return Object.fromEntries(await Promise.all(fetches));
}
