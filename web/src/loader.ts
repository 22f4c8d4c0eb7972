// Keeps a stage that matches the wanted recipe: it chooses a back end, passes on new settings, grows
// another scene or model behind the one that is showing, and starts again when a device is lost.

import { RinpaError } from "./errors.js";
import type { Backend, FrameOrder, Recipe } from "./protocol.js";
import { differOnlyInSettings } from "./recipe.js";
import { Stage } from "./stage.js";

/** Milliseconds before starting again after each loss in a row. One more gives the back end up. */
const RETRY_DELAYS = [0, 250, 1000, 4000];
/** Losses this many milliseconds apart are not in a row. */
const FORGIVEN_AFTER = 30_000;

type Outcome = "changed" | "shown" | "overtaken";

export interface LoaderListener {
  progress(share: number): void;
  /** The box's width over its height. */
  aspect(): number;
  /** A stage has begun to grow, with none showing. Gives the frame of its bare cloth, if that is to be shown meanwhile. */
  begin(stage: Stage): FrameOrder | undefined;
  /** Settles once the stage has been painted as it now is, or at once if it cannot be seen. */
  show(stage: Stage | undefined): Promise<void>;
  ready(): void;
  error(error: RinpaError): void;
}

export class Loader {
  /** The one that is showing. */
  stage: Stage | undefined;
  readonly #listener: LoaderListener;
  #wanted: Recipe | undefined;
  #growing: Stage | undefined;
  /** The last to have shown, even if it has failed since. */
  #latest: Stage | undefined;
  /** Stands for the one run of `#follow` that counts. */
  #run: object | undefined;
  #hasWebGpuFailed = false;
  #losses = { count: 0, last: 0 };
  #retry: ReturnType<typeof setTimeout> | undefined;

  constructor(listener: LoaderListener) {
    this.#listener = listener;
  }

  want(recipe: Recipe): void {
    // New settings wait their turn, or one that changes on every frame would let nothing finish.
    const canWait = this.#run && this.#wanted && differOnlyInSettings(this.#wanted, recipe);
    this.#wanted = recipe;
    if (!canWait) this.#restart();
  }

  close(): void {
    this.#stop();
    this.stage?.close();
    this.stage = undefined;
  }

  #stop(): void {
    clearTimeout(this.#retry);
    this.#growing?.close();
    this.#run = this.#growing = undefined;
  }

  #restart(): void {
    this.#stop();
    this.#run = {};
    void this.#follow(this.#run);
  }

  async #follow(run: object): Promise<void> {
    let recipe: Recipe | undefined;
    let outcome: Outcome | RinpaError | undefined;
    while (this.#wanted && recipe !== this.#wanted) {
      recipe = this.#wanted;
      outcome = await this.#reach(recipe, run).catch((cause) => RinpaError.from(cause, "gpu"));
      if (this.#run !== run) return;
    }
    this.#run = undefined;
    if (outcome instanceof RinpaError) {
      this.#giveUp(outcome);
      return;
    }
    const { stage } = this;
    if (outcome === "changed") await this.#listener.show(stage);
    if (stage && stage === this.stage && !this.#run) this.#listener.ready();
  }

  async #reach(recipe: Recipe, run: object): Promise<Outcome> {
    if (await this.stage?.change(recipe, this.#listener.aspect())) return "changed";
    const backend = await this.#choose(recipe);
    if (this.#run !== run) return "overtaken";
    const stage = new Stage(recipe, backend, {
      progress: (share) => this.#listener.progress(share),
      failure: (...failure) => this.#recover(...failure),
    });
    this.#growing = stage;
    try {
      this.#listener.progress(0);
      await stage.open(this.#latest, this.#listener.aspect(), this.stage ? undefined : this.#listener.begin(stage));
    } catch (cause) {
      stage.close();
      throw cause;
    } finally {
      if (this.#growing === stage) this.#growing = undefined;
    }
    const earlier = this.stage;
    this.stage = this.#latest = stage;
    await this.#listener.show(stage);
    earlier?.close();
    return "shown";
  }

  async #choose(recipe: Recipe): Promise<Backend> {
    if (!("transferControlToOffscreen" in HTMLCanvasElement.prototype)) {
      throw new RinpaError("gpu", "this browser cannot draw from a worker: it has no OffscreenCanvas");
    }
    if (recipe.backend !== "auto") return recipe.backend;
    if (this.#hasWebGpuFailed) return "webgl2";
    // Many browsers have `navigator.gpu` and nothing behind it.
    try {
      return (await navigator.gpu?.requestAdapter()) ? "webgpu" : "webgl2";
    } catch {
      return "webgl2";
    }
  }

  #recover(stage: Stage, error: RinpaError, isLost: boolean): void {
    if (stage !== this.stage && stage !== this.#growing) return;
    this.#stop();
    if (stage === this.stage) {
      this.stage = undefined;
      void this.#listener.show(undefined);
    }
    const now = performance.now();
    const count = now - this.#losses.last < FORGIVEN_AFTER ? this.#losses.count : 0;
    const delay = isLost ? RETRY_DELAYS[count] : undefined;
    this.#losses = { count: delay === undefined ? 0 : count + 1, last: now };
    if (delay !== undefined) {
      this.#retry = setTimeout(() => this.#restart(), delay);
    } else if (error.kind === "gpu" && stage.backend === "webgpu" && stage.recipe.backend === "auto") {
      this.#hasWebGpuFailed = true;
      this.#restart();
    } else {
      this.#giveUp(error);
    }
  }

  #giveUp(error: RinpaError): void {
    // If the device is lost now, the garden that is showing is the one to bring back.
    this.#wanted = this.stage?.recipe;
    this.#listener.error(error);
  }
}
