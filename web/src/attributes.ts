// The element's attributes, and the properties that mirror them.

import type { Backend } from "./protocol.js";
import type { Timeline } from "./scrolling.js";
import { type Settings, settingsText } from "./settings.js";

/** Servers import the package too, and have no DOM. */
const Base: typeof HTMLElement = globalThis.HTMLElement ?? class {};

export class GardenAttributes extends Base {
  /** A preset's name, or the address of a scene file or a model. */
  get scene(): string {
    return this.text("scene");
  }
  set scene(value: string | null) {
    this.write("scene", value);
  }

  /** The address of a model, which replaces the scene's host. */
  get model(): string {
    return this.text("model");
  }
  set model(value: string | null) {
    this.write("model", value);
  }

  /** The address of a picture to show until the garden appears, and instead if it cannot. */
  get poster(): string {
    return this.text("poster");
  }
  set poster(value: string | null) {
    this.write("poster", value);
  }

  /** Scene keys, as in `wind.strength=0.8; flowers.count=60`. It can also be given an object. */
  get settings(): string {
    return this.text("settings");
  }
  set settings(value: Settings | null) {
    this.write("settings", settingsText(value));
  }

  /** The back end to ask for. `auto` takes WebGPU where there is an adapter, and otherwise WebGL2. */
  get backend(): Backend | "auto" {
    const asked = this.text("backend").toLowerCase();
    return asked === "webgpu" || asked === "webgl2" ? asked : "auto";
  }
  set backend(value: Backend | "auto" | null) {
    this.write("backend", value);
  }

  /** What plays the keyframes or, in a scene with none, the growth. Wind and koi keep to the clock. */
  get timeline(): Timeline {
    const asked = this.text("timeline").toLowerCase();
    return asked === "scroll" || asked === "entry" ? asked : "clock";
  }
  set timeline(value: Timeline | null) {
    this.write("timeline", value);
  }

  /** The most frames drawn in a second. */
  get maxFps(): number {
    return this.#positive("max-fps") ?? 60;
  }
  set maxFps(value: number | null) {
    this.write("max-fps", value);
  }

  /** The most pixels in a frame. A larger box is drawn with this many, and stretched. */
  get maxPixels(): number {
    return this.#positive("max-pixels") ?? 1920 * 1080;
  }
  set maxPixels(value: number | null) {
    this.write("max-pixels", value);
  }

  /** Stops the clock. A frame is then drawn only when something changes. */
  get paused(): boolean {
    return this.hasAttribute("paused");
  }
  set paused(value: boolean) {
    this.#toggle("paused", value);
  }

  /** Shows the page where the background and the mist would be. */
  get transparent(): boolean {
    return this.hasAttribute("transparent");
  }
  set transparent(value: boolean) {
    this.#toggle("transparent", value);
  }

  /** Lets visitors turn the camera, by dragging or with the arrow keys. */
  get orbit(): boolean {
    return this.hasAttribute("orbit");
  }
  set orbit(value: boolean) {
    this.#toggle("orbit", value);
  }

  /** Fetches no scene, model or other file from another site. For a page that takes scenes from its visitors. */
  get sameOrigin(): boolean {
    return spellings("same-origin").some((name) => this.hasAttribute(name));
  }
  set sameOrigin(value: boolean) {
    this.#toggle("same-origin", value);
  }

  /** Keeps the full resolution even when frames run late. */
  get fixedResolution(): boolean {
    return spellings("fixed-resolution").some((name) => this.hasAttribute(name));
  }
  set fixedResolution(value: boolean) {
    this.#toggle("fixed-resolution", value);
  }

  /** Adds the times of passes to `frame` events. */
  get timing(): boolean {
    return this.hasAttribute("timing");
  }
  set timing(value: boolean) {
    this.#toggle("timing", value);
  }

  protected text(name: string): string {
    return spellings(name).map((own) => this.getAttribute(own)?.trim()).find(Boolean) ?? "";
  }

  protected number(name: string): number | undefined {
    const value = Number(this.text(name) || Number.NaN);
    return Number.isFinite(value) ? value : undefined;
  }

  protected write(name: string, value: string | number | null | undefined): void {
    if (value != null && value !== "") this.setAttribute(name, String(value));
    else for (const own of spellings(name)) this.removeAttribute(own);
  }

  #positive(name: string): number | undefined {
    const value = this.number(name);
    return value !== undefined && value > 0 ? value : undefined;
  }

  /** Frameworks pass a bare attribute on as an empty string. */
  #toggle(name: string, value: unknown): void {
    if (value === "" || value) this.toggleAttribute(name, true);
    else this.write(name, null);
  }
}

/** A server writes the property `maxFps` as an attribute, which HTML reads as `maxfps`. */
export function spellings(name: string): string[] {
  return [name, name.replace("-", "")];
}
