//! Finishes, and the strokes that textures are baked from.

use glam::{Vec2, Vec3, Vec4};
use rinpa_core::model::{Alpha, Image};
use rinpa_core::plant::Mask;
use rinpa_core::{Color, smoothstep, srgb_from_linear};

/// A material, less its colour's texture.
#[derive(Clone, Copy)]
pub struct MaterialSpec {
    pub color: Vec4,
    pub alpha: Alpha,
    pub roughness: f32,
    pub double_sided: bool,
    /// Linear, and at most 1.
    pub emission: Vec3,
    /// A texture, and the set of uvs that it takes.
    pub emission_texture: Option<[usize; 2]>,
}

impl MaterialSpec {
    pub const MATTE: Self = Self {
        color: Vec4::ONE,
        alpha: Alpha::Opaque,
        roughness: 1.0,
        double_sided: true,
        emission: Vec3::ZERO,
        emission_texture: None,
    };
    pub const CUT_OUT: Self = Self { alpha: Alpha::Mask(0.5), ..Self::MATTE };
    pub const VEIL: Self = Self { alpha: Alpha::Blend, ..Self::MATTE };
}

/// `paint` gives the linear colour and the opacity at each uv.
pub fn bake([width, height]: [u32; 2], paint: impl Fn(Vec2) -> Vec4) -> Image {
    let size = Vec2::new(width as f32, height as f32);
    let texels = (0..height).flat_map(|y| (0..width).map(move |x| Vec2::new(x as f32, y as f32) + 0.5));
    Image { width, height, rgba: texels.flat_map(|at| encoded(paint(at / size))).collect() }
}

/// A mask's outline in alpha. `paint` is given each uv and the mask's texel there.
pub fn cut_out(mask: &Mask, paint: impl Fn(Vec2, [f32; 2]) -> Vec3) -> Image {
    bake([Mask::SIDE as u32 / 2; 2], |uv| {
        let [column, row] = (uv * Mask::SIDE as f32).to_array().map(|at| at as usize);
        let texel = mask.texels[row * Mask::SIDE + column];
        // Alpha is a ramp of the distance, so that the cut stays smooth when it is enlarged.
        paint(uv, texel).extend(0.56 + 0.12 * texel[0])
    })
}

pub fn encoded(color: Vec4) -> [u8; 4] {
    let levels = color.truncate().map(srgb_from_linear).extend(color.w);
    levels.to_array().map(|level| (level * 255.0 + 0.5) as u8)
}

/// The uv of a place on a grid, and the reverse.
pub fn uv_of(place: Vec2) -> Vec2 {
    place.with_x(0.5 + 0.5 * place.x)
}

pub fn place_of(uv: Vec2) -> Vec2 {
    uv.with_x(2.0 * uv.x - 1.0)
}

/// How much ink there is, so far from the middle of a soft line.
pub fn line(off: f32, width: f32) -> f32 {
    smoothstep(0.8 * width, 0.2 * width, off.abs())
}

/// The same for lines at every whole number.
pub fn lines(at: f32, width: f32) -> f32 {
    line(at - at.round(), width)
}

/// What a texture must multiply `ground` by to give `ink`.
pub fn darkening(ground: Vec3, ink: Vec3) -> Vec3 {
    (ink / ground.max(Vec3::splat(1e-4))).min(Vec3::ONE)
}

/// Mixes as pigments look, and not as light adds.
pub fn mixed(from: Vec3, to: Vec3, share: f32) -> Vec3 {
    let root = from.map(f32::sqrt).lerp(to.map(f32::sqrt), share.clamp(0.0, 1.0));
    root * root
}

pub fn desaturated(color: Vec3, saturation: f32) -> Vec3 {
    Color::from_linear(color).desaturated(saturation).linear()
}
