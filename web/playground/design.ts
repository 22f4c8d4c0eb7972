// What the visitor has chosen. The garden, the address, the scene file and the snippet are all made from it.

import type { SceneValue } from "rinpa";
import { toToml } from "../src/settings.js";
import type { Preset } from "./presets.js";

export type Changes = ReadonlyMap<string, SceneValue>;

export interface Design {
  preset: Preset;
  /** The name of one of the files. */
  model: string | undefined;
  /** Models, their side files, and whatever else a scene file names. */
  files: readonly File[];
  /** By scene key, and only where it differs from the preset. */
  changes: Changes;
  /** Its width over its height. `undefined` fills the window. */
  shape: number | undefined;
}

/** Keys that have an attribute to themselves. Growth has one too, which a visitor who wants no motion would not see. */
const ATTRIBUTES: Record<string, string> = { "look.palette": "palette", seed: "seed" };

/** A scene with no keys at all. */
const EMPTY_SCENE = "data:,";

export function hasOwnHost({ model, changes }: Design): boolean {
  return model !== undefined || changes.has("host.text");
}

/** An empty value stands for an attribute that is left out. */
export function attributesOf(design: Design): Record<string, string> {
  const keys = design.changes;
  const own = Object.entries(ATTRIBUTES).map(([key, name]) => [name, String(keys.get(key) ?? "")]);
  const settings = [...keys]
    .filter(([key]) => !Object.hasOwn(ATTRIBUTES, key))
    .map(([key, value]) => `${key}=${toToml(value)}`)
    .join("; ");
  return { scene: design.preset.name || EMPTY_SCENE, model: design.model ?? "", ...Object.fromEntries(own), settings };
}

export function where(changes: Changes, isKept: (key: string) => boolean): Map<string, SceneValue> {
  return new Map([...changes].filter(([key]) => isKept(key)));
}

/** Whether it could be a scene's key. Anything else could smuggle in a second setting. */
export function isKey(text: string): boolean {
  return /^[a-z][a-z\d_]*(\.[a-z\d][a-z\d_]*)*$/.test(text);
}
