//! The built-in stone lantern: six-sided, with a lit chamber under a roof whose corners turn up.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::Color;
use crate::model::{Material, Mesh, Model};

const STONE: usize = 0;
const SHADE: usize = 1;
const FLAME: usize = 2;

#[inline(never)]
pub(crate) fn lantern() -> Model {
    let base = [[0.42, 0.0], [0.42, 0.1], [0.36, 0.1], [0.35, 0.19], [0.28, 0.27], [0.0, 0.29]];
    let post = [
        [0.17, 0.27],
        [0.17, 0.33],
        [0.14, 0.35],
        [0.135, 0.58],
        [0.165, 0.6],
        [0.165, 0.65],
        [0.135, 0.67],
        [0.135, 0.9],
        [0.17, 0.93],
        [0.17, 0.97],
    ];
    let platform = [[0.0, 0.95], [0.2, 0.95], [0.33, 1.01], [0.39, 1.08], [0.39, 1.16], [0.0, 1.16]];
    let roof = [
        [0.0, 1.52],
        [0.54, 1.5],
        [0.57, 1.57],
        [0.43, 1.6],
        [0.3, 1.66],
        [0.19, 1.74],
        [0.11, 1.83],
        [0.0, 1.83],
    ];
    let jewel = [
        [0.07, 1.82],
        [0.13, 1.87],
        [0.06, 1.9],
        [0.11, 1.94],
        [0.125, 2.0],
        [0.1, 2.06],
        [0.04, 2.11],
        [0.0, 2.19],
    ];
    let mut meshes = vec![
        turned("base", STONE, &base, 6),
        turned("post", STONE, &post, 18),
        turned("platform", STONE, &platform, 6),
        turned("chamber", STONE, &[[0.26, 1.15], [0.26, 1.53]], 6),
        turned("roof", STONE, &roof, 6),
        turned("jewel", STONE, &jewel, 18),
    ];
    for position in &mut meshes[4].positions {
        let out = position.xz().length() / 0.57;
        position.y += 0.09 * out.powi(8);
    }
    meshes.extend((0..6).map(window));
    let material = |hex: u32| Material { color: Color::hex(hex).linear().extend(1.0), ..Material::default() };
    let flame = Material { emission: Color::hex(0xe8a848).linear(), ..material(0) };
    Model { meshes, materials: vec![material(0xb4ae98), material(0x23211c), flame], ..Model::default() }
}

fn on_ring(side: f32, sides: u32, [radius, height]: [f32; 2]) -> Vec3 {
    (Vec2::from_angle(side / sides as f32 * TAU) * radius).extend(height).xzy()
}

/// `profile` is radii and heights. Each side is cut in four, so that an edge can curve.
fn turned(name: &str, material: usize, profile: &[[f32; 2]], sides: u32) -> Mesh {
    let mut mesh = Mesh { name: name.into(), material, ..Mesh::default() };
    let pieces = if sides == 6 { 4 } else { 1 };
    let point = |piece: u32, ring: [f32; 2]| {
        let [from, to] = [0, 1].map(|step| on_ring(((piece / pieces + step) % sides) as f32, sides, ring));
        from.lerp(to, (piece % pieces) as f32 / pieces as f32)
    };
    for (&[low, high], piece) in
        profile.array_windows().flat_map(|pair| (0..sides * pieces).map(move |piece| (pair, piece)))
    {
        add_quad(
            &mut mesh,
            [point(piece, low), point(piece, high), point(piece + 1, high), point(piece + 1, low)],
        );
    }
    mesh
}

fn window(side: u32) -> Mesh {
    let mut mesh =
        Mesh { name: "window".into(), material: [SHADE, FLAME][side as usize % 2], ..Mesh::default() };
    let corner = |across: f32, height: f32| {
        on_ring(side as f32, 6, [0.263, height]).lerp(on_ring(side as f32 + 1.0, 6, [0.263, height]), across)
    };
    add_quad(&mut mesh, [corner(0.22, 1.22), corner(0.22, 1.43), corner(0.78, 1.43), corner(0.78, 1.22)]);
    mesh
}

fn add_quad(mesh: &mut Mesh, [a, b, c, d]: [Vec3; 4]) {
    for corners @ [p, q, r] in [[a, b, c], [a, c, d]] {
        if let Some(normal) = (q - p).cross(r - p).try_normalize() {
            let first = mesh.positions.len() as u32;
            mesh.positions.extend(corners);
            mesh.normals.extend([normal; 3]);
            mesh.triangles.push([first, first + 1, first + 2]);
        }
    }
}
