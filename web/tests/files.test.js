// Scene files and models, good and bad.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BACKENDS } from "./support/browser.js";
import { ball, poster } from "./support/models.js";
import { flatPng, KEPT, pixel, rinpa, screenshot } from "./support/pictures.js";
import { serve, WEB } from "./support/server.js";
import { flat, ready, until, startSite } from "./support/site.js";

const site = startSite();
const UNLIT = `${flat("#000000")}\ncamera = { position = [0, 1, 3], target = [0, 1, 0] }`;
const hostOf = (model) => `host = { model = "${model}", pale = 0, dirt = 0 }`;

test("paths are relative to the file that names them, whatever letters they have", async () => {
  const { obj, mtl } = poster("café #1.mtl", "maps/100% red.png");
  site.routes.set("/scenes/my scene.TOML", `\ufeff${UNLIT}\n${hostOf("art/why?.OBJ")}`.replaceAll("\n", "\r\n"));
  site.routes.set("/scenes/art/why?.OBJ", obj.replace("#", "")).set("/scenes/art/café 1.mtl", mtl);
  // An opaque material keeps the colour of pixels whose alpha is 0.
  site.routes.set("/scenes/art/maps/100% red.png", flatPng([200, 40, 10, 0]));
  const page = await site.show(`<rinpa-garden scene="scenes/my scene.TOML?v=2" settings="look.saturation=1" paused>`);
  assert.deepEqual(await page.evaluate(() => [garden.info.host.triangles, garden.info.warnings]), [2, []]);
  assert.deepEqual(pixel(await screenshot(page), 192, 108), [200, 40, 10]);

  site.requests.length = 0;
  await page.evaluate(() => garden.setAttribute("seed", "2"));
  await ready(page);
  assert.deepEqual(site.requests, [], "another seed fetches nothing again");
});

test("files from the visitor's machine are read by name, and a bad texture costs only a warning", async () => {
  site.routes.set("/unlit.toml", UNLIT);
  const page = await site.show(`<rinpa-garden scene="unlit.toml" paused>`);
  await page.evaluate(({ obj, mtl }) => {
    const texts = { "A #2.obj": obj, "a.MTL": mtl, "b.png": "not a picture" };
    garden.files = Object.entries(texts).map(([name, text]) => new File([text], name));
    garden.model = "A #2.obj";
  }, poster("a.mtl", "textures/b.png"));
  await ready(page);
  const { host, warnings } = await page.evaluate(() => garden.info);
  assert.equal(host.triangles, 2);
  assert.match(warnings.join(), /texture "textures\/b.png" is left out/);
});

test("a fault raises `error` with its cause, and leaves the poster", async () => {
  const markup = "<img src=x onerror=document.title=1>";
  site.routes.set("/poster.png", flatPng([200, 0, 0, 255]));
  site.routes.set("/typo.toml", "seed = 1\n[wind]\nstrenght = 1").set("/markup.toml", `"${markup}" = 1`);
  site.routes.set("/short.glb", "glTF\x02\0\0\0\x7f\0\0\0").set("/page.html", "<p>").set("/long.toml", "#".repeat(2e6));
  site.routes.set("/cut.glb", (response) => response.destroy());
  const page = await site.open(`<rinpa-garden poster="poster.png" scene="missing.toml">`);
  const nodes = () => page.evaluate(() => garden.shadowRoot.querySelectorAll("*").length + document.all.length);
  await page.evaluate(() => settled());
  const before = await nodes();
  for (const [attributes, kind, cause] of [
    [{ scene: "lost.toml" }, "fetch", /lost\.toml: the server answered 404/],
    [{ model: "cut.glb" }, "fetch", /cut\.glb: the request failed/],
    [{ model: "page.html" }, "fetch", /a web page instead/],
    [{ scene: "long.toml" }, "fetch", /limit of 1 MiB/],
    [{ model: "http://[" }, "fetch", /http:\/\/\[/],
    [{ scene: "pnod" }, "scene", /no preset "pnod"; the presets are: .*pond/],
    [{ scene: "typo.toml" }, "scene", /typo\.toml:3.*did you mean `strength`/s],
    [{ scene: "markup.toml" }, "scene", new RegExp(markup)],
    [{ palette: "nihgt" }, "scene", /did you mean "night"/],
    [{ model: "short.glb" }, "model", /short\.glb: the file is truncated/],
  ]) {
    const event = await page.evaluate(async (attributes) => {
      Object.assign(garden, { scene: null, model: null, palette: null }, attributes);
      await settled();
      return heard.at(-1);
    }, attributes);
    assert.deepEqual([event.type, event.kind], ["error", kind], event.message);
    assert.match(event.message, cause);
    assert.deepEqual(pixel(await screenshot(page), 9, 9), [200, 0, 0]);
  }
  assert.deepEqual([await nodes(), await page.title()], [before, ""]);
  await until(() => page.workers().length === 0);
});

test("a wasm file that is cut short, damaged or a page is a fault of fetching", async (context) => {
  context.after(() => site.routes.delete("/rinpa-webgpu.wasm"));
  const whole = readFileSync(join(WEB, "dist/rinpa-webgpu.wasm"));
  for (const [body, cause] of [
    [whole.subarray(0, 9999), /cut short/],
    ["<!doctype html>", /not a module/],
    [Buffer.from(whole).fill(7, 5000, 5010), /damaged/],
  ]) {
    site.routes.set("/rinpa-webgpu.wasm", body);
    const page = await site.open(`<rinpa-garden scene="flat.toml" backend="webgpu">`);
    const { kind, message } = await page.evaluate(() => settled());
    assert.equal(kind, "fetch");
    assert.match(message, cause);
  }
});

test("side files are sought where a redirect leads, a warning is an event, and a failure can be tried again", async () => {
  const { obj, mtl } = poster("a.mtl", "lost.png");
  site.routes.set("/old/a.obj", (response) => response.writeHead(302, { location: "/new/a.obj" }).end());
  site.routes.set("/new/a.mtl", mtl);
  const page = await site.open(`<rinpa-garden scene="flat.toml" model="old/a.obj" paused>`);
  assert.equal((await page.evaluate(() => settled())).kind, "fetch");
  site.routes.set("/new/a.obj", obj);
  const warning = await page.evaluate(() => {
    garden.retry();
    return new Promise((resolve) => garden.addEventListener("warning", ({ detail }) => resolve(detail)));
  });
  assert.match(warning, /lost\.png/);
  assert.deepEqual(site.requests.filter((path) => /\.(mtl|png)$/.test(path)).slice(0, 2), ["/new/a.mtl", "/new/lost.png"]);
});

test("with `same-origin`, a redirect to another site is not followed", async (context) => {
  const other = await serve();
  context.after(other.close);
  other.routes.set("/flat.toml", "");
  site.routes.set("/away.toml", (response) => response.writeHead(302, { location: `${other.origin}/flat.toml` }).end());
  const page = await site.open(`<rinpa-garden scene="away.toml" same-origin paused>`);
  assert.match((await page.evaluate(() => settled())).message, /another site/);
  assert.deepEqual(other.requests, []);
  await page.evaluate(() => garden.removeAttribute("same-origin"));
  await ready(page);
});

test("the bare cloth shows while a model is on its way, and goes if that fails", async () => {
  for (const backend of BACKENDS) {
    const asked = new Promise((resolve) => site.routes.set("/slow.stl", resolve));
    const page = await site.open(`<rinpa-garden scene="flat.toml" model="slow.stl" backend="${backend}">`);
    const response = await asked;
    await until(async () => pixel(await screenshot(page), 9, 9).join() === [0x33, 0x66, 0x99].join());
    assert.equal(await page.evaluate(() => garden.status), "loading");
    response.writeHead(404).end();
    assert.equal((await page.evaluate(() => settled())).kind, "fetch");
    assert.deepEqual(pixel(await screenshot(page), 9, 9), [255, 255, 255]);
  }
});

test("a bad change leaves the garden that is showing", async () => {
  const page = await site.show(`<rinpa-garden scene="flat.toml">`);
  for (const change of [() => garden.set("wind.strength", 99), () => garden.setAttribute("scene", "lost.toml")]) {
    await page.evaluate(change);
    assert.ok((await page.evaluate(() => settled())).message);
    await page.evaluate(() => nextFrame());
    assert.deepEqual(pixel(await screenshot(page), 9, 9), [0x33, 0x66, 0x99]);
  }
});

test("the page runs on while a large model is overgrown, as it is natively", async () => {
  const model = ball(320);
  site.routes.set("/large.stl", model);
  const page = await site.open(`<rinpa-garden scene="large.stl" hidden>`);
  // Growing is one unbroken call, between these two marks. On the page's thread it would let no tick through.
  const ticksWhileGrowing = await page.evaluate(async () => {
    let count = 0;
    while (garden.status !== "ready" && garden.status !== "error") {
      await ticks(1);
      count += heard.at(-1)?.loaded === 70;
    }
    return count;
  });
  await ready(page);
  assert.ok(ticksWhileGrowing > 5, `${ticksWhileGrowing}`);
  const path = join(KEPT, "large.stl");
  writeFileSync(path, model);
  const native = JSON.parse(rinpa("info", path, "--json"));
  const { host, fingerprint } = await page.evaluate(() => garden.info);
  assert.deepEqual([host.triangles, fingerprint], [204_800, native.fingerprint]);
});
