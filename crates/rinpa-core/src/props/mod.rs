//! Plants made of triangles, standing in the wind.

mod builder;
mod reeds;
mod scatter;
mod shrub;
mod sway;
mod tree;

use std::sync::Arc;

use glam::{Quat, Vec3, Vec4};

pub(crate) use reeds::reeds;
pub use scatter::Site;
pub(crate) use scatter::scatter;
pub(crate) use shrub::shrub;
pub use sway::Weights;
pub(crate) use tree::tree;

use crate::model::{Material, Model};
use crate::palette::Palette;
use crate::scene::{MaskSource, Masks, PropSettings};
use crate::{Bounds, Color};

/// Triangles in all the props of a scene, counting every plant.
pub const MAX_TRIANGLES: u64 = 200_000_000;

/// One kind of plant, and everywhere that it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Prop {
    /// In metres from the foot of its stem. Props that name one file share it.
    pub model: Arc<Model>,
    /// Multiplies its colours.
    pub tint: Vec3,
    pub bounds: Bounds,
    /// For each mesh, the weights of each vertex.
    pub weights: Arc<[Vec<Weights>]>,
    /// How far a fully weighted vertex moves under a push of 1.
    pub bend: f32,
    pub flutter: f32,
    pub sites: Vec<Site>,
    /// How tall the model is, and how tall its file has it.
    heights: [f32; 2],
}

impl Prop {
    /// `None` if the model is a single point.
    pub(crate) fn new(
        mut model: Model,
        settings: &PropSettings,
        sites: Vec<Site>,
        palette: &Palette,
    ) -> Option<Self> {
        model.transform(model.upright(None), 1.0, Vec3::ZERO);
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
            if settings.color.is_none() && mesh.colors.is_empty() && is_blank(&model.materials[mesh.material])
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
        model.settle_alpha();
        let (bounds, weights, heights) = (model.bounds(), weights.into(), [height, tall]);
        let (model, sites_later) = (Arc::new(model), Vec::new());
        Self { model, tint: Vec3::ONE, bounds, weights, bend: 0.0, flutter: 0.0, sites: sites_later, heights }
            .planted_again(settings, sites)
    }

    /// The same model under other settings, for which [`is_painted_alike`] holds.
    pub(crate) fn planted_again(&self, settings: &PropSettings, mut sites: Vec<Site>) -> Option<Self> {
        let [height, in_file] = self.heights;
        // In this order, so that it is exactly 1 for the settings that the model was scaled by.
        let scale = Some(in_file * (settings.height.unwrap_or(in_file) / in_file) / height)
            .filter(|scale| scale.is_normal())?;
        sites.iter_mut().for_each(|site| site.scale *= scale);
        Some(Self {
            model: Arc::clone(&self.model),
            tint: settings.color.map_or(Vec3::ONE, Color::linear),
            weights: Arc::clone(&self.weights),
            bend: settings.bend * height,
            flutter: settings.flutter / scale,
            sites,
            ..*self
        })
    }
}

/// Whether the vertices of one model would get the same weights and colours under both settings.
pub(crate) fn is_painted_alike(model: &Model, one: &PropSettings, other: &PropSettings) -> bool {
    one.masks == other.masks
        && (one.color.is_some() == other.color.is_some() || !model.materials.iter().any(is_blank))
}

fn is_blank(material: &Material) -> bool {
    material.texture.is_none() && material.color == Vec4::ONE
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
