//! Sets leaves along a tree, and flowers on some of its wraps.

use std::collections::HashSet;

use glam::{IVec3, Vec3};

use super::cling::CurvePoint;
use super::trellis::Trellis;
use super::{Blossom, Leaf, Strand};
use crate::math::Rotation;
use crate::math::random::Stream;

pub(super) struct Foliage<'a> {
    trellis: &'a Trellis<'a>,
    lushness: &'a [f32],
    flower_size: f32,
    /// The cubes of space that already hold the middle of a leaf, and of a flower.
    taken: [HashSet<IVec3>; 2],
    pub leaves: Vec<Leaf>,
    pub blossoms: Vec<Blossom>,
}

impl<'a> Foliage<'a> {
    pub fn new(trellis: &'a Trellis, lushness: &'a [f32], flower_size: f32) -> Self {
        Self {
            trellis,
            lushness,
            flower_size,
            taken: Default::default(),
            leaves: Vec::new(),
            blossoms: Vec::new(),
        }
    }

    pub fn dress(&mut self, strand: &Strand, curve: &[CurvePoint], random: &mut Stream) {
        let (settings, size) = (self.trellis.settings, self.trellis.size);
        let lushness = self.lushness[strand.station];
        // Bare line is as much of the drawing as leaves are, so they keep to the knots.
        let gap = 0.2 * size / (settings.leaves * (0.35 + 1.15 * lushness));
        let end = strand.knots[strand.knots.len() - 1].distance;
        let (mut next, mut hand) =
            (strand.knots[0].distance + gap * random.between(0.3, 1.1), random.signed(1.0).signum());
        for (index, knot) in strand.knots.iter().enumerate().take(curve.len() - 1).skip(2) {
            let is_scroll = curve[index].position.distance(curve[index + 1].position)
                < 0.6 * self.trellis.step()
                && index > strand.hitch;
            if knot.distance >= next && !is_scroll {
                let age = 0.5 + 0.5 * ((end - knot.distance) / (0.14 * size)).min(1.0);
                let ahead = (curve[index + 1].position - curve[index - 1].position).normalize_or(Vec3::Y);
                self.add_leaf(
                    &curve[index],
                    knot.distance,
                    ahead,
                    hand,
                    age * (0.8 + 0.3 * lushness),
                    random,
                );
                (next, hand) = (knot.distance + gap * random.between(0.5, 1.4), -hand);
            }
        }
        // Flowers keep to the knots too, where dark leaves set them off.
        if random.unit() < libm::powf(settings.flowers, 1.45 - 0.65 * lushness) {
            let first = strand.hitch + (random.unit() * 0.5 * (curve.len() - strand.hitch) as f32) as usize;
            let cluster = 1 + (random.unit() * (1.4 + 1.6 * lushness)) as usize;
            for (order, index) in (first..curve.len()).step_by(2).take(cluster).enumerate() {
                self.add_blossom(
                    &curve[index],
                    strand.knots[index].distance,
                    1.0 - 0.16 * order as f32,
                    random,
                );
            }
        }
    }

    /// It hangs out from the vine with its face to the light, and lifts until it clears the host.
    fn add_leaf(
        &mut self,
        hold: &CurvePoint,
        distance: f32,
        ahead: Vec3,
        hand: f32,
        age: f32,
        random: &mut Stream,
    ) {
        let trellis = self.trellis;
        let full = 0.035 * trellis.size * trellis.settings.leaf_size;
        let length = full * age * random.between(0.55, 1.35);
        let outward = hold.normal.cross(ahead) * hand + ahead * random.between(0.0, 0.9) - Vec3::Y * 0.55;
        let level =
            outward.reject_from_normalized(hold.normal).normalize_or(hold.normal.any_orthonormal_vector());
        let (tilt, roll, seed) = (random.between(0.16, 0.55), random.signed(0.4), random.bits());
        let lifted = |lift: f32| {
            let turn = Rotation::from_axis_angle(level.cross(hold.normal), tilt + lift);
            let (axis, face) = (turn * level, turn * hold.normal);
            Leaf {
                base: hold.position,
                distance,
                axis: axis * length,
                seed,
                face: Rotation::from_axis_angle(axis, roll) * face,
                attachment: hold.attachment,
            }
        };
        let is_clear = |leaf: &Leaf| {
            let middle = leaf.base + leaf.axis * 0.55;
            let side = leaf.axis.cross(leaf.face) * 0.4;
            let rim =
                [leaf.base, middle + side, leaf.base + leaf.axis - leaf.face * (0.2 * length), middle - side];
            rim.iter().all(|point| point.y > trellis.floor(*point) + 0.02 * length)
                && rim[1..].iter().all(|&point| !trellis.host.surface.separates(leaf.base, point))
                && self.is_welcome(hold, middle, 0.5 * length)
        };
        if let Some(leaf) = [0.0, 0.35, 0.7].map(lifted).into_iter().find(is_clear)
            && self.taken[0].insert(((leaf.base + leaf.axis * 0.55) / (0.55 * full)).floor().as_ivec3())
        {
            self.leaves.push(leaf);
        }
    }

    /// It stands above the leaves, and turns a little to the sky.
    fn add_blossom(&mut self, hold: &CurvePoint, distance: f32, age: f32, random: &mut Stream) {
        let trellis = self.trellis;
        let full = 0.032 * trellis.size * self.flower_size;
        let radius = full * age * random.between(0.8, 1.1);
        let lean = Vec3::new(random.signed(0.45), random.between(0.1, 0.7), random.signed(0.45));
        let facing = (hold.normal + lean).normalize_or(Vec3::Y);
        let middle = hold.position + facing * (0.75 * radius);
        let is_clear = middle.y > trellis.floor(middle) + 0.5 * radius
            && !trellis.host.surface.is_near(middle, 0.6 * radius);
        if is_clear
            && self.is_welcome(hold, middle, radius)
            && self.taken[1].insert((middle / (1.3 * full)).floor().as_ivec3())
        {
            self.blossoms.push(Blossom {
                base: hold.position,
                distance,
                facing,
                radius,
                seed: random.bits(),
                attachment: hold.attachment,
            });
        }
    }

    fn is_welcome(&self, hold: &CurvePoint, middle: Vec3, radius: f32) -> bool {
        let is_over_welcome = |point: Vec3| {
            let under = self.trellis.host.surface.nearest(point, 2.0 * radius);
            self.trellis.welcomes(
                point,
                under.map_or(hold.attachment.mesh(), |contact| contact.at.mesh()),
                0.0,
            )
        };
        // Its whole breadth must be clear, or it would hang over a bare part's edge.
        let (across, along) = hold.normal.any_orthonormal_pair();
        self.trellis.allows(middle, hold.attachment.mesh(), radius)
            && [Vec3::ZERO, across, -across, along, -along]
                .into_iter()
                .all(|way| is_over_welcome(middle + way * radius))
    }
}
