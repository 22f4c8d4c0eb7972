// Reads one of the package's wasm files, as `xtask/bindgen/src/compress.rs` writes them.

import { XzReadableStream } from "xz-decompress";
import { Reader } from "./bytes.js";
import { HEADER } from "./format.js";
import { unpack } from "./unpack.js";

const CUSTOM_SECTION = 0;
const NAME = "rinpa-packed";

export async function moduleIn(file: Blob): Promise<Uint8Array<ArrayBuffer>> {
  const reader = new Reader(new Uint8Array(await file.arrayBuffer()));
  const isWasm = [...HEADER, CUSTOM_SECTION].every((byte) => byte === reader.byte());
  const section = isWasm && new Reader(reader.block());
  if (!section || new TextDecoder().decode(section.block()) !== NAME) throw new Error("it is not a module of Rinpa's");
  const streams = new Response(new XzReadableStream(file.slice(-section.left).stream()));
  const packed = await streams.arrayBuffer().catch(() => {
    throw new Error("it is damaged");
  });
  return unpack(new Uint8Array(packed));
}
