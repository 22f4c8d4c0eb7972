// A loose petal: a cupped sheet, cut to an egg's outline.

import package::pond::pond::{clip_on_pond, pond};
import package::pond::shade::shade_of_garden;
import package::shared::globals::globals;
import package::shared::light::{ink_rim, ink_width_on, mist_at, misted, pixels_from_zero, tinted};

struct LoosePetal {
    @location(1) position: vec3f,
    @location(2) across: vec3f,
    @location(3) up: vec3f,
    @location(4) along: vec3f,
    @location(5) base_color: vec3f,
    @location(6) tip_color: vec3f,
}

struct LoosePoint {
    @builtin(position) clip: vec4f,
    // From (-1, -1) at its base to (1, 1), and then the width of ink and the mist.
    @location(0) at: vec4f,
    @location(1) color: vec3f,
}

@vertex
fn petal_vertex(@location(0) grid: vec2f, petal: LoosePetal) -> LoosePoint {
    let at = vec2f(grid.x, 2.0 * grid.y - 1.0);
    let position = petal.position + petal.across * at.x + petal.along * at.y + petal.up * (0.04 + dot(at * at, vec2f(0.3, 0.2)));
    let local = pond.middle + position;
    let root = mix(sqrt(petal.base_color), sqrt(petal.tip_color), grid.y);
    let sunlight = smoothstep(0.1, 0.5, abs(dot(normalize(petal.up), globals.look.sun))) * (1.0 - shade_of_garden(position));
    let paint = vec2f(ink_width_on(5.0 * length(petal.up), local), mist_at(local));
    return LoosePoint(clip_on_pond(position, 3.0), vec4f(at, paint), tinted(root * root, 0.5 + 0.5 * sunlight));
}

@fragment
fn petal_fragment(point: LoosePoint) -> @location(0) vec4f {
    let out = length(vec2f(point.at.x / (0.84 + 0.36 * point.at.y), point.at.y));
    let inside = pixels_from_zero(0.98 - out, out);
    let color = mix(point.color, mix(globals.look.line_color, point.color, 0.3), ink_rim(inside, point.at.z));
    return vec4f(misted(color, point.at.w), 1.0) * saturate(inside + 0.5);
}
