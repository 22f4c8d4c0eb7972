//! Cameras that a program gives as matrices, with any roll, off centre or orthographic.

use glam::camera::rh::proj::directx;
use glam::camera::rh::view::look_to_mat4;
use glam::{DVec3, Mat4, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::Camera;

/// Stands for a far plane at infinity, where a distance is needed.
const FARTHEST: f32 = 4000.0;

/// An orthographic view gets the detail of a perspective one with this slope from its middle to its top.
const USUAL_SLOPE: f32 = 0.36;

impl Camera {
    /// From your own right-handed view matrix and your projection, with depth from 0 to 1 either way round. They are
    /// used as they are, so the projection must suit the picture's shape. Of the fields, only `eye` then counts.
    pub fn from_matrices(view_from_world: Mat4, clip_from_view: Mat4) -> Self {
        let eye = view_from_world.as_dmat4().inverse().w_axis.xyz();
        let mut matrix = clip_from_view * Mat4 { w_axis: Vec4::W, ..view_from_world };
        let view_from_clip = clip_from_view.inverse();
        let [first, second] = [0.0, 1.0].map(|depth| {
            let point = view_from_clip * Vec4::new(0.0, 0.0, depth, 1.0);
            if point.w.abs() < 1e-9 { FARTHEST } else { -point.z / point.w }
        });
        if first > second {
            matrix = depth_reversed(matrix);
        }
        // So that w is a distance in either kind of projection: here, the one from which it would look as large.
        if is_orthographic(matrix) {
            matrix *= 1.0 / (USUAL_SLOPE * matrix.row(1).xyz().length());
        }
        let target = eye + ray(matrix, Vec2::splat(0.5))[1].as_dvec3();
        let (near, far) = (first.min(second), first.max(second).min(FARTHEST));
        Self { clip_from_eye: Some(matrix), ..Self::new(eye, target, 40.0, near, far) }
    }

    pub fn is_orthographic(&self) -> bool {
        self.clip_from_eye.is_some_and(is_orthographic)
    }

    /// Takes points relative to the eye to clip space, for a picture of this size. Depth is 0 at the near plane, or at
    /// the far one if it is `reversed`.
    pub fn clip_from_eye(&self, picture: Vec2, reversed: bool) -> Mat4 {
        if let Some(matrix) = self.clip_from_eye {
            return if reversed { depth_reversed(matrix) } else { matrix };
        }
        let (near, far) = if reversed { (self.far, self.near) } else { (self.near, self.far) };
        let half = picture / 2.0 * near / self.focal(picture);
        let middle = half * self.shift * Vec2::new(-2.0, 2.0);
        directx::frustum(
            middle.x - half.x,
            middle.x + half.x,
            middle.y - half.y,
            middle.y + half.y,
            near,
            far,
        ) * look_to_mat4(Vec3::ZERO, self.forward().as_vec3(), self.up())
    }

    /// Matrices name no target, so it is taken to be where the middle of the picture meets the ground, which is
    /// `height` below the eye. Mist starts there.
    pub(crate) fn aimed(self, height: f64) -> Self {
        let Some(matrix) = self.clip_from_eye else { return self };
        let [aside, ahead] = ray(matrix, Vec2::splat(0.5)).map(|vector| vector.as_dvec3());
        let to_ground = Some((height + aside.y) / -ahead.y).filter(|distance| *distance > 0.0);
        let (eye, distance): (DVec3, _) = match is_orthographic(matrix) {
            true => (aside, to_ground.filter(|&distance| distance < self.far.into()).unwrap_or(8.0)),
            false => (DVec3::ZERO, to_ground.unwrap_or(f64::MAX).min((4.0 * height).max(8.0))),
        };
        // An orthographic eye may be anywhere on its plane, so it is moved to the middle of the picture.
        let matrix = matrix * Mat4::from_translation(eye.as_vec3());
        Self {
            eye: self.eye + eye,
            target: self.eye + eye + ahead * distance,
            clip_from_eye: Some(matrix),
            ..self
        }
    }
}

fn is_orthographic(matrix: Mat4) -> bool {
    matrix.row(3).xyz() == Vec3::ZERO
}

fn depth_reversed(matrix: Mat4) -> Mat4 {
    let [x, y, z, w] = [0, 1, 2, 3].map(|row| matrix.row(row));
    Mat4::from_cols(x, y, w - z, w).transpose()
}

pub(super) fn focal(matrix: Mat4, picture: Vec2) -> f32 {
    let (up, ahead) = (matrix.row(1).xyz(), matrix.row(3).xyz());
    // An off-centre projection leans the first along the second.
    picture.y / 2.0 * if ahead == Vec3::ZERO { up } else { up.reject_from(ahead) }.length()
}

/// Where the ray through a place starts, relative to the eye, and its direction. Places run from (0, 0) at the top
/// left of the picture to (1, 1).
pub(super) fn ray(matrix: Mat4, place: Vec2) -> [Vec3; 2] {
    let clip = (place - 0.5) * Vec2::new(2.0, -2.0);
    let [x, y, z, w] = [0, 1, 2, 3].map(|row| matrix.row(row));
    // It lies in both these planes.
    let (across, down) = (x - w * clip.x, y - w * clip.y);
    let along = across.xyz().cross(down.xyz());
    let start = (across.xyz() * down.w - down.xyz() * across.w).cross(along) / along.length_squared();
    let ahead = if is_orthographic(matrix) { z } else { w }.xyz();
    [start, along.normalize() * along.dot(ahead).signum()]
}
