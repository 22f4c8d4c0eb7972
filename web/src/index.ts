// Importing this defines `<rinpa-garden>`, wherever there is a page to define it on.

import { RinpaGarden } from "./element.js";

export type { GardenEventMap, Status } from "./element.js";
export { type ErrorKind, RinpaError } from "./errors.js";
export type { GardenProps } from "./jsx.js";
export type { FrameStats, PictureOptions } from "./player.js";
export type { Backend, GardenInfo, PassTime } from "./protocol.js";
export type { Timeline } from "./scrolling.js";
export type { SceneValue, Settings } from "./settings.js";
export { RinpaGarden };

declare global {
  interface HTMLElementTagNameMap {
    "rinpa-garden": RinpaGarden;
  }
}

if (globalThis.customElements && !customElements.get("rinpa-garden")) {
  customElements.define("rinpa-garden", RinpaGarden);
}
