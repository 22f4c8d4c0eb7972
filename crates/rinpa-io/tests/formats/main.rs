mod bad_input;
#[path = "../common/mod.rs"]
mod common;
mod exporters;
mod fbx;
mod fixture;
mod fuzz;
mod geometry;
mod long_files;
mod materials;
#[path = "../common/mutate.rs"]
mod mutate;
mod subject;
mod threemf;
