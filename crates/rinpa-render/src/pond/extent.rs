//! How much of the picture the water takes, and how much of the water is in the picture.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles, Vec4Swizzles};

use crate::Tile;
use crate::view::View;

/// The pond's textures change size in steps of this many pixels.
const STEP: u32 = 64;

const CORNERS: [Vec2; 4] = [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0), Vec2::ONE];

/// The part of the tile that holds the water. `middle` is local, and the water lies within `reach` of it.
pub(super) fn on_screen(view: &View, middle: Vec3, reach: Vec2) -> Tile {
    let (size, mut least, mut most) = (view.tile.size, Vec2::INFINITY, Vec2::NEG_INFINITY);
    for corner in CORNERS {
        let clip = view.clip_from_local * (middle + (corner * reach).extend(0.0).xzy()).extend(1.0);
        if clip.w <= 0.0 {
            return Tile { corner: UVec2::ZERO, size };
        }
        let pixel = (clip.xy() / clip.w * Vec2::new(0.5, -0.5) + 0.5) * size.as_vec2();
        (least, most) = (least.min(pixel), most.max(pixel));
    }
    // On multiples of 4, so that the half-size floor's squares of pixels do not shift.
    let corner = (least.as_uvec2().min(size - 1)) / 4 * 4;
    let wanted = (most.ceil().as_uvec2().min(size)).saturating_sub(corner).max(UVec2::ONE);
    Tile { corner, size: ((wanted + STEP - 1) / STEP * STEP).min(size) }
}

/// The least and the greatest corner of the water in view, from its middle.
pub(super) fn in_view(view: &View, middle: Vec3, reach: Vec2) -> [Vec2; 2] {
    let (picture, mut least, mut most) = (view.picture.as_vec2(), Vec2::INFINITY, Vec2::NEG_INFINITY);
    for corner in CORNERS {
        let pixel = view.tile.corner.as_vec2() + (corner + 1.0) / 2.0 * view.tile.size.as_vec2();
        let from = (view.camera.ray_origin(pixel, picture) - view.origin).as_vec3() - middle;
        let ray = view.camera.ray(pixel, picture);
        if ray.y >= 0.0 || from.y <= 0.0 {
            return [-reach, reach];
        }
        let place = (from - ray * (from.y / ray.y)).xz();
        (least, most) = (least.min(place), most.max(place));
    }
    [least, most].map(|corner| corner.clamp(-reach, reach))
}
