//! One plant at the export's moment, as a source of vertices with their masks and their sway.

use glam::Vec3;
use rinpa_core::math::random::unit_bytes;
use rinpa_core::plant::{Attachment, Pose, Ring, Specimen};

use crate::export::primitive::{Masks, Vertex};
use crate::export::sway::{Breeze, Sway};

pub struct Posed<'a> {
    pub pose: Pose<'a>,
    pub specimen: &'a Specimen,
    /// Vertices are relative to this point of the bed.
    pub origin: Vec3,
    /// Its place in the growth order, and the share of that which its wood takes.
    pub growth: [f32; 2],
    /// For a climber, the most that any of it gives to the wind, in metres.
    pub most_give: Option<f32>,
    pub breeze: Option<Breeze>,
}

impl Posed<'_> {
    pub fn ring_masks(&self, ring: &Ring) -> Masks {
        self.masks(ring.position, ring.give, ring.birth, ring.tone)
    }

    pub fn organ_masks(&self, at: &Attachment, birth: f32, tone: f32) -> Masks {
        self.masks(at.position, at.give, birth, tone)
    }

    fn masks(&self, position: Vec3, give: Vec3, birth: f32, tone: f32) -> Masks {
        let bend = self.most_give.map_or((position.y / self.specimen.height).powi(2), |most| {
            give.x * self.pose.stem.scales.spread / most
        });
        let (phase, [first, rate]) = (unit_bytes(self.pose.seed(tone))[3], self.growth);
        Masks { bend, flutter: 0.0, phase, growth: first + rate * birth }
    }

    /// The same plant in a gust, if the file is animated.
    pub fn in_gust(&self) -> Option<Pose<'_>> {
        self.breeze.map(|breeze| Pose { push: self.pose.push + breeze.gust, ..self.pose })
    }

    /// Of a point that a gust moves by `shift`.
    pub fn sway(&self, point: Vec3, shift: Vec3) -> Option<Sway> {
        // A climber's chunks are one plant, and must move as one.
        let lag = if self.most_give.is_some() { 0.0 } else { 2.0 * unit_bytes(self.pose.stem.seed)[1] };
        self.breeze.map(|breeze| breeze.bend(point, shift, lag))
    }

    /// `place` gives a position and a normal in any pose, and `paint` the colour at that position.
    pub fn vertex(
        &self,
        place: &dyn Fn(&Pose) -> [Vec3; 2],
        paint: &dyn Fn(Vec3) -> Vec3,
        masks: Masks,
    ) -> Vertex {
        let [position, normal] = place(&self.pose);
        Vertex {
            normal: Some(normal),
            sway: self.in_gust().and_then(|gust| self.sway(position, place(&gust)[0] - position)),
            ..Vertex::alive(position - self.origin, paint(position), masks)
        }
    }
}
