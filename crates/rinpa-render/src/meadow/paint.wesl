// The colour of grass. Blades are painted at their rows and never per pixel: they are slivers, so a
// fragment shader would run several times for each pixel that shows.
//
// With distance a blade gives up its own colour and light for `field_color`, which depends only on
// the place. The ground does the same, so far grass neither shimmers nor ends.

import package::meadow::blade::{at_level, Blade, blade_tangent, density_at, dryness_of, edge_at, past_bare_bands};
import package::shadow::sample::{light_past_solids, point_receiver};
import package::shared::camera::toward_eye;
import package::shared::globals::globals;
import package::shared::grain::{Footprint, grain_laid};
import package::shared::light::{mist_at, misted_solid, tinted};
import package::shared::noise::noise;
import package::shared::terrain::clearing_at;
import package::shared::wind::{gust_of, wind_push};

// How much of the pale underside a push turns up.
fn sheen_of(push: f32) -> f32 {
    return globals.grass.sheen * gust_of(push);
}

fn field_color(dryness: f32, push: f32) -> vec3f {
    let grass = globals.grass;
    return mix(grass.far_color, grass.dry_color, saturate(0.9 * dryness + 0.45 * sheen_of(push)));
}

// How much a place keeps of its blades' own colours, and of its clumps'.
fn kept_at(position: vec3f) -> vec2f {
    let grass = globals.grass;
    let heights_away = length(toward_eye(position)) / max(grass.height.y, 0.3);
    let kept = 1.0 - grass.fade * smoothstep(vec2f(4.0, 18.0), vec2f(32.0, 44.0), vec2f(heights_away));
    let within_edge = 1.0 - smoothstep(vec2f(0.5, 0.7), vec2f(0.85, 1.0), vec2f(edge_at(position.xz)));
    return min(vec2f(kept.x * kept.y, kept.y), within_edge);
}

// What is the same all along one blade.
struct BladePaint {
    low: vec3f,
    high: vec3f,
    field: vec3f,
    field_at_tip: vec3f,
    merged: f32,
    tip_gain: f32,
}

fn mix_paint(blade: Blade) -> BladePaint {
    let grass = globals.grass;
    let tone = mix(grass.tone.x, grass.tone.y, blade.tone);
    let pale = saturate(0.85 * blade.dryness + 0.6 * sheen_of(blade.push) + 0.5 * (blade.clump_tone - 0.5));
    var paint: BladePaint;
    let kept = kept_at(blade.root);
    let of_clump = field_color(blade.dryness, blade.push) * (0.82 + 0.36 * blade.clump_tone);
    paint.field = mix(field_color(dryness_of(blade.band), blade.push), of_clump, kept.y);
    paint.field_at_tip = paint.field;
    if kept.y < 1.0 {
        // A far tip takes the colour of the field behind it, and so can sway across it unseen.
        let sight = -toward_eye(blade.root);
        let behind = sight.xz * min(blade.height / max(-sight.y, 0.01), 3.0 / length(sight));
        let state = turf_state(blade.root.xz + blade.bend.xz * blade.height + behind);
        paint.field_at_tip = mix(field_color(dryness_of(state.x), state.y), of_clump, kept.y);
    }
    paint.low = mix(grass.root_color, paint.field, max(0.45 * blade.dryness, 0.6 * blade.exposure)) * tone;
    paint.high = mix(grass.tip_color, grass.dry_color, pale) * tone;
    paint.merged = 1.0 - kept.x;
    paint.tip_gain = at_level(grass.tip_gains, blade.level);
    if blade.is_stray {
        paint.low = mix(grass.dry_color, grass.root_color, 0.35);
        paint.high = mix(grass.dry_color, vec3f(1.0), 0.36);
        paint.merged = smoothstep(0.3, 0.85, edge_at(blade.root.xz));
    }
    return paint;
}

fn blade_color(blade: Blade, paint: BladePaint, along: f32, position: vec3f) -> vec4f {
    let ramp = pow(max(along, 1e-4), globals.grass.tip_power) * paint.tip_gain;
    let tip_share = select(ramp, smoothstep(0.62, 0.8, along), blade.is_stray);
    // The middle of a blade takes the field's colour, which joins blades into masses.
    let body = mix(paint.low, paint.field, globals.grass.fade * along);
    var color = mix(mix(body, paint.high, tip_share), mix(paint.field, paint.field_at_tip, along), paint.merged);
    if globals.look.lit != 0u {
        let normal = normalize(cross(blade_tangent(blade, along), vec3f(blade.across.x, 0.0, blade.across.y)));
        // Light comes through a blade, so either face counts.
        let facing = abs(dot(normal, globals.look.sun)) + globals.look.toon_noise * (blade.tone - 0.5);
        // A hard step would make whole blades blink as they sway.
        let banded = smoothstep(-0.25, 0.1, facing - globals.look.toon_cut);
        let own_light = mix(banded, 1.0, max(paint.merged, f32(blade.is_stray)));
        color = tinted(color, own_light * light_past_solids(point_receiver(position)));
    }
    return misted_solid(color, mist_at(position));
}

// What `turf` needs of the bands and the wind. Both are broad enough to take at the ground's vertices.
fn turf_state(point: vec2f) -> vec2f {
    return vec2f(noise(globals.grass.bands, point), length(wind_push(point)));
}

// The ground's colour where there may be a meadow on it. Most of a picture is ground, and most ground needs few of
// these steps.
fn turf(position: vec3f, footprint: Footprint, state: vec2f, bare: vec3f) -> vec3f {
    let grass = globals.grass;
    if grass.cover == 0.0 || any(position.xz < grass.least) || any(position.xz > grass.most) {
        return bare;
    }
    // Grain that changes fastest with height lies in strokes along the contours.
    // It shows only where blades have ended, since they would flicker against it.
    let edge = edge_at(position.xz);
    var stroke = 0.0;
    if edge > 0.7 {
        stroke = smoothstep(0.7, 1.0, edge) * grain_laid(position, footprint, mat3x2f(1.0, 0.0, 9.0, 13.0, 0.0, 1.0), 0.25).x;
    }
    var lush = 1.0;
    if grass.is_patchy != 0u {
        lush = saturate((clearing_at(position.xz).y - grass.turf_from) / (1.0 - grass.turf_from)) * sqrt(density_at(position.xz));
        if lush > 0.0 {
            lush *= past_bare_bands(noise(grass.bands, position.xz) * (1.0 - smoothstep(2.0, 4.0, edge)) + 0.3 * stroke);
        }
        if lush == 0.0 {
            return bare;
        }
    }
    let wash = smoothstep(vec2f(-0.22, 0.12), vec2f(-0.16, 0.18), vec2f(stroke));
    let dryness = dryness_of(state.x + 0.3 * stroke);
    let field = field_color(dryness, state.y) * (0.91 + 0.09 * (wash.x + wash.y));
    let under = mix(grass.root_color, field, 0.15 + 0.45 * dryness);
    var color = mix(field, under, kept_at(position).x);
    if lush < 1.0 {
        // A thin wash runs out ahead of the grass, and the ground darkens only where that has closed over it.
        let bled = lush + grain_laid(position, footprint, mat3x2f(0.5, 0.0, 0.0, 0.0, 0.0, 1.0), 1.5).x * lush * (1.0 - lush) * 1.6;
        let washed = mix(bare, field, 0.22 * smoothstep(0.24, 0.28, bled) + 0.2 * smoothstep(0.5, 0.55, bled) + 0.4 * smoothstep(0.5, 0.95, bled));
        color = mix(washed, color, smoothstep(0.9, 1.0, min(bled, lush)));
    }
    return mix(bare, color, grass.cover);
}
