// What a scene asks for: `Request` in `rinpa-core`, as far as it is read here.

import type { ModuleName, PartName } from "../protocol.js";

export interface ModelRequest {
  path: string;
  clip: string | null;
  time: number;
  keep_all: boolean;
}

export interface TextRequest {
  text: string;
  font: { file: string } | { family: string };
  font_weight: number;
  italic: boolean;
  letter_spacing: number;
  line_spacing: number;
  line_sizes: number[];
  align: "left" | "center" | "right";
}

/** Those for TOML files, which need no module. They come before the rest. */
export type TomlRequest = { palette: string } | { plant: string };

export type Request =
  | { model: ModelRequest }
  | { text: TextRequest }
  | { logo: { path: string } }
  | { bloom: { path: string } }
  | { map: string };

export function isToml(request: Request | TomlRequest): request is TomlRequest {
  return "palette" in request || "plant" in request;
}

/** The file that it names, and the module that reads it. */
export function needsOf(request: Request): { path?: string; module?: ModuleName } {
  if ("model" in request) return { path: request.model.path, module: "models" };
  if ("logo" in request) return { path: request.logo.path, module: "shapes" };
  if ("bloom" in request) return { path: request.bloom.path, module: "blooms" };
  if ("map" in request) return { path: request.map };
  return "file" in request.text.font ? { path: request.text.font.file, module: "shapes" } : { module: "shapes" };
}

/** The parts of the renderer that a scene with these requests will run. Any other only has to be waited for. */
export function partsFor(requests: (Request | TomlRequest)[]): PartName[] {
  if (!requests.every(isToml)) return ["land", "rest"];
  return requests.some((request) => "plant" in request) ? ["land"] : [];
}
