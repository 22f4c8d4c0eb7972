// How near one recipe is to another.

import type { Recipe } from "./protocol.js";

export function haveSameFiles(one: Recipe, other: Recipe): boolean {
  return (["scene", "model", "files"] as const).every((key) => one[key] === other[key]);
}

export function differOnlyInSettings(one: Recipe, other: Recipe): boolean {
  const others = ["transparent", "backend", "onlyOrigin"] as const;
  return haveSameFiles(one, other) && others.every((key) => one[key] === other[key]);
}
