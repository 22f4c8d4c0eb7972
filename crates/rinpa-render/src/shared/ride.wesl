// Reads where the vertices of a host that plays have got to. The twin of `PosedVertices` in `host/animation.rs`.

import package::shared::globals::pose_texture;
import package::shared::texels::texel_at;

// A vertex has its position, two axes of its turn, and its position a moment ago.
const POSED_TEXELS: u32 = 3u;

struct Rider {
    // A triangle's three vertices, and then the weights of the last two.
    corners: vec4u,
    // The point of that triangle as the host stands, and how much it hangs.
    anchor: vec4f,
}

struct Carried {
    position: vec3f,
    turn: mat3x3f,
}

fn posed_texel(vertex: u32, which: u32) -> vec4u {
    return textureLoad(pose_texture, texel_at(POSED_TEXELS * vertex + which), 0);
}

fn posed_position(vertex: u32) -> vec3f {
    return bitcast<vec3f>(posed_texel(vertex, 0u).xyz);
}

fn posed_turn(vertex: u32) -> mat3x3f {
    let words = posed_texel(vertex, 1u);
    let shared_pair = unpack2x16snorm(words.y);
    let x = vec3f(unpack2x16snorm(words.x), shared_pair.x);
    let y = vec3f(shared_pair.y, unpack2x16snorm(words.z));
    return mat3x3f(x, y, cross(x, y));
}

// `point` is relative to the host, as it stands.
fn carried(rider: Rider, point: vec3f) -> Carried {
    let pair = unpack2x16unorm(rider.corners.w);
    let weights = vec3f(1.0 - pair.x - pair.y, pair);
    let corners = rider.corners.xyz;
    var anchor = mat3x3f(posed_position(corners.x), posed_position(corners.y), posed_position(corners.z)) * weights;
    var turn = posed_turn(corners.x) * weights.x + posed_turn(corners.y) * weights.y + posed_turn(corners.z) * weights.z;
    let hang = rider.anchor.w;
    if hang > 0.0 {
        let lagging = mat3x3f(
            bitcast<vec3f>(posed_texel(corners.x, 2u).xyz), bitcast<vec3f>(posed_texel(corners.y, 2u).xyz), bitcast<vec3f>(posed_texel(corners.z, 2u).xyz),
        );
        let plumb = min(3.0 * hang, 1.0);
        anchor = mix(anchor, lagging * weights, hang);
        turn = turn * (1.0 - plumb) + mat3x3f(plumb, 0.0, 0.0, 0.0, plumb, 0.0, 0.0, 0.0, plumb);
    }
    return Carried(anchor + turn * (point - rider.anchor.xyz), turn);
}
