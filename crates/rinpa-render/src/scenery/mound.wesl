// A mound of malachite: deepest along its crest, brushed along its contours, and paler at its foot.

import package::scenery::paint::{clip_on_land, scenery};
import package::shadow::sample::{light_past_solids, point_receiver};
import package::shared::camera::toward_eye;
import package::shared::globals::globals;
import package::shared::grain::grain_tile;
import package::shared::light::{mist_at, misted_solid};
import package::shared::pigment::{dabs, grit_at, inked_ground, pooled};

struct MoundPoint {
    @builtin(position) clip: vec4f,
    // Where its marks are laid; then how far towards the viewer it is, and how far out, where its rim is at 1.
    @location(0) place: vec4f,
    // Its tone, sunlight, mist and dryness.
    @location(1) light: vec4f,
}

@vertex
fn mound_vertex(@location(0) place: vec4f, @location(1) own: vec4f) -> MoundPoint {
    let position = scenery.center + place.xyz;
    let toward = normalize(toward_eye(position).xz + vec2f(0.0, 1e-6));
    // Marks are laid as the scene's own view sees them, so that they are round in it and stay put in any other.
    let laid = (position - globals.banks.origin) * mat2x3f(globals.banks.right, globals.banks.up);
    let light = vec4f(own.z, light_past_solids(point_receiver(position + vec3f(0.0, 0.02 * place.w, 0.0))), mist_at(position), own.w);
    return MoundPoint(clip_on_land(position, 1.8), vec4f(laid, dot(own.xy, toward), length(own.xy)), light);
}

@fragment
fn mound_fragment(point: MoundPoint) -> @location(0) vec4f {
    let at = point.place.xy + 7.0 * point.light.x;
    let broad = grain_tile(at * vec2f(0.25, 0.5));
    let brushed = grain_tile(vec2f(at.x * 0.22, point.place.w * 0.55 + at.y * 1.1)).x;
    let grit = grit_at(at);
    let down = point.place.z + 0.25 * broad.x;

    var root = mix(scenery.mound_deep, scenery.mound_body, smoothstep(-1.15, -0.15, down + 0.55 * brushed + 0.5 * (point.light.x - 0.5)));
    root = mix(root, scenery.mound_pale, 0.6 * smoothstep(-0.1, 1.0, down + 0.5 * brushed));
    let pool = pooled(broad.x + 0.5 * brushed - 0.16);
    root = mix(root, scenery.mound_deep, 0.3 * pool.x + 0.14 * pool.y) * (1.0 + 0.12 * brushed + 0.16 * grit);
    // It is laid thinly in places, where the ground glows through.
    let mottled = grain_tile(at * vec2f(0.9, 2.4) + 0.15 * broad);
    root = mix(root, sqrt(globals.look.background), 0.2 * smoothstep(-0.15, 0.75, 0.8 * mottled.x - 0.7 * broad.x + 0.5 * brushed + 0.45 * grit));
    let dab = dabs(at * vec2f(50.0, 80.0) + 7.0 * broad + 2.0 * brushed, min(1.3 * (mottled.y - 0.3) + 0.6 * brushed - 0.2 * point.place.z, 0.35));
    root = mix(root, scenery.mound_deep * 0.6, 0.7 * dab.x);
    // Gold dust lies along its foot.
    let sprinkled = 0.75 * point.place.z * point.place.w + 0.7 * grain_tile(at * vec2f(0.3, 1.6)).y + 0.3 * brushed;
    let dust = smoothstep(0.0, 0.7, sprinkled + 0.25 * grit + 0.8 * grain_tile(mat2x2f(37.0, 23.0, -23.0, 37.0) * at).y - 0.42);
    // At its near edge the brush runs dry, or it would be an island. In water it may be one.
    let dragged = 0.5 * grain_tile(at * vec2f(0.45, 5.0)).x + 0.3 * broad.y + 0.3 * brushed + 0.55 * grit;
    let thinned = smoothstep(0.56, 0.92, point.place.z * point.place.w * point.light.w + 0.6 * dragged * (1.0 - point.place.w * point.place.w * point.light.w));
    root = mix(root, sqrt(globals.look.background), thinned);
    let mineral = mix(root * root, globals.look.background, 0.55 * dust) * mix(globals.look.shade_tint, vec3f(1.0), point.light.y);
    let density = 0.34 * (1.0 - smoothstep(-0.95, 0.1, down + 0.4 * brushed));
    let wash = inked_ground(scenery.mound_deep * scenery.mound_deep, density * (1.0 + 2.0 * dab.x));
    return misted_solid(mix(mineral, wash, globals.look.brushwork), point.light.z);
}
