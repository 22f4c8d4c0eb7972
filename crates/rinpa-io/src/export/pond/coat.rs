//! A koi's markings, scales, face and fins as textures, after `pond/markings.wesl` and `pond/coat.wesl`.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use rinpa_core::model::Image;
use rinpa_core::palette::KoiColors;
use rinpa_core::pond::koi::Koi;
use rinpa_core::pond::koi::body::{NOSE, half_width};
use rinpa_core::pond::koi::spine::SPACING;
use rinpa_core::smoothstep;

use crate::export::paint::{bake, line, lines, place_of};
use crate::export::primitive::unit;

/// In lengths behind the nose: where the head ends, and the body.
const GILLS: f32 = 0.185;
const BODY_END: f32 = 0.8547;

/// `skin` is the distance behind the nose, the angle from the ridge of the back, and the distance round from it.
pub fn uv_of(skin: Vec3) -> Vec2 {
    Vec2::new(skin.x / BODY_END, 0.5 + skin.y / TAU)
}

pub fn body(
    koi: &Koi,
    colors: &KoiColors,
    size: [u32; 2],
    is_inked: bool,
    line_opacity: f32,
    tinted: impl Fn(Vec3) -> Vec3,
) -> Image {
    let (coat, texel) = (&koi.coat, BODY_END / size[0] as f32);
    let [pale, patch, accent] = [colors.skin, colors.patch, colors.accent].map(|color| color.linear());
    bake(size, |uv| {
        let (behind_nose, angle) = (uv.x * BODY_END, (uv.y - 0.5) * TAU);
        let skin = Vec3::new(behind_nose, angle, angle * half_width(behind_nose / SPACING + NOSE));
        let [blotch, fleck] = markings(koi, skin).map(|field| smoothstep(-6.0 * texel, 6.0 * texel, field));
        let behind = behind_gills(skin);
        // Scales that are only a few texels wide would be noise.
        let scales = (scale_rim(skin.xy() * Vec2::new(27.0, 2.7)) - 0.2) * smoothstep(0.008, 0.004, texel);
        let rim = scales * unit(behind * 35.0);

        let mut color = pale.lerp(patch, blotch).lerp(accent, fleck);
        color = color.lerp(patch, coat.sheen * unit(1.1 - 1.3 * angle.abs() - 0.5 * rim));
        // The net is pale on a colour, and dark on white.
        let on_white = color * Vec3::new(-0.85, -0.85, -0.7);
        let net = on_white.lerp(0.2 * pale + 0.7 * color, (0.8 * fleck).max(0.4 * blotch));
        color += net * coat.net * rim * if is_inked { 1.0 } else { 0.5 };
        color *= 1.0 - 0.5 * line_opacity * line(behind, 0.004) * unit(1.6 * angle.abs() - 0.6);

        let within = |radius: f32, distance: f32| unit((radius - distance) / texel + 0.5);
        let eye = Vec2::new(behind_nose - 0.078, (angle.abs() - 0.98) * 0.06).length();
        color = color.lerp(pale.lerp(Vec3::new(0.75, 0.55, 0.25), 0.6), within(0.0135, eye));
        color = color.lerp(Vec3::new(0.014, 0.012, 0.018), within(0.009, eye));
        let lips = Vec2::new(behind_nose, 0.27 * skin.z).length();
        tinted(color.lerp(pale * Vec3::new(1.0, 0.8, 0.68), within(0.0055, lips))).extend(1.0)
    })
}

/// The patches' field and the flecks', each positive where it shows.
fn markings(koi: &Koi, skin: Vec3) -> [f32; 2] {
    let (coat, noise) = (&koi.coat, koi.pattern.fields(skin.xz()));
    let (fields, unless_absent) = (noise - koi.pattern.thresholds, |size: f32| -9.0 * f32::from(size == 0.0));
    let crown = 0.072 * coat.crown - skin.xz().distance(Vec2::new(0.125, 0.0)) + 0.003 * noise.y;
    let crown = crown * 12.0 + unless_absent(coat.crown);
    let flank = (skin.y.abs() - 1.9 + 2.0 * coat.flanks + 0.15 * noise.y) * 0.7 + unless_absent(coat.flanks);
    let off_head = 9.0 + (behind_gills(skin) * 12.0 + 0.08 * noise.y - 9.0) * coat.clear_head;
    [fields.x.max(flank).max(crown), fields.y.min(-flank).min(off_head)]
}

fn behind_gills(skin: Vec3) -> f32 {
    let side = (skin.y.abs() / 1.8).min(1.0);
    skin.x - GILLS - 0.2 * side * side * (1.0 - side)
}

/// From 0 at the root of a scale to 1 on the line round it. Each row overlaps the one behind.
fn scale_rim(at: Vec2) -> f32 {
    let row = (at.x * 2.0).floor();
    let past_rim = Vec2::new(at.x - 0.5 * row + 0.2, (at.y + 0.5 * row).rem_euclid(1.0) - 0.5).length() - 0.7;
    0.3 * unit(1.0 + 2.5 * past_rim) * smoothstep(0.04, -0.04, past_rim) + 0.7 * line(past_rim, 0.1)
}

/// Thick on the rays and the leading edge, thinning to a veil.
pub fn fin(is_inked: bool, line_opacity: f32) -> Image {
    bake([128, 64], |uv| {
        let place = place_of(uv);
        let (ray, leading) = (line_opacity * lines(place.x * 3.5, 0.16), unit(-2.5 * place.x - 1.5));
        let veil = 0.97 - 0.6 * smoothstep(0.0, 0.95, place.y) * (1.0 - 0.55 * leading) + 0.3 * ray;
        if is_inked { Vec3::ONE.extend(veil) } else { Vec3::splat(1.0 - 0.2 * ray).extend(0.85) }
    })
}
