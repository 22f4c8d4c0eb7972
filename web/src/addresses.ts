// Where the package's files are. Bundlers find them by this spelling, and a garden fetches only those that it needs.

import type { Addresses, Backend, ModuleName, PartName } from "./protocol.js";

export function addresses(backend: Backend): Addresses {
  return { ...whole({ ...rendererFiles(backend), ...otherFiles() }), plants: whole(plantFiles()) };
}

/** Next.js puts paths in their place. */
function whole<Name extends string>(files: Record<Name, URL>): Record<Name, string> {
  const resolved = Object.entries<URL>(files).map(([name, { href }]) => [name, new URL(href, location.href).href]);
  return Object.fromEntries(resolved);
}

function rendererFiles(backend: Backend): Record<"worker" | "renderer", URL> {
  return backend === "webgpu"
    ? {
        worker: new URL("./rinpa-webgpu.js", import.meta.url),
        renderer: new URL("./rinpa-webgpu.wasm", import.meta.url),
      }
    : {
        worker: new URL("./rinpa-webgl2.js", import.meta.url),
        renderer: new URL("./rinpa-webgl2.wasm", import.meta.url),
      };
}

function otherFiles(): Record<"unpacker" | "extras" | ModuleName | PartName, URL> {
  return {
    unpacker: new URL("./rinpa-unpacker.wasm", import.meta.url),
    land: new URL("./rinpa-webgpu-land.wasm", import.meta.url),
    rest: new URL("./rinpa-webgpu-rest.wasm", import.meta.url),
    extras: new URL("./rinpa-extras.js", import.meta.url),
    models: new URL("./rinpa-models.wasm", import.meta.url),
    images: new URL("./rinpa-images.wasm", import.meta.url),
    ktx2: new URL("./rinpa-ktx2.wasm", import.meta.url),
    shapes: new URL("./rinpa-shapes.wasm", import.meta.url),
    blooms: new URL("./rinpa-blooms.wasm", import.meta.url),
    export: new URL("./rinpa-export.wasm", import.meta.url),
  };
}

/** The query stops Vite from copying such small files into the script. */
function plantFiles(): Record<string, URL> {
  return {
    iris: new URL("./plants/iris.toml?no-inline", import.meta.url),
    hollyhock: new URL("./plants/hollyhock.toml?no-inline", import.meta.url),
    chrysanthemum: new URL("./plants/chrysanthemum.toml?no-inline", import.meta.url),
    peony: new URL("./plants/peony.toml?no-inline", import.meta.url),
    poppy: new URL("./plants/poppy.toml?no-inline", import.meta.url),
    lily: new URL("./plants/lily.toml?no-inline", import.meta.url),
    hydrangea: new URL("./plants/hydrangea.toml?no-inline", import.meta.url),
    pampas: new URL("./plants/pampas.toml?no-inline", import.meta.url),
    fern: new URL("./plants/fern.toml?no-inline", import.meta.url),
    rose: new URL("./plants/rose.toml?no-inline", import.meta.url),
    dahlia: new URL("./plants/dahlia.toml?no-inline", import.meta.url),
    plumeria: new URL("./plants/plumeria.toml?no-inline", import.meta.url),
    "bush-clover": new URL("./plants/bush-clover.toml?no-inline", import.meta.url),
    bulrush: new URL("./plants/bulrush.toml?no-inline", import.meta.url),
    "bamboo-grass": new URL("./plants/bamboo-grass.toml?no-inline", import.meta.url),
    dandelion: new URL("./plants/dandelion.toml?no-inline", import.meta.url),
    sedge: new URL("./plants/sedge.toml?no-inline", import.meta.url),
    cherry: new URL("./plants/cherry.toml?no-inline", import.meta.url),
    plum: new URL("./plants/plum.toml?no-inline", import.meta.url),
    pine: new URL("./plants/pine.toml?no-inline", import.meta.url),
    willow: new URL("./plants/willow.toml?no-inline", import.meta.url),
    bamboo: new URL("./plants/bamboo.toml?no-inline", import.meta.url),
    maple: new URL("./plants/maple.toml?no-inline", import.meta.url),
    camellia: new URL("./plants/camellia.toml?no-inline", import.meta.url),
    ivy: new URL("./plants/ivy.toml?no-inline", import.meta.url),
    wisteria: new URL("./plants/wisteria.toml?no-inline", import.meta.url),
    "morning-glory": new URL("./plants/morning-glory.toml?no-inline", import.meta.url),
    "climbing-rose": new URL("./plants/climbing-rose.toml?no-inline", import.meta.url),
    tendril: new URL("./plants/tendril.toml?no-inline", import.meta.url),
  };
}
