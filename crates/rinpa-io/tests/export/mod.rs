//! Gardens as GLB files. `web/tests/export.test.js` has the Khronos validator judge them.

mod attributes;
mod blooms;
mod file;
mod layers;
mod limits;
mod place;
mod plants;
mod textures;
