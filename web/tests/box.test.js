// Its place on a page, and the visitor's pointer.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BACKENDS } from "./support/browser.js";
import { pixel, screenshot, TOLERANCE, worstDifference } from "./support/pictures.js";
import { ready, until, startSite } from "./support/site.js";

const site = startSite();
const [BLUE, WHITE, RED] = [
  [0x33, 0x66, 0x99],
  [255, 255, 255],
  [255, 0, 0],
];

test("it stays in its box, under its children", async () => {
  const box = "margin: 50px; width: 200px; height: 100px; border-radius: 30px";
  const child = `<p style="margin: 0 80px; height: 20px; background: red"></p>`;
  const page = await site.show(`<rinpa-garden scene="flat.toml" style="${box}">${child}</rinpa-garden>`);
  const picture = await screenshot(page);
  const places = [[49, 100], [50, 100], [249, 100], [250, 100], [150, 149], [150, 150], [52, 52], [150, 60]];
  const colors = places.map(([x, y]) => pixel(picture, x, y));
  assert.deepEqual(colors, [WHITE, BLUE, BLUE, WHITE, BLUE, WHITE, WHITE, RED]);
});

test("with no height of its own, it takes its children's or is 16 by 9", async () => {
  const body = `<rinpa-garden scene="flat.toml"> </rinpa-garden>
    <rinpa-garden scene="flat.toml"><div style="height: 40px"></div></rinpa-garden>
    <rinpa-garden scene="flat.toml" style="position: fixed; inset: 0 0 100px"></rinpa-garden>`;
  const page = await site.show(body);
  const sizes = await page.$$eval("rinpa-garden", (all) => all.map((one) => `${one.offsetWidth}x${one.offsetHeight}`));
  assert.deepEqual(sizes, ["384x216", "384x40", "384x116"]);
});

test("it traps neither scrolling nor clicks", async () => {
  const body = `<button style="position: absolute; width: 100px; height: 100px" onclick="clicked.push('under')">
    </button><script>clicked = []</script>
    <rinpa-garden scene="flat.toml" style="height: 2000px">
      <button style="margin-left: 200px; width: 100px; height: 100px" onclick="clicked.push('child')"></button>
    </rinpa-garden>`;
  const page = await site.show(body, { hasTouch: true });
  await page.mouse.click(50, 50);
  await page.mouse.click(250, 50);
  assert.deepEqual(await page.evaluate(() => clicked), ["under", "child"]);
  await page.mouse.move(150, 150);
  await page.mouse.wheel(0, 300);
  await page.waitForFunction(() => scrollY === 300);
  const touch = await page.context().newCDPSession(page);
  for (const [type, y] of [["touchStart", 190], ["touchMove", 150], ["touchMove", 60], ["touchEnd"]]) {
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints: y ? [{ x: 150, y }] : [] });
  }
  await page.waitForFunction(() => scrollY > 300);
});

test("a drag turns the camera only with `orbit`, and the view outlasts a new palette", async () => {
  site.routes.set("/shrub.toml", `host.model = "shrub"\nsun.shadows = false`);
  const page = await site.show(`<rinpa-garden scene="shrub.toml" paused>`);
  const drag = async () => {
    await page.mouse.move(100, 100);
    await page.mouse.down();
    await page.mouse.move(200, 130, { steps: 3 });
    await page.mouse.up();
  };
  const first = await screenshot(page);
  await drag();
  assert.equal(worstDifference(await screenshot(page), first), 0);
  await page.evaluate(() => garden.toggleAttribute("orbit"));
  await drag();
  await page.evaluate(() => garden.set("look.mist", 39));
  await ready(page);
  const turned = await screenshot(page);
  assert.ok(worstDifference(turned, first) > TOLERANCE);
  await page.evaluate(() => garden.setAttribute("palette", "silk") ?? garden.set("sun.shadow_map", 512));
  await ready(page);
  assert.ok(worstDifference(await screenshot(page), turned) <= 1);
  await page.keyboard.press("+");
  await until(async () => worstDifference(await screenshot(page), turned) > TOLERANCE);
});

test("a click lands where it was made, after scrolling and at any pixel ratio", async () => {
  const pond = `koi = 0, pads = 0, lotuses = 0, currents = 0, foam = 0, refraction = 0`;
  const colors = `look.weave.enabled = false`;
  site.routes.set("/empty-pond.toml", `extends = "pond"\npond = { ${pond} }\n${colors}`);
  const box = "margin: 500px 0 500px 40px; width: 300px; height: 160px; border: 9px solid; scale: 0.9";
  for (const deviceScaleFactor of [1, 2.5]) {
    const body = `<rinpa-garden scene="empty-pond.toml" fixed-resolution max-pixels="60000" style="${box}">`;
    const page = await site.show(body, { deviceScaleFactor });
    await page.evaluate(() => scrollTo(0, 470));
    await page.evaluate(() => nextFrame());
    await page.mouse.click(260, 150);
    await page.evaluate(async () => {
      for (let frame = 0; frame < 3; frame++) await nextFrame();
      garden.paused = true;
    });
    const picture = await screenshot(page, `click-${deviceScaleFactor}`);
    // The treat is the only warm thing on the water.
    const warm = [];
    for (let at = 0; at < picture.width * picture.height; at++) {
      if (picture.data[4 * at] > picture.data[4 * at + 2] + 20) warm.push(at);
    }
    const mean = (of) => warm.reduce((sum, at) => sum + of(at) + 0.5, 0) / warm.length / deviceScaleFactor;
    const [x, y] = [mean((at) => at % picture.width), mean((at) => Math.floor(at / picture.width))];
    assert.ok(Math.hypot(x - 260, y - 150) < 4, `at ${x}, ${y} with a ratio of ${deviceScaleFactor}`);
    await page.close();
  }
});

for (const backend of BACKENDS) {
  test(`it survives any size without growing again, on ${backend}`, async () => {
    const page = await site.show(`<rinpa-garden scene="flat.toml" backend="${backend}" paused hidden>`);
    const [worker] = page.workers();
    assert.equal(await worker.evaluate(() => spy.frames), 0);
    await page.evaluate(() => heard.splice(0) && garden.removeAttribute("hidden"));
    for (const [width, height] of [[0, 0], [1, 1], [300, 0], [90_000, 20], [30_000, 30_000], [384, 216]]) {
      const frame = await page.evaluate(
        ([width, height]) => {
          Object.assign(garden.style, { width: `${width}px`, height: `${height}px` });
          return width * height ? nextFrame() : ticks(3);
        },
        [width, height],
      );
      if (frame) assert.ok(frame.width * frame.height <= 1920 * 1080, `${frame.width}x${frame.height}`);
      assert.deepEqual(pixel(await screenshot(page), 0, 0), frame ? BLUE : WHITE, `${width}x${height}`);
    }
    await page.evaluate(() => document.body.appendChild(document.createElement("div")).append(garden));
    assert.deepEqual(pixel(await screenshot(page), 383, 215), BLUE);
    assert.ok(page.workers().length === 1 && page.workers()[0] === worker);
    assert.deepEqual(await page.evaluate(() => heard), []);
  });
}

test("it is 16 by 9 in a flex or a grid, before its script comes and after", async () => {
  const garden = `<rinpa-garden scene="flat.toml"><img slot="poster" alt=""></rinpa-garden>`;
  const parents = ["flex", "flex; flex-direction: column; align-items: center", "grid; place-items: center"];
  const body = parents.map((parent) => `<div style="display: ${parent}; width: 320px">${garden}</div>`).join("");
  const page = await site.open(`<link rel="stylesheet" href="rinpa.css">${body}`, { script: "data:text/javascript," });
  const sizes = () => page.$$eval("rinpa-garden", (all) => all.map((one) => `${one.offsetWidth}x${one.offsetHeight}`));
  assert.deepEqual(await sizes(), Array(3).fill("320x180"));
  await page.evaluate(() => import("/rinpa.js").then(() => {}));
  assert.deepEqual(await sizes(), Array(3).fill("320x180"));
  await ready(page);
  assert.ok(await page.locator("#garden img[slot]").isHidden());
});

test("a picture of a hidden garden has the shape that it would be shown in", async () => {
  const page = await site.show(`<rinpa-garden scene="flat.toml" hidden>`);
  const size = async () => {
    const { width, height } = await createImageBitmap(await garden.toBlob({ width: 160 }));
    return [width, height];
  };
  assert.deepEqual(await page.evaluate(size), [160, 90]);
  await page.evaluate(() => garden.setAttribute("style", "width: 100px; height: 200px"));
  assert.deepEqual(await page.evaluate(size), [160, 320]);
});
