// The card of frame times, which `p` shows.

import type { FrameStats, RinpaGarden } from "rinpa";
import { byId, tableRow } from "./dom.js";
import { backendName, counted, milliseconds } from "./format.js";
import { summarise } from "./statistics.js";

/** As many as the chart is wide. */
const KEPT_INTERVALS = 120;
/** Figures that change faster cannot be read. */
const REFRESH_MS = 250;
/** The chart's least height: two frames at 60 a second. */
const CHART_MS = 1000 / 30;

export class FrameTimes {
  readonly #garden: RinpaGarden;
  #intervals: number[] = [];
  #latest: FrameStats | undefined;
  #times: FrameStats["times"] = null;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(garden: RinpaGarden) {
    this.#garden = garden;
    garden.addEventListener("frame", ({ detail }) => this.#record(detail));
    byId("toggle-times").addEventListener("click", () => this.#toggle());
    addEventListener("keydown", (event) => isShortcut(event) && this.#toggle());
  }

  #toggle(): void {
    const isShown = !this.#garden.timing;
    this.#garden.timing = isShown;
    byId("times").hidden = !isShown;
    byId("toggle-times").ariaPressed = String(isShown);
    this.#times = null;
    this.#refresh();
  }

  #record(frame: FrameStats): void {
    if (frame.interval === null) this.#intervals = [];
    else if (this.#intervals.push(frame.interval) > KEPT_INTERVALS) this.#intervals.shift();
    this.#latest = frame;
    this.#times = frame.times ?? this.#times;
    if (this.#garden.timing) this.#timer ??= setTimeout(() => this.#refresh(), REFRESH_MS);
  }

  #refresh(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const summary = summarise(this.#intervals);
    for (const figure of ["median", "p95", "worst"] as const) {
      byId(`times-${figure}`).textContent = milliseconds(summary?.[figure]);
    }
    byId("times-chart").setAttribute("d", chartOf(this.#intervals));

    const times = this.#times;
    const passes = times ? [...times.passes, { ...times, name: "frame" }] : [];
    const row = ({ name, cpu, gpu }: (typeof passes)[number]): HTMLElement =>
      tableRow(name, milliseconds(cpu, 2), milliseconds(gpu, 2));
    byId("passes").hidden = !times;
    byId("pass-rows").replaceChildren(...passes.map(row));
    byId("times-workload").textContent = this.#workload();
    byId("times-note").textContent = this.#note();
  }

  #workload(): string {
    const { activeBackend } = this.#garden;
    if (!this.#latest || !activeBackend) return "";
    const { width, height, resolution, draws } = this.#latest;
    const size = [width, height].map((side) => Math.round(side * resolution)).join(" × ");
    return `${backendName(activeBackend)} · ${size} · ${counted(draws, "draw")}`;
  }

  #note(): string {
    if (!this.#times) return "Passes are timed while the garden moves.";
    return this.#times.gpu === null ? "GPU times need WebGPU with timestamps." : "";
  }
}

function isShortcut({ key, ctrlKey, metaKey, altKey, repeat, target }: KeyboardEvent): boolean {
  const isBusy = target instanceof Element && target.closest("input[type=text], dialog");
  return key.toLowerCase() === "p" && !ctrlKey && !metaKey && !altKey && !repeat && !isBusy;
}

/** A stroke for each interval, in a box one unit high, with the newest at the right. */
function chartOf(intervals: number[]): string {
  const top = Math.max(CHART_MS, ...intervals);
  const start = KEPT_INTERVALS - intervals.length + 0.5;
  return intervals.map((interval, index) => `M${start + index} 1v${(-interval / top).toFixed(3)}`).join("");
}
