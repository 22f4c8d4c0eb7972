import package::ground::wash::{ink_at, ink_in_shade, shade_on_ground, washed};
import package::meadow::paint::{turf, turf_state};
import package::shared::globals::{clip_from_local, globals};
import package::shared::grain::Footprint;
import package::shared::light::mist_at;
import package::shared::sky::backdrop_at;
import package::shared::terrain::plot_at;

// As in `ground/mod.rs` and `shore.rs`.
const GRID: u32 = 254u;
const HILL_SQUARES: f32 = 126.0;
const BANK_SQUARES: f32 = 96.0;

struct GroundPoint {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) turf_state: vec2f,
}

// Instance 1 is the pond's grid.
@vertex
fn ground_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> GroundPoint {
    let terrain = globals.terrain;
    let line = vec2u(index % (GRID + 1u), index / (GRID + 1u));
    let steps = vec2f(line) - f32(GRID / 2u);
    var point = terrain.grid_center + steps * terrain.grid_step;
    var rim = vec4f(terrain.least, terrain.most);
    if instance == 1u {
        point = terrain.pond_center + steps * terrain.shore_reach * (2.0 / BANK_SQUARES);
        rim = terrain.pit;
    }
    point = select(select(point, rim.xy, line == vec2u(0u)), rim.zw, line == vec2u(GRID));
    point = clamp(point, terrain.least, terrain.most);
    // Hills and bands die away before the rim, which is too coarse to hold them.
    let is_mapped = terrain.height_transform.z > 0.0;
    let from_center = length((point - terrain.grid_center) / terrain.grid_step) / (0.5 * select(HILL_SQUARES, f32(GRID), is_mapped));
    let detail = 1.0 - smoothstep(0.7, 0.96, from_center);
    var height = plot_at(point).height * select(detail, 1.0, is_mapped);
    if instance == 0u && all(min(point - terrain.pit.xy, terrain.pit.zw - point) > 0.5 * terrain.grid_step) {
        height -= terrain.sink + 0.2 * terrain.grid_step.x;
    }
    let position = vec3f(point.x, height, point.y);
    return GroundPoint(clip_from_local * vec4f(position, 1.0), position, turf_state(point) * detail);
}

@fragment
fn ground_fragment(point: GroundPoint) -> @location(0) vec4f {
    let footprint = Footprint(dpdx(point.position), dpdy(point.position));
    var ink = vec4f();
    if globals.look.lit != 0u && globals.wash.strength + globals.wash.contour_strength > 0.0 {
        ink = ink_at(point.position, footprint);
    }
    // Ground of the background's colour is no more than the backdrop.
    let backdrop = backdrop_at(point.clip.xy);
    let bare = select(globals.terrain.color, backdrop.rgb, all(globals.terrain.color == globals.look.background));
    let color = washed(turf(point.position, footprint, point.turf_state, bare), ink);
    return mix(color, backdrop, mist_at(point.position));
}

// Level ground of the background's colour shows only where it is in shadow. This square is where the
// rays through the plants' shadow map meet it.
@vertex
fn shadow_patch_vertex(@builtin(vertex_index) index: u32) -> GroundPoint {
    let shadows = globals.shadows;
    let corner = (vec2u(0x32u, 0x2cu) >> vec2u(index)) & vec2u(1u);
    let across = shadows.plants.center.xy + (vec2f(corner) * 2.0 - 1.0) / shadows.plants.scale;
    let on_ray = shadows.right * across.x + shadows.up * across.y;
    let position = on_ray - globals.look.sun * (on_ray.y / globals.look.sun.y);
    return GroundPoint(clip_from_local * vec4f(position, 1.0), position, vec2f(0.0));
}

@fragment
fn shadow_patch_fragment(point: GroundPoint) -> @location(0) vec4f {
    let shade = shade_on_ground(point.position);
    if shade == 0.0 {
        discard;
    }
    let backdrop = backdrop_at(point.clip.xy);
    let color = mix(washed(backdrop.rgb, ink_in_shade(point.position, shade)), backdrop, mist_at(point.position));
    // Blending puts the background in again.
    return vec4f(color.rgb - (1.0 - color.a) * globals.look.background, color.a);
}
