// When it draws, and how much.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BACKENDS } from "./support/browser.js";
import { screenshot, worstDifference } from "./support/pictures.js";
import { framesDuring, until, startSite } from "./support/site.js";

const site = startSite();

function setTabHidden(value) {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}

const WAYS_TO_REST = {
  paused: (on) => garden.toggleAttribute("paused", on),
  "off screen": (on) => scrollTo(0, on ? 1000 : 0),
  "display: none": (on) => garden.toggleAttribute("hidden", on),
  "visibility: hidden": (on) => document.body.style.setProperty("visibility", on ? "hidden" : ""),
  "no size": (on) => garden.style.setProperty("height", on ? "0" : ""),
  "in a hidden tab": setTabHidden,
};

for (const backend of BACKENDS) {
  test(`it draws nothing while it is paused or cannot be seen, on ${backend}`, async () => {
    const body = `<rinpa-garden scene="flat.toml" backend="${backend}"></rinpa-garden><p style="height: 2000px">`;
    const page = await site.show(body);
    for (const [way, rest] of Object.entries(WAYS_TO_REST)) {
      await page.evaluate(rest, true);
      await until(async () => (await framesDuring(page, 10)) === 0);
      const time = await page.evaluate(() => garden.time);
      assert.equal(await framesDuring(page, 20), 0, way);
      await page.evaluate(() => {
        window.resumed = nextFrame();
      });
      await page.evaluate(rest, false);
      assert.equal(await page.evaluate(async () => (await resumed).time), time, way);
      await until(async () => (await framesDuring(page, 10)) > 0);
    }
  });
}

test("it keeps to its frame rate", async () => {
  // The page's ticks are numbered as a 144 Hz display's, however fast they really come.
  const prepare = () => {
    const [request, stamps] = [requestAnimationFrame, new Map()];
    window.requestAnimationFrame = (callback) =>
      request((now) => callback(stamps.get(now) ?? stamps.set(now, (stamps.size * 1000) / 144).get(now)));
  };
  const page = await site.show(`<rinpa-garden scene="flat.toml" max-pixels="100">`, { prepare });
  const usual = await framesDuring(page, 72);
  await page.evaluate(() => garden.setAttribute("max-fps", "10"));
  const capped = await framesDuring(page, 72);
  assert.ok(usual <= 36 && capped <= 7 && capped > 0, `${usual} and ${capped} frames in half a second`);
});

test("it follows the pixel ratio up to its limit on pixels", async () => {
  const page = await site.show(`<rinpa-garden scene="flat.toml" paused>`, { deviceScaleFactor: 2 });
  const size = () => page.workers()[0].evaluate(() => [spy.canvas.width, spy.canvas.height]);
  assert.deepEqual(await size(), [768, 432]);
  await page.evaluate(() => nextFrame(Object.assign(garden, { maxPixels: 160 * 90 })));
  assert.deepEqual(await size(), [160, 90]);
});

test("it lowers its resolution when frames run late, and is sharp at rest", async () => {
  const prepare = () => {
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (callback) => request((now) => callback(4 * now));
  };
  const page = await site.show(`<rinpa-garden scene="flat.toml">`, { prepare });
  const resolution = () => page.evaluate(async () => (await nextFrame()).resolution);
  await until(async () => (await resolution()) < 1);
  await page.evaluate(() => garden.toggleAttribute("fixed-resolution"));
  await until(async () => (await resolution()) === 1);
  const atRest = await page.evaluate(async () => {
    Object.assign(garden, { fixedResolution: false, paused: true });
    let frame = await nextFrame();
    while (frame.interval !== null) frame = await nextFrame();
    return frame.resolution;
  });
  assert.equal(atRest, 1);
});

test("with reduced motion it shows one still, fully grown", async () => {
  const grown = await site.show(`<rinpa-garden scene="pond" paused>`);
  const wanted = await screenshot(grown);
  await grown.close();
  const page = await site.show(`<rinpa-garden scene="pond" growth="0">`, { reducedMotion: "reduce" });
  await page.evaluate(() => void Object.assign(garden, { growth: 0.3, time: 9 }));
  await page.mouse.click(190, 100);
  await page.evaluate(() => ticks(30));
  assert.equal(await page.workers()[0].evaluate(() => spy.frames), 1);
  assert.equal(worstDifference(await screenshot(page), wanted), 0);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.waitForFunction(() => garden.time > 9);
});
