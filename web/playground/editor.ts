// Holds the design, keeps the garden in step with it, and tells the controls when either changes.

import type { RinpaGarden } from "rinpa";
import { attributesOf, type Design, type Model, type Value } from "./design.js";
import type { Preset } from "./presets.js";

/** Scenes hold their numbers in single precision. */
const ROUNDING = 1e-5;

export class Editor {
  readonly garden: RinpaGarden;
  #design: Design;
  /** The last that grew. */
  #shown: Design | undefined;
  /** What each preset itself gives the keys that have been changed, by preset and key. */
  readonly #ownValues = new Map<string, Value>();
  readonly #watchers: (() => void)[] = [];

  constructor(garden: RinpaGarden, preset: Preset) {
    this.garden = garden;
    this.#design = { preset, model: undefined, changes: new Map() };
    garden.addEventListener("ready", () => {
      this.#shown = this.#design;
      this.#tell();
    });
    garden.addEventListener("error", () => {
      // Otherwise the controls and the downloads would describe a garden that is not there.
      if (this.#shown && this.#shown !== this.#design) this.#apply(this.#shown);
      else this.#tell();
    });
    this.#apply(this.#design);
  }

  get design(): Design {
    return this.#design;
  }

  /** Until then, the garden's values and layers are those of another preset. */
  get isPresetShowing(): boolean {
    return this.#shown?.preset === this.#design.preset;
  }

  /** Calls it now too. */
  watch(watcher: () => void): void {
    this.#watchers.push(watcher);
    watcher();
  }

  value(key: string): Value | undefined {
    return this.#design.changes.get(key) ?? this.#ownValue(key);
  }

  set(key: string, value: Value): void {
    const own = this.#ownValue(key);
    if (own !== undefined) this.#ownValues.set(`${this.#design.preset.name} ${key}`, own);
    const changes = new Map(this.#design.changes).set(key, value);
    if (own === value || Math.abs(Number(own) - Number(value)) < ROUNDING) changes.delete(key);
    this.#apply({ ...this.#design, changes });
  }

  /** Settings suit the preset that they were made for. The palette and the model suit any. */
  choosePreset(preset: Preset): void {
    const changes = this.#changesWhere((key) => key === "look.palette" || key.startsWith("host."));
    this.#apply({ ...this.#design, preset, changes });
  }

  chooseModel(model: Model | undefined): void {
    this.#apply({ ...this.#design, model, changes: this.#changesWhere((key) => !key.startsWith("host.")) });
  }

  reset(keys: readonly string[]): void {
    this.#apply({ ...this.#design, changes: this.#changesWhere((key) => !keys.includes(key)) });
  }

  #ownValue(key: string): Value | undefined {
    const known = this.#ownValues.get(`${this.#design.preset.name} ${key}`);
    if (known !== undefined || !this.isPresetShowing || this.#shown?.changes.has(key)) return known;
    const value = this.garden.get(key);
    return typeof value === "number" || typeof value === "string" ? value : undefined;
  }

  #changesWhere(isKept: (key: string) => boolean): Map<string, Value> {
    return new Map([...this.#design.changes].filter(([key]) => isKept(key)));
  }

  #apply(design: Design): void {
    const { garden } = this;
    garden.files = design.model?.files ?? [];
    for (const [name, value] of Object.entries(attributesOf(design))) {
      if (value) garden.setAttribute(name, value);
      else garden.removeAttribute(name);
    }
    this.#design = design;
    // Growth alone changes with no `ready`.
    if (garden.status === "ready") this.#shown = design;
    this.#tell();
  }

  #tell(): void {
    for (const watcher of this.#watchers) watcher();
  }
}
