// The Khronos validator finds no fault in what `rinpa export` writes.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { validateBytes } from "gltf-validator";
import { ball, poster } from "./support/models.js";
import { flatPng, presets, rinpa } from "./support/pictures.js";

const folder = mkdtempSync(join(tmpdir(), "rinpa-export-"));
after(() => rmSync(folder, { recursive: true }));

function write(name, contents) {
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

function exported(...words) {
  rinpa("export", ...words, "-o", join(folder, "out.glb"));
  return new Uint8Array(readFileSync(join(folder, "out.glb")));
}

/** Errors and warnings. Beyond those are only remarks, such as that a layer is empty. */
async function faults(bytes) {
  const { issues } = await validateBytes(bytes, { maxIssues: 0 });
  return issues.messages.filter(({ severity }) => severity <= 1).slice(0, 5);
}

for (const preset of presets()) {
  test(`${preset} is valid glTF, grown, young and bare`, async () => {
    const coarse = ["--detail", "lowest", "--radius", "2"];
    assert.deepEqual(await faults(exported(preset)), []);
    assert.deepEqual(await faults(exported(preset, ...coarse, "--time", "21", "--set", "growth=0.4")), []);
    assert.deepEqual(await faults(exported(preset, ...coarse, "--set", "growth=0", "--set", "look.lit=false")), []);
  });
}

test("an animated, compressed or size-limited garden is valid glTF", async () => {
  const small = ["garden", "--detail", "lowest", "--radius", "2", "--animate"];
  for (const options of [["--metres"], ["--compress"], ["--max-size", "7MB"]]) {
    assert.deepEqual(await faults(exported(...small, ...options)), []);
  }
});

test("a garden round a model is valid glTF", async () => {
  const { obj, mtl } = poster("poster.mtl", "paper.png");
  write("poster.mtl", mtl);
  write("paper.png", flatPng([200, 40, 40, 128]));
  for (const model of [write("poster.obj", obj), write("ball.stl", ball(12))]) {
    assert.deepEqual(await faults(exported(model, "--detail", "lowest", "--set", "host.up=z")), []);
  }
});

test("a garden with nothing in it is valid glTF", async () => {
  assert.deepEqual(await faults(exported(write("empty.toml", ""), "--layers", "host")), []);
});

test("the validator finds a vertex that is out of place", async () => {
  const bytes = exported(write("ball.stl", ball(4)), "--layers", "host");
  const view = new DataView(bytes.buffer);
  const length = view.getUint32(12, true);
  const { meshes, accessors, bufferViews } = JSON.parse(Buffer.from(bytes.subarray(20, 20 + length)));
  const positions = bufferViews[accessors[meshes[0].primitives[0].attributes.POSITION].bufferView];
  view.setFloat32(28 + length + positions.byteOffset, 99, true);
  assert.match((await faults(bytes))[0].code, /^ACCESSOR_/);
});
