// The surface. It is opaque: the floor and the koi, shifted by the ripples, then shadows and foam.
// It may fill the picture, so whatever can be is worked out before, and this only reads the results.

import package::pond::pond::{clip_on_pond, pond, waver_at};
import package::pond::shade::{heights_along, past_ramp, shade_of_garden, shaded};
import package::shared::light::{mist_at, misted_solid};
import package::shared::pigment::flat_water;
import package::shared::weather::weathered_water;

@group(3) @binding(0) var foam_texture: texture_2d<f32>;
@group(3) @binding(1) var floor_texture: texture_2d<f32>;
@group(3) @binding(2) var beneath_texture: texture_2d<f32>;
@group(3) @binding(3) var beneath_sampler: sampler;

// A ripple shifts what lies beneath this many times as far as calm water does. As in `targets.rs`.
const ROUGHEST: f32 = 5.0;

struct WaterPoint {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
}

@vertex
fn water_vertex(@location(0) place: vec2f) -> WaterPoint {
    return WaterPoint(clip_on_pond(vec3f(place.x, 0.0, place.y), 1.0), place);
}

@fragment
fn water_fragment(point: WaterPoint) -> @location(0) vec4f {
    let position = vec3f(point.place.x, 0.0, point.place.y);
    let pixel = point.clip.xy - pond.window;
    let ripples = textureLoad(foam_texture, vec2u(pixel), 0);
    let waver = waver_at(point.place);
    let shift = waver * (pond.refraction * (1.0 + (ROUGHEST - 1.0) * ripples.g));
    let uv = (pixel + pond.margin + shift) * pond.beneath_texel;
    let koi = textureSampleLevel(beneath_texture, beneath_sampler, uv, 0.0);
    var bottom = textureSampleLevel(floor_texture, beneath_sampler, uv, 0.0).rgb;
    if pond.is_flat != 0u {
        bottom = flat_water(pond.middle.xz + point.place);
    }
    let beneath = bottom * (1.0 - koi.a) + koi.rgb;

    // Read as if from a little way down, so that a pad's shadow shows beside it.
    let casters = heights_along(vec3f(position.x, -0.022, position.z), vec2f(0.0));
    let shade = max(past_ramp(max(casters.b, casters.a), 0.06), shade_of_garden(position + 0.01 * vec3f(waver.x, 0.0, waver.y)));
    let color = mix(shaded(beneath, 0.7 * shade), pond.foam, ripples.r);
    return misted_solid(weathered_water(color, pond.middle.xz + point.place), mist_at(pond.middle + position));
}
