// What is laid over the picture, premultiplied, and drawn once for each size. Places are in its heights, from its top left.

import package::canvas::marks::{fractal_at, noise_at};
import package::shared::random::{hash, TAU, unit_bytes};
import package::shared::screen::covering_corner;

struct Overlay {
    // Of cloud: two ends, a middle, and half a height, which is 0 for none.
    bands: array<vec4f, 6>,
    // These two are corners.
    clear: vec4f,
    host: vec4f,
    background: vec3f,
    folds: f32,
    cloud: vec3f,
    // 0 for clouds of gold dust, and 1 for mist.
    softness: f32,
    gold: vec3f,
    dust: f32,
    brocade: vec3f,
    border: f32,
    seal_color: vec3f,
    // 0 for no seal.
    seal_side: f32,
    seal: vec2f,
    // The target's top left.
    corner: vec2f,
    width: f32,
    pixel: f32,
    panels: f32,
    seed: u32,
}

@group(0) @binding(0) var<uniform> overlay: Overlay;
@group(0) @binding(1) var seal_texture: texture_2d<f32>;
@group(0) @binding(2) var seal_sampler: sampler;

fn over(under: vec4f, color: vec3f, cover: f32) -> vec4f {
    return mix(under, vec4f(color, 1.0), cover);
}

fn within(distance: f32) -> f32 {
    return saturate(0.5 - distance / overlay.pixel);
}

fn from_box(at: vec2f, corners: vec4f) -> f32 {
    let beyond = max(corners.xy - at, at - corners.zw);
    return length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0);
}

fn cell_draws(cell: vec2f, salt: u32) -> vec4f {
    let bits = bitcast<vec2u>(vec2i(cell));
    return unit_bytes(hash(hash(bits.x + salt * 977u + overlay.seed) + bits.y));
}

// Flakes of one size, in a share of the squares of a grid.
fn flakes(at: vec2f, in_height: f32, thickly: f32) -> f32 {
    let draws = cell_draws(floor(at * in_height), u32(in_height));
    let offset = (fract(at * in_height) - 0.3 - 0.4 * draws.xy) * mat2x2f(1.0, draws.w - 0.5, 0.5 - draws.w, 1.0);
    let radius = (0.1 + 0.18 * draws.w) / in_height;
    // One that is finer than a pixel comes out paler.
    return within(max(abs(offset.x), abs(offset.y)) / in_height - radius) * min(radius / overlay.pixel * 1.5, 1.0) * f32(draws.z < thickly);
}

fn clouds_at(at: vec2f) -> vec4f {
    var distance = 1.0;
    for (var index = 0; index < 6; index++) {
        let band = overlay.bands[index];
        distance = min(distance, select(1.0, length(at - vec2f(clamp(at.x, band.x, band.y), band.z)) - band.w, band.w > 0.0));
    }
    let streaks = 0.03 * fractal_at(at * vec2f(1.6, 15.0), 83u);
    let uneven = 0.02 * noise_at(at * vec2f(2.2, 7.0), 80u + overlay.seed);
    distance += uneven + streaks;
    // On leaf, a cloud is dust, sprinkled until it is solid. On anything else it is a wash.
    let thick = 1.0 - smoothstep(-0.05, 0.045, distance);
    let speckle = (1.0 - overlay.softness) * (cell_draws(floor(at / max(overlay.pixel, 0.0008)), 3u).x - 0.5) * min(0.0016 / overlay.pixel, 1.0);
    let cover = mix(saturate(thick * thick * (1.15 + 2.2 * speckle * (1.0 - thick))), thick, overlay.softness);
    var paint = vec4f(overlay.cloud * (1.0 + (1.0 - overlay.softness) * (0.2 * fractal_at(at * vec2f(4.0, 9.0), 82u) + 0.2 * speckle)), 1.0) * cover;

    let drift = smoothstep(0.05, 0.6, fractal_at(at * vec2f(0.9, 3.2), 90u + overlay.seed) + 0.9 * overlay.dust - 0.6);
    let fringe = (1.0 - smoothstep(-0.02, 0.075, distance)) * (1.0 - overlay.softness);
    let thickly = max(drift * sqrt(overlay.dust), fringe) * smoothstep(0.0, 0.1, min(from_box(at, overlay.host), from_box(at, overlay.clear)));
    let dust = max(max(flakes(at, 370.0, 0.8 * thickly), flakes(at, 190.0, 0.25 * thickly)), flakes(at, 42.0, 0.04 * thickly));
    paint = over(paint, overlay.gold * (0.8 + 0.5 * noise_at(at * 90.0, 95u)), dust);

    // The clear area lies under a cloud of the bare ground, which keeps off the host.
    let from_clear = from_box(at, overlay.clear);
    let reach = min(0.07 - 2.0 * uneven - 1.5 * streaks, 0.6 * (from_clear + from_box(at, overlay.host)));
    let veil = 1.0 - smoothstep(0.0, max(reach, 0.0) + 0.012, from_clear);
    return over(paint, overlay.background, max(veil, f32(from_clear <= 0.0)));
}

// Panels face two ways in turn, so each is shaded towards one hinge and lit towards the other.
fn folded(under: vec4f, at: vec2f) -> vec4f {
    let across = (at.x - overlay.border) / (overlay.width - 2.0 * overlay.border) * overlay.panels;
    let hinge = clamp(round(across), 1.0, overlay.panels - 1.0);
    let off = (across - hinge) * overlay.width / overlay.panels;
    let panel = cell_draws(vec2f(floor(across), 0.0), 2u);
    let tilt = mix(0.15 * (1.0 - fract(across)), 0.05 + 0.17 * fract(across), floor(across) % 2.0);
    // Handling has soiled and frayed each hinge in its own way.
    let worn = fractal_at(vec2f(hinge * 7.0 + off * 25.0, at.y * 6.0), 85u);
    let own = cell_draws(vec2f(hinge, 1.0), 2u);
    let shade = tilt * (0.25 + 1.2 * panel.x) + 0.08 * panel.y * panel.y + (0.13 + 0.2 * worn) * exp2(-(70.0 + 120.0 * own.x) * abs(off));
    let astray = off + 0.0016 * (own.y - 0.5) * at.y + 0.0005 * worn;
    let half = (0.0006 + 0.0014 * own.z * own.z) * (1.0 + 0.8 * worn);
    let gap = within(astray - half) - within(astray + half);
    let lip = within(abs(astray - half - 0.0013) - 0.0006) * saturate(0.4 + 1.5 * worn);
    let dark = vec3f(0.02, 0.012, 0.007);
    let shaded = over(over(under, dark, overlay.folds * shade), overlay.background, 0.16 * overlay.folds * lip);
    return over(shaded, dark, sqrt(overlay.folds) * 0.66 * gap);
}

fn bordered(under: vec4f, at: vec2f) -> vec4f {
    let inside = -from_box(at, vec4f(0.0, 0.0, overlay.width, 1.0)) / overlay.border;
    let pixel = overlay.pixel / overlay.border;
    // Linked rings, the "seven treasures" of old brocades.
    let tile = at / overlay.border * 2.1;
    let rings = min(abs(length(fract(tile) - 0.5) - 0.5), abs(length(fract(tile + 0.5) - 0.5) - 0.5));
    let thread = saturate((0.03 - rings) / (2.1 * pixel) + 0.5) * min(0.03 / pixel, 1.0);
    var color = mix(overlay.brocade * (1.0 + 0.35 * fractal_at(at * 14.0, 87u)), overlay.gold, 0.4 * thread);
    let edges = saturate((inside - vec3f(0.3, 0.88, 1.0)) / pixel + 0.5);
    color = mix(mix(vec3f(0.012, 0.008, 0.007) * (1.0 + 2.0 * sin(10.0 * inside)  * sin(10.0 * inside)), color, edges.x), overlay.gold * 0.55, edges.y);
    return over(under, color, 1.0 - edges.z);
}

// Red all over but for its characters, and pressed unevenly.
fn sealed(under: vec4f, at: vec2f) -> vec4f {
    let own = (at - overlay.seal) / overlay.seal_side;
    let chipped = own + 0.012 * vec2f(fractal_at(own * 7.0, 96u), fractal_at(own * 7.0, 100u));
    let uv = chipped / 0.76 + 0.5;
    var carved = 0.0;
    // A small seal has many texels to a pixel.
    for (var index = 0u; index < 9u; index++) {
        let near = uv + (vec2f(f32(index % 3u), f32(index / 3u)) - 1.0) * (overlay.pixel / overlay.seal_side / 2.3);
        carved += textureSampleLevel(seal_texture, seal_sampler, near, 0.0).r * f32(all(near == saturate(near))) / 9.0;
    }
    let face = within((from_box(chipped, vec4f(-0.44, -0.44, 0.44, 0.44)) - 0.06) * overlay.seal_side);
    let pressed = 0.92 - 0.5 * smoothstep(0.25, 0.8, fractal_at(own * 5.0, 104u));
    return over(under, overlay.seal_color, face * (1.0 - carved) * pressed);
}

@vertex
fn mount_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return covering_corner(index);
}

@fragment
fn mount_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let at = position.xy * overlay.pixel + overlay.corner;
    var paint = clouds_at(at);
    if distance(at, overlay.seal) < overlay.seal_side {
        paint = sealed(paint, at);
    }
    if overlay.folds > 0.0 {
        paint = folded(paint, at);
    }
    if overlay.border > 0.0 {
        paint = bordered(paint, at);
    }
    return paint;
}
