// What a scene may ask for besides a plain model, and the GLB that a page can ask for in return.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { validateBytes } from "gltf-validator";
import { PNG } from "pngjs";
import { poster } from "./support/models.js";
import { flatPng, KEPT, nativePicture, rinpa, screenshot, TOLERANCE, worstDifference } from "./support/pictures.js";
import { startSite } from "./support/site.js";

const site = startSite();
const REAL_FILES = process.env.RINPA_TEST_DATA;

/** Shows a scene from the same files as the command line, which it must match. Returns the modules that it fetched. */
async function assertAsNative(name, scene, files) {
  for (const [file, body] of Object.entries({ ...files, [`${name}.toml`]: scene })) {
    site.routes.set(`/${file}`, body);
    writeFileSync(join(KEPT, file), body);
  }
  const page = await site.show(`<rinpa-garden scene="${name}.toml" time="1" paused>`);
  const path = join(KEPT, `${name}.toml`);
  const { fingerprint, warnings } = await page.evaluate(() => garden.info);
  assert.deepEqual([fingerprint, warnings], [JSON.parse(rinpa("info", path, "--json")).fingerprint, []]);
  const off = worstDifference(await screenshot(page, name), nativePicture(name, path, "--time", "1"));
  assert.ok(off <= TOLERANCE, `${name} is off by ${off}`);
  return site.requests.flatMap((request) => /^\/rinpa-(?!webg|unpacker)(.*)\.wasm$/.exec(request)?.[1] ?? []);
}

test("an SVG, and words in a font file, grow as they do natively", async () => {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3" fill="none" stroke="#c33"/></svg>`;
  const font = readFileSync(execFileSync("fc-match", ["-f", "%{file}", "DejaVu Serif"], { encoding: "utf8" }));
  const scene = `host = { text = "Aé", font = "a.ttf" }\nhosts = [{ model = "ring.SVG", position = [2.2, 0] }]`;
  assert.deepEqual(await assertAsNative("shapes", scene, { "ring.SVG": svg, "a.ttf": font }), ["shapes"]);
});

const fault = (name) => readFileSync(new URL(`../../crates/rinpa/tests/faults/${name}`, import.meta.url));

test("a TGA texture, a z-up STL and a scene in UTF-16 are read as they are natively", async () => {
  const names = ["texture-tga.obj", "texture-tga.mtl", "check.tga", "zup.stl", "toon-hull.glb"];
  const scene = `\ufeffhost.model = "texture-tga.obj"
    hosts = [{ model = "zup.stl", position = [2, 0] }, { model = "toon-hull.glb", position = [-2.5, 0] }]`;
  const files = Object.fromEntries(names.map((name) => [name, fault(name)]));
  assert.deepEqual(await assertAsNative("exporters", Buffer.from(scene, "utf16le"), files), ["models", "images"]);
});

test("a PNG logo is traced as it is natively", async () => {
  const alpha = (at) => (Math.hypot((at % 64) - 32, (at >> 6) - 32) < 25 ? 255 : 0);
  const data = Buffer.from(Array.from({ length: 64 * 64 }, (_, at) => [20, 33, 61, alpha(at)]).flat());
  const files = { "disc.png": PNG.sync.write({ width: 64, height: 64, data }) };
  assert.deepEqual(await assertAsNative("bitmap", `host.model = "disc.png"`, files), ["shapes"]);
});

test("a model fetches nothing outside its folder, unless the scene allows that", async () => {
  for (const name of ["model/texture.gltf", "private/photo.png"]) site.routes.set(`/${name}`, fault(`outside/${name}`));
  const warningsWith = async (settings) => {
    const page = await site.show(`<rinpa-garden scene="flat.toml" model="model/texture.gltf" settings="${settings}" paused>`);
    return [await page.evaluate(() => garden.info.warnings.join()), site.requests.includes("/private/photo.png")];
  };
  const [refusal, wasFetched] = await warningsWith("");
  assert.ok(refusal.includes("`assets`") && !wasFetched, refusal);
  assert.deepEqual(await warningsWith("assets=['private']"), ["", true]);
  assert.match((await warningsWith("assets=['private'];vines.climb=0"))[0], /no vines grew/);
});

test("words in one of the visitor's fonts have the shape that they have natively", async () => {
  const settings = ["host.text=Garden", "host.font=DejaVu Sans", "vines.enabled=false", "flowers.enabled=false"];
  const page = await site.show(`<rinpa-garden scene="still" settings="${settings.join(";")}" paused>`);
  const { size } = await page.evaluate(() => garden.info.host);
  const native = JSON.parse(rinpa("info", "still", "--json", ...settings.flatMap((setting) => ["--set", setting])));
  await screenshot(page, "traced");
  assert.ok(size.every((side, axis) => Math.abs(side / native.host.size[axis] - 1) < 0.04), `${size} ${native.host.size}`);
});

test("text in an SVG is drawn in the visitor's font", async () => {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 30"><circle cx="12" cy="15" r="10"/>
    <text x="26" y="24" font-family="DejaVu Sans" font-size="24">Ada</text></svg>`;
  const path = join(KEPT, "lettered.svg");
  site.routes.set("/lettered.svg", svg);
  writeFileSync(path, svg);
  const page = await site.show(`<rinpa-garden scene="lettered.svg" settings="growth=0" paused>`);
  const [{ size }, native] = [await page.evaluate(() => garden.info.host), JSON.parse(rinpa("info", path, "--json")).host];
  assert.ok(Math.abs(size[1] / native.size[1] - 1) < 0.04, `${size} ${native.size}`);
});

test("a JPEG texture is not turned by its EXIF", async () => {
  const stone = fault("stone.jpg");
  // Big-endian TIFF with one tag: an orientation of 3, which is upside down.
  const exif = Buffer.from("ffe100224578696600004d4d002a00000008000101120003000000010003000000000000", "hex");
  const { obj, mtl } = poster("turned.mtl", "turned.jpg");
  const files = { "turned.obj": obj, "turned.mtl": mtl, "turned.jpg": Buffer.concat([stone.subarray(0, 2), exif, stone.subarray(2)]) };
  await assertAsNative("turned", `host.model = "turned.obj"`, files);
});

test("the browser decodes height and density maps", async () => {
  const data = Buffer.from(Array.from({ length: 64 }, (_, at) => [...Array(3).fill(((at % 8) * (at >> 3) * 37) % 256), 255]).flat());
  const scene = `ground.height_map.image = "map.png"\nmeadow = { blades = 20_000, size = 16, density_map.image = "map.png" }
    props = [{ model = "shrub", position = [2, -4] }]`;
  assert.deepEqual(await assertAsNative("maps", scene, { "map.png": PNG.sync.write({ width: 8, height: 8, data }) }), []);
});

test("compressed models and a baked bloom look as they do natively", { skip: !REAL_FILES }, async () => {
  const read = (...path) => readFileSync(join(REAL_FILES, ...path));
  const models = { "a.glb": read("models/CesiumBalloonKTX2.glb"), "b.gltf": read("models/kenney-tree-draco.gltf") };
  const hosts = `host.model = "a.glb"\nhosts = [{ model = "b.gltf", position = [2, 0] }]`;
  assert.deepEqual(await assertAsNative("compressed", hosts, models), ["models", "ktx2"]);
  const cloth = readdirSync(join(REAL_FILES, "vat/openvat-cloth")).map((name) => [name, read("vat/openvat-cloth", name)]);
  const flowers = `flowers = { count = 6, species = [{ bloom = "Cloth.glb", up = "-y" }] }`;
  assert.deepEqual(await assertAsNative("bloom", flowers, Object.fromEntries(cloth)), ["blooms"]);
});

test("a garden becomes a valid GLB, and goes on showing", async () => {
  const { obj, mtl } = poster("a.mtl", "a.png");
  site.routes.set("/a.obj", obj).set("/a.mtl", mtl).set("/a.png", flatPng([200, 40, 10, 255]));
  site.routes.set("/small.toml", `host.model = "a.obj"\nflowers.count = 5\nmeadow.blades = 9000\n[pond]\nposition = [4, 0]`);
  const page = await site.show(`<rinpa-garden scene="small.toml" time="2">`);
  assert.ok(!site.requests.includes("/rinpa-export.wasm"));
  const encoded = await page.evaluate(async () => (await (await garden.toGlb({ radius: 3 })).bytes()).toBase64());
  const bytes = Buffer.from(encoded, "base64");
  assert.equal((await validateBytes(new Uint8Array(bytes))).issues.numErrors, 0);
  const { nodes, scenes, images } = JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)));
  const layers = nodes[scenes[0].nodes[0]].children.map((child) => nodes[child].name);
  assert.deepEqual(layers.slice(0, 4), ["host", "flowers", "pond", "meadow"]);
  assert.ok(images.length > 0);
  await assert.rejects(page.evaluate(() => garden.toGlb({ radius: -1 })), /radius must be above 0/);
  await page.evaluate(() => nextFrame());
});
