//! The pale lines on the water, as ribbons: a ring round each plant, and the ink style's currents.

use std::f32::consts::PI;

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use rinpa_core::math::noise::Lattice;
use rinpa_core::math::random::{hash, unit_bytes};
use rinpa_core::pond::floating::Afloat;
use rinpa_core::pond::{Floater, Pond};
use rinpa_core::smoothstep;

use crate::export::Snapshot;
use crate::export::document::Document;
use crate::export::grain::grain;
use crate::export::paint::MaterialSpec;
use crate::export::primitive::{Primitive, Vertex};

const RING: [u32; 2] = [1, 32];
const STROKES: i32 = 176;
const STROKE: [u32; 2] = [1, 160];

pub fn bytes(pond: &Pond) -> u64 {
    pond.floaters().count() as u64 * Primitive::grid_bytes(RING)
        + STROKES as u64 * Primitive::grid_bytes(STROKE)
}

pub fn add(
    document: &mut Document,
    snapshot: &Snapshot,
    pond: &Pond,
    afloat: &[(Floater, Afloat)],
) -> Option<usize> {
    let (mut primitive, color) = (Primitive::default(), snapshot.palette.pond.foam.linear());
    let vertex = |place: Vec2, opacity: f32| Vertex {
        normal: Some(Vec3::Y),
        opacity,
        ..Vertex::new(place.extend(0.001).xzy(), color)
    };
    for (floater, plant) in afloat.iter().filter(|_| pond.settings.foam > 0.0) {
        let (own, scale) = (unit_bytes(floater.seed), (plant.radius / 0.11).min(1.0 + 0.5 * plant.radius));
        primitive.add_grid(RING, |at| {
            let toward = Vec2::from_angle(-2.0 * PI * at.y);
            // A brush lifts, so that an inked ring is two or three strokes.
            let stroke = grain(toward * 0.06 + Vec2::new(own[0], own[1])).y;
            let pressure = if pond.is_inked() { (0.4 - 2.0 * stroke).clamp(0.0, 1.0) } else { 1.0 };
            let out = 0.95 * plant.radius + scale * (0.02 + 0.03 * own[2] + 0.002 * pressure * at.x);
            vertex(plant.place + toward * out, 0.7 * pond.settings.foam)
        });
    }
    if pond.is_inked() && pond.settings.currents > 0.0 {
        add_currents(&mut primitive, pond, |place| vertex(place, 0.75 * pond.settings.currents));
    }
    document.part("foam", primitive, MaterialSpec::VEIL, None)
}

/// The bundles of `pond/currents.wesl`, held still, in a square round the middle of the pond.
fn add_currents(primitive: &mut Primitive, pond: &Pond, vertex: impl Fn(Vec2) -> Vertex) {
    const GAP: f32 = 0.038;
    const STEP: f32 = 0.042;
    const SLANT: f32 = 0.22;
    let noise = |at: Vec2, which: u32| {
        let seed = hash(pond.seed).wrapping_add(which.wrapping_mul(0x9e37_79b9));
        Lattice { offset: DVec2::splat(0.37), ..Lattice::new(DVec2::ONE, seed) }.sample(at.as_dvec2())
    };
    for line in (-STROKES / 2..STROKES / 2).map(|line| line as f32) {
        primitive.add_grid(STROKE, |at| {
            let x = (at.y - 0.5) * STROKE[1] as f32 * STEP;
            let straight = Vec2::new(x, line * GAP - SLANT * x);
            let bend = 0.45 * noise(straight * Vec2::new(0.8, 0.42), 1)
                + 0.08 * noise(straight * Vec2::new(1.8, 1.1), 2);
            let place = straight + Vec2::Y * bend;
            let bundle =
                noise(Vec2::new(x * 0.55, line * 0.085), 3) + 0.16 * noise(Vec2::new(x * 2.2, line * 7.3), 4);
            let from_middle = (2.0 * at.y - 1.0).abs().max(2.0 * line.abs() / STROKES as f32);
            let room = (3.0 * pond.shore.inside(place) - 0.5).min(4.0 - 4.0 * from_middle).clamp(0.0, 1.0);
            let width = 0.085 * GAP * smoothstep(0.0, 0.5, bundle - 0.08) * room;
            vertex(place + Vec2::Y * (0.5 * width * at.x))
        });
    }
}
