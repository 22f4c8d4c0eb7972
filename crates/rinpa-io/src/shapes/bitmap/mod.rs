//! A logo in pixels, to a model: traced by its alpha, and by its flat colours.

mod inks;
mod separation;

use glam::DVec2;
use i_overlay::core::fill_rule::FillRule;
use image::imageops::{FilterType, resize};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, RgbaImage};
use rinpa_core::Extrusion;
use rinpa_core::model::Image;

use self::inks::Inks;
use super::error::{Result, check_limit};
use super::grid::Grid;
use super::limits::MAX_BITMAP_PIXELS;
use super::region::Region;
use super::solid::{Fill, background_warning, color_of, extrude};
use super::{ShapeError, trace};
use crate::Loaded;
use crate::contain::contained;
use crate::texture::raster;

/// A larger picture is shrunk to this many pixels a side before it is traced.
const LONGEST_SIDE: u32 = 1600;

/// In pixels: how far an outline may stray, and the area of a speck that is dirt.
const TOLERANCE: f32 = 0.3;
const SPECK: f32 = 5.0;

/// Reads a PNG, JPEG or WebP, turned as its EXIF says. See [`read_pixels`].
pub fn read_bitmap(bytes: &[u8], extrusion: &Extrusion, keep_all: bool) -> Result<Loaded> {
    let [width, height] =
        contained("image", || raster::size(bytes, false)).map_err(|_| ShapeError::NotBitmap)?;
    check_limit(u64::from(width) * u64::from(height), MAX_BITMAP_PIXELS, "pixels")?;
    let decode = || Ok((raster::decode(bytes, false)?, raster::open(bytes, false)?.orientation()));
    let (image, orientation) = contained("image", decode).map_err(|_| ShapeError::NotBitmap)?;
    let mut picture = DynamicImage::from(buffer(image)?);
    picture.apply_orientation(orientation.unwrap_or(Orientation::NoTransforms));
    let picture = picture.into_rgba8();
    read_pixels(
        Image { width: picture.width(), height: picture.height(), rgba: picture.into_raw() },
        extrusion,
        keep_all,
    )
}

/// The model is measured in pixels. In an opaque picture, the colour round the edge is set aside unless `keep_all`.
pub fn read_pixels(image: Image, extrusion: &Extrusion, keep_all: bool) -> Result<Loaded> {
    let size = DVec2::new(image.width.into(), image.height.into());
    let picture = shrunk(buffer(image)?);
    let inks = Inks::of(&picture)?;
    let background = inks.background.filter(|_| !keep_all);
    let mut grid = Grid::round([DVec2::ZERO, size.with_y(-size.y)]).ok_or(ShapeError::NoShapes)?;
    let (width, pixel) = (picture.width() as usize, size.x / f64::from(picture.width()));
    let mut fills = Vec::new();
    for (ink, coverage) in separation::plates(&picture, &inks, background) {
        let rings = trace::rings(&coverage, width, TOLERANCE).into_iter().filter(|ring| area(ring) > SPECK);
        let place = |&[x, y]: &[f32; 2]| DVec2::new(f64::from(x) + 0.5, f64::from(y) - 0.5) * pixel;
        let rings = rings.map(|ring| grid.polygon(ring.iter().map(place))).collect::<Result<Vec<_>>>()?;
        fills.push(Fill::of_color(color_of(inks.colors[ink]), Region::within(&rings, FillRule::EvenOdd)));
    }
    let warnings =
        background.map(|ink| color_of(inks.colors[ink])).filter(|color| color.linear().min_element() < 0.85);
    Ok(Loaded {
        model: extrude(&fills, &grid, extrusion)?,
        clips: Vec::new(),
        warnings: warnings.map(background_warning).into_iter().collect(),
    })
}

fn buffer(image: Image) -> Result<RgbaImage> {
    RgbaImage::from_raw(image.width, image.height, image.rgba).ok_or(ShapeError::NotBitmap)
}

fn shrunk(picture: RgbaImage) -> RgbaImage {
    let longest = picture.width().max(picture.height());
    let side = |own: u32| (u64::from(own) * u64::from(LONGEST_SIDE)).div_ceil(longest.into()) as u32;
    match longest > LONGEST_SIDE {
        true => resize(&picture, side(picture.width()), side(picture.height()), FilterType::Triangle),
        false => picture,
    }
}

fn area(ring: &[[f32; 2]]) -> f32 {
    let points = ring.iter().map(|&point| glam::Vec2::from(point) - glam::Vec2::from(ring[0]));
    points.clone().zip(points.skip(1)).map(|(a, b)| a.perp_dot(b)).sum::<f32>().abs() / 2.0
}
