// A design as markup for another page.

import { attributesOf, type Design } from "./design.js";

export function snippetOf(design: Design): string {
  const attributes = {
    ...attributesOf(design),
    // There the model is fetched, so its name must be an address.
    model: encodeURIComponent(design.model ?? ""),
    // The box then holds its place until the script has come.
    style: `display: block; aspect-ratio: ${(design.shape ?? 16 / 9).toFixed(3)}`,
  };
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== "")
    .map(([name, value]) => `${name}=${quoted(value)}`);
  const tag = `<rinpa-garden\n  ${[...written, "orbit"].join("\n  ")}\n></rinpa-garden>`;
  return `<script type="module" src="rinpa.js"></script>\n${tag}\n`;
}

/** TOML's own quotes are left readable. */
function quoted(value: string): string {
  const escaped = value.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return value.includes('"') ? `'${escaped.replaceAll("'", "&#39;")}'` : `"${escaped}"`;
}
