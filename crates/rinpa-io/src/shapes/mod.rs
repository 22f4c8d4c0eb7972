//! Words and logos, extruded.
//!
//! Each becomes a model that stands in the xy plane and faces +z, with one closed mesh for each separate
//! piece. Curves are flattened onto a grid of integers, where overlaps are resolved exactly.

mod bevel;
mod bitmap;
mod crossings;
mod error;
mod font;
mod grid;
pub mod limits;
mod region;
mod shaping;
mod solid;
mod svg;
mod trace;
mod words;

use glam::DVec2;
use i_overlay::core::fill_rule::FillRule;
use rinpa_core::Extrusion;
use rinpa_core::model::Model;

pub use bitmap::{read_bitmap, read_pixels};
pub use error::ShapeError;
pub use font::{Font, InstalledFonts, Style};
pub use svg::read_svg;
pub use words::read_text;

use self::grid::Grid;
use self::region::Region;
use self::solid::{Fill, extrude};

/// Makes words from their outlines, as [`read_text`] does from a font. Each ring is a closed polygon, wound
/// either way, with y up, in any unit. What lies within an odd number of rings is solid.
pub fn read_rings(rings: &[Vec<[f32; 2]>], extrusion: &Extrusion) -> Result<Model, ShapeError> {
    let place = |&[x, y]: &[f32; 2]| DVec2::new(x.into(), y.into());
    if !rings.iter().flatten().all(|point| place(point).is_finite()) {
        return Err(ShapeError::NotFinite);
    }
    let mut grid = Grid::round(rings.iter().flatten().map(place)).ok_or(ShapeError::NoShapes)?;
    let rings =
        rings.iter().map(|ring| grid.polygon(ring.iter().map(place))).collect::<Result<Vec<_>, _>>()?;
    crossings::check(&rings)?;
    extrude(&[Fill::of_text(Region::within(&rings, FillRule::EvenOdd))], &grid, extrusion)
}

/// The same for words that have been drawn into pixels. `coverage` is in rows from the top, and is 255 inside a letter.
pub fn read_coverage(coverage: &[u8], width: usize, extrusion: &Extrusion) -> Result<Model, ShapeError> {
    read_rings(&trace::rings(coverage, width, 0.2), extrusion)
}
