//! Pads and lotuses, as `pond/pad.wesl` and `pond/lotus.wesl` place and paint them.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};
use rinpa_core::bloom::LEVELS;
use rinpa_core::math::random::{hash, unit_bytes};
use rinpa_core::model::Image;
use rinpa_core::palette::PondColors;
use rinpa_core::pond::floating::Afloat;
use rinpa_core::pond::lotus::{self, LotusVertex};
use rinpa_core::pond::{Floater, Kind, Pond, pad};
use rinpa_core::smoothstep;

use crate::export::Snapshot;
use crate::export::document::Document;
use crate::export::grain::grain;
use crate::export::paint::{MaterialSpec, bake, darkening, line, lines, mixed, place_of, uv_of};
use crate::export::primitive::{Masks, Primitive, Vertex, unit};

/// Squares round and out on a pad, and across and along a lotus's petal.
const PADS: [[u32; 2]; LEVELS] = [[96, 8], [64, 5], [32, 2], [12, 1]];
const LOTUSES: [[u32; 2]; LEVELS] = [[4, 12], [4, 8], [2, 5], [2, 2]];

/// What the pads' texture is between the spokes, which leaves room for those to be paler.
const BETWEEN_SPOKES: f32 = 0.7;

pub fn bytes(pond: &Pond, level: usize) -> u64 {
    let lotus = lotus::mesh(LOTUSES[level]);
    pond.count(Kind::Pad) as u64 * Primitive::grid_bytes(PADS[level])
        + pond.count(Kind::Lotus) as u64 * Primitive::bytes(lotus.vertices.len(), lotus.indices.len() / 3)
}

pub fn add(
    document: &mut Document,
    snapshot: &Snapshot,
    pond: &Pond,
    afloat: &[(Floater, Afloat)],
) -> [Option<usize>; 2] {
    let (colors, inked) = (&snapshot.palette.pond, f32::from(pond.is_inked()));
    let (pad, lotus) = (pad::grid(PADS[snapshot.level]), lotus::mesh(LOTUSES[snapshot.level]));
    let (mut pads, mut lotuses) = (Primitive::default(), Primitive::default());
    for (floater, plant) in afloat {
        let floating = Floating { floater, plant, colors, inked, draws: unit_bytes(hash(floater.seed)) };
        match floater.kind {
            Kind::Pad => pads.add_mesh(&pad, |&place| floating.pad(place)),
            Kind::Lotus => lotuses.add_mesh(&lotus, |vertex| floating.lotus(vertex)),
        }
    }
    [
        document.part("pads", pads, MaterialSpec::MATTE, Some(pad_ink(inked, snapshot.line_opacity))),
        document.part(
            "lotuses",
            lotuses,
            MaterialSpec::MATTE,
            Some(lotus_ink(colors, inked, snapshot.line_opacity)),
        ),
    ]
}

struct Floating<'a> {
    floater: &'a Floater,
    plant: &'a Afloat,
    colors: &'a PondColors,
    /// 1 for the ink style, 0 for the toon.
    inked: f32,
    draws: [f32; 4],
}

impl Floating<'_> {
    /// From its own axes and radii. None of it dips under.
    fn vertex(&self, own: Vec3, color: Vec3, out: f32, uv: Vec2) -> Vertex {
        let Afloat { place, radius, turn, tilt, .. } = *self.plant;
        let across = turn.rotate(own.xz()) * radius;
        let height = (own.y * radius + across.dot(tilt)).max(0.0) + 0.003;
        let masks = Masks { bend: 0.0, flutter: out, phase: self.draws[2], growth: self.floater.age };
        Vertex { uv, ..Vertex::alive((place + across).extend(height).xzy(), color, masks) }
    }

    fn pad(&self, place: Vec2) -> Vertex {
        let ([around, out], [tone, age, x, y]) = (place.to_array(), self.draws);
        let (own, [dark, pale]) = (pad::point(self.floater.seed, around, out), self.colors.pads);
        let pooled = grain((own.xz() - 0.1 * Vec2::X) * 0.075 + Vec2::new(x, y));
        let tone = unit(tone * 0.8 + self.inked * 0.45 * pooled.x + 0.1);
        let age = self.inked * smoothstep(0.72, 1.0, age) * smoothstep(0.35, 1.1, out + 0.9 * pooled.y);
        let leaf =
            dark.mix(pale, tone * (0.7 + 0.3 * tone)).mix(self.colors.lotus[2].mix(pale, 0.62), 0.6 * age);
        self.vertex(
            own,
            leaf.linear() / BETWEEN_SPOKES,
            out,
            0.5 + Vec2::from_angle(around * TAU) * (0.5 * out),
        )
    }

    fn lotus(&self, vertex: &LotusVertex) -> Vertex {
        let [base, tip, heart] = self.colors.lotus.map(|color| color.linear());
        let shut = 0.04 + 0.96 * unit_bytes(self.floater.seed)[3].powi(4) + 0.12 * self.plant.stir;
        let (across, along) = ((vertex.place.x / vertex.place.z.max(1e-3)).clamp(-1.0, 1.0), vertex.place.y);
        let lit = along + 0.1 * across * across + 0.05 * vertex.ring + 0.26 * (self.draws[2] - 0.25);
        let (color, place) = match vertex.ring < 0.0 {
            // The heart takes no ink.
            true => ((heart * 0.8).lerp(heart.map(f32::sqrt), along * along), Vec2::new(0.2, 0.95)),
            false => (mixed(base, tip, smoothstep(0.28, 1.0, lit)), Vec2::new(across, along)),
        };
        self.vertex(vertex.open.lerp(vertex.cupped, unit(shut)), color, along, uv_of(place))
    }
}

/// A pad with its notch closed: the spokes, which fork, and the rim.
fn pad_ink(inked: f32, opacity: f32) -> Image {
    const SPOKES: f32 = 11.0;
    bake([256; 2], |uv| {
        let place = 2.0 * uv - 1.0;
        let (around, out) = ((place.to_angle() / TAU).rem_euclid(1.0), place.length());
        let between = ((around * SPOKES).fract() - 0.5).abs() - 0.27 * inked * smoothstep(0.5, 1.15, out);
        let spokes = line(between * out * TAU / SPOKES, 0.018 * (1.5 - out));
        let leaf = BETWEEN_SPOKES * (1.0 - 0.27 * smoothstep(0.87, 0.92, out));
        let from_edge = (1.0 - out).min(around.min(1.0 - around) * TAU * out).max(0.0);
        let veined = leaf.lerp(0.6.lerp(1.0, inked), 0.8 * opacity * spokes);
        Vec3::splat(veined.lerp(0.12, 0.85 * inked * opacity * line(from_edge, 0.035))).extend(1.0)
    })
}

fn lotus_ink(colors: &PondColors, inked: f32, opacity: f32) -> Image {
    let [base, tip, _] = colors.lotus.map(|color| color.linear());
    let ink = darkening(tip, base * 0.85.lerp(0.5, inked));
    bake([64; 2], |uv| {
        let place = place_of(uv);
        let veins = 0.3 * inked * lines(place.x * 2.5, 0.2) * (1.0 - place.y * place.y);
        Vec3::ONE.lerp(ink, opacity * veins.max(0.8 * line(1.0 - place.x.abs(), 0.22))).extend(1.0)
    })
}
