// A design as a video, drawn frame by frame in a hidden garden of its own.

import { BufferTarget, CanvasSource, getFirstEncodableVideoCodec, Mp4OutputFormat, Output, QUALITY_VERY_HIGH } from "mediabunny";
import type { RinpaGarden, SceneValue } from "rinpa";
import type { Design } from "./design.js";
import { create } from "./dom.js";
import { dress } from "./editor.js";

export interface FilmOrder {
  kind: "reveal" | "loop";
  seconds: number;
  fps: number;
  width: number;
  height: number;
}

/** An MP4. It stops if `progress` throws. */
export async function filmOf(design: Design, order: FilmOrder, progress: (share: number) => void): Promise<Blob> {
  const { kind, seconds, fps, width, height } = order;
  const codec = await getFirstEncodableVideoCodec(["avc", "vp9", "av1"], { width, height });
  if (!codec) throw new Error("this browser cannot encode video of this size here; it needs HTTPS and WebCodecs");
  const canvas = new OffscreenCanvas(width, height);
  const source = new CanvasSource(canvas, { codec, bitrate: QUALITY_VERY_HIGH });
  const output = new Output({ format: new Mp4OutputFormat({ fastStart: "in-memory" }), target: new BufferTarget() });
  output.addVideoTrack(source, { frameRate: fps });

  const garden = create("rinpa-garden", { hidden: "", paused: "", "same-origin": "" });
  dress(garden, { ...design, changes: new Map([...design.changes, ...direction(kind, seconds, design)]) });
  try {
    await grown(garden);
    await output.start();
    for (let frame = 0; frame < seconds * fps; frame++) {
      progress(frame / (seconds * fps));
      const picture = await createImageBitmap(await garden.toBlob({ width, height, time: frame / fps }));
      canvas.getContext("2d")?.drawImage(picture, 0, 0);
      picture.close();
      await source.add(frame / fps, 1 / fps);
    }
    await output.finalize();
    return new Blob([output.target.buffer ?? ""], { type: "video/mp4" });
  } finally {
    garden.remove();
    source.close();
  }
}

/** As `--loop` and `--reveal` do. */
function direction(kind: FilmOrder["kind"], seconds: number, { changes }: Design): Design["changes"] {
  if (kind === "loop") return new Map([["period", seconds]]);
  const own = changes.get("keyframes");
  const grow: SceneValue[] = [{ growth: 0 }, { time: 0.8 * seconds, ease: "out", growth: changes.get("growth") ?? 1 }];
  return new Map([["keyframes", [...(Array.isArray(own) ? own : []), ...grow]]]);
}

function grown(garden: RinpaGarden): Promise<unknown> {
  return new Promise((resolve, reject) => {
    garden.addEventListener("ready", resolve);
    garden.addEventListener("error", (event) => {
      event.preventDefault();
      reject(event.error);
    });
    document.body.append(garden);
  });
}
