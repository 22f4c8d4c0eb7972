// The visitor's own model, dropped or chosen.

import { Choice } from "../controls/choice.js";
import { byId } from "../dom.js";
import { capitalised } from "../format.js";
import type { Notices } from "../notices.js";
import type { Editor } from "../editor.js";

/** Some are here only so that the element can say how to convert them. */
const MODEL_NAME = /\.(glb|gltf|vrm|fbx|obj|stl|ply|3mf|usd[acz]?|blend|k?splat|spz|svgz?)$/i;
/** Beside a model, these are its textures. */
const BITMAP_NAME = /\.(png|jpe?g|webp)$/i;

export function startModelPanel(editor: Editor, notices: Notices): void {
  const take = (files: File[]): void => {
    const model = files.find(({ name }) => MODEL_NAME.test(name)) ?? files.find(({ name }) => BITMAP_NAME.test(name));
    if (model) editor.chooseModel({ name: model.name, files });
    else if (files[0]) notices.fail(`${files[0].name} is not a model. Try a glTF, OBJ, STL, PLY, 3MF, SVG or PNG file.`);
  };
  acceptDrops(take);

  const picker = byId<HTMLInputElement>("model-files");
  const choose = byId("choose-model");
  choose.addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    take([...(picker.files ?? [])]);
    // So that the same file can be chosen again.
    picker.value = "";
  });
  byId("remove-model").addEventListener("click", () => {
    editor.chooseModel(undefined);
    choose.focus();
  });

  const up = new Choice("Up is", ["y", "z"], capitalised, (axis) => editor.set("host.up", axis));
  byId("own-model").append(up.element);
  editor.watch(() => {
    const { model, changes } = editor.design;
    byId("own-model").hidden = !model;
    byId("model-name").textContent = byId("model-name").title = model?.name ?? "";
    up.show(String(changes.get("host.up") ?? "y"));
  });
}

function acceptDrops(take: (files: File[]) => void): void {
  const veil = byId("drop-veil");
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") === true;
  addEventListener("dragenter", (event) => {
    if (hasFiles(event)) veil.hidden = false;
  });
  const hideVeil = (): void => {
    veil.hidden = true;
  };
  // It covers the window, so leaving it is leaving the page. A drag too brief for that ends unheard.
  veil.addEventListener("dragleave", hideVeil);
  veil.addEventListener("pointermove", hideVeil);
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    hideVeil();
    // A garden that grew now would spoil the benchmark.
    if (!document.querySelector("dialog[open]")) take([...(event.dataTransfer?.files ?? [])]);
  });
}
