// The browser draws what the command line draws.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { BACKENDS } from "./support/browser.js";
import {
  KEPT,
  nativePicture,
  pixel,
  presets,
  rinpa,
  screenshot,
  TOLERANCE,
  worstDifference,
} from "./support/pictures.js";
import { WEB } from "./support/server.js";
import { flat, ready, startSite } from "./support/site.js";

const site = startSite();
const MOST_GZIPPED_BYTES = { webgpu: 500_000, webgl2: 1_200_000 };
const MOST_FOR_A_POND = 400_000;
/** Between them these have every layer, and `garden` fetches the most. `cargo xtask test --all` takes every preset. */
const USUAL_PRESETS = ["garden", "ruin", "snow", "rain", "pond"];
/** Other tests draw what these have on WebGL2. */
const USUALLY_WEBGPU_ALONE = process.env.RINPA_TEST_ALL ? [] : ["ruin", "snow"];
const PLANTS = {
  garden: ["dahlia", "iris", "maple", "rose", "tendril"],
  irises: ["iris"],
  blossom: ["bamboo-grass", "cherry", "dandelion", "sedge"],
  wisteria: ["sedge", "wisteria"],
  stream: ["chrysanthemum", "maple", "sedge"],
  pines: ["pine"],
  ruin: ["bamboo-grass", "fern", "ivy", "pine"],
  moon: ["chrysanthemum", "morning-glory", "pampas", "sedge"],
  snow: ["bamboo-grass", "camellia", "plum"],
  rain: ["iris", "willow"],
  still: ["dahlia", "rose", "tendril"],
  meadow: ["bush-clover", "maple"],
  pond: [],
};

for (const preset of process.env.RINPA_TEST_ALL ? presets() : USUAL_PRESETS) {
  test(`${preset} matches the native picture and garden, within the download's limit`, async (context) => {
    const native = nativePicture(preset, preset, "--time", "1");
    const { fingerprint } = JSON.parse(rinpa("info", preset, "--json"));
    for (const backend of USUALLY_WEBGPU_ALONE.includes(preset) ? ["webgpu"] : BACKENDS) {
      const page = await site.show(`<rinpa-garden scene="${preset}" backend="${backend}" time="1" paused>`);
      const off = worstDifference(await screenshot(page, `${preset}-${backend}`), native);
      const fetched = site.requests.filter((path) => path !== "/index.html");
      const bytes = fetched.reduce((sum, path) => sum + gzipSync(readFileSync(join(WEB, "dist", path))).length, 0);
      context.diagnostic(`${backend}: off by ${off}, ${bytes} bytes gzipped`);
      assert.ok(off <= TOLERANCE, `${backend} is off by ${off}`);
      assert.equal(await page.evaluate(() => garden.info.fingerprint), fingerprint);
      const plants = PLANTS[preset].map((name) => `/plants/${name}.toml`);
      const parts = backend === "webgpu" && preset !== "pond" ? ["/rinpa-webgpu-land.wasm"] : [];
      const code = ["/rinpa.js", "/rinpa-unpacker.wasm", `/rinpa-${backend}.js`, `/rinpa-${backend}.wasm`];
      assert.deepEqual(fetched.toSorted(), [...plants, ...parts, ...code].toSorted());
      const most = backend === "webgpu" && preset === "pond" ? MOST_FOR_A_POND : MOST_GZIPPED_BYTES[backend];
      assert.ok(bytes < most, `${backend} fetches ${bytes} bytes`);
      await page.close();
    }
    assert.notEqual(JSON.parse(rinpa("info", preset, "--json", "--seed", "77")).fingerprint, fingerprint);
  });
}

test("every built-in plant, and one from a file, grows as it does natively", async () => {
  const names = JSON.parse(rinpa("plants", "--json")).map(({ name }) => name);
  const props = (models) => `props = [${models.map((model) => `{ model = "${model}" }`)}]`;
  site.routes.set("/own.toml", rinpa("plants", names[0]));
  // Ungrown, they cost nothing to draw.
  site.routes.set("/all.toml", `growth = 0\n${props([...names, "own.toml"])}`);
  const page = await site.show(`<rinpa-garden scene="all.toml" backend="webgl2" paused>`);
  const native = JSON.parse(rinpa("info", "pond", "--json", "--seed", "1", "--set", props(names)));
  const organs = (info) => info.props.map((prop) => prop.organs);
  const found = organs(await page.evaluate(() => garden.info));
  assert.deepEqual(found.slice(0, -1), organs(native));
  assert.ok(found.at(-1) > 0);
});

test("mixed climbers, a stroke and moss grow and are drawn as they are natively", async () => {
  const scene = `host.model = "astronaut"
    moss = {}
    vines = { plant = ["ivy", "wisteria"], strokes = [{ plant = "morning-glory", points = [[0, 0.4, 0.2]] }] }`;
  site.routes.set("/overgrown.toml", scene);
  const file = join(KEPT, "overgrown.toml");
  writeFileSync(file, scene);
  const page = await site.show(`<rinpa-garden scene="overgrown.toml" backend="webgl2" paused>`);
  assert.equal(
    await page.evaluate(() => garden.info.fingerprint),
    JSON.parse(rinpa("info", file, "--json")).fingerprint,
  );
  const off = worstDifference(await screenshot(page, "overgrown-webgl2"), nativePicture("overgrown", file));
  assert.ok(off <= TOLERANCE, `it is off by ${off}`);
});

for (const backend of BACKENDS) {
  test(`a flat colour is exact on ${backend}`, async () => {
    const page = await site.show(`<rinpa-garden scene="flat.toml" backend="${backend}" paused>`);
    for (const color of ["#336699", "#ede4d3", "#02050a"]) {
      site.routes.set(`/${color.slice(1)}.toml`, flat(color));
      await page.evaluate((scene) => garden.setAttribute("scene", scene), `${color.slice(1)}.toml`);
      await ready(page);
      const [found, wanted] = [pixel(await screenshot(page), 100, 100), Buffer.from(color.slice(1), "hex")];
      assert.ok(
        found.every((level, channel) => Math.abs(level - wanted[channel]) <= 1),
        `${color}: ${found}`,
      );
    }
  });

  test(`a transparent garden shows the page, with no fringe, on ${backend}`, async () => {
    // Any of this background that was left in an edge would show as green.
    const look = `look = { background = "#00ff00", weave.enabled = false }`;
    site.routes.set("/cut-out.toml", `${look}\nhost.model = "astronaut"`);
    const page = await site.show(`<rinpa-garden scene="cut-out.toml" backend="${backend}" transparent paused>`);
    const over = async (color) => {
      await page.evaluate((color) => document.body.style.setProperty("background", color), color);
      return screenshot(page, `transparent-${color}-${backend}`);
    };
    const [black, white] = [await over("black"), await over("white")];
    assert.deepEqual([pixel(black, 3, 3), pixel(white, 3, 3)].flat(), [0, 0, 0, 255, 255, 255]);
    const counts = { solid: 0, partly: 0, green: 0 };
    for (let at = 0; at < black.data.length; at += 4) {
      const [red, green, blue] = black.data.subarray(at, at + 3);
      const shownThrough = white.data[at] - red;
      counts.solid += shownThrough === 0;
      counts.partly += shownThrough > 10 && shownThrough < 245;
      counts.green += green > Math.max(red, blue) + 12;
    }
    assert.ok(counts.solid > 3000 && counts.partly > 1000 && counts.green === 0, JSON.stringify(counts));
  });

  test(`a picture can be taken at any size on ${backend}`, async () => {
    const scene = `scene="pond" backend="${backend}" time="1" paused style="width: 192px"`;
    const page = await site.show(`<rinpa-garden ${scene}>`);
    const shown = await screenshot(page);
    const bytes = await page.evaluate(async () => [...(await (await garden.toBlob({ width: 384 })).bytes())]);
    const picture = PNG.sync.read(Buffer.from(bytes));
    assert.deepEqual([picture.width, picture.height], [384, 216]);
    assert.ok(worstDifference(picture, nativePicture("pond", "pond", "--time", "1")) <= TOLERANCE);
    assert.equal(worstDifference(await screenshot(page), shown), 0);
    await assert.rejects(
      page.evaluate(() => garden.toBlob({ width: 1e6 })),
      /each side of a picture/,
    );
  });
}
