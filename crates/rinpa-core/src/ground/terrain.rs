//! Land that belongs to the calling program.

use std::sync::Arc;

use glam::DVec2;

use super::FloatMap;
use crate::scene::Area;

/// Your own land, in place of the scene's `relief` and `height_map`. It is never levelled: hosts and plants stand at
/// its height, and a pond fills to the highest point of its shore. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Terrain(Arc<FloatMap>);

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TerrainError {
    #[error("a terrain must have from 2 to {most} samples along each side, not {0}", most = Terrain::MAX_SIDE)]
    Side(usize),
    #[error("a terrain's second corner must be beyond its first in both x and z")]
    Area,
    #[error("the terrain's height at {0} is not a number from -100000 to 100000")]
    Height(DVec2),
}

impl Terrain {
    /// The widest texture that every device allows.
    pub const MAX_SIDE: usize = 2048;

    /// Asks `height_at` for the y of `side` by `side` points (x, z), from corner to corner. Beyond them, its edges carry on.
    pub fn from_fn(
        min: impl Into<DVec2>,
        max: impl Into<DVec2>,
        side: usize,
        mut height_at: impl FnMut(DVec2) -> f32,
    ) -> Result<Self, TerrainError> {
        let (min, max) = (min.into(), max.into());
        if !(2..=Self::MAX_SIDE).contains(&side) {
            return Err(TerrainError::Side(side));
        }
        if !(max - min).as_vec2().to_array().iter().all(|&length| length.is_normal() && length > 0.0) {
            return Err(TerrainError::Area);
        }
        let sample = |index: usize| {
            let share = DVec2::new((index % side) as f64, (index / side) as f64) / (side - 1) as f64;
            let point = min + (max - min) * share;
            Some(height_at(point)).filter(|height| height.abs() <= 1e5).ok_or(TerrainError::Height(point))
        };
        let heights = (0..side * side).map(sample).collect::<Result<_, _>>()?;
        Ok(Self(Arc::new(FloatMap::over(Area { min: min.into(), max: max.into() }, side, heights))))
    }

    pub(crate) fn heights(&self) -> &FloatMap {
        &self.0
    }
}

/// Only clones are equal, which is quick to tell.
impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
