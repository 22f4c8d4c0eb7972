//! A koi's spine: a chain of joints that follows its head, and the curve through them that its body is
//! laid along. [`Pose::place`] is the twin of `body.wesl`.

use std::f32::consts::{FRAC_PI_8, TAU};

use glam::{Vec2, Vec3};

use super::body::KoiVertex;

pub const JOINTS: usize = 12;

/// The distance between joints, in lengths.
pub const SPACING: f32 = 0.077;

/// The most that a joint bends.
pub const MOST_BEND: f32 = FRAC_PI_8;

/// Joints as (x, z, depth), from the head.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::pond) struct Spine(pub [Vec3; JOINTS]);

impl Spine {
    pub fn straight(head: Vec3, heading: Vec2, length: f32) -> Self {
        Self(std::array::from_fn(|joint| head - (heading * (joint as f32 * SPACING * length)).extend(0.0)))
    }

    /// Moves the head, and draws each joint after the one before it.
    pub fn follow(&mut self, head: Vec3, heading: Vec2, length: f32) {
        let spacing = SPACING * length;
        let settling = (head.truncate().distance(self.0[0].truncate()) / spacing).clamp(0.15, 1.0);
        let mut back = -heading;
        self.0[0] = head;
        for joint in 1..JOINTS {
            let (ahead, own) = (self.0[joint - 1], self.0[joint]);
            back = bent_at_most((own - ahead).truncate().normalize_or(back), back);
            // Only the nose breaks the surface.
            let depth = (own.z + (ahead.z - own.z) * settling).max(spacing * 0.3 * joint.min(4) as f32);
            self.0[joint] = (ahead.truncate() + back * spacing).extend(depth);
        }
    }

    /// The joints in space, with a wave that travels down the body and grows on the way. `beat` is in turns.
    pub fn beating(&self, beat: f32, effort: f32, length: f32) -> [Vec3; JOINTS] {
        let mut places = [self.0[0].truncate(); JOINTS];
        let mut before = None;
        for joint in 1..JOINTS {
            let along = joint as f32 / (JOINTS - 1) as f32;
            let swing = effort * (0.08 + 0.5 * along * along) * libm::sinf(TAU * (beat - 0.85 * along));
            let back = (self.0[joint] - self.0[joint - 1]).truncate().normalize_or(Vec2::X);
            let swung = back.rotate(Vec2::new(1.0, swing)).normalize();
            let back = *before.insert(bent_at_most(swung, before.unwrap_or(swung)));
            places[joint] = places[joint - 1] + back * (SPACING * length);
        }
        // The heavy part keeps its course, and the head nods about it.
        let shift = self.0[2].truncate() - places[2];
        std::array::from_fn(|joint| {
            let place = places[joint] + shift;
            Vec3::new(place.x, -self.0[joint].z, place.y)
        })
    }
}

fn bent_at_most(wanted: Vec2, before: Vec2) -> Vec2 {
    const LIMIT: Vec2 = Vec2::new(0.923_879_5, 0.382_683_43);
    if wanted.dot(before) >= LIMIT.x {
        return wanted;
    }
    before.rotate(LIMIT.with_y(LIMIT.y.copysign(before.perp_dot(wanted))))
}

/// A koi at one moment. Heights are from the water's surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub joints: [Vec3; JOINTS],
    /// How far the mouth is open, the left and right fins folded, and the body bent to the right.
    pub drives: [f32; 4],
}

impl Pose {
    pub(super) fn new(joints: [Vec3; JOINTS], mouth: f32, folds: [f32; 2]) -> Self {
        let [front, rear] = [3, 9].map(|joint| (joints[joint] - joints[joint + 1]).normalize_or_zero());
        let bend = rear.x * front.z - rear.z * front.x;
        Self { joints, drives: [mouth, folds[0], folds[1], bend] }
    }

    /// Where a vertex of the body is. `size` is the koi's length, height and width.
    pub fn place(&self, vertex: &KoiVertex, size: Vec3) -> Vec3 {
        let along = vertex.along.clamp(0.0, (JOINTS - 1) as f32);
        let index = (along as usize).min(JOINTS - 2);
        let t = along - index as f32;
        let [b, c] = [self.joints[index], self.joints[index + 1]];
        let a = if index == 0 { 2.0 * b - c } else { self.joints[index - 1] };
        let d = self.joints.get(index + 2).copied().unwrap_or(2.0 * c - b);
        let (linear, square, cube) = (c - a, 2.0 * a - 5.0 * b + 4.0 * c - d, 3.0 * (b - c) + d - a);
        let point = b + 0.5 * t * (linear + t * (square + t * cube));
        let forward = -(linear + t * (2.0 * square + 3.0 * t * cube)).normalize();
        let right = forward.cross(Vec3::Y).normalize();
        let beyond = Vec3::X * ((along - vertex.along) * SPACING);
        let offset = (vertex.offset + vertex.flex * self.drives[vertex.drive as usize] + beyond) * size;
        point + forward * offset.x + right.cross(forward) * offset.y + right * offset.z
    }
}
