// The tag's types in a .tsx file. None of this needs React to be installed.

/// <reference types="react" />

import type { RinpaGarden } from "./element.js";

type Own<Name extends keyof RinpaGarden> = { [Key in Name]?: RinpaGarden[Key] | undefined };

/** Those that mean the same as a property and as an attribute, so that a server can render them. */
export interface GardenProps
  extends Own<"scene" | "model" | "poster" | "palette" | "seed" | "growth" | "time" | "timeline" | "backend">,
    Own<"paused" | "transparent" | "orbit" | "timing" | "maxFps" | "maxPixels" | "fixedResolution" | "sameOrigin"> {}

interface TagProps extends GardenProps, Own<"settings"> {
  ref?: ((garden: RinpaGarden | null) => void) | { current: RinpaGarden | null } | null | undefined;
}

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "rinpa-garden": TagProps & (this extends { div: infer Div } ? Omit<Div, "ref"> : unknown);
    }
  }
}
