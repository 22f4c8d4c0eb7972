// An SVG that has text is drawn by the page and then traced, since a worker has no fonts for it.

import type { Notice } from "../protocol.js";
import { checkSize, MOST_SVG_BYTES } from "./limits.js";

/** `undefined` if it has no text. */
export async function drawnIfLettered(bytes: Uint8Array<ArrayBuffer>): Promise<ImageBitmap | undefined> {
  const isZipped = bytes[0] === 0x1f;
  const stream = new Blob([bytes]).stream();
  const body = isZipped ? stream.pipeThrough(new DecompressionStream("gzip")).pipeThrough(limited()) : stream;
  const svg = await new Response(body, { headers: { "content-type": "image/svg+xml" } }).blob();
  if (!/<([\w.-]+:)?text[\s>]/.test(new FileReaderSync().readAsText(svg))) return undefined;
  const { port1, port2 } = new MessageChannel();
  postMessage({ type: "svg", svg, answer: port2 } satisfies Notice, [port2]);
  const { data } = await new Promise<MessageEvent<ImageBitmap | null>>((resolve) => {
    port1.onmessage = resolve;
  });
  port1.close();
  return data ?? undefined;
}

function limited(): TransformStream<Uint8Array, Uint8Array> {
  let length = 0;
  return new TransformStream({
    transform(chunk, next) {
      length += chunk.length;
      checkSize(length, MOST_SVG_BYTES);
      next.enqueue(chunk);
    },
  });
}
