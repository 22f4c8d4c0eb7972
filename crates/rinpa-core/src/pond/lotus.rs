//! The mesh of a lotus of radius 1: rings of petals, each between an ellipse and a triangle, round a heart.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::math::random::{Purpose, Stream};
use crate::model::GridMesh;

/// About how high its petals stand, which is where its shadow is cast from.
pub const HEIGHT: f32 = 0.2;

/// Petals, their length, and their angle above the water in degrees, from the inside out.
const RINGS: [(u32, f32, f32); 4] = [(5, 0.58, 50.0), (7, 0.72, 37.0), (8, 0.84, 23.0), (10, 0.94, 9.0)];
const STAMENS: u32 = 34;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct LotusVertex {
    pub open: Vec3,
    /// Where it is when the flower is all but shut.
    pub cupped: Vec3,
    pub normal: Vec3,
    /// In the petal's lengths: how far from its midrib, how far along it, and half its width there.
    pub place: Vec3,
    /// From 0 inside to 3 outside. The heart is -1.
    pub ring: f32,
}

/// A lotus whose petals have so many steps across and along. They are in order from the lowest, so that
/// soft edges blend.
pub fn mesh([across, along]: [u32; 2]) -> GridMesh<LotusVertex> {
    let mut random = Stream::new(0, Purpose::Floater, 0);
    let stamens = (0..STAMENS).map(|index| Petal {
        turn: index as f32 * 2.4,
        length: 0.3 + 0.1 * index as f32 / STAMENS as f32,
        width: 0.13,
        rise: (88.0 - 38.0 * (index as f32 / STAMENS as f32).sqrt()).to_radians(),
        ring: -1.0,
    });
    let mut petals: Vec<_> = stamens.step_by(if along < 4 { 12 } else { 1 }).collect();
    for (ring, &(count, length, rise)) in RINGS.iter().enumerate() {
        petals.extend((0..count).map(|index| Petal {
            turn: (index as f32 + random.signed(0.12)) / count as f32 * TAU + ring as f32 * 1.1,
            length: length * random.between(0.88, 1.05),
            width: 0.29 - 0.02 * ring as f32,
            rise: (rise + random.signed(1.5)).to_radians(),
            ring: ring as f32,
        }));
    }
    // A disc closes the bottom, where the water would show between the stamens.
    let mut mesh = GridMesh::grid([2 * across + 2, 1], |at| {
        let open = (Vec2::from_angle(at.x * PI) * 0.14 * at.y).extend(0.12).xzy();
        LotusVertex { open, cupped: open, normal: Vec3::Y, place: Vec3::new(0.0, 0.5, 1.0), ring: -1.0 }
    });
    for petal in petals.iter().rev() {
        // A stamen is a third as long.
        let squares = if petal.ring < 0.0 { [2, along.min(4)] } else { [across, along] };
        mesh.add_grid(squares, |at| {
            // Rows crowd towards the tip, where the outline turns fastest.
            let uv = at.with_y(libm::sinf(at.y * PI / 2.0));
            let near = |step: Vec2| petal.point(uv.with_y(uv.y.clamp(0.03, 0.97)) + step, 0.0);
            let [sideways, outwards] = [Vec2::X, Vec2::Y].map(|axis| near(axis * 0.01) - near(axis * -0.01));
            let [open, cupped] = [0.0, 1.0].map(|shut| petal.point(uv, shut));
            LotusVertex {
                open,
                cupped,
                normal: sideways.cross(outwards).normalize(),
                place: Vec3::new(uv.x * petal.half_width(uv.y), uv.y, petal.half_width(uv.y)),
                ring: petal.ring,
            }
        });
    }
    mesh
}

struct Petal {
    turn: f32,
    length: f32,
    width: f32,
    rise: f32,
    ring: f32,
}

impl Petal {
    fn half_width(&self, along: f32) -> f32 {
        let ellipse = 2.0 * (along * (1.0 - along)).max(0.0).sqrt();
        let triangle = (0.25 + 1.6 * along).min(2.3 * (1.0 - along));
        self.width * (ellipse + triangle) / 2.0
    }

    fn point(&self, uv: Vec2, shut: f32) -> Vec3 {
        let half_width = self.half_width(uv.y);
        // A boat: the keel curves up towards the tip and the sides rise, one more than the other, so that
        // neighbours overlap as in a pinwheel.
        let hull = (0.2 + 0.25 * shut) * uv.y * (uv.y - 0.7 - 0.3 * shut)
            + half_width * uv.x * ((0.22 + 0.3 * shut) * uv.x + 0.13);
        let rise = self.rise + shut * (1.5 - 0.11 * (self.ring + 1.0) - self.rise);
        let tilted = Vec2::from_angle(rise).rotate(Vec2::new(uv.y, hull)) * self.length;
        let foot = if self.ring < 0.0 { 0.0 } else { 0.09 };
        let across =
            Vec2::from_angle(self.turn).rotate(Vec2::new(tilted.x + foot, uv.x * half_width * self.length));
        Vec3::new(across.x, tilted.y + 0.1 - 0.022 * self.ring, across.y)
    }
}
