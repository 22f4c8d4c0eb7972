mod bad_input;
mod container;
mod fixture;
mod geometry;
mod materials;
mod posing;
mod real_files;
