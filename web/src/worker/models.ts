// Reads a scene's model files, with a module that is fetched only if it has any.

import initModels, { ModelFile } from "#wasm/models";
import type { Plan } from "#wasm/renderer";
import { RinpaError } from "../errors.js";
import { type Files, nameOf } from "./files.js";
import { TextureDecoder } from "./textures.js";

/** As `MAX_FILE_BYTES` in `rinpa-io`. */
export const MOST_BYTES = 2 ** 30;

interface Wanted {
  path: string;
  clip: string | null;
  time: number;
}

export interface ModelSources {
  files: Files;
  /** What the scene's paths are relative to. */
  base: string;
  /** The address of the readers' module. */
  module: string;
}

/** Gives a plan every model that it needs. Returns what was left out of them, and why. */
export async function readModels(
  plan: Plan,
  { files, base, module }: ModelSources,
  progress: (share: number) => void,
): Promise<string[]> {
  const wanted: Wanted[] = JSON.parse(plan.wanted_models());
  if (wanted.length === 0) return [];
  const addresses = wanted.map(({ path }) => files.locatePath(path, base));
  const shares = new Map([module, ...addresses].map((address) => [address, 0]));
  const fetchOne = (address: string): Promise<Blob> =>
    files.fetch(address, MOST_BYTES, (share) => {
      shares.set(address, share);
      progress([...shares.values()].reduce((sum, part) => sum + part) / shares.size);
    });
  await Promise.all([...shares.keys()].map(fetchOne));
  await initModels({ module_or_path: files.fetchNow(module) });

  const warnings: string[] = [];
  const decoder = new TextureDecoder();
  for (const [index, { clip, time }] of wanted.entries()) {
    const address = addresses[index] ?? "";
    const name = nameOf(address);
    const sideFile = (path: string): Uint8Array => files.fetchNow(files.locatePath(path, address));
    try {
      const file = new ModelFile(name, files.fetchNow(address), clip, time, sideFile);
      plan.add_model(file.take_model());
      const lacks = [...file.warnings(), ...(await addTextures(plan, file, decoder))];
      warnings.push(...lacks.map((warning) => `${name}: ${warning}`));
      file.free();
    } catch (cause) {
      throw RinpaError.from(cause, "model", name);
    }
  }
  decoder.close();
  return warnings;
}

async function addTextures(plan: Plan, file: ModelFile, decoder: TextureDecoder): Promise<string[]> {
  const warnings: string[] = [];
  for (const [index, label] of file.texture_labels().entries()) {
    const pixels = await decoder.decode(file.take_texture(index)).catch((cause: Error) => {
      warnings.push(`texture ${label} is left out: ${cause.message}`);
    });
    if (pixels) plan.set_texture(index, pixels.width, pixels.height, pixels.rgba);
  }
  return warnings;
}
