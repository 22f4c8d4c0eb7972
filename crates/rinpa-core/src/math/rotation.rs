//! Rotations that come out the same, to the last bit, on every processor.
//!
//! glam sums the four lanes of a `Quat` or a `Vec4` in one order with SSE and another with NEON. Growth is
//! chaotic, so one bit would grow another garden. `clippy.toml` in this crate bans the methods that do so.

use glam::{Quat, Vec3};

/// The shortest rotation from one unit vector to another.
pub(crate) fn arc(from: Vec3, to: Vec3) -> Quat {
    const NEARLY_ONE: f32 = 1.0 - 2.0 * f32::EPSILON;
    let cosine = from.dot(to);
    if cosine > NEARLY_ONE {
        return Quat::IDENTITY;
    }
    if cosine < -NEARLY_ONE {
        return Quat::from_axis_angle(from.any_orthonormal_vector(), std::f32::consts::PI);
    }
    let (Vec3 { x, y, z }, w) = (from.cross(to), 1.0 + cosine);
    let length = ((x * x + z * z) + (y * y + w * w)).sqrt();
    Quat::from_xyzw(x / length, y / length, z / length, w / length)
}
