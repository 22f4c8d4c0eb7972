//! A looping sway that viewers play with no shader of their own.
//!
//! Each vertex runs round an ellipse, at a phase of its own. Two morph targets hold the ellipse's axes, and their weights
//! are a cosine and a sine. A skin would need a joint for each plant, and a target for each frame many times the bytes.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use rinpa_core::scene::WindSettings;

pub const TARGET_NAMES: [&str; 2] = ["sway cosine", "sway sine"];

/// The weights that leave every vertex at the middle of its ellipse. Blender clamps weights to between 0 and 1.
pub const REST_WEIGHTS: [f32; 2] = [0.5; 2];

const SECONDS: f32 = 10.0;
const SWINGS: usize = 4;
const KEYS_IN_A_SWING: usize = 20;

/// From one gust to the next, in metres.
const WAVELENGTH: f32 = 4.0;

/// A vertex's displacement where the cosine is 1, and where the sine is.
pub type Sway = [Vec3; 2];

#[derive(Clone, Copy)]
pub struct Breeze {
    /// What a gust adds to the wind's push.
    pub gust: Vec2,
    /// The phase that a gust loses in a metre.
    wave: Vec3,
}

impl Breeze {
    /// Whoever asks for a sway wants one, so even still air has a light breeze.
    pub fn of(wind: &WindSettings) -> Self {
        let heading = Vec2::from_angle(wind.direction.to_radians());
        let wave = (heading + 0.4 * heading.perp()).extend(-0.4).xzy() * (TAU / WAVELENGTH);
        Self { gust: heading * (0.5 * wind.strength.max(0.2)), wave }
    }

    /// Of a point that a gust moves by `shift`, `lag` radians after its neighbours. It is continuous in both the point and
    /// the shift, so that organs stay attached.
    pub fn bend(&self, point: Vec3, shift: Vec3, lag: f32) -> Sway {
        let (phase, aside) = (Vec2::from_angle(self.wave.dot(point) + lag), 0.3 * Vec3::Y.cross(shift));
        [shift * phase.x + aside * phase.y, shift * phase.y - aside * phase.x]
    }

    /// Adds a swing to and fro, of `shift` for each unit of push. `phase` is from 0 to 1.
    pub fn flutter(&self, [cosine, sine]: Sway, shift: Vec3, phase: f32) -> Sway {
        let phase = Vec2::from_angle(phase * TAU) * self.gust.length();
        [cosine + shift * phase.x, sine + shift * phase.y]
    }
}

/// The morph targets of these sways. It moves the positions to where weights of 0 have them.
pub fn morph_targets(positions: &mut [Vec3], sways: &[Sway]) -> [Vec<Vec3>; 2] {
    positions.iter_mut().zip(sways).for_each(|(position, [cosine, sine])| *position -= cosine + sine);
    [0, 1].map(|target| sways.iter().map(|sway| 2.0 * sway[target]).collect())
}

/// The times of the loop's keys, and both weights at each. The swings swell and die down once in a loop.
pub fn keys() -> (Vec<f32>, Vec<[f32; 2]>) {
    const KEYS: usize = SWINGS * KEYS_IN_A_SWING;
    let key = |key: usize| {
        let angle = (key % KEYS) as f32 / KEYS as f32 * TAU;
        let swing = Vec2::from_angle(angle * SWINGS as f32) * (0.75 - 0.25 * libm::cosf(angle));
        (key as f32 / KEYS as f32 * SECONDS, (0.5 + 0.5 * swing).to_array())
    };
    (0..=KEYS).map(key).unzip()
}
