//! The one mesh that every koi wears. Its vertices are placed along the spine, so it is triangulated
//! once, however the fish bends.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::spine::SPACING;
use crate::model::GridMesh;

/// Half the body's width in lengths, at each joint from the one before the first.
const HALF_WIDTHS: [f32; 12] =
    [0.037, 0.069, 0.086, 0.094, 0.095, 0.089, 0.078, 0.063, 0.049, 0.037, 0.029, 0.025];

/// In joints.
pub const NOSE: f32 = -1.2;
const TAIL_ROOT: f32 = 9.9;

pub const BODY: u32 = 0;
pub const FIN: u32 = 1;
pub const DORSAL: u32 = 2;
pub const TAIL: u32 = 3;

const MOUTH: u32 = 0;
const BEND: u32 = 3;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct KoiVertex {
    /// Its place on the spine, in joints.
    pub along: f32,
    /// From there, in lengths: forwards, up and to the right.
    pub offset: Vec3,
    /// Added to that, times the one of the pose's drives that `drive` names.
    pub flex: Vec3,
    pub drive: u32,
    pub normal: Vec3,
    pub part: u32,
    /// On the body, the distance behind the nose in lengths, and the angle and the distance from the ridge of
    /// the back. On a fin, across its rays from -1 to 1 and along them from 0 to 1.
    pub uv: Vec3,
}

/// `detail` is 1 for the finest. Its parts are in order from the lowest.
pub fn mesh(detail: f32) -> GridMesh<KoiVertex> {
    let squares = |finest: [f32; 2]| finest.map(|count| (count * detail).ceil() as u32);
    let mut mesh = GridMesh::default();
    // Rays crowd towards a fin's edges, where it is rounded.
    let crowded = |uv: Vec2| uv.with_x(libm::sinf(uv.x * PI / 2.0));
    for side in [-1.0, 1.0] {
        mesh.add_grid(squares([8.0, 3.0]), |uv| paired_fin(crowded(uv), side, &VENTRAL));
        mesh.add_grid(squares([12.0, 6.0]), |uv| paired_fin(crowded(uv), side, &PECTORAL));
        mesh.add_grid(squares([1.0, 4.0]), |uv| barbel(uv, side));
    }
    mesh.add_grid(squares([16.0, 7.0]), |uv| tail(crowded(uv)));
    mesh.add_grid(squares([24.0, 28.0]), body);
    mesh.add_grid(squares([8.0, 2.0]), dorsal);
    mesh
}

/// A Catmull-Rom curve through the half-widths, rounded off at either end.
pub fn half_width(along: f32) -> f32 {
    let at = (along + 1.0).max(0.0);
    let t = at.fract();
    let [a, b, c, d] = [-1, 0, 1, 2].map(|step| match (at as usize).checked_add_signed(step) {
        Some(joint) => HALF_WIDTHS[joint.min(HALF_WIDTHS.len() - 1)],
        None => -0.015,
    });
    let curve = b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)));
    let cap = ((-0.8 - along) / (-0.8 - NOSE)).max((along - TAIL_ROOT + 0.6) / 0.6).clamp(0.0, 1.0);
    curve * (1.0 - cap * cap).sqrt()
}

/// The body is flat in the head and deep in the tail.
fn skin(along: f32, angle: f32) -> Vec3 {
    let width = half_width(along);
    let height = width * (0.92 + 0.045 * along + 0.003 * along.max(0.0).powi(2));
    let droop = 0.008 * (1.0 - along).max(0.0).powi(2) / 2.0;
    Vec3::new(0.0, height * libm::cosf(angle) - droop, width * libm::sinf(angle))
}

fn body(uv: Vec2) -> KoiVertex {
    // Rings crowd towards the nose.
    let (along, angle) = (NOSE + (TAIL_ROOT - NOSE) * uv.y * uv.y * (2.0 - uv.y), uv.x * PI);
    let at = |along: f32, angle: f32| skin(along, angle) - Vec3::X * (along * SPACING);
    let ring = along.clamp(NOSE + 0.004, TAIL_ROOT - 0.004);
    let forwards = at(ring - 0.003, angle) - at(ring + 0.003, angle);
    let round = at(ring, angle + 0.01) - at(ring, angle - 0.01);
    let (offset, lips) = (skin(along, angle), crate::smoothstep(-0.5, -1.1, along));
    KoiVertex {
        along,
        offset,
        flex: (0.08 * offset + Vec3::new(0.012, 0.006, 0.0)) * lips,
        drive: MOUTH,
        normal: round.normalize().cross(forwards.normalize()).normalize(),
        part: BODY,
        uv: Vec3::new((along - NOSE) * SPACING, angle, angle * half_width(along)),
    }
}

struct PairedFin {
    along: f32,
    length: f32,
    /// The angle of its leading and trailing ray from the body, in turns.
    fan: [f32; 2],
}

const PECTORAL: PairedFin = PairedFin { along: 1.55, length: 0.22, fan: [0.185, 0.06] };
const VENTRAL: PairedFin = PairedFin { along: 5.0, length: 0.15, fan: [0.125, 0.04] };

fn paired_fin(uv: Vec2, side: f32, fin: &PairedFin) -> KoiVertex {
    let across = 0.5 + 0.5 * uv.x;
    let root = skin(fin.along, 1.85) * 0.85 - Vec3::X * (0.16 * fin.length * across);
    let reach = fin.length
        * uv.y
        * (1.0 - 0.52 * libm::powf(across, 1.6) - 0.14 * (1.0 - across).powi(10) - 0.08 * across.powi(8));
    let ray = |spread: f32| {
        // Rays trail as they lengthen.
        let turns = (fin.fan[0] + (fin.fan[1] - fin.fan[0]) * across) * spread * (1.45 - 2.8 * reach);
        let out = Vec2::from_angle(turns * TAU) * reach;
        (root + Vec3::new(-out.x, -0.3 * out.y, out.y)) * Vec3::new(1.0, 1.0, side)
    };
    let drive = if side < 0.0 { 1 } else { 2 };
    KoiVertex {
        along: fin.along,
        offset: ray(1.0),
        flex: ray(0.45) - ray(1.0),
        drive,
        normal: Vec3::Y,
        part: FIN,
        uv: uv.extend(0.0),
    }
}

/// A real tail stands on edge and would be a line from above, so this one leans, as painters show it.
fn tail(uv: Vec2) -> KoiVertex {
    let out = uv.x.abs();
    // Each lobe is a leaf: longest near its outer edge, and round at the tip.
    let lobe = 3.1 + (1.35 + 0.25 * uv.x) * crate::smoothstep(-0.1, 0.75, out);
    let reach = uv.y * lobe * (0.8 + 0.2 * (1.0 - out.powi(8)).max(0.0).sqrt());
    let spread = uv.x * (0.036 + 0.1 * crate::smoothstep(0.2, 4.6, reach));
    KoiVertex {
        along: TAIL_ROOT - 1.5 + reach,
        offset: Vec3::new(0.0, 0.6 * spread - 0.02 * uv.x * uv.x * uv.y, 0.8 * spread),
        flex: Vec3::new(0.0, 0.0, 0.003 * reach * reach * (1.0 + uv.x)),
        drive: BEND,
        normal: Vec3::Y,
        part: TAIL,
        uv: uv.extend(0.0),
    }
}

fn dorsal(uv: Vec2) -> KoiVertex {
    let back = 0.5 + 0.5 * uv.x;
    let along = 3.0 + 3.6 * back;
    let height = 0.06 * uv.y * (5.0 * back + 0.15).min(1.0 - 0.6 * back).min(5.0 * (1.0 - back) + 0.2);
    KoiVertex {
        along,
        offset: skin(along, 0.0) + Vec3::new(-0.6, 0.75, 0.6) * height,
        flex: Vec3::new(0.0, -0.1, 0.4) * height,
        drive: BEND,
        normal: Vec3::Y,
        part: DORSAL,
        uv: uv.extend(0.0),
    }
}

fn barbel(uv: Vec2, side: f32) -> KoiVertex {
    let along = -0.9;
    let curve = Vec3::new(0.012 * uv.y - 0.034 * uv.y * uv.y, 0.0, 0.038 * uv.y - 0.01 * uv.y * uv.y);
    let width = Vec3::new(1.0, 0.5, uv.y) * (0.0045 * uv.x * (1.0 - 0.7 * uv.y));
    KoiVertex {
        along,
        offset: (skin(along, 1.5) * 0.9 + curve + width) * Vec3::new(1.0, 1.0, side),
        flex: Vec3::new(0.014, 0.004, 0.006 * side),
        drive: MOUTH,
        normal: Vec3::Y,
        part: FIN,
        uv: Vec3::new(uv.x, 0.3 * uv.y, 0.0),
    }
}
