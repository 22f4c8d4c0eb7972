//! A posed triangle model: what a reader or a generator hands to the rest of Rinpa.
//!
//! Node transforms, skins and morphs are already applied, and front faces wind anticlockwise.

mod alpha;
mod clip;
mod grid;
pub(crate) mod normals;
mod repeats;
mod silhouette;
pub(crate) mod weld;

use std::ops::Range;

use glam::{DVec3, Vec2, Vec3, Vec4};
use serde::{Deserialize, Serialize};

pub use self::clip::{Clip, JointMatrix, Pose, SkinVertex};
pub use self::grid::{GridMesh, slid};
pub use self::weld::first_in_place;
use crate::Bounds;
use crate::math::Rotation;
use crate::scene::Axis;

/// Triangles with their materials and pictures.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Model {
    pub meshes: Vec<Mesh>,
    pub materials: Vec<Material>,
    pub images: Vec<Image>,
    /// The ends of each bone of its skeleton, if it has one.
    pub bones: Vec<[Vec3; 2]>,
    /// Positions are relative to this point, so a model far from its file's origin keeps its detail.
    pub origin: DVec3,
    /// The axis that points up, where that is known.
    pub up: Option<Axis>,
    /// Stood upright, it looks along -z, and not along +z as most do.
    pub faces_away: bool,
    /// The clip that it was posed from, or why that cannot be played.
    pub clip: Option<Result<Clip, String>>,
}

/// Triangles that share a material.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mesh {
    pub name: String,
    /// Finite, and each one used by a triangle.
    pub positions: Vec<Vec3>,
    /// One for each position, of unit length.
    pub normals: Vec<Vec3>,
    /// Empty, or one for each position; (0, 0) is the top left of the image.
    pub uvs: Vec<Vec2>,
    /// Empty, or the same for the emission's texture where that is laid on differently.
    pub emission_uvs: Vec<Vec2>,
    /// Empty, or one linear RGBA value for each position.
    pub colors: Vec<Vec4>,
    /// Empty, or one for each position.
    #[serde(skip)]
    pub wind: Vec<WindWeights>,
    /// Empty, or for each position an index into [`Clip::vertices`].
    pub clip_vertices: Vec<u32>,
    pub triangles: Vec<[u32; 3]>,
    /// An index into [`Model::materials`].
    pub material: usize,
}

/// How much of each of the wind's motions a vertex takes, from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WindWeights {
    pub bend: f32,
    pub flutter: f32,
    pub phase: f32,
}

/// Where a material's colours come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColorSource {
    #[default]
    Own,
    /// Its meshes' uvs point into [`crate::palette::Palette::swatches`].
    Palette,
    /// The same, unless the scene gives the model a colour.
    PaletteUnlessColored,
}

/// The part of a material that a painted look can show.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Material {
    /// Linear RGBA, multiplied with the texture and the vertex colours.
    pub color: Vec4,
    pub texture: Option<Texture>,
    #[serde(skip)]
    pub source: ColorSource,
    pub alpha: Alpha,
    /// Linear light that it gives off, in sun and shade alike, multiplied with its own texture.
    pub emission: Vec3,
    pub emission_texture: Option<Texture>,
    /// Otherwise it cannot be seen from behind.
    pub double_sided: bool,
    /// Small leaves, lit at their vertices. Their normals describe the whole mass, and do not flip.
    pub foliage: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            color: Vec4::ONE,
            texture: None,
            source: ColorSource::Own,
            alpha: Alpha::Opaque,
            emission: Vec3::ZERO,
            emission_texture: None,
            double_sided: true,
            foliage: false,
        }
    }
}

impl Material {
    /// With `None`, for a texture that could not be read, it stays dark instead of glowing all over.
    pub fn set_emission_texture(&mut self, texture: Option<Texture>) {
        self.emission_texture = texture;
        self.emission = texture.map_or(Vec3::ZERO, |_| self.emission);
    }

    pub fn textures_mut(&mut self) -> [&mut Option<Texture>; 2] {
        [&mut self.texture, &mut self.emission_texture]
    }
}

/// What a material's alpha means.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Alpha {
    Opaque,
    /// The surface is cut away where alpha is below this value.
    Mask(f32),
    Blend,
}

/// An image and the way it is sampled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Texture {
    /// An index into [`Model::images`].
    pub image: usize,
    /// Along u, then v.
    pub wrap: [Wrap; 2],
    /// Magnify without smoothing, as pixel art asks.
    pub nearest: bool,
}

/// What lies beyond the edge of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Wrap {
    Repeat,
    Mirror,
    Clamp,
}

/// Eight-bit sRGB pixels with straight alpha, top row first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

impl Mesh {
    /// Each triangle's three positions.
    pub fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.triangles.iter().map(|triangle| triangle.map(|index| self.positions[index as usize]))
    }

    /// For each vertex, how tightly the surface folds inwards there, from 0 to 1, on a model of this size.
    #[inline(never)]
    pub fn folds(&self, size: f32) -> Vec<f32> {
        /// The curvature that counts as 1, times the size.
        const TIGHTEST: f32 = 36.0;
        // Sums over its edges: of how far their normals converge, and of their squared lengths.
        let mut sums = vec![Vec2::ZERO; self.positions.len()];
        for [from, to] in self.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]) {
            let [from, to] = [from as usize, to as usize];
            let edge = self.positions[to] - self.positions[from];
            let own = Vec2::new((self.normals[from] - self.normals[to]).dot(edge), edge.length_squared());
            // A groove is convex along its length, which should not cancel it.
            let own = own.with_x(own.x.max(0.3 * own.x));
            [from, to].into_iter().for_each(|vertex| sums[vertex] += own);
        }
        sums.into_iter().map(|sum| (sum.x / sum.y.max(1e-20) * size / TIGHTEST).clamp(0.0, 1.0)).collect()
    }
}

impl Model {
    pub fn triangle_count(&self) -> usize {
        self.meshes.iter().map(|mesh| mesh.triangles.len()).sum()
    }

    /// The box round every triangle, relative to [`Model::origin`].
    pub fn bounds(&self) -> Bounds {
        self.meshes.iter().flat_map(|mesh| &mesh.positions).copied().collect()
    }

    /// The turn that stands it up, facing +z. `up` overrules what the model says.
    pub(crate) fn upright(&self, up: Option<Axis>) -> Rotation {
        let upright = up.or(self.up).unwrap_or(Axis::Y).upright();
        if self.faces_away { Rotation::HALF_TURN_Y * upright } else { upright }
    }

    /// Turns, scales and then moves every vertex.
    pub(crate) fn transform(&mut self, rotation: Rotation, scale: f32, offset: Vec3) {
        for mesh in &mut self.meshes {
            mesh.positions.iter_mut().for_each(|position| *position = rotation * *position * scale + offset);
            mesh.normals.iter_mut().for_each(|normal| *normal = rotation * *normal);
        }
        self.clip.iter_mut().flatten().for_each(|clip| clip.transform(rotation, scale, offset));
        self.bones.as_flattened_mut().iter_mut().for_each(|end| *end = rotation * *end * scale + offset);
    }

    /// Takes in a model with the same origin. Returns where its meshes and its materials now are.
    pub(crate) fn append(&mut self, mut other: Self) -> [Range<usize>; 2] {
        let (meshes, materials) = (self.meshes.len(), self.materials.len());
        other.meshes.iter_mut().for_each(|mesh| mesh.material += materials);
        let textures = other.materials.iter_mut().flat_map(Material::textures_mut).flatten();
        textures.for_each(|texture| texture.image += self.images.len());
        self.meshes.append(&mut other.meshes);
        self.materials.append(&mut other.materials);
        self.images.append(&mut other.images);
        self.bones.append(&mut other.bones);
        [meshes..self.meshes.len(), materials..self.materials.len()]
    }
}
