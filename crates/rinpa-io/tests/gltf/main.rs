mod bad_input;
#[path = "../common/mod.rs"]
mod common;
mod compressed;
mod container;
mod fixture;
mod geometry;
mod materials;
mod packed;
mod posing;
mod textures;
