//! Finds the few flat colours that a logo is printed in.
//!
//! Only pixels that are like their neighbours count, so the blends along edges and a JPEG's ringing add no ink.

use std::collections::BTreeMap;

use glam::Vec3;
use image::{Rgba, RgbaImage};

use crate::shapes::ShapeError;
use crate::shapes::error::Result;

const MOST_INKS: usize = 16;

/// In levels of 255: neighbours this near are flat, and colours this near are one ink.
const FLAT: u8 = 12;
const SAME_INK: f32 = 36.0;

pub(super) struct Inks {
    /// In sRGB levels, with the most used first.
    pub colors: Vec<Vec3>,
    /// Each pixel's, where it is flat.
    pub of_pixels: Vec<Option<u8>>,
    /// The one round the edge of an opaque picture.
    pub background: Option<usize>,
}

pub(super) fn levels(Rgba([red, green, blue, _]): Rgba<u8>) -> Vec3 {
    Vec3::from([red, green, blue].map(f32::from))
}

impl Inks {
    pub fn of(picture: &RgbaImage) -> Result<Self> {
        // A logo may be translucent all over.
        let fullest = picture
            .pixels()
            .map(|pixel| pixel[3])
            .max()
            .filter(|&alpha| alpha > 0)
            .ok_or(ShapeError::NoShapes)?;
        let is_inked = |pixel: &Rgba<u8>| pixel[3] > fullest / 2;
        let (width, height) = picture.dimensions();
        let is_flat = |(x, y, pixel): (u32, u32, &Rgba<u8>)| {
            let beside = [
                (x.saturating_sub(1), y),
                ((x + 1).min(width - 1), y),
                (x, y.saturating_sub(1)),
                (x, (y + 1).min(height - 1)),
            ];
            let is_like = |&(x, y): &(u32, u32)| {
                picture[(x, y)].0.iter().zip(pixel.0).all(|(a, b)| a.abs_diff(b) <= FLAT)
            };
            is_inked(pixel) && beside.iter().all(is_like)
        };
        let flat: Vec<_> = picture.enumerate_pixels().map(is_flat).collect();
        let inked = picture.pixels().filter(|pixel| is_inked(pixel)).count();
        let flat_pixels =
            || picture.pixels().zip(&flat).filter(|(_, is_flat)| **is_flat).map(|(pixel, _)| *pixel);
        let mut colors = commonest(flat_pixels(), inked);
        if colors.is_empty() {
            colors = commonest(picture.pixels().copied().filter(is_inked), inked);
        }
        let nearest = |pixel: &Rgba<u8>| {
            let off = |ink: &usize| colors[*ink].distance_squared(levels(*pixel));
            (0..colors.len()).min_by(|a, b| off(a).total_cmp(&off(b))).unwrap_or(0)
        };
        let of_pixels: Vec<_> = picture
            .pixels()
            .zip(&flat)
            .map(|(pixel, is_flat)| is_flat.then(|| nearest(pixel) as u8))
            .collect();

        let is_cut_out = inked < flat.len() - flat.len() / 500;
        let mut on_edge = vec![0; colors.len()];
        let edge = picture
            .enumerate_pixels()
            .filter(|&(x, y, _)| x == 0 || y == 0 || x == width - 1 || y == height - 1);
        for (_, _, pixel) in edge {
            let ink = nearest(pixel);
            on_edge[ink] += u32::from(colors[ink].distance(levels(*pixel)) < SAME_INK);
        }
        // A logo that is cropped close touches the edge here and there.
        let background = on_edge
            .iter()
            .position(|&count| count > width + height)
            .filter(|_| !is_cut_out && colors.len() > 1);
        let exact = flat_pixels()
            .filter(|pixel| colors[nearest(pixel)].distance(levels(*pixel)) < FLAT.into())
            .count();
        if !is_cut_out && background.is_none() && 2 * exact < inked {
            return Err(ShapeError::Photograph);
        }
        Ok(Self { colors, of_pixels, background })
    }
}

/// The commonest colours that are not near a commoner one. They are the file's own values, and no mean of them.
fn commonest(pixels: impl Iterator<Item = Rgba<u8>>, inked: usize) -> Vec<Vec3> {
    let mut values: Vec<_> = pixels.map(|Rgba([red, green, blue, _])| [red, green, blue]).collect();
    values.sort_unstable();
    // For each cell of a coarse grid: its count, and its commonest value with that one's count.
    let mut cells = BTreeMap::<_, (usize, (usize, [u8; 3]))>::new();
    for run in values.chunk_by(|a, b| a == b) {
        let (count, best) = cells.entry(run[0].map(|level| level / 16)).or_default();
        (*count, *best) = (*count + run.len(), (run.len(), run[0]).max(*best));
    }
    let mut cells: Vec<_> = cells.into_values().filter(|cell| cell.0 > inked / 20_000).collect();
    cells.sort_by_key(|cell| std::cmp::Reverse(cell.0));
    let mut inks = Vec::<Vec3>::new();
    for color in cells.into_iter().map(|(_, (_, value))| Vec3::from(value.map(f32::from))) {
        if inks.len() < MOST_INKS && inks.iter().all(|ink| ink.distance(color) > SAME_INK) {
            inks.push(color);
        }
    }
    inks
}
