// Progress, errors and warnings.

import type { Model } from "./design.js";
import { byId, create } from "./dom.js";
import type { Editor } from "./editor.js";

const MENTION_MS = 4000;

export class Notices {
  readonly #card: HTMLElement = byId("notice");
  readonly #lines: HTMLElement = byId("notice-lines");
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    byId("dismiss").addEventListener("click", () => this.clear());
  }

  fail(message: string): void {
    this.#show("error", [message]);
  }

  warn(messages: string[]): void {
    this.#show("warning", messages);
  }

  /** It goes by itself. */
  mention(message: string): void {
    this.#show("mention", [message]);
    this.#timer = setTimeout(() => this.clear(), MENTION_MS);
  }

  clear(): void {
    this.#show("", []);
  }

  #show(kind: string, messages: string[]): void {
    clearTimeout(this.#timer);
    this.#card.dataset.kind = kind;
    this.#lines.replaceChildren(...messages.map((message) => create("p", {}, message)));
  }
}

export function reportOnGarden(editor: Editor, notices: Notices): void {
  const { garden } = editor;
  const progress = byId<HTMLProgressElement>("progress");
  let reportedModel: Model | undefined;
  garden.addEventListener("progress", ({ loaded, total }) => {
    progress.value = loaded / total;
    progress.hidden = loaded === total;
  });
  garden.addEventListener("error", (event) => {
    event.preventDefault();
    progress.hidden = byId("waiting").hidden = true;
    notices.fail(event.error.message);
  });
  garden.addEventListener("ready", () => {
    byId("waiting").hidden = true;
    // A model's warnings come again with every change of a setting.
    if (editor.design.model === reportedModel) return;
    reportedModel = editor.design.model;
    const warnings = garden.info?.warnings ?? [];
    if (warnings.length > 0) notices.warn(warnings);
    else notices.clear();
  });
}
