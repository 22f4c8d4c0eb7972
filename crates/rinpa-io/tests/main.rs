//! One program for all the tests of formats, since each would compile and link the same code again.

mod blooms;
mod common;
mod export;
mod formats;
mod gltf;
mod png;
mod real_files;
mod shapes;
