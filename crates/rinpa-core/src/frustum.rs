//! What a camera or the sun can see.

use glam::{Mat4, Vec3, Vec4};

use crate::Bounds;

/// Six planes that face inwards.
#[derive(Clone, Copy, Debug)]
pub struct Frustum([Vec4; 6]);

impl Frustum {
    /// Sees everything.
    pub const ALL: Self = Self([Vec4::W; 6]);

    /// For clip space with depth from 0 to 1, either way round.
    pub fn new(clip_from_world: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        Self([w + x, w - x, w + y, w - y, z, w - z])
    }

    /// False only if no part of the box can be seen.
    pub fn may_see(&self, bounds: Bounds) -> bool {
        self.0.iter().all(|plane| {
            let normal = plane.truncate();
            normal.dot(Vec3::select(normal.cmpgt(Vec3::ZERO), bounds.max, bounds.min)) + plane.w >= 0.0
        })
    }
}
