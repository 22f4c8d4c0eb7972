//! Prepares a model to be a prop: stands it on its foot, and weighs its vertices for the wind.

use std::sync::Arc;

use glam::{Vec3, Vec4};

use super::{Prop, Site};
use crate::Bounds;
use crate::math::Rotation;
use crate::model::{ColorSource, Material, Mesh, Model, WindWeights};
use crate::palette::Swatch;
use crate::scene::{MaskSource, Masks, PropSettings};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PropModel {
    pub model: Arc<Model>,
    bounds: Bounds,
    height: f32,
    height_in_file: f32,
}

impl PropModel {
    /// `colors_may_be_masks` is true of a model's file. `None` if the model is a single point.
    #[inline(never)]
    pub fn new(mut model: Model, settings: &PropSettings, colors_may_be_masks: bool) -> Option<Self> {
        model.transform(model.upright(None), 1.0, Vec3::ZERO);
        let raw = model.bounds();
        let extent = raw.extent();
        // A flat model, such as a fallen leaf, is measured by its breadth.
        let tall = if extent.y > extent.max_element() * 1e-3 { extent.y } else { extent.max_element() };
        let scale = Some(settings.height.unwrap_or(tall) / tall).filter(|scale| scale.is_normal())?;
        let vertices = model.meshes.iter().flat_map(|mesh| &mesh.positions);
        let base: Bounds =
            vertices.filter(|position| position.y <= raw.min.y + 0.02 * tall).copied().collect();
        model.transform(Rotation::IDENTITY, scale, -base.center().with_y(raw.min.y) * scale);

        let (height, masks) = (tall * scale, settings.masks);
        let is_channel = |mask: &MaskSource| !matches!(mask, MaskSource::Height | MaskSource::None);
        let has_masks =
            colors_may_be_masks && [masks.bend, masks.flutter, masks.phase].iter().any(is_channel);
        // For each blank material, a copy that the palette paints.
        let mut copies = vec![None; model.materials.len()];
        for mesh in &mut model.meshes {
            let own = mesh.wind.iter().map(|own| Vec4::new(own.bend, own.flutter, own.phase, 1.0));
            let channels = if has_masks { std::mem::take(&mut mesh.colors) } else { own.collect() };
            let weigh = |(index, position): (usize, &Vec3)| {
                weigh(masks, channels.get(index).copied(), position.y / height)
            };
            mesh.wind = mesh.positions.iter().enumerate().map(weigh).collect();
            if mesh.colors.is_empty() && is_blank(&model.materials[mesh.material]) {
                mesh.material = *copies[mesh.material].get_or_insert_with(|| {
                    let blank = model.materials[mesh.material].clone();
                    model.materials.push(Material { source: ColorSource::PaletteUnlessColored, ..blank });
                    model.materials.len() - 1
                });
                paint_by_weights(mesh);
            }
        }
        model.settle_alpha();
        Some(Self { bounds: model.bounds(), model: Arc::new(model), height, height_in_file: tall })
    }

    /// `settings` may differ from those that it was made with, but for `masks`.
    #[inline(never)]
    pub fn plant(&self, listed: usize, settings: &PropSettings, mut sites: Vec<Site>) -> Option<Prop> {
        let Self { height, height_in_file: in_file, bounds, .. } = *self;
        // In this order, so that it is exactly 1 for the settings that the model was scaled by.
        let scale = Some(in_file * (settings.height.unwrap_or(in_file) / in_file) / height)
            .filter(|scale| scale.is_normal())?;
        sites.iter_mut().for_each(|site| site.scale *= scale);
        let (bend, flutter) = (settings.bend * height, settings.flutter / scale);
        Some(Prop { listed, model: Arc::clone(&self.model), bounds, bend, flutter, sites })
    }
}

fn is_blank(material: &Material) -> bool {
    material.source == ColorSource::Own
        && material.texture.or(material.emission_texture).is_none()
        && material.color == Vec4::ONE
}

/// A plant whose file has only masks would be plain white. What trembles is taken for leaves.
fn paint_by_weights(mesh: &mut Mesh) {
    let uv = |own: &WindWeights| {
        Swatch::Bark.uv(own.phase).lerp(Swatch::Leaves.uv(own.phase), (own.flutter * 50.0).min(1.0))
    };
    mesh.uvs = mesh.wind.iter().map(uv).collect();
}

/// `height` runs from 0 at the foot to 1 at the top.
fn weigh(masks: Masks, channels: Option<Vec4>, height: f32) -> WindWeights {
    let read = |source: MaskSource, unmasked: f32| {
        let channel = |index: usize| channels.map_or(unmasked, |channels| channels[index].clamp(0.0, 1.0));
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
    WindWeights {
        bend: pin * read(masks.bend, height * height),
        flutter: pin * read(masks.flutter, 0.0),
        phase: read(masks.phase, 0.0),
    }
}
