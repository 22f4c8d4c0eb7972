// `<rinpa-garden>`: joins its attributes to a loader and a player while it is on a page.

import { GardenAttributes, spellings } from "./attributes.js";
import type { RinpaError } from "./errors.js";
import { Loader } from "./loader.js";
import { type FrameStats, type PictureOptions, Player } from "./player.js";
import type { Backend, FrameOrder, GardenInfo, Recipe } from "./protocol.js";
import { entriesOf, type SceneValue, toToml, valueAt, withSetting } from "./settings.js";
import { Shadow } from "./shadow.js";
import type { Stage } from "./stage.js";

const OF_RECIPE = ["scene", "model", "palette", "seed", "settings", "transparent", "backend", ...spellings("same-origin")];
const OF_PLAYBACK = ["growth", "timeline", "paused", "max-fps", "max-pixels", "fixed-resolution", "timing"].flatMap(spellings);

export type Status = "idle" | "loading" | "ready" | "error";

export interface GardenEventMap extends HTMLElementEventMap {
  /** The garden now matches its attributes, and has been painted if it can be seen. */
  ready: Event;
  /** `loaded` runs from 0 to a `total` of 100. */
  progress: ProgressEvent;
  error: ErrorEvent & { error: RinpaError };
  /** Something was left out of a file, and the garden grew without it. */
  warning: CustomEvent<string>;
  frame: CustomEvent<FrameStats>;
}

export interface RinpaGarden {
  addEventListener<Type extends keyof GardenEventMap>(
    type: Type,
    listener: (this: RinpaGarden, event: GardenEventMap[Type]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...listening: Parameters<HTMLElement["addEventListener"]>): void;
  removeEventListener<Type extends keyof GardenEventMap>(
    type: Type,
    listener: (this: RinpaGarden, event: GardenEventMap[Type]) => unknown,
    options?: boolean | EventListenerOptions,
  ): void;
  removeEventListener(...listening: Parameters<HTMLElement["removeEventListener"]>): void;
}

// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the interface only narrows inherited methods
export class RinpaGarden extends GardenAttributes {
  static readonly observedAttributes: string[] = [...OF_RECIPE, ...OF_PLAYBACK, "time", "poster", "orbit"];

  readonly #shadow: Shadow = new Shadow(this);
  #mounted: { loader: Loader; player: Player; life: AbortController } | undefined;
  #files: readonly File[] = [];
  #time = 0;
  #status: Status = "idle";
  #error: RinpaError | undefined;
  #isUpdateDue = false;
  #warnings: readonly string[] = [];

  /** `look.palette`: "silk", "autumn", "night", "gold", "ink", or the path of a palette's file. */
  get palette(): string {
    return this.text("palette") || String(this.get("look.palette") ?? "");
  }
  set palette(value: string | null) {
    this.write("palette", value);
  }

  /** Chooses one garden of the many that a scene describes. */
  get seed(): number {
    return this.number("seed") ?? Number(this.get("seed") ?? 1);
  }
  set seed(value: number | null) {
    this.write("seed", value);
  }

  /** From bare ground at 0 to full at 1. It costs only a frame to change, so scrolling can drive it. */
  get growth(): number {
    return Math.min(Math.max(this.number("growth") ?? Number(this.get("growth") ?? 1), 0), 1);
  }
  set growth(value: number | null) {
    this.write("growth", value);
  }

  /** The garden's clock, in seconds. */
  get time(): number {
    return this.#mounted?.player.time ?? this.#time;
  }
  set time(value: number | null) {
    // Frameworks take a property away so, and the clock then runs on.
    if (value == null) return;
    if (!Number.isFinite(Number(value))) throw new TypeError(`the time must be in seconds, not ${value}`);
    this.#time = Number(value);
    this.#mounted?.player.seek(this.#time);
  }

  /** Files from the visitor's machine. A scene, model or side file with one's name is read from it. */
  get files(): readonly File[] {
    return this.#files;
  }
  set files(files: Iterable<File> | null) {
    const given = [...(files ?? [])];
    if (given.length === this.#files.length && given.every((file, at) => file === this.#files[at])) return;
    this.#files = Object.freeze(given);
    this.#update();
  }

  get status(): Status {
    return this.#status;
  }

  /** The cause, while the status is "error". */
  get error(): RinpaError | undefined {
    return this.#status === "error" ? this.#error : undefined;
  }

  /** The back end that is drawing. */
  get activeBackend(): Backend | undefined {
    return this.#mounted?.loader.stage?.backend;
  }

  /** What is growing there. */
  get info(): GardenInfo | undefined {
    return this.#mounted?.loader.stage?.grown?.info;
  }

  /** A key of the scene that is showing, such as `wind.direction`. */
  get(key: string): SceneValue | undefined {
    return valueAt(this.#mounted?.loader.stage?.grown?.scene, key);
  }

  /** Changes one key in `settings`. `null` leaves it to the scene again. */
  set(key: string, value: SceneValue | null): void {
    this.settings = withSetting(this.settings, key, value);
  }

  /** Tries again after an error. So does setting an attribute to the value that it has. */
  retry(): void {
    if (this.#status === "error") this.#update();
  }

  /** The view as a PNG, at full resolution. A side that is left out follows the box. With a `time`, it is that frame of a film. */
  async toBlob(wanted: PictureOptions = {}): Promise<Blob> {
    if (!this.#mounted) throw new DOMException("the garden is not on a page", "InvalidStateError");
    return this.#mounted.player.picture(wanted);
  }

  /** The scene keys of the view that the visitor has turned to, if they have. */
  async getView(): Promise<Record<string, SceneValue> | undefined> {
    return this.#mounted?.loader.stage?.view();
  }

  /** The garden at this moment as a GLB, with the meadow out to `radius` metres. It stands still meanwhile. */
  async toGlb({ radius }: { radius?: number } = {}): Promise<Blob> {
    if (!this.#mounted) throw new DOMException("no garden is showing", "InvalidStateError");
    return this.#mounted.player.glb(radius);
  }

  connectedCallback(): void {
    // A property that was set before the element was defined hides its setter.
    for (const [name, value] of Object.entries(this).filter(([name]) => name in RinpaGarden.prototype)) {
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    if (!this.#mounted) this.#mount();
  }

  disconnectedCallback(): void {
    // One that is only being moved is back by then, and keeps its garden.
    queueMicrotask(() => this.isConnected || this.#unmount());
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (name === "time") this.time = this.number("time") ?? null;
    else if (name === "poster") this.#shadow.poster = this.poster;
    else if (name === "orbit") this.#shadow.isOrbiting = this.orbit;
    else if (OF_PLAYBACK.includes(name)) this.#mounted?.player.wake();
    else if (before !== after) this.#update();
    else this.retry();
  }

  #mount(): void {
    const life = new AbortController();
    const player = new Player(
      this.#shadow.box,
      this.#time,
      {
        playback: this,
        growth: () => (this.number("growth") === undefined ? undefined : this.growth),
        drawn: (detail) => {
          this.#shadow.hasPicture = true;
          this.dispatchEvent(new CustomEvent("frame", { detail }));
        },
      },
      life.signal,
    );
    const loader = new Loader({
      progress: (share) => this.#progress(share),
      aspect: () => player.aspect,
      begin: (stage) => this.#begin(stage, player),
      show: (stage) => this.#show(stage, player),
      ready: () => this.#settle(undefined),
      error: (error) => this.#settle(error),
    });
    this.#mounted = { loader, player, life };
    this.#update();
  }

  #unmount(): void {
    this.#time = this.time;
    this.#mounted?.loader.close();
    this.#mounted?.life.abort();
    this.#mounted = undefined;
    this.#shadow.hasPicture = false;
    this.#status = "idle";
  }

  /** Changes that are made together are grown together. */
  #update(): void {
    if (!this.#mounted || this.#isUpdateDue) return;
    [this.#isUpdateDue, this.#status] = [true, "loading"];
    queueMicrotask(() => {
      this.#isUpdateDue = false;
      if (this.isConnected) this.#mounted?.loader.want(this.#recipe());
    });
  }

  #recipe(): Recipe {
    const { scene, model, files, transparent, backend, sameOrigin } = this;
    const [palette, seed] = [this.text("palette"), this.text("seed")];
    const settings = [palette && `look.palette=${toToml(palette)}`, seed && `seed=${seed}`];
    return {
      scene,
      model,
      settings: [...settings.filter(Boolean), ...entriesOf(this.settings)],
      files,
      base: this.baseURI,
      transparent,
      backend,
      onlyOrigin: sameOrigin ? location.origin : undefined,
    };
  }

  /** A poster is a better picture than bare cloth. */
  #begin(stage: Stage, player: Player): FrameOrder | undefined {
    if (this.#shadow.hasPoster || this.transparent) return undefined;
    this.#shadow.box.append(stage.canvas);
    return player.backdropOrder(stage);
  }

  #show(stage: Stage | undefined, player: Player): Promise<void> {
    if (!stage) [this.#shadow.hasPicture, this.#status] = [false, "loading"];
    else if (!stage.canvas.parentNode) this.#shadow.box.append(stage.canvas);
    return player.show(stage);
  }

  #progress(share: number): void {
    const loaded = Math.round(100 * share);
    this.dispatchEvent(new ProgressEvent("progress", { lengthComputable: true, loaded, total: 100 }));
  }

  #settle(error: RinpaError | undefined): void {
    [this.#status, this.#error] = [error ? "error" : "ready", error];
    if (!error) {
      this.#progress(1);
      const [known, warnings] = [this.#warnings, this.info?.warnings ?? []];
      this.#warnings = warnings;
      for (const detail of warnings.filter((warning) => !known.includes(warning))) {
        this.dispatchEvent(new CustomEvent("warning", { detail }));
      }
      this.dispatchEvent(new Event("ready"));
    } else if (this.dispatchEvent(new ErrorEvent("error", { error, message: error.message, cancelable: true }))) {
      console.warn("rinpa-garden:", error.message);
    }
  }
}
