mod bad_input;
#[path = "../common/mod.rs"]
mod common;
mod compressed;
mod container;
mod encoded;
mod fixture;
mod fuzz;
mod geometry;
mod materials;
#[path = "../common/mutate.rs"]
mod mutate;
mod packed;
mod posing;
mod textures;
