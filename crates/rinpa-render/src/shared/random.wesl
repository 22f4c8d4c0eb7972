// The twin of `random.rs`.

const TAU: f32 = 6.2831853;

fn hash(input: u32) -> u32 {
    var bits = (input ^ (input >> 16u)) * 0x21f0aaadu;
    bits = (bits ^ (bits >> 15u)) * 0x735a2d97u;
    return bits ^ (bits >> 15u);
}

fn unit_pair(bits: u32) -> vec2f {
    return vec2f(vec2u(bits & 0xffffu, bits >> 16u)) / 65536.0;
}

fn unit_bytes(bits: u32) -> vec4f {
    return vec4f((vec4u(bits) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) / 255.0;
}

fn from_turns(turns: f32) -> vec2f {
    return vec2f(cos(turns * TAU), sin(turns * TAU));
}
