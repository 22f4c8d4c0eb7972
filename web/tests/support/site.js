// Pages with gardens on them, and ways to watch what their workers do.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";
import { BACKENDS, launch } from "./browser.js";
import { serve, WEB } from "./server.js";

/** Runs first in each worker. It counts real frames, and keeps hold of the canvas and the device. */
function spyOnWorker() {
  self.spy = { frames: 0 };
  addEventListener("message", ({ data }) => {
    spy.canvas ??= data.argument.canvas;
  });
  const wrap = (type, name, watch) => {
    const real = type?.prototype[name];
    if (!real) return;
    type.prototype[name] = function (...given) {
      const result = real.apply(this, given);
      watch.call(this, result);
      return result;
    };
  };
  wrap(self.GPUCanvasContext, "getCurrentTexture", () => spy.frames++);
  wrap(WebGL2RenderingContext, "blitFramebuffer", function () {
    if (!this.getParameter(this.DRAW_FRAMEBUFFER_BINDING)) spy.frames++;
  });
  wrap(self.GPUAdapter, "requestDevice", async (device) => {
    spy.device = await device;
  });
}

/** Runs first in each page. */
function equipPage() {
  window.heard = [];
  for (const type of ["ready", "progress", "error"]) {
    const note = ({ target, loaded, message, error }) =>
      target.localName === "rinpa-garden" && heard.push({ type, loaded, message, kind: error?.kind });
    document.addEventListener(type, note, true);
  }
  /** The next `ready` or `error`, unless that has been reached. */
  window.settled = async (garden = document.querySelector("rinpa-garden")) => {
    await customElements.whenDefined("rinpa-garden");
    while (garden.status === "loading") await new Promise((later) => setTimeout(later, 10));
    return garden.error ? { kind: garden.error.kind, message: garden.error.message } : garden.status;
  };
  window.nextFrame = (garden = document.querySelector("rinpa-garden")) =>
    new Promise((resolve, reject) => {
      garden.addEventListener("frame", ({ detail }) => resolve(detail), { once: true });
      garden.addEventListener("error", ({ error }) => reject(error), { once: true });
    });
  /** Waits for the page's own frames, which pass at whatever pace the machine allows. */
  window.ticks = async (count) => {
    for (let tick = 0; tick < count; tick++) await new Promise(requestAnimationFrame);
  };
}

/** A scene with nothing in it but one colour, which draws quickly. */
export function flat(color) {
  return `look = { background = "${color}", lit = false, antialias = false, weave.enabled = false }`;
}

/** Call at the top of a test file. Each test's pages are closed after it, and must have thrown nothing. */
export function startSite() {
  const site = {};
  const thrown = [];
  before(async () => {
    Object.assign(site, await serve(), { browser: await launch() });
    site.prefixWorkers("");
    site.routes.set("/flat.toml", flat("#336699"));
  });
  afterEach(async () => {
    await Promise.all(site.browser.contexts().map((context) => context.close()));
    assert.deepEqual(thrown.splice(0), []);
  });
  after(async () => {
    await site.browser.close();
    site.close();
  });

  /** Has every worker run this code first. */
  site.prefixWorkers = (code) => {
    for (const name of BACKENDS.map((backend) => `rinpa-${backend}.js`)) {
      site.routes.set(`/${name}`, `(${spyOnWorker})();${code};${readFileSync(join(WEB, "dist", name))}`);
    }
  };

  /** Opens a page with this body. Its first garden is `garden` there. */
  site.open = async (body, { prepare, script = "/rinpa.js", ...options } = {}) => {
    const page = await site.browser.newPage({ viewport: { width: 384, height: 216 }, ...options });
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => thrown.push(error.message));
    await page.addInitScript(equipPage);
    if (prepare) await page.addInitScript(prepare);
    const head = `<meta charset="utf-8"><link rel="icon" href="data:,"><script type="module" src="${script}"></script>`;
    const html = `<!doctype html>${head}<body style="margin: 0">${body}`;
    site.routes.set("/index.html", html.replace("<rinpa-garden", '<rinpa-garden id="garden"'));
    site.requests.length = 0;
    await page.goto(site.origin);
    return page;
  };

  /** The same, once its first garden is ready. */
  site.show = async (body, options) => {
    const page = await site.open(body, options);
    await ready(page);
    return page;
  };
  return site;
}

export async function ready(page) {
  assert.equal(await page.evaluate(() => settled()), "ready");
}

/** How many frames the GPU was given while the page had `count` of its own. */
export async function framesDuring(page, count) {
  const frames = () => page.workers()[0].evaluate(() => spy.frames);
  const earlier = await frames();
  await page.evaluate((count) => ticks(count), count);
  return (await frames()) - earlier;
}

export async function until(holds) {
  for (let tries = 0; !(await holds()); tries++) {
    assert.ok(tries < 2400, `never true: ${holds}`);
    await new Promise((later) => setTimeout(later, 50));
  }
}
