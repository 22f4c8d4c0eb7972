//! A garden as a GLB file.
//!
//! ```no_run
//! # fn main() -> Result<(), rinpa::Error> {
//! let garden = rinpa::Garden::open("statue.glb", &[])?;
//! let mut options = rinpa::export::ExportOptions::default();
//! options.time = 12.0;
//! rinpa::export::save_glb(&garden.world, &options, "overgrown.glb")?;
//! # Ok(()) }
//! ```

use std::path::Path;

pub use rinpa_io::export::{
    Detail, ExportError, ExportOptions, Glb, Layer, MAX_GLB_BYTES, MAX_RADIUS, Reduction,
};

use crate::files::write_whole;
use crate::{Error, World};

/// Returns the file's size in bytes. If it fails, whatever was at `path` is left as it was. A file
/// that the garden was grown from is never replaced.
pub fn save_glb(world: &World, options: &ExportOptions, path: impl AsRef<Path>) -> Result<u64, Error> {
    let glb = Glb::new(world, options)?;
    write_glb(&glb, path)?;
    Ok(glb.size())
}

/// Saves a file that is already in memory, as safely as [`save_glb`] does.
pub fn write_glb(glb: &Glb, path: impl AsRef<Path>) -> Result<(), Error> {
    write_whole(path.as_ref(), |file| glb.write(file))
}
