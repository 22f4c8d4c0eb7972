//! Plants made of triangles, standing in the wind.

mod builder;
mod reeds;
mod scatter;
mod shrub;
mod sway;
mod tree;

use glam::{Quat, Vec3, Vec4};

pub(crate) use reeds::reeds;
pub use scatter::Site;
pub(crate) use scatter::scatter;
pub(crate) use shrub::shrub;
pub use sway::Weights;
pub(crate) use tree::tree;

use crate::Bounds;
use crate::model::Model;
use crate::palette::Palette;
use crate::scene::{MaskSource, Masks, PropSettings};

/// Triangles in all the props of a scene, counting every plant.
pub const MAX_TRIANGLES: u64 = 200_000_000;

/// One kind of plant, and everywhere that it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Prop {
    /// In metres from the foot of its stem.
    pub model: Model,
    pub bounds: Bounds,
    /// For each mesh, the weights of each vertex.
    pub weights: Vec<Vec<Weights>>,
    /// How far a fully weighted vertex moves under a push of 1.
    pub bend: f32,
    pub flutter: f32,
    pub sites: Vec<Site>,
}

impl Prop {
    /// `None` if the model is a single point.
    pub(crate) fn new(
        mut model: Model,
        settings: &PropSettings,
        sites: Vec<Site>,
        palette: &Palette,
    ) -> Option<Self> {
        let raw = model.bounds();
        let extent = raw.extent();
        // A flat model, such as a fallen leaf, is measured by its breadth.
        let tall = if extent.y > extent.max_element() * 1e-3 { extent.y } else { extent.max_element() };
        let scale = Some(settings.height.unwrap_or(tall) / tall).filter(|scale| scale.is_normal())?;
        let vertices = model.meshes.iter().flat_map(|mesh| &mesh.positions);
        let base: Bounds =
            vertices.filter(|position| position.y <= raw.min.y + 0.02 * tall).copied().collect();
        model.transform(Quat::IDENTITY, scale, -base.center().with_y(raw.min.y) * scale);

        let height = tall * scale;
        let mut weights = Vec::new();
        for mesh in &mut model.meshes {
            let weigh = |(index, position): (usize, &Vec3)| {
                weigh(settings.masks, mesh.colors.get(index).copied(), position.y / height)
            };
            let own: Vec<_> = mesh.positions.iter().enumerate().map(weigh).collect();
            let Masks { bend, flutter, phase, .. } = settings.masks;
            if [bend, flutter, phase]
                .iter()
                .any(|mask| !matches!(mask, MaskSource::Height | MaskSource::None))
            {
                mesh.colors.clear();
            }
            // A plant whose file has only masks would be plain white. What trembles is taken for leaves.
            let material = &model.materials[mesh.material];
            if settings.color.is_none()
                && mesh.colors.is_empty()
                && material.texture.is_none()
                && material.color == Vec4::ONE
            {
                let leaf =
                    |weights: &Weights| palette.shrub[0].mix(palette.shrub[1], 0.5 + 0.5 * weights.phase);
                let paint = |weights: &Weights| {
                    palette.bark.mix(leaf(weights), (weights.flutter * 50.0).min(1.0)).linear().extend(1.0)
                };
                mesh.colors = own.iter().map(paint).collect();
            }
            weights.push(own);
        }
        if let Some(color) = settings.color {
            model.materials.iter_mut().for_each(|material| material.color *= color.linear().extend(1.0));
        }
        let bounds = model.bounds();
        Some(Self { model, bounds, weights, bend: settings.bend * height, flutter: settings.flutter, sites })
    }
}

/// `height` runs from 0 at the foot to 1 at the top.
fn weigh(masks: Masks, color: Option<Vec4>, height: f32) -> Weights {
    let read = |source: MaskSource, unmasked: f32| {
        let channel = |index: usize| color.map_or(unmasked, |color| color[index].clamp(0.0, 1.0));
        match source {
            MaskSource::R => channel(0),
            MaskSource::G => channel(1),
            MaskSource::B => channel(2),
            MaskSource::A => channel(3),
            MaskSource::Height => height * height,
            MaskSource::None => 0.0,
        }
    };
    // Whatever the file says, the foot stays in the ground.
    let pin = crate::smoothstep(0.0, 0.06, height);
    Weights {
        bend: pin * read(masks.bend, height * height),
        flutter: pin * read(masks.flutter, 0.0),
        phase: read(masks.phase, 0.0),
    }
}
