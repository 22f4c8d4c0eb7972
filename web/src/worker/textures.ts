// Has the browser decode a model's textures, so that no decoder need be fetched.

/** Larger ones are shrunk. A page has no use for more, and a phone no room. */
const LONGEST_SIDE = 2048;
/** glTF asks that colour profiles be ignored. */
const AS_STORED: ImageBitmapOptions = { premultiplyAlpha: "none", colorSpaceConversion: "none" };

export interface Pixels {
  width: number;
  height: number;
  rgba: Uint8Array;
}

/** A 2D canvas would multiply by alpha, and lose the colours of an opaque material's clear pixels. */
export class TextureDecoder {
  #context: WebGL2RenderingContext | null = null;

  /** As it is stored, which is what a texture's coordinates mean. */
  decode(bytes: Uint8Array): Promise<Pixels> {
    return this.decodeUpright(withoutExif(bytes));
  }

  /** Turned as its EXIF says, as a logo is. */
  async decodeUpright(bytes: Uint8Array): Promise<Pixels> {
    return this.read(await shrunk(await createImageBitmap(new Blob([bytes as BlobPart]), AS_STORED)));
  }

  read(bitmap: ImageBitmap): Pixels {
    this.#context ??= new OffscreenCanvas(1, 1).getContext("webgl2");
    const gl = this.#context;
    if (!gl) throw new Error("reading it needs WebGL2");
    const { width, height } = bitmap;
    const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    const rgba = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
    gl.deleteFramebuffer(framebuffer);
    gl.deleteTexture(texture);
    bitmap.close();
    return { width, height, rgba };
  }

  close(): void {
    this.#context?.getExtension("WEBGL_lose_context")?.loseContext();
  }
}

/** Browsers turn a JPEG whatever `imageOrientation` says, so its APP1 segments are made comments. */
function withoutExif(bytes: Uint8Array): Uint8Array {
  const [START, APP1, COMMENT, SCAN] = [0xffd8, 0xffe1, 0xfffe, 0xffda];
  if (bytes[0] !== START >> 8) return bytes;
  const file = new DataView(bytes.slice().buffer);
  for (let at = 2; at + 4 <= bytes.length && file.getUint16(at) !== SCAN; at += 2 + file.getUint16(at + 2)) {
    if (file.getUint16(at) === APP1) file.setUint16(at, COMMENT);
  }
  return new Uint8Array(file.buffer);
}

async function shrunk(bitmap: ImageBitmap): Promise<ImageBitmap> {
  const scale = LONGEST_SIDE / Math.max(bitmap.width, bitmap.height);
  if (scale >= 1) return bitmap;
  const [resizeWidth, resizeHeight] = [Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale)];
  // At "high", Firefox spoils the alpha.
  const small = await createImageBitmap(bitmap, { ...AS_STORED, resizeWidth, resizeHeight, resizeQuality: "medium" });
  bitmap.close();
  return small;
}
