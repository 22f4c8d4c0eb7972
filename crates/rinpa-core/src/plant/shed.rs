//! Petals and leaves that fall and come to rest. The twin of `plant/shed.wesl`.

use std::f32::consts::TAU;

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles};

use super::{Leaf, Pose};
use crate::math::Rotation;
use crate::math::random::{hash, unit_bytes};
use crate::scene::ShedSettings;
use crate::{Looping, smoothstep};

/// From leaving a plant that does not die to fading from the ground.
const CYCLE_SECONDS: f64 = 30.0;

/// The share of a dying flower's petal's time that it spends in the air.
const AIRBORNE: f32 = 0.6;

/// The clock of leaves and petals that fall all the time. A loop that is shorter than a fall has several copies of each,
/// evenly apart, and in one period each takes the place of the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FallCycle {
    pub(super) copies: u32,
    looping: Looping,
}

impl FallCycle {
    pub fn new(looping: Looping) -> Self {
        Self {
            copies: looping.period.map_or(1, |period| (CYCLE_SECONDS / period).round().max(1.0) as u32),
            looping,
        }
    }

    /// From 0 up to 1.
    pub fn phase(self, time: f64) -> f32 {
        let cycles = self.looping.cycles(time, self.looping.at_most_the_period(CYCLE_SECONDS));
        cycles.rem_euclid(1.0) as f32 / self.copies as f32
    }
}

/// What a fall depends on, beyond the plant.
#[derive(Clone, Copy)]
pub struct Air<'a> {
    /// The wind's mean push. Gusts would drag about what has come to rest.
    pub drift: Vec2,
    /// The height of the ground or the water at (x, z).
    pub floor: &'a dyn Fn(Vec2) -> f32,
}

/// Where something flat is on its way down. It lies in the x and z of `axes`.
#[derive(Clone, Copy, Debug)]
pub struct Falling {
    pub position: Vec3,
    pub axes: Mat3,
}

impl Falling {
    /// A point of a sheet's outline, and its normal.
    pub fn point(&self, point: Vec2) -> [Vec3; 2] {
        [
            self.position + self.axes * Vec3::new(point.x, 0.25 * point.x.abs(), 0.5 - point.y),
            self.axes.y_axis,
        ]
    }
}

impl Air<'_> {
    /// `flown` runs from 0 at `start` to 1 on the ground. On the way it is thrown up by `rise` and out by `spread`.
    fn fall(&self, start: Vec3, [rise, spread, reach]: [f32; 3], flown: f32, seed: u32) -> Falling {
        let [turn, far, tumble, lie] = unit_bytes(hash(seed));
        let outward = Vec2::from_angle(turn * TAU);
        let end = start.xz() + outward * (spread * (0.3 + 0.7 * far)) + self.drift * (1.5 * reach);
        let (aloft, ease) = (4.0 * flown * (1.0 - flown), smoothstep(0.0, 1.0, flown));
        let swing = Vec2::from_angle(flown * (9.0 + 8.0 * tumble) + lie * TAU) * (0.05 * reach * aloft);
        let floor = (self.floor)(end) + 0.004 + 0.008 * far;
        let thrown = rise * (0.5 + far) * aloft * (1.0 - flown) * 1.6;
        let height =
            (start.y + (floor - start.y) * 0.5 * (flown + flown * flown) + thrown).max(floor.min(start.y));
        let spin =
            Rotation::from_axis_angle(outward.perp().extend(0.0).xzy(), (1.0 - flown) * (5.0 + 9.0 * tumble));
        let axes = (spin * Rotation::from_rotation_y(lie * TAU)).to_mat3();
        Falling { position: (start.xz().lerp(end, ease) + swing).extend(height).xzy(), axes }
    }

    /// One of those that fall all the time, scaled to its length.
    pub fn fallen(&self, pose: &Pose, leaf: &Leaf, length: f32, phase: f32) -> Falling {
        self.fallen_from(pose.at_rest().position(&leaf.at), pose, leaf, length, phase)
    }

    /// One that autumn has left lying. It has blown about, and lies before the tree.
    pub fn litter(&self, pose: &Pose, leaf: &Leaf, length: f32) -> Falling {
        let (start, [aside, _, out, _]) =
            (pose.at_rest().position(&leaf.at), unit_bytes(pose.seed(leaf.tone)));
        let toward = pose.to_viewer.xz().normalize_or(Vec2::Y);
        let strewn = toward * (1.5 * out.sqrt()) - toward.perp() * (1.4 * aside - 0.7);
        let drop = (start.y - pose.stem.root.y).max(0.0);
        self.fallen_from(start + strewn.extend(0.0).xzy() * drop, pose, leaf, length, 0.0)
    }

    fn fallen_from(&self, start: Vec3, pose: &Pose, leaf: &Leaf, length: f32, phase: f32) -> Falling {
        let age = (leaf.at.birth + phase).fract();
        let drop = (start.y - pose.stem.root.y).max(0.0);
        // What has no room to tumble starts nearly at rest.
        let flown = (age / (0.04 + 0.05 * drop).min(0.4) + (1.0 - drop / length.max(1e-6)).max(0.0)).min(1.0);
        let size = length
            * smoothstep(0.0, 0.02, age)
            * smoothstep(1.0, 0.92, age)
            * smoothstep(0.9, 1.0, pose.stage.stem);
        let fall = self.fall(start, [0.0, 0.3 * drop, 0.6 * drop], flown, pose.seed(leaf.tone));
        // Its far edge is tipped up as it lands, or from a low angle it would be a dash.
        let toward = pose.to_viewer.with_y(0.0) * (0.7 * flown * flown);
        let tip = Mat3::from_cols(Vec3::new(1.0, -toward.x, 0.0), Vec3::Y, Vec3::new(0.0, -toward.z, 1.0));
        Falling {
            position: fall.position + Vec3::Y * (0.6 * toward.length() * size),
            axes: tip * fall.axes * size,
        }
    }

    /// Where a vertex of a dying head is. `attached` is where it would be on the head, and `flat` where it is on its petal,
    /// in metres. `start` is where the head stood, and `reach` the length of its stem.
    pub fn shed_vertex(
        &self,
        settings: &ShedSettings,
        petal: &LoosePetal,
        attached: Vec3,
        flat: Vec2,
    ) -> Vec3 {
        let LoosePetal { start, reach, shed, order, seed } = *petal;
        let seed = seed.wrapping_add((order * 1024.0) as u32);
        let wait = (0.6 * order + 0.4 * unit_bytes(seed)[0]) * 0.6 * settings.stagger;
        let gone = ((shed - wait) / (1.0 - 0.6 * settings.stagger)).clamp(0.0, 1.0);
        let throw = [settings.rise * reach, settings.spread * reach, reach];
        let fall = self.fall(start, throw, (gone / AIRBORNE).min(1.0), seed);
        let lying = Vec3::new(flat.x, 0.25 * flat.x.abs(), flat.y) * smoothstep(1.0, 0.88, gone);
        attached.lerp(fall.position + fall.axes * lying, smoothstep(0.0, 0.12, gone))
    }
}

/// One petal of a dying head.
#[derive(Clone, Copy)]
pub struct LoosePetal {
    pub start: Vec3,
    pub reach: f32,
    /// How far the head has died.
    pub shed: f32,
    /// As its [`crate::bloom::Island`]'s.
    pub order: f32,
    pub seed: u32,
}

/// How far anything may fall from a plant along each axis, as a share of its height.
pub fn reach(settings: &ShedSettings, max_push: f32) -> Vec3 {
    Vec3::splat(settings.spread.max(0.3) + 1.5 * max_push + 0.1).with_y(1.5 * settings.rise.abs().max(0.3))
}
