//! One life's stem and the head that rides its tip, the twin of `flowers/plant.wesl`.

use std::f32::consts::TAU;

use glam::{Mat3, Vec2, Vec3};

use super::Stage;
use crate::smoothstep;

/// In any wind, a tip moves no more than this share of the stem's length.
pub(super) const MOST_SWAY: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stem {
    pub root: Vec3,
    /// From the root to the full-grown tip.
    pub tip: Vec3,
    /// How far its lower part bows aside, as (x, z).
    pub bow: Vec2,
    /// The (x, z) of the way that the head faces.
    pub nod: Vec2,
    pub radius: f32,
    pub head_radius: f32,
    /// How far its bud will open.
    pub opening: f32,
    /// For whatever else differs from one life to the next.
    pub seed: u32,
}

/// Where a head is. `axes` turn and scale its baked vertices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Head {
    pub position: Vec3,
    pub axes: Mat3,
}

impl Stem {
    pub fn length(&self) -> f32 {
        self.tip.length()
    }

    /// What [`Self::curve`] takes, given the wind's push at the root, its flutter and `flowers.sway`.
    pub fn sway(&self, push: Vec2, flutter: f32, amount: f32) -> Vec2 {
        let beat = Vec2::new(0.0, 1.9).map(|lag| libm::sinf(flutter + lag + (self.seed >> 24) as f32));
        ((push + beat * (0.2 * push.length())) * amount).clamp_length_max(MOST_SWAY)
    }

    /// The point at `along`, from 0 to 1, and the curve's derivative there. `sway` is how far the wind
    /// moves the tip, as a share of the length.
    pub fn curve(&self, along: f32, sway: Vec2) -> [Vec3; 2] {
        let (length, flat) = (self.length(), |v: Vec2| Vec3::new(v.x, 0.0, v.y));
        let facing = flat(self.nod).with_y((1.0 - self.nod.length_squared()).sqrt());
        // A Catmull-Rom spline through four knots. The knots beyond its ends stand it up and aim the head.
        let low = self.tip * Vec3::new(0.2, 0.34, 0.2) + flat(self.bow);
        let high =
            self.tip * Vec3::new(0.52, 0.7, 0.52) - flat(self.nod) * (0.05 * length) - flat(self.bow) * 0.2;
        let knots = [
            -Vec3::Y * (0.3 * length),
            -Vec3::Y * (0.02 * length),
            low,
            high,
            self.tip,
            high + facing * (0.6 * length),
        ];
        let span = ((along * 3.0) as usize).min(2);
        let (t, [p0, p1, p2, p3]) = (along * 3.0 - span as f32, [0, 1, 2, 3].map(|knot| knots[span + knot]));
        let (a, b, c) = (p2 - p0, 2.0 * p0 - 5.0 * p1 + 4.0 * p2 - p3, 3.0 * (p1 - p2) + p3 - p0);
        let bent = flat(sway).with_y(-0.5 * sway.length_squared()) * length;
        [
            self.root + p1 + 0.5 * t * (a + t * (b + t * c)) + bent * (along * along),
            1.5 * (a + t * (2.0 * b + 3.0 * t * c)) + bent * (2.0 * along),
        ]
    }

    pub fn head(&self, stage: &Stage, sway: Vec2) -> Head {
        let [position, tangent] = self.curve(stage.stem, sway);
        let (up, spin) = (tangent.normalize(), Vec2::from_angle((self.seed & 255) as f32 * (TAU / 256.0)));
        let side = up.cross(Vec3::new(spin.x, 0.0, spin.y)).normalize();
        let size = self.head_radius * smoothstep(0.0, 0.6, stage.stem);
        Head { position, axes: Mat3::from_cols(side, up, side.cross(up)) * size }
    }
}
