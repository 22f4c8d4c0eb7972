// Packs each wasm module of `web/bindings`, to be compressed. It is bundled first, since it imports TypeScript.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { pack } from "../src/packing/pack.js";
import { unpack } from "../src/packing/unpack.js";

for (const file of readdirSync("web/bindings").filter((name) => name.endsWith("_bg.wasm"))) {
  const module = readFileSync(`web/bindings/${file}`);
  const packed = pack(module);
  if (!module.equals(unpack(packed))) throw new Error(`${file} has an instruction that \`moveBody\` does not know`);
  writeFileSync(`web/bindings/${file.replace("_bg.wasm", ".packed")}`, packed);
}
