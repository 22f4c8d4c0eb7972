// Fetches and unpacks the package's wasm modules.

import { RinpaError } from "../errors.js";
import type { Files } from "./files.js";
import { MOST_BYTES } from "./limits.js";
import { compiled, type Unpacked, unpack } from "./unpack.js";

type Start = (given: { module_or_path: BufferSource }) => Promise<unknown>;

export class Code {
  readonly #files: Files;
  readonly #unpackerAddress: string;
  #unpacker: WebAssembly.Module | undefined;

  constructor(files: Files, unpackerAddress: string) {
    this.#files = files;
    this.#unpackerAddress = unpackerAddress;
  }

  /** Gives a module to its script's `start`, and returns the dictionary for its parts. */
  async run(address: string, start: Start, progress?: (share: number) => void): Promise<Uint8Array> {
    await Promise.all([this.prefetch(address, progress), this.prefetch(this.#unpackerAddress)]);
    const { module, dictionary } = this.unpackNow(address);
    await start({ module_or_path: module }).catch((cause) => {
      throw cannotRun(address, cause);
    });
    return dictionary;
  }

  async prefetch(address: string, progress: (share: number) => void = () => {}): Promise<void> {
    await this.#files.fetch(address, MOST_BYTES, progress);
  }

  /** It waits for a file that has not been prefetched. */
  unpackNow(address: string, dictionary?: Uint8Array): Unpacked {
    this.#unpacker ??= this.#reading(this.#unpackerAddress, compiled);
    const unpacker = this.#unpacker;
    return this.#reading(address, (file) => unpack(unpacker, file, dictionary));
  }

  #reading<Result>(address: string, read: (file: BufferSource) => Result): Result {
    try {
      return read(this.#files.fetchNow(address));
    } catch (cause) {
      throw cannotRun(address, cause);
    }
  }
}

function cannotRun(address: string, cause: unknown): RinpaError {
  return RinpaError.from(cause, "fetch", `cannot run ${address}`);
}
