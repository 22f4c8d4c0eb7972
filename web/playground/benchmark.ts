// One run of the meadow benchmark, in a garden of its own.

import type { Backend, RinpaGarden } from "rinpa";
import { create } from "./dom.js";
import { backendName } from "./format.js";
import { type Summary, summarise } from "./statistics.js";

export interface Workload {
  scene: string;
  backend: Backend;
  blades: number;
  width: number;
  height: number;
}

export interface Measurement extends Summary {
  /** As drawn. A device may not allow the size that was asked for. */
  width: number;
  height: number;
}

/** A phase lasts for both its time and its frames. */
interface Phase {
  title: string;
  ms: number;
  frames: number;
}

const WARM_UP: Phase = { title: "Warming up", ms: 1500, frames: 3 };
const MEASURING: Phase = { title: "Measuring", ms: 5000, frames: 5 };
const LONGEST_RUN_SECONDS = 60;
/** Above any display's rate. */
const UNCAPPED_FPS = 100_000;

export type Report = (title: string, share: number) => void;

/** Rejects with a sentence for the visitor, or with the signal's reason. */
export async function runBenchmark(
  workload: Workload,
  frame: HTMLElement,
  report: Report,
  signal: AbortSignal,
): Promise<Measurement> {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) {
    throw new Error("Gardens keep still while this device asks for reduced motion, so none can be timed.");
  }
  report("Growing", 0);
  if (!(await isAvailable(workload.backend))) {
    throw new Error(`${backendName(workload.backend)} is not available in this browser.`);
  }
  signal.throwIfAborted();
  const garden = gardenFor(workload, frame);
  const ended = new AbortController();
  try {
    frame.append(garden);
    return await Promise.race([measure(garden, report), interruption(garden, signal, ended.signal)]);
  } finally {
    ended.abort();
    garden.remove();
  }
}

async function isAvailable(backend: Backend): Promise<boolean> {
  if (backend === "webgpu") return Boolean(await navigator.gpu?.requestAdapter().catch(() => null));
  const context = create("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

function gardenFor({ scene, backend, blades, width, height }: Workload, frame: HTMLElement): RinpaGarden {
  const garden = create("rinpa-garden", {
    scene,
    backend,
    settings: `meadow.blades=${blades}`,
    "fixed-resolution": "",
    "max-fps": String(UNCAPPED_FPS),
    "max-pixels": String(Number.MAX_SAFE_INTEGER),
  });
  // It is laid out at the workload's size, whatever the screen's, and only shown scaled.
  garden.style.width = `${width / devicePixelRatio}px`;
  garden.style.height = `${height / devicePixelRatio}px`;
  garden.style.scale = String((frame.clientWidth * devicePixelRatio) / width);
  return garden;
}

async function measure(garden: RinpaGarden, report: Report): Promise<Measurement> {
  await new Promise((resolve) => garden.addEventListener("ready", resolve, { once: true }));
  await runPhase(WARM_UP, garden, report);
  return runPhase(MEASURING, garden, report);
}

function runPhase(phase: Phase, garden: RinpaGarden, report: Report): Promise<Measurement> {
  const over = new AbortController();
  const intervals: number[] = [];
  let elapsed = 0;
  report(phase.title, 0);
  return new Promise<Measurement>((resolve, reject) => {
    garden.addEventListener(
      "frame",
      ({ detail: { interval, width, height } }) => {
        if (interval === null) {
          if (phase === MEASURING) reject(new Error("The run is void: the garden stopped for a while."));
          return;
        }
        intervals.push(interval);
        elapsed += interval;
        const share = Math.min(elapsed / phase.ms, intervals.length / phase.frames);
        const summary = share >= 1 && summarise(intervals);
        if (summary) resolve({ ...summary, width, height });
        else report(phase.title, share);
      },
      { signal: over.signal },
    );
  }).finally(() => over.abort());
}

function interruption(garden: RinpaGarden, cancelled: AbortSignal, ended: AbortSignal): Promise<never> {
  return new Promise((_, reject) => {
    const stop = (message: string): void => reject(new Error(message));
    const until = { signal: ended };
    cancelled.addEventListener("abort", () => reject(cancelled.reason), until);
    document.addEventListener("visibilitychange", () => stop("The run is void: the tab was hidden."), until);
    garden.addEventListener(
      "error",
      (event) => {
        event.preventDefault();
        stop(`The run failed: ${event.error.message}`);
      },
      until,
    );
    const timer = setTimeout(
      () => stop(`Too few frames came in ${LONGEST_RUN_SECONDS} seconds. Try fewer blades or pixels.`),
      1000 * LONGEST_RUN_SECONDS,
    );
    ended.addEventListener("abort", () => clearTimeout(timer));
  });
}
