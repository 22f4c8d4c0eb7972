// How near one recipe is to another.

import type { Recipe } from "./protocol.js";

export function haveSameFiles(one: Recipe, other: Recipe): boolean {
  return (["scene", "model", "files"] as const).every((key) => one[key] === other[key]);
}

export function differOnlyInSettings(one: Recipe, other: Recipe): boolean {
  return haveSameFiles(one, other) && one.transparent === other.transparent && one.backend === other.backend;
}
