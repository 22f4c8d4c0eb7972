// Starts each part of the renderer's module when it is first called. `xtask/bindgen/src/split.rs` cuts them out.

import type { PartName } from "../protocol.js";

type Functions = Record<string, (...values: unknown[]) => unknown>;

const started: Partial<Record<PartName, Functions>> = {};
let moduleOf: (name: PartName) => BufferSource;

/** `read` is called from the middle of the renderer's work, so it must wait for its file. */
export function readPartsWith(read: (name: PartName) => BufferSource): void {
  moduleOf = read;
}

/** What a module imports the parts' functions from. The bindings call this. */
export function partImports(main: () => WebAssembly.ModuleImports): Record<PartName, Functions> {
  const start = (name: PartName): Functions => {
    const imports = { main: main(), ...partImports(main) };
    started[name] ??= new WebAssembly.Instance(new WebAssembly.Module(moduleOf(name)), imports).exports as Functions;
    return started[name];
  };
  const standIn = (name: PartName): Functions => {
    const forward = (_: Functions, key: string): Functions[string] => (...values) => (started[name] ?? start(name))[key]?.(...values);
    return started[name] ?? new Proxy({}, { get: forward });
  };
  return { land: standIn("land"), rest: standIn("rest") };
}
