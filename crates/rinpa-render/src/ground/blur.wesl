// Blurs the host's and the plants' shadows into one small map, laid out as the plants' shadow map is.
// The wash needs a wide blur, and this takes it once for each texel and not for each pixel of ground.

import package::shadow::sample::{map_weight, read_map, Receiver};
import package::shared::globals::globals;
import package::shared::screen::covering_corner;

const TAPS: u32 = 14u;

struct MapPoint {
    @builtin(position) clip: vec4f,
    @location(0) across: vec2f,
}

@vertex
fn blur_vertex(@builtin(vertex_index) index: u32) -> MapPoint {
    return MapPoint(covering_corner(index), covering_corner(index).xy);
}

@fragment
fn blur_fragment(point: MapPoint) -> @location(0) vec4f {
    let shadows = globals.shadows;
    // Blurring thins a shadow just where its caster stands, so the wash is drawn back under the feet.
    let under_feet = vec2f(0.0, 1.2 * globals.wash.blur * globals.look.sun.y);
    let middle = shadows.plants.center.xy + point.across / shadows.plants.scale + under_feet;
    let reaches_host = map_weight(shadows.host, Receiver(vec3f(middle, 0.0), vec3f(0.0), false)) > 0.0;
    var light = 0.0;
    for (var tap = 0u; tap < TAPS; tap++) {
        let angle = f32(tap) * 2.39996;
        let at = middle + vec2f(cos(angle), sin(angle)) * sqrt((f32(tap) + 0.5) / f32(TAPS)) * globals.wash.blur;
        // Where this ray meets the lowest that the ground can be.
        let depth = (-globals.terrain.relief - at.y * shadows.up.y) / globals.look.sun.y;
        let ground = Receiver(vec3f(at, depth), vec3f(0.0), false);
        var past = read_map(shadows.plants, ground);
        if reaches_host {
            past = min(past, read_map(shadows.host, ground));
        }
        light += past;
    }
    return vec4f(1.0 - light / f32(TAPS));
}
