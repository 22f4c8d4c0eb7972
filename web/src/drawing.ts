// Draws an SVG with the visitor's fonts, which only the page can do.

const LONGEST_SIDE = 1600;

export async function drawSvg(svg: Blob): Promise<ImageBitmap> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = LONGEST_SIDE / Math.max(image.width, image.height);
  const canvas = new OffscreenCanvas(Math.ceil(scale * image.width), Math.ceil(scale * image.height));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return createImageBitmap(canvas, { premultiplyAlpha: "none" });
}
