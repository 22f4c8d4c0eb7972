// A design as a scene file.

import { toToml } from "../src/settings.js";
import type { Design, Value } from "./design.js";

export function sceneFileOf({ preset, model, changes }: Design): string {
  const entries: [string, Value][] = [
    ["version", 1],
    ["extends", preset.name],
  ];
  if (model) entries.push(["host.model", model.name]);

  // The keys of the whole scene come first, in the section with no name.
  const sections = new Map<string, string[]>();
  for (const [key, value] of [...entries, ...changes]) {
    const dot = key.lastIndexOf(".");
    const section = key.slice(0, Math.max(dot, 0));
    const lines = sections.get(section) ?? (section ? [`[${section}]`] : []);
    sections.set(section, [...lines, `${key.slice(dot + 1)} = ${toToml(value)}`]);
  }
  return [...sections.values()].map((lines) => `${lines.join("\n")}\n`).join("\n");
}
