// Runs packing.py in Pyodide. Arguments: Pyodide's folder, the wheels as JSON, the output folder.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, wheels, folder] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
  const { FS, runPython } = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
  FS.mkdir("/archives");
  const archives = { ...JSON.parse(wheels), python: join(runtime, "python_stdlib.zip") };
  for (const [name, path] of Object.entries(archives))
    FS.writeFile(`/archives/${name}`, readFileSync(path));
  runPython(readFileSync(new URL("packing.py", import.meta.url), "utf8"));
  for (const name of ["python.zip", "numpy.zip"])
    writeFileSync(join(folder, name), FS.readFile(`/${name}`));
} catch (error) {
  console.error(error.message); // left alone, Node would print a megabyte of Pyodide's source
  process.exit(1);
}
process.exit(0);
