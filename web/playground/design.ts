// What the visitor has chosen. The garden, the scene file and the snippet are all made from it.

import type { Preset } from "./presets.js";

export type Value = string | number;

export interface Model {
  name: string;
  /** The model and its side files. */
  files: readonly File[];
}

export interface Design {
  preset: Preset;
  model: Model | undefined;
  /** By scene key, and only where it differs from the preset. */
  changes: ReadonlyMap<string, Value>;
}

/** Keys that have an attribute to themselves. */
const ATTRIBUTES: Record<string, string> = { "look.palette": "palette", seed: "seed", growth: "growth" };

/** An empty value stands for an attribute that is left out. */
export function attributesOf({ preset, model, changes }: Design): Record<string, string> {
  const own = Object.entries(ATTRIBUTES).map(([key, name]) => [name, String(changes.get(key) ?? "")]);
  const settings = [...changes]
    .filter(([key]) => !(key in ATTRIBUTES))
    .map(([key, value]) => `${key}=${value}`)
    .join("; ");
  return { scene: preset.name, model: model?.name ?? "", ...Object.fromEntries(own), settings };
}
