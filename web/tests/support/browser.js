// Headless Chromium, drawing on both back ends in software.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export const BACKENDS = ["webgpu", "webgl2"];

const WEBGL2 = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
const WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];

/** Without `webgpu`, there is a `navigator.gpu` with no adapter behind it. */
export function launch({ webgpu = true } = {}) {
  const folders = process.env.PATH.split(delimiter);
  const onPath = ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  const executablePath = process.env.RINPA_CHROMIUM ?? onPath;
  if (!executablePath) throw new Error("install Chromium, or name it in RINPA_CHROMIUM");
  return chromium.launch({ executablePath, args: webgpu ? [...WEBGL2, ...WEBGPU] : WEBGL2 });
}
