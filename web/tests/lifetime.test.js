// Coming, going, and coming back.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BACKENDS } from "./support/browser.js";
import { flatPng, pixel, screenshot } from "./support/pictures.js";
import { flat, ready, until, startSite } from "./support/site.js";

const site = startSite();

test("removing it while it loads ends the download and the worker, and raises nothing", async () => {
  let download;
  site.routes.set("/endless.glb", (response) => {
    download = response.writeHead(200, { "content-length": 1e6 });
    response.write("glTF");
  });
  const page = await site.open(`<rinpa-garden model="endless.glb">`);
  await until(() => download);
  await page.evaluate(() => garden.remove());
  await until(() => download.destroyed && page.workers().length === 0);
  assert.deepEqual(await page.evaluate(() => heard.filter(({ type }) => type !== "progress")), []);
});

test("many mounts leave no worker, element or listener behind", async () => {
  const page = await site.open("");
  const tools = await page.context().newCDPSession(page);
  const count = async () => {
    await page.evaluate(() => ticks(3));
    await tools.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners } = await tools.send("Memory.getDOMCounters");
    return `${nodes} nodes, ${jsEventListeners} listeners`;
  };
  const mount = (times) =>
    page.evaluate(async (times) => {
      await customElements.whenDefined("rinpa-garden");
      for (let mount = 0; mount < times; mount++) {
        const garden = document.createElement("rinpa-garden");
        Object.assign(garden, { scene: "flat.toml", maxPixels: 100, backend: mount % 2 ? "webgpu" : "webgl2" });
        document.body.append(garden);
        // Some leave at once, some while they load, and the rest once they have drawn.
        if (mount % 5 < 3) await ticks(mount % 11);
        if (mount % 5 === 4 && (await settled(garden)) !== "ready") throw garden.error;
        garden.remove();
      }
    }, times);
  await mount(10);
  const before = await count();
  await mount(process.env.RINPA_TEST_ALL ? 100 : 20);
  await until(() => page.workers().length === 0);
  await until(async () => (await count()) === before);
});

test("several work on one page, and one can be put back", async () => {
  const colors = ["ff0000", "00ff00", "0000ff", "ffff00"];
  const tags = colors.map((color, index) => {
    site.routes.set(`/${color}.toml`, flat(`#${color}`));
    const own = `scene="${color}.toml" backend="${BACKENDS[index % 2]}"`;
    return `<rinpa-garden ${own} style="height: 50px"></rinpa-garden>`;
  });
  const page = await site.open(tags.join(""));
  const shown = async () => {
    await page.$$eval("rinpa-garden", (all) => Promise.all(all.map((garden) => settled(garden))));
    const picture = await screenshot(page);
    return colors.map((_, index) => Buffer.from(pixel(picture, 9, 25 + 50 * index)).toString("hex"));
  };
  assert.deepEqual(await shown(), colors);
  await page.evaluate(async () => {
    const first = garden;
    first.remove();
    await ticks(1);
    document.body.append(first);
  });
  assert.deepEqual(await shown(), [...colors.slice(1), colors[0]]);
});

function loseDevice(page) {
  const lose = () =>
    spy.device ? spy.device.destroy() : spy.canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
  // The worker may be ended before it answers.
  return page.workers().at(-1).evaluate(lose).catch(() => {});
}

const readies = (page) => page.evaluate(() => heard.filter(({ type }) => type === "ready").length);

for (const backend of BACKENDS) {
  test(`it comes back after losing its device, on ${backend}`, async () => {
    const page = await site.show(`<rinpa-garden scene="flat.toml" backend="${backend}" time="50">`);
    for (const [losses, paused] of [[1, false], [2, true]]) {
      await page.evaluate((paused) => garden.toggleAttribute("paused", paused), paused);
      await loseDevice(page);
      await until(async () => (await readies(page)) === 1 + losses && page.workers().length === 1);
      assert.deepEqual(pixel(await screenshot(page), 9, 9), [0x33, 0x66, 0x99]);
    }
    assert.ok(await page.evaluate(() => garden.time >= 50 && !heard.some(({ type }) => type === "error")));
    assert.equal(site.requests.filter((path) => path === "/flat.toml").length, 1);
  });
}

test("it falls back to WebGL2 where WebGPU has no adapter, and then to the poster", async () => {
  site.routes.set("/poster.png", flatPng([200, 0, 0, 255]));
  const tag = `<rinpa-garden scene="flat.toml" poster="poster.png" paused>`;
  const usual = await site.show(tag);
  assert.equal(await usual.evaluate(() => garden.activeBackend), "webgpu");
  await usual.close();

  const prepare = () => {
    GPU.prototype.requestAdapter = async () => null;
  };
  const without = await site.show(tag, { prepare });
  assert.equal(await without.evaluate(() => garden.activeBackend), "webgl2");
  assert.ok(!site.requests.includes("/rinpa-webgpu.wasm"));
  assert.deepEqual(pixel(await screenshot(without), 9, 9), [0x33, 0x66, 0x99]);

  site.prefixWorkers("GPUAdapter.prototype.requestDevice = async () => { throw Error() }");
  const refused = await site.open(tag);
  await ready(refused);
  assert.equal(await refused.evaluate(() => garden.activeBackend), "webgl2");

  site.prefixWorkers("OffscreenCanvas.prototype.getContext = () => null");
  const neither = await site.open(tag);
  const { kind, message } = await neither.evaluate(() => settled());
  site.prefixWorkers("");
  assert.equal(kind, "gpu");
  assert.match(message, /cannot draw with WebGL2/);
  assert.deepEqual(pixel(await screenshot(neither), 9, 9), [200, 0, 0]);
});

test("it falls back when asking for an adapter throws, or a pipeline is rejected with no event", async (context) => {
  context.after(() => site.prefixWorkers(""));
  const prepare = () => {
    GPU.prototype.requestAdapter = () => {
      throw new Error();
    };
  };
  const throwing = await site.show(`<rinpa-garden scene="flat.toml" paused>`, { prepare });
  assert.equal(await throwing.evaluate(() => garden.activeBackend), "webgl2");

  site.prefixWorkers(`delete GPUDevice.prototype.onuncapturederror;
    const create = GPUDevice.prototype.createShaderModule;
    GPUDevice.prototype.createShaderModule = function () { return create.call(this, { code: "broken" }) }`);
  const rejected = await site.show(`<rinpa-garden scene="flat.toml" paused>`);
  assert.equal(await rejected.evaluate(() => garden.activeBackend), "webgl2");
  assert.deepEqual(pixel(await screenshot(rejected), 9, 9), [0x33, 0x66, 0x99]);

  site.prefixWorkers(`GPUAdapter.prototype.requestDevice = async () => { throw new TypeError("it is busy") }`);
  const refused = await site.open(`<rinpa-garden scene="flat.toml" backend="webgpu">`);
  assert.equal((await refused.evaluate(() => settled())).message, "this browser cannot draw with WebGPU: it is busy");
});
