// Grows a garden again in the module that can save it.

import { Plan, to_glb } from "#wasm/export";
import { blame } from "../errors.js";
import type { GlbOrder } from "../protocol.js";
import { readAssets, type Sources } from "./assets.js";
import { start } from "./modules.js";
import { planOf, type SceneSource } from "./scene.js";
import { readTomlFiles } from "./toml-files.js";

export async function toGlb(source: SceneSource, sources: Sources, { settings, time, growth, radius }: GlbOrder): Promise<Blob> {
  await start("export", sources);
  const plan = planOf(Plan, source, settings);
  await readTomlFiles(plan, sources);
  await readAssets(plan, sources, () => {});
  const bytes = blame("scene", () => to_glb(plan.grow(), time, growth, radius));
  return new Blob([bytes as BlobPart], { type: "model/gltf-binary" });
}
