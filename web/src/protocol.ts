// What the page and a garden's worker say to each other.

import type { ErrorKind } from "./errors.js";
import type { SceneValue } from "./settings.js";

export type Backend = "webgpu" | "webgl2";

/** Everything that decides what is grown, and on what. */
export interface Recipe {
  /** Empty for the default preset. */
  scene: string;
  model: string;
  /** Each is `KEY=VALUE`. */
  settings: string[];
  files: readonly File[];
  /** The page's address. */
  base: string;
  transparent: boolean;
  backend: Backend | "auto";
  /** The one site that files may come from, apart from the package's own. */
  onlyOrigin: string | undefined;
}

/** What was grown, as `rinpa info --json` reports it. */
export interface GardenInfo {
  seed: number;
  /** A hash of where everything grew. */
  fingerprint: string;
  host?: { triangles: number; extent: [number, number, number]; parts: string[] };
  flowers?: { count: number };
  vines?: { plants: string[]; count: number; leaves: number; flowers: number };
  moss?: { triangles: number };
  meadow?: { blades: number };
  pond?: { koi: number };
  /** What was left out of its models, and why. */
  warnings: string[];
}

export interface Fetched {
  blob: Blob;
  /** Where it came from, after any redirect. */
  address: string;
}

export interface Grown {
  info: GardenInfo;
  /** With every default filled in. */
  scene: SceneValue;
  /** The time of its last keyframe, if it has any. */
  lastKey: number | undefined;
  /** The most pixels along a side of a frame. */
  longestSide: number;
  /** The files that it has used, by address. */
  fetched: Map<string, Fetched>;
}

/** A place in the box, from 0 to 1 rightwards and down. */
export type Place = [x: number, y: number];

export type Action =
  | { click: Place }
  /** In units of the box's shorter side. */
  | { turn: Place }
  /** In notches of a wheel. */
  | { zoom: number };

export interface FrameOrder {
  width: number;
  height: number;
  time: number;
  /** Whether the time was set, and did not run on from the last frame's. */
  hasJumped: boolean;
  growth: number | undefined;
  /** The time of the keyframes, if that is not the clock's. */
  keyTime: number | undefined;
  /** Milliseconds since the frame before, if this one follows it in a run. */
  interval: number | null;
  /** The frame rate to keep by lowering the resolution. 0 keeps it full. */
  keptRate: number;
  isTimed: boolean;
  pointer: Place | undefined;
  actions: Action[];
}

/** Times are in milliseconds. */
export interface PassTime {
  name: string;
  cpu: number;
  /** `null` for a step on the CPU alone, and where the back end has no timestamps. */
  gpu: number | null;
}

export interface FrameReport {
  /** The share of the width and height that was drawn, before stretching. */
  resolution: number;
  draws: number;
  gpuBytes: number;
  /** Those of a recent frame, on some frames while `timing` is on. */
  times: { cpu: number; gpu: number | null; passes: PassTime[] } | null;
}

/** The eye and then the target of a camera that a visitor has moved. Empty if they have not. */
export type Pose = Float64Array;

export interface GlbOrder {
  settings: string[];
  time: number;
  growth: number | undefined;
  radius: number | undefined;
}

/** The wasm modules that are fetched only when they are needed. */
export type ModuleName = "models" | "ktx2" | "images" | "shapes" | "blooms" | "export";

/** The parts of the WebGPU renderer that are too. */
export type PartName = "land" | "rest";

/** Of the package's files. `extras` is the script that drives those modules. */
export type Addresses = Record<"worker" | "unpacker" | "renderer" | "extras" | ModuleName | PartName, string> & {
  /** By name. */
  plants: Record<string, string>;
};

export interface Change {
  settings: string[];
  /** The box's width over its height. */
  aspect: number;
}

export interface Opening {
  aspect: number;
  /** A frame of the bare cloth, to show while the garden grows. */
  backdrop: FrameOrder | undefined;
  canvas: OffscreenCanvas;
  backend: Backend;
  addresses: Addresses;
  recipe: Recipe;
  /** What the garden before this one fetched, by address. */
  fetched: Map<string, Fetched>;
  pose: Pose | undefined;
}

export interface Calls {
  open(opening: Opening): Promise<Grown>;
  /** Grows again only the layers that these settings change. If it is refused, the garden is as it was. */
  change(change: Change): Promise<Grown>;
  /** Settles once the GPU has finished the frame. */
  draw(order: FrameOrder): Promise<{ report: FrameReport; pose: Pose }>;
  picture(order: FrameOrder): Promise<Blob>;
  view(nothing: undefined): Promise<Record<string, SceneValue> | undefined>;
  glb(order: GlbOrder): Promise<Blob>;
}

export interface Call<Name extends keyof Calls = keyof Calls> {
  id: number;
  name: Name;
  argument: Parameters<Calls[Name]>[0];
}

export type Notice =
  | { type: "answer"; id: number; value: unknown }
  | { type: "refusal"; id: number; kind: ErrorKind; message: string }
  | { type: "progress"; share: number }
  /** Asks for it as an `ImageBitmap`, or `null` if it cannot be drawn. */
  | { type: "svg"; svg: Blob; answer: MessagePort }
  /** The worker can draw no more. */
  | { type: "failure"; message: string; isLost: boolean };
