//! Where the picture is seen from.

pub(crate) mod framing;
mod matrices;
pub mod placement;
pub mod rig;
pub(crate) mod subject;
pub mod window;

use glam::{DQuat, DVec3, Mat4, Vec2, Vec3, Vec3Swizzles};

use crate::Looping;
use crate::camera::framing::Framing;
use crate::ground::Ground;
use crate::scene::{CameraMode, CameraSettings, FovAcross};

/// A point of view. Unless it is made [from matrices](Self::from_matrices), up is +y, or -z when looking straight down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    pub eye: DVec3,
    pub target: DVec3,
    /// The field of view, in degrees.
    pub fov: f32,
    /// The picture's shorter side, or its diagonal.
    pub fov_across: FovAcross,
    /// A picture narrower than this, as its width over its height, is widened to show as much across.
    pub aspect: f32,
    /// How far the lens moves the target from the middle of the picture, in shares of it to the right and down.
    pub shift: Vec2,
    pub near: f32,
    pub far: f32,
    /// The caller's own projection and rotation, from points relative to the eye.
    clip_from_eye: Option<Mat4>,
}

impl Camera {
    /// As most programs describe one: `fov` is in degrees from the top of the picture to the bottom.
    pub fn new(eye: impl Into<DVec3>, target: impl Into<DVec3>, fov: f32, near: f32, far: f32) -> Self {
        Self {
            eye: eye.into(),
            target: target.into(),
            fov,
            fov_across: FovAcross::Shorter,
            aspect: 0.0,
            shift: Vec2::ZERO,
            near,
            far,
            clip_from_eye: None,
        }
    }

    /// Where the scene's own camera is at a time.
    pub(crate) fn scripted(
        settings: &CameraSettings,
        framing: Framing,
        ground: &Ground,
        looping: Looping,
        time: f64,
    ) -> Self {
        let Framing { mut eye, mut target, aspect, shift, swing } = framing;
        if settings.mode == CameraMode::Orbit && settings.orbit_period != 0.0 {
            let turns = looping.cycles(time, settings.orbit_period.abs()) * settings.orbit_period.signum();
            let angle = turns.fract() * std::f64::consts::TAU;
            let swell = |times: f64| 0.5 - 0.5 * libm::cos(times * angle);
            let turn = if swing > 0.0 { -swing.to_radians() * libm::sin(angle) } else { angle };
            let away = DQuat::from_rotation_y(turn) * (eye - target);
            let risen = away + DVec3::Y * (away.length() * settings.rise * swell(3.0));
            eye = target + risen * (1.0 + settings.breath * swell(2.0));
        }
        // A straight path never comes round, so a loop holds still.
        if looping.period.is_none() {
            let [x, z] = settings.velocity.map(|speed| speed * time);
            eye += DVec3::new(x, 0.0, z);
            target += DVec3::new(x, 0.0, z);
        }
        let underfoot = f64::from(ground.hill_height(eye.xz()));
        eye.y += underfoot;
        target.y += match settings.mode {
            CameraMode::Orbit => f64::from(ground.hill_height(target.xz())),
            CameraMode::Walk => underfoot,
        };
        let (near, far) = match settings.position {
            Some(_) => (settings.near, settings.far),
            None => {
                let distance = framing.eye.distance(framing.target) as f32;
                (settings.near.min(distance / 30.0), settings.far.max(distance * 6.0))
            }
        };
        let (fov, fov_across) = (settings.fov, settings.fov_across);
        Self { eye, target, fov, fov_across, aspect, shift, near, far, clip_from_eye: None }
            .raised(ground.datum)
    }

    pub(crate) fn raised(self, metres: f32) -> Self {
        let by = DVec3::Y * f64::from(metres);
        Self { eye: self.eye + by, target: self.target + by, ..self }
    }

    /// The unit vector from the eye to the target.
    pub fn forward(&self) -> DVec3 {
        (self.target - self.eye).normalize_or(DVec3::NEG_Z)
    }

    /// The way that is up, or as near to the top of the picture as makes no difference.
    pub fn up(&self) -> Vec3 {
        if self.forward().xz().length() < 1e-4 { Vec3::NEG_Z } else { Vec3::Y }
    }

    /// Pixels spanned by a metre at one metre's distance, in a picture of this size.
    pub fn focal(&self, picture: Vec2) -> f32 {
        if let Some(matrix) = self.clip_from_eye {
            return matrices::focal(matrix, picture);
        }
        let span = match self.fov_across {
            FovAcross::Shorter => picture.y.min(picture.x / self.aspect),
            FovAcross::Diagonal => picture.length(),
        };
        span / 2.0 / libm::tanf(self.fov.to_radians() / 2.0)
    }

    /// The direction of the ray through a point of a picture, given in pixels from its top left.
    pub fn ray(&self, pixel: Vec2, picture: Vec2) -> Vec3 {
        if let Some(matrix) = self.clip_from_eye {
            return matrices::ray(matrix, pixel / picture)[1];
        }
        let forward = self.forward().as_vec3();
        let right = forward.cross(self.up()).normalize();
        let across = (pixel - picture * (0.5 + self.shift)) / self.focal(picture);
        (forward + right * across.x + forward.cross(right) * across.y).normalize()
    }

    /// Where some points are in a picture of this size. Those behind the eye are left out.
    pub fn window_round(&self, points: impl Iterator<Item = DVec3>, picture: Vec2) -> window::Window {
        let rows = self.clip_from_eye(picture, false).transpose();
        let place = |point: DVec3| {
            let offset = (point - self.eye).as_vec3();
            let [x, y, w] =
                [rows.x_axis, rows.y_axis, rows.w_axis].map(|row| row.truncate().dot(offset) + row.w);
            (w > 0.0).then(|| Vec2::new(x, -y) / (2.0 * w) + 0.5)
        };
        points.filter_map(place).collect()
    }

    /// Where a pixel's ray starts: at the eye, or beside it in an orthographic view.
    pub fn ray_origin(&self, pixel: Vec2, picture: Vec2) -> DVec3 {
        let aside = self.clip_from_eye.map_or(Vec3::ZERO, |matrix| matrices::ray(matrix, pixel / picture)[0]);
        self.eye + aside.as_dvec3()
    }
}
