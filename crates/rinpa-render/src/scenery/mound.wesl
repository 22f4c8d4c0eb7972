// A mound of malachite: deepest along its crest, brushed along its contours, and dissolving into the ground at its foot.

import package::scenery::paint::{clip_on_land, scenery};
import package::shadow::sample::{light_past_solids, point_receiver};
import package::shared::camera::toward_eye;
import package::shared::globals::globals;
import package::shared::grain::grain_tile;
import package::shared::light::mist_at;
import package::shared::pigment::{dabs, inked_ground, pooled};

struct MoundPoint {
    @builtin(position) clip: vec4f,
    // Where its marks are laid; then how far towards the viewer it is, and how far out, where its rim is at 1.
    @location(0) place: vec4f,
    // Its tone, sunlight and mist.
    @location(1) light: vec3f,
}

@vertex
fn mound_vertex(@location(0) place: vec4f, @location(1) own: vec3f) -> MoundPoint {
    let position = scenery.center + place.xyz;
    let toward = normalize(toward_eye(position).xz + vec2f(0.0, 1e-6));
    // Marks are laid as the scene's own view sees them, so that they are round in it and stay put in any other.
    let laid = (position - globals.banks.origin) * mat2x3f(globals.banks.right, globals.banks.up);
    let light = vec3f(own.z, light_past_solids(point_receiver(position + vec3f(0.0, 0.02 * place.w, 0.0))), mist_at(position));
    return MoundPoint(clip_on_land(position, 1.8), vec4f(laid, dot(own.xy, toward), length(own.xy)), light);
}

@fragment
fn mound_fragment(point: MoundPoint) -> @location(0) vec4f {
    let at = point.place.xy + 7.0 * point.light.x;
    let broad = grain_tile(at * vec2f(0.25, 0.5));
    let brushed = grain_tile(vec2f(at.x * 0.35, point.place.w * 0.9 + at.y * 1.2)).x;
    let grit = grain_tile(at * 11.0).x;
    let down = point.place.z + 0.25 * broad.x;

    var root = mix(scenery.mound_deep, scenery.mound_body, smoothstep(-0.85, 0.1, down + 0.3 * (point.light.x - 0.5)));
    root = mix(root, scenery.mound_pale, 0.75 * smoothstep(0.1, 1.1, down));
    let pool = pooled(broad.x + 0.35 * brushed - 0.2);
    root = mix(root, scenery.mound_deep, 0.14 * pool.x + 0.08 * pool.y) * (1.0 + 0.09 * brushed + 0.1 * grit);
    let dab = dabs(at * vec2f(70.0, 95.0), 2.2 * (broad.y - 0.28) - 0.25 * down);
    root = mix(root, scenery.mound_deep * 0.55, 0.8 * dab.x);
    let mineral = root * root * mix(globals.look.shade_tint, vec3f(1.0), point.light.y);
    let wash = inked_ground(scenery.mound_deep * scenery.mound_deep, 0.4 * (1.0 - smoothstep(-0.9, 0.3, down + 0.3 * brushed)) + 0.6 * dab.x);

    let foot = point.place.z * point.place.w * point.place.w;
    let cover = 1.0 - smoothstep(0.42, 0.95, foot + (0.35 * grit + 0.15 * brushed) * saturate(6.0 - 6.0 * point.place.w));
    let opacity = min(cover, saturate(1.0 - 14.0 * (point.place.w - 0.93) * smoothstep(0.1, 0.45, point.place.z)));
    // Mist thins it, so that what is behind shows through.
    return vec4f(mix(mineral, wash, globals.look.brushwork), 1.0) * opacity * (1.0 - point.light.z);
}
