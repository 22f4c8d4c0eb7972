// The entry of the script that a worker imports only to read a scene's files or to save a GLB.

export { readAssets } from "./assets.js";
export { toGlb } from "./glb.js";
