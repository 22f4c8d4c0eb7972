//! The koi where they have swum to: a node with its own coat for each body, and one for all their fins.

use glam::{Vec2, Vec3};
use rinpa_core::bloom::LEVELS;
use rinpa_core::palette::KoiColors;
use rinpa_core::pond::koi::body::{self, BODY, DORSAL, KoiVertex};
use rinpa_core::pond::{Pond, Simulation};
use rinpa_core::smoothstep;

use super::coat;
use crate::export::Snapshot;
use crate::export::document::Document;
use crate::export::paint::{MaterialSpec, desaturated, uv_of};
use crate::export::primitive::{Masks, Primitive, Vertex};

const FINENESS: [f32; LEVELS] = [1.5, 1.0, 0.5, 0.25];

/// The texels along a coat and round it. A crowd gets fewer.
fn coat_size(pond: &Pond, level: usize) -> [u32; 2] {
    let crowding = [24, 96, 384].iter().filter(|&&count| pond.koi.len() > count).count();
    [512, 256].map(|texels| texels >> crowding.max(level.saturating_sub(1)))
}

pub fn bytes(pond: &Pond, level: usize) -> u64 {
    let (mesh, [width, height]) = (body::mesh(FINENESS[level]), coat_size(pond, level));
    pond.koi.len() as u64
        * (Primitive::bytes(mesh.vertices.len(), mesh.indices.len() / 3) + u64::from(3 * width * height))
}

pub fn add(
    document: &mut Document,
    snapshot: &Snapshot,
    pond: &Pond,
    life: &Simulation,
) -> Vec<Option<usize>> {
    let (mesh, palette) = (body::mesh(FINENESS[snapshot.level]), &snapshot.palette);
    let is_body = |corners: &[u32; 3]| mesh.vertices[corners[0] as usize].part == BODY;
    let (of_body, of_fins): (Vec<_>, Vec<_>) = mesh.indices.as_chunks().0.iter().copied().partition(is_body);
    let tinted = |color: Vec3| desaturated(color, palette.saturation) * palette.pond.koi_light.linear();
    let varieties = KoiColors::all_of(&snapshot.world.scene);
    let (mut parts, mut fins) = (Vec::new(), Primitive::default());
    for (index, (koi, mut pose)) in pond.koi.iter().zip(life.poses()).enumerate() {
        let (grown, shoulders) = (koi.grown(snapshot.world.scene.growth), pose.joints[3]);
        if grown <= 0.01 {
            continue;
        }
        // A young koi is the whole of it, shrunk towards its shoulders.
        pose.joints = pose.joints.map(|joint| shoulders.lerp(joint, grown));
        let size = Vec3::new(1.0, koi.girth, koi.girth) * koi.length * grown;
        // The colour of the flanks, or of a dark koi's flecks, runs out along the fins.
        let colors = &varieties[koi.variety];
        let stain = colors.accent.mix(colors.patch, koi.coat.clear_head);
        let stained = (2.0 * koi.coat.flanks).clamp(1.0 - koi.coat.clear_head, 1.0);
        let vertex = |own: &KoiVertex| {
            let (color, uv) = match own.part {
                BODY => (Vec3::ONE, coat::uv_of(own.uv)),
                _ => {
                    let color = colors.fins.mix(stain, stained * smoothstep(0.6, 0.25, own.uv.y));
                    (tinted(color.linear()), uv_of(Vec2::new(own.uv.x, own.uv.y)))
                }
            };
            // The dorsal fin is only a veil over the markings.
            let opacity = if own.part == DORSAL { 0.7 * own.uv.y } else { 1.0 };
            let masks = Masks { growth: koi.age, ..Masks::default() };
            Vertex { uv, opacity, ..Vertex::alive(pose.place(own, size), color, masks) }
        };
        let (vertices, mut body) =
            (mesh.vertices.iter().map(vertex).collect::<Vec<_>>(), Primitive::default());
        body.add(&vertices, &of_body);
        fins.add(&vertices, &of_fins);
        let coat = coat::body(
            koi,
            colors,
            coat_size(pond, snapshot.level),
            pond.is_inked(),
            snapshot.line_opacity,
            tinted,
        );
        parts.push(document.part(&format!("koi {}", index + 1), body, MaterialSpec::MATTE, Some(coat)));
    }
    parts.push(document.part(
        "fins",
        fins,
        MaterialSpec::VEIL,
        Some(coat::fin(pond.is_inked(), snapshot.line_opacity)),
    ));
    parts
}
