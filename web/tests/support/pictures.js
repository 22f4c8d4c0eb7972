// Screenshots, native pictures, and the differences between them.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { PNG } from "pngjs";
import { findDriver } from "./browser.js";
import { WEB } from "./server.js";

const TARGET = resolve(WEB, "..", process.env.CARGO_TARGET_DIR ?? "target");
/** Where pictures are left to be looked at. */
export const KEPT = join(TARGET, "tmp/web");
mkdirSync(KEPT, { recursive: true });

/** As in `crates/rinpa/tests/pictures`. */
const SQUARE = 4;
export const TOLERANCE = 10;

/** On the browser's own driver. Another rounds corners to other samples, which alone costs `still` 12 levels. */
export function rinpa(...words) {
  const env = { ...process.env, VK_DRIVER_FILES: findDriver() };
  return execFileSync(join(TARGET, "debug/rinpa"), words, { encoding: "utf8", stdio: "pipe", env });
}

export function presets() {
  return JSON.parse(rinpa("schema")).properties.extends.enum;
}

export function nativePicture(name, ...words) {
  const path = join(KEPT, `${name}-native.png`);
  rinpa("render", ...words, "--size", "384x216", "--samples", "4", "-o", path);
  return PNG.sync.read(readFileSync(path));
}

export async function screenshot(page, name) {
  // A frame that the GPU has finished reaches the screen a tick or two later.
  await page.evaluate(async () => {
    for (let tick = 0; tick < 3; tick++) await new Promise(requestAnimationFrame);
  });
  const bytes = await page.screenshot();
  if (name) writeFileSync(join(KEPT, `${name}.png`), bytes);
  return PNG.sync.read(bytes);
}

export function pixel({ data, width }, x, y) {
  return [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
}

export function flatPng(color, side = 4) {
  const data = Buffer.from(Array(side * side).fill(color).flat());
  return PNG.sync.write({ width: side, height: side, data });
}

/** The most that any square's colour differs by, under a triangular filter. */
export function worstDifference(one, other) {
  let worst = 0;
  const reach = (middle, size) =>
    Array.from({ length: 2 * SQUARE }, (_, step) => middle - SQUARE + step)
      .filter((at) => at >= 0 && at < size)
      .map((at) => [at, 1 - Math.abs(at + 0.5 - middle) / SQUARE]);
  for (let y = SQUARE / 2; y < one.height; y += SQUARE) {
    for (let x = SQUARE / 2; x < one.width; x += SQUARE) {
      const taps = reach(y, one.height).flatMap(([row, down]) =>
        reach(x, one.width).map(([column, across]) => [4 * (row * one.width + column), down * across]),
      );
      const weight = taps.reduce((sum, [, share]) => sum + share, 0);
      for (let channel = 0; channel < 3; channel++) {
        const gap = ([at, share]) => (one.data[at + channel] - other.data[at + channel]) * share;
        worst = Math.max(worst, Math.abs(taps.reduce((sum, tap) => sum + gap(tap), 0)) / weight);
      }
    }
  }
  return Math.round(worst);
}
