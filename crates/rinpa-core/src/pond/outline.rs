//! The closed line round a pond: grown from an ellipse, or drawn through a scene's own points.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4};

use crate::math::random::{Purpose, Stream};
use crate::scene::PondSettings;

const CORNERS: usize = 160;

/// At even steps of angle round the middle, from which all of it can be seen.
pub(super) fn grown(settings: &PondSettings, seed: u32) -> Vec<Vec2> {
    let mut random = Stream::new(seed, Purpose::Shore, 0);
    let lobes = [(2.0, 0.08), (3.0, 0.17), (4.0, 0.09), (5.0, 0.07), (8.0, 0.025)]
        .map(|(count, swell)| (count, swell * settings.irregularity, random.unit() * TAU));
    let corner = |index: usize| {
        let angle = index as f32 / CORNERS as f32 * TAU;
        let swell: f32 = lobes.iter().map(|&(count, by, at)| by * libm::sinf(count * angle + at)).sum();
        Vec2::from_angle(angle) * (1.0 + swell) * Vec2::from(settings.size) / 2.0
    };
    (0..CORNERS).map(corner).collect()
}

/// At even steps of length, turning the same way as a grown one.
pub(super) fn drawn(settings: &PondSettings) -> Vec<Vec2> {
    const STEPS_IN_CORNER: u32 = 8;
    let mut points = distinct(&settings.outline);
    if sides(&points).map(|[from, to]| from.perp_dot(to)).sum::<f32>() < 0.0 {
        points.reverse();
    }
    let mut path = Vec::new();
    for (index, [before, corner]) in sides(&points).enumerate() {
        let [start, end] = [before, points[(index + 1) % points.len()]]
            .map(|beside| corner.lerp(beside, 0.5 * settings.rounding));
        let shares = (0..=STEPS_IN_CORNER).map(|step| step as f32 / STEPS_IN_CORNER as f32);
        path.extend(shares.map(|share| start.lerp(corner, share).lerp(corner.lerp(end, share), share)));
    }
    let stride = sides(&path).map(|[from, to]| from.distance(to)).sum::<f32>() / (2 * CORNERS) as f32;
    let (mut outline, mut next) = (Vec::new(), 0.5 * stride);
    for [from, to] in sides(&path) {
        while next < from.distance(to) {
            outline.push(from.move_towards(to, next));
            next += stride;
        }
        next -= from.distance(to);
    }
    outline
}

/// Without points that repeat the one before, as the last often does the first.
fn distinct(points: &[[f32; 2]]) -> Vec<Vec2> {
    let points: Vec<_> = points.iter().copied().map(Vec2::from).collect();
    sides(&points).filter(|[from, to]| from.distance(*to) > 1e-3).map(|[_, to]| to).collect()
}

/// Whether points go round some water, with no side crossing another.
pub(crate) fn is_simple(points: &[[f32; 2]]) -> bool {
    let points = distinct(points);
    let straddles =
        |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
    let crosses = |one| sides(&points).any(|other| straddles(one, other) && straddles(other, one));
    sides(&points).map(|[from, to]| from.perp_dot(to)).sum::<f32>().abs() > 0.1
        && !sides(&points).any(crosses)
}

/// The first ends at the first point.
fn sides(points: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    points.last().into_iter().chain(points).zip(points).map(|(&from, &to)| [from, to])
}

/// Positive inside. It takes four points in a row at once, since a shore asks for thousands.
#[inline(never)]
pub(super) fn signed_distances(outline: &[Vec2], xs: Vec4, y: f32) -> [f32; 4] {
    let (mut nearest, mut signs) = (Vec4::MAX, Vec4::NEG_ONE);
    let mut from = outline[outline.len() - 1];
    for &to in outline {
        let (edge, right, up) = (to - from, xs - from.x, y - from.y);
        let along = (right * edge.x + up * edge.y) / edge.length_squared().max(f32::MIN_POSITIVE);
        let along = along.clamp(Vec4::ZERO, Vec4::ONE);
        let (aside, above) = (right - along * edge.x, up - along * edge.y);
        nearest = nearest.min(aside * aside + above * above);
        if (from.y > y) != (to.y > y) {
            let is_left = (edge.x * up - right * edge.y).cmpgt(Vec4::ZERO);
            signs = Vec4::select(if edge.y > 0.0 { is_left } else { !is_left }, -signs, signs);
        }
        from = to;
    }
    (signs * nearest.sqrt()).to_array()
}

/// Three indices for each triangle. Every other ear is cut in each round, which keeps them few and fat.
pub(super) fn triangles(outline: &[Vec2]) -> Vec<u32> {
    let mut left: Vec<u32> = (0..outline.len() as u32).collect();
    let (mut indices, mut at, mut misses) = (Vec::new(), 0, 0);
    while left.len() > 2 {
        let ear = [0, 1, 2].map(|step| left[(at + step) % left.len()]);
        let [a, b, c] = ear.map(|index| outline[index as usize]);
        let is_within = |point: Vec2| {
            [[a, b], [b, c], [c, a]].iter().all(|&[from, to]| (to - from).perp_dot(point - from) >= 0.0)
        };
        let is_clear = (b - a).perp_dot(c - a) >= 0.0
            && !left.iter().any(|index| !ear.contains(index) && is_within(outline[*index as usize]));
        // Rounding may leave no true ear.
        if is_clear || misses > left.len() {
            indices.extend(ear);
            left.remove((at + 1) % left.len());
            misses = 0;
        }
        (at, misses) = ((at + 1) % left.len(), misses + 1);
    }
    indices
}
