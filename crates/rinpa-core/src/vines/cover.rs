//! Composes the drifts: which climber covers which part of a host.
//!
//! Each drift follows a line that slants from the ground up one side, and a node scores by how near it is to one. The
//! best-scoring share of the surface is covered, so any shape gets the same amount, with clean surface between.

use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use ordered_float::OrderedFloat;

use super::climber::Climber;
use super::swirl::Swirl;
use super::trellis::Trellis;
use crate::host::surface::nearest_on_segment;
use crate::math::Rotation;
use crate::math::random::{Purpose, Stream};
use crate::scene::VineSettings;
use crate::{Bounds, smoothstep};

/// Degrees round from the front at its foot and at its head, its height, and its breadth. The first leads, the second
/// answers it low on the other side, and the third is for the view from behind.
const LAYOUTS: [[f32; 4]; 5] = [
    [-35.0, -80.0, 1.0, 1.0],
    [40.0, 70.0, 0.64, 0.75],
    [205.0, 150.0, 0.9, 0.7],
    [110.0, 60.0, 1.0, 0.5],
    [-110.0, -150.0, 0.7, 0.5],
];

/// A drift's half-width at the points of its line, in sizes of the host: a broad foot, a waist, and a head that spills.
const WIDTHS: [f32; 7] = [0.15, 0.09, 0.06, 0.09, 0.13, 0.07, 0.0];

pub(super) struct Cover {
    /// For each node, how far inside the edge it is. Outside, it is below 0.
    pub depths: Vec<f32>,
    /// For each node, the nearest drift.
    pub drifts: Vec<u8>,
}

impl Cover {
    /// `None` for a climber that has no drifts.
    pub fn of_each(trellis: &Trellis, climbers: &[Climber], seed: u32) -> Vec<Option<Self>> {
        let massed: Vec<_> = climbers.iter().filter(|climber| climber.habit().drifts > 0.0).collect();
        let mirror = Stream::new(seed, Purpose::Vine, 0).signed(1.0).signum();
        let score = |(number, climber): (usize, &&Climber)| {
            let own = (number..massed.len().max(3)).step_by(massed.len());
            let line = |drift: usize| {
                let random = &mut Stream::new(seed, Purpose::Heart, drift as u32);
                (drift, line(trellis, LAYOUTS[drift], mirror, climber.habit().crown, random))
            };
            Self::scored(
                trellis,
                climber,
                &own.map(line).collect::<Vec<_>>(),
                seed.wrapping_add(number as u32),
            )
        };
        let scores: Vec<_> = massed.iter().enumerate().map(score).collect();
        let usual = massed.iter().map(|climber| climber.habit().drifts).sum::<f32>() / massed.len() as f32;
        let least = threshold(trellis, &scores, usual);
        let cut = |(number, own): (usize, &Self)| {
            let depth = |(node, score): (usize, &f32)| {
                let others = scores.iter().enumerate().filter(|&(other, _)| other != number);
                let rival = others.map(|(_, other)| other.depths[node]).fold(f32::MIN, f32::max);
                // Two climbers mingle where they meet.
                (score - least).min(score - rival + 0.05 * trellis.size).min(off_face(trellis, node))
            };
            Self { depths: own.depths.iter().enumerate().map(depth).collect(), drifts: own.drifts.clone() }
        };
        let mut covers = scores.iter().enumerate().map(cut);
        climbers
            .iter()
            .map(|climber| (climber.habit().drifts > 0.0).then(|| covers.next()).flatten())
            .collect()
    }

    /// With scores in place of depths.
    fn scored(trellis: &Trellis, climber: &Climber, lines: &[(usize, [Vec3; 7])], seed: u32) -> Self {
        let (size, crown, top) = (trellis.size, climber.habit().crown, trellis.graph.bounds.max.y.max(1e-6));
        let noises = [[0.16, 0.07], [0.055, 0.06], [0.022, 0.035]]
            .map(|[cell, by]| (Swirl { cell: cell * size, seed }, by * size));
        // On what is long from front to back, the front is small and tells most about it.
        let unturn = Rotation::from_rotation_y(-trellis.rotation().to_radians());
        let bounds: Bounds =
            trellis.graph.nodes.iter().step_by(7).map(|node| unturn * node.position).collect();
        let extent = bounds.extent();
        let prow = 0.16 * smoothstep(1.0, 1.8, extent.z / extent.x.max(1e-6));
        let score = |(node, place): (&super::graph::Node, &super::trellis::Place)| {
            let mut best = (f32::NEG_INFINITY, 0);
            for (drift, line) in lines.iter().filter(|_| place.weight > 0.0) {
                for (ends, widths) in line.array_windows().zip(WIDTHS.array_windows::<2>()) {
                    let distance = node.position.distance(nearest_on_segment(node.position, *ends));
                    let score = 0.5 * (widths[0] + widths[1]) * size * LAYOUTS[*drift][3] - distance;
                    best = if score > best.0 { (score, *drift as u8) } else { best };
                }
            }
            // Drawn out upwards, the noise makes tongues.
            let ragged: f32 = noises
                .iter()
                .map(|(noise, by)| by * noise.slanted(node.position * Vec3::new(1.0, 0.45, 1.0)).x)
                .sum();
            let favour = 0.5 * crown * (node.position.y / top - 0.8) * (top / size).sqrt()
                - prow * smoothstep(0.35 * extent.z, 0.0, bounds.max.z - (unturn * node.position).z + 1e-6)
                + 0.02 * node.normal.y
                + 0.07 * (place.weight.min(9.0).sqrt() - 1.0);
            (best.0 + ragged + favour * size, best.1)
        };
        let (depths, drifts) = trellis.graph.nodes.iter().zip(&trellis.places).map(score).unzip();
        Self { depths, drifts }
    }
}

/// The score above which the wanted share of the surface lies. `usual` is that share at the usual coverage.
fn threshold(trellis: &Trellis, scores: &[Cover], usual: f32) -> f32 {
    let (coverage, regions, nodes) = (trellis.settings.coverage, trellis.plot.regions, &trellis.graph.nodes);
    let share = libm::powf(coverage, libm::logf(usual) / libm::logf(VineSettings::USUAL_COVERAGE));
    let share = match () {
        // Whoever names a place to grow in wants it well filled.
        () if regions.has_within() => libm::powf(share, 0.3),
        () if super::spray::suits(trellis) => smoothstep(0.68, 1.0, coverage),
        () => share,
    };
    let sample = (0..nodes.len()).step_by(7).filter(|&node| regions.inclusion(nodes[node].position) > 0.0);
    let best = |node: usize| scores.iter().map(|own| own.depths[node]).fold(f32::NEG_INFINITY, f32::max);
    let mut all: Vec<_> = sample.map(best).filter(|score| score.is_finite()).collect();
    all.sort_by_cached_key(|score| OrderedFloat(-score));
    match all.get((share * all.len() as f32) as usize).or(all.last()) {
        Some(score) if share > 0.0 => score - 0.2 * trellis.size * smoothstep(0.9, 1.0, share),
        _ => f32::MAX,
    }
}

fn off_face(trellis: &Trellis, node: usize) -> f32 {
    trellis
        .face
        .map_or(f32::MAX, |(center, radius)| trellis.graph.nodes[node].position.distance(center) - radius)
}

/// Points on the surface, up one side. A tall drift then runs along the top edge, or with a `crown` over the top.
fn line(
    trellis: &Trellis,
    [foot, head, height, _]: [f32; 4],
    mirror: f32,
    crown: f32,
    random: &mut Stream,
) -> [Vec3; 7] {
    let (bounds, nodes) = (trellis.graph.bounds, &trellis.graph.nodes);
    let half = (bounds.extent().xz() / 2.0).max(Vec2::splat(0.15 * trellis.size));
    let [foot, head] = [foot, head].map(|degrees| (mirror * (degrees + random.signed(18.0))).to_radians());
    let height = (height * random.between(0.9, 1.15)).max(crown).min(trellis.settings.climb);
    let over = smoothstep(0.75, 1.0, height);
    std::array::from_fn(|step| {
        let (risen, beyond) = ((step as f32 / 4.0).min(1.0), step.saturating_sub(4) as f32);
        let wanted =
            Vec2::from_angle(foot + (head - foot) * risen + 0.7 * beyond * mirror * over * (1.0 - crown))
                .yx()
                * (1.1 - over * beyond * (0.14 + 0.7 * crown));
        let cost = |point: &Vec3| {
            let level = (point.y / bounds.max.y - height * risen).abs();
            ((*point - bounds.center()).xz() / half).distance(wanted)
                + level * if step < 4 { 4.0 } else { 1.6 }
        };
        let sample = nodes.iter().zip(&trellis.places).step_by(11).filter(|(_, place)| place.weight > 0.0);
        let costs = sample.map(|(node, _)| (cost(&node.position), node.position));
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(bounds.center(), |best| best.1)
    })
}
