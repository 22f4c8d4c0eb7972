//! The shape of a lily pad of radius 1, the twin of `pad.wesl`.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use crate::math::random::unit_bytes;
use crate::model::GridMesh;

/// Shares of the way round and out, in so many steps, for [`point`].
pub fn grid(squares: [u32; 2]) -> GridMesh<Vec2> {
    // They crowd towards the lobes, and towards the rim.
    let round = |across: f32| 0.5 + 0.25 * across * (3.0 - across * across) * 0.6 + 0.2 * across;
    GridMesh::grid(squares, |at| Vec2::new(round(at.x), at.y * (2.0 - at.y)))
}

/// The point at a share of the way round, from one side of the notch to the other, and of the way out.
pub fn point(seed: u32, around: f32, out: f32) -> Vec3 {
    let own = unit_bytes(seed);
    let notch = 0.06 + 0.1 * own[0];
    let angle = notch + around * (TAU - 2.0 * notch);
    let waves =
        0.02 * libm::sinf(3.0 * angle + TAU * own[1]) + 0.009 * libm::sinf(7.0 * angle + TAU * own[2]);
    // The lobes on either side of the notch are rounded.
    let lobe = (1.0 - (PI - (angle - PI).abs() - notch) / 0.2).max(0.0);
    let edge = 0.97 + waves - 0.13 * lobe * lobe * lobe;
    let across = Vec2::from_angle(angle) * (edge * out) + Vec2::X * (0.1 * (1.0 - out));
    let curl = 0.018 + 0.018 * libm::sinf(5.0 * angle + TAU * own[1]);
    Vec3::new(across.x, curl * out * out * out * out, across.y)
}
