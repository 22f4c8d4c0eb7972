//! Rotations that come out the same, to the last bit, on every processor.
//!
//! With NEON, glam sums four lanes in another order than with SSE, and fuses the products in a cross product.
//! Growth is chaotic, so one bit would grow another garden. `clippy.toml` in this crate bans what does so.

#![expect(clippy::disallowed_types, reason = "this wraps the `Quat` methods that round the same everywhere")]

use std::ops::Mul;

use glam::{DQuat, Mat3, Quat, Vec3};

/// A unit quaternion. Its methods mean what those of glam's `Quat` do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rotation(Quat);

impl Rotation {
    pub const IDENTITY: Self = Self(Quat::IDENTITY);

    /// Exact, where `from_rotation_y(PI)` is not.
    pub const HALF_TURN_Y: Self = Self(Quat::from_xyzw(0.0, 1.0, 0.0, 0.0));

    pub fn from_axis_angle(axis: Vec3, angle: f32) -> Self {
        Self(Quat::from_axis_angle(axis, angle))
    }

    pub fn from_rotation_x(angle: f32) -> Self {
        Self(Quat::from_rotation_x(angle))
    }

    pub fn from_rotation_y(angle: f32) -> Self {
        Self(Quat::from_rotation_y(angle))
    }

    pub fn from_rotation_z(angle: f32) -> Self {
        Self(Quat::from_rotation_z(angle))
    }

    /// From the axes of a camera, which looks along -z, to the world's. It stands at these angles, in degrees.
    pub fn facing(azimuth: f32, elevation: f32) -> Self {
        Self::from_rotation_y((90.0 - azimuth).to_radians()) * Self::from_rotation_x(-elevation.to_radians())
    }

    /// The shortest rotation from one unit vector to another.
    pub fn from_rotation_arc(from: Vec3, to: Vec3) -> Self {
        const NEARLY_ONE: f32 = 1.0 - 2.0 * f32::EPSILON;
        let cosine = from.dot(to);
        if cosine > NEARLY_ONE {
            return Self::IDENTITY;
        }
        if cosine < -NEARLY_ONE {
            return Self::from_axis_angle(from.any_orthonormal_vector(), std::f32::consts::PI);
        }
        let (Vec3 { x, y, z }, w) = (from.cross(to), 1.0 + cosine);
        let length = ((x * x + z * z) + (y * y + w * w)).sqrt();
        Self(Quat::from_xyzw(x / length, y / length, z / length, w / length))
    }

    pub fn inverse(self) -> Self {
        Self(self.0.conjugate())
    }

    pub fn to_mat3(self) -> Mat3 {
        Mat3::from_quat(self.0)
    }

    pub fn as_dquat(self) -> DQuat {
        self.0.as_dquat()
    }
}

impl Mul for Rotation {
    type Output = Self;

    /// glam's own product is safe: on ARM it fuses only multiplications by ±1, which are exact.
    fn mul(self, first: Self) -> Self {
        Self(self.0 * first.0)
    }
}

impl Mul<Vec3> for Rotation {
    type Output = Vec3;

    #[inline]
    fn mul(self, vector: Vec3) -> Vec3 {
        let (axis, w) = (self.0.xyz(), self.0.w);
        vector * (w * w - axis.dot(axis)) + axis * (vector.dot(axis) * 2.0) + axis.cross(vector) * (w * 2.0)
    }
}
