// Fetches and starts each further wasm module only once it is needed.

import blooms from "#wasm/blooms";
import exporter from "#wasm/export";
import images from "#wasm/images";
import ktx2 from "#wasm/ktx2";
import models from "#wasm/models";
import shapes from "#wasm/shapes";
import type { ModuleName } from "../protocol.js";
import type { Sources } from "./assets.js";

const STARTERS = { blooms, export: exporter, images, ktx2, models, shapes };

const started = new Set<ModuleName>();

/** One that has been started already is left as it is. */
export async function start(name: ModuleName, { code, addresses }: Sources): Promise<void> {
  if (!started.has(name)) await code.run(addresses[name], STARTERS[name]);
  started.add(name);
}
