// Times the web element in Chromium, from the start of navigation, on both back ends. Each run has a new browser.
// Usage: node bench/element.mjs CHROMIUM DIST PRESET...

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

const [executablePath, dist, ...presets] = process.argv.slice(2);
const FLAGS = [
  ...["--enable-gpu", "--ignore-gpu-blocklist", "--use-angle=vulkan", "--enable-features=Vulkan"],
  ...["--disable-vulkan-surface", "--enable-unsafe-webgpu", "--disable-background-networking"],
];
const TYPES = { ".js": "text/javascript", ".wasm": "application/wasm" };
const WATCHED_MS = 1500;

const pageOf = (preset, backend) => `<body style="margin: 0; background: #f0f">
  <rinpa-garden scene="${preset}" backend="${backend}" fixed-resolution style="height: 1080px"></rinpa-garden>
  <script>
    const garden = document.querySelector("rinpa-garden");
    window.ready = new Promise((resolve, reject) => {
      garden.addEventListener("ready", () => resolve(performance.now()));
      garden.addEventListener("error", ({ error }) => reject(error));
    });
  </script>
  <script type="module" src="rinpa.js"></script>`;

let [page, fetched] = ["", []];
const server = createServer(({ url }, response) => {
  const path = new URL(url, "http://localhost").pathname;
  if (path === "/") return response.setHeader("content-type", "text/html").end(page);
  if (!extname(path) || path.endsWith(".ico")) return response.writeHead(404).end();
  fetched.push(readFileSync(join(dist, path)));
  response.setHeader("content-type", TYPES[extname(path)] ?? "text/plain").end(fetched.at(-1));
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));

/** Runs in the page. The time of the first of the screen's frames that is neither blank nor the page's magenta. */
async function firstPicture(frames) {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  for (const { data, metadata } of frames) {
    context.drawImage(await createImageBitmap(await (await fetch(`data:image/png;base64,${data}`)).blob()), 0, 0, 1, 1);
    const [red, green, blue] = context.getImageData(0, 0, 1, 1).data;
    if (red + blue < 505 && red + green + blue > 0) return 1000 * metadata.timestamp - performance.timeOrigin;
  }
}

/** Runs in the page. */
async function frameRate(milliseconds) {
  let count = 0;
  document.querySelector("rinpa-garden").addEventListener("frame", () => count++);
  await new Promise((later) => setTimeout(later, milliseconds));
  return (1000 * count) / milliseconds;
}

async function run(preset, backend) {
  [page, fetched] = [pageOf(preset, backend), []];
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  const tab = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  const [session, frames] = [await tab.context().newCDPSession(tab), []];
  session.on("Page.screencastFrame", (frame) => {
    frames.push(frame);
    session.send("Page.screencastFrameAck", { sessionId: frame.sessionId }).catch(() => {});
  });
  await session.send("Page.startScreencast", { format: "png", maxWidth: 32, maxHeight: 18 });
  await tab.goto(`http://127.0.0.1:${server.address().port}/`);
  const ready = await tab.evaluate("ready");
  await tab.waitForTimeout(200);
  await session.send("Page.stopScreencast");
  const [rate, first] = [await tab.evaluate(frameRate, WATCHED_MS), await tab.evaluate(firstPicture, frames)];
  await browser.close();
  const bytes = fetched.reduce((sum, file) => sum + gzipSync(file).length, 0);
  return [first, ready, rate, bytes / 1000].map(Math.round);
}

console.log("preset\tback end\tfirst picture, ms\tready, ms\tframes a second\tkB gzipped");
for (const preset of presets) {
  for (const backend of ["webgpu", "webgl2"]) console.log([preset, backend, ...(await run(preset, backend))].join("\t"));
}
server.close();
