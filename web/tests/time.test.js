// Keyframes, scrolling, and a host that plays.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BACKENDS } from "./support/browser.js";
import { KEPT, nativePicture, pixel, screenshot, TOLERANCE, worstDifference } from "./support/pictures.js";
import { until, startSite } from "./support/site.js";

const site = startSite();

const FADE = `look = { mist = 0, weave.enabled = false }
  keyframes = [{ look.background = "#000000" }, { time = 50, look.background = "#ffffff" }]`;

/** A square that doubles in height in two seconds. */
function stretching() {
  const floats = [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 2, 1, 1, 1, 1, 2, 1];
  const uri = `data:application/octet-stream;base64,${Buffer.from(new Float32Array(floats).buffer).toString("base64")}`;
  const accessor = (first, count, type) => ({ bufferView: 0, byteOffset: 4 * first, componentType: 5126, count, type });
  return JSON.stringify({
    asset: { version: "2.0" },
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    animations: [{ channels: [{ sampler: 0, target: { node: 0, path: "scale" } }], samplers: [{ input: 1, output: 2 }] }],
    accessors: [accessor(0, 6, "VEC3"), accessor(18, 2, "SCALAR"), accessor(20, 2, "VEC3")],
    bufferViews: [{ buffer: 0, byteLength: 4 * floats.length }],
    buffers: [{ uri, byteLength: 4 * floats.length }],
  });
}

test("keyframes and a playing host are drawn as they are natively", async () => {
  const scene = `host = { model = "stretching.gltf", play = true }
    vines.plant = "ivy"
    keyframes = [{ growth = 0, camera.fill = 0.8 }, { time = 2, growth = 1, camera.fill = 0.5 }]`;
  for (const [name, text] of Object.entries({ "playing.toml": scene, "stretching.gltf": stretching() })) {
    site.routes.set(`/${name}`, text);
    writeFileSync(join(KEPT, name), text);
  }
  const native = nativePicture("playing", join(KEPT, "playing.toml"), "--time", "1.5");
  for (const backend of BACKENDS) {
    const page = await site.show(`<rinpa-garden scene="playing.toml" backend="${backend}" time="1.5" paused>`);
    const off = worstDifference(await screenshot(page, `playing-${backend}`), native);
    assert.ok(off <= TOLERANCE, `${backend} is off by ${off}`);
    assert.equal(site.requests.includes("/rinpa-webgpu-rest.wasm"), backend === "webgpu");
    await page.close();
  }
});

test("scrolling plays the keyframes, and a visitor who wants no motion sees their end", async () => {
  site.routes.set("/fade.toml", FADE);
  const page = await site.show(
    `<rinpa-garden scene="fade.toml" timeline="scroll" backend="webgl2" paused style="position: fixed"></rinpa-garden>
     <div style="height: calc(100vh + 1000px)"></div>`,
  );
  const shows = (level) => until(async () => Math.abs(pixel(await screenshot(page), 50, 50)[0] - level) <= 2);
  await shows(0);
  await page.evaluate(() => scrollTo(0, (document.documentElement.scrollHeight - innerHeight) / 2));
  await shows(99);
  assert.equal(await page.evaluate(() => garden.time), 0);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await shows(255);
});

test("`entry` plays them while the box comes into view", async () => {
  site.routes.set("/fade.toml", FADE);
  const page = await site.show(
    `<div style="height: 116px"></div><rinpa-garden scene="fade.toml" timeline="entry" backend="webgl2" paused style="height: 200px">`,
  );
  const shows = (level) => until(async () => Math.abs(pixel(await screenshot(page), 50, 200)[0] - level) <= 2);
  await shows(99);
  await page.evaluate(() => scrollTo(0, 100));
  await shows(255);
});

test('"now" takes the hour from the visitor\'s clock', async () => {
  const lightAt = async (hour) => {
    // These zones' signs are the reverse of their offsets.
    const offset = ((hour - new Date().getUTCHours() + 36) % 24) - 12;
    const timezoneId = `Etc/GMT${offset > 0 ? "-" : "+"}${Math.abs(offset)}`;
    const page = await site.show(`<rinpa-garden scene="flat.toml" settings="hour=now" backend="webgl2" paused>`, { timezoneId });
    return pixel(await screenshot(page), 50, 200)[1];
  };
  const [noon, midnight] = [await lightAt(12), await lightAt(0)];
  assert.ok(noon > midnight + 30, `${noon}, and ${midnight}`);
});

test("a GLB has the growth of the attribute, whatever keyframes give", async () => {
  site.routes.set("/keyed.toml", `props = [{ model = "fern" }]\nkeyframes = [{ growth = 1 }]`);
  const page = await site.show(`<rinpa-garden scene="keyed.toml" backend="webgl2" hidden paused>`);
  const [bare, keyed] = await page.evaluate(async () => {
    const sizes = [];
    for (const growth of [0, null]) {
      garden.growth = growth;
      sizes.push((await garden.toGlb()).size);
    }
    return sizes;
  });
  assert.ok(2 * bare < keyed, `${bare}, and ${keyed}`);
});
