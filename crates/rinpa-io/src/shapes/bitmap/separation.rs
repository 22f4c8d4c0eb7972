//! Separates a picture into a plate for each ink: how much of each pixel that ink covers.
//!
//! A pixel on an edge is taken as a blend of two inks, which places the edge to a fraction of a pixel.

use glam::Vec3;
use image::{GrayImage, RgbaImage};

use super::inks::{Inks, levels};

/// How far round a pixel the inks that it may blend are sought.
const REACH: u32 = 3;

/// In levels of 255. A pixel that they explain no better than this is on a stroke too thin to be flat anywhere.
const UNEXPLAINED: f32 = 48.0;

/// Where two inks meet, each is spread under the other by this much, so that no crack opens between them.
const TRAP: f32 = 1.4;

#[derive(Clone, Copy)]
struct Blend {
    inks: [u8; 2],
    /// Of the second.
    share: f32,
}

/// Each ink's index and its plate, but for the background's.
pub(super) fn plates(picture: &RgbaImage, inks: &Inks, background: Option<usize>) -> Vec<(usize, Vec<u8>)> {
    let (width, height) = picture.dimensions();
    let flat_at = |x: u32, y: u32| inks.of_pixels[(y * width + x) as usize];
    let blend_at = |(x, y, pixel): (u32, u32, &image::Rgba<u8>)| {
        if let Some(ink) = flat_at(x, y).or((pixel[3] == 0).then_some(0)) {
            return Blend { inks: [ink; 2], share: 0.0 };
        }
        let around = |middle: u32, size: u32| middle.saturating_sub(REACH)..(middle + REACH + 1).min(size);
        let near = around(y, height).flat_map(|y| around(x, width).filter_map(move |x| flat_at(x, y)));
        let near = near.fold(0u32, |set, ink| set | 1 << ink);
        match best_blend(levels(*pixel), &inks.colors, near) {
            (blend, off) if off < UNEXPLAINED || (near != 0 && pixel[3] < 200) => blend,
            _ => best_blend(levels(*pixel), &inks.colors, u32::MAX).0,
        }
    };
    let blends: Vec<_> = picture.enumerate_pixels().map(blend_at).collect();
    let share_of = |blend: &Blend, ink: usize| {
        let [first, second] = blend.inks.map(|own| f32::from(u8::from(usize::from(own) == ink)));
        first + (second - first) * blend.share
    };
    let fullest = f32::from(picture.pixels().map(|pixel| pixel[3]).max().unwrap_or(u8::MAX));
    let plate = |ink: usize| {
        let cover = |(blend, pixel): (&Blend, &image::Rgba<u8>)| {
            let solid = 1.0 - background.map_or(0.0, |background| share_of(blend, background));
            (255.0 * f32::from(pixel[3]) / fullest * solid.min(TRAP * share_of(blend, ink)) + 0.5) as u8
        };
        (
            ink,
            smoothed(GrayImage::from_raw(
                width,
                height,
                blends.iter().zip(picture.pixels()).map(cover).collect(),
            )),
        )
    };
    (0..inks.colors.len()).filter(|&ink| Some(ink) != background).map(plate).collect()
}

/// Of the inks whose bits are set, with how far the colour is from it.
fn best_blend(color: Vec3, inks: &[Vec3], allowed: u32) -> (Blend, f32) {
    let mut best = (Blend { inks: [0; 2], share: 0.0 }, f32::INFINITY);
    let allowed = (0..inks.len()).filter(|ink| allowed >> ink & 1 == 1);
    for (first, second) in allowed.clone().flat_map(|first| {
        allowed.clone().filter(move |&second| second >= first).map(move |second| (first, second))
    }) {
        let span = inks[second] - inks[first];
        let share = ((color - inks[first]).dot(span) / span.length_squared().max(1.0)).clamp(0.0, 1.0);
        // Between equals, the commoner inks win.
        let off = color.distance(inks[first] + span * share) + 0.5 * second as f32;
        if off < best.1 {
            best = (Blend { inks: [first as u8, second as u8], share }, off);
        }
    }
    best
}

/// Evens out staircases and a JPEG's noise. A small picture has no detail to spare for that.
fn smoothed(plate: Option<GrayImage>) -> Vec<u8> {
    let plate = plate.unwrap_or_default();
    let has_soft_edges = plate.iter().any(|cover| (32..224).contains(cover));
    match (has_soft_edges, plate.width().max(plate.height())) {
        (true, ..300) | (false, ..48) => plate.into_raw(),
        _ => image::imageops::blur(&plate, if has_soft_edges { 0.6 } else { 1.0 }).into_raw(),
    }
}
