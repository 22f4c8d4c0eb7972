//! Artists' blooms: one flower written in every layout, damaged copies of it, and real exports.

mod bad_input;
#[allow(dead_code)]
#[path = "../common/mod.rs"]
mod common;
mod exports;
mod flower;
#[allow(dead_code)]
#[path = "../gltf/fixture.rs"]
mod gltf;
mod layouts;
mod real_files;
mod shaping;
