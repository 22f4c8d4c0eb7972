//! Finds the side from which a model is easiest to know: that of a van and not its back, as a painter would choose.

use glam::{Vec2, Vec3};

use super::surface::Surface;
use crate::Bounds;
use crate::math::Rotation;

/// A little to one side of +z, which most models face.
pub const USUAL_AZIMUTH: f32 = 74.0;

/// Another side must show this many times as much to be worth leaving the front for.
const WORTHWHILE: f32 = 1.22;

/// As `camera.azimuth`. `points` are a sample of the model's.
pub(super) fn telling_side(surface: &Surface, points: &[Vec3]) -> f32 {
    let usual = shown(surface, points, USUAL_AZIMUTH);
    // Of two sides that show as much, the one towards the front and the usual sun wins.
    let liked = |azimuth: f32| 1.0 + 0.3 * libm::cosf((azimuth - 100.0).to_radians());
    let sides = [10.0, 20.0, 30.0, 45.0, 110.0, 125.0, 140.0, 150.0, 160.0, 170.0];
    let sides = sides.map(|azimuth| (azimuth, shown(surface, points, azimuth)));
    let worthwhile = sides.into_iter().filter(|side| side.1 > WORTHWHILE * usual);
    worthwhile
        .max_by(|a, b| (a.1 * liked(a.0)).total_cmp(&(b.1 * liked(b.0))))
        .map_or(USUAL_AZIMUTH, |side| side.0)
}

/// The geometric mean of the areas of its silhouette and of the box round that, so that a ring counts for its hole.
fn shown(surface: &Surface, points: &[Vec3], azimuth: f32) -> f32 {
    const RAYS: u32 = 14;
    let turn = Rotation::facing(azimuth, 14.0);
    let bounds: Bounds = points.iter().map(|&point| turn.inverse() * point).collect();
    let is_hit = |ray: &u32| {
        let share = (Vec2::new((ray % RAYS) as f32, (ray / RAYS) as f32) + 0.5) / RAYS as f32;
        surface.blocks(turn * (bounds.min + bounds.extent() * share.extend(1.5)), turn * Vec3::NEG_Z)
    };
    let covered = (0..RAYS * RAYS).filter(is_hit).count() as f32 / (RAYS * RAYS) as f32;
    bounds.extent().x * bounds.extent().y * covered.sqrt()
}
