// One of many, in a menu.

import { create } from "../dom.js";
import { capitalised } from "../format.js";

export class Menu {
  readonly element: HTMLElement;
  readonly #select: HTMLSelectElement;

  /** `undefined` is the preset's own. */
  constructor(label: string, names: readonly string[], chosen: (name: string | undefined) => void) {
    const options = names.map((name) => create("option", { value: name }, capitalised(name.replace("-", " "))));
    this.#select = create("select", { "aria-label": label }, create("option", { value: "" }, "As painted"), ...options);
    this.#select.addEventListener("change", () => chosen(this.#select.value || undefined));
    this.element = create("div", { class: "row" }, create("span", { class: "label", "aria-hidden": "true" }, label), this.#select);
  }

  show(name: string | undefined): void {
    this.#select.value = name ?? "";
  }
}
