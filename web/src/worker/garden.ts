// The worker's side of a stage: it opens a device, grows the garden and draws the frames asked for.

import * as wasm from "#wasm/renderer";
import { RinpaError } from "../errors.js";
import type { Calls, FrameOrder, FrameReport, GardenInfo, Grown, Opening, Pose } from "../protocol.js";
import { Files } from "./files.js";
import { MOST_BYTES, readModels } from "./models.js";
import { fetchScene, type SceneSource } from "./scene.js";

/** WebGL2 tells of a finished frame only when it is asked. */
const POLL_MS = 3;

export interface GardenListener {
  progress(share: number): void;
  failure(cause: unknown, isLost: boolean): void;
}

export class WorkerGarden implements Omit<Calls, "open"> {
  readonly #opening: Opening;
  readonly #listener: GardenListener;
  #source!: SceneSource;
  #view!: wasm.View;
  /** Adjusting grows nothing, so this holds for as long as the view. */
  #info!: GardenInfo;
  #shown: FrameOrder | undefined;

  constructor(opening: Opening, listener: GardenListener) {
    this.#opening = opening;
    this.#listener = listener;
    opening.canvas.addEventListener("webglcontextlost", () => listener.failure("the context was lost", true));
  }

  async open(): ReturnType<Calls["open"]> {
    const { canvas, modules, recipe, fetched, pose } = this.#opening;
    const { progress, failure } = this.#listener;
    const files = new Files(recipe.files, fetched);
    const [module, source] = await Promise.all([
      files.fetch(modules.renderer, MOST_BYTES, (share) => progress(0.3 * share)),
      fetchScene(recipe, files),
    ]);
    await wasm.default({ module_or_path: await module.arrayBuffer() }).catch((cause: unknown) => {
      throw RinpaError.from(cause, "fetch", `cannot run ${modules.renderer}`);
    });
    this.#source = source;
    const plan = this.#plan(recipe.settings);
    // Before the models, so that a visitor who can see nothing downloads nothing more.
    const screen = await wasm.Screen.open(canvas, recipe.transparent, failure);
    const sources = { files, base: source.base, module: modules.models };
    const warnings = await readModels(plan, sources, (share) => progress(0.3 + 0.4 * share));
    progress(0.7);
    const world = blame("model", () => plan.grow());
    progress(0.9);
    this.#view = new wasm.View(screen, world, pose ?? new Float64Array());
    this.#info = { ...JSON.parse(this.#view.info()), warnings };
    return { ...this.#grown(), fetched: files.used };
  }

  async adjust(settings: string[]): Promise<Grown | undefined> {
    return this.#view.adjust(this.#plan(settings)) ? this.#grown() : undefined;
  }

  async draw(order: FrameOrder): Promise<{ report: FrameReport; pose: Pose }> {
    for (const action of order.actions) {
      if ("click" in action) this.#view.click(order, ...action.click);
      else if ("turn" in action) this.#view.turn(...action.turn);
      else this.#view.zoom(action.zoom);
    }
    const report: FrameReport = JSON.parse(this.#view.draw(order));
    this.#shown = order;
    const polling = this.#opening.backend === "webgl2" ? setInterval(() => this.#view.poll(), POLL_MS) : 0;
    await this.#view.finished();
    clearInterval(polling);
    return { report, pose: this.#view.pose() };
  }

  async picture(order: FrameOrder): Promise<Blob> {
    const longest = this.#view.longest_side();
    if (![order.width, order.height].every((side) => side >= 1 && side <= longest)) {
      throw new RinpaError("scene", `each side of a picture must be from 1 to ${longest} pixels here`);
    }
    this.#view.draw(order);
    const blob = this.#opening.canvas.convertToBlob();
    // Drawn again in the same task, so that the page never sees the other size.
    if (this.#shown) this.#view.draw({ ...this.#shown, interval: null });
    return blob;
  }

  /** A lost context makes calls fail before its event comes. */
  get isContextLost(): boolean {
    const { backend, canvas } = this.#opening;
    return backend === "webgl2" && canvas.getContext("webgl2")?.isContextLost() === true;
  }

  #plan(settings: string[]): wasm.Plan {
    const { name, text, hostSettings } = this.#source;
    const all = [...hostSettings, ...settings];
    return blame("scene", () => new wasm.Plan(name, text, hostSettings.length > 0, all));
  }

  #grown(): Grown {
    return { info: this.#info, scene: JSON.parse(this.#view.scene()), longestSide: this.#view.longest_side() };
  }
}

function blame<Value>(kind: "scene" | "model", attempt: () => Value): Value {
  try {
    return attempt();
  } catch (cause) {
    throw RinpaError.from(cause, kind);
  }
}
