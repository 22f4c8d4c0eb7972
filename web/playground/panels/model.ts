// The visitor's own model, logo or words, and any other file that they drop or choose.

import { Choice } from "../controls/choice.js";
import { byId } from "../dom.js";
import { acceptDrops, filesIn } from "../dropping.js";
import type { Editor } from "../editor.js";
import { capitalised, messageOf } from "../format.js";
import type { Notices } from "../notices.js";
import { sceneAmong } from "../scene-file.js";

/** Some are here only so that the element can say how to convert them. */
const MODEL_NAME = /\.(glb|gltf|vrm|fbx|obj|stl|ply|3mf|usd[acz]?|blend|k?splat|spz|svgz?)$/i;
/** Beside a model, these are its textures. */
const BITMAP_NAME = /\.(png|jpe?g|webp)$/i;

export function startModelPanel(editor: Editor, notices: Notices): void {
  const take = (files: Promise<File[]>): void =>
    void files.then((files) => open(files, editor)).catch((cause) => notices.fail(messageOf(cause)));
  acceptDrops(take);

  const picker = byId<HTMLInputElement>("model-files");
  const choose = byId("choose-model");
  choose.addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    take(filesIn([...(picker.files ?? [])]));
    // So that the same file can be chosen again.
    picker.value = "";
  });
  byId("remove-model").addEventListener("click", () => {
    editor.chooseHost(undefined);
    choose.focus();
  });

  const up = new Choice("Up is", ["y", "z"], capitalised, (axis) => editor.set({ "host.up": axis }));
  byId("own-model").append(up.element);
  editor.watch(() => {
    const { model, changes } = editor.design;
    byId("own-model").hidden = !model;
    byId("model-name").textContent = byId("model-name").title = model ?? "";
    up.show(changes.get("host.up")?.toString());
  });
  startWords(editor);
}

function startWords(editor: Editor): void {
  const field = byId<HTMLTextAreaElement>("words");
  let shown = "";
  field.addEventListener("change", () => editor.chooseHost(field.value.trim() ? { text: field.value } : undefined));
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    field.blur();
  });
  editor.watch(() => {
    const text = String(editor.design.changes.get("host.text") ?? "");
    // Otherwise a garden that finishes growing would wipe what is being typed.
    if (text !== shown) field.value = shown = text;
  });
}

/** Decides what a drop is: a scene, files that the last design lacked, or a new model. */
async function open(dropped: File[], editor: Editor): Promise<void> {
  const { design, message } = editor.refused ?? { design: editor.design, message: editor.garden.info?.warnings.join() };
  const files = [...design.files.filter((old) => dropped.every(({ name }) => name !== old.name)), ...dropped];
  // A file that the design has already is a corrected one, even if an error names it.
  const isNew = ({ name }: File): boolean => design.files.every((old) => old.name !== name);
  const isAwaited = (file: File): boolean => isNew(file) && mentions(message ?? "", file.name);
  const scene = await sceneAmong(dropped.filter((file) => !isAwaited(file)));
  const model = dropped.find(({ name }) => MODEL_NAME.test(name)) ?? dropped.find(({ name }) => BITMAP_NAME.test(name));
  if (scene) editor.change({ ...scene, model: undefined, files });
  else if (dropped.some(isAwaited) || !dropped.some(isNew)) editor.change({ ...design, files });
  else if (model) editor.chooseHost({ model: model.name, files: dropped });
  else if (dropped[0]) throw new Error(`${dropped[0].name} is not a model. Try a glTF, OBJ, STL, PLY, 3MF, SVG or PNG file.`);
}

/** As a whole name, so that "a.png" is not found in "area.png". */
function mentions(message: string, name: string): boolean {
  const [before = "", ...after] = message.toLowerCase().split(name.toLowerCase());
  const isInName = /[\p{L}\p{N}_-]/u;
  return after.some((next, at) => !isInName.test((after[at - 1] ?? before).slice(-1) + next.slice(0, 1)));
}
