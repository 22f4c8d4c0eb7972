// The worker's side of a stage: it opens a device, grows the garden and draws the frames asked for.

import * as wasm from "#wasm/renderer";
import { blame, RinpaError } from "../errors.js";
import type { Calls, Change, FrameOrder, FrameReport, GardenInfo, GlbOrder, Grown, Opening, Pose } from "../protocol.js";
import type { SceneValue } from "../settings.js";
import type { Sources } from "./assets.js";
import type { BackgroundCompiler } from "./background-compiler.js";
import { Code } from "./code.js";
import { ErrorScopes } from "./error-scopes.js";
import type * as Extras from "./extras.js";
import { Files } from "./files.js";
import { readPartsWith } from "./parts.js";
import { partsFor } from "./requests.js";
import { fetchScene, planOf, type SceneSource } from "./scene.js";
import { readTomlFiles } from "./toml-files.js";
import { WebGlContext } from "./webgl.js";
import { WebGlCompiler } from "./webgl-compiler.js";
import { WebGpuCompiler } from "./webgpu-compiler.js";

/** What `rinpa-extras.js` defines. */
declare const rinpaExtras: typeof Extras;

/** WebGL2 tells of a finished frame only when it is asked. */
const POLL_MS = 3;
/** A hidden page has no frames. */
const LONGEST_FRAME_MS = 40;

export interface GardenListener {
  progress(share: number): void;
  failure(cause: unknown, isLost: boolean): void;
}

export class WorkerGarden implements Omit<Calls, "open"> {
  readonly #opening: Opening;
  readonly #listener: GardenListener;
  readonly #webgl: WebGlContext;
  #source!: SceneSource;
  #sources!: Sources;
  #view!: wasm.View;
  #compiler!: BackgroundCompiler;
  #scopes: ErrorScopes | undefined;
  #info!: GardenInfo;
  /** By request, as JSON. */
  #fileWarnings = new Map<string, string[]>();
  #shown: FrameOrder | undefined;

  constructor(opening: Opening, listener: GardenListener) {
    this.#opening = opening;
    this.#listener = listener;
    this.#webgl = new WebGlContext(opening.canvas);
    opening.canvas.addEventListener("webglcontextlost", () => listener.failure("the context was lost", true));
  }

  async open(): Promise<Grown> {
    const { canvas, backend, addresses, recipe, fetched, pose, backdrop, aspect } = this.#opening;
    const { progress, failure } = this.#listener;
    // A browser takes a while over its first adapter, and can do that while the renderer is fetched.
    if (backend === "webgpu") navigator.gpu?.requestAdapter().catch(() => {});
    const files = new Files(recipe.files, fetched, recipe.onlyOrigin ? [recipe.onlyOrigin, new URL(addresses.worker).origin] : undefined);
    const code = new Code(files, addresses.unpacker);
    const [dictionary, source] = await Promise.all([
      code.run(addresses.renderer, wasm.default, (share) => progress(0.3 * share)),
      fetchScene(recipe, files),
    ]);
    readPartsWith((name) => code.unpackNow(addresses[name], dictionary).module);
    [this.#source, this.#sources] = [source, { files, code, base: source.base, addresses }];
    const plan = planOf(wasm.Plan, source, recipe.settings);
    const allRequests = plan.requests();
    plan.set_aspect(aspect);
    // Before the models, so that a visitor who can see nothing downloads nothing more.
    const [screen, needsExtras] = await Promise.all([wasm.Screen.open(canvas, recipe.transparent, failure), this.#readSmallFiles(plan)]);
    this.#compiler = this.#adopt(screen);
    this.#view = new wasm.View(screen, blame("scene", () => plan.grow_backdrop()));
    if (backdrop) await this.#showBackdrop(backdrop);
    this.#compiler.during(() => this.#view.precompile(plan));
    return this.#grow(plan, allRequests, needsExtras, (world) => this.#view.begin(world, pose ?? new Float64Array()));
  }

  #adopt(screen: wasm.Screen): BackgroundCompiler {
    const device = screen.webgpu_device();
    if (device) this.#scopes = new ErrorScopes(device);
    else this.#webgl.provokeFirst();
    return device ? new WebGpuCompiler(device) : new WebGlCompiler(this.#webgl.context as WebGL2RenderingContext);
  }

  async #showBackdrop(order: FrameOrder): Promise<void> {
    this.#view.draw(order);
    // The page gets the canvas at the end of a frame of the worker's, and growing would hold that up.
    await new Promise((resolve) => {
      self.requestAnimationFrame?.(() => setTimeout(resolve));
      setTimeout(resolve, LONGEST_FRAME_MS);
    });
  }

  /** Returns whether the plan needs anything more. */
  async #readSmallFiles(plan: wasm.Plan): Promise<boolean> {
    const { code, addresses } = this.#sources;
    const parts = this.#opening.backend === "webgpu" ? partsFor(JSON.parse(plan.requests())) : [];
    const [needsExtras] = await Promise.all([readTomlFiles(plan, this.#sources), ...parts.map((part) => code.prefetch(addresses[part]))]);
    return needsExtras;
  }

  async change({ settings, aspect }: Change): Promise<Grown> {
    const plan = planOf(wasm.Plan, this.#source, settings);
    const allRequests = plan.requests();
    plan.set_aspect(aspect);
    this.#view.lend_world(plan);
    if (!plan.is_instant()) {
      const { used } = this.#sources.files;
      const sound = new Set(used.keys());
      const grow = (needsExtras: boolean): Promise<Grown> =>
        this.#grow(plan, allRequests, needsExtras, (world) => this.#view.set_world(world));
      return this.#readSmallFiles(plan).then(grow).catch((cause) => {
        // So that another try fetches them again.
        for (const address of used.keys()) if (!sound.has(address)) used.delete(address);
        throw cause;
      });
    }
    const scene = plan.values();
    this.#view.set_world(blame("scene", () => plan.grow()));
    return this.#grown(scene);
  }

  /** `allRequests` includes those that an earlier world has answered. */
  async #grow(plan: wasm.Plan, allRequests: string, needsExtras: boolean, show: (world: wasm.GrownWorld) => void): Promise<Grown> {
    const { progress } = this.#listener;
    const extras = needsExtras ? this.#extras() : undefined;
    const read = (await extras?.readAssets(plan, this.#sources, (share) => progress(0.3 + 0.4 * share))) ?? [];
    progress(0.7);
    const scene = plan.values();
    const world = blame("model", () => plan.grow());
    this.#fileWarnings = new Map([...this.#fileWarnings, ...read]);
    const ofFile = (request: unknown): string[] => this.#fileWarnings.get(JSON.stringify(request)) ?? [];
    const warnings = [...JSON.parse(allRequests).flatMap(ofFile), ...world.warnings()];
    progress(0.9);
    this.#compiler.during(() => show(world));
    await Promise.all([this.#compiler.finish(), this.#scopes?.check()]);
    this.#info = { ...JSON.parse(this.#view.info()), warnings };
    return this.#grown(scene);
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
    await Promise.all([this.#view.finished(), this.#scopes?.check()]);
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

  async view(): Promise<Record<string, SceneValue> | undefined> {
    const camera = JSON.parse(this.#view.turned_camera());
    const keys = ["position", "target", "fov", "near", "far", "subject"].filter((key) => camera?.[key] != null);
    return camera ? Object.fromEntries(keys.map((key) => [`camera.${key}`, camera[key]])) : undefined;
  }

  async glb(order: GlbOrder): Promise<Blob> {
    return await this.#extras().toGlb(this.#source, this.#sources, order);
  }

  /** A lost context makes calls fail before its event comes. */
  get isContextLost(): boolean {
    return this.#webgl.isLost;
  }

  /** Not by `import()`, which bundlers' development servers rewrite for module workers alone. */
  #extras(): typeof Extras {
    const { extras } = this.#opening.addresses;
    try {
      if (typeof rinpaExtras === "undefined") importScripts(extras);
      return rinpaExtras;
    } catch (cause) {
      throw RinpaError.from(cause, "fetch", `cannot run ${extras}`);
    }
  }

  #grown(values: string): Grown {
    const scene = JSON.parse(values);
    const times: number[] = scene.keyframes?.map(({ time }: { time: number }) => time) ?? [];
    const lastKey = times.length > 0 ? Math.max(...times) : undefined;
    return { info: this.#info, scene, lastKey, longestSide: this.#view.longest_side(), fetched: this.#sources.files.used };
  }
}
