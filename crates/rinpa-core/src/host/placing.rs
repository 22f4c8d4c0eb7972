//! Scales a model, turns it and stands it on the ground.

use glam::{DVec2, DVec3, Vec3};

use crate::Bounds;
use crate::math::Rotation;
use crate::model::{Mesh, Model};
use crate::scene::HostSettings;

/// Takes a model's file to the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placing {
    pub rotation: Rotation,
    /// Metres for each of the file's units.
    pub scale: f32,
    /// The point of the file that the rotation and the scale are about, and where it lands.
    pivot: DVec3,
    landing: DVec3,
}

impl Placing {
    /// `None` if the model is a single point, which cannot be scaled. `ground` is the height that it stands on.
    pub(super) fn new(model: &Model, settings: &HostSettings, ground: f32) -> Option<Self> {
        let scale =
            Some(settings.size / model.bounds().extent().max_element()).filter(|scale| scale.is_normal())?;
        let rotation = Rotation::from_rotation_y(settings.rotation.to_radians()) * model.upright(settings.up);
        let positions = model.meshes.iter().flat_map(|mesh| &mesh.positions);
        let turned: Bounds = positions.map(|&position| rotation * position * scale).collect();
        // A floor of its own would flicker against the ground, so it is lifted clear.
        let is_lowest = |corner: Vec3| (rotation * corner).y * scale < turned.min.y + 1e-4 * settings.size;
        let has_floor = model.meshes.iter().flat_map(Mesh::corners).any(|corners @ [a, b, c]| {
            corners.into_iter().all(is_lowest) && (rotation * (b - a).cross(c - a)).y > 0.0
        });
        let lift = if has_floor { 5e-4 * settings.size } else { 0.0 };
        let foot = turned.center().with_y(turned.min.y + settings.sink - lift - ground);
        Some(Self {
            rotation,
            scale,
            pivot: model.origin,
            landing: on_ground(settings.position.into()) - foot.as_dvec3(),
        })
    }

    /// Where a point of the garden is, in the file's own units and axes.
    pub fn in_file(&self, point: DVec3) -> DVec3 {
        self.pivot + self.rotation.as_dquat().inverse() * (point - self.landing) / f64::from(self.scale)
    }

    /// Leaves the model's positions relative to `origin`.
    pub(super) fn apply(&self, model: &mut Model, origin: DVec3) {
        let from_pivot = self.rotation.as_dquat() * (model.origin - self.pivot) * f64::from(self.scale);
        model.transform(self.rotation, self.scale, (self.landing - origin + from_pivot).as_vec3());
    }
}

pub(super) fn on_ground(point: DVec2) -> DVec3 {
    DVec3::new(point.x, 0.0, point.y)
}
