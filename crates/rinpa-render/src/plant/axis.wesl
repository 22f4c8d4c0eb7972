// Stems, trunks and twigs. Each segment is a tube, or a ribbon that faces the viewer once it is only a few pixels wide.

import package::plant::paint::{Paint, paint_of, ramp};
import package::plant::pose::{above_ground, Batch, bed, floats, NOWHERE, place, placed_direction, Plant, plant_of, ridden, rider_at, sunlight_at, turned, unit, words};
import package::shared::camera::toward_eye;
import package::shared::globals::{clip_from_local, globals};
import package::shared::grain::grain_tile;
import package::shared::light::{bands_of, ink_line, ink_rim, mist_at, misted_solid, pixels_from_zero, tinted_with};
import package::shared::pigment::{inked_ground, solid_grain};
import package::shared::random::from_turns;
import package::shared::weather::{snow_depth, under_snow};

// Fragments branch on their paint, which is the same all over a triangle.
diagnostic(off, derivative_uniformity);

const SEGMENT_TEXELS: u32 = 8u;
const SHOOT_RADIUS: f32 = 0.004;

struct AxisVertex {
    // From -1 to 1 round or across, and from 0 to 1 along.
    @location(0) place: vec4f,
    @location(1) member: u32,
}

// One ring of a segment, placed.
struct Section {
    middle: vec3f,
    ahead: vec3f,
    radius: f32,
    // In the specimen: its middle, its radius, and two ways out from it.
    rest: vec3f,
    rest_radius: f32,
    sides: mat2x3f,
    along: f32,
    birth: f32,
    tone: f32,
    paint: u32,
    // Collar, knots, joints and first ink.
    finish: vec4f,
}

// A point of a cubic Hermite curve, and its direction there.
fn hermite(start: vec3f, leaving: vec3f, end: vec3f, arriving: vec3f, t: f32) -> mat2x3f {
    let rest = 1.0 - t;
    let chord = end - start;
    let position = start + chord * (t * t * (3.0 - 2.0 * t)) + (leaving * rest - arriving * t) * (t * rest);
    return mat2x3f(position, unit(chord * (6.0 * t * rest) + leaving * (rest * (1.0 - 3.0 * t)) + arriving * (t * (3.0 * t - 2.0))));
}

// How thickly snow lies on wood. It slides off what is steep, and no thin stem can bear it.
fn snow_on(section: Section) -> f32 {
    let swell = 1.0 + 0.45 * sin(dot(section.rest, vec3f(17.0, 11.0, 23.0))) * sin(dot(section.rest, vec3f(-7.0, 13.0, 5.0)));
    let level = smoothstep(0.92, 0.5, abs(section.ahead.y)) * smoothstep(0.002, 0.006, section.rest_radius);
    return globals.weather.lying * level * swell * min(1.7 * section.radius, 0.3 * section.radius + 0.011 * globals.look.span);
}

fn section_of(plant: Plant, first: u32, share: f32) -> Section {
    let start = floats(first);
    let leaving = floats(first + 1u);
    let start_give = floats(first + 2u);
    let end = floats(first + 3u);
    let arriving = floats(first + 4u);
    let frame = words(first + 6u);
    let finish = floats(first + 7u);
    // Its rings slide out with its tip, so nothing is cut away.
    let t = share * saturate((plant.grown - leaving.w) / max(arriving.w - leaving.w, 1e-6));
    let rest = 1.0 - t;
    let stood = hermite(start.xyz, leaving.xyz, end.xyz, arriving.xyz, t);
    var curve = stood;
    var reference = bitcast<vec3f>(frame.xyz);
    var kept = 1.0;
    if bed.rides != 0u {
        let rider = rider_at(first);
        let behind = ridden(plant, rider, start.xyz);
        let ahead = ridden(plant, rider_at(first + 2u), end.xyz);
        curve = hermite(behind.position, behind.turn * leaving.xyz, ahead.position, ahead.turn * arriving.xyz, t);
        reference = mix(behind.turn * reference, ahead.turn * reference, t);
        kept = f32(rider.anchor.w >= 0.0);
    }
    let tangent = curve[1];
    let placed = place(plant, curve[0], mix(start_give.xyz, floats(first + 5u).xyz, t));
    let side = unit(cross(tangent, reference));

    let birth = mix(leaving.w, arriving.w, t);
    let full = mix(start.w, end.w, t) * (1.0 + finish.x * rest * rest * rest);
    let age = max(plant.grown - birth, 0.0);
    let girth = max(full * age / (1.0 - birth), min(full, SHOOT_RADIUS) * sqrt(plant.grown));
    let radius = girth * min(50.0 * age, 1.0) * (1.0 + 0.16 * finish.z * smoothstep(0.4, 0.5, abs(t - 0.5))) * plant.scales.y * kept;
    // A foot is buried, to meet uneven ground.
    let middle = placed.position - vec3f(0.0, select(0.0, radius, birth == 0.0), 0.0);
    return Section(
        middle, placed_direction(plant, placed, tangent), radius, stood[0], full, mat2x3f(side, cross(tangent, side)),
        t, birth, start_give.w, plant.first_paint + frame.w, finish,
    );
}

// Swellings on wood, as a share of its radius.
fn lumps(point: vec3f) -> f32 {
    let wave = sin(point * mat3x3f(9.1, 3.3, -3.9, -4.7, 5.7, 8.9, 9.3, -8.1, 11.3));
    let fine = sin(point * mat2x3f(23.0, 31.0, -13.0, -29.0, 17.0, 19.0));
    return 0.22 * wave.x * wave.y + 0.1 * wave.z + 0.3 * smoothstep(0.3, 1.0, wave.x * wave.z) + 0.07 * fine.x * fine.y;
}

// A thin stem's foot melts into the ground, where a hard end would look like a peg.
fn mist_on(section: Section, position: vec3f) -> f32 {
    let melted = saturate(1.0 - 10.0 * section.birth) * (1.0 - smoothstep(0.008, 0.016, section.rest_radius));
    return max(mist_at(position), 0.58 * melted * melted);
}

fn ribbon_point(plant: Plant, section: Section, across: f32, to_viewer: vec3f) -> vec3f {
    return above_ground(plant, section.middle + unit(cross(section.ahead, to_viewer)) * (across * section.radius));
}

@vertex
fn axis_shadow(vertex: AxisVertex, batch: Batch) -> @builtin(position) vec4f {
    if vertex.member >= batch.records.w {
        return NOWHERE;
    }
    let plant = plant_of(batch);
    let section = section_of(plant, batch.records.y + vertex.member * SEGMENT_TEXELS, vertex.place.y);
    return clip_from_local * vec4f(ribbon_point(plant, section, vertex.place.x, globals.look.sun), 1.0);
}

struct RibbonPoint {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(perspective, centroid) color: vec4f,
    // Above 0 in its cap of snow.
    @location(1) snow: f32,
}

@vertex
fn ribbon_vertex(vertex: AxisVertex, batch: Batch) -> RibbonPoint {
    if vertex.member >= batch.records.w {
        return RibbonPoint(NOWHERE, vec4f(0.0), 0.0);
    }
    let plant = plant_of(batch);
    let section = section_of(plant, batch.records.y + vertex.member * SEGMENT_TEXELS, vertex.place.y);
    var position = ribbon_point(plant, section, vertex.place.x, toward_eye(section.middle));
    var snow = -1.0;
    if globals.weather.lying > 0.0 {
        let cap = snow_on(section);
        let is_top = position.y > section.middle.y;
        position.y += select(0.0, cap, is_top);
        snow = select(-1.6 * section.radius, cap - 0.1 * section.radius, is_top);
    }
    let paint = paint_of(vec2u(section.paint, 0u));
    // The mean of what a tube would show.
    let lit = tinted_with(ramp(paint, 0.3 + 0.3 * section.tone), 0.6 * sunlight_at(position), paint.shade_tint);
    let color = mix(lit, paint.ink, saturate(globals.look.line_width * paint.line / (6.0 * globals.look.pixel)));
    return RibbonPoint(clip_from_local * vec4f(position, 1.0), misted_solid(color, mist_on(section, position)), snow);
}

@fragment
fn ribbon_fragment(point: RibbonPoint) -> @location(0) vec4f {
    return vec4f(mix(point.color.rgb, globals.weather.snow, saturate(point.snow / max(fwidth(point.snow), 1e-9) + 0.5)), point.color.a);
}

struct BarkPoint {
    @builtin(position) clip: vec4f,
    // The last is its radius in pixels.
    @location(0) @interpolate(perspective, centroid) normal: vec4f,
    // The last is the weight of its line.
    @location(1) to_eye: vec4f,
    // In the specimen, and then how far along the wood.
    @location(2) rest: vec4f,
    // Sunlight, mist, how far along the segment, and how high a lump is.
    @location(3) light: vec4f,
    // Tone and joints.
    @location(4) @interpolate(flat, either) finish: vec2f,
    @location(5) @interpolate(flat, either) paint: vec2u,
    @location(6) along: vec3f,
}

@vertex
fn bark_vertex(vertex: AxisVertex, batch: Batch) -> BarkPoint {
    var point: BarkPoint;
    point.clip = NOWHERE;
    if vertex.member >= batch.records.w {
        return point;
    }
    let plant = plant_of(batch);
    let section = section_of(plant, batch.records.y + vertex.member * SEGMENT_TEXELS, vertex.place.y);
    let outward = section.sides * from_turns(0.5 * vertex.place.x);
    let rest = section.rest + outward * section.rest_radius;
    // A bough's knots lie closer than a trunk's, or it would be a hose.
    var lump = 0.0;
    if section.finish.y > 0.0 {
        lump = section.finish.y * mix(1.25 * lumps(2.3 * rest), lumps(rest), smoothstep(0.06, 0.15, section.rest_radius));
    }
    let facing = turned(plant, outward) + vec3f(0.0, outward.y, 0.0);
    let normal = unit(facing - section.ahead * dot(facing, section.ahead));
    var position = above_ground(plant, section.middle + normal * (section.radius * (1.0 + lump)));
    if globals.weather.lying > 0.0 {
        position.y += snow_on(section) * smoothstep(0.1, 0.8, normal.y);
    }

    let to_eye = toward_eye(position);
    point.clip = clip_from_local * vec4f(position, 1.0);
    point.normal = vec4f(normal, section.radius * globals.focal / length(to_eye));
    // Only how it turns about its own axis puts a point on its outline.
    point.to_eye = vec4f(to_eye - section.ahead * dot(to_eye, section.ahead), max(section.finish.w, section.along));
    point.rest = vec4f(rest, section.birth * plant.spine);
    point.light = vec4f(sunlight_at(position), mist_on(section, position), section.along, lump);
    point.along = section.ahead;
    point.finish = vec2f(section.tone, section.finish.z);
    point.paint = vec2u(section.paint, 0u);
    return point;
}

// How much of a pixel lies past each of two edges.
fn past(value: f32, edges: vec2f) -> vec2f {
    return saturate((value - edges) / max(fwidth(value), 1e-6) + 0.5);
}

// The noises that bark is painted from.
struct Grain {
    broad: vec2f,
    blots: vec2f,
    fine: vec2f,
    // The marks of the brush's hairs, which run along the wood.
    strokes: vec2f,
    // Where it lies across the scene's own view.
    across: f32,
}

fn grain_of(point: BarkPoint, normal: vec3f) -> Grain {
    let broad = solid_grain(point.rest.xyz * vec3f(0.42, 0.3, 0.42));
    let fine = solid_grain(point.rest.xyz * 2.6);
    let across = dot(normal, cross(point.along, globals.banks.ahead)) * globals.look.span;
    let strokes = grain_tile(vec2f(0.42 * across + 0.13 * broad.y + 0.12 * point.light.w, 0.16 * point.rest.w + 0.05 * broad.x));
    return Grain(broad, solid_grain(point.rest.xyz * vec3f(0.85, 0.55, 0.85) + 0.07 * fine.yxy), fine, strokes, across);
}

// Ink is dropped along the edges of a wet stroke of colour. It creeps in with a feathered front, and dries with a rim.
fn pooled_bark(point: BarkPoint, paint: Paint, grain: Grain, wet: f32, frontal: f32, radius: f32) -> vec3f {
    let pools = past(wet, vec2f(-0.2, 0.1));
    let dried = dot(vec2f(1.0 - pools.x, pools.y), saturate(vec2f(2.4 + 7.0 * wet, 2.0 - 10.0 * wet)));
    let wash = 0.11 * (pools.x + pools.y - 1.0) + 0.6 * wet - 0.09 * dried;
    // A thin branch is one stroke of ink, with no room for colour in it.
    let breadth = mix(-0.12, 0.3, smoothstep(5.0, 28.0, radius));
    var albedo = ramp(paint, 0.3 + 0.3 * point.finish.x * (1.0 - paint.mottle) + (breadth + wash) * paint.mottle * smoothstep(1.5, 8.0, radius));
    if paint.streak > 0.0 {
        let bands = grain_tile(vec2f((point.rest.x + point.rest.z) * 1.3, point.rest.w * 9.0));
        albedo = mix(albedo, paint.ink, 0.4 * paint.streak * saturate(9.0 * bands.x + 5.6 * grain.broad.y - 2.6) * smoothstep(4.0, 12.0, radius));
    }
    // These marks fade in from a greater radius, so the edge of this branch does not show.
    if paint.mottle > 0.0 && radius > 8.0 {
        // Creases are drawn where one swelling passes before another.
        let crease = point.light.w + 0.16 * grain.strokes.y + 0.1 * grain.across + 0.03 * grain.fine.x;
        let pressure = saturate(0.35 + 2.6 * grain.broad.y * sign(grain.broad.x) + 1.4 * grain.strokes.x) * smoothstep(9.0, 22.0, radius) * paint.mottle;
        albedo = mix(albedo, paint.base * paint.base, 0.6 * ink_line(pixels_from_zero(crease, crease), 0.085 * point.normal.w * pressure));

        // The highest swellings are hollows, where a bough was lost: black, in a pale lip.
        let hollow = past(point.light.w + 0.09 * grain.fine.x + 0.1 * grain.strokes.y + 0.25 * (frontal - 0.9), vec2f(0.235, 0.3)) * smoothstep(12.0, 22.0, radius) * paint.mottle;
        albedo = mix(mix(albedo, paint.tip * paint.tip * (1.1 + grain.strokes.x), 0.85 * hollow.x), paint.base * paint.base * (0.8 + grain.fine.x), hollow.y);
    }
    return albedo;
}

// A stain of green, and dots of it, each in a ring of ink.
fn with_bark_lichen(under: vec3f, point: BarkPoint, paint: Paint, grain: Grain, frontal: f32, shown: f32) -> vec3f {
    let stained = mix(under, paint.mark * 0.42, 0.3 * shown * smoothstep(0.2, 0.5, 0.6 * grain.broad.y + 0.7 * grain.blots.y + 0.4 * grain.fine.x + 0.3 * paint.spots - 0.2));
    let dots = past(0.5 * grain.blots.y + 0.45 * grain.fine.y + 0.4 * solid_grain(point.rest.xyz * 6.0).x + 0.6 * min(grain.broad.y, 0.2) - 0.42 * frontal - 0.46 + 0.5 * paint.spots, vec2f(-0.03, 0.03));
    return mix(stained, mix(paint.base * paint.base, paint.mark * (0.6 + 0.7 * grain.fine.x), dots.y), shown * dots.x);
}

@fragment
fn bark_fragment(point: BarkPoint) -> @location(0) vec4f {
    let paint = paint_of(point.paint);
    let normal = normalize(point.normal.xyz);
    let radius = point.normal.w / globals.look.pixel;
    let frontal = saturate(dot(normal, unit(point.to_eye.xyz)));
    let grain = grain_of(point, normal);
    let broad = grain.broad;
    let blots = grain.blots;
    let fine = grain.fine;
    let wet = 0.6 * broad.x + 0.62 * blots.x + 0.2 * fine.x + 0.2 * grain.strokes.x + 0.5 * (frontal - 0.92) + 0.3 * point.light.w;
    var albedo = pooled_bark(point, paint, grain, wet, frontal, radius);
    if paint.spots > 0.0 && radius > 2.5 {
        albedo = with_bark_lichen(albedo, point, paint, grain, frontal, smoothstep(3.0, 9.0, radius));
    }
    if globals.look.brushwork > 0.0 {
        // One stroke of a brush that runs dry, and leaves streaks of paper.
        let density = 0.9 - smoothstep(1.5, 8.0, radius) * (0.25 * wet + 0.2 * fine.x + 0.9 * max(grain.strokes.y + 0.5 * broad.y + 0.25 * fine.y - 0.05, 0.0));
        albedo = mix(albedo, inked_ground(paint.base * paint.base, density), globals.look.brushwork);
    }

    let facing = dot(normal, globals.look.sun) + (globals.look.toon_noise * 2.0 + paint.mottle) * broad.x;
    // Pooled pigment takes the place of shading.
    let sunlight = min(max(bands_of(facing, paint.cut), paint.mottle), smoothstep(0.3, 0.7, point.light.x));
    let swell = max(1.0 + paint.mottle * (2.4 * broad.y + 1.5 * fine.y), 0.0) * (1.0 + 1.6 * paint.mottle * smoothstep(10.0, 60.0, radius));
    let width = globals.look.line_width * paint.line * min(radius / 6.0, 1.0) * swell * smoothstep(0.1, 0.7, point.to_eye.w);
    let rim = ink_rim(point.normal.w * (1.0 - sqrt(1.0 - frontal * frontal)), width) * saturate(4.0 * width);
    let from_joint = (0.485 - abs(point.light.z - 0.5)) / max(fwidth(point.light.z), 1e-6);
    let joint = point.finish.y * ink_line(from_joint, max(width, 0.12 * point.normal.w));
    var color = mix(tinted_with(albedo, sunlight, paint.shade_tint), paint.ink, max(rim, joint));
    if globals.weather.lying > 0.0 {
        color = under_snow(color, snow_depth(normal.y + 0.5 * point.light.w, 1.2 * blots.x + 0.5 * fine.x));
    }
    return misted_solid(color, point.light.y);
}
