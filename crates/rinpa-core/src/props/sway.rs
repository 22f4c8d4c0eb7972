//! How the wind moves a prop's vertices, the twin of `model/sway.wesl`.

use std::f32::consts::TAU;

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};

use super::{Prop, Site};
use crate::Bounds;
use crate::model::WindWeights;
use crate::motion::wind::WindField;

impl Prop {
    /// Where a vertex of the model is, on the plant at one site.
    pub fn swayed(&self, site: &Site, vertex: Vec3, weights: WindWeights, wind: &WindField) -> DVec3 {
        let push = wind.push(site.position.xz());
        let bend = Vec3::new(push.x, -0.2 * push.length(), push.y) * (self.bend * weights.bend);
        let beat = (weights.phase + site.phase) * TAU + vertex.dot(Vec3::new(2.3, 3.1, 1.7));
        let wave = |cycles: f32, lag: f32| libm::sinf(wind.flutter * cycles + beat + lag);
        let tremble = Vec3::new(wave(3.0, 0.0), wave(4.0, 2.0), wave(5.0, 4.0));
        let flutter = tremble * (push.length() * self.flutter * weights.flutter);
        let turned = Vec2::new(site.turn.x, -site.turn.y).rotate(vertex.xz());
        site.position + ((Vec3::new(turned.x, vertex.y, turned.y) + bend + flutter) * site.scale).as_dvec3()
    }

    /// A box, relative to the site, that holds the plant however it is turned and bent.
    pub fn reach(&self, site: &Site, max_push: f32) -> Bounds {
        let radius = self.bounds.min.xz().abs().max(self.bounds.max.xz().abs()).length();
        let upright = Bounds {
            min: Vec3::new(-radius, 0.0, -radius),
            max: Vec3::new(radius, self.bounds.max.y, radius),
        };
        let bent = upright.padded(max_push * (Vec3::new(1.0, 0.2, 1.0) * self.bend + self.flutter));
        Bounds { min: bent.min * site.scale, max: bent.max * site.scale }
    }
}
