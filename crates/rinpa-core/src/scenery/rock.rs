//! Rocks: blocks cut by planes and stacked in leaning strata, so that they show facets and ledges.

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};

use crate::math::random::Stream;
use crate::model::GridMesh;
use crate::scene::RockSettings;

/// Pieces along each edge of a facet, which let it wander.
const EDGE_PIECES: u32 = 7;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct RockVertex {
    pub position: Vec3,
    /// Its group's size, which its paint is scaled by.
    pub size: f32,
    /// Its facet's.
    pub normal: Vec3,
    /// How far it is from its facet's edge, as a share of that size.
    pub inset: f32,
    /// From 0 at the ground to 1 at the top of its block.
    pub height: f32,
    /// From -1 at the foot of its facet to 1 at the top.
    pub on_facet: f32,
    pub tone: f32,
}

pub(super) struct Rock {
    pub place: Vec2,
    /// Half its width, its height, and half its depth.
    pub radii: Vec3,
    axis: Vec2,
    /// How far its top stands along the axis, for each metre of height.
    lean: f32,
    size: f32,
    random: Stream,
}

/// One tall rock, with others that step down from it on either side.
pub(super) fn group(settings: &RockSettings, center: DVec2, random: &mut Stream) -> Vec<Rock> {
    /// Along the axis and across it, half the width, and the height: all as shares of the group's.
    const BLOCKS: [[f32; 4]; 8] = [
        [-0.1, -0.04, 0.21, 1.0],
        [0.1, -0.02, 0.2, 0.72],
        [-0.22, 0.05, 0.14, 0.58],
        [0.0, 0.13, 0.17, 0.46],
        [0.22, 0.06, 0.16, 0.44],
        [0.37, 0.13, 0.13, 0.24],
        [-0.33, 0.17, 0.11, 0.22],
        [0.12, 0.25, 0.1, 0.17],
    ];
    let ([width, height], axis) = (settings.size, Vec2::from_angle(settings.angle.to_radians()));
    let (middle, side) = ((DVec2::from(settings.position) - center).as_vec2(), random.signed(1.0).signum());
    let lean = side * random.between(0.1, 0.45);
    let rock = |[along, across, half, tall]: [f32; 4]| {
        let offset = Vec2::new(side * along, across) + random.in_disc() * 0.04;
        let half = half * width * random.between(0.85, 1.25);
        Rock {
            place: middle + axis.rotate(offset * width),
            radii: Vec3::new(
                half,
                tall * height * random.between(0.85, 1.15),
                half * random.between(0.7, 1.0),
            ),
            axis,
            lean: lean + random.signed(0.12),
            size: (width * height).sqrt(),
            random: random.fork(),
        }
    };
    BLOCKS.map(rock).into()
}

impl Rock {
    /// `foot` is the height of the ground under it.
    pub fn add_to(&self, mesh: &mut GridMesh<RockVertex>, foot: f32) {
        let random = &mut self.random.clone();
        let planes: Vec<_> = (0..15).map(|index| plane(index, random)).collect();
        let (tone, phase) = (random.unit(), random.unit() * 40.0);
        let placed = |own: Vec3| {
            // Weather has worn its corners.
            let own = own.lerp(own.normalize_or_zero(), 0.4) * self.radii;
            // One warp for every facet, so that they still meet.
            let waves = (own.yzx() * 11.0 + own.zxy() * 7.0) / self.size + phase;
            let warped =
                own + (waves.map(libm::sinf) + 0.45 * (waves * 2.7).map(libm::sinf)) * (0.036 * self.size);
            let across = self.place + self.axis.rotate(warped.xz() + Vec2::X * (self.lean * own.y));
            Vec3::new(across.x, foot + warped.y * crate::smoothstep(0.0, 0.1 * self.size, own.y), across.y)
        };
        for corners in
            (0..planes.len()).map(|index| facet(&planes, index)).filter(|corners| corners.len() > 2)
        {
            let middle = corners.iter().sum::<Vec3>() / corners.len() as f32;
            let sides = || corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to]);
            let normal: Vec3 = sides()
                .map(|[from, to]| (placed(from) - placed(middle)).cross(placed(to) - placed(middle)))
                .sum();
            let reach = corners.iter().map(|corner| (corner.y - middle.y).abs()).fold(1e-4, f32::max);
            let tone = 0.5 * (tone + random.unit());
            for [from, to] in sides() {
                let way = ((to - from) * self.radii).normalize_or(Vec3::X);
                let inset = ((middle - from) * self.radii).reject_from_normalized(way).length() / self.size;
                mesh.add_grid([EDGE_PIECES, 1], |at| {
                    let own = from.lerp(to, 0.5 + 0.5 * at.x).lerp(middle, at.y);
                    RockVertex {
                        position: placed(own),
                        size: self.size,
                        normal: normal.normalize_or(Vec3::Y),
                        inset: inset * at.y,
                        height: own.y,
                        on_facet: (own.y - middle.y) / reach,
                        tone,
                    }
                });
            }
        }
    }
}

/// A normal and a distance, round a block of radius and height 1: steep sides, then shoulders, then a tilted top.
fn plane(index: u32, random: &mut Stream) -> (Vec3, f32) {
    let (turn, rise, through) = match index {
        0..7 => (index as f32 / 7.0, random.between(-0.05, 0.3), Vec2::new(random.between(0.85, 1.1), 0.15)),
        7..13 => (
            index as f32 / 6.0,
            random.between(0.4, 0.7),
            Vec2::new(random.between(0.7, 1.0), random.between(0.62, 0.85)),
        ),
        _ => (random.unit(), random.between(0.95, 0.995), Vec2::new(0.15, 0.97)),
    };
    let way = Vec2::from_angle(turn * std::f32::consts::TAU + random.signed(0.3));
    let normal = (way * (1.0 - rise * rise).sqrt()).extend(rise).xzy();
    (normal, normal.dot((way * through.x).extend(through.y).xzy()))
}

/// What the other planes and the ground leave of one plane, anticlockwise from outside.
fn facet(planes: &[(Vec3, f32)], index: usize) -> Vec<Vec3> {
    let (normal, distance) = planes[index];
    let (right, up) = normal.any_orthonormal_pair();
    let mut corners: Vec<_> = [right, up, -right, -up].map(|way| normal * distance + way * 8.0).into();
    let others = planes.iter().enumerate().filter(|(other, _)| *other != index).map(|(_, &plane)| plane);
    for (normal, distance) in others.chain([(Vec3::NEG_Y, 0.0)]) {
        let mut kept = Vec::new();
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let [start, end] = [from, to].map(|corner| corner.dot(normal) - distance);
            kept.extend((start <= 0.0).then_some(from));
            kept.extend(((start <= 0.0) != (end <= 0.0)).then(|| from.lerp(to, start / (start - end))));
        }
        corners = kept;
    }
    corners
}
