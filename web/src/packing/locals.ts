// Numbers a function's locals by how lately they were used, which makes most numbers small.

export class Locals {
  /** The one that was used last. */
  last = 0;
  /** The one that points to the function's stack frame. It is used throughout, so it keeps the place 0. */
  frame: number | undefined;
  /** From the place 1. Those that have not been used follow in order. */
  readonly #recent: number[] = [];

  placeOf(local: number): number {
    if (local === this.frame) return 0;
    return 1 + (local < this.#recent.length ? this.#recent.indexOf(local) : local);
  }

  /** Gives the local at this place, and moves it to the front. */
  use(place: number): number {
    const recent = this.#recent;
    while (recent.length < place) recent.push(recent.length);
    this.last = (place === 0 ? this.frame : recent[place - 1]) as number;
    for (let at = place - 1; at > 0; at--) recent[at] = recent[at - 1] as number;
    if (place > 0) recent[0] = this.last;
    return this.last;
  }
}
