// The playground keeps a visitor's work: in its address, in the browser, and in its history.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { launch } from "./support/browser.js";
import { dropFiles } from "./support/dropping.js";
import { KEPT, pixel, rinpa, screenshot } from "./support/pictures.js";
import { serve, WEB } from "./support/server.js";
import { flat, until } from "./support/site.js";

const fault = (name) => readFileSync(join(WEB, "../crates/rinpa/tests/faults", name));
/** A scene that extends no preset, and draws quickly. */
const PLAIN = "#preset=&look.weave.enabled=false&sun.shadows=false";

const thrown = [];
let server;
let browser;
let page;

before(async () => {
  server = await serve(join(WEB, "site"));
  browser = await launch({ webgpu: false });
});
afterEach(async () => {
  await page.close();
  assert.deepEqual(thrown.splice(0), []);
});
after(async () => {
  await browser.close();
  server.close();
});

async function visit(address) {
  page = await browser.newPage({ viewport: { width: 320, height: 400 }, reducedMotion: "reduce" });
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => thrown.push(error.message));
  await page.goto(`${server.origin}/${address}`);
}

const press = (role, name) => page.getByRole(role, { name, exact: true }).click();
const shows = (holds, argument) => page.waitForFunction(`garden.status === "ready" && (${holds})(${JSON.stringify(argument)})`);
const notice = () => page.locator("#notice-lines").textContent();

async function download(name) {
  await press("tab", "Save");
  const [saved] = await Promise.all([page.waitForEvent("download"), press("button", name)]);
  const path = join(KEPT, saved.suggestedFilename());
  await saved.saveAs(path);
  return path;
}

test("a zip, a side file that comes later and a turned view outlast a reload, and can be undone", async () => {
  await visit(PLAIN);
  await shows(() => true);
  const zip = zipSync({
    "art/texture-tga.obj": fault("texture-tga.obj"),
    "art/texture-tga.mtl": fault("texture-tga.mtl"),
    "__MACOSX/art/._other.obj": strToU8("not a model"),
  });
  await dropFiles(page, { "art.zip": zip });
  await shows(() => garden.info.host);
  assert.match(await notice(), /check\.tga/);
  await dropFiles(page, { "check.tga": fault("check.tga") });
  await shows(() => garden.info.warnings.length === 0);
  assert.equal(await notice(), "");

  await page.locator("#garden").getByRole("application").press("ArrowLeft");
  await shows(() => garden.get("camera.position") && location.hash.includes("camera.position"));
  const position = await page.evaluate(() => garden.get("camera.position"));
  await press("button", "Undo");
  await shows(() => !garden.get("camera.position") && !location.hash.includes("camera.position"));
  await press("button", "Redo");
  await shows(() => location.hash.includes("camera.position"));

  await page.reload();
  await shows(() => garden.info.host && garden.info.warnings.length === 0);
  assert.deepEqual(await page.evaluate(() => garden.get("camera.position")), position);
  assert.match(readFileSync(await download("Download the scene file"), "utf8"), /\[camera\]\nposition = /);
  assert.match(await page.locator("#snippet").textContent(), /camera\.position=/);
});

test("another preset keeps the seed and the settings, and a download waits for it", async () => {
  await visit("#preset=pond&seed=42&wind.strength=0.9&pond.koi=2&growth=0");
  await shows(() => garden.info.pond.koi === 2);
  await press("radio", "Pines");
  const scene = await download("Download the scene file");
  assert.ok(scene.endsWith("rinpa-pines.toml"));
  const info = await page.evaluate(() => ({ ...garden.info, strength: garden.get("wind.strength") }));
  assert.deepEqual([info.seed, info.pond, info.strength.toFixed(1)], [42, undefined, "0.9"]);
  const size = await page.evaluate(() => `${garden.offsetWidth}x${garden.offsetHeight}`);
  assert.equal(JSON.parse(rinpa("info", scene, "--json", "--size", size)).fingerprint, info.fingerprint);

  await press("tab", "Paint");
  await page.getByRole("combobox", { name: "Season" }).selectOption("Winter");
  await press("radio", "Silk");
  await shows(() => garden.get("season") === "winter" && garden.get("look.palette") === "silk");
});

test("a dropped scene file opens, and a mistake in one is named until it is mended", async () => {
  await visit(PLAIN);
  await dropFiles(page, { "mine.toml": "[wind]\nstrenght = 1" });
  await until(async () => /strenght/.test(await notice()));
  await dropFiles(page, { "mine.toml": Buffer.from(`\ufeff${flat("#336699")}`, "utf16le") });
  await shows(() => garden.get("look.lit") === false);
  assert.deepEqual([pixel(await screenshot(page), 20, 20), await notice()], [[0x33, 0x66, 0x99], ""]);
});

test("an address cannot fetch from another site, nor put markup in the page", async (context) => {
  const other = await serve();
  context.after(other.close);
  await visit(`${PLAIN}&host.model=${other.origin}/<b>.glb`);
  await until(async () => /another site/.test(await notice()));
  assert.deepEqual([other.requests, await page.locator("b").count()], [[], 0]);
});

test("a reveal is saved as a video that grows", async () => {
  await visit(`${PLAIN}&shape=1&props=[{"model":"fern"}]&camera.position=[0,1,2]&camera.target=[0,0.3,0]`);
  await shows(() => true);
  await page.setViewportSize({ width: 320, height: 300 });
  const film = await download("Download the video");
  const options = "-vf scale=32:32 -pix_fmt gray -f rawvideo -".split(" ");
  const frames = execFileSync("ffmpeg", ["-v", "error", "-i", film, ...options]);
  const darkest = (frame) => Math.min(...frames.subarray(1024 * frame, 1024 * (frame + 1)));
  assert.equal(frames.length, 150 * 1024);
  assert.ok(darkest(149) < darkest(0) - 30, `${darkest(0)}, then ${darkest(149)}`);
});
