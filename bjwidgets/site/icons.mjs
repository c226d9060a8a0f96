// Turns the SVG on standard input into PNG files.
// Arguments: resvg's folder, and each file's path by its width, as JSON.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const [resvg, files] = process.argv.slice(2);
const { initWasm, Resvg } = await import(pathToFileURL(join(resvg, "index.mjs")));
await initWasm(readFileSync(join(resvg, "index_bg.wasm")));
const svg = await text(process.stdin);
for (const [width, path] of Object.entries(JSON.parse(files))) {
  const drawing = new Resvg(svg, { fitTo: { mode: "width", value: Number(width) } });
  writeFileSync(path, drawing.render().asPng());
}
