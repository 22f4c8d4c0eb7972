// Lists are kept in textures, row after row, since WebGL2 has no storage buffers. As in `gpu/texels.rs`.

const TEXTURE_ROW: u32 = 2048u;

fn texel_at(index: u32) -> vec2u {
    return vec2u(index % TEXTURE_ROW, index / TEXTURE_ROW);
}
