//! A vine's parts as the front reveals them: the twins of `vines/wood.wesl`, `leaf.wesl` and `blossom.wesl`.

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};

use super::{Blossom, Leaf, Tree};
use crate::math::random::unit_bytes;
use crate::smoothstep;

/// How far a vine has grown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Front {
    /// From the ground, along the wood.
    pub distance: f32,
    /// How far behind it a leaf is fully open. Wood and flowers take twice as far.
    pub wake: f32,
}

impl Front {
    fn past(self, distance: f32, wakes: f32) -> f32 {
        smoothstep(0.0, wakes * self.wake, self.distance - distance)
    }
}

/// One span of a Catmull-Rom tube.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Span {
    /// Positions and radii. It runs from the second to the third.
    pub knots: [Vec4; 4],
    /// Those two's distances from the ground, and two unused numbers.
    pub distances: Vec4,
}

impl Tree {
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        self.strands.iter().flat_map(|strand| {
            let knot = |index: usize| strand.knots[index.min(strand.knots.len() - 1)];
            (0..strand.knots.len() - 1).map(move |first| Span {
                knots: [first.saturating_sub(1), first, first + 1, first + 2]
                    .map(|index| knot(index).position.extend(knot(index).radius)),
                distances: Vec4::new(knot(first).distance, knot(first + 1).distance, 0.0, 0.0),
            })
        })
    }
}

impl Span {
    /// The middle and the radius, `along` what has grown of it, from 0 to 1.
    pub fn point(&self, along: f32, front: Front) -> Vec4 {
        let ([p0, p1, p2, p3], [start, end]) = (self.knots, self.distances.xy().into());
        let t = along * ((front.distance - start) / (end - start).max(1e-9)).clamp(0.0, 1.0);
        let point = p1
            + 0.5
                * t
                * (p2 - p0 + t * (2.0 * p0 - 5.0 * p1 + 4.0 * p2 - p3 + t * (3.0 * (p1 - p2) + p3 - p0)));
        let behind = ((front.distance - start - t * (end - start)) / (2.0 * front.wake)).clamp(0.0, 1.0);
        point.with_w(point.w * behind.sqrt())
    }
}

impl Leaf {
    /// `place` runs from -1 to 1 across the blade and from 0 to 1 round its edge. `tremble` lifts its tip.
    pub fn point(&self, place: Vec2, front: Front, tremble: f32) -> Vec3 {
        let (unfurled, [sweep, droop, breadth, age]) =
            (front.past(self.distance, 1.0), unit_bytes(self.seed));
        // From a spear to a heart, whose edge leaves the stalk backwards and swells into a lobe.
        let heart = age.sqrt();
        let (t, rest) = (place.y, 1.0 - place.y);
        let width =
            (0.7 + 0.6 * heart + 0.3 * breadth) * t.sqrt() * rest * (1.0 - 0.38 * smoothstep(0.35, 1.0, t));
        let along = 0.24 + 0.76 * t - place.x.abs() * 0.7 * age * t.sqrt() * rest * rest * rest;
        let across = place.x * width * (0.35 + 0.65 * unfurled) + (sweep - 0.5) * 0.36 * t * t;
        let curl = 0.06 + 0.2 * droop - 0.9 * (1.0 - unfurled) - tremble;
        let rise = place.x.abs() * width * (0.9 - 0.68 * unfurled) - curl * t * t;
        let offset =
            self.axis * along + self.axis.cross(self.face) * across + self.face * (rise * self.axis.length());
        self.base + offset * unfurled
    }
}

impl Blossom {
    /// Its radius, and how far it has opened.
    pub fn state(&self, front: Front) -> Vec2 {
        Vec2::new(self.radius * front.past(self.distance, 1.0), front.past(self.distance, 2.0))
    }
}
