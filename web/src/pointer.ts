// The visitor's pointer. It is overheard on the window and never taken, unless orbiting is on.

import type { Action, Place } from "./protocol.js";

const CONTROLS = "a[href], button, input, select, textarea, label, summary, [role=button], [contenteditable]";
/** A press that travels more CSS pixels than this is a drag, and no click. */
const DRAG_DISTANCE = 6;
/** By `WheelEvent.deltaMode`: pixels, lines and pages. */
const DELTAS_PER_NOTCH = [100, 3, 1];
/** A notch brings the eye this much nearer, as a natural logarithm. */
const NOTCH = 0.128;
const KEYS: Record<string, Action> = {
  ArrowLeft: { turn: [-0.04, 0] },
  ArrowRight: { turn: [0.04, 0] },
  ArrowUp: { turn: [0, -0.04] },
  ArrowDown: { turn: [0, 0.04] },
  "+": { zoom: 1 },
  "=": { zoom: 1 },
  "-": { zoom: -1 },
};

interface Point {
  clientX: number;
  clientY: number;
}

export class Pointer {
  readonly #box: HTMLElement;
  readonly #act: (action: Action) => void;
  #hover: Point | undefined;
  #pressed: Point | undefined;
  readonly #held = new Map<number, Point>();

  /** The box itself gets events only while orbiting is on. */
  constructor(box: HTMLElement, act: (action: Action) => void, signal: AbortSignal) {
    this.#box = box;
    this.#act = act;
    const overhear = { signal, passive: true };
    addEventListener("pointermove", (event) => this.#follow(event), overhear);
    addEventListener("pointerout", (event) => this.#follow(event.relatedTarget ? event : undefined), overhear);
    addEventListener("pointerdown", (event) => this.#press(event), overhear);
    addEventListener("pointerup", (event) => this.#release(event), overhear);

    box.addEventListener("pointerdown", (event) => this.#hold(event), { signal });
    box.addEventListener("pointermove", (event) => this.#drag(event), { signal });
    box.addEventListener("lostpointercapture", (event) => this.#held.delete(event.pointerId), { signal });
    box.addEventListener("wheel", (event) => this.#wheel(event), { signal, passive: false });
    box.addEventListener("keydown", (event) => this.#key(event), { signal });
  }

  /** Worked out anew each time, since the page may have scrolled under a pointer at rest. */
  get place(): Place | undefined {
    return this.#hover && this.#inBox(this.#hover);
  }

  #inBox({ clientX, clientY }: Point): Place | undefined {
    const { left, top, width, height } = this.#box.getBoundingClientRect();
    const place: Place = [(clientX - left) / width, (clientY - top) / height];
    return place.every((share) => share >= 0 && share <= 1) ? place : undefined;
  }

  #follow(point: Point | undefined): void {
    this.#hover = point && pointOf(point);
  }

  #press(event: PointerEvent): void {
    const isOnControl = event.composedPath().some((node) => node instanceof Element && node.matches(CONTROLS));
    this.#pressed = event.button === 0 && event.isPrimary && !isOnControl ? pointOf(event) : undefined;
  }

  /** Not `click`, which iOS does not send from a page's background. */
  #release(event: PointerEvent): void {
    const place = this.#pressed && distance(this.#pressed, event) <= DRAG_DISTANCE && this.#inBox(event);
    this.#pressed = undefined;
    if (place) this.#act({ click: place });
  }

  #hold(event: PointerEvent): void {
    if (event.button !== 0) return;
    this.#box.setPointerCapture(event.pointerId);
    this.#held.set(event.pointerId, pointOf(event));
  }

  #drag(event: PointerEvent): void {
    const before = this.#held.get(event.pointerId);
    if (!before) return;
    this.#held.set(event.pointerId, pointOf(event));
    const other = [...this.#held].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      const spread = Math.max(distance(event, other), 1) / Math.max(distance(before, other), 1);
      this.#act({ zoom: Math.log(spread) / NOTCH });
    } else if (!this.#pressed || distance(this.#pressed, event) > DRAG_DISTANCE) {
      this.#pressed = undefined;
      const { width, height } = this.#box.getBoundingClientRect();
      const unit = Math.max(Math.min(width, height), 1);
      const by: Place = [(event.clientX - before.clientX) / unit, (event.clientY - before.clientY) / unit];
      this.#act({ turn: by });
    }
  }

  /** A visitor who is only scrolling past keeps the wheel. A pinch on a touchpad comes with Ctrl. */
  #wheel(event: WheelEvent): void {
    if (!event.ctrlKey && !this.#box.matches(":focus")) return;
    event.preventDefault();
    this.#act({ zoom: -event.deltaY / (DELTAS_PER_NOTCH[event.deltaMode] ?? 1) });
  }

  #key(event: KeyboardEvent): void {
    const action = KEYS[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    this.#act(action);
  }
}

/** Keeping the event would keep its target from being freed. */
function pointOf({ clientX, clientY }: Point): Point {
  return { clientX, clientY };
}

function distance(from: Point, to: Point): number {
  return Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY);
}
