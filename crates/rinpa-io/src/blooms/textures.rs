//! Moves the materials into the points: colours are sampled, and petals drawn on cards are cut out of them.
//! Everything after this, from ink to shadows and export, then needs only triangles.

use std::collections::HashMap;

use glam::{Vec2, Vec3, Vec4};
use rinpa_core::linear_from_srgb;
use rinpa_core::model::{Alpha, Image, Material, Wrap};

use super::head::{Head, Point, edges};

/// A textured head is divided up to this many triangles, to have points enough for its pictures.
const FINE_ENOUGH: usize = 40_000;

pub fn apply(head: &mut Head) {
    if head.materials.iter().any(|material| material.texture.is_some()) {
        while (1..=FINE_ENOUGH / 4).contains(&head.triangles.len()) {
            divide(head);
        }
        cut_out(head);
    }
    for point in &mut head.points {
        let material = &head.materials[point.material];
        point.color *= material.color.truncate() * sample(material, &head.images, point.uv).truncate();
    }
}

/// Makes four triangles of each.
pub fn divide(Head { points, triangles, .. }: &mut Head) {
    let mut middles = HashMap::new();
    let quarters = |triangle: &[u32; 3]| {
        let [ab, bc, ca] = edges(*triangle).map(|[from, to]| {
            *middles.entry([from, to]).or_insert_with(|| {
                points.push(points[from as usize].lerp(&points[to as usize], 0.5));
                points.len() as u32 - 1
            })
        });
        let [a, b, c] = *triangle;
        [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
    };
    *triangles = triangles.iter().flat_map(quarters).collect();
}

fn cut_out(Head { points, triangles, materials, images, .. }: &mut Head) {
    let is_solid = |point: &Point, uv: Vec2| {
        let material = &materials[point.material];
        match material.alpha {
            Alpha::Opaque => true,
            Alpha::Mask(cutoff) => sample(material, images, uv).w >= cutoff,
            Alpha::Blend => sample(material, images, uv).w >= 0.5,
        }
    };
    let solid: Vec<_> = points.iter().map(|point| is_solid(point, point.uv)).collect();
    let mut crossings = HashMap::new();
    let mut crossing = |inside: u32, outside: u32| {
        *crossings.entry([inside, outside]).or_insert_with(|| {
            let [from, to] = [inside, outside].map(|end| &points[end as usize]);
            let share = (2..9).fold(0.5, |share, halving| {
                let step = 1.0 / (1 << halving) as f32;
                if is_solid(from, from.uv.lerp(to.uv, share)) { share + step } else { share - step }
            });
            // What lies outside a petal's picture is seldom a petal's colour.
            points.push(Point { uv: from.uv, ..from.lerp(to, share) });
            points.len() as u32 - 1
        })
    };
    let mut kept = Vec::new();
    for &[a, b, c] in triangles.iter() {
        let mut outline = Vec::new();
        for [from, to] in [[a, b], [b, c], [c, a]] {
            match [from, to].map(|end| solid[end as usize]) {
                [true, true] => outline.push(from),
                [true, false] => outline.extend([from, crossing(from, to)]),
                [false, true] => outline.push(crossing(to, from)),
                [false, false] => {}
            }
        }
        kept.extend((2..outline.len()).map(|corner| [outline[0], outline[corner - 1], outline[corner]]));
    }
    *triangles = kept;
}

/// Linear colour and alpha, blended between texels.
fn sample(material: &Material, images: &[Image], uv: Vec2) -> Vec4 {
    let Some(texture) = material.texture else { return Vec4::ONE };
    let image = &images[texture.image];
    let size = [image.width, image.height];
    let at = uv * Vec2::from(size.map(|side| side as f32)) - 0.5;
    let texel = |step: Vec2| {
        let [x, y] = [0, 1].map(|axis| {
            let (index, side) = ((at.floor() + step)[axis] as i64, i64::from(size[axis]));
            let mirrored = index.rem_euclid(2 * side);
            (match texture.wrap[axis] {
                Wrap::Repeat => index.rem_euclid(side),
                Wrap::Mirror => mirrored.min(2 * side - 1 - mirrored),
                Wrap::Clamp => index.clamp(0, side - 1),
            }) as usize
        });
        let own = Vec4::from(image.rgba.as_chunks().0[y * image.width as usize + x].map(f32::from)) / 255.0;
        // What has been cut away must not tint the edge.
        let weight = if material.alpha == Alpha::Opaque { 1.0 } else { own.w.max(1e-4) };
        (own.truncate() * weight).extend(weight)
    };
    let share = at.fract_gl().max(Vec2::ZERO);
    let [top, bottom] = [Vec2::ZERO, Vec2::Y].map(|row| texel(row).lerp(texel(row + Vec2::X), share.x));
    let blend = top.lerp(bottom, share.y);
    Vec3::from((blend.truncate() / blend.w).to_array().map(linear_from_srgb)).extend(blend.w)
}
