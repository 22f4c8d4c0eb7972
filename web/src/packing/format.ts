// A packed wasm module. A compressor does poorly on code, where opcodes, locals and offsets take turns, and a quarter
// better when each kind has a stream to itself.
//
// Each stream is a block.

import { Locals } from "./locals.js";

export const HEADER = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);
export const CODE_SECTION = 10;

export const LOCAL_GET = 0x20;
/** Getting a local at one of the first places is so common that each has an opcode, which wasm does not use. */
export const SHORT_GETS = [0xf0, 0xf1, 0xf2];

export enum Stream {
  /** Everything but the bodies of functions. */
  Sections,
  Opcodes,
  Gets,
  Sets,
  Offsets,
  Integers,
  FrameOffsets,
  Calls,
  Branches,
  LongIntegers,
  Floats,
  Declarations,
  Alignments,
  WideAlignments,
  SimdAlignments,
  Count,
}

/** Moves one field from a function's body to a stream, or back. */
export interface Mover {
  bytes(stream: Stream, count: number): void;
  byte(stream: Stream): number;
  number(stream: Stream): number;
  /** An opcode and, if it names a local, that local's place. */
  opcode(locals: Locals): number;
  /** A stream holds its step from an earlier one, since fields are mostly copied in order. */
  offset(earlier: number): number;
}

/** For `local.get`, `local.set` and `local.tee`. */
export function placesOf(code: number): Stream | undefined {
  if (code === LOCAL_GET) return Stream.Gets;
  return code === 0x21 || code === 0x22 ? Stream.Sets : undefined;
}

/** Loads and stores of 32 bits, then of 64. The rest have nearly always the same one, so it stays with the opcode. */
function alignmentsOf(code: number): Stream {
  if (code === 0x28 || code === 0x36) return Stream.Alignments;
  return code === 0x29 || code === 0x37 ? Stream.WideAlignments : Stream.Opcodes;
}

/** Goes through one function. Packing and unpacking share this, so they cannot disagree about an instruction. */
export function moveBody(move: Mover): void {
  for (let groups = move.number(Stream.Declarations); groups > 0; groups--) {
    move.number(Stream.Declarations);
    move.byte(Stream.Declarations);
  }
  const locals = new Locals();
  // The last offset from each local. A store's address is far down the stack, so stores share one.
  const offsets = new Map<number | "store" | undefined, number>();
  const access = (base: number | "store" | undefined, alignments: Stream): void => {
    move.byte(alignments);
    const earlier = offsets.get(base) ?? 0;
    offsets.set(base, move.offset(earlier) || earlier);
  };
  const numbers = (stream: Stream, count: number): void => {
    for (let left = count; left > 0; left--) move.number(stream);
  };

  let local: number | undefined;
  for (let depth = 1; depth > 0; ) {
    // The local that the instruction before named, if any.
    const base = local;
    const code = move.opcode(locals);
    local = placesOf(code) === undefined ? undefined : locals.last;
    if (local !== undefined) continue;
    // A function makes its frame by setting the stack pointer, which is a global.
    if (code === 0x24) locals.frame ??= base;

    // Loads, then stores.
    if (code >= 0x28 && code <= 0x35) access(base, alignmentsOf(code));
    else if (code >= 0x36 && code <= 0x3e) access("store", alignmentsOf(code));
    // Constants.
    else if (code === 0x41) move.number(base === (locals.frame ?? -1) ? Stream.FrameOffsets : Stream.Integers);
    else if (code === 0x42) move.number(Stream.LongIntegers);
    else if (code === 0x43 || code === 0x44) move.bytes(Stream.Floats, code === 0x43 ? 4 : 8);
    // `call` and `ref.func`.
    else if (code === 0x10 || code === 0xd2) move.number(Stream.Calls);
    // `block`, `loop` and `if`, then `end`.
    else if (code >= 0x02 && code <= 0x04) {
      move.number(Stream.Opcodes);
      depth++;
    } else if (code === 0x0b) depth--;
    // `br` and `br_if`, then `br_table`.
    else if (code === 0x0c || code === 0x0d) move.number(Stream.Branches);
    else if (code === 0x0e) numbers(Stream.Branches, move.number(Stream.Branches) + 1);
    // `call_indirect` and a typed `select`.
    else if (code === 0x11 || code === 0x1c) numbers(Stream.Opcodes, 2);
    // Globals, tables, the memory's size and `ref.null`.
    else if ((code >= 0x23 && code <= 0x26) || code === 0x3f || code === 0x40 || code === 0xd0) {
      move.number(Stream.Opcodes);
    } else if (code === 0xfc) {
      // Conversions, then whole ranges of memory and tables, where copying names two.
      const bulk = move.number(Stream.Opcodes);
      if (bulk >= 8) numbers(Stream.Opcodes, bulk <= 14 && bulk % 2 === 0 ? 2 : 1);
    } else if (code === 0xfd) {
      const simd = move.number(Stream.Opcodes);
      if (simd <= 11 || (simd >= 84 && simd <= 93)) access(simd === 11 ? "store" : base, Stream.SimdAlignments);
      // A constant or a shuffle, then a lane.
      if (simd === 12 || simd === 13) move.bytes(Stream.Floats, 16);
      else if ((simd >= 21 && simd <= 34) || (simd >= 84 && simd <= 91)) move.byte(Stream.Opcodes);
    }
  }
}
