// The packed tarball in fresh projects, in development and built. It fetches each framework.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { pixel, screenshot } from "../support/pictures.js";
import { serve, WEB } from "../support/server.js";
import { flat, until, startSite } from "../support/site.js";

const site = startSite();
const scratch = mkdtempSync(join(tmpdir(), "rinpa-sites-"));
after(() => rmSync(scratch, { recursive: true }));

const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1" };
const run = (cwd, line) => execFileSync("sh", ["-c", line], { cwd, env, encoding: "utf8" }).trim();
const tarball = join(scratch, run(scratch, `npm pack --silent "${join(WEB, "dist")}"`));

const REACT = "react@19 react-dom@19 @types/react@19 @types/react-dom@19 typescript@5";
/** It needs a plant's file, and the rest of the renderer. */
const SETTINGS = `{ growth: 0, props: [{ model: "fern" }], keyframes: [{ "wind.speed": 2 }] }`;

/** Shows the component, then the bare tag, whose time it takes away once that is ready. */
const CLIENT = `"use client";
  import { useState } from "react";
  import "rinpa";
  import { Garden } from "rinpa/react";
  export default function Client() {
    const [time, setTime] = useState<number | undefined>(3);
    return <div style={{ display: "flex", flexDirection: "column", alignItems: "center" }}>
      <Garden scene="/flat.toml" maxFps={5} settings={${SETTINGS}} onReady={() => setTime(undefined)} />
      <rinpa-garden scene="/flat.toml" backend="webgl2" maxFps={5} time={time} data-timed={String(time)} />
    </div>;
  }`;

function project(name, packages, files) {
  const folder = join(scratch, name);
  const all = { "package.json": `{ "type": "module" }`, "public/flat.toml": flat("#336699"), ...files };
  for (const [path, text] of Object.entries(all)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  run(folder, `npm install --no-audit --no-fund --silent ${packages} ${REACT} "${tarball}"`);
  return folder;
}

/** Starts a server on a free port, and looks at each of its pages. */
async function assertServes(folder, line, paths) {
  const { origin, close } = await serve();
  close();
  const server = spawn("sh", ["-c", `${line} ${new URL(origin).port}`], { cwd: folder, env, detached: true, stdio: "ignore" });
  try {
    await until(() => fetch(origin).catch(() => undefined));
    for (const path of paths) await assertShows(origin + path, path === "/");
  } finally {
    process.kill(-server.pid);
  }
}

async function assertShows(address, isClient) {
  const page = await site.browser.newPage({ viewport: { width: 320, height: 400 } });
  const thrown = [];
  page.on("pageerror", ({ message }) => thrown.push(message));
  await page.goto(address, { timeout: 300_000 });
  const gardens = page.locator("rinpa-garden");
  const states = () => gardens.evaluateAll((all) => all.map((one) => one.error?.message ?? one.status));
  const haveSettled = (all) => all.length > 0 && all.every((state) => state && !["idle", "loading"].includes(state));
  await until(async () => thrown.length > 0 || haveSettled(await states().catch(() => [])));
  const assertReady = async () => assert.deepEqual([thrown, await states()], [[], Array(isClient ? 2 : 1).fill("ready")]);
  await assertReady();
  if (isClient) await page.locator("[data-timed=undefined]").waitFor().then(assertReady);
  assert.deepEqual(await gardens.first().evaluate((one) => [one.maxFps, one.get("growth")]), [5, 0]);
  assert.deepEqual(pixel(await screenshot(page), 20, 20), [0x33, 0x66, 0x99]);
  await page.close();
}

for (const version of [7, 8]) {
  test(`Vite ${version}`, async () => {
    const folder = project(`vite-${version}`, `vite@${version}`, {
      "index.html": `<!doctype html><div id="root"></div><script type="module" src="main.tsx"></script>`,
      "tsconfig.json": `{ "compilerOptions": { "jsx": "react-jsx", "module": "preserve", "target": "es2022", "strict": true, "noEmit": true } }`,
      "client.tsx": CLIENT,
      "main.tsx": `import { createRoot } from "react-dom/client";
        import Client from "./client";
        createRoot(document.getElementById("root")!).render(<Client />);`,
    });
    await assertServes(folder, "npx vite --host 127.0.0.1 --port", ["/"]);
    run(folder, "npx tsc && npx vite build");
    await assertServes(folder, "npx vite preview --host 127.0.0.1 --port", ["/"]);
  });
}

test("Next.js", async (context) => {
  const folder = project("next", "next@16 @types/node@20", {
    "app/layout.tsx": `export default ({ children }: { children: React.ReactNode }) => <html lang="en"><body>{children}</body></html>`,
    "app/page.tsx": CLIENT,
    "app/server/page.tsx": `import { Garden } from "rinpa/react";
      export default () => <Garden scene="/flat.toml" maxFps={5} settings={${SETTINGS}} />;`,
  });
  for (const bundler of ["turbopack", "webpack"]) {
    await context.test(bundler, async () => {
      await assertServes(folder, `npx next dev --${bundler} --hostname 127.0.0.1 --port`, ["/", "/server"]);
      run(folder, `npx next build --${bundler}`);
      await assertServes(folder, "npx next start --hostname 127.0.0.1 --port", ["/", "/server"]);
    });
  }
});
