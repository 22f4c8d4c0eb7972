// The picture, the GLB, the scene file and the snippet.

import { Choice } from "../controls/choice.js";
import { byId, create } from "../dom.js";
import { messageOf } from "../format.js";
import type { Notices } from "../notices.js";
import { sceneFileOf } from "../scene-file.js";
import { snippetOf } from "../snippet.js";
import type { Editor } from "../editor.js";

interface PictureSize {
  name: string;
  width?: number;
  height?: number;
}

const SIZES: readonly PictureSize[] = [
  { name: "As shown" },
  { name: "1080p", width: 1920, height: 1080 },
  { name: "4K", width: 3840, height: 2160 },
];
/** Some browsers start to read a download's address only after asking where to put it. */
const ADDRESS_LIFE_MS = 60_000;

export function startSavePanel(editor: Editor, notices: Notices): void {
  const save = (blob: Blob, extension: string): void =>
    download(blob, `rinpa-${editor.design.preset.name}.${extension}`);

  const sizes = new Choice("Size", SIZES, ({ name }) => name);
  byId("picture-sizes").append(sizes.element);
  const offer = (button: HTMLElement, what: string, extension: string, make: () => Promise<Blob>): void =>
    button.addEventListener("click", async () => {
      if (button.ariaDisabled) return;
      // A disabled button would lose the focus.
      button.ariaDisabled = "true";
      try {
        save(await make(), extension);
      } catch (cause) {
        notices.fail(`The ${what} cannot be made: ${messageOf(cause)}`);
      }
      button.ariaDisabled = null;
    });
  offer(byId("save-picture"), "picture", "png", () => editor.garden.toBlob(sizes.value));
  offer(byId("save-glb"), "GLB", "glb", () => editor.garden.toGlb());
  byId("save-scene").addEventListener("click", () => {
    save(new Blob([sceneFileOf(editor.design)], { type: "application/toml" }), "toml");
  });
  byId("save-snippet").addEventListener("click", () => {
    save(new Blob([snippetOf(editor.design)], { type: "text/html" }), "html");
  });
  byId("copy-snippet").addEventListener("click", () => copy(byId("snippet"), notices));

  editor.watch(() => {
    byId("snippet").textContent = snippetOf(editor.design);
    byId("model-reminder").hidden = !editor.design.model;
  });
}

function download(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  create("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), ADDRESS_LIFE_MS);
}

async function copy(source: HTMLElement, notices: Notices): Promise<void> {
  try {
    await navigator.clipboard.writeText(source.textContent);
    notices.mention("The snippet is copied.");
  } catch {
    getSelection()?.selectAllChildren(source);
    notices.mention("This page may not use the clipboard. The snippet is selected for you to copy.");
  }
}
