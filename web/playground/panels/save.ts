// The picture, the video, the GLB, the scene file and the snippet.

import { Choice } from "../controls/choice.js";
import type { Design } from "../design.js";
import { byId, create } from "../dom.js";
import type { FilmOrder } from "../film.js";
import { messageOf } from "../format.js";
import type { Notices } from "../notices.js";
import { sceneFileOf } from "../scene-file.js";
import { snippetOf } from "../snippet.js";
import type { Editor } from "../editor.js";

/** By the pixels along the longer side. */
const SIZES: Record<string, number | undefined> = { "As shown": undefined, HD: 1920, "4K": 3840 };
const FILMS: Record<string, Pick<FilmOrder, "kind" | "seconds">> = {
  Reveal: { kind: "reveal", seconds: 5 },
  Loop: { kind: "loop", seconds: 8 },
};
const FPS = 30;
const CANCELLED = Symbol();
/** Some browsers start to read a download's address only after asking where to put it. */
const ADDRESS_LIFE_MS = 60_000;

export function startSavePanel(editor: Editor, notices: Notices): void {
  const { garden } = editor;
  const sizes = new Choice("Size", Object.keys(SIZES), String);
  const films = new Choice("Shows a", Object.keys(FILMS), String);
  byId("picture-sizes").append(sizes.element);
  byId("film-kinds").append(films.element);
  /** A video's sides must be even. */
  const size = (): { width: number; height: number } => {
    const { clientWidth: wide, clientHeight: tall } = garden;
    const shape = editor.design.shape ?? wide / tall;
    const longest = SIZES[sizes.value] ?? Math.max(wide, tall) * devicePixelRatio;
    const side = (share: number): number => 2 * Math.round((longest * Math.min(share, 1)) / 2);
    return { width: side(shape), height: side(1 / shape) };
  };

  const offer = (id: string, what: string, extension: string, make: (design: Design) => Promise<Blob> | string): void => {
    const button = byId(id);
    button.addEventListener("click", async () => {
      if (button.ariaDisabled) return;
      // A disabled button would lose the focus.
      button.ariaDisabled = "true";
      try {
        const design = await editor.settled();
        download(new Blob([await make(design)]), `rinpa-${design.preset.name || "scene"}.${extension}`);
      } catch (cause) {
        if (cause !== CANCELLED) notices.fail(`The ${what} cannot be made: ${messageOf(cause)}`);
      }
      button.ariaDisabled = null;
    });
  };
  offer("save-picture", "picture", "png", () => garden.toBlob(size()));
  offer("save-film", "video", "mp4", (design) => film(design, { ...FILMS[films.value], ...size(), fps: FPS } as FilmOrder));
  offer("save-glb", "GLB", "glb", () => garden.toGlb());
  offer("save-scene", "scene file", "toml", (design) => sceneFileOf(design, (key) => garden.get(key)));
  offer("save-snippet", "snippet", "html", snippetOf);
  byId("copy-snippet").addEventListener("click", () => copy(byId("snippet"), notices));

  editor.watch(() => {
    byId("snippet").textContent = snippetOf(editor.design);
    byId("model-reminder").hidden = editor.design.files.length === 0;
  });
}

/** The encoder is fetched only now. */
async function film(design: Design, order: FilmOrder): Promise<Blob> {
  const [row, bar, cancelling] = [byId("filming"), byId<HTMLProgressElement>("film-progress"), new AbortController()];
  byId("cancel-film").onclick = () => cancelling.abort(CANCELLED);
  [row.hidden, bar.value] = [false, 0];
  try {
    return await (await import("../film.js")).filmOf(design, order, (share) => {
      cancelling.signal.throwIfAborted();
      bar.value = share;
    });
  } finally {
    row.hidden = true;
  }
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
