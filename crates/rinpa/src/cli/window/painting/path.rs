//! The pointer's path over the host, and the few round numbers that it is saved as.

use glam::{DVec3, Vec2};
use rinpa::scene::{Brush, MAX_STROKE_POINTS, Stroke};

use super::picking::Hit;

/// Pixels between rays. A quick hand reports far fewer places, and a straight line between those would cut corners.
const STEP: f32 = 2.0;
/// A surface seen so aslant that a pixel covers more pixels' worth of it than this is taken for a gap.
const STEEPEST_SLANT: f64 = 8.0;

pub struct Path {
    /// With no points yet.
    stroke: Stroke,
    host_size: f64,
    pixel: Vec2,
    /// At least one.
    hits: Vec<Hit>,
}

impl Path {
    pub fn new(stroke: Stroke, host_size: f32, pixel: Vec2, hit: Hit) -> Self {
        Self { stroke, host_size: host_size.into(), pixel, hits: vec![hit] }
    }

    pub fn extend_to(&mut self, pixel: Vec2, pick: impl Fn(Vec2) -> Option<Hit>) {
        let from = std::mem::replace(&mut self.pixel, pixel);
        let steps = (from.distance(pixel) / STEP).ceil() as u32;
        for hit in (1..=steps).filter_map(|step| pick(from.lerp(pixel, step as f32 / steps as f32))) {
            self.forget_detour(hit);
            self.hits.push(hit);
        }
    }

    /// When the path jumps back to where it lately was, it has crossed a slot or a wire, which the brush spans.
    fn forget_detour(&mut self, next: Hit) {
        let distance = |index: usize| self.hits[index].point.distance(next.point);
        let last = self.hits.len() - 1;
        if distance(last) > longest_step(next) {
            let lately = (self.widest_gap(next) / (f64::from(STEP) * next.footprint)) as usize;
            let nearest =
                (last.saturating_sub(lately)..=last).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            if let Some(nearest) = nearest.filter(|&nearest| distance(nearest) <= self.widest_gap(next)) {
                self.hits.truncate(nearest + 1);
            }
        }
    }

    /// At least one. A new one starts across any gap that the brush does not span.
    pub fn strokes(&self) -> Vec<Stroke> {
        let pieces = self.hits.chunk_by(|one, next| one.point.distance(next.point) <= self.widest_gap(*next));
        let pieces: Vec<Vec<_>> = pieces.map(|piece| piece.iter().map(|hit| hit.point).collect()).collect();
        let is_dab =
            |piece: &[DVec3]| piece.iter().all(|point| point.distance(piece[0]) < self.radius() / 2.0);
        // A vine should not sprout from every sliver that was glimpsed on the way.
        let drops_dabs = self.stroke.brush == Brush::Vine && !pieces.iter().all(|piece| is_dab(piece));
        let tolerance = (self.radius() / 8.0).min(self.host_size / 200.0);
        let mut strokes = Vec::new();
        for piece in pieces.iter().filter(|piece| !(drops_dabs && is_dab(piece))) {
            let kept = if is_dab(piece) { vec![piece[0]] } else { simplified(piece, tolerance) };
            let mut points: Vec<_> = kept.into_iter().map(|point| self.rounded(point)).collect();
            points.dedup();
            // One that is too long goes on in another, from the same point.
            for start in (0..(points.len() - 1).max(1)).step_by(MAX_STROKE_POINTS - 1) {
                let mut stroke = self.stroke.clone();
                stroke.points = points[start..].iter().take(MAX_STROKE_POINTS).copied().collect();
                strokes.push(stroke);
            }
        }
        strokes
    }

    fn radius(&self) -> f64 {
        self.stroke.radius.into()
    }

    fn widest_gap(&self, near: Hit) -> f64 {
        longest_step(near).max(2.0 * self.radius())
    }

    /// To the power of ten that is nearest a ten-thousandth of the host. Adding 0 drops the sign of -0.
    fn rounded(&self, point: DVec3) -> [f64; 3] {
        let scale = 10f64.powi(4 - self.host_size.log10().round() as i32);
        ((point * scale).round() / scale + 0.0).into()
    }
}

/// From one ray's hit to the next, on a surface that has no break.
fn longest_step(near: Hit) -> f64 {
    STEEPEST_SLANT * f64::from(STEP) * near.footprint
}

/// Ramer–Douglas–Peucker: keeps the ends, and whatever points the line would otherwise miss by more than `tolerance`.
fn simplified(points: &[DVec3], tolerance: f64) -> Vec<DVec3> {
    let (mut kept, mut start, mut ends) = (vec![points[0]], 0, vec![points.len() - 1]);
    while let Some(&end) = ends.last() {
        let (from, chord) = (points[start], points[end] - points[start]);
        let miss = |index: usize| {
            let along = (points[index] - from).dot(chord) / chord.length_squared().max(f64::MIN_POSITIVE);
            (index, points[index].distance(from + chord * along.clamp(0.0, 1.0)))
        };
        match (start + 1..end).map(miss).max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((farthest, distance)) if distance > tolerance => ends.push(farthest),
            _ => {
                kept.push(points[end]);
                start = end;
                ends.pop();
            }
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Over a host 2 m long whose pixels are a centimetre wide, with a brush of 5 cm. `depth` is of a column of pixels.
    fn paint(brush: Brush, pixels: &[[f32; 2]], depth: impl Fn(f32) -> Option<f32>) -> Vec<Vec<[f64; 3]>> {
        let pick = |pixel: Vec2| {
            Some(Hit { point: (pixel / 100.0).extend(depth(pixel.x)?).as_dvec3(), footprint: 0.01 })
        };
        let mut stroke = Stroke::default();
        (stroke.brush, stroke.radius) = (brush, 0.05);
        let mut path = Path::new(stroke, 2.0, pixels[0].into(), pick(pixels[0].into()).unwrap());
        pixels.iter().for_each(|&pixel| path.extend_to(pixel.into(), pick));
        path.strokes().into_iter().map(|stroke| stroke.points).collect()
    }

    #[test]
    fn only_turns_are_kept_and_a_shaky_click_is_a_dab() {
        let flat = |_| Some(-0.000_01);
        let there_and_back =
            paint(Brush::Vine, &[[0.0, 0.0], [30.0, 0.4], [100.0, 0.0], [33.333, 0.0]], flat);
        assert_eq!(format!("{there_and_back:?}"), "[[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.3333, 0.0, 0.0]]]");
        assert_eq!(paint(Brush::Vine, &[[10.0, 0.0], [11.0, 1.0], [9.0, 0.0]], flat), [[[0.1, 0.0, 0.0]]]);
    }

    #[test]
    fn one_quick_move_follows_the_surface_between_its_ends() {
        let bump = |x: f32| 0.3 * (x / 30.0).sin();
        let strokes = paint(Brush::Vine, &[[0.0, 0.0], [200.0, 0.0]], |x| Some(bump(x)));
        assert!(strokes.len() == 1 && strokes[0].len() < 30, "{strokes:?}");
        for pair in strokes[0].windows(2) {
            let middle = DVec3::from(pair[0]).midpoint(pair[1].into()).as_vec3();
            assert!((middle.z - bump(middle.x * 100.0)).abs() < 0.012);
        }
    }

    #[test]
    fn it_breaks_at_a_wide_gap_or_a_jump_and_spans_a_narrow_one_or_a_slot() {
        let depth = |x: f32| match x as u32 {
            21..=25 | 51..=79 => None,
            33..=36 => Some(-2.0),
            101..=102 => Some(-3.0),
            103.. => Some(-1.0),
            _ => Some(0.0),
        };
        let ends = |brush| -> Vec<_> {
            let strokes = paint(brush, &[[0.0, 0.0], [150.0, 0.0]], depth);
            strokes.iter().map(|points| [points[0][0], points[points.len() - 1][0]]).collect()
        };
        assert_eq!(ends(Brush::Vine), [[0.0, 0.5], [0.8, 1.0], [1.04, 1.5]]);
        assert_eq!(ends(Brush::Clear), [[0.0, 0.5], [0.8, 1.0], [1.02, 1.02], [1.04, 1.5]]);
    }

    #[test]
    fn a_scribble_with_too_many_points_goes_on_in_another_stroke() {
        let zigzag: Vec<_> = (0..700).map(|turn| [turn as f32, (turn % 2 * 20) as f32]).collect();
        let strokes = paint(Brush::Thicken, &zigzag, |_| Some(0.0));
        assert_eq!(strokes.iter().map(Vec::len).collect::<Vec<_>>(), [MAX_STROKE_POINTS, 201]);
        assert_eq!(strokes[0].last(), strokes[1].first());
    }
}
