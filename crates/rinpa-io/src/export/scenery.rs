//! Streams, their swirls, mounds and rocks, after the shaders of those names.

use glam::{FloatExt, Vec3, Vec3Swizzles};
use rinpa_core::palette::Palette;
use rinpa_core::scenery::{MoundVertex, RockVertex, SwirlVertex};
use rinpa_core::smoothstep;

use super::grain::grain;
use super::paint::MaterialSpec;
use super::primitive::{Primitive, Vertex};
use super::{Plan, Snapshot, on_ground};

pub(super) fn plan<'a>(snapshot: &'a Snapshot) -> Option<Plan<'a>> {
    let (scenery, palette) = (snapshot.world.layers.ground.scenery.as_deref()?, &snapshot.palette);
    let vertices = scenery.rocks.vertices.len()
        + scenery.swirls.vertices.len()
        + scenery.streams.iter().map(|stream| stream.mesh.vertices.len()).sum::<usize>()
        + scenery.mounds.iter().map(|mound| mound.mesh.vertices.len()).sum::<usize>();
    let bytes =
        if snapshot.quality.mesh_error.is_some() { 0 } else { Primitive::bytes(vertices, 2 * vertices) };
    Some(Plan::group(on_ground(scenery.center), bytes, move |document| {
        let [mut streams, mut swirls, mut mounds, mut rocks] = [(); 4].map(|()| Primitive::default());
        for stream in &scenery.streams {
            streams.add_mesh(&stream.mesh, |&position| facing_up(position, palette.stream[0].linear()));
        }
        swirls.add_mesh(&scenery.swirls, |own| swirl(own, palette));
        scenery.mounds.iter().for_each(|own| mounds.add_mesh(&own.mesh, |own| mound(own, palette)));
        rocks.add_mesh(&scenery.rocks, |own| rock(own, palette));
        for level in [&mut streams, &mut swirls] {
            face_upwards(level);
        }
        let parts = [("streams", streams), ("swirls", swirls), ("mounds", mounds), ("rocks", rocks)];
        let add = |(name, part)| {
            let part = document.simplified(part);
            document.part(name, part, MaterialSpec::MATTE, None)
        };
        parts.into_iter().filter_map(add).collect()
    }))
}

fn facing_up(position: Vec3, color: Vec3) -> Vertex {
    Vertex { normal: Some(Vec3::Y), ..Vertex::new(position, color) }
}

/// A ribbon folds over inside a tight bend, where it would be lit from below.
fn face_upwards(primitive: &mut Primitive) {
    for triangle in &mut primitive.triangles {
        let [a, b, c] = triangle.map(|corner| primitive.positions[corner as usize]);
        if (b - a).cross(c - a).y < 0.0 {
            triangle.reverse();
        }
    }
}

fn swirl(own: &SwirlVertex, palette: &Palette) -> Vertex {
    let offset = (own.across * (0.08 * own.side * own.pressure)).extend(0.04 * own.across.length());
    facing_up(own.position + offset.xzy(), palette.stream[1].linear())
}

fn mound(own: &MoundVertex, palette: &Palette) -> Vertex {
    let [deep, body, pale] = palette.mound;
    let down = own.outward.length() + 0.25 * grain(own.position.xz() / own.size * 0.3).x;
    let color =
        deep.mix(body, 0.4.lerp(1.0, smoothstep(0.0, 0.7, down))).mix(pale, 0.5 * smoothstep(0.7, 1.1, down));
    Vertex::new(own.position, color.linear())
}

fn rock(own: &RockVertex, palette: &Palette) -> Vertex {
    let [dark, body, light] = palette.rock;
    let tone = 0.35 + 0.3 * own.on_facet + 0.35 * (own.tone - 0.5) - 0.5 * smoothstep(0.3, 0.0, own.height);
    let color = dark.mix(body, smoothstep(0.0, 0.6, tone)).mix(light, 0.5 * smoothstep(0.5, 0.9, tone));
    let moss = smoothstep(0.7, 0.9, own.normal.y + 1.5 * grain(own.position.xz() / own.size * 0.42).y);
    Vertex {
        normal: Some(own.normal),
        ..Vertex::new(own.position, color.mix(palette.mound[1], moss).linear())
    }
}
