// The playground, used as a visitor would use it. Growing is slow in software, so the tests share a page.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { PNG } from "pngjs";
import { launch } from "./support/browser.js";
import { dropFiles } from "./support/dropping.js";
import { rinpa } from "./support/pictures.js";
import { serve, WEB } from "./support/server.js";

const PYRAMID = "v 1 0 0\nv 0 1 0\nv -1 -1 0\nv 0 0 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\nf 3 2 1\n";
const MODEL = "it's #1 & 100%.obj";

const folder = mkdtempSync(join(tmpdir(), "rinpa-playground-"));
const thrown = [];
let server;
let browser;
let page;

before(async () => {
  server = await serve(join(WEB, "site"));
  // With no adapter, so that one back end is there and one is not.
  browser = await launch({ webgpu: false });
  // A small phone that wants no motion, so that few pixels are drawn.
  page = await browser.newPage({ viewport: { width: 320, height: 400 }, reducedMotion: "reduce" });
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => thrown.push(error.message));
  await page.goto(`${server.origin}/?preset=pond`);
  await press("radio", "Still");
  await drop(MODEL, PYRAMID);
  await press("radio", "Z");
  await page.getByRole("textbox", { name: "Seed" }).fill("42");
  await press("tab", "Paint");
  await press("radio", "Night");
  await press("tab", "Settings");
  await grown();
});
afterEach(() => assert.deepEqual(thrown.splice(0), []));
after(async () => {
  await browser.close();
  server.close();
  rmSync(folder, { recursive: true });
});

function grown() {
  return page.waitForFunction(() => garden.status === "ready");
}

function press(role, name) {
  return page.getByRole(role, { name, exact: true }).click();
}

async function download(name) {
  const [saved] = await Promise.all([page.waitForEvent("download"), press("button", name)]);
  const path = join(folder, saved.suggestedFilename());
  await saved.saveAs(path);
  return path;
}

function drop(name, text) {
  return dropFiles(page, { [name]: text });
}

test("the downloads describe the garden that was made", async () => {
  assert.equal(await page.getByRole("slider", { name: "Koi" }).count(), 0);
  await page.getByRole("slider", { name: "Wind direction" }).press("Home");
  await page.keyboard.press("ArrowLeft");
  // One that is moved and moved back has not changed.
  await page.getByRole("slider", { name: "Strength" }).press("ArrowRight");
  await page.keyboard.press("ArrowLeft");
  await grown();
  assert.equal(await page.evaluate(() => garden.get("wind.direction")), 355);

  await press("tab", "Save");
  const picture = PNG.sync.read(readFileSync(await download("Download the picture")));
  assert.equal(picture.width, 320);
  assert.ok(new Set(picture.data).size > 100, "the picture is flat");

  assert.equal(readFileSync(await download("Download the garden as a GLB")).toString("latin1", 0, 4), "glTF");

  const scene = await download("Download the scene file");
  const sections = [
    'version = 1\nextends = "still"\nseed = 42',
    `[host]\nmodel = "${MODEL}"\nup = "z"`,
    '[look]\npalette = "night"',
    "[wind]\ndirection = 355\n",
  ];
  assert.equal(readFileSync(scene, "utf8"), sections.join("\n\n"));
  writeFileSync(join(folder, MODEL), PYRAMID);
  const census = ({ seed, host, flowers, vines }) => [seed, host.triangles, flowers.count, vines.count];
  const shown = await page.evaluate(() => garden.info);
  assert.deepEqual(census(JSON.parse(rinpa("info", scene, "--json"))), census(shown));

  const attributesIn = (markup) => {
    const embedded = new DOMParser().parseFromString(markup, "text/html").querySelector("rinpa-garden");
    return Object.fromEntries([...embedded.attributes].map(({ name, value }) => [name, value]));
  };
  const snippet = readFileSync(await download("Download the snippet"), "utf8");
  assert.deepEqual(await page.evaluate(attributesIn, snippet), {
    scene: "still",
    model: "it's%20%231%20%26%20100%25.obj",
    palette: "night",
    seed: "42",
    settings: 'host.up="z"; wind.direction=355',
    style: "display: block; aspect-ratio: 1.778",
    orbit: "",
  });
});

test("p shows the times of passes", async () => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await press("tab", "Garden");
  await page.keyboard.press("p");
  await page.getByRole("row", { name: /^frame \d/ }).waitFor();
  await press("button", "Pause");
  await press("button", "Frame times");
  assert.ok(await page.locator("#times").isHidden());
});

test("the benchmark reports each way that it can end", async () => {
  const outcomeOf = async (meanwhile) => {
    await press("button", "Run the benchmark");
    await meanwhile?.();
    const outcome = await page.locator("#benchmark-outcome:not(:empty)").textContent();
    assert.ok(await page.locator("#garden").isVisible());
    assert.equal(await page.locator("rinpa-garden").count(), 1);
    return outcome;
  };
  await press("tab", "Measure");
  await page.emulateMedia({ reducedMotion: "reduce" });
  assert.match(await outcomeOf(), /reduced motion/);

  await page.emulateMedia({ reducedMotion: "no-preference" });
  for (const choice of ["WebGPU", "Above", "100K", "360p"]) await press("radio", choice);
  assert.match(await outcomeOf(), /WebGPU is not available/);
  await press("radio", "WebGL2");
  const cancel = async () => {
    assert.ok(await page.locator("#garden").isHidden());
    await press("button", "Cancel");
  };
  assert.match(await outcomeOf(cancel), /cancelled/);
  const hide = () => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  assert.match(await outcomeOf(hide), /void/);
  assert.match(await outcomeOf(), /Measured/);

  const [heading, ...runs] = await page.locator("#results tbody tr").all();
  assert.equal(await heading.textContent(), "Above · 100K blades · 640 × 360");
  assert.equal(runs.length, 1);
  const [median, p95, worst, frames] = (await runs[0].getByRole("cell").allTextContents()).map(Number);
  assert.ok(median > 0 && median <= p95 && p95 <= worst && frames >= 5);
});

test("a file that cannot be used is named as text, and the last model is kept", async () => {
  const notice = page.locator("#notice");
  await drop("<b>notes.txt", "");
  await notice.getByText("<b>notes.txt is not a model").waitFor();
  await drop("<b>broken.glb", "not a model");
  await notice.getByText("<b>broken.glb").waitFor();
  assert.equal(await page.locator("b").count(), 0);
  assert.equal(await page.evaluate(() => garden.model), MODEL);
});

test("a setting that needs a new garden waits until its slider is let go", async () => {
  await press("tab", "Settings");
  const settings = () => page.evaluate(() => garden.settings);
  await page.getByRole("slider", { name: "Flowers" }).hover({ position: { x: 2, y: 18 } });
  await page.mouse.down();
  assert.doesNotMatch(await settings(), /flowers/);
  await page.mouse.up();
  assert.match(await settings(), /flowers\.count=10$/);
  await press("button", "Reset these settings");
  assert.equal(await settings(), 'host.up="z"');
});
