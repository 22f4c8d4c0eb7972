// A design in the page's address, after the `#`, so that no server hears of it: `preset=irises&seed=4&host.text="Ada"`.

import type { SceneValue } from "rinpa";
import { type Design, isKey } from "./design.js";
import type { Editor } from "./editor.js";
import { keep, kept } from "./kept-files.js";
import type { Notices } from "./notices.js";
import { NO_PRESET, PRESETS } from "./presets.js";

/** Safari refuses a page that rewrites its address too often. */
const WRITE_MS = 400;
const OWN_NAMES: readonly string[] = ["preset", "model", "files", "shape"];

export async function designInAddress(notices: Notices): Promise<Design> {
  const fields = new URLSearchParams(location.hash.slice(1) || location.search);
  const asked = fields.get("preset");
  const preset = [...PRESETS, NO_PRESET].find(({ name }) => name === asked) ?? PRESETS[0];
  // A query may have others' fields, such as a campaign's.
  const keys = location.hash ? [...fields].filter(([key]) => isKey(key) && !OWN_NAMES.includes(key)) : [];
  const changes = new Map(keys.map(([key, text]) => [key, parsed(text)]));
  const [files, wanted] = [await kept(fields.get("files")), fields.get("model")];
  const model = files.find(({ name }) => name === wanted)?.name;
  if (wanted && !model) {
    notices.warn([`This garden was grown round ${wanted}, which is not in this browser. Drop it here.`]);
  }
  const shape = Number(fields.get("shape"));
  return { preset, model, files, changes, shape: shape >= 0.25 && shape <= 4 ? shape : undefined };
}

export function followAddress(editor: Editor, notices: Notices): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let written = editor.design;
  const write = async (design: Design): Promise<void> => {
    const files = await keep(design.files).catch(() => {
      notices.warn(["This browser cannot keep your files, so drop them again after a reload."]);
    });
    const own = { preset: design.preset.name, model: design.model, files, shape: design.shape?.toString() };
    const fields = new URLSearchParams();
    for (const [name, text] of Object.entries(own)) if (text !== undefined) fields.set(name, text);
    for (const [key, value] of design.changes) fields.set(key, JSON.stringify(value));
    if (design === editor.design) history.replaceState(null, "", `${location.pathname}#${fields}`);
  };
  editor.watch(() => {
    if (editor.design === written) return;
    written = editor.design;
    clearTimeout(timer);
    timer = setTimeout(() => write(written), WRITE_MS);
  });
  addEventListener("hashchange", async () => editor.change(await designInAddress(notices)));
}

/** Text that someone has typed needs no quotes. */
function parsed(text: string): SceneValue {
  try {
    return JSON.parse(text, (_, value) => value ?? "");
  } catch {
    return text;
  }
}
