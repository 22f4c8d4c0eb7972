//! Flattens outlines onto a grid of integers.

use glam::DVec2;
use i_overlay::i_float::int::point::IntPoint;
use usvg::tiny_skia_path::{Path, PathSegment, Point, Transform};

use super::error::{Result, check_limit};
use super::limits::MAX_POINTS;

/// A closed polygon.
pub(super) type Ring = Vec<IntPoint>;

/// Steps along the drawing's longer side.
pub(super) const STEPS: f64 = (1 << 20) as f64;

/// What strays farther from the drawing is drawn in, since overlays would overflow.
const REACH: f64 = STEPS * 256.0;

/// The most that a flattened curve turns at one point, in radians, unless it is tiny.
const GENTLE: f64 = 0.2;

pub(super) struct Grid {
    /// The point of the drawing that is 0.
    pub middle: DVec2,
    /// Steps for each of the drawing's units.
    pub scale: f64,
    /// How many steps a curve may be missed by.
    pub tolerance: f64,
    points: u64,
}

impl Grid {
    /// `None` if they have no breadth or no height.
    pub fn round(points: impl IntoIterator<Item = DVec2>) -> Option<Self> {
        let [min, max] = box_round(points);
        let scale = STEPS / (max - min).max_element();
        (max.cmpgt(min).all() && scale.is_normal()).then(|| Self {
            middle: min.midpoint(max),
            scale,
            tolerance: STEPS / 5000.0,
            points: 0,
        })
    }

    pub fn polygon(&mut self, points: impl IntoIterator<Item = DVec2>) -> Result<Ring> {
        let mut ring = Ring::new();
        points.into_iter().try_for_each(|point| self.push(&mut ring, self.place(point)))?;
        Ok(ring)
    }

    /// Every part of a path, closed.
    pub fn rings(&mut self, path: &Path, transform: Transform) -> Result<Vec<Ring>> {
        let (mut rings, mut last) = (Vec::<Ring>::new(), DVec2::ZERO);
        for segment in path.segments() {
            let place = |point: Point| self.place(moved(point, transform));
            let controls = match segment {
                PathSegment::MoveTo(to) => {
                    rings.push(Ring::new());
                    [place(to); 4]
                }
                PathSegment::LineTo(to) => [place(to); 4],
                PathSegment::QuadTo(via, to) => {
                    let (via, to) = (place(via), place(to));
                    [last, via.lerp(last, 1.0 / 3.0), via.lerp(to, 1.0 / 3.0), to]
                }
                PathSegment::CubicTo(first, second, to) => [last, place(first), place(second), place(to)],
                PathSegment::Close => continue,
            };
            let Some(ring) = rings.last_mut() else { continue };
            let count = self.lines_for(controls);
            for line in 1..=count {
                self.push(ring, on_cubic(controls, f64::from(line) / f64::from(count)))?;
            }
            last = controls[3];
        }
        rings.retain(|ring| ring.len() > 2);
        Ok(rings)
    }

    /// Refuses points that are yet to be made, if there would be no room for them.
    pub fn expect(&self, points: u64) -> Result<()> {
        check_limit(self.points.saturating_add(points), MAX_POINTS, "points in its outlines")
    }

    fn lines_for(&self, [a, b, c, d]: [DVec2; 4]) -> u32 {
        // Wang's bound on the distance between a curve and its chords.
        let bend = (a - 2.0 * b + c).length().max((b - 2.0 * c + d).length());
        let to_follow = (0.75 * bend / self.tolerance).sqrt();
        let legs = [b - a, c - b, d - c];
        let [first, second, third] = legs.map(DVec2::try_normalize);
        let turn =
            |from: Option<DVec2>, to: Option<DVec2>| from.zip(to).map_or(0.0, |(from, to)| from.distance(to));
        let turning = turn(first, second.or(third)) + turn(second, third);
        let length: f64 = legs.iter().map(|leg| leg.length()).sum();
        let to_shade = (turning / GENTLE).min(length / (4.0 * self.tolerance));
        if turning < 1e-3 { 1 } else { (to_follow.max(to_shade).ceil() as u32).clamp(1, 200) }
    }

    fn place(&self, point: DVec2) -> DVec2 {
        ((point - self.middle) * self.scale).max(DVec2::splat(-REACH)).min(DVec2::splat(REACH))
    }

    fn push(&mut self, ring: &mut Ring, point: DVec2) -> Result<()> {
        self.expect(1)?;
        self.points += 1;
        ring.push(IntPoint::new(point.x.round() as i32, point.y.round() as i32));
        Ok(())
    }
}

fn on_cubic([a, b, c, d]: [DVec2; 4], t: f64) -> DVec2 {
    let s = 1.0 - t;
    s * s * (s * a + 3.0 * t * b) + t * t * (3.0 * s * c + t * d)
}

/// In `f64`, so that a drawing far from its origin loses no more detail.
pub(super) fn moved(point: Point, Transform { sx, kx, ky, sy, tx, ty }: Transform) -> DVec2 {
    let wide = |x: f32, y: f32| DVec2::new(x.into(), y.into());
    wide(sx, ky) * f64::from(point.x) + wide(kx, sy) * f64::from(point.y) + wide(tx, ty)
}

pub(super) fn off_grid(point: &IntPoint) -> DVec2 {
    DVec2::new(point.x.into(), point.y.into())
}

/// The least corner and the greatest.
pub(super) fn box_round(points: impl IntoIterator<Item = DVec2>) -> [DVec2; 2] {
    points
        .into_iter()
        .fold([DVec2::INFINITY, DVec2::NEG_INFINITY], |[min, max], at| [min.min(at), max.max(at)])
}
