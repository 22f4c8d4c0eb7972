//! One plant in one place: the curve that its specimen is bent along, and how its parts are scaled. The twin of
//! `plant/pose.wesl`.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Specimen;
use crate::Bounds;
use crate::bloom::MAX_REACH;
use crate::math::random::Stream;

/// In any wind, a tip moves no more than this share of the stem's length.
pub(super) const MOST_SWAY: f32 = 0.8;

/// At this `sway`, axes bend as far as their file's `flex` says.
pub(crate) const USUAL_SWAY: f32 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stem {
    pub root: Vec3,
    /// From the root to the full-grown tip.
    pub tip: Vec3,
    /// How far its lower part bows aside, as (x, z).
    pub bow: Vec2,
    /// The (x, z) of the way that the tip points.
    pub nod: Vec2,
    /// The cosine and sine of its turn, anticlockwise from above.
    pub turn: Vec2,
    pub scales: Scales,
    /// The room that it takes at its tip.
    pub head_radius: f32,
    /// How far its buds will open.
    pub opening: f32,
    /// How far a push of 1 moves its tip, as a share of its length.
    pub sway: f32,
    /// Multiplies how far its axes give to the wind.
    pub pliancy: f32,
    /// Multiplies the trembling of its leaves.
    pub flutter: f32,
    /// An index into its species' specimens.
    pub specimen: usize,
    /// For whatever else differs from one plant to the next.
    pub seed: u32,
}

/// What a specimen's lengths are multiplied by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scales {
    /// Across the ground.
    pub spread: f32,
    pub girth: f32,
    pub leaf: f32,
    pub flower: f32,
}

impl Stem {
    /// A plant in its own proportions, with a slight gesture of its own.
    pub fn standing(root: Vec3, own: &Specimen, height: Option<f32>, random: &mut Stream) -> Self {
        let scale = height.map_or(1.0, |height| height / own.height);
        let spine = scale * own.spine;
        Self {
            root,
            tip: (random.in_disc() * (0.08 * spine)).extend(spine).xzy(),
            bow: random.in_disc() * (0.06 * spine),
            nod: random.in_disc() * 0.1,
            turn: random.direction(),
            scales: Scales { spread: scale, girth: scale, leaf: scale, flower: scale },
            head_radius: scale * own.radius,
            opening: 1.0,
            sway: USUAL_SWAY,
            pliancy: 1.0,
            flutter: 1.0,
            specimen: 0,
            seed: random.bits(),
        }
    }

    pub fn scaled(self, by: f32) -> Self {
        let Scales { spread, girth, leaf, flower } = self.scales;
        let scales = Scales { spread: spread * by, girth: girth * by, leaf: leaf * by, flower: flower * by };
        Self { tip: self.tip * by, bow: self.bow * by, head_radius: self.head_radius * by, scales, ..self }
    }

    pub fn length(&self) -> f32 {
        self.tip.length()
    }

    /// What [`Self::curve`] takes, given the wind's push at the root and its flutter.
    pub fn swayed(&self, push: Vec2, flutter: f32) -> Vec2 {
        let beat = Vec2::new(0.0, 1.9).map(|lag| libm::sinf(flutter + lag + (self.seed >> 24) as f32));
        ((push + beat * (0.2 * push.length())) * self.sway).clamp_length_max(MOST_SWAY)
    }

    /// The point at `along`, from 0 at the root to 1 at the tip, and the curve's derivative there. Past the tip it runs
    /// straight on. `sway` is how far the wind moves the tip, as a share of the length.
    pub fn curve(&self, along: f32, sway: Vec2) -> [Vec3; 2] {
        let (t, flat) = (along.clamp(0.0, 1.0), |v: Vec2| Vec3::new(v.x, 0.0, v.y));
        let first = flat(self.bow * 6.0).with_y(self.tip.y);
        let last = flat(self.nod).with_y((1.0 - self.nod.length_squared()).sqrt()) * self.tip.y;
        let (rest, bent) = (1.0 - t, flat(sway).with_y(-0.5 * sway.length_squared()) * self.length());
        let position =
            self.tip * (t * t * (3.0 - 2.0 * t)) + (first * rest - last * t) * (t * rest) + bent * (t * t);
        let tangent = self.tip * (6.0 * t * rest)
            + first * (rest * (1.0 - 3.0 * t))
            + last * (t * (3.0 * t - 2.0))
            + bent * (2.0 * t);
        [self.root + position + tangent * (along - t), tangent]
    }

    /// Turns a specimen's (x, z), and leaves out its y.
    pub fn turned(&self, vector: Vec3) -> Vec3 {
        Vec2::new(self.turn.x, -self.turn.y).rotate(vector.xz()).extend(0.0).xzy()
    }

    /// The box round where its organs start, in still air.
    pub fn core(&self, specimen: &Specimen) -> Bounds {
        let top = self.root + self.tip.with_y(self.tip.y * specimen.height / specimen.spine);
        let across = specimen.radius * self.scales.spread;
        let bottom = self.root + Vec3::Y * (specimen.base * self.scales.spread);
        Bounds::from_iter([bottom, top]).padded(Vec3::new(across, 0.0, across))
    }

    /// How far any wind up to `max_push` may move an organ.
    pub fn slack(&self, specimen: &Specimen, max_push: f32) -> f32 {
        // Whatever parts the grass adds to the wind, and bends even a stiff plant.
        let sway = (1.3 * self.sway.max(0.1) * max_push).min(MOST_SWAY);
        self.length() * sway * (2.0 * specimen.height / specimen.spine - 1.0)
            + 2.0 * specimen.give * self.scales.spread * max_push * self.pliancy
    }

    /// The box round all of it in that wind, but for what has fallen.
    pub fn bounds(&self, specimen: &Specimen, max_push: f32) -> Bounds {
        let organ = (specimen.largest[0] * self.scales.leaf)
            .max(specimen.largest[1] * self.scales.flower * MAX_REACH);
        let curved =
            self.bow.length() + self.nod.length() * self.length() * (specimen.height / specimen.spine - 0.8);
        self.core(specimen).padded(Vec3::splat(1.2 * organ + curved + self.slack(specimen, max_push)))
    }
}
