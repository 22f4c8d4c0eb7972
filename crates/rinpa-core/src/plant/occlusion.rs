//! The directions from which a host hides part of a vine: a potentially visible set, worked out once.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::host::surface::Surface;

const SECTORS: usize = 24;

/// The sines of the elevations between its bands.
const LEVELS: [f32; 5] = [-0.2, 0.12, 0.42, 0.72, 0.95];

/// A bit for each sector of each band. With none set, nothing is hidden.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Occlusion(u128);

impl Occlusion {
    /// A cell counts if every point is hidden from all four of its corners.
    pub(crate) fn of(points: &[Vec3], surface: &Surface, size: f32) -> Self {
        // One face is not enough, since it may be one-sided.
        let is_hidden = |point: Vec3, way: Vec3| {
            surface
                .raycast(point, way)
                .is_some_and(|hit| surface.blocks(hit.point + way * (1e-3 * size), way))
        };
        let corners = LEVELS.map(|rise| {
            std::array::from_fn::<_, SECTORS, _>(|sector| {
                let across =
                    Vec2::from_angle(TAU * sector as f32 / SECTORS as f32) * (1.0 - rise * rise).sqrt();
                points.iter().all(|&point| is_hidden(point, across.extend(rise).xzy()))
            })
        });
        let cell = |number: usize| {
            let (band, sector) = (number / SECTORS, number % SECTORS);
            u128::from(
                corners[band..band + 2].iter().all(|ring| ring[sector] && ring[(sector + 1) % SECTORS]),
            ) << number
        };
        Self((0..SECTORS * (LEVELS.len() - 1)).map(cell).sum())
    }

    pub fn hides_from(self, to_viewer: Vec3) -> bool {
        if self.0 == 0 {
            return false;
        }
        let rise = to_viewer.normalize_or(Vec3::Y).y;
        let sector = (to_viewer.xz().to_angle() / TAU + 1.0) * SECTORS as f32;
        let band = LEVELS.array_windows().position(|&[low, high]| (low..high).contains(&rise));
        band.is_some_and(|band| self.0 >> (band * SECTORS + sector as usize % SECTORS) & 1 == 1)
    }
}
