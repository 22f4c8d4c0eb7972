//! A map of how tall a plant may be near the host, so that grass never grows through it.
//!
//! Each texel takes the lowest part of the host above it. The limit then rises gently with distance,
//! which leaves a natural hollow where a hard mask would leave a mown edge.

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};

use crate::host::Host;

/// Metres of height gained for each metre away from the host.
const SLOPE: f32 = 0.9;

#[derive(Clone, Debug, PartialEq)]
pub struct Headroom {
    pub corner: DVec2,
    pub size: Vec2,
    /// The height that 255 stands for. Every texel on the border has it.
    pub ceiling: f32,
    pub texels: Vec<u8>,
}

impl Headroom {
    pub const SIDE: usize = 128;

    /// `ceiling` is the height of the tallest plant that will ask.
    pub(crate) fn under(host: &Host, ceiling: f32) -> Self {
        let reach = host.bounds.extent().xz() + 2.0 * ceiling / SLOPE;
        let size = reach * Self::SIDE as f32 / (Self::SIDE - 6) as f32;
        let corner = host.bounds.center().xz() - size / 2.0;
        let texel = size / Self::SIDE as f32;

        let mut heights = vec![ceiling; Self::SIDE * Self::SIDE];
        for mesh in &host.model.meshes {
            for triangle in mesh.corners() {
                let corners = triangle.map(|position| ((position.xz() - corner) / texel).extend(position.y));
                lower_to_triangle(&mut heights, corners, ceiling);
            }
        }
        spread(&mut heights, texel);
        let texels = heights.iter().map(|height| (height / ceiling * 255.0) as u8).collect();
        Self { corner: host.position.xz() + corner.as_dvec2(), size, ceiling, texels }
    }

    /// Filtered between texels, as the GPU reads it.
    pub fn at(&self, point: DVec2) -> f32 {
        let last = (Self::SIDE - 1) as f32;
        let at = (point - self.corner).as_vec2() / self.size * Self::SIDE as f32 - 0.5;
        let at = at.clamp(Vec2::ZERO, Vec2::splat(last));
        let (low, share) = (at.floor(), at - at.floor());
        let read =
            |x: f32, y: f32| f32::from(self.texels[y.min(last) as usize * Self::SIDE + x.min(last) as usize]);
        let row = |y: f32| read(low.x, y) * (1.0 - share.x) + read(low.x + 1.0, y) * share.x;
        (row(low.y) * (1.0 - share.y) + row(low.y + 1.0) * share.y) / 255.0 * self.ceiling
    }
}

/// Corners are (x, z) in texels, then height. Points are spread under a texel apart, which also
/// catches walls, whose outline from above has no area.
fn lower_to_triangle(heights: &mut [f32], mut corners: [Vec3; 3], ceiling: f32) {
    if corners.iter().all(|corner| corner.z >= ceiling) {
        return;
    }
    // Fanning from the corner opposite the shortest edge keeps slivers cheap.
    let span = |from: Vec3, to: Vec3| from.truncate().distance(to.truncate());
    let opposite = |corner: usize| span(corners[(corner + 1) % 3], corners[(corner + 2) % 3]);
    let apex = (0..3).min_by(|&a, &b| opposite(a).total_cmp(&opposite(b))).unwrap_or(0);
    corners.rotate_left(apex);
    let [a, b, c] = corners;
    let steps = |length: f32| (length * 1.5).ceil().max(1.0) as u32;
    let (along, across) = (steps(span(a, b).max(span(a, c))), steps(span(b, c)));
    for ray in 0..=across {
        let end = b.lerp(c, ray as f32 / across as f32);
        for step in 0..=along {
            let point = a.lerp(end, step as f32 / along as f32);
            let height = &mut heights[point.y as usize * Headroom::SIDE + point.x as usize];
            *height = height.min(point.z.max(0.0));
        }
    }
}

/// A chamfer distance transform: one sweep forwards and one back. The border is left alone.
fn spread(heights: &mut [f32], texel: Vec2) {
    const SIDE: usize = Headroom::SIDE;
    let neighbours = [(1, texel.x), (SIDE - 1, texel.length()), (SIDE, texel.y), (SIDE + 1, texel.length())];
    let inner = (1..SIDE - 1).flat_map(|y| (1..SIDE - 1).map(move |x| y * SIDE + x));
    for index in inner.clone() {
        for (step, distance) in neighbours {
            heights[index] = heights[index].min(heights[index - step] + distance * SLOPE);
        }
    }
    for index in inner.rev() {
        for (step, distance) in neighbours {
            heights[index] = heights[index].min(heights[index + step] + distance * SLOPE);
        }
    }
}
