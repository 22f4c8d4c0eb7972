//! Tests that need the renderer's insides: its shaders, their functions, and ways to break them.

mod meadow;
mod rig;
mod shaders;
mod views;
mod wind;

pub(crate) use shaders::StructLayout;
