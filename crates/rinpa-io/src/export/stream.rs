//! A list of attributes or indices as the bytes of one accessor, at one of three precisions.

use bytemuck::Pod;
use glam::{Vec2, Vec3, Vec3Swizzles};
use rinpa_core::Bounds;
use serde_json::{Value, json};

const BYTE: u32 = 5120;
const UNSIGNED_BYTE: u32 = 5121;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Packing {
    #[default]
    Full,
    /// The narrowest types that glTF allows with no extension.
    Compact,
    /// Rounded and filtered for `EXT_meshopt_compression`.
    Meshopt,
}

pub struct Stream {
    pub bytes: Vec<u8>,
    pub stride: usize,
    /// Whether each element ends in bytes that the accessor skips.
    pub is_padded: bool,
    /// The meshopt filter that turns the bytes into what the accessor describes.
    pub filter: Option<&'static str>,
    /// All but its view.
    pub accessor: Value,
}

impl Stream {
    fn new<T: Pod>(values: &[T], shape: &str, component: u32) -> Self {
        let accessor = json!({"type": shape, "componentType": component, "count": values.len()});
        let bytes = bytemuck::cast_slice(values).to_vec();
        Self { bytes, stride: size_of::<T>(), is_padded: false, filter: None, accessor }
    }

    fn normalized<T: Pod>(values: &[T], shape: &str, component: u32) -> Self {
        let mut stream = Self::new(values, shape, component);
        stream.accessor["normalized"] = true.into();
        stream
    }

    /// Floats as whole multiples of 2 to the power of `exponent`. The multiples must fit in 24 bits.
    fn exponential(mut self, exponent: i32) -> Self {
        let per_unit = libm::ldexpf(1.0, -exponent);
        for word in self.bytes.as_chunks_mut().0 {
            let mantissa = (f32::from_le_bytes(*word) * per_unit).round() as i32;
            *word = ((exponent << 24) | (mantissa & 0x00ff_ffff)).to_le_bytes();
        }
        Self { filter: Some("EXPONENTIAL"), ..self }
    }

    pub fn scalars(values: &[f32]) -> Self {
        Self::new(values, "SCALAR", FLOAT)
    }

    pub fn indices(indices: &[u32], vertices: usize) -> Self {
        if vertices < usize::from(u16::MAX) {
            let short: Vec<_> = indices.iter().map(|&index| index as u16).collect();
            Self::new(&short, "SCALAR", UNSIGNED_SHORT)
        } else {
            Self::new(indices, "SCALAR", UNSIGNED_INT)
        }
    }

    /// Positions or their displacements, with their bounds. `exponent` is [`Packing::position_exponent`]'s.
    pub fn positions(values: &[Vec3], exponent: Option<i32>) -> Self {
        let Bounds { mut min, mut max } = values.iter().copied().collect();
        let mut stream = Self::new(values, "VEC3", FLOAT);
        if let Some(exponent) = exponent {
            let exponent = exponent.max(exponent_of(min.abs().max(max.abs()).max_element()) - 21);
            let step = libm::ldexpf(1.0, exponent);
            [min, max] = [min, max].map(|corner| corner.map(|at| (at / step).round() * step));
            stream = stream.exponential(exponent);
        }
        (stream.accessor["min"], stream.accessor["max"]) = (json!(min), json!(max));
        stream
    }
}

impl Packing {
    /// The power of two that positions are rounded to, if they are: a small share of both the mesh and its triangles.
    pub fn position_exponent(self, positions: &[Vec3], triangles: &[[u32; 3]]) -> Option<i32> {
        (self == Self::Meshopt).then(|| {
            let sample = triangles.iter().step_by(triangles.len() / 500 + 1);
            let shortest_edge = |triangle: &[u32; 3]| {
                let [a, b, c] = triangle.map(|index| positions[index as usize]);
                a.distance(b).min(b.distance(c)).min(c.distance(a))
            };
            let edge = sample.clone().map(shortest_edge).sum::<f32>() / sample.len() as f32;
            let extent = positions.iter().copied().collect::<Bounds>().extent().max_element();
            exponent_of((edge / 12.0).min(extent / 4096.0))
        })
    }

    /// With [`Self::Meshopt`] they need `KHR_mesh_quantization`.
    pub fn normals(self, normals: &[Vec3]) -> Stream {
        if self != Self::Meshopt {
            return Stream::new(normals, "VEC3", FLOAT);
        }
        let octahedral = |normal: &Vec3| {
            let point = normal / normal.abs().element_sum();
            let folded =
                if point.z < 0.0 { (1.0 - point.yx().abs()) * point.xy().signum() } else { point.xy() };
            [folded.x, folded.y, 1.0, 0.0].map(|value| (127.0 * value).round() as i8)
        };
        let packed: Vec<_> = normals.iter().map(octahedral).collect();
        Stream { is_padded: true, filter: Some("OCTAHEDRAL"), ..Stream::normalized(&packed, "VEC3", BYTE) }
    }

    pub fn colors(self, colors: &[[u16; 4]]) -> Stream {
        if self == Self::Full {
            return Stream::normalized(colors, "VEC4", UNSIGNED_SHORT);
        }
        let narrow = |color: &[u16; 4]| color.map(|level| (level.saturating_add(128) / 257) as u8);
        Stream::normalized(&colors.iter().map(narrow).collect::<Vec<_>>(), "VEC4", UNSIGNED_BYTE)
    }

    pub fn uvs(self, uvs: &[Vec2]) -> Stream {
        if self == Self::Full || uvs.iter().any(|uv| uv.min_element() < 0.0 || uv.max_element() > 1.0) {
            return Stream::new(uvs, "VEC2", FLOAT);
        }
        let narrow = |uv: &Vec2| uv.to_array().map(|at| (at * f32::from(u16::MAX) + 0.5) as u16);
        Stream::normalized(&uvs.iter().map(narrow).collect::<Vec<_>>(), "VEC2", UNSIGNED_SHORT)
    }

    /// Blender keeps custom attributes only as floats, so only [`Self::Compact`] gives those up.
    pub fn winds(self, winds: &[Vec3]) -> Stream {
        match self {
            Self::Full => Stream::new(winds, "VEC3", FLOAT),
            Self::Meshopt => Stream::new(winds, "VEC3", FLOAT).exponential(-7),
            Self::Compact => {
                let narrow =
                    |wind: &Vec3| [wind.x, wind.y, wind.z, 0.0].map(|mask| (255.0 * mask + 0.5) as u8);
                let narrow: Vec<_> = winds.iter().map(narrow).collect();
                Stream { is_padded: true, ..Stream::normalized(&narrow, "VEC3", UNSIGNED_BYTE) }
            }
        }
    }

    pub fn growths(self, growths: &[f32]) -> Stream {
        let stream = Stream::scalars(growths);
        if self == Self::Meshopt { stream.exponential(-9) } else { stream }
    }
}

/// The greatest power of two that is no more than a value, within the range that the filter allows.
fn exponent_of(value: f32) -> i32 {
    ((value.to_bits() >> 23) as i32 - 127).clamp(-100, 100)
}
