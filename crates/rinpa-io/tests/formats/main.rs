mod bad_input;
#[path = "../common/mod.rs"]
mod common;
mod fixture;
mod geometry;
mod materials;
