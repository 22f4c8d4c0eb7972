// The part of the renderer's module that no preset runs. `xtask/bindgen/src/split.rs` cuts it out.

import { RinpaError } from "../errors.js";
import type { Files } from "./files.js";

let source: { files: Files; address: string };
let started: WebAssembly.Exports | undefined;

export function findRestAt(address: string, files: Files): void {
  source = { files, address };
}

/** The bindings call this from the middle of their work, so it waits for the file. */
export function rest(main: WebAssembly.ModuleImports): WebAssembly.Exports {
  try {
    started ??= new WebAssembly.Instance(new WebAssembly.Module(source.files.fetchNow(source.address)), { main }).exports;
    return started;
  } catch (cause) {
    throw RinpaError.from(cause, "fetch", `cannot run ${source.address}`);
  }
}
