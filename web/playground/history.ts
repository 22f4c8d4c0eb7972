// Undo and redo, and the view that the visitor turns to, which is a step too.

import { byId } from "./dom.js";
import { type Editor, VIEW_KEYS } from "./editor.js";

/** A wheel or a key has stopped after this many milliseconds. */
const REST_MS = 300;

export function startHistory(editor: Editor): void {
  const [undo, redo] = [byId<HTMLButtonElement>("undo"), byId<HTMLButtonElement>("redo")];
  undo.addEventListener("click", () => editor.undo());
  redo.addEventListener("click", () => editor.redo());
  editor.watch(() => {
    [undo.disabled, redo.disabled] = [!editor.canUndo, !editor.canRedo];
  });
  addEventListener("keydown", (event) => {
    // A field has its own undo.
    const isTyping = event.target instanceof Element && event.target.matches("textarea, input[type=text]");
    if (isTyping || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    if (event.shiftKey) editor.redo();
    else editor.undo();
  });
  followView(editor);
}

function followView(editor: Editor): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const save = async (): Promise<void> => {
    const view = editor.garden.status === "ready" ? await editor.garden.getView() : undefined;
    const isSaved = (key: string): boolean => String(view?.[key]) === String(editor.design.changes.get(key));
    if (view && !VIEW_KEYS.slice(0, 2).every(isSaved)) editor.set(view);
  };
  for (const type of ["pointerup", "wheel", "keyup"]) {
    const later = (): void => {
      clearTimeout(timer);
      timer = setTimeout(save, REST_MS);
    };
    editor.garden.addEventListener(type, later, { passive: true });
  }
}
