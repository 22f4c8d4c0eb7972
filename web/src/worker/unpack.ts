// Reads the package's wasm files, which `crates/rinpa-pack` has compressed.

const SECTION = "rinpa-packed";

export interface Unpacked {
  module: Uint8Array<ArrayBuffer>;
  /** What its parts were compressed against. */
  dictionary: Uint8Array<ArrayBuffer>;
}

/** As `crates/rinpa-pack/modules/unpacker.rs` exports them. */
interface Exports {
  memory: WebAssembly.Memory;
  allocate(length: number): number;
  unpack(bytes: number, ofDictionary: number, ofFile: number): number;
}

export function unpack(unpacker: WebAssembly.Module, file: BufferSource, dictionary: Uint8Array = new Uint8Array()): Unpacked {
  const [section] = WebAssembly.Module.customSections(compiled(file), SECTION);
  if (!section) throw new Error("it is not a module of Rinpa's");
  // A new instance each time, so that its memory is freed.
  const { memory, allocate, unpack } = new WebAssembly.Instance(unpacker).exports as unknown as Exports;
  const bytes = allocate(dictionary.length + section.byteLength);
  new Uint8Array(memory.buffer).set(dictionary, bytes);
  new Uint8Array(memory.buffer).set(new Uint8Array(section), bytes + dictionary.length);
  let places: number;
  try {
    places = unpack(bytes, dictionary.length, section.byteLength);
  } catch {
    throw new Error("it is damaged");
  }
  const vector = (index: number): Uint8Array<ArrayBuffer> => {
    const [start = 0, length = 0] = new Uint32Array(memory.buffer, places + 8 * index, 2);
    return new Uint8Array(memory.buffer.slice(start, start + length));
  };
  return { module: vector(0), dictionary: vector(1) };
}

export function compiled(file: BufferSource): WebAssembly.Module {
  if (!WebAssembly.validate(file)) throw new Error("it is not a module of Rinpa's, or is cut short");
  return new WebAssembly.Module(file);
}
