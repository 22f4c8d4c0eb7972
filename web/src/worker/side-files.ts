// Where a model's side files may come from. It is the rule of `files/side_files.rs`, for addresses.

import type { Files } from "./files.js";

const PICTURE = /\.(avif|bmp|exr|jpe?g|ktx2|png|tga|tiff?|webp)$/i;

/** `assets` are the addresses of the further folders that the scene allows. */
export function sideFileReader(files: Files, model: string, assets: readonly string[]): (path: string) => Uint8Array {
  const read = (path: string): Uint8Array => {
    const address = files.locatePath(path, model);
    if (!files.isGiven(address) && !isAllowed(address, model, assets)) {
      const folder = new URL(".", address).pathname;
      throw new Error(`it is outside the model's folder; if you trust the model, add "${folder}" to the scene's \`assets\``);
    }
    return files.fetchNow(address);
  };
  // A server cannot be asked what it has, so the likely other spellings are tried.
  return (path) => {
    let failure: unknown;
    for (const spelling of new Set([path, path.normalize("NFC"), path.normalize("NFD"), path.toLowerCase()])) {
      try {
        return read(spelling);
      } catch (cause) {
        failure ??= cause;
      }
    }
    throw failure;
  };
}

/** Houdini spreads a bloom over three sibling folders, which then count as one. */
export function houdiniFolders(bloom: string): string[] {
  return /\/(geo|data|tex)\/[^/]*$/.test(bloom) ? ["geo", "data", "tex"].map((name) => new URL(`../${name}/`, bloom).href) : [];
}

function isAllowed(address: string, model: string, assets: readonly string[]): boolean {
  const [own, parent] = [new URL(".", model).href, new URL("..", model).href];
  const isInTextures = address.startsWith(parent) && /^textures\//i.test(address.slice(parent.length));
  return (
    [own, ...assets.map((folder) => folder.replace(/\/?$/, "/"))].some((folder) => address.startsWith(folder)) ||
    (isInTextures && PICTURE.test(address))
  );
}
