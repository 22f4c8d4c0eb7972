//! Smooth noise in space, which neighbouring vines share.

use glam::Vec3;

use crate::math::random::{hash, unit_bytes};

#[derive(Clone, Copy)]
pub(crate) struct Swirl {
    /// The distance over which it changes.
    pub cell: f32,
    pub seed: u32,
}

impl Swirl {
    /// The same on a slanted lattice, whose rows would otherwise show on a level roof or a plumb wall.
    pub fn slanted(self, Vec3 { x, y, z }: Vec3) -> Vec3 {
        self.at(Vec3::new(0.8 * y + 0.6 * z, 0.36 * y - 0.8 * x - 0.48 * z, 0.64 * z - 0.6 * x - 0.48 * y))
    }

    /// Three unrelated values, each from -1 to 1.
    pub fn at(self, point: Vec3) -> Vec3 {
        // Shifted so that truncating rounds down, and the host's middle is no corner.
        let at = point / self.cell + Vec3::new(512.37, 512.71, 512.19);
        let low = at.as_uvec3();
        let inside = (at - low.as_vec3()).clamp(Vec3::ZERO, Vec3::ONE);
        let ease = inside * inside * (3.0 - 2.0 * inside);
        let corner = |x: u32, y: u32, z: u32| {
            let spread = |at: u32, step: u32, by: u32| at.wrapping_add(step).wrapping_mul(by);
            let mixed =
                spread(low.x, x, 0x8da6_b343) ^ spread(low.y, y, 0xd816_3841) ^ spread(low.z, z, 0xcb1a_b31f);
            Vec3::from_slice(&unit_bytes(hash(mixed ^ self.seed)))
        };
        let row = |y, z| corner(0, y, z).lerp(corner(1, y, z), ease.x);
        let layer = |z| row(0, z).lerp(row(1, z), ease.y);
        layer(0).lerp(layer(1), ease.z) * 2.0 - 1.0
    }
}
