// Whether a box can be seen, how many pixels it has, and whether its visitor wants it still.

export class Presence {
  readonly #box: Element;
  readonly #reducedMotion: MediaQueryList = matchMedia("(prefers-reduced-motion: reduce)");
  #size: DOMRectReadOnly = new DOMRectReadOnly();
  #lastSize: DOMRectReadOnly | undefined;
  #isOnScreen = false;

  constructor(box: Element, changed: () => void, signal: AbortSignal) {
    this.#box = box;
    const resizes = new ResizeObserver((entries) => {
      this.#size = entries.at(-1)?.contentRect ?? this.#size;
      if (this.#hasSize) this.#lastSize = this.#size;
      changed();
    });
    const crossings = new IntersectionObserver((entries) => {
      this.#isOnScreen = entries.at(-1)?.isIntersecting ?? false;
      changed();
    });
    for (const observer of [resizes, crossings]) {
      observer.observe(box);
      signal.addEventListener("abort", () => observer.disconnect());
    }
    document.addEventListener("visibilitychange", changed, { signal });
    this.#reducedMotion.addEventListener("change", changed, { signal });
    const followRatio = (): void => {
      const ratio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      for (const listener of [changed, followRatio]) {
        ratio.addEventListener("change", listener, { signal, once: true });
      }
    };
    followRatio();
  }

  get isInView(): boolean {
    return this.#isOnScreen && !document.hidden && this.#hasSize;
  }

  /** The same before the observers have been told, at the cost of a layout. */
  get isInViewNow(): boolean {
    const { top, right, bottom, left, width, height } = this.#box.getBoundingClientRect();
    const isOnScreen = bottom > 0 && right > 0 && top < innerHeight && left < innerWidth;
    return isOnScreen && width >= 1 && height >= 1 && !document.hidden && !this.isHiddenByStyle;
  }

  get #hasSize(): boolean {
    return this.#size.width >= 1 && this.#size.height >= 1;
  }

  /** Nothing tells of a change in this, so it has to be asked again. */
  get isHiddenByStyle(): boolean {
    return this.#box.checkVisibility?.({ visibilityProperty: true, opacityProperty: true }) === false;
  }

  get wantsStill(): boolean {
    return this.#reducedMotion.matches;
  }

  /** The box in the screen's pixels, shrunk to the limits without changing its shape. */
  pixels(most: number, longestSide: number): [width: number, height: number] {
    const { width, height } = this.#hasSize ? this.#size : this.#sizeIfShown();
    const limit = Math.min(Math.sqrt(most / (width * height)), longestSide / Math.max(width, height));
    const side = (length: number): number =>
      Math.max(1, Math.min(Math.round(length * devicePixelRatio), Math.floor(length * limit)) || 1);
    return [side(width), side(height)];
  }

  /** By its style, or else the last that it had, or else 16 by 9. The style has its size before an observer is told. */
  #sizeIfShown(): { width: number; height: number } {
    const style = getComputedStyle((this.#box.getRootNode() as ShadowRoot).host);
    const [width, height] = [style.width, style.height].map((side) => Number(/^(.*)px$/.exec(side)?.[1]) || undefined);
    if (width && height) return { width, height };
    return this.#lastSize ?? { width: width ?? (height ?? 540) / (9 / 16), height: height ?? (width ?? 960) * (9 / 16) };
  }
}
