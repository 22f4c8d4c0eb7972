// Driving a garden from code.

import assert from "node:assert/strict";
import { test } from "node:test";
import { nativePicture, screenshot, TOLERANCE, worstDifference } from "./support/pictures.js";
import { ready, startSite } from "./support/site.js";

const site = startSite();

test("each property gives the picture that the command line's option does", async () => {
  const page = await site.show(`<rinpa-garden scene="pond" paused>`);
  const [worker] = page.workers();
  await page.evaluate(() => {
    Object.assign(garden, { time: 4, growth: 0.6 });
    garden.set("sun.azimuth", 20);
    garden.set("wind.direction", 140);
  });
  await ready(page);
  const live = ["--time", "4", "--set", "growth=0.6", "--set", "sun.azimuth=20", "--set", "wind.direction=140"];
  assert.ok(worstDifference(await screenshot(page, "live"), nativePicture("live", "pond", ...live)) <= TOLERANCE);

  await page.evaluate(() => {
    Object.assign(garden, { seed: 5, palette: "night" });
    garden.set("pond.varieties", [{ base: "ogon" }]);
  });
  await ready(page);
  const grown = ["--seed", "5", "--set", "look.palette=night", "--set", "pond.varieties=[{ base = 'ogon' }]"];
  assert.ok(worstDifference(await screenshot(page, "grown"), nativePicture("grown", "pond", ...live, ...grown)) <= TOLERANCE);
  const read = await page.evaluate(() => ["wind.direction", "wind.strength", "no.such"].map((key) => garden.get(key)));
  assert.deepEqual(read, [140, 0.3, undefined]);
  assert.ok(page.workers().length === 1 && page.workers()[0] === worker, "settings need no new garden");
});

test("colours change without growing, from a name, a file or a brand's own", async () => {
  const page = await site.show(`<rinpa-garden scene="pond" paused>`);
  const change = (key, value) =>
    page.evaluate(
      async ([key, value]) => {
        heard.length = 0;
        garden.set(key, value);
        await settled();
        return heard.map(({ type, loaded }) => loaded ?? type);
      },
      [key, value],
    );
  const looksAs = async (name, setting) =>
    assert.ok(worstDifference(await screenshot(page, name), nativePicture(name, "pond", "--set", setting)) <= TOLERANCE, name);
  assert.deepEqual(await change("look.palette", "night"), [100, "ready"]);
  await looksAs("night", "look.palette=night");

  await page.route("**/own.toml", (route) => route.fulfill({ body: "\ufeffextends = 'gold'\r\n", contentType: "text/plain" }));
  await change("look.palette", "own.toml");
  await looksAs("own", "look.palette=gold");
  assert.equal((await change("look.palette", "missing.toml")).at(-1), "error");
  await looksAs("kept", "look.palette=gold");

  await change("look.palette", "silk");
  assert.deepEqual(await change("look.colors", ["#5a1f3d", "#f2c6c2"]), [100, "ready"]);
  await looksAs("brand", "look.colors=['#5a1f3d', '#f2c6c2']");
  assert.ok((await change("pond.koi", 3)).includes(70), "growing shows its progress");
});

test("progress rises to 100 before `ready`, and the last of many changes wins", async () => {
  const page = await site.show(`<rinpa-garden scene="flat.toml" settings="wind.speed=2; camera.fov = 50;">`);
  const heard = await page.evaluate(() => heard.map(({ type, loaded }) => loaded ?? type));
  assert.deepEqual([heard[0], ...heard.slice(-2)], [0, 100, "ready"]);
  assert.deepEqual(heard, [...heard.slice(0, -1).sort((a, b) => a - b), "ready"]);
  const last = await page.evaluate(async () => {
    for (let seed = 2; seed <= 20; seed++) {
      garden.seed = seed;
      await ticks(1);
    }
    await settled();
    return [garden.info.seed, garden.get("camera.fov"), garden.shadowRoot.querySelectorAll("canvas").length];
  });
  assert.deepEqual(last, [20, 50, 1]);
});

test("a page can drive it from its own animation frames", async () => {
  const page = await site.show(`<rinpa-garden scene="flat.toml" paused>`);
  const times = await page.evaluate(async () => {
    const drive = () => {
      requestAnimationFrame(drive);
      garden.time += 1;
      garden.set("wind.direction", garden.time % 360);
    };
    requestAnimationFrame(drive);
    return [(await nextFrame()).time, (await nextFrame()).time, (await nextFrame()).time];
  });
  assert.ok(times[0] >= 1 && times[2] > times[0], `${times}`);
});

test("properties that were set before the element was defined count", async () => {
  const page = await site.show(`<rinpa-garden></rinpa-garden>
    <script>Object.assign(garden, { scene: "flat.toml", time: 7, paused: true, settings: { seed: 3 } })</script>`);
  assert.deepEqual(await page.evaluate(() => [garden.time, garden.seed, garden.info.host]), [7, 3, undefined]);
});

test("with `timing`, frames bring the times of their passes", async () => {
  for (const [backend, gpuType] of [["webgpu", "number"], ["webgl2", "object"]]) {
    const page = await site.show(`<rinpa-garden scene="flat.toml" backend="${backend}" timing>`);
    const passes = await page.evaluate(async () => {
      for (;;) {
        const { times } = await nextFrame();
        if (times) return times.passes;
      }
    });
    const colour = passes.find(({ name }) => name === "colour");
    assert.deepEqual([typeof colour.cpu, typeof colour.gpu], ["number", gpuType]);
  }
});

test("it takes what a framework gives: names as a server writes them, and a property taken away", async () => {
  const page = await site.show(`<rinpa-garden scene="flat.toml" maxFps="0.001" maxPixels="900" time="7">`);
  const read = await page.evaluate(async () => {
    const given = [garden.maxFps, garden.maxPixels];
    // At the old rate, the next frame is a quarter of an hour away.
    Object.assign(garden, { time: undefined, maxFps: undefined });
    return [...given, garden.maxFps, (await nextFrame()).time >= 7];
  });
  assert.deepEqual(read, [0.001, 900, 60, true]);
});
