//! A model as a flat mask, seen from +z.

use glam::{UVec2, Vec2, Vec3Swizzles};

use super::Model;

impl Model {
    /// How much of each pixel it covers, when stretched to fill a picture of this size. Rows run from the top.
    #[inline(never)]
    pub fn silhouette(&self, size: UVec2) -> Vec<u8> {
        /// Samples along a pixel's side.
        const FINE: u32 = 4;
        let (bounds, fine) = (self.bounds(), size * FINE);
        let place = |corner: glam::Vec3| {
            let share = (corner - bounds.min).xy() / bounds.extent().xy().max(Vec2::splat(1e-9));
            share.with_y(1.0 - share.y) * fine.as_vec2()
        };
        let mut samples = vec![0u16; size.element_product() as usize];
        for [a, b, c] in self.meshes.iter().flat_map(|mesh| mesh.corners()).map(|corners| corners.map(place))
        {
            let (least, most) = (a.min(b).min(c).as_uvec2(), a.max(b).max(c).ceil().as_uvec2().min(fine));
            // Faces that look away or stand edge-on add nothing.
            let rows = if (b - a).perp_dot(c - a) < 0.0 { least.y..most.y } else { 0..0 };
            for at in rows.flat_map(|y| (least.x..most.x).map(move |x| UVec2::new(x, y))) {
                let point = at.as_vec2() + 0.5;
                if [[a, b], [b, c], [c, a]]
                    .iter()
                    .all(|&[from, to]| (to - from).perp_dot(point - from) <= 0.0)
                {
                    samples[(at.y / FINE * size.x + at.x / FINE) as usize] |=
                        1 << (at.y % FINE * FINE + at.x % FINE);
                }
            }
        }
        samples.into_iter().map(|bits| (bits.count_ones() * 255 / (FINE * FINE)) as u8).collect()
    }
}
