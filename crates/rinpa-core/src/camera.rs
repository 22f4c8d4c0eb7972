//! Where the picture is seen from.

use glam::{DQuat, DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};

use crate::Rhythm;
use crate::framing::Framing;
use crate::ground::Ground;
use crate::scene::{CameraMode, CameraSettings, FovAcross};

/// A point of view. Up is +y, or -z when looking straight down.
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
    pub near: f32,
    pub far: f32,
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
            near,
            far,
        }
    }

    /// Where the scene's own camera is at a time.
    pub(crate) fn scripted(
        settings: &CameraSettings,
        framing: Framing,
        ground: &Ground,
        rhythm: Rhythm,
        time: f64,
    ) -> Self {
        let Framing { mut eye, mut target, aspect, swing } = framing;
        if settings.mode == CameraMode::Orbit && settings.orbit_period != 0.0 {
            let turns = rhythm.cycles(time, settings.orbit_period.abs()) * settings.orbit_period.signum();
            let angle = turns.fract() * std::f64::consts::TAU;
            let swell = |times: f64| 0.5 - 0.5 * libm::cos(times * angle);
            let turn = if swing > 0.0 { -swing.to_radians() * libm::sin(angle) } else { angle };
            let away = DQuat::from_rotation_y(turn) * (eye - target);
            let risen = away + DVec3::Y * (away.length() * settings.rise * swell(3.0));
            eye = target + risen * (1.0 + settings.breath * swell(2.0));
        }
        // A straight path never comes round, so a loop holds still.
        if rhythm.period.is_none() {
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
        Self { eye, target, fov: settings.fov, fov_across: settings.fov_across, aspect, near, far }
    }

    /// The unit vector from the eye to the target.
    pub fn forward(&self) -> DVec3 {
        (self.target - self.eye).normalize_or(DVec3::NEG_Z)
    }

    /// The way that is up, or as near to the top of the picture as makes no difference.
    #[doc(hidden)]
    pub fn up(&self) -> Vec3 {
        if self.forward().xz().length() < 1e-4 { Vec3::NEG_Z } else { Vec3::Y }
    }

    /// Pixels spanned by a metre at one metre's distance, in a picture of this size.
    #[doc(hidden)]
    pub fn focal(&self, picture: Vec2) -> f32 {
        let span = match self.fov_across {
            FovAcross::Shorter => picture.y.min(picture.x / self.aspect),
            FovAcross::Diagonal => picture.length(),
        };
        span / 2.0 / libm::tanf(self.fov.to_radians() / 2.0)
    }

    /// The unit vector from the eye through a point of a picture, given in pixels from its top left.
    pub fn ray(&self, pixel: Vec2, picture: Vec2) -> Vec3 {
        let forward = self.forward().as_vec3();
        let right = forward.cross(self.up()).normalize();
        let across = (pixel - picture / 2.0) / self.focal(picture);
        (forward + right * across.x + forward.cross(right) * across.y).normalize()
    }

    /// The point on the ground that grass and shadows gather round: towards the target, but never so
    /// far off that the ground at the bottom of the picture is left out.
    #[doc(hidden)]
    pub fn focus(&self, ground: &Ground) -> DVec2 {
        let height = self.eye.y - f64::from(ground.hill_height(self.eye.xz()));
        let reach = self.eye.distance(self.target).min((4.0 * height).max(8.0));
        (self.eye + self.forward() * reach).xz()
    }
}
