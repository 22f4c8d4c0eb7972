//! Tests that need the renderer's insides: its shaders, their functions, and ways to break them.

mod changes;
mod cloth;
mod detail;
mod field;
mod garden;
mod light;
mod meadow;
mod outline;
mod plant_twins;
mod plants;
mod pond;
mod pond_twins;
mod resolution;
mod rig;
mod shaders;
mod shapes;
mod time;
mod transparency;
mod views;
mod vines;
mod wind;

pub(crate) use shaders::StructLayout;
