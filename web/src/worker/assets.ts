// Answers a scene's requests, with modules that are fetched only if it has any.

import { read_bloom } from "#wasm/blooms";
import { read_image } from "#wasm/images";
import { type Decoded, read_ktx2 } from "#wasm/ktx2";
import { ModelFile, type Read } from "#wasm/models";
import type { Plan } from "#wasm/renderer";
import { read_svg, read_text, trace_logo, trace_text } from "#wasm/shapes";
import { RinpaError } from "../errors.js";
import type { Addresses } from "../protocol.js";
import { nameOf } from "./address.js";
import type { Code } from "./code.js";
import type { Files } from "./files.js";
import { MOST_BYTES } from "./limits.js";
import { drawWords } from "./lettering.js";
import { start } from "./modules.js";
import { isToml, type ModelRequest, needsOf, type Request, type TextRequest } from "./requests.js";
import { houdiniFolders, sideFileReader } from "./side-files.js";
import { drawnIfLettered } from "./svg-text.js";
import { type Pixels, TextureDecoder } from "./textures.js";

export interface Sources {
  files: Files;
  code: Code;
  /** What the scene's paths are relative to. */
  base: string;
  addresses: Addresses;
}

/** Gives a plan all that it needs after its TOML files. Returns what was left out of each, and why, by its request as JSON. */
export async function readAssets(
  plan: Plan,
  sources: Sources,
  progress: (share: number) => void,
): Promise<Map<string, string[]>> {
  const { files, base, addresses } = sources;
  const wanted = (JSON.parse(plan.requests()) as Request[]).filter((request) => !isToml(request)).map((request) => {
    const { path, module } = needsOf(request);
    return { request, module, address: path ? files.locatePath(path, base) : "" };
  });
  const downloads = wanted.flatMap(({ address, module }) => [address, module ? addresses[module] : ""]);
  const shares = new Map(downloads.filter(Boolean).map((address) => [address, 0]));
  const fetchOne = (address: string): Promise<Blob> =>
    files.fetch(address, MOST_BYTES, (share) => {
      shares.set(address, share);
      progress([...shares.values()].reduce((sum, part) => sum + part) / shares.size);
    });
  await Promise.all([...shares.keys()].map(fetchOne));

  const warnings = new Map<string, string[]>();
  const decoder = new TextureDecoder();
  const assets = (JSON.parse(plan.values()).assets as string[]).map((folder) => files.locatePath(`${folder}/`, base));
  for (const { request, module, address } of wanted) {
    if (module) await start(module, sources);
    const name = address ? nameOf(address) : "the text";
    try {
      const lacks = await new Answer(plan, sources, decoder, address, assets).give(request);
      warnings.set(JSON.stringify(request), lacks.map((warning) => `${name}: ${warning}`));
    } catch (cause) {
      throw RinpaError.from(cause, "model", name);
    }
  }
  decoder.close();
  return warnings;
}

/** The reading of one file. Each method returns its warnings. */
class Answer {
  constructor(
    readonly plan: Plan,
    readonly sources: Sources,
    readonly decoder: TextureDecoder,
    readonly address: string,
    readonly assets: readonly string[],
  ) {}

  #sideFiles(further: string[] = []): (path: string) => Uint8Array {
    return sideFileReader(this.sources.files, this.#origin, [...this.assets, ...further]);
  }

  async give(request: Request): Promise<string[]> {
    if ("model" in request) return this.#model(request.model);
    if ("text" in request) return this.#add(this.#words(request.text));
    if ("logo" in request) return this.#add(await this.#logo(request.logo));
    if ("bloom" in request) {
      const named = JSON.stringify({ ...request.bloom, path: nameOf(this.address) });
      return this.#add(read_bloom(named, this.#bytes, this.#sideFiles(houdiniFolders(this.#origin))), "add_bloom");
    }
    const { width, height, rgba } = await this.decoder.decode(this.#bytes);
    this.plan.add_map(width, height, rgba);
    return [];
  }

  get #origin(): string {
    return this.sources.files.origin(this.address);
  }

  get #bytes(): Uint8Array<ArrayBuffer> {
    return this.sources.files.fetchNow(this.address);
  }

  #add(read: Read, adder: "add_model" | "add_bloom" = "add_model"): string[] {
    const { bytes, warnings } = read;
    read.free();
    this.plan[adder](bytes);
    return warnings;
  }

  #words(request: TextRequest): Read {
    if ("file" in request.font) return read_text(JSON.stringify(request), this.#bytes);
    const { width, data } = drawWords(request, request.font.family);
    return trace_text(JSON.stringify(request), width, new Uint8Array(data.buffer));
  }

  async #logo(request: { path: string }): Promise<Read> {
    const isSvg = /\.svgz?$/i.test(request.path);
    const drawn = isSvg ? await drawnIfLettered(this.#bytes) : undefined;
    if (isSvg && !drawn) return read_svg(JSON.stringify(request), this.#bytes);
    const { width, height, rgba } = drawn ? this.decoder.read(drawn) : await this.decoder.decodeUpright(this.#bytes);
    return trace_logo(JSON.stringify(request), width, height, rgba);
  }

  async #model({ clip, time, keep_all }: ModelRequest): Promise<string[]> {
    const file = new ModelFile(nameOf(this.address), this.#bytes, clip, time, keep_all, this.#sideFiles());
    const warnings = this.#add(file.take_model());
    for (const [index, label] of file.texture_labels().entries()) {
      const pixels = await this.#texture(file, index).catch((cause: Error) => {
        warnings.push(`texture ${label} is left out: ${cause.message}`);
      });
      if (pixels) this.plan.set_texture(index, pixels.width, pixels.height, pixels.rgba);
    }
    file.free();
    return warnings;
  }

  async #texture(file: ModelFile, index: number): Promise<Pixels> {
    const rare = file.for_images_module(index);
    if (!rare && !file.is_ktx2(index)) return this.decoder.decode(file.take_texture(index));
    await start(rare ? "images" : "ktx2", this.sources);
    const image: Decoded = rare ? read_image(rare) : read_ktx2(file.take_texture(index));
    const { width, height, rgba } = image;
    image.free();
    return { width, height, rgba };
  }
}
