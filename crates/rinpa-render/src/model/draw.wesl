// The host and the props, in flat bands of light.

import package::model::sway::{Site, swayed, turned};
import package::shadow::sample::{light_past_everything, light_past_solids, point_receiver, surface_receiver};
import package::shared::camera::toward_eye;
import package::shared::globals::{clip_from_local, globals};
import package::shared::grain::{grain_on_surface, grain_tile};
import package::shared::light::{bands_of, desaturated, in_daylight, mist_at, misted, misted_solid, solidity, stepped_bands_of, tinted};
import package::shared::pigment::{above_zero, inked_ground, pooled, solid_grain};
import package::shared::ride::{posed_position, posed_turn};
import package::shared::weather::{snow_depth, under_snow};

struct Surface {
    tint: vec3f,
    // Below this alpha the surface is cut away, or left for blending.
    cutoff: f32,
    emission: vec3f,
    shadow_cutoff: f32,
    // A prop has neither dirt nor `pale`.
    dirt: f32,
    dirt_height: f32,
    pale: f32,
    // The height of the ground under it.
    foot: f32,
    // 0 where the tint takes the place of the texture.
    textured: f32,
    // 1 if its folds and highlights are painted.
    @size(12) modelled: f32,
}

@group(1) @binding(0) var<uniform> surface: Surface;
@group(1) @binding(1) var surface_texture: texture_2d<f32>;
@group(1) @binding(2) var surface_sampler: sampler;
@group(1) @binding(3) var emission_texture: texture_2d<f32>;
@group(1) @binding(4) var emission_sampler: sampler;

struct Vertex {
    @builtin(vertex_index) index: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec4f,
    // The colour's, and then the emission's.
    @location(2) uv: vec4f,
    @location(3) color: vec4f,
    @location(4) weights: vec4f,
}

struct ModelPoint {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // The last is how deep in a fold it lies.
    @location(1) normal: vec4f,
    @location(2) @interpolate(perspective, centroid) uv: vec4f,
    @location(3) @interpolate(perspective, centroid) color: vec4f,
    // Where it would be if the host did not move. Marks are laid by that, so that they stay on it.
    @location(4) rest: vec3f,
}

fn is_posed(site: Site) -> bool {
    return globals.host.is_posed != 0u && site.motion.w == 0.0;
}

fn placed(vertex: Vertex, site: Site) -> vec3f {
    if is_posed(site) {
        return globals.host_position + posed_position(vertex.index);
    }
    return swayed(site, vertex.position, vertex.weights.xyz);
}

@vertex
fn model_vertex(vertex: Vertex, site: Site) -> ModelPoint {
    let position = placed(vertex, site);
    var normal = turned(site, vertex.normal.xyz);
    if is_posed(site) {
        normal = posed_turn(vertex.index) * normal;
    }
    let rest = select(position, vertex.position, site.motion.w == 0.0);
    return ModelPoint(clip_from_local * vec4f(position, 1.0), position, vec4f(normal, vertex.normal.w), vertex.uv, vertex.color, rest);
}

@vertex
fn model_shadow(vertex: Vertex, site: Site) -> @builtin(position) vec4f {
    return clip_from_local * vec4f(placed(vertex, site), 1.0);
}

fn albedo_at(point: ModelPoint) -> vec4f {
    return vec4f(surface.tint, 1.0) * point.color * mix(vec4f(1.0), textureSample(surface_texture, surface_sampler, point.uv.xy), surface.textured);
}

// Emission takes the place of lit paint as it brightens. Too bright a light keeps its hue.
fn glowing(lit: vec3f, uv: vec2f) -> vec3f {
    if all(surface.emission == vec3f(0.0)) {
        return lit;
    }
    let light = surface.emission * textureSample(emission_texture, emission_sampler, uv).rgb;
    let brightest = max(light.r, max(light.g, light.b));
    return lit * saturate(1.0 - brightest) + desaturated(light / max(brightest, 1.0));
}

// Middle tones rise most, colours soften, black becomes a dark slate, and white an ivory that leaves
// the brightest note to the flowers.
fn thinned_paint(color: vec3f, amount: f32) -> vec3f {
    let grey = vec3f(dot(color, vec3f(0.3, 0.6, 0.1)));
    let softened = mix(color, grey, 0.45 * amount) + amount * vec3f(0.003, 0.004, 0.008);
    let lifted = 1.0 - pow(max(1.0 - softened, vec3f(1e-6)), 1.0 + 8.5 * amount * (1.0 - grey));
    return lifted * mix(vec3f(1.0), vec3f(0.85, 0.82, 0.76), amount);
}

// No flat colour is laid on evenly. A second coat pools along the edges, and the ground glows through where it is thin.
fn pooled_on_host(color: vec3f, rest: vec3f, turning: f32) -> vec3f {
    let place = rest / globals.look.host_size;
    let broad = solid_grain(place * 0.42).x;
    let brushed = grain_tile(vec2f(dot(place, vec3f(2.6, 0.5, 2.1)), dot(place, vec3f(0.2, 0.55, -0.15))) + 0.1 * broad).x;
    let wet = 1.1 * broad + 0.4 * brushed + 0.55 * turning - 0.06;
    let pool = pooled(wet);
    let hue = color / max(max(color.r, color.g), max(color.b, 1e-4));
    // White would only look soiled, so it takes less.
    let coat = (0.42 * smoothstep(-0.25, 0.5, wet) + 0.2 * pool.x + 0.1 * pool.y) * (1.0 - 0.7 * min(color.r, color.b));
    let coated = color * mix(vec3f(1.0), hue * vec3f(0.56, 0.53, 0.47), coat);
    // Black would look rusty, so it stays thick.
    let thin = smoothstep(0.1, -0.45, wet + 0.3 * brushed) * smoothstep(0.0, 0.25, max(color.r, max(color.g, color.b)));
    let root = mix(sqrt(coated), sqrt(globals.look.background), 0.3 * thin);
    return root * root;
}

// What a painter adds so that one flat colour keeps its form: a wash inside the outline, ink in the folds, and on
// anything dark a gleam and a paler top.
fn with_form(color: vec3f, point: ModelPoint, normal: vec3f, noise: f32) -> vec3f {
    let look = globals.look;
    let to_eye = normalize(toward_eye(point.position));
    let dark = 1.0 - smoothstep(0.0, 0.09, dot(color, vec3f(0.3, 0.6, 0.1)));
    let turning = 1.0 - smoothstep(0.1, 0.75, abs(dot(normal, to_eye)) + 0.2 * noise + 0.3 * dot(normal, look.sun));
    let fold = point.normal.w * (1.0 + 0.7 * noise);
    let line = above_zero(fold - 0.42) * (0.55 + 0.45 * smoothstep(0.42, 0.7, fold));
    var laid = color;
    if look.pooling > 0.0 {
        laid = mix(color, pooled_on_host(color, point.rest, turning), look.creases * look.pooling);
    }
    let washed = laid * mix(vec3f(1.0), look.shade_tint * look.shade_tint, look.creases * saturate(0.5 * turning + 1.6 * fold));
    let gleam = dot(normal, normalize(look.sun + to_eye)) + 0.02 * noise;
    let lifted = 0.05 * saturate(dot(normal, look.sun)) + 0.05 * smoothstep(0.75, 1.0, gleam) + 0.1 * above_zero(gleam - 0.975) * saturate(40.0 * length(fwidth(normal)));
    return mix(washed + vec3f(0.8, 0.9, 1.1) * (lifted * dark * look.creases), look.crease_color, 0.8 * line * look.creases);
}

// In ink, whites are bare paper, and the rest is washes that pool and run dry.
fn in_ink(color: vec3f, point: ModelPoint, sunlight: f32) -> vec3f {
    let place = point.rest / globals.look.host_size;
    let wet = solid_grain(place * 0.55).x;
    let dry = grain_tile(vec2f(dot(place, vec3f(1.6, 3.2, 1.3)), dot(place, vec3f(0.3, -0.2, 0.25)))).x;
    let tone = 0.9 - sqrt(dot(color, vec3f(0.3, 0.6, 0.1))) + 0.07 * (1.0 - sunlight);
    let pool = pooled(tone + 0.45 * wet - 0.3);
    let density = tone * (0.8 + 0.7 * wet + 0.5 * dry) + 0.1 * pool.x + 0.07 * pool.y;
    return mix(inked_ground(globals.look.line_color, density), color, saturate(-5.0 * density));
}

fn paint_model(point: ModelPoint, front: bool) -> vec4f {
    let albedo = albedo_at(point);
    let look = globals.look;
    let normal = normalize(point.normal.xyz) * select(-1.0, 1.0, front);
    let noise = grain_on_surface(point.rest, normal, look.toon_noise_scale).x;
    // Noise roughens an edge of shade. On a flat face there is none, and it would only make blotches.
    let curvature = length(fwidth(normal)) / max(length(fwidth(point.position)), 1e-9);
    let facing = bands_of(dot(normal, look.sun) + 2.0 * look.toon_noise * noise * saturate(curvature * 4.0), look.toon_cut);
    let past_casters = light_past_everything(surface_receiver(point.position, normal));
    let roughness = 4.0 * look.toon_noise * noise * past_casters * (1.0 - past_casters);
    let unshadowed = smoothstep(0.3, 0.7, past_casters + roughness);
    let dirt = surface.dirt * smoothstep(0.0, 1.0, 1.0 - (point.rest.y - surface.foot) / surface.dirt_height + 0.2 * noise);
    let thinned = thinned_paint(albedo.rgb, surface.pale);
    let soiled = in_daylight(desaturated(thinned)) * mix(vec3f(1.0), sqrt(globals.wash.color), dirt);
    var color = tinted(soiled, min(facing, unshadowed));
    if surface.modelled > 0.0 && look.lit != 0u {
        color = with_form(color, point, normal, noise);
        if look.brushwork > 0.0 {
            color = mix(color, in_ink(color, point, min(facing, unshadowed)), look.brushwork);
        }
    }
    if globals.weather.lying > 0.0 {
        color = under_snow(color, snow_depth(normal.y, solid_grain(point.rest * 0.9 / look.host_size).x));
    }
    return vec4f(misted(glowing(color, point.uv.zw), mist_at(point.position)), albedo.a);
}

@fragment
fn model_opaque(point: ModelPoint, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return vec4f(paint_model(point, front).rgb, solidity(mist_at(point.position)));
}

@fragment
fn model_cut(point: ModelPoint, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let color = paint_model(point, front);
    if color.a < surface.cutoff {
        discard;
    }
    return vec4f(color.rgb, solidity(mist_at(point.position)));
}

@fragment
fn model_blended(point: ModelPoint, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let color = paint_model(point, front);
    return vec4f(color.rgb * color.a, color.a);
}

@fragment
fn model_cut_shadow(point: ModelPoint) {
    if albedo_at(point).a < surface.shadow_cutoff {
        discard;
    }
}

// Leaves are small and lie many deep, so each is painted at its corners and not at its pixels.
struct LeafPoint {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(perspective, centroid) color: vec4f,
}

@vertex
fn foliage_vertex(vertex: Vertex, site: Site) -> LeafPoint {
    let position = placed(vertex, site);
    let albedo = surface.tint * vertex.color.rgb * textureSampleLevel(surface_texture, surface_sampler, vertex.uv.xy, 0.0).rgb;
    let facing = stepped_bands_of(dot(turned(site, vertex.normal.xyz), globals.look.sun), globals.look.toon_cut);
    // Asked a little sunward, so that only the leaves well above it shade it.
    let sunlight = facing * light_past_solids(point_receiver(position + globals.look.sun * 0.15));
    let snow = smoothstep(0.0, 0.3, snow_depth(turned(site, vertex.normal.xyz).y, 0.0));
    let color = misted_solid(mix(tinted(in_daylight(desaturated(albedo)), sunlight), globals.weather.snow, snow), mist_at(position));
    return LeafPoint(clip_from_local * vec4f(position, 1.0), color);
}

@fragment
fn foliage_fragment(point: LeafPoint) -> @location(0) vec4f {
    return point.color;
}
