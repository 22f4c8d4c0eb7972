// The preset and the seed.

import type { RinpaGarden } from "rinpa";
import { Choice } from "../controls/choice.js";
import { byId, create } from "../dom.js";
import { backendName, capitalised, counted } from "../format.js";
import { PRESETS } from "../presets.js";
import type { Editor } from "../editor.js";

const LAST_SEED = 2 ** 32 - 1;
/** Few enough digits to remember. */
const RANDOM_SEEDS = 9999;

export function startGardenPanel(editor: Editor): void {
  const presets = new Choice("Preset", PRESETS, ({ name }) => capitalised(name), (preset) => editor.choosePreset(preset));
  for (const [index, label] of presets.element.querySelectorAll("label").entries()) {
    label.prepend(create("img", { src: `thumbnails/${PRESETS[index]?.name}.jpg`, alt: "", width: "240", height: "135" }));
  }
  byId("presets").append(presets.element);
  editor.watch(() => {
    presets.show(editor.design.preset);
    byId("caption").textContent = editor.design.preset.caption;
    byId("census").textContent = censusOf(editor.garden);
  });
  startSeed(editor);
}

function startSeed(editor: Editor): void {
  const field = byId<HTMLInputElement>("seed");
  let shown = "";
  field.addEventListener("change", () => {
    const isSeed = /^\d+$/.test(field.value.trim());
    const seed = Math.min(Number(field.value), LAST_SEED);
    field.value = isSeed ? String(seed) : shown;
    if (isSeed) editor.set({ seed });
  });
  byId("another-seed").addEventListener("click", () => {
    const step = 1 + Math.floor(Math.random() * (RANDOM_SEEDS - 1));
    editor.set({ seed: (Number(shown) + step) % RANDOM_SEEDS });
  });
  editor.watch(() => {
    const seed = String(editor.value("seed") ?? "");
    // Otherwise a garden that finishes growing would wipe what is being typed.
    if (seed !== shown) field.value = shown = seed;
  });
}

function censusOf({ info, activeBackend }: RinpaGarden): string {
  const parts = [
    info?.flowers && counted(info.flowers.count, "flower"),
    info?.vines && counted(info.vines.count, "shoot"),
    info?.meadow && counted(info.meadow.blades, "blade"),
    info?.pond && counted(info.pond.koi, "koi", "koi"),
    activeBackend && backendName(activeBackend),
  ];
  return parts.filter(Boolean).join(" · ");
}
