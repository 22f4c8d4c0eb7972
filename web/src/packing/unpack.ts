// Gives back, byte for byte, the wasm module that was packed.

import { copyByte, copyNumber, Reader, Writer } from "./bytes.js";
import { CODE_SECTION, HEADER, LOCAL_GET, type Mover, moveBody, placesOf, SHORT_GETS, Stream } from "./format.js";
import type { Locals } from "./locals.js";

export function unpack(packed: Uint8Array): Uint8Array<ArrayBuffer> {
  const blocks = new Reader(packed);
  const streams = Array.from({ length: Stream.Count }, () => new Reader(blocks.block()));
  const [rest, module] = [streams[Stream.Sections] as Reader, new Writer()];
  module.add(HEADER);
  while (rest.left > 0) {
    module.block(copyByte(rest, module) === CODE_SECTION ? codeSection(rest, streams) : rest.block());
  }
  return module.bytes;
}

function codeSection(rest: Reader, streams: Reader[]): Uint8Array {
  const code = new Writer();
  for (let left = copyNumber(rest, code); left > 0; left--) {
    const body = new Writer();
    moveBody(new Unpacker(streams, body));
    code.block(body.bytes);
  }
  return code.bytes;
}

class Unpacker implements Mover {
  readonly #streams: Reader[];
  readonly #body: Writer;

  constructor(streams: Reader[], body: Writer) {
    this.#streams = streams;
    this.#body = body;
  }

  bytes(stream: Stream, count: number): void {
    this.#body.add(this.#from(stream).take(count));
  }

  byte(stream: Stream): number {
    return copyByte(this.#from(stream), this.#body);
  }

  number(stream: Stream): number {
    return copyNumber(this.#from(stream), this.#body);
  }

  opcode(locals: Locals): number {
    const written = this.#from(Stream.Opcodes).byte();
    const short = SHORT_GETS.indexOf(written);
    const code = short < 0 ? written : LOCAL_GET;
    this.#body.byte(code);
    const places = placesOf(code);
    if (places !== undefined) this.#body.number(locals.use(short < 0 ? this.#from(places).number() : short));
    return code;
  }

  offset(earlier: number): number {
    const step = this.#from(Stream.Offsets).number();
    const offset = step && (step % 2 ? earlier + (step >>> 1) : earlier - (step >>> 1));
    this.#body.number(offset);
    return offset;
  }

  #from(stream: Stream): Reader {
    return this.#streams[stream] as Reader;
  }
}
