// Bytes and wasm's numbers of varying length (LEB128), read and written in order.

export class Reader {
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get left(): number {
    return this.#bytes.length - this.#at;
  }

  byte(): number {
    const byte = this.#bytes[this.#at++];
    if (byte === undefined) throw new Error("it is cut short");
    return byte;
  }

  number(): number {
    let number = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.byte();
      number |= (byte & 127) << shift;
      if (byte < 128) return number >>> 0;
    }
  }

  take(length: number): Uint8Array {
    if (length > this.left) throw new Error("it is cut short");
    this.#at += length;
    return this.#bytes.subarray(this.#at - length, this.#at);
  }

  /** A length, then that many bytes. */
  block(): Uint8Array {
    return this.take(this.number());
  }
}

export class Writer {
  #bytes = new Uint8Array(64);
  #length = 0;

  get bytes(): Uint8Array<ArrayBuffer> {
    return this.#bytes.subarray(0, this.#length);
  }

  byte(byte: number): void {
    this.#reserve(1);
    this.#bytes[this.#length++] = byte;
  }

  number(number: number): void {
    let rest = number;
    for (; rest > 127; rest >>>= 7) this.byte((rest & 127) | 128);
    this.byte(rest);
  }

  add(bytes: Uint8Array): void {
    this.#reserve(bytes.length);
    this.#bytes.set(bytes, this.#length);
    this.#length += bytes.length;
  }

  block(bytes: Uint8Array): void {
    this.number(bytes.length);
    this.add(bytes);
  }

  #reserve(more: number): void {
    if (this.#length + more <= this.#bytes.length) return;
    const larger = new Uint8Array(2 * (this.#length + more));
    larger.set(this.#bytes);
    this.#bytes = larger;
  }
}

/** Copies a number as it is written, whatever its sign and length. The result is right if it is a `u32`. */
export function copyNumber(from: Reader, to: Writer): number {
  let number = 0;
  for (let shift = 0; ; shift += 7) {
    const byte = from.byte();
    to.byte(byte);
    number |= (byte & 127) << shift;
    if (byte < 128) return number >>> 0;
  }
}

export function copyByte(from: Reader, to: Writer): number {
  const byte = from.byte();
  to.byte(byte);
  return byte;
}
