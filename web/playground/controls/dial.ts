// A bearing, seen from above: 0 is to the right (+x), and 90 towards the viewer (+z).

import { byId, create } from "../dom.js";

const KEY_STEPS: Record<string, number> = { ArrowRight: 5, ArrowUp: 5, ArrowLeft: -5, ArrowDown: -5 };

export class Dial {
  readonly element: HTMLElement;
  /** Unseen, for keyboards and screen readers. */
  readonly #input: HTMLInputElement;
  readonly #figure: HTMLElement = create("span", { class: "figure", "aria-hidden": "true" });

  /** `drawing` is the id of a template. */
  constructor(label: string, drawing: string, chosen: (degrees: number) => void) {
    const input = create("input", { type: "range", max: "359", class: "unseen", "aria-label": label });
    input.addEventListener("input", () => chosen(input.valueAsNumber));
    input.addEventListener("keydown", (event) => {
      const step = KEY_STEPS[event.key];
      if (!step) return;
      // A range would stop at its ends.
      event.preventDefault();
      chosen(wrapped(input.valueAsNumber + step));
    });

    const face = create("div", { class: "face" }, byId<HTMLTemplateElement>(drawing).content.cloneNode(true));
    face.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      face.setPointerCapture(event.pointerId);
      chosen(bearingOf(event, face));
    });
    face.addEventListener("pointermove", (event) => {
      if (face.hasPointerCapture(event.pointerId)) chosen(bearingOf(event, face));
    });
    this.#input = input;
    this.element = create("div", { class: "dial" }, input, face, this.#figure);
  }

  show(degrees: number): void {
    const bearing = wrapped(degrees);
    this.#input.valueAsNumber = bearing;
    this.#figure.textContent = this.#input.ariaValueText = `${bearing}°`;
    this.element.style.setProperty("--bearing", `${bearing}deg`);
  }
}

function bearingOf({ clientX, clientY }: PointerEvent, face: Element): number {
  const { left, top, width, height } = face.getBoundingClientRect();
  return wrapped((Math.atan2(clientY - top - height / 2, clientX - left - width / 2) * 180) / Math.PI);
}

function wrapped(degrees: number): number {
  return ((Math.round(degrees) % 360) + 360) % 360;
}
