// Starts Pyodide in a worker, from the files that the page has fetched.

export function installNumPy(pyodide, archive) {
  const sitePackages = pyodide.pyimport("site").getsitepackages().get(0);
  pyodide.unpackArchive(archive, "zip", { extractDir: sitePackages });
  pyodide.pyimport("importlib").invalidate_caches();
}

export async function startPython({ files, folder, lock }) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(files["pyodide.mjs"]),
    import(files["pyodide.asm.mjs"]),
  ]);
  // Pyodide has an option for each of its files but the .wasm, so its request for that is diverted.
  const usualFetch = fetch;
  self.fetch = (url) => {
    const isWasm = String(url).endsWith(".wasm");
    return usualFetch(isWasm ? files["pyodide.asm.wasm"] : url);
  };
  return loadPyodide({
    createPyodideModule,
    indexURL: folder,
    lockFileContents: lock,
    stdLibURL: files["python.zip"],
  });
}
