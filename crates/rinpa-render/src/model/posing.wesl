// Poses every vertex of the hosts into a texture, which `shared/ride.wesl` reads. The twin of `model/clip.rs`.

import package::shared::ride::POSED_TEXELS;
import package::shared::screen::covering_corner;
import package::shared::texels::{texel_at, TEXTURE_ROW};

// Both are laid out as in `posing.rs`.
@group(0) @binding(0) var skin_texture: texture_2d<u32>;
@group(0) @binding(1) var joint_texture: texture_2d<u32>;

const SKIN_TEXELS: u32 = 4u;

fn skin_texel(index: u32) -> vec4u {
    return textureLoad(skin_texture, texel_at(index), 0);
}

// The texels of the pose and of the one a moment ago take turns.
fn joint_texel(index: u32, lag: u32) -> vec4f {
    return bitcast<vec4f>(textureLoad(joint_texture, texel_at(2u * index + lag), 0));
}

fn skinned(vertex: u32, lag: u32) -> vec3f {
    let first = skin_texel(SKIN_TEXELS * vertex);
    let influences = skin_texel(SKIN_TEXELS * vertex + 1u);
    var own = bitcast<vec3f>(first.xyz);
    let last = first.w + skin_texel(SKIN_TEXELS * vertex + 2u).w;
    for (var index = first.w; index < last; index++) {
        let offset = skin_texel(index);
        own += bitcast<vec3f>(offset.xyz) * joint_texel(offset.w, lag).x;
    }
    // Each word is the texel of a joint's first row, and its weight.
    let rows = influences >> vec4u(14u);
    let weights = vec4f(influences & vec4u(0x3fffu));
    var position = vec3f(0.0);
    for (var index = 0u; index < 4u; index++) {
        if weights[index] > 0.0 {
            let row = rows[index];
            position += vec4f(own, 1.0) * mat3x4f(joint_texel(row, lag), joint_texel(row + 1u, lag), joint_texel(row + 2u, lag)) * weights[index];
        }
    }
    return position / max(dot(weights, vec4f(1.0)), 1.0);
}

fn stood(vertex: u32) -> vec3f {
    return bitcast<vec3f>(skin_texel(SKIN_TEXELS * vertex + 3u).xyz);
}

// A triangle's own axes. One with no area has the model's.
fn axes_of(a: vec3f, b: vec3f, c: vec3f) -> mat3x3f {
    let normal = cross(b - a, c - a);
    if dot(normal, normal) < 1e-30 {
        return mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0);
    }
    let along = normalize(b + c - 2.0 * a);
    return mat3x3f(along, normalize(normal), cross(along, normalize(normal)));
}

@vertex
fn posing_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return covering_corner(index);
}

@fragment
fn posing_fragment(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let index = u32(position.y) * TEXTURE_ROW + u32(position.x);
    let vertex = index / POSED_TEXELS;
    let which = index % POSED_TEXELS;
    if which != 1u {
        return vec4u(bitcast<vec3u>(skinned(vertex, which / 2u)), 0u);
    }
    let guide = skin_texel(SKIN_TEXELS * vertex + 2u);
    let now = axes_of(skinned(guide.x, 0u), skinned(guide.y, 0u), skinned(guide.z, 0u));
    let turn = now * transpose(axes_of(stood(guide.x), stood(guide.y), stood(guide.z)));
    return vec4u(pack2x16snorm(turn[0].xy), pack2x16snorm(vec2f(turn[0].z, turn[1].x)), pack2x16snorm(turn[1].yz), 0u);
}
