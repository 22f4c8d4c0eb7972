//! A broken necklace of stones along the shore: a few boulders, each trailing smaller ones.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Shore;
use crate::math::random::{Purpose, Stream};
use crate::model::GridMesh;

/// No stone reaches farther into the water.
pub const INTRUSION: f32 = 0.16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stone {
    pub place: Vec2,
    /// Half its length along the shore, its height, and half its width.
    pub radii: Vec3,
    pub turn: Vec2,
    pub tone: f32,
    pub seed: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct StoneVertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub tone: f32,
    /// Of its stone.
    pub height: f32,
    /// Where it would lie if the stone were peeled and laid flat.
    pub unrolled: Vec2,
}

pub(super) fn set(shore: &Shore, share: f32, seed: u32) -> Vec<Stone> {
    let mut random = Stream::new(seed, Purpose::Shore, 1);
    let scale = (shore.widest / 1.8).min(1.0);
    let (mut stones, mut turns, mut left_in_run) = (Vec::new(), 0.0, 0);
    let (mut boulder, mut is_set, mut owed) = (0, false, random.unit());
    while turns < 0.995 {
        if left_in_run == 0 {
            left_in_run = 3 + random.bits() % 5;
            // Gaps are spread evenly, since chance would leave a whole side bare.
            owed += share;
            (boulder, is_set) = (1 + random.bits() % left_in_run, owed >= 1.0);
            owed -= f32::from(is_set);
        }
        let rank = left_in_run.abs_diff(boulder) as f32;
        left_in_run -= 1;
        let length = scale * (0.03 + random.between(0.1, 0.25) / (1.0 + 1.2 * rank));
        let along = (shore.at_turn(turns + 0.002) - shore.at_turn(turns - 0.002)) / 0.004;
        let stride = 0.66 * length / along.length();
        let (place, along) = (shore.at_turn(turns + stride), along.normalize());
        turns += 2.0 * stride;
        let radii = Vec3::new(1.0, random.between(0.55, 0.95), random.between(0.68, 0.9)) * length;
        let ashore = radii.z - INTRUSION * scale * random.between(0.1, 0.9);
        let stone = Stone {
            place: place - along.perp() * ashore,
            // It stands as tall above the bank as it would above the water.
            radii: radii
                + Vec3::Y * (shore.sink - shore.dip(place - along.perp() * (ashore + 0.5 * radii.z))),
            turn: along.rotate(Vec2::from_angle(random.signed(0.4))),
            tone: random.unit(),
            seed: random.bits(),
        };
        // A pebble lies before or behind some.
        let beside =
            along.perp() * (random.signed(1.0).signum() * 1.1 * radii.z) + along * random.signed(length);
        let pebble = Stone {
            place: stone.place + beside,
            radii: radii * random.between(0.25, 0.45),
            tone: random.unit(),
            seed: random.bits(),
            ..stone
        };
        let has_pebble = random.unit() < 0.6 && shore.inside(pebble.place) + pebble.radii.x < INTRUSION;
        stones.extend(
            [(stone, true), (pebble, has_pebble)]
                .into_iter()
                .filter(|kept| is_set && kept.1)
                .map(|kept| kept.0),
        );
    }
    stones
}

/// All the stones, down to the water. A long shore gets coarser ones.
pub fn mesh(stones: &[Stone]) -> GridMesh<StoneVertex> {
    let squares = if stones.len() < 200 { [40, 14] } else { [12, 5] };
    let mut mesh = GridMesh::default();
    for stone in stones {
        let faces = stone.faces();
        mesh.add_grid(squares, |at| {
            let [around, down] = [at.x * PI, at.y * 0.54 * PI].map(Vec2::from_angle);
            let direction = Vec3::new(around.x * down.y, down.x, around.y * down.y);
            let (position, (right, up)) =
                (stone.surface(&faces, direction), direction.any_orthonormal_pair());
            let [right, up] = [right, up]
                .map(|step| stone.surface(&faces, (direction + 0.01 * step).normalize()) - position);
            let normal = right.normalize().cross(up.normalize()).normalize();
            StoneVertex {
                position,
                normal,
                tone: stone.tone,
                height: stone.radii.y,
                unrolled: stone.place + around * (1.6 * at.y * stone.radii.x),
            }
        });
    }
    mesh
}

impl Stone {
    /// About how far a place is within its outline from above.
    pub(super) fn inside(&self, place: Vec2) -> f32 {
        let own = (self.turn * Vec2::new(1.0, -1.0)).rotate(place - self.place);
        (1.0 - (own / self.radii.xz()).length()) * self.radii.z
    }

    /// It is a ball cut by planes. Each is its normal divided by its distance from the middle.
    fn faces(&self) -> [Vec3; 9] {
        let mut random = Stream::new(self.seed, Purpose::Shore, 2);
        std::array::from_fn(|face| {
            // Steep sides under a broad, tilted top.
            let rise = if face == 0 { 0.97 } else { random.between(0.0, 0.62) };
            let around =
                Vec2::from_angle(face as f32 * 2.4 + random.signed(0.4)) * (1.0 - rise * rise).sqrt();
            Vec3::new(around.x, rise, around.y) / random.between(0.68, if face == 0 { 0.8 } else { 1.0 })
        })
    }

    /// The point of its surface that lies in a direction from its middle. Twelfth powers wear the edges round.
    fn surface(&self, faces: &[Vec3], direction: Vec3) -> Vec3 {
        let mut sum = 0.15;
        for &face in faces {
            let facing = direction.dot(face).max(0.0);
            let fourth = (facing * facing) * (facing * facing);
            sum += fourth * fourth * fourth;
        }
        let own = direction * libm::powf(sum, -1.0 / 12.0) * self.radii;
        let across = self.place + self.turn.rotate(Vec2::new(own.x, own.z));
        Vec3::new(across.x, own.y + 0.1 * self.radii.y, across.y)
    }
}
