// One of a few, as a row of words.

import { create } from "../dom.js";

export class Choice<Option> {
  readonly element: HTMLElement;
  readonly #options: readonly Option[];
  readonly #inputs: HTMLInputElement[] = [];

  constructor(
    label: string,
    options: readonly Option[],
    nameOf: (option: Option) => string,
    chosen?: (option: Option) => void,
  ) {
    this.#options = options;
    const words = options.map((option) => {
      const input = create("input", { type: "radio", name: label, value: nameOf(option) });
      input.addEventListener("change", () => chosen?.(option));
      this.#inputs.push(input);
      return create("label", {}, input, create("span", {}, nameOf(option)));
    });
    this.element = create(
      "div",
      { class: "row choice", role: "radiogroup", "aria-label": label },
      create("span", { class: "label", "aria-hidden": "true" }, label),
      create("div", { class: "options" }, ...words),
    );
    // One that shows a choice which was never made would ignore the click that makes it.
    this.show(chosen ? undefined : options[0]);
  }

  get value(): Option {
    return this.#options[this.#inputs.findIndex((input) => input.checked)] as Option;
  }

  show(value: Option | undefined): void {
    for (const [index, input] of this.#inputs.entries()) input.checked = this.#options[index] === value;
  }
}
