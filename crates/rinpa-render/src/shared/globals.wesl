// Bind group 0. Positions are local: world space less `globals.origin`, which stays near the eye.

struct Lattice {
    scale: vec2f,
    offset: vec2f,
    tile: vec2f,
    @size(8) seed: u32,
}

struct Wind {
    broad: Lattice,
    fine: Lattice,
    force: vec2f,
    flutter: f32,
    mode: u32,
}

struct Terrain {
    hills: Lattice,
    height_transform: vec4f,
    clearing_transform: vec4f,
    parting_transform: vec4f,
    // The corners of the part of the grid that gives way to the pond's finer one.
    pit: vec4f,
    color: vec3f,
    relief: f32,
    level_center: vec2f,
    level_reach: vec2f,
    least: vec2f,
    most: vec2f,
    grid_center: vec2f,
    grid_step: vec2f,
    pond_center: vec2f,
    pond_reach: vec2f,
    // 0 if there is no pond.
    shore_reach: vec2f,
    sink: f32,
    bank: f32,
}

struct Look {
    sun: vec3f,
    lit: u32,
    background: vec3f,
    mist_density: f32,
    shade_tint: vec3f,
    mist_start: f32,
    light_tint: vec3f,
    saturation: f32,
    line_color: vec3f,
    line_width: f32,
    // One less than the number of bands.
    toon_steps: f32,
    toon_cut: f32,
    toon_noise: f32,
    toon_noise_scale: f32,
    // The size here of one pixel of a picture whose shorter side is 1080.
    pixel: f32,
    // 0 in a transparent picture, and otherwise 1.
    backdrop_alpha: f32,
    // 1 where everything is painted in ink alone.
    brushwork: f32,
    swell: f32,
    gold: vec3f,
    creases: f32,
    // That of streams and of a flat pond.
    water: vec3f,
    // The height in metres of the scene's own picture, at its target.
    span: f32,
    crease_color: vec3f,
    host_size: f32,
    // These two and the last are the hour's, as in `palette/hours.rs`.
    daylight: vec3f,
    gleam: f32,
    // How unevenly the host's colours are laid.
    pooling: f32,
    @size(12) day_saturation: f32,
}

struct HostMotion {
    // How far it has gone. `globals.host_position` has that already.
    travel: vec3f,
    is_posed: u32,
    heading: vec2f,
    // Half its length along that, and half its width.
    radii: vec2f,
    // How far behind it grass is still parted; 0 if it does not travel.
    @size(16) wake: f32,
}

struct Weather {
    snow: vec3f,
    // These three are from 0 to 1.
    lying: f32,
    snow_shade: vec3f,
    ice: f32,
    ring: vec3f,
    rain: f32,
    // The lives of rings that have gone by, and how many there are before they repeat.
    @size(16) rings: vec2f,
}

// Banks of mist lie in the axes of the scene's own view at time 0, so they stay put when the camera moves.
struct Banks {
    origin: vec3f,
    amount: f32,
    // Each is divided by `look.span`.
    right: vec3f,
    seed: f32,
    up: vec3f,
    ground: f32,
    ahead: vec3f,
    // The middle of the host, and one over the radii of the room that it keeps.
    host: vec3f,
    host_scale: vec3f,
}

// Places are in the picture's heights, from its top left.
struct Sky {
    wash: vec3f,
    wash_strength: f32,
    ridge: vec3f,
    ridges: f32,
    moon_color: vec3f,
    moon_radius: f32,
    halo_color: vec3f,
    halo_strength: f32,
    glow: vec3f,
    glow_strength: f32,
    moon: vec2f,
    // The target's top left.
    corner: vec2f,
    halo: vec2f,
    halo_scale: vec2f,
    pixel: f32,
    horizon: f32,
    // How far the ridges have slid, as the camera turns.
    pan: f32,
    // 0 if it is all the background's colour.
    is_painted: u32,
    @size(16) moon_strength: f32,
}

struct Wash {
    color: vec3f,
    strength: f32,
    contour_color: vec3f,
    contour_strength: f32,
    blur: f32,
    start: f32,
    softness: f32,
    bleed: f32,
    mottle: f32,
    noise_scale: f32,
    contour_at: f32,
    contour_width: f32,
    wobble: f32,
    contour_scale: f32,
}

struct ShadowMap {
    center: vec3f,
    // One over half its side; 0 if the map is empty.
    scale: f32,
    corner: vec2f,
    depth_scale: f32,
    texel: f32,
}

struct Shadows {
    right: vec3f,
    // As a share of a map's side.
    map_texel: f32,
    up: vec3f,
    // As a share of the texture's.
    map_height: f32,
    host: ShadowMap,
    plants: ShadowMap,
    near_props: ShadowMap,
    far_props: ShadowMap,
}

struct Grass {
    clumps: Lattice,
    bands: Lattice,
    width_gains: vec4f,
    tip_gains: vec4f,
    density_transform: vec4f,
    root_color: vec3f,
    width: f32,
    tip_color: vec3f,
    taper: f32,
    dry_color: vec3f,
    arch: f32,
    far_color: vec3f,
    droop: f32,
    height: vec2f,
    tone: vec2f,
    block_size: vec2f,
    focus: vec2f,
    least: vec2f,
    most: vec2f,
    // 0 if the meadow has fixed bounds.
    radius: f32,
    plain_distance: f32,
    flutter: f32,
    clumping: f32,
    gather: f32,
    band_strength: f32,
    sheen: f32,
    fade: f32,
    tip_power: f32,
    stray_slots: u32,
    stray_chance: f32,
    // How much of the ground's own colour the meadow replaces; 0 if there is no meadow.
    cover: f32,
    bare: f32,
    // 1 if the meadow has a clearing, bare bands or a density map.
    is_patchy: u32,
    // The lushness below which tufts stand on bare ground.
    turf_from: f32,
}

struct Globals {
    eye: vec3f,
    focal: f32,
    origin: vec3f,
    growth: f32,
    host_position: vec3f,
    // 1, or 0 in an orthographic view. Only that has the next two: the way to the viewer, and the distance at which
    // everything is taken to be.
    perspective: f32,
    toward_viewer: vec3f,
    fixed_distance: f32,
    host: HostMotion,
    look: Look,
    weather: Weather,
    banks: Banks,
    sky: Sky,
    wash: Wash,
    wind: Wind,
    terrain: Terrain,
    shadows: Shadows,
    grass: Grass,
}

@group(0) @binding(0) var<uniform> globals: Globals;
// The camera's in a colour pass, and the sun's in a shadow pass.
@group(0) @binding(1) var<uniform> clip_from_local: mat4x4f;
@group(0) @binding(2) var gust_texture: texture_2d<f32>;
@group(0) @binding(3) var gust_sampler: sampler;
@group(0) @binding(4) var clearing_texture: texture_2d<f32>;
@group(0) @binding(5) var room_sampler: sampler;
@group(0) @binding(6) var shadow_atlas: texture_depth_2d;
@group(0) @binding(7) var shadow_sampler: sampler_comparison;
@group(0) @binding(8) var grain_texture: texture_2d<f32>;
@group(0) @binding(9) var grain_sampler: sampler;
@group(0) @binding(10) var shore_texture: texture_2d<f32>;
@group(0) @binding(11) var height_texture: texture_2d<f32>;
@group(0) @binding(12) var density_texture: texture_2d<f32>;
@group(0) @binding(13) var parting_texture: texture_2d<f32>;
@group(0) @binding(14) var pose_texture: texture_2d<u32>;
