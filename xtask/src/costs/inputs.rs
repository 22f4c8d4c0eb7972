//! Files that cost far more than their size suggests.

use std::f32::consts::TAU;
use std::fmt::Write;

type Point = [f32; 3];

/// A binary STL of 400 slanting tubes between the points of a lattice, in 102,400 long thin triangles.
pub fn truss() -> Vec<u8> {
    const SIDES: usize = 64;
    let mut state = 1u32;
    let mut lattice = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 30) as f32
    };
    let mut triangles = Vec::new();
    while triangles.len() < 400 * 4 * SIDES {
        let [from, to]: [Point; 2] = [(); 2].map(|()| [(); 3].map(|()| lattice()));
        if from == to {
            continue;
        }
        let along = [0, 1, 2].map(|axis| to[axis] - from[axis]);
        let across = unit_cross(along, [0.31, 0.83, 0.47]);
        let other = unit_cross(along, across);
        let rim = |end: Point, side: usize| {
            let (sine, cosine) = ((side % SIDES) as f32 / SIDES as f32 * TAU).sin_cos();
            [0, 1, 2].map(|axis| end[axis] + 0.03 * (cosine * across[axis] + sine * other[axis]))
        };
        for side in 0..SIDES {
            let [a, b, c, d] = [rim(from, side), rim(from, side + 1), rim(to, side + 1), rim(to, side)];
            triangles.extend([[a, b, c], [a, c, d], [from, b, a], [to, d, c]]);
        }
    }
    let mut file = [&[0; 80][..], &(triangles.len() as u32).to_le_bytes()].concat();
    for triangle in triangles {
        file.extend(
            [0.0; 3]
                .iter()
                .chain(triangle.as_flattened())
                .flat_map(|value| value.to_le_bytes())
                .chain([0; 2]),
        );
    }
    file
}

fn unit_cross(a: Point, b: Point) -> Point {
    let cross = [1, 2, 0].map(|next| a[next] * b[(next + 1) % 3] - a[(next + 1) % 3] * b[next]);
    let length = cross.iter().map(|part| part * part).sum::<f32>().sqrt();
    cross.map(|part| part / length)
}

/// An OBJ of one face, 10,000 times.
pub fn copies() -> String {
    format!("v 0 0 0\nv 1 0 0\nv 0 1 1\n{}", "f 1 2 3\n".repeat(10_000))
}

/// An OBJ of a wall of 10,000 tiles, and the `tiles.mtl` that gives each a material of its own.
pub fn tiles() -> [String; 2] {
    let (mut obj, mut mtl) = (String::from("mtllib tiles.mtl\n"), String::new());
    for (x, y) in (0..100).flat_map(|x| (0..100).map(move |y| (x, y))) {
        _ = writeln!(obj, "v {x} {y} 0\nv {} {y} 0\nv {x} {} 1\nusemtl m{x}_{y}\nf -3 -2 -1", x + 1, y + 1);
        _ = writeln!(mtl, "newmtl m{x}_{y}\nKd 0.{x:02} 0.{y:02} 0.5");
    }
    [obj, mtl]
}

/// An OBJ of one triangle, its `poster.mtl`, and its `poster.tga` of 8,192 pixels a side, which is 268 MB decoded.
pub fn poster() -> [Vec<u8>; 3] {
    const SIDE: u16 = 8192;
    let obj = "mtllib poster.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n";
    // Run-length encoded, in runs of 128 pixels.
    let header =
        [&[0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0][..], &SIDE.to_le_bytes(), &SIDE.to_le_bytes(), &[24, 0]]
            .concat();
    let runs = (0..u32::from(SIDE).pow(2) / 128).flat_map(|run| [0xff, run as u8, 90, 160]);
    [obj.into(), "newmtl m\nmap_Kd poster.tga\n".into(), header.into_iter().chain(runs).collect()]
}
