// Dresses the page to suit the garden that is showing.

import type { Editor } from "./editor.js";

export function startMounting({ garden }: Editor): void {
  garden.addEventListener("ready", () => {
    const { dataset } = document.documentElement;
    dataset.palette = String(garden.get("look.palette"));
    // A camera that frames its subject needs the sidebar out of its picture. A landscape runs on behind it.
    dataset.view = ["meadow", "pond"].includes(garden.scene) ? "landscape" : "subject";
    const paper = getComputedStyle(document.documentElement).getPropertyValue("--paper");
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", paper);
  });
}
