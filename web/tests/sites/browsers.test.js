// The element in Debian's Firefox and WebKit, on a virtual display. The page reports what it drew, so no driver is needed.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { PNG } from "pngjs";
import { poster } from "../support/models.js";
import { nativePicture, pixel, TOLERANCE, worstDifference } from "../support/pictures.js";
import { serve } from "../support/server.js";
import { flat } from "../support/site.js";

const SYSTEM = readdirSync("/usr/lib").find((name) => name.endsWith("-linux-gnu"));
const BROWSERS = {
  Firefox(profile) {
    // A new profile would otherwise open Mozilla's pages and report to it.
    const quiet = ["datareporting.policy.dataSubmissionEnabled", "browser.aboutwelcome.enabled", "network.captive-portal-service.enabled"];
    writeFileSync(join(profile, "user.js"), quiet.map((name) => `user_pref("${name}", false);\n`).join(""));
    return ["firefox-esr", "--no-remote", "--profile", profile];
  },
  // Safari has this feature on, and Debian's build does not.
  WebKit: () => [`/usr/lib/${SYSTEM}/webkit2gtk-4.1/MiniBrowser`, "--features=+AllowWebGLInWorkers"],
};

/** Runs in the page. */
async function report() {
  const results = [];
  for (const garden of document.querySelectorAll("template")) {
    const element = document.body.appendChild(document.importNode(garden.content, true).firstElementChild);
    await new Promise((settle) => ["ready", "error"].map((type) => element.addEventListener(type, settle)));
    const blob = element.error ? undefined : await element.toBlob({ width: 384, height: 216 });
    results.push({ error: element.error?.message, png: blob && [...new Uint8Array(await blob.arrayBuffer())] });
    element.remove();
  }
  return results;
}

/** Too wide to be kept whole. It is half clear, which an opaque material ignores. */
function wideTexture() {
  const [width, height] = [4096, 4];
  return PNG.sync.write({ width, height, data: Buffer.alloc(4 * width * height, Buffer.from([200, 40, 10, 128])) });
}

for (const [name, program] of Object.entries(BROWSERS)) {
  test(`${name} draws a preset, and a texture that it has to shrink`, { timeout: 180_000 }, async (context) => {
    const [server, profile] = [await serve(), mkdtempSync(join(tmpdir(), "rinpa-profile-"))];
    const { obj, mtl } = poster("a.mtl", "a.png");
    const scene = `${flat("#000000").replace(" }", ", saturation = 1 }")}
      camera = { position = [0, 1, 3], target = [0, 1, 0] }
      host = { model = "a.obj", pale = 0, dirt = 0 }`;
    const tags = [`scene="pond" time="1"`, `scene="a.toml"`].map((own) => `<template><rinpa-garden ${own} paused></template>`);
    const script = `const results = await import("/rinpa.js").then(${report}).catch((error) => [{ error: String(error) }]);
      fetch("/report", { method: "POST", body: JSON.stringify(results) })`;
    server.routes.set("/a.obj", obj).set("/a.mtl", mtl).set("/a.png", wideTexture()).set("/a.toml", scene);
    server.routes.set("/index.html", `<!doctype html><body>${tags.join("")}<script type="module">${script}</script>`);
    const heard = new Promise((resolve) => server.routes.set("/report", (response, request) => resolve(json(request).finally(() => response.end()))));

    const env = { ...process.env, HOME: profile };
    const browser = spawn("xvfb-run", ["-a", ...program(profile), server.origin], { env, detached: true, stdio: "ignore" });
    const ended = new Promise((resolve) => browser.on("exit", resolve));
    context.after(async () => {
      if (browser.exitCode === null) process.kill(-browser.pid);
      await ended;
      server.close();
      rmSync(profile, { recursive: true, maxRetries: 10 });
    });
    const results = await Promise.race([heard, ended.then(() => assert.fail(`${name} ended`))]);
    assert.deepEqual(results.map(({ error }) => error), [undefined, undefined]);
    const [pond, textured] = results.map(({ png }) => PNG.sync.read(Buffer.from(png)));
    const off = worstDifference(pond, nativePicture("pond", "pond", "--time", "1"));
    context.diagnostic(`off by ${off}`);
    // Another driver rounds corners to other samples.
    assert.ok(off <= 2 * TOLERANCE, `it is off by ${off}`);
    const color = pixel(textured, 192, 108);
    assert.ok(color.every((level, channel) => Math.abs(level - [200, 40, 10][channel]) <= 2), `${color}`);
  });
}
