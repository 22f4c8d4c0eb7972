// The presets, palettes and plants on offer.

export type Layer = "flowers" | "meadow" | "pond";

export interface Preset {
  /** Empty for a scene file that extends none. */
  name: string;
  caption: string;
  layers?: readonly Layer[];
}

export const PRESETS: readonly [Preset, ...Preset[]] = [
  { name: "garden", caption: "Asleep by the pond. Brush the grass, or feed the koi.", layers: ["flowers", "meadow", "pond"] },
  { name: "irises", caption: "Blue and green, stepping across gold." },
  { name: "blossom", caption: "One cherry bough over a green mound." },
  { name: "wisteria", caption: "Racemes over the water. Touch it to feed the koi.", layers: ["pond"] },
  { name: "stream", caption: "Gold swirls on blue, under a maple." },
  { name: "pines", caption: "Ink and mist on paper." },
  { name: "ruin", caption: "Lost in ivy, moss and ferns." },
  { name: "moon", caption: "Autumn grasses under a full moon." },
  { name: "snow", caption: "Plum and camellia in the snow." },
  { name: "rain", caption: "A willow over the pond at dusk.", layers: ["pond"] },
  { name: "still", caption: "A sleeper among flowers and vines.", layers: ["flowers"] },
  { name: "meadow", caption: "Wind in the grass, under a maple.", layers: ["meadow"] },
  { name: "pond", caption: "Koi and lotuses. Touch the water to feed them.", layers: ["pond"] },
];

export const NO_PRESET: Preset = { name: "", caption: "Your own scene." };

export const PALETTES: readonly string[] = ["silk", "autumn", "night", "gold", "silver", "forest", "ink"];

export const CLIMBERS: readonly string[] = ["ivy", "wisteria", "morning-glory", "climbing-rose", "tendril"];
export const TREES: readonly string[] = ["cherry", "plum", "pine", "willow", "maple", "camellia"];
export const FLOWERS: readonly string[] = [
  ...["iris", "chrysanthemum", "peony", "poppy", "lily", "hollyhock", "hydrangea"],
  ...["pampas", "fern", "bamboo-grass", "sedge", "dandelion"],
];
