//! Phyllotaxis: where on an axis, or on the ground, each organ starts, and which way it points.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::axis::Limb;
use super::file::{Cluster, Placement};
use super::specimen::Ring;
use crate::math::random::Stream;

const GOLDEN_ANGLE: f32 = 2.399_963;

pub(super) struct Seat {
    /// Of the axis that bears it, with a tangent of unit length. On the ground, its radius has no limit.
    pub ring: Ring,
    pub direction: Vec3,
    /// Square to that axis, on its own side.
    pub radial: Vec3,
    /// From 0 at the first node to 1 at the last.
    pub rank: f32,
    pub size: f32,
    pub is_at_tip: bool,
    pub random: Stream,
}

pub(super) fn seats(place: &Placement, limb: Option<&Limb>, random: &mut Stream) -> Vec<Seat> {
    let wanted = match (limb, place.spacing) {
        (Some(limb), Some(spacing)) => {
            ((place.at.0[1] - place.at.0[0]).abs() * limb.length / spacing).max(1.0)
        }
        _ => place.count.pick(random) * limb.map_or(1.0, |limb| limb.stretch),
    };
    let nodes = (wanted + random.unit()) as u32;
    let (start, mut seats) = (random.unit() * TAU, Vec::new());
    for node in 0..nodes {
        let random = &mut random.fork();
        if random.unit() >= place.chance {
            continue;
        }
        let rank = (node as f32 + random.between(0.15, 0.85)) / nodes as f32;
        let azimuth = start + node as f32 * place.divergence.to_radians() + random.signed(0.3);
        let (along, turn) = (place.at.at(rank), Vec2::from_angle(azimuth));
        let (ring, side) = match limb {
            Some(limb) => {
                let ring = limb.ring(along);
                (ring, ring.tangent.cross(limb.segments[0].reference).normalize_or(Vec3::X))
            }
            None => {
                let position = (turn * (place.scatter * rank.sqrt())).extend(0.0).xzy();
                (Ring { position, radius: f32::MAX, tangent: Vec3::Y, ..Ring::default() }, Vec3::X)
            }
        };
        let members = (place.per_node.pick(random) + random.unit()) as u32;
        for member in 0..members {
            let share = (member as f32 + random.between(0.25, 0.75)) / members as f32;
            let (round, angle) = spread(place, [member, members], share, random);
            let around = turn.rotate(Vec2::from_angle(round));
            let radial = side * around.x + side.cross(ring.tangent) * around.y;
            let tilt = Vec2::from_angle(angle);
            let free = ring.tangent * tilt.x + radial * tilt.y;
            let steered = free.with_y(free.y * (1.0 - place.level)).normalize_or(radial)
                + Vec3::Y * place.lift
                + ring.position.with_y(0.0).normalize_or_zero() * place.outward;
            seats.push(Seat {
                ring,
                direction: steered.normalize_or(free),
                radial,
                rank,
                size: place.size_at(rank),
                is_at_tip: limb.is_some() && along == 1.0,
                random: random.fork(),
            });
        }
    }
    seats
}

/// One member of a node's cluster: its turn round the axis and its angle from it, in radians.
fn spread(place: &Placement, [member, members]: [u32; 2], share: f32, random: &mut Stream) -> (f32, f32) {
    match place.cluster {
        // One that is alone at its node keeps to `divergence`.
        Cluster::Whorl => {
            (if members > 1 { share * TAU } else { 0.0 }, place.angle.pick(random).to_radians())
        }
        Cluster::Fan => {
            let side = 2.0 * share - 1.0;
            (random.signed(0.25), place.angle.at(side.abs()).to_radians().copysign(side))
        }
        // Even steps of the cosine cover equal areas.
        Cluster::Dome => {
            let [first, last] = place.angle.0.map(|degrees| libm::cosf(degrees.to_radians()));
            (member as f32 * GOLDEN_ANGLE, libm::acosf((first + (last - first) * share).clamp(-1.0, 1.0)))
        }
    }
}
