// The packed tarball, as its users get it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { build, createServer } from "vite";
import { BACKENDS } from "./support/browser.js";
import { flatPng, pixel, screenshot } from "./support/pictures.js";
import { serve, WEB } from "./support/server.js";
import { flat, startSite } from "./support/site.js";

const site = startSite();
const project = mkdtempSync(join(tmpdir(), "rinpa project "));
const run = (program, ...words) => execFileSync(program, words, { cwd: project, encoding: "utf8" }).trim();

before(() => {
  const files = {
    "package.json": `{ "type": "module" }`,
    "index.html": `<body style="margin: 0"><script type="module" src="main.ts"></script>`,
    "main.ts": `import { type RinpaError } from "rinpa";
      import "rinpa";
      const garden = document.createElement("rinpa-garden");
      garden.addEventListener("ready", () => { document.title = garden.activeBackend ?? "" });
      garden.addEventListener("error", (event) => { document.title = (event.error satisfies RinpaError).message });
      garden.backend = location.search === "?webgpu" ? "webgpu" : "webgl2";
      garden.scene = "data:,${encodeURIComponent(flat("#336699"))}";
      garden.settings = 'growth=0; props=[{ model = "fern" }]';
      // @ts-expect-error
      garden.paused = "no";
      document.body.append(garden);`,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(project, name), text);
  run("npm", "install", "--offline", "--no-audit", `./${run("npm", "pack", "--silent", join(WEB, "dist"))}`);
});
after(() => rmSync(project, { recursive: true }));

async function assertShows(address) {
  for (const backend of BACKENDS) {
    const page = await site.browser.newPage();
    await page.goto(`${address}?${backend}`);
    await page.waitForFunction(() => document.title);
    assert.equal(await page.title(), backend);
    assert.deepEqual(pixel(await screenshot(page), 9, 9), [0x33, 0x66, 0x99]);
  }
}

test("it imports in Node, and its types hold", () => {
  assert.equal(run("node", "-e", `import("rinpa").then((all) => console.log(typeof all.RinpaGarden))`), "function");
  const tsc = join(WEB, "../node_modules/.bin/tsc");
  assert.equal(run(tsc, "--noEmit", "--strict", "--module", "nodenext", "main.ts"), "");
});

test("a server renders the React component's box, poster and settings", async () => {
  const [{ createElement }, { renderToString }] = await Promise.all([import("react"), import("react-dom/server")]);
  const { Garden } = await import("../dist/react.js");
  site.routes.set("/poster.png", flatPng([200, 0, 0, 255]));
  const props = { scene: "flat.toml", poster: "poster.png", maxFps: 5, paused: false, settings: { "wind.speed": 2 } };
  const page = await site.open(renderToString(createElement(Garden, props)), { script: "data:text/javascript," });
  assert.deepEqual(pixel(await screenshot(page), 380, 212), [200, 0, 0]);
  await page.evaluate(() => import("/rinpa.js").then(() => settled()));
  assert.deepEqual(await page.evaluate(() => [garden.maxFps, garden.paused, garden.get("wind.speed")]), [5, false, 2]);
  assert.deepEqual(pixel(await screenshot(page), 380, 212), [0x33, 0x66, 0x99]);
});

test("it works in a Vite build, under any base", async (context) => {
  await build({ root: project, base: "/dist/", logLevel: "error" });
  const built = await serve(project);
  context.after(built.close);
  await assertShows(`${built.origin}/dist/`);
});

test("it works on Vite's development server", { skip: !process.env.RINPA_TEST_ALL }, async (context) => {
  const vite = await createServer({ root: project, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
  context.after(() => vite.close());
  await vite.listen();
  await assertShows(vite.resolvedUrls.local[0]);
});

test("it works from another origin, as from a CDN", async (context) => {
  const cdn = await serve();
  context.after(cdn.close);
  const page = await site.show(`<rinpa-garden scene="flat.toml">`, { script: `${cdn.origin}/rinpa.js` });
  assert.deepEqual(pixel(await screenshot(page), 9, 9), [0x33, 0x66, 0x99]);
});
