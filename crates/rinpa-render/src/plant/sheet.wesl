// Grids cut by a mask: leaves, whatever is falling, and flowers too small to need petals of their own.

import package::plant::morph::morphed;
import package::plant::paint::{cut_away, cut_out, mask_at, materials, Paint, paint_of, ramp, Sampled, sampled};
import package::plant::pose::{above_ground, at_rest, Batch, bed, floats, head_of, NOWHERE, opening_of, Organ, organ_at, ORGAN_TEXELS, place, placed_direction, Plant, plant_of, sunlight_at, to_viewer, turned, unit, words};
import package::plant::shed::{fall, Posed};
import package::shared::camera::toward_eye;
import package::shared::globals::{clip_from_local, globals};
import package::shared::grain::grain_tile;
import package::shared::light::{bands_of, desaturated, ink_rim, ink_width_on, mist_at, misted, pixels_from_zero, tinted_with};
import package::shared::pigment::inked_ground;
import package::shared::random::unit_bytes;
import package::shared::weather::snow_depth;

// As in `records.rs`.
const LEAF: u32 = 0u;
const CARD: u32 = 1u;
const LITTER: u32 = 3u;

struct SheetVertex {
    // From -1 to 1 across and from 0 to 1 along, and then the same for its parent in the next level.
    @location(0) place: vec4f,
    @location(1) member: u32,
    // Whether its grid is drawn in to the outline, and whether the next is.
    @location(2) fits: vec2f,
}

// On the plant, falling or lying.
fn is_leaf(kind: u32) -> bool {
    return kind != CARD && kind <= LITTER;
}

fn heading(angle: f32) -> vec2f {
    return vec2f(cos(angle), sin(angle));
}

// How far an arching midrib has gone ahead and up, and its angle there.
fn midrib(along: f32, arch: f32) -> vec3f {
    let steps = vec4f(0.125, 0.375, 0.625, 0.875) * along;
    let angles = -arch * steps * (0.3 + 0.7 * abs(steps));
    let quarter = vec4f(along / 4.0);
    return vec3f(dot(cos(angles), quarter), dot(sin(angles), quarter), -arch * along * (0.3 + 0.7 * abs(along)));
}

// `shape` is its fold, coil and wave. `stretch` multiplies its width and its length.
fn leaf_point(plant: Plant, leaf: Organ, shape: vec3f, point: vec2f, stretch: vec2f) -> Posed {
    let draws = unit_bytes(leaf.seed);
    let placed = place(plant, leaf.position, leaf.give);
    let ahead = placed_direction(plant, placed, leaf.direction);
    let across = unit(cross(ahead, placed_direction(plant, placed, leaf.normal)));
    let up = cross(across, ahead);

    let tremble = length(plant.push) * plant.flutter * sin(3.0 * globals.wind.flutter + 40.0 * draws.x);
    let unfolded = leaf.unfolded * leaf.shown;
    let unwound = unfolded * leaf.open * 1.05;
    let arched = midrib(min(point.y, unwound), leaf.own.x * (0.75 + 0.5 * draws.y) + 0.3 * tremble);
    // What has not unwound is a spiral.
    let wound = max(point.y - unwound, 0.0);
    let turn = shape.y * wound;
    let leaving = heading(arched.z);
    let spiral = heading(turn) / (1.0 + 0.1 * turn);
    let rib = arched.xy + (leaving * spiral.y + vec2f(-leaving.y, leaving.x) * (1.0 - spiral.x)) / shape.y;

    let way = heading(arched.z + turn);
    let tangent = ahead * way.x + up * way.y;
    let roll = heading(leaf.own.y * point.y + 0.4 * tremble);
    let side = unit(cross(tangent, (up * way.x - ahead * way.y) * roll.x + across * roll.y + to_viewer(plant) * leaf.facing));
    let normal = cross(side, tangent);

    let fold = heading(mix(1.2, shape.x, unfolded));
    let width = point.x * stretch.x * (1.0 - 0.88 * smoothstep(0.0, 0.15, wound) * min(shape.y / 12.0, 1.0));
    let wave = 0.35 * shape.z * sin(8.0 * point.y + 6.0 * draws.z + 4.0 * point.x);
    let offset = (ahead * rib.x + up * rib.y) * stretch.y + side * (width * fold.x) + normal * (abs(width) * (fold.y + wave));
    let size = leaf.size * plant.scales.z * sqrt(unfolded) * (0.9 + 0.2 * draws.w);
    return Posed(above_ground(plant, placed.position + offset * size), normal);
}

// It leans towards the viewer, since a flower has depth and never thins to a line.
fn card_point(plant: Plant, floret: Organ, point: vec2f, viewer: vec3f) -> Posed {
    let head = head_of(plant, floret);
    let normal = unit(head.axes[1] * sign(dot(head.axes[1], viewer) + 0.3) + 0.7 * viewer);
    let side = unit(cross(head.axes[2], normal));
    let kept = saturate(1.0 - 3.0 * plant.shed) * (1.0 - 0.8 * floret.own.x);
    let size = head.size * kept * mix(0.3, 0.95, opening_of(plant, floret));
    return Posed(head.position + head.axes[1] * (0.3 * head.size) + (side * point.x + cross(normal, side) * point.y) * size, normal);
}

fn fallen_point(plant: Plant, leaf: Organ, scale: f32, is_litter: bool, point: vec2f, viewer: vec3f) -> Posed {
    var start = place(at_rest(plant), leaf.position, leaf.give).position;
    let age = fract(leaf.birth + select(bed.fall_phase, 0.0, is_litter));
    let drop = max(start.y - plant.root.y, 0.0);
    var shown = leaf.shown;
    if is_litter {
        // It has blown about, and lies before the tree in the scene's own view, where a painter shows the ground. Snow buries it.
        let strewn = unit_bytes(leaf.seed);
        start += (globals.banks.right * (1.4 * strewn.x - 0.7) - globals.banks.ahead * (1.5 * sqrt(strewn.z))) * (globals.look.span * drop);
        shown *= saturate(8.0 * (1.0 + strewn.w - 2.0 * globals.weather.lying));
    }
    // What has no room to tumble starts nearly at rest.
    let flown = min(age / min(0.04 + 0.05 * drop, 0.4) + saturate(1.0 - drop / max(leaf.size * scale, 1e-6)), 1.0);
    let falling = fall(start, vec3f(0.0, 0.3, 0.6) * drop, bed.drift, flown, leaf.seed);
    let size = leaf.size * shown * scale * smoothstep(0.0, 0.02, age) * (1.0 - smoothstep(0.92, 1.0, age)) * smoothstep(0.9, 1.0, plant.grown);
    let offset = falling.axes * vec3f(point.x, 0.25 * abs(point.x), 0.5 - point.y);
    // Its far edge is tipped up as it lands, or from a low angle it would be a dash.
    let tipped = 0.7 * flown * flown * (0.6 * length(viewer.xz) - dot(offset.xz, viewer.xz));
    return Posed(falling.position + (offset + vec3f(0.0, tipped, 0.0)) * size, falling.axes[1]);
}

struct Sheet {
    posed: Posed,
    uv: vec2f,
    point: vec2f,
    organ: Organ,
    // Its mask, its paint and its kind.
    numbers: vec3u,
    color_variety: f32,
    breadth: f32,
}

fn sheet_of(plant: Plant, vertex: SheetVertex, batch: Batch, viewer: vec3f) -> Sheet {
    let area = floats(batch.records.z);
    let shape = floats(batch.records.z + 1u);
    let last = words(batch.records.z + 2u);
    let numbers = last.xyz;
    let organ = organ_at(plant, batch.records.y + vertex.member * ORGAN_TEXELS);
    let slid = morphed(vertex.place.xyxy, vertex.place.zwzw).xy;
    let fit = morphed(vertex.fits.xxxx, vertex.fits.yyyy).x;
    let shortfall = dot(unit_bytes(last.w), saturate(1.0 - abs(4.0 * slid.y - vec4f(0.0, 1.0, 3.0, 4.0))));
    let uv = vec2f(0.5 + 0.5 * slid.x * (1.0 - fit * shortfall), slid.y);
    let point = area.xy + uv * area.zw;

    // Those that are kept grow to cover for those left out, and the last of them dwindle, so that none pops.
    let dwindled = 1.0 - smoothstep(0.8, 1.0, batch.detail.z + batch.detail.w * f32(vertex.member));
    let longer = pow(batch.detail.y, 0.5 * min(area.z / area.w, 1.0));
    let stretch = vec2f(batch.detail.y / longer, longer) * dwindled;
    var posed: Posed;
    var scale = plant.scales.w;
    if is_leaf(numbers.z) {
        scale = plant.scales.z;
    }
    if numbers.z == LEAF {
        posed = leaf_point(plant, organ, shape.xyz, point, stretch);
    } else if numbers.z == CARD {
        posed = card_point(plant, organ, point * stretch, viewer);
    } else {
        posed = fallen_point(plant, organ, scale, numbers.z == LITTER, point, viewer);
    }
    return Sheet(posed, uv, point, organ, numbers, shape.w, organ.size * scale * min(area.z, 1.0));
}

// The share of a leaf that snow covers. It goes by how the leaf grew, so that it does not flicker in the wind.
fn snow_on(sheet: Sheet) -> f32 {
    return saturate(snow_depth(0.5 * abs(sheet.organ.normal.y) + 0.3, 2.6 * fract(91.0 * sheet.organ.tone) - 1.3));
}

struct ShadowPoint {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) mask: u32,
}

@vertex
fn sheet_shadow(vertex: SheetVertex, batch: Batch) -> ShadowPoint {
    if vertex.member >= batch.records.w {
        return ShadowPoint(NOWHERE, vec2f(0.0), 0u);
    }
    let sheet = sheet_of(plant_of(batch), vertex, batch, globals.look.sun);
    return ShadowPoint(clip_from_local * vec4f(sheet.posed.position, 1.0), sheet.uv, sheet.numbers.x);
}

@fragment
fn sheet_shadow_fragment(point: ShadowPoint) {
    if mask_at(point.uv, point.mask).x < 0.0 {
        discard;
    }
}

struct SheetPoint {
    @builtin(position) clip: vec4f,
    // In the mask, then in the outline.
    @location(0) @interpolate(perspective, centroid) uv: vec4f,
    // N·L, sunlight past the host, mist, and how far into a cap of snow it lies.
    @location(1) light: vec4f,
    // How its place on the ramp follows its length, what is added to that, how much detail shows, and the width of ink, below 0 unless it is a leaf.
    @location(2) @interpolate(flat, either) tone: vec4f,
    // As `paint_of` takes it.
    @location(3) @interpolate(flat, either) paint: vec2u,
}

@vertex
fn sheet_vertex(vertex: SheetVertex, batch: Batch) -> SheetPoint {
    var point: SheetPoint;
    point.clip = NOWHERE;
    if vertex.member >= batch.records.w {
        return point;
    }
    let plant = plant_of(batch);
    let sheet = sheet_of(plant, vertex, batch, to_viewer(plant));
    let position = sheet.posed.position;
    let pixels = sheet.breadth * globals.focal / length(toward_eye(position)) / globals.look.pixel;
    // A bud shows only the deep colour of its petals' bases.
    let ripeness = select(1.0, mix(0.4, 1.0, sheet.organ.open), sheet.numbers.z == CARD);
    let ink = max(ink_width_on(1.4 * sheet.breadth, position), 1e-6);
    var snow = -1.0;
    if globals.weather.lying > 0.0 && is_leaf(sheet.numbers.z) {
        // It lies on the edge that is uppermost in the picture, and reaches in from there.
        let along = turned(plant, sheet.organ.direction);
        let up = (vec3f(0.0, 1.4, 0.0) - 0.5 * to_viewer(plant)) * mat2x3f(cross(along, sheet.posed.normal), along);
        snow = 1.6 * (dot(sheet.uv - 0.5, up / max(length(up), 1e-6)) - 0.5) + 1.9 * snow_on(sheet);
    }
    point.clip = clip_from_local * vec4f(position, 1.0);
    point.uv = vec4f(sheet.uv, sheet.point);
    point.light = vec4f(dot(sheet.posed.normal, globals.look.sun), sunlight_at(position), mist_at(position), snow);
    point.tone = vec4f((1.0 - sheet.color_variety) * ripeness, sheet.color_variety * sheet.organ.tone, smoothstep(14.0, 40.0, pixels), select(-ink, ink, is_leaf(sheet.numbers.z)));
    point.paint = vec2u(plant.first_paint + sheet.numbers.y, sheet.numbers.x);
    return point;
}

// In ink a leaf is one stroke: black where the brush comes down, and paler as it runs out.
fn brushed(color: vec3f, along: f32, noise: f32) -> vec3f {
    if globals.look.brushwork == 0.0 {
        return color;
    }
    let density = 1.55 - 2.0 * sqrt(color.g) + 0.6 * (along - 0.7) + 0.5 * noise;
    return mix(color, inked_ground(globals.look.line_color, max(density, 0.16)), globals.look.brushwork * f32(color.g < 0.5));
}

// A bank of mist takes samples away from a leaf, so that what is behind it shows and it leaves no ghost.
fn cut_out_in_mist(color: vec3f, coverage: f32, mist: f32) -> vec4f {
    var kept = 1.0;
    var veil = mist;
    if globals.banks.amount > 0.0 {
        let samples = f32(materials.edge_samples);
        kept = ceil((0.97 - mist) * samples) / samples;
        veil = saturate(1.0 - (1.0 - mist) / max(kept, 0.01));
    }
    return cut_out(misted(color, veil), coverage * kept);
}

fn paint_sheet(point: SheetPoint, paint: Paint, front: bool, noise: vec2f, banded: f32) -> vec4f {
    let mask = mask_at(point.uv.xy, paint.mask);
    let inside = pixels_from_zero(mask.x, mask.x);
    let dark_half = saturate(0.5 - pixels_from_zero(point.uv.z, point.uv.z));
    // Most of a tuft of needles is cut away, and is not worth painting. No derivative may be taken after this.
    cut_away(inside + 0.5);
    let detail = point.tone.z;
    let of_leaf = f32(point.tone.w > 0.0);

    // Wet pigment pools, and dries with a rim.
    let pooled = 0.7 * noise.x + 0.3 * smoothstep(-0.02, 0.02, noise.x + 0.3 * noise.y) - 0.15;
    var albedo = ramp(paint, length(point.uv.zw) * point.tone.x + point.tone.y + 1.3 * paint.mottle * pooled * detail);
    // Ochre is dropped into one part of it, and ink into another.
    let dropped = of_leaf * detail * paint.mottle * smoothstep(vec2f(0.05), vec2f(0.55), vec2f(1.0, -1.0) * (noise.y + 0.6 * noise.x));
    albedo = mix(mix(albedo, desaturated(globals.look.gold) * 0.42, 0.55 * dropped.x), paint.ink, 0.75 * dropped.y);
    // One half is darker for the fold, and painters show a leaf's back in a paler wash.
    albedo *= 1.0 - 0.12 * of_leaf * dark_half;
    albedo = mix(albedo, paint.tip * paint.tip, select(0.3 * of_leaf, 0.0, front));
    let vein = mix(mask.y, smoothstep(0.25, 0.6, mask.y), detail);
    albedo = mix(albedo, paint.mark, saturate(vein) * paint.veins * of_leaf);

    // A hard edge would flicker on a small leaf as it trembles.
    let soft = smoothstep(paint.cut - 0.3, paint.cut + 0.3, abs(point.light.x));
    let sunlight = min(mix(soft, banded, detail), smoothstep(0.3, 0.7, point.light.y));
    let width = abs(point.tone.w) * paint.line * (1.0 + 1.5 * noise.y * detail);
    let color = mix(tinted_with(albedo, sunlight, paint.shade_tint), paint.ink, ink_rim(max(inside, 0.0), width) * saturate(8.0 * width));
    var painted = brushed(color, point.uv.y, noise.x * detail);
    if globals.weather.lying > 0.0 {
        painted = mix(painted, globals.weather.snow, saturate(24.0 * (point.light.w + 0.24 * noise.x)));
    }
    return cut_out_in_mist(painted, saturate(inside + 0.5), point.light.z);
}

fn detailed_sheet(point: SheetPoint, front: bool) -> vec4f {
    let paint = paint_of(point.paint);
    let noise = grain_tile(vec2f(0.2 * point.uv.x, 0.26 * point.uv.w) + point.tone.y * vec2f(37.0, 91.0));
    return paint_sheet(point, paint, front, noise, bands_of(abs(point.light.x) + 0.4 * noise.x, paint.cut));
}

fn plain_sheet(point: SheetPoint, front: bool) -> vec4f {
    var plain = point;
    plain.tone.z = 0.0;
    return paint_sheet(plain, paint_of(point.paint), front, vec2f(0.0), 0.0);
}

@fragment
fn sheet_fragment(point: SheetPoint, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return detailed_sheet(point, front);
}

@fragment
fn small_sheet_fragment(point: SheetPoint, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return plain_sheet(point, front);
}

@fragment
fn sheet_fragment_sampled(point: SheetPoint, @builtin(front_facing) front: bool) -> Sampled {
    return sampled(detailed_sheet(point, front));
}

@fragment
fn small_sheet_fragment_sampled(point: SheetPoint, @builtin(front_facing) front: bool) -> Sampled {
    return sampled(plain_sheet(point, front));
}

// A small leaf is painted at its corners. Leaves lie many deep, and passing a whole paint to each pixel costs more than
// all the rest of drawing them.
struct SpeckPoint {
    @builtin(position) clip: vec4f,
    // In the mask, then the width of ink, and mist.
    @location(0) @interpolate(perspective, centroid) uv: vec4f,
    // The last is the number of its mask.
    @location(1) @interpolate(perspective, centroid) color: vec4f,
}

@vertex
fn speck_vertex(vertex: SheetVertex, batch: Batch) -> SpeckPoint {
    if vertex.member >= batch.records.w {
        return SpeckPoint(NOWHERE, vec4f(0.0), vec4f(0.0));
    }
    let plant = plant_of(batch);
    let sheet = sheet_of(plant, vertex, batch, to_viewer(plant));
    let position = sheet.posed.position;
    let paint = paint_of(vec2u(plant.first_paint + sheet.numbers.y, 0u));
    // Its corners lie beyond the colours of the leaf itself.
    var albedo = ramp(paint, mix(0.25 + 0.6 * sheet.uv.y, sheet.organ.tone, sheet.color_variety));
    albedo = mix(albedo, paint.tip * paint.tip, 0.3 * smoothstep(0.1, -0.1, dot(sheet.posed.normal, unit(toward_eye(position)))));
    albedo = mix(albedo, paint.mark, 0.05 * paint.veins);
    let facing = smoothstep(paint.cut - 0.3, paint.cut + 0.3, abs(dot(sheet.posed.normal, globals.look.sun)));
    let lit = tinted_with(albedo, min(facing, smoothstep(0.3, 0.7, sunlight_at(position))), paint.shade_tint);
    let color = mix(brushed(lit, sheet.uv.y, 0.0), globals.weather.snow, smoothstep(0.15, 0.5, snow_on(sheet)));
    let uv = vec4f(sheet.uv, ink_width_on(1.4 * sheet.breadth, position) * paint.line, mist_at(position));
    return SpeckPoint(clip_from_local * vec4f(position, 1.0), uv, vec4f(color, f32(sheet.numbers.x)));
}

fn paint_speck(point: SpeckPoint) -> vec4f {
    let mask = mask_at(point.uv.xy, u32(point.color.w + 0.5)).x;
    let inside = pixels_from_zero(mask, mask);
    cut_away(inside + 0.5);
    let ink = 0.75 * ink_rim(max(inside, 0.0), point.uv.z) * saturate(8.0 * point.uv.z);
    let fold = 0.12 * smoothstep(0.55, 0.45, point.uv.x);
    return cut_out_in_mist(point.color.rgb * (1.0 - max(ink, fold)), saturate(inside + 0.5), point.uv.w);
}

@fragment
fn speck_fragment(point: SpeckPoint) -> @location(0) vec4f {
    return paint_speck(point);
}

@fragment
fn speck_fragment_sampled(point: SpeckPoint) -> Sampled {
    return sampled(paint_speck(point));
}
