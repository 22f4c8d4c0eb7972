// Holds the design and its history, keeps the garden in step with it, and tells the controls when either changes.

import type { RinpaGarden, SceneValue } from "rinpa";
import { attributesOf, type Design, where } from "./design.js";
import type { Layer, Preset } from "./presets.js";

/** Scenes hold their numbers in single precision. */
const ROUNDING = 1e-5;
/** Changes of one key that follow within this many milliseconds are one step to undo, as a slider's are. */
const ONE_STEP_MS = 800;

const LAYERS: readonly Layer[] = ["flowers", "meadow", "pond"];
export const VIEW_KEYS: readonly string[] = ["position", "target", "fov", "near", "far"].map((key) => `camera.${key}`);
/** Those that describe one model or one text. */
const HOST_KEY = /^host\.(model|text|clip|time|play|parts|up)\b/;

export class Editor {
  readonly garden: RinpaGarden;
  /** The last change, if it could not be grown, and why. */
  refused: { design: Design; message: string } | undefined;
  #design: Design;
  /** The last that grew. */
  #shown: Design | undefined;
  readonly #past: Design[] = [];
  readonly #future: Design[] = [];
  #lastStep = { name: "", at: 0 };
  /** What each preset itself gives the keys that have been changed, by preset and key. */
  readonly #ownValues = new Map<string, SceneValue>();
  readonly #watchers: (() => void)[] = [];

  constructor(garden: RinpaGarden, design: Design) {
    this.garden = garden;
    this.#design = design;
    garden.addEventListener("ready", () => {
      this.#shown = this.#design;
      this.#tell();
    });
    garden.addEventListener("error", ({ message }) => {
      this.refused = { design: this.#design, message };
      // Otherwise the controls and the downloads would describe a garden that is not there.
      if (!this.#shown || this.#shown === this.#design) return this.#tell();
      this.#past.length = Math.max(this.#past.lastIndexOf(this.#shown), 0);
      this.#apply(this.#shown);
    });
    this.#apply(design);
  }

  get design(): Design {
    return this.#design;
  }

  /** Until then, the garden's values and layers are those of another preset. */
  get isPresetShowing(): boolean {
    return this.#shown?.preset === this.#design.preset;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Calls it now too. */
  watch(watcher: () => void): void {
    this.#watchers.push(watcher);
    watcher();
  }

  /** The design, once the garden has caught up with it. */
  async settled(): Promise<Design> {
    while (this.garden.status === "loading") {
      await new Promise((resolve) => {
        for (const type of ["ready", "error"]) this.garden.addEventListener(type, resolve, { once: true });
      });
    }
    return this.#design;
  }

  value(key: string): SceneValue | undefined {
    return this.#design.changes.get(key) ?? this.#ownValue(key);
  }

  /** As one step. `undefined` leaves a key to the preset. */
  set(values: Record<string, SceneValue | undefined>): void {
    const changes = new Map(this.#design.changes);
    for (const [key, value] of Object.entries(values)) {
      const own = this.#ownValue(key);
      if (own !== undefined) this.#ownValues.set(`${this.#design.preset.name} ${key}`, own);
      const isOwn = own === value || (typeof own === "number" && Math.abs(own - Number(value)) < ROUNDING);
      if (value === undefined || isOwn) changes.delete(key);
      else changes.set(key, value);
    }
    this.change({ changes }, Object.keys(values).join());
  }

  reset(keys: readonly string[]): void {
    this.change({ changes: where(this.#design.changes, (key) => !keys.includes(key)) });
  }

  /** Everything is kept but the view, the old preset's own plants, and what would turn on a layer that the new one lacks. */
  choosePreset(preset: Preset): void {
    const lacking = ["props", ...LAYERS.filter((layer) => !preset.layers?.includes(layer))];
    const suits = (key: string): boolean => !VIEW_KEYS.includes(key) && !lacking.includes(key.split(".")[0] ?? "");
    this.change({ preset, changes: where(this.#design.changes, suits) });
  }

  /** A model among some files, or words, or else the preset's own. */
  chooseHost(host: { model: string; files: readonly File[] } | { text: string } | undefined): void {
    const changes = where(this.#design.changes, (key) => !HOST_KEY.test(key) && !VIEW_KEYS.includes(key));
    if (host && "text" in host) changes.set("host.text", host.text);
    this.change({ model: undefined, changes, ...(host && "model" in host ? host : {}) });
  }

  /** Steps with one name that follow closely are undone together. */
  change(parts: Partial<Design>, name: string = ""): void {
    const [last, at] = [this.#lastStep, performance.now()];
    if (!name || name !== last.name || at - last.at > ONE_STEP_MS) this.#past.push(this.#design);
    [this.#lastStep, this.#future.length] = [{ name, at }, 0];
    this.refused = undefined;
    this.#apply({ ...this.#design, ...parts });
  }

  undo(): void {
    this.#step(this.#past, this.#future);
  }

  redo(): void {
    this.#step(this.#future, this.#past);
  }

  #step(from: Design[], to: Design[]): void {
    const design = from.pop();
    if (!design) return;
    to.push(this.#design);
    [this.#lastStep.name, this.refused] = ["", undefined];
    this.#apply(design);
  }

  #ownValue(key: string): SceneValue | undefined {
    const known = this.#ownValues.get(`${this.#design.preset.name} ${key}`);
    if (known !== undefined || !this.isPresetShowing || this.#shown?.changes.has(key)) return known;
    const value = this.garden.get(key);
    return typeof value === "number" || typeof value === "string" ? value : undefined;
  }

  #apply(design: Design): void {
    dress(this.garden, design);
    this.#design = design;
    // A new shape alone brings no `ready`.
    if (this.garden.status === "ready") this.#shown = design;
    this.#tell();
  }

  #tell(): void {
    for (const watcher of this.#watchers) watcher();
  }
}

export function dress(garden: RinpaGarden, design: Design): void {
  garden.files = design.files;
  for (const [name, value] of Object.entries(attributesOf(design))) {
    if (!value) garden.removeAttribute(name);
    else if (value !== garden.getAttribute(name)) garden.setAttribute(name, value);
  }
}
