// Packs a wasm module, as the package is built.

import { copyByte, copyNumber, Reader, Writer } from "./bytes.js";
import { CODE_SECTION, HEADER, LOCAL_GET, type Mover, moveBody, placesOf, SHORT_GETS, Stream } from "./format.js";
import type { Locals } from "./locals.js";

export function pack(module: Uint8Array): Uint8Array {
  const streams = Array.from({ length: Stream.Count }, () => new Writer());
  const [sections, rest] = [new Reader(module.subarray(HEADER.length)), streams[Stream.Sections] as Writer];
  while (sections.left > 0) {
    if (copyByte(sections, rest) !== CODE_SECTION) {
      rest.block(sections.block());
      continue;
    }
    const code = new Reader(sections.block());
    for (let left = copyNumber(code, rest); left > 0; left--) moveBody(new Packer(new Reader(code.block()), streams));
  }

  const packed = new Writer();
  for (const stream of streams) packed.block(stream.bytes);
  return packed.bytes;
}

class Packer implements Mover {
  readonly #body: Reader;
  readonly #streams: Writer[];

  constructor(body: Reader, streams: Writer[]) {
    this.#body = body;
    this.#streams = streams;
  }

  bytes(stream: Stream, count: number): void {
    this.#to(stream).add(this.#body.take(count));
  }

  byte(stream: Stream): number {
    return copyByte(this.#body, this.#to(stream));
  }

  number(stream: Stream): number {
    return copyNumber(this.#body, this.#to(stream));
  }

  opcode(locals: Locals): number {
    const code = this.#body.byte();
    const places = placesOf(code);
    if (places === undefined) {
      this.#to(Stream.Opcodes).byte(code);
      return code;
    }
    const place = locals.placeOf(this.#body.number());
    locals.use(place);
    const short = code === LOCAL_GET ? SHORT_GETS[place] : undefined;
    this.#to(Stream.Opcodes).byte(short ?? code);
    if (short === undefined) this.#to(places).number(place);
    return code;
  }

  /** No offset at all is 0. Steps up are odd, and steps down even. */
  offset(earlier: number): number {
    const offset = this.#body.number();
    const step = offset - earlier;
    this.#to(Stream.Offsets).number(offset && (step >= 0 ? 2 * step + 1 : -2 * step));
    return offset;
  }

  #to(stream: Stream): Writer {
    return this.#streams[stream] as Writer;
  }
}
