// One grown garden: a canvas, and the worker that grows it and draws on it.
//
// Reading, growing and compiling shaders all happen there, so the page never waits. Ending the worker
// frees its memory, its device and its downloads at once, whatever it was doing.

import { addresses } from "./addresses.js";
import { drawSvg } from "./drawing.js";
import { RinpaError } from "./errors.js";
import type { Backend, Call, Calls, FrameOrder, FrameReport, Grown, Notice, Pose, Recipe } from "./protocol.js";
import { differOnlyInSettings, haveSameFiles } from "./recipe.js";
import type { SceneValue } from "./settings.js";

export interface StageListener {
  progress(share: number): void;
  /** The stage has closed itself. */
  failure(stage: Stage, error: RinpaError, isLost: boolean): void;
}

interface Waiting {
  resolve(value: never): void;
  reject(error: unknown): void;
}

export class Stage {
  readonly canvas: HTMLCanvasElement = document.createElement("canvas");
  readonly backend: Backend;
  recipe: Recipe;
  grown: Grown | undefined;
  #isClosed = false;
  #pose: Pose | undefined;
  readonly #worker: Worker;
  readonly #waiting = new Map<number, Waiting>();
  readonly #listener: StageListener;
  #calls = 0;

  constructor(recipe: Recipe, backend: Backend, listener: StageListener) {
    this.recipe = recipe;
    this.backend = backend;
    this.#listener = listener;
    this.#worker = startWorker(addresses(backend).worker);
    this.#worker.onmessage = ({ data }: MessageEvent<Notice>) => this.#hear(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      const cause = event.message || "the request failed, or the page's policy forbids it";
      this.#fail(new RinpaError("fetch", `cannot run ${addresses(backend).worker}: ${cause}`), false);
    };
  }

  /** Grows the garden, with what an earlier one fetched and the view that a visitor chose of it. */
  async open(earlier: Stage | undefined, aspect: number, backdrop: FrameOrder | undefined): Promise<void> {
    const canvas = this.canvas.transferControlToOffscreen();
    const { recipe, backend } = this;
    const pose = earlier && haveSameFiles(earlier.recipe, recipe) ? earlier.#pose : undefined;
    const fetched = earlier?.grown?.fetched ?? new Map();
    const opening = { canvas, backend, addresses: addresses(backend), recipe, fetched, pose, aspect, backdrop };
    [this.grown, this.#pose] = [await this.#call("open", opening, [canvas]), pose];
  }

  /** Takes on a recipe if only its settings differ. */
  async change(recipe: Recipe, aspect: number): Promise<boolean> {
    if (!differOnlyInSettings(this.recipe, recipe)) return false;
    [this.grown, this.recipe] = [await this.#call("change", { settings: recipe.settings, aspect }), recipe];
    return true;
  }

  async draw(order: FrameOrder): Promise<FrameReport> {
    const { report, pose } = await this.#call("draw", order);
    this.#pose = pose;
    return report;
  }

  picture(order: FrameOrder): Promise<Blob> {
    return this.#call("picture", order);
  }

  view(): Promise<Record<string, SceneValue> | undefined> {
    return this.#call("view", undefined);
  }

  glb({ time, growth, keyTime }: FrameOrder, radius: number | undefined): Promise<Blob> {
    return this.#call("glb", { settings: this.recipe.settings, growth, time: keyTime ?? time, radius });
  }

  close(): void {
    this.#isClosed = true;
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.canvas.remove();
    for (const { reject } of this.#waiting.values()) reject(closed());
    this.#waiting.clear();
  }

  #call<Name extends keyof Calls>(
    name: Name,
    argument: Call<Name>["argument"],
    transfer: Transferable[] = [],
  ): Promise<Awaited<ReturnType<Calls[Name]>>> {
    return new Promise((resolve, reject) => {
      if (this.#isClosed) throw closed();
      const id = this.#calls++;
      this.#waiting.set(id, { resolve, reject });
      this.#worker.postMessage({ id, name, argument } satisfies Call<Name>, transfer);
    });
  }

  #hear(notice: Notice): void {
    if (notice.type === "progress") {
      this.#listener.progress(notice.share);
    } else if (notice.type === "svg") {
      void drawSvg(notice.svg)
        .catch(() => null)
        .then((bitmap) => notice.answer.postMessage(bitmap));
    } else if (notice.type === "failure") {
      this.#fail(new RinpaError("gpu", notice.message), notice.isLost);
    } else {
      const waiting = this.#waiting.get(notice.id);
      this.#waiting.delete(notice.id);
      if (notice.type === "answer") waiting?.resolve(notice.value as never);
      else waiting?.reject(new RinpaError(notice.kind, notice.message));
    }
  }

  #fail(error: RinpaError, isLost: boolean): void {
    this.close();
    this.#listener.failure(this, error, isLost);
  }
}

function closed(): DOMException {
  return new DOMException("the garden was closed", "AbortError");
}

function startWorker(address: string): Worker {
  if (new URL(address).origin === location.origin) return new Worker(address);
  // A worker's own script may not come from another origin, such as a CDN's, but it may import one.
  const script = new Blob([`importScripts(${JSON.stringify(address)})`], { type: "text/javascript" });
  const local = URL.createObjectURL(script);
  const worker = new Worker(local);
  URL.revokeObjectURL(local);
  return worker;
}
