// A number, on a hairline.

import { create } from "../dom.js";

export interface Scale {
  label: string;
  /** The values that can be chosen, from left to right. They are spaced evenly, however they grow. */
  stops: readonly number[];
  format(value: number): string;
  /** Whether a change is cheap enough to follow the thumb. */
  isLive: boolean;
}

export class Slider {
  readonly element: HTMLElement;
  readonly #scale: Scale;
  readonly #input: HTMLInputElement;
  readonly #figure: HTMLElement = create("span", { class: "figure", "aria-hidden": "true" });
  #shown: number | undefined;

  constructor(scale: Scale, chosen: (value: number) => void) {
    const { label, stops, isLive } = scale;
    this.#scale = scale;
    this.#input = create("input", { type: "range", max: String(stops.length - 1), value: "0" });
    const value = (): number => stops[this.#input.valueAsNumber] ?? 0;
    this.#input.addEventListener("input", () => this.#describe(value()));
    this.#input.addEventListener(isLive ? "input" : "change", () => chosen(value()));
    const name = create("span", { class: "label" }, label);
    this.element = create("label", { class: "row slider" }, name, this.#input, this.#figure);
  }

  show(value: number): void {
    // News of something else must not pull the thumb from under a finger.
    if (value === this.#shown) return;
    this.#shown = value;
    const distances = this.#scale.stops.map((stop) => Math.abs(stop - value));
    this.#input.valueAsNumber = distances.indexOf(Math.min(...distances));
    this.#describe(value);
  }

  #describe(value: number): void {
    const share = this.#input.valueAsNumber / (this.#scale.stops.length - 1);
    this.#input.style.setProperty("--share", String(share));
    this.#figure.textContent = this.#input.ariaValueText = this.#scale.format(value);
  }
}
