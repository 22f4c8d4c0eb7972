// Turns the `scene` and `model` attributes into a scene's text and settings.

import type { Plan } from "#wasm/renderer";
import { blame } from "../errors.js";
import type { Recipe } from "../protocol.js";
import { toToml } from "../settings.js";
import { nameOf } from "./address.js";
import type { Files } from "./files.js";

export interface SceneSource {
  name: string;
  /** `undefined` for a preset. */
  text: string | undefined;
  /** The model that replaces the host, as a setting. */
  hostSettings: string[];
  /** What its paths are relative to. */
  base: string;
}

export async function fetchScene({ scene, model, base }: Recipe, files: Files): Promise<SceneSource> {
  const locate = (link: string): string => (isBuiltIn(link) ? link : files.locateLink(link, base));
  const asHost = (link: string): string => `host=${toToml({ enabled: true, model: link })}`;
  const hostSettings = model ? [asHost(locate(model))] : [];
  if (isBuiltIn(scene)) return { name: scene, text: undefined, hostSettings, base };

  const address = locate(scene);
  const name = nameOf(address);
  if (/\.(glb|gltf|vrm|fbx|obj|stl|ply|3mf|usd[acz]?|blend|k?splat|spz|svgz?|png|jpe?g|webp)$/i.test(name)) {
    return { name: "", text: undefined, hostSettings: [asHost(address), ...hostSettings], base };
  }
  const text = await files.fetchText(address);
  return { name, text, hostSettings, base: /^(blob|data):/.test(address) ? base : files.origin(address) };
}

/** `Maker` is one module's `Plan`. */
export function planOf(Maker: typeof Plan, { name, text, hostSettings }: SceneSource, settings: string[]): Plan {
  return blame("scene", () => new Maker(name, text, hostSettings.length > 0, [...hostSettings, ...settings]));
}

/** Presets and built-in models have bare names. */
function isBuiltIn(link: string): boolean {
  return !/[./:]/.test(link);
}
