mod bad_input;
#[path = "../common/mod.rs"]
mod common;
mod container;
mod fixture;
mod geometry;
mod materials;
mod posing;
