// The presets and palettes on offer.

export interface Preset {
  name: string;
  caption: string;
}

export const PRESETS: readonly [Preset, ...Preset[]] = [
  { name: "garden", caption: "Asleep by the pond. Brush the grass, or feed the koi." },
  { name: "irises", caption: "Blue and green, stepping across gold." },
  { name: "blossom", caption: "One cherry bough over a green mound." },
  { name: "wisteria", caption: "Racemes over the water. Touch it to feed the koi." },
  { name: "stream", caption: "Gold swirls on blue, under a maple." },
  { name: "pines", caption: "Ink and mist on paper." },
  { name: "ruin", caption: "Lost in ivy, moss and ferns." },
  { name: "moon", caption: "Autumn grasses under a full moon." },
  { name: "snow", caption: "Plum and camellia in the snow." },
  { name: "rain", caption: "A willow over the pond at dusk." },
  { name: "still", caption: "A sleeper among flowers and vines." },
  { name: "meadow", caption: "Wind in the grass, under a maple." },
  { name: "pond", caption: "Koi and lotuses. Touch the water to feed them." },
];

export const PALETTES: readonly string[] = ["silk", "autumn", "night", "gold", "silver", "forest", "ink"];
