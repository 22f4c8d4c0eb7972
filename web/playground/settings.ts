// The scene keys that the page can move.

import type { Scale } from "./controls/slider.js";
import { count, percent } from "./format.js";

type Layer = "flowers" | "vines" | "meadow" | "pond";

export interface Setting extends Scale {
  key: string;
  /** It is shown only with this. Setting a key of a missing layer would turn that layer on. */
  layer?: Layer;
}

export interface SettingGroup {
  title: string;
  dial?: { key: string; label: string; drawing: string };
  settings: Setting[];
}

function steps(least: number, most: number, step: number): number[] {
  const length = Math.round((most - least) / step) + 1;
  return Array.from({ length }, (_, index) => Number((least + index * step).toFixed(2)));
}

function amount(layer: Layer, name: string, label: string, stops: number[]): Setting {
  return { key: `${layer}.${name}`, layer, label, stops, format: count, isLive: false };
}

export const SETTING_GROUPS: readonly SettingGroup[] = [
  {
    title: "Wind",
    dial: { key: "wind.direction", label: "Wind direction", drawing: "wind-drawing" },
    settings: [
      { key: "wind.strength", label: "Strength", stops: steps(0, 1.5, 0.05), format: percent, isLive: true },
      {
        key: "wind.speed",
        label: "Speed",
        stops: steps(0, 12, 0.1),
        format: (speed) => `${speed.toFixed(1)} m/s`,
        isLive: true,
      },
    ],
  },
  {
    title: "Light",
    dial: { key: "sun.azimuth", label: "Sun direction", drawing: "sun-drawing" },
    settings: [
      {
        key: "sun.elevation",
        label: "Sun height",
        stops: steps(5, 90, 1),
        format: (degrees) => `${Math.round(degrees)}°`,
        isLive: true,
      },
      {
        key: "look.mist",
        label: "Mist",
        // The key is a distance, so mist thickens as it falls, but for 0, which is none.
        stops: [0, 400, 250, 160, 120, 90, 70, 56, 46, 38, 32, 26, 21, 17, 13, 10, 8, 6, 4],
        format: (metres) => (metres > 0 ? `at ${Math.round(metres)} m` : "none"),
        isLive: true,
      },
    ],
  },
  {
    title: "Life",
    settings: [
      { key: "growth", label: "Growth", stops: steps(0, 1, 0.01), format: percent, isLive: true },
      amount("flowers", "count", "Flowers", [...steps(10, 200, 10), ...steps(250, 600, 50)]),
      { ...amount("vines", "coverage", "Vines", steps(0.05, 1, 0.05)), format: percent },
      amount("meadow", "blades", "Blades", [5e4, 1e5, 2.5e5, 5e5, 7.5e5, 1e6, 1.5e6, 2e6, 4e6]),
      amount("pond", "koi", "Koi", steps(0, 30, 1)),
      amount("pond", "pads", "Lily pads", steps(0, 120, 2)),
      amount("pond", "lotuses", "Lotuses", steps(0, 20, 1)),
    ],
  },
];
