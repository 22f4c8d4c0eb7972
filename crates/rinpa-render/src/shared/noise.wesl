// The twin of `noise.rs`.

import package::shared::globals::Lattice;

fn locate(lattice: Lattice, point: vec2f) -> vec2f {
    return point * lattice.scale + lattice.offset;
}

// The random bits at a cell's corners: (0, 0), (1, 0), (0, 1), (1, 1).
fn corner_bits(lattice: Lattice, cell: vec2f) -> vec4u {
    // The half keeps an inexact division from rounding into the wrong tile.
    let low = cell - lattice.tile * floor((cell + 0.5) / lattice.tile);
    let high = select(low + 1.0, vec2f(0.0), low + 1.5 > lattice.tile);
    let x = vec2u(vec2f(low.x, high.x)) * 0x8da6b343u;
    let y = (vec2u(vec2f(low.y, high.y)) * 0xd8163841u) ^ vec2u(lattice.seed);
    var mixed = x.xyxy ^ y.xxyy;
    mixed = (mixed ^ (mixed >> vec4u(15u))) * 0x2c1b3c6du;
    return mixed ^ (mixed >> vec4u(16u));
}

// From -1 to 1, at a place given in cells.
fn noise_in_cells(lattice: Lattice, at: vec2f) -> f32 {
    let cell = floor(at);
    let inside = at - cell;
    let bits = corner_bits(lattice, cell);
    let x = inside.x - vec4f(0.0, 1.0, 0.0, 1.0);
    let y = inside.y - vec4f(0.0, 0.0, 1.0, 1.0);
    let along_x = select(x, -x, (bits & vec4u(0x40000000u)) != vec4u(0u));
    let along_y = select(y, -y, (bits & vec4u(0x20000000u)) != vec4u(0u));
    let ramps = along_x + along_y + select(along_y, along_x, bits >= vec4u(0x80000000u));
    let ease = inside * inside * inside * (inside * (inside * 6.0 - 15.0) + 10.0);
    let rows = mix(ramps.xz, ramps.yw, ease.x);
    return 0.6616 * mix(rows.x, rows.y, ease.y);
}

fn noise(lattice: Lattice, point: vec2f) -> f32 {
    return noise_in_cells(lattice, locate(lattice, point));
}
