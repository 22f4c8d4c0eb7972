// Lays the koi's mesh along each one's spine. The twin of `Pose::place`.

// A row for each koi.
@group(1) @binding(1) var joints_texture: texture_2d<u32>;

const JOINTS: i32 = 12;
const JOINT_SPACING: f32 = 0.077;

const BODY: u32 = 0u;
const DORSAL: u32 = 2u;
const TAIL: u32 = 3u;

struct KoiVertex {
    @location(0) along: f32,
    @location(1) offset: vec3f,
    @location(2) flex: vec3f,
    @location(3) drive: u32,
    @location(4) normal: vec3f,
    @location(5) part: u32,
    @location(6) uv: vec3f,
}

struct Placed {
    spine: vec3f,
    offset: vec3f,
    normal: vec3f,
}

fn joint_of(koi: u32, joint: i32) -> vec3f {
    return bitcast<vec3f>(textureLoad(joints_texture, vec2i(min(joint, JOINTS - 1), i32(koi)), 0).xyz);
}

fn placed_on(koi: u32, drives: vec4f, size: vec3f, vertex: KoiVertex) -> Placed {
    let along = clamp(vertex.along, 0.0, f32(JOINTS - 1));
    let index = min(i32(along), JOINTS - 2);
    let t = along - f32(index);
    let b = joint_of(koi, index);
    let c = joint_of(koi, index + 1);
    let a = select(joint_of(koi, max(index - 1, 0)), 2.0 * b - c, index == 0);
    let d = select(joint_of(koi, index + 2), 2.0 * c - b, index == JOINTS - 2);
    let first = c - a;
    let square = 2.0 * a - 5.0 * b + 4.0 * c - d;
    let cube = 3.0 * (b - c) + d - a;
    let forward = -normalize(first + t * (2.0 * square + 3.0 * t * cube));
    let right = normalize(cross(forward, vec3f(0.0, 1.0, 0.0)));
    let axes = mat3x3f(forward, cross(right, forward), right);
    let beyond = vec3f((along - vertex.along) * JOINT_SPACING, 0.0, 0.0);
    let offset = vertex.offset + vertex.flex * drives[vertex.drive] + beyond;
    let spine = b + 0.5 * t * (first + t * (square + t * cube));
    return Placed(spine, axes * (offset * size), axes * vertex.normal);
}
