// Headless Chromium, drawing on both back ends in software.

import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { chromium } from "playwright-core";

export const BACKENDS = ["webgpu", "webgl2"];

const WEBGL2 = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
const WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];

function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const onPath = ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  const path = process.env.RINPA_CHROMIUM ?? onPath;
  if (!path) throw new Error("install Chromium, or name it in RINPA_CHROMIUM");
  return path;
}

/** Without `webgpu`, there is a `navigator.gpu` with no adapter behind it. */
export function launch({ webgpu = true } = {}) {
  return chromium.launch({ executablePath: findChromium(), args: webgpu ? [...WEBGL2, ...WEBGPU] : WEBGL2 });
}

/** The Vulkan driver that Chromium draws with. On Debian the program on the path is only a script. */
export function findDriver() {
  const folders = [dirname(realpathSync(findChromium())), "/usr/lib/chromium"];
  return folders.map((folder) => join(folder, "vk_swiftshader_icd.json")).find(existsSync);
}
