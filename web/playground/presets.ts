// The presets and palettes on offer.

export interface Preset {
  name: string;
  caption: string;
}

export const PRESETS: readonly [Preset, ...Preset[]] = [
  { name: "garden", caption: "Asleep by the pond. Brush the grass, or feed the koi." },
  { name: "still", caption: "A sleeper among flowers and vines." },
  { name: "meadow", caption: "Wind in the grass, under a maple." },
  { name: "pond", caption: "Koi and lotuses. Touch the water to feed them." },
];

export const PALETTES: readonly string[] = ["silk", "autumn", "night", "gold", "ink"];
