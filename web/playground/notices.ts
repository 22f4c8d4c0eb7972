// Progress, errors and warnings.

import { byId, create } from "./dom.js";
import type { Editor } from "./editor.js";

const MENTION_MS = 4000;

export class Notices {
  readonly #card: HTMLElement = byId("notice");
  readonly #lines: HTMLElement = byId("notice-lines");
  #ofGarden: readonly string[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    byId("dismiss").addEventListener("click", () => this.clear());
  }

  fail(message: string): void {
    this.#show("error", [message]);
  }

  warn(messages: string[], areOfGarden: boolean = false): void {
    this.#show("warning", messages);
    this.#ofGarden = areOfGarden ? messages : [];
  }

  /** Clears an error, and a garden's warnings unless they all still stand. */
  dropOutdated(standing: readonly string[]): void {
    const isOutdated = this.#ofGarden.some((warning) => !standing.includes(warning));
    if (isOutdated || this.#card.dataset.kind === "error") this.clear();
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
    [this.#card.dataset.kind, this.#ofGarden] = [kind, []];
    this.#lines.replaceChildren(...messages.map((message) => create("p", {}, message)));
  }
}

export function reportOnGarden(editor: Editor, notices: Notices): void {
  const { garden } = editor;
  const progress = byId<HTMLProgressElement>("progress");
  let hasNewWarning = false;
  garden.addEventListener("progress", ({ loaded, total }) => {
    progress.value = loaded / total;
    progress.hidden = loaded === total;
  });
  garden.addEventListener("error", (event) => {
    event.preventDefault();
    progress.hidden = byId("waiting").hidden = true;
    notices.fail(event.error.message);
  });
  garden.addEventListener("warning", () => {
    hasNewWarning = true;
  });
  garden.addEventListener("ready", () => {
    byId("waiting").hidden = true;
    const standing = garden.info?.warnings ?? [];
    // Going back to the last good garden is no cure.
    if (!editor.refused) notices.dropOutdated(standing);
    if (hasNewWarning) notices.warn(standing, true);
    hasNewWarning = false;
  });
}
