// Prints what a page fetches for a preset from `web/dist`, in bytes gzipped, as the test of the download counts it.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

for (const backend of ["webgpu", "webgl2"]) {
  const files = ["rinpa.js", `rinpa-${backend}.js`, `rinpa-${backend}.wasm`];
  const sizes = files.map((file) => gzipSync(readFileSync(`web/dist/${file}`)).length);
  console.log(`${backend}: ${sizes.join(" + ")} = ${sizes.reduce((sum, size) => sum + size)}`);
}
