//! The user's model, scaled and stood on the ground.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{DVec3, Quat, Vec3, Vec3Swizzles};

use crate::Bounds;
use crate::model::Model;
use crate::scene::{Axis, HostSettings};
use crate::surface::Surface;

#[derive(Clone, Debug, PartialEq)]
pub struct Host {
    /// In metres from [`Self::position`].
    pub model: Model,
    pub bounds: Bounds,
    pub surface: Surface,
    /// The length that its longest side was scaled to.
    pub size: f32,
    /// The point on the ground under the middle of the model.
    pub position: DVec3,
    /// The model's extent in its file's own units and axes.
    pub file_extent: Vec3,
}

impl Host {
    /// `None` if the model is a single point, which cannot be scaled.
    pub(crate) fn stand(mut model: Model, settings: &HostSettings) -> Option<Self> {
        if settings.smooth > 0.0 {
            model.meshes.iter_mut().for_each(|mesh| crate::normals::smooth(mesh, settings.smooth));
        }
        let file_extent = model.bounds().extent();
        let scale = Some(settings.size / file_extent.max_element()).filter(|scale| scale.is_normal())?;
        let upright = match settings.up {
            Axis::X => Quat::from_rotation_z(FRAC_PI_2),
            Axis::Y => Quat::IDENTITY,
            Axis::Z => Quat::from_rotation_x(-FRAC_PI_2),
            Axis::MinusX => Quat::from_rotation_z(-FRAC_PI_2),
            Axis::MinusY => Quat::from_rotation_x(PI),
            Axis::MinusZ => Quat::from_rotation_x(FRAC_PI_2),
        };
        model.transform(Quat::from_rotation_y(settings.rotation.to_radians()) * upright, scale, Vec3::ZERO);
        let turned = model.bounds();
        let lift = -turned.center().with_y(turned.min.y + settings.sink);
        model.transform(Quat::IDENTITY, 1.0, lift);
        let [x, z] = settings.position;
        Some(Self {
            surface: Surface::new(&model),
            size: settings.size,
            model,
            bounds: turned.shifted(lift),
            position: DVec3::new(x, 0.0, z),
            file_extent,
        })
    }

    /// The radius of the circle round it, seen from above.
    pub fn radius(&self) -> f32 {
        self.bounds.extent().xz().length() / 2.0
    }
}
