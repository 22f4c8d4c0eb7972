// The clock, and the choice of when to draw.

import { Pointer } from "./pointer.js";
import { Presence } from "./presence.js";
import type { Action, FrameOrder, FrameReport } from "./protocol.js";
import { scrolled, type Timeline } from "./scrolling.js";
import type { Stage } from "./stage.js";

/** One for the GPU to work on, and one to follow it. More would only queue, and hide that frames are late. */
const MOST_IN_FLIGHT = 2;
/** Milliseconds. Displays' ticks jitter, and one that comes a little early must still count. */
const EARLINESS = 2;
/** The clock waits out the rest of a stall. */
const LONGEST_STEP_SECONDS = 1;
const STYLE_POLL_MS = 200;
/** Every device can draw so many pixels along a side. */
const LEAST_LONGEST_SIDE = 2048;
/** A faster display is welcome to more, but not at the cost of sharpness. */
const HIGHEST_KEPT_RATE = 60;

export interface Playback {
  paused: boolean;
  timeline: Timeline;
  maxFps: number;
  maxPixels: number;
  fixedResolution: boolean;
  timing: boolean;
}

/** What a frame that has just been drawn took. */
export interface FrameStats extends FrameReport {
  time: number;
  /** Milliseconds since the frame before. `null` for the first of a run, and for a still. */
  interval: number | null;
  width: number;
  height: number;
}

export interface PictureOptions {
  width?: number;
  height?: number;
  time?: number;
}

export interface PlayerListener {
  readonly playback: Playback;
  /** `undefined` leaves it to the scene. */
  growth(): number | undefined;
  drawn(stats: FrameStats): void;
}

export class Player {
  readonly #box: HTMLElement;
  readonly #listener: PlayerListener;
  readonly #presence: Presence;
  readonly #pointer: Pointer;
  #stage: Stage | undefined;
  #time: number;
  #hasJumped = true;
  /** What the picture at rest was drawn from; empty if it is moving or out of date. */
  #resting = "";
  #actions: Action[] = [];
  #inFlight = 0;
  #lastAt: number | undefined;
  /** When the last frame was due. */
  #pacedAt = Number.NEGATIVE_INFINITY;
  #request: number | undefined;
  #stylePoll: ReturnType<typeof setTimeout> | undefined;
  /** Those who wait for the next frame to be painted. */
  #watchers: (() => void)[] = [];

  constructor(box: HTMLElement, time: number, listener: PlayerListener, signal: AbortSignal) {
    this.#box = box;
    this.#time = time;
    this.#listener = listener;
    this.#presence = new Presence(box, () => this.wake(), signal);
    const scrolling = { signal, capture: true, passive: true };
    document.addEventListener("scroll", () => listener.playback.timeline === "clock" || this.wake(), scrolling);
    this.#pointer = new Pointer(box, (action) => this.#act(action), signal);
    signal.addEventListener("abort", () => this.show(undefined));
  }

  get time(): number {
    return this.#time;
  }

  get aspect(): number {
    const [width, height] = this.#presence.pixels(this.#listener.playback.maxPixels, LEAST_LONGEST_SIDE);
    return width / height;
  }

  /** A visitor who wants no motion sees only the garden. */
  backdropOrder(stage: Stage): FrameOrder | undefined {
    return this.#presence.isInViewNow && !this.#presence.wantsStill ? this.#order(stage) : undefined;
  }

  seek(time: number): void {
    [this.#time, this.#hasJumped, this.#lastAt] = [time, true, undefined];
    this.wake();
  }

  /** Settles once the stage has been painted, or cannot be seen. */
  show(stage: Stage | undefined): Promise<void> {
    if (stage !== this.#stage) [this.#inFlight, this.#lastAt, this.#hasJumped] = [0, undefined, true];
    [this.#stage, this.#resting] = [stage, ""];
    return new Promise((resolve) => {
      this.#watchers.push(resolve);
      this.wake();
    });
  }

  /** Looks again at whether a frame is needed. */
  wake(): void {
    clearTimeout(this.#stylePoll);
    if (!this.#stage || !this.#presence.isInView) {
      this.#rest();
    } else {
      // Never asked for anew: a page that wakes it early in every frame would put it off for ever.
      this.#request ??= requestAnimationFrame((now) => this.#tick(now));
    }
  }

  async picture({ width, height, time }: PictureOptions): Promise<Blob> {
    if (!this.#stage) throw new DOMException("no garden is showing", "InvalidStateError");
    const shown = this.#order(this.#stage);
    const shape = shown.width / shown.height;
    const size = {
      width: Math.round(width ?? (height ? height * shape : shown.width)),
      height: Math.round(height ?? (width ? width / shape : shown.height)),
    };
    const moment = time === undefined ? {} : { time, hasJumped: true, keyTime: undefined, growth: this.#listener.growth() };
    return this.#stage.picture({ ...shown, ...size, ...moment });
  }

  async glb(radius: number | undefined): Promise<Blob> {
    if (!this.#stage) throw new DOMException("no garden is showing", "InvalidStateError");
    return this.#stage.glb(this.#order(this.#stage), radius);
  }

  get #isMoving(): boolean {
    return !this.#listener.playback.paused && !this.#presence.wantsStill;
  }

  #act(action: Action): void {
    const canBeSeen = this.#stage && this.#presence.isInView && !this.#presence.isHiddenByStyle;
    if (!canBeSeen || ("click" in action && !this.#isMoving)) return;
    this.#actions.push(action);
    this.#resting = "";
    this.wake();
  }

  #rest(): void {
    this.#lastAt = undefined;
    for (const resolve of this.#watchers.splice(0)) resolve();
  }

  #tick(now: number): void {
    this.#request = undefined;
    const stage = this.#stage;
    if (!stage || !this.#presence.isInView) return;
    if (this.#presence.isHiddenByStyle) {
      this.#rest();
      this.#stylePoll = setTimeout(() => this.wake(), STYLE_POLL_MS);
      return;
    }
    const isMoving = this.#isMoving;
    const order = this.#order(stage);
    const resting = isMoving ? "" : this.#signature(order);
    if (!isMoving) this.#lastAt = undefined;
    if (!isMoving && resting === this.#resting) return;
    this.wake();
    const { maxFps, fixedResolution } = this.#listener.playback;
    const period = 1000 / maxFps;
    const dueAt = this.#pacedAt + period;
    if (this.#inFlight >= MOST_IN_FLIGHT || now < dueAt - EARLINESS) return;

    // Time owed is not made up for with a burst of frames.
    this.#pacedAt = now - dueAt < period ? dueAt : now;
    if (isMoving) {
      order.interval = this.#lastAt === undefined ? null : now - this.#lastAt;
      this.#time += Math.min((order.interval ?? 0) / 1000, LONGEST_STEP_SECONDS);
      order.time = this.#time;
      order.keptRate = fixedResolution ? 0 : Math.min(maxFps, HIGHEST_KEPT_RATE);
      order.pointer = this.#pointer.place;
      this.#lastAt = now;
    }
    order.actions = this.#actions.splice(0);
    [this.#resting, this.#hasJumped] = [resting, false];
    void this.#draw(stage, order, this.#watchers.splice(0));
  }

  /** A page that drives the time does not move a picture that its visitor wants still. */
  #signature({ width, height, time, growth, keyTime }: FrameOrder): string {
    return [width, height, growth, keyTime, this.#presence.wantsStill || time].join();
  }

  #order(stage: Stage): FrameOrder {
    const { maxPixels, timing, timeline } = this.#listener.playback;
    const [width, height] = this.#presence.pixels(maxPixels, stage.grown?.longestSide ?? LEAST_LONGEST_SIDE);
    return {
      width,
      height,
      time: this.#time,
      hasJumped: this.#hasJumped,
      ...this.#progress(stage.grown?.lastKey, timeline),
      interval: null,
      keptRate: 0,
      isTimed: timing,
      pointer: undefined,
      actions: [],
    };
  }

  /** A still is of the end of whatever is being played. With no keyframes to play, scrolling grows the garden. */
  #progress(lastKey: number | undefined, timeline: Timeline): Pick<FrameOrder, "growth" | "keyTime"> {
    const atEnd = (share: number | undefined): number | undefined =>
      share !== undefined && this.#presence.wantsStill ? 1 : share;
    const [growth, share] = [atEnd(this.#listener.growth()), atEnd(scrolled(timeline, this.#box))];
    if (lastKey === undefined) return { growth: growth ?? share, keyTime: undefined };
    return { growth, keyTime: this.#presence.wantsStill ? lastKey : share && share * lastKey };
  }

  async #draw(stage: Stage, order: FrameOrder, watchers: (() => void)[]): Promise<void> {
    this.#inFlight++;
    // A stage that cannot draw reports that itself.
    const report = await stage.draw(order).catch(() => undefined);
    if (stage === this.#stage) this.#inFlight--;
    if (stage === this.#stage && report) {
      const { time, interval, width, height } = order;
      this.#listener.drawn({ ...report, time, interval, width, height });
    }
    for (const resolve of watchers) resolve();
  }
}
