// Finds and fetches a garden's files: among those that the page gave, those fetched before, or the web.

import { RinpaError } from "../errors.js";
import type { Fetched } from "../protocol.js";
import { GIVEN, givenAddress, isAddress, nameOf, resolved } from "./address.js";
import { checkSize, MOST_TEXT_BYTES } from "./limits.js";

export class Files {
  /** What this garden has used, by address, for the next one to use again. */
  readonly used = new Map<string, Fetched>();
  readonly #earlier: Map<string, Fetched>;
  readonly #given: Map<string, File>;
  readonly #origins: readonly string[] | undefined;

  /** With `origins`, nothing is fetched from any other site. */
  constructor(given: readonly File[], earlier: Map<string, Fetched>, origins: readonly string[] | undefined) {
    this.#origins = origins;
    this.#given = new Map(given.map((file) => [givenAddress(file.name), file]));
    this.#earlier = earlier;
  }

  /** For an attribute, which holds an address as a link does. */
  locateLink(link: string, base: string): string {
    return this.#given.has(givenAddress(link)) ? givenAddress(link) : resolved(link, base);
  }

  /** For a path in a scene or a model, where `#`, `?` and `%` are only letters of a name. */
  locatePath(path: string, base: string): string {
    if (isAddress(path)) return resolved(path, base);
    const parts = path.split(/[/\\]/);
    // Files that are dropped on a page come without their folders.
    const given = givenAddress(parts.at(-1) ?? "");
    if (this.#given.has(given) || base.startsWith(GIVEN)) return given;
    return resolved(parts.map(encodeURIComponent).join("/"), base);
  }

  isGiven(address: string): boolean {
    return address.startsWith(GIVEN);
  }

  async fetch(address: string, limit: number, progress: (share: number) => void): Promise<Blob> {
    try {
      const file = this.#atHand(address) ?? (await download(address, this.#confinement(address), limit, progress));
      checkSize(file.blob.size, limit);
      return this.#keep(address, file);
    } catch (cause) {
      const name = /^(https?|file):/.test(address) ? address : nameOf(address);
      throw RinpaError.from(cause, "fetch", `cannot fetch ${name}`);
    }
  }

  /** A scene or a palette. */
  async fetchText(address: string): Promise<string> {
    // It follows a byte order mark, and puts U+FFFD for what it cannot read.
    const text = new FileReaderSync().readAsText(await this.fetch(address, MOST_TEXT_BYTES, () => {}), "utf-8");
    if (!text.includes("\ufffd")) return text;
    throw new RinpaError("scene", `cannot read ${nameOf(address)}: it is not UTF-8 text; save it as UTF-8`);
  }

  /** Waits for the file, as a worker may. A reader learns of a side file only as it needs it. */
  fetchNow(address: string): Uint8Array<ArrayBuffer> {
    const file = this.#atHand(address) ?? downloadNow(address);
    // Such a request cannot be kept from following a redirect, so its answer is refused.
    this.#checkSite(file.address || address);
    const blob = this.#keep(address, file);
    return new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));
  }

  /** Where a file that has been fetched came from, which is what its own paths are relative to. */
  origin(address: string): string {
    return this.used.get(address)?.address || address;
  }

  #atHand(address: string): Fetched | undefined {
    const blob = this.#given.get(address);
    this.#checkSite(address);
    if (!blob && address.startsWith(GIVEN)) throw new Error("it is not among the files that were given");
    return blob ? { blob, address } : (this.used.get(address) ?? this.#earlier.get(address));
  }

  #checkSite(address: string): void {
    const { protocol, origin } = new URL(address);
    if (this.#origins?.includes(origin) === false && !["data:", GIVEN].includes(protocol)) {
      throw new Error("it is on another site, which this page does not allow");
    }
  }

  /** Keeps a redirect from leading to another site. */
  #confinement(address: string): RequestInit {
    if (!this.#origins) return {};
    return new URL(address).origin === origin ? { mode: "same-origin" } : { redirect: "error" };
  }

  #keep(address: string, file: Fetched): Blob {
    if (!address.startsWith(GIVEN)) this.used.set(address, file);
    return file.blob;
  }
}

async function download(
  address: string,
  confinement: RequestInit,
  limit: number,
  progress: (share: number) => void,
): Promise<Fetched> {
  const response = await fetch(address, confinement).catch(() => {
    const isConfined = Object.keys(confinement).length > 0;
    const cause = isConfined ? "it leads to another site" : "the server does not allow it from this origin (CORS)";
    throw new Error(`the request failed, or ${cause}`);
  });
  checkAnswer(response.status, response.headers.get("content-type"));
  const total = Number(response.headers.get("content-length"));
  checkSize(total, limit);
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let loaded = 0;
  const reader = response.body?.getReader();
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    chunks.push(read.value);
    loaded += read.value.length;
    checkSize(loaded, limit);
    // A compressed answer grows past the length that it gave.
    if (total > 0) progress(Math.min(loaded / total, 1));
  }
  return { blob: new Blob(chunks), address: response.url };
}

function downloadNow(address: string): Fetched {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "blob";
  request.send();
  checkAnswer(request.status, request.getResponseHeader("content-type"));
  return { blob: request.response, address: request.responseURL };
}

function checkAnswer(status: number, type: string | null): void {
  if (status < 200 || status > 299) throw new Error(`the server answered ${status}`);
  // Servers of single-page apps answer so for any file that they lack.
  if (type?.startsWith("text/html")) throw new Error("the server sent a web page instead; is the file there?");
}
