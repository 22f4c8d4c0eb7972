// A design as markup for another page.

import { attributesOf, type Design } from "./design.js";

export function snippetOf(design: Design): string {
  // There the model is fetched, so its name must be an address.
  const attributes = { ...attributesOf(design), model: encodeURIComponent(design.model?.name ?? "") };
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== "")
    .map(([name, value]) => `${name}="${escaped(value)}"`);
  const tag = `<rinpa-garden\n  ${[...written, "orbit"].join("\n  ")}\n></rinpa-garden>`;
  return `<script type="module" src="rinpa.js"></script>\n${tag}\n`;
}

function escaped(value: string): string {
  return value.replaceAll("&", "&amp;").replaceAll('"', "&quot;").replaceAll("<", "&lt;");
}
