// Has the browser draw words in one of the visitor's fonts, whose files a page cannot read.

import type { TextRequest } from "./requests.js";

const LARGEST_EM = 400;
/** The most pixels along a side. */
const LONGEST = 4000;
/** The share of a line's height that lies above its baseline, as in `words.rs`. */
const ASCENT = 0.75;

export function drawWords(request: TextRequest, family: string): ImageData {
  const { text, font_weight, italic, letter_spacing, line_spacing, line_sizes, align } = request;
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
  // Sizes and places are in ems of the largest line.
  const largest = Math.max(...lines.map((_, row) => line_sizes[row] ?? 1));
  const size = (row: number): number => (line_sizes[row] ?? 1) / largest;
  let baseline = 2;
  const placed = lines.map((line, row) => {
    if (row) baseline += line_spacing * ((1 - ASCENT) * size(row - 1) + ASCENT * size(row));
    return { line, size: size(row), baseline };
  });
  choose(LARGEST_EM);
  // With one to spare all round for whatever overhangs.
  const wide = Math.max(...placed.map(({ line, size }) => context.measureText(line).width * size)) / LARGEST_EM + 2;
  const tall = baseline + 1;
  const em = Math.min(LARGEST_EM, LONGEST / Math.max(wide, tall));
  Object.assign(context.canvas, { width: Math.ceil(wide * em), height: Math.ceil(tall * em) });
  const anchor = { left: 1, center: wide / 2, right: wide - 1 }[align];
  for (const { line, size, baseline } of placed) {
    choose(size * em);
    context.fillText(line, anchor * em, baseline * em);
  }
  return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
}
