//! A host's or a prop's model, with its own materials in the colours that `model/draw.wesl` gives them.

use std::borrow::Cow;
use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec4};
use rinpa_core::linear_from_srgb;
use rinpa_core::model::{ColorSource, Image, Mesh, Model, Texture};
use rinpa_core::palette::{ModelPaint, Palette};

use super::document::Document;
use super::paint::{MaterialSpec, desaturated, encoded};
use super::primitive::{Primitive, packed, unit};
use super::quality::Quality;

/// How a model's own colours are changed.
#[derive(Clone, Copy, PartialEq)]
struct Thinning {
    pale: f32,
    saturation: f32,
}

impl Thinning {
    const NONE: Self = Self { pale: 0.0, saturation: 1.0 };

    /// White stays white, so that a texture, vertex colours and a factor can be thinned one by one.
    fn thin(self, color: Vec4) -> Vec4 {
        let color = color.map(unit);
        let grey = color.truncate().dot(Vec3::new(0.3, 0.6, 0.1));
        let slate = self.pale * Vec3::new(0.003, 0.004, 0.008);
        let softened = color.truncate().lerp(Vec3::splat(grey), 0.45 * self.pale) + slate;
        let lifted = 1.0 - (1.0 - softened).max(Vec3::ZERO).powf(1.0 + 8.5 * self.pale * (1.0 - grey));
        desaturated(lifted, self.saturation).extend(color.w)
    }

    fn ivory(self) -> Vec4 {
        desaturated(Vec3::ONE.lerp(Vec3::new(0.85, 0.82, 0.76), self.pale), self.saturation).extend(1.0)
    }

    fn image(self, image: Cow<Image>) -> Cow<Image> {
        if self == Self::NONE {
            return image;
        }
        let lights: [f32; 256] = std::array::from_fn(|level| linear_from_srgb(level as f32 / 255.0));
        let mut rgba = Vec::with_capacity(image.rgba.len());
        for run in image.rgba.as_chunks::<4>().0.chunk_by(|a, b| a == b) {
            let color = Vec4::from(run[0].map(|level| lights[usize::from(level)]));
            let pixel = encoded(self.thin(color.with_w(f32::from(run[0][3]) / 255.0)));
            rgba.extend(std::iter::repeat_n(pixel, run.len()).flatten());
        }
        Cow::Owned(Image { rgba, ..*image })
    }
}

/// Adds each of a model's materials and images once, when a mesh first needs it.
pub struct MaterialCache<'a> {
    model: &'a Model,
    name: &'a str,
    palette: &'a Palette,
    /// By the model's material, and the bits of its colour.
    materials: BTreeMap<(usize, [u32; 3]), usize>,
    /// By the model's image, and whether it is an emission's.
    images: BTreeMap<(usize, bool), usize>,
}

impl<'a> MaterialCache<'a> {
    pub fn new(model: &'a Model, name: &'a str, palette: &'a Palette) -> Self {
        Self { model, name, palette, materials: BTreeMap::new(), images: BTreeMap::new() }
    }

    /// A mesh as a primitive, and its material.
    pub fn convert(&mut self, document: &mut Document, mesh: &Mesh, paint: ModelPaint) -> (Primitive, usize) {
        let own = &self.model.materials[mesh.material];
        let pale = if own.foliage { 0.0 } else { paint.pale };
        let (thinning, is_replaced) =
            (Thinning { pale, saturation: self.palette.saturation }, paint.replaces(own.source));
        let color = paint.tint().extend(1.0) * if is_replaced { Vec4::ONE } else { own.color };
        let key = (mesh.material, color.truncate().to_array().map(f32::to_bits));
        let material = *self.materials.entry(key).or_insert_with(|| {
            let unthinned = Thinning { pale: 0.0, ..thinning };
            let mut add = |texture: Texture, is_emission: bool| {
                let thinning = if is_emission { unthinned } else { thinning };
                let add = || {
                    let image = document.sized(&self.model.images[texture.image]);
                    document.image(&thinning.image(image))
                };
                let image = *self.images.entry((texture.image, is_emission)).or_insert_with(add);
                document.texture(image, texture.wrap, texture.nearest)
            };
            let texture = own.texture.map(|texture| add(texture, false));
            let spec = MaterialSpec {
                color: (thinning.thin(color) * thinning.ivory()).map(unit),
                alpha: own.alpha,
                double_sided: own.double_sided,
                emission: desaturated(
                    own.emission / own.emission.max_element().max(1.0),
                    thinning.saturation,
                )
                .map(unit),
                emission_texture: own.emission_texture.map(|texture| [add(texture, true), 1]),
                ..MaterialSpec::MATTE
            };
            document.material(&format!("{} {}", self.name, mesh.material + 1), spec, texture)
        });
        let complete = |uvs: &[Vec2], is_used: bool| {
            let uv = |index: usize| uvs.get(index).copied().filter(|uv| uv.is_finite()).unwrap_or(Vec2::ZERO);
            (0..if is_used { mesh.positions.len() } else { 0 }).map(uv).collect()
        };
        let colors: Cow<[Vec4]> = match own.source == ColorSource::Own || is_replaced {
            true => mesh.colors[..].into(),
            false => mesh.uvs.iter().map(|&uv| self.palette.swatch_at(uv).linear().extend(1.0)).collect(),
        };
        let emission_uvs = if mesh.emission_uvs.is_empty() { &mesh.uvs } else { &mesh.emission_uvs };
        let mut primitive = Primitive {
            positions: mesh.positions.clone(),
            normals: mesh.normals.iter().map(|normal| normal.normalize_or(Vec3::Y)).collect(),
            colors: colors.iter().map(|&color| packed(thinning.thin(color))).collect(),
            uvs: complete(&mesh.uvs, own.texture.or(own.emission_texture).is_some()),
            second_uvs: complete(emission_uvs, own.emission_texture.is_some()),
            triangles: mesh.triangles.clone(),
            ..Primitive::default()
        };
        if own.foliage {
            // Other programs flip the normal on a back face, so each leaf's front must be on its normal's side.
            for (triangle, [a, b, c]) in primitive.triangles.iter_mut().zip(mesh.corners()) {
                if (b - a).cross(c - a).dot(mesh.normals[triangle[0] as usize]) < 0.0 {
                    triangle.swap(1, 2);
                }
            }
        }
        (primitive, material)
    }
}

/// What simplifying will leave cannot be told beforehand, and is not counted.
pub fn bytes(model: &Model, quality: Quality) -> u64 {
    let meshes = model.meshes.iter().filter(|_| quality.mesh_error.is_none());
    let meshes = meshes.map(|mesh| Primitive::bytes(mesh.positions.len(), mesh.triangles.len()));
    let side = quality.texture_side.unwrap_or(u32::MAX);
    // A picture packs into less than a byte for each pixel, as a rule.
    let pixels = |image: &Image| u64::from(image.width.min(side)) * u64::from(image.height.min(side));
    meshes.chain(model.images.iter().map(pixels)).sum()
}
