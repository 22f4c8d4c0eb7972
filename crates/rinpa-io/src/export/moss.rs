//! The moss at the scene's growth. Its skin is coarse, so a texture paints its rim and cuts its ragged edge: u is how far a
//! point is above the moss's level, and v runs across the host, to give the edge its noise.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rinpa_core::model::{Image, Wrap};
use rinpa_core::moss::{Moss, MossVertex};
use rinpa_core::palette::Palette;
use rinpa_core::smoothstep;
use serde_json::json;

use super::grain::grain;
use super::paint::{MaterialSpec, bake};
use super::primitive::{Masks, Primitive, Vertex};
use super::{Plan, Snapshot};

/// The depths at the texture's two sides. None of it is painted at the first.
const DEPTHS: [f32; 2] = [-0.2, 1.2];

pub(super) fn plan<'a>(snapshot: &'a Snapshot) -> Option<Plan<'a>> {
    let (moss, host) = snapshot.world.layers.moss.as_deref().zip(snapshot.world.layers.host.as_deref())?;
    let bytes = Primitive::bytes(moss.vertices.len(), moss.triangles.len());
    let bytes = if snapshot.quality.mesh_error.is_some() { 0 } else { bytes };
    Some(Plan::group(host.position, bytes, move |document| {
        let skin = document.simplified(skin(moss, snapshot.world.scene.growth));
        if skin.triangles.is_empty() {
            return Vec::new();
        }
        let image = document.image(&paint(&snapshot.palette));
        let texture = document.texture(image, [Wrap::Clamp, Wrap::Repeat], false);
        let material = document.material("moss", MaterialSpec::CUT_OUT, Some(texture));
        let primitive = document.primitive(skin, material);
        let mesh = document.mesh("cushions", vec![primitive]);
        vec![document.node(json!({"name": "cushions", "mesh": mesh}))]
    }))
}

/// The triangles that have any moss at this growth.
fn skin(moss: &Moss, growth: f32) -> Primitive {
    let vertex = |own: &MossVertex| {
        let (place, weights) = (own.position / moss.size, own.normal.powf(4.0).normalize_or(Vec3::Y));
        // As `grain_round` in `moss/draw.wesl`.
        let broad = weights.dot([place.yz(), place.zx(), place.xy()].map(|at| grain(2.3 * at).x).into());
        let depth = own.lushness - Moss::level(growth) + 0.22 * broad;
        let uv =
            Vec2::new((depth - DEPTHS[0]) / (DEPTHS[1] - DEPTHS[0]), place.dot(Vec3::new(3.1, 2.3, 2.7)));
        let masks = Masks { growth: birth(own.lushness), ..Masks::default() };
        Vertex { normal: Some(own.normal), uv, ..Vertex::alive(moss.raised(own, growth), Vec3::ONE, masks) }
    };
    let (vertices, mut triangles) =
        (moss.vertices.iter().map(vertex).collect::<Vec<_>>(), moss.triangles.clone());
    triangles.retain(|corners| corners.iter().any(|&corner| vertices[corner as usize].uv.x > 0.05));
    let mut skin = Primitive::default();
    skin.add(&vertices, &triangles);
    Primitive { colors: Vec::new(), ..skin }
}

/// The growth at which the moss's edge passes a lushness, by bisection.
fn birth(lushness: f32) -> f32 {
    let halve =
        |(growth, step): (f32, f32), _| (growth + step.copysign(Moss::level(growth) - lushness), step / 2.0);
    (0..10).fold((0.5, 0.25), halve).0
}

fn paint(palette: &Palette) -> Image {
    bake([128, 256], |uv| {
        let (depth, noise) = (DEPTHS[0] + (DEPTHS[1] - DEPTHS[0]) * uv.x, grain(uv * Vec2::new(2.0, 1.0)));
        // Where the depth hardly changes, as it does in a cushion's middle, the noise would be drawn out into stripes.
        let depth = depth + 0.2 * noise.x * smoothstep(0.4, 0.1, depth) * smoothstep(0.0, 0.08, uv.x);
        Moss::color(palette, depth).extend((0.5 + 6.0 * depth).clamp(0.0, 1.0))
    })
}
