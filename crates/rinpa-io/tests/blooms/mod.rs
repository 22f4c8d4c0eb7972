//! Artists' blooms: one flower written in every layout, damaged copies of it, and real exports.

mod bad_input;
mod exports;
mod flower;
mod layouts;
mod leaves;
mod real_files;
mod shaping;
