//! Gardens as GLB files. `web/tests/export.test.js` has the Khronos validator judge them.

mod animation;
mod attributes;
mod blooms;
mod compression;
mod file;
mod layers;
mod limits;
mod max_size;
mod place;
mod plants;
mod textures;
mod vines;
