// Reads the shadow maps. Every result runs from 0 in full shadow to 1 in the sun.

import package::shared::globals::{globals, shadow_atlas, shadow_sampler, ShadowMap};

// A surface that may be in shadow, in the sun's axes.
struct Receiver {
    position: vec3f,
    normal: vec3f,
    // Points take one sample; surfaces take several, to smooth the texels.
    smoothed: bool,
}

fn in_sun_axes(vector: vec3f) -> vec3f {
    return vec3f(dot(vector, globals.shadows.right), dot(vector, globals.shadows.up), dot(vector, globals.look.sun));
}

fn point_receiver(position: vec3f) -> Receiver {
    return Receiver(in_sun_axes(position), vec3f(0.0), false);
}

fn surface_receiver(position: vec3f, normal: vec3f) -> Receiver {
    return Receiver(in_sun_axes(position), in_sun_axes(normal), true);
}

// 1 well inside a map, falling to 0 just short of its edge.
fn map_weight(map: ShadowMap, receiver: Receiver) -> f32 {
    let across = abs(receiver.position.xy - map.center.xy) * map.scale;
    return select(saturate((0.97 - max(across.x, across.y)) * 10.0), 0.0, map.scale == 0.0);
}

fn read_map(map: ShadowMap, receiver: Receiver) -> f32 {
    let offset = receiver.position + receiver.normal * (2.0 * map.texel) - map.center;
    let map_size = vec2f(0.5, globals.shadows.map_height);
    let uv = (map.corner + 0.5 + clamp(offset.xy * map.scale, vec2f(-0.98), vec2f(0.98)) * vec2f(0.5, -0.5)) * map_size;
    let depth = saturate(0.5 - offset.z * map.depth_scale);
    if !receiver.smoothed {
        return textureSampleCompareLevel(shadow_atlas, shadow_sampler, uv, depth);
    }
    let step = vec2f(1.1, 0.45) * globals.shadows.map_texel * map_size;
    let turned = vec2f(-0.45, 1.1) * globals.shadows.map_texel * map_size;
    return 0.25 * (textureSampleCompareLevel(shadow_atlas, shadow_sampler, uv + step, depth)
        + textureSampleCompareLevel(shadow_atlas, shadow_sampler, uv - step, depth)
        + textureSampleCompareLevel(shadow_atlas, shadow_sampler, uv + turned, depth)
        + textureSampleCompareLevel(shadow_atlas, shadow_sampler, uv - turned, depth));
}

// A map's answer, giving way to `outside` at its edge.
fn map_light(map: ShadowMap, receiver: Receiver, outside: f32) -> f32 {
    let weight = map_weight(map, receiver);
    if weight == 0.0 {
        return outside;
    }
    return mix(outside, read_map(map, receiver), weight);
}

fn light_past_props(receiver: Receiver) -> f32 {
    let shadows = globals.shadows;
    var far = 1.0;
    if map_weight(shadows.near_props, receiver) < 1.0 {
        far = map_light(shadows.far_props, receiver, 1.0);
    }
    return map_light(shadows.near_props, receiver, far);
}

// Past the host and the props.
fn light_past_solids(receiver: Receiver) -> f32 {
    return min(map_light(globals.shadows.host, receiver, 1.0), light_past_props(receiver));
}

fn light_past_everything(receiver: Receiver) -> f32 {
    return min(light_past_solids(receiver), map_light(globals.shadows.plants, receiver, 1.0));
}
