//! What a camera or the sun can see.

use glam::{Mat4, Vec4};

use crate::Bounds;

/// Six planes that face inwards, four to a matrix so that they are tested side by side.
#[derive(Clone, Copy, Debug)]
pub struct Frustum {
    planes: [Mat4; 2],
    /// Without their signs.
    sizes: [Mat4; 2],
}

impl Frustum {
    /// Sees everything.
    pub const ALL: Self = Self { planes: [Mat4::ZERO; 2], sizes: [Mat4::ZERO; 2] };

    /// For clip space with depth from 0 to 1, either way round.
    pub fn new(clip_from_world: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        let planes =
            [Mat4::from_cols(w + x, w - x, w + y, w - y), Mat4::from_cols(z, w - z, Vec4::W, Vec4::W)];
        let planes = planes.map(|four| four.transpose());
        Self { planes, sizes: planes.map(|four| four.abs()) }
    }

    /// False only if no part of the box can be seen.
    #[inline]
    pub fn may_see(&self, bounds: Bounds) -> bool {
        self.has_corners_inside(bounds, 1.0)
    }

    #[inline]
    pub fn sees_all_of(&self, bounds: Bounds) -> bool {
        self.has_corners_inside(bounds, -1.0)
    }

    /// Tries each plane with the corner that is deepest inside it, or with -1 the opposite one.
    #[inline]
    fn has_corners_inside(&self, bounds: Bounds, side: f32) -> bool {
        let (center, half) = (bounds.center().extend(1.0), (bounds.extent() * (side / 2.0)).extend(0.0));
        let inside =
            |four: usize| (self.planes[four] * center + self.sizes[four] * half).cmpge(Vec4::ZERO).all();
        inside(0) && inside(1)
    }
}
