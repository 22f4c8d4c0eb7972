// Has the browser draw words in one of the visitor's fonts, whose files a page cannot read.

import type { TextRequest } from "./requests.js";

const LARGEST_EM = 400;
/** The most pixels along a side. */
const LONGEST = 4000;

export function drawWords(request: TextRequest, family: string): ImageData {
  const { text, font_weight, italic, letter_spacing, line_spacing, align } = request;
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("drawing words needs a 2D canvas");
  const lines = text.trim().split(/\r\n?|\n/);
  // CSS's generic names are not quoted.
  const name = /^(serif|sans-serif|monospace|cursive|fantasy|system-ui)$/i.test(family) ? family : JSON.stringify(family);
  const choose = (em: number): void => {
    context.font = `${italic ? "italic " : ""}${font_weight} ${em}px ${name}, serif`;
    context.letterSpacing = `${letter_spacing * em}px`;
    context.textAlign = align;
  };
  choose(LARGEST_EM);
  // In ems, with one to spare all round for whatever overhangs.
  const wide = Math.max(...lines.map((line) => context.measureText(line).width)) / LARGEST_EM + 2;
  const tall = (lines.length - 1) * line_spacing + 3;
  const em = Math.min(LARGEST_EM, LONGEST / Math.max(wide, tall));
  Object.assign(context.canvas, { width: Math.ceil(wide * em), height: Math.ceil(tall * em) });
  choose(em);
  const anchor = { left: 1, center: wide / 2, right: wide - 1 }[align];
  for (const [row, line] of lines.entries()) context.fillText(line, anchor * em, (2 + row * line_spacing) * em);
  return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
}
