//! The built-in astronaut, asleep on his back with one knee raised and one arm flung out.
//!
//! He lies along x with his head towards -x, propped on his pack. He comes out as any user's model
//! does, as closed parts with names.

mod limbs;
mod shapes;

use std::f32::consts::TAU;

use glam::{Affine3A, Vec2, Vec3};

use self::shapes::{Tube, rounded_box};
use crate::Color;
use crate::model::{Material, Mesh, Model};

#[derive(Clone, Copy)]
enum Paint {
    Suit,
    Grey,
    Slate,
    Visor,
    Accent,
}

/// In the order of [`Paint`].
const COLORS: [u32; 5] = [0xd8d5ce, 0x70747e, 0x363d4a, 0x121826, 0x902410];

#[derive(Default)]
struct Figure {
    meshes: Vec<Mesh>,
}

pub(crate) fn astronaut() -> Model {
    let mut figure = Figure::default();
    let (hips, neck) = (Vec3::new(0.1, 0.17, 0.0), Vec3::new(-0.47, 0.36, 0.0));
    figure.torso(hips, neck);
    figure.helmet(neck, Vec3::new(-1.0, 0.12, 0.08).normalize(), Vec3::new(0.2, 0.8, 0.5));
    let points = |points: [[f32; 3]; 3]| points.map(Vec3::from);
    figure.arm(
        "left arm",
        points([[-0.36, 0.31, 0.22], [-0.36, 0.11, 0.54], [-0.54, 0.066, 0.78]]),
        Vec3::Y,
        1.0,
    );
    figure.arm(
        "right arm",
        points([[-0.36, 0.32, -0.22], [-0.09, 0.22, -0.41], [0.03, 0.36, -0.19]]),
        Vec3::new(0.0, -1.0, 0.2),
        -1.0,
    );
    figure.leg(
        "left leg",
        points([[0.12, 0.15, 0.1], [0.56, 0.125, 0.21], [0.96, 0.124, 0.29]]),
        Vec3::new(0.3, 1.0, 0.55),
    );
    figure.leg(
        "right leg",
        points([[0.12, 0.17, -0.1], [0.42, 0.5, -0.2], [0.68, 0.155, -0.19]]),
        Vec3::new(1.0, 0.0, -0.12),
    );
    let material = |hex: u32| Material {
        color: Color::hex(hex).linear().extend(1.0),
        double_sided: false,
        ..Material::default()
    };
    Model { meshes: figure.meshes, materials: COLORS.map(material).into(), ..Model::default() }
}

/// A box of half-size `size` at `center`, with its z along `face` and its y as near to `up` as can be.
fn frame(center: Vec3, face: Vec3, up: Vec3, size: Vec3) -> Affine3A {
    let face = face.normalize();
    let up = up.reject_from_normalized(face).normalize();
    Affine3A::from_mat3_translation(
        glam::Mat3::from_cols(up.cross(face) * size.x, up * size.y, face * size.z),
        center,
    )
}

impl Figure {
    fn torso(&mut self, hips: Vec3, neck: Vec3) {
        let up = (neck - hips).normalize();
        let chest = Vec3::Y.reject_from_normalized(up).normalize();
        // Across, up from the hips, and out from the chest.
        let at = |z: f32, along: f32, out: f32| hips + Vec3::Z * z + up * along + chest * out;
        let knots = [
            (at(0.0, -0.01, 0.0), 0.15),
            (at(0.0, 0.14, 0.0), 0.145),
            (at(0.0, 0.33, 0.0), 0.172),
            (at(0.0, 0.48, 0.0), 0.165),
        ];
        let cloth = |along: f32, around: f32| {
            limbs::folds(along, around * 2.0, 0.7) * crate::smoothstep(0.36, 0.2, along)
        };
        Tube { knots: &knots, front: chest, breadth: 1.42, step: 0.008, sides: 64 }
            .add_to(self.part("body", Paint::Suit), cloth);
        self.block(
            "body",
            Paint::Grey,
            frame(at(0.0, 0.12, 0.0), up, chest, Vec3::new(0.222, 0.158, 0.022)),
            0.12,
        );

        let block = |z, along, out, size: [f32; 3]| frame(at(z, along, out), chest, up, size.into());
        // The pack lies flat, and he is propped on it.
        let packed =
            |center: [f32; 3], size: [f32; 3]| frame(center.into(), Vec3::Y, Vec3::NEG_X, size.into());
        self.block("pack", Paint::Grey, packed([-0.39, 0.1, 0.0], [0.27, 0.3, 0.1]), 0.8);
        self.block("pack", Paint::Slate, packed([-0.6, 0.102, 0.0], [0.274, 0.012, 0.102]), 0.8);
        self.block("pack", Paint::Slate, packed([-0.688, 0.09, 0.0], [0.15, 0.012, 0.035]), 0.8);
        for z in [-0.268, 0.268] {
            self.block("pack", Paint::Suit, packed([-0.36, 0.09, z], [0.018, 0.15, 0.045]), 0.7);
        }
        self.block("chest unit", Paint::Suit, block(0.0, 0.365, 0.185, [0.135, 0.092, 0.053]), 0.75);
        self.block("chest unit", Paint::Slate, block(-0.035, 0.382, 0.234, [0.058, 0.03, 0.008]), 0.8);
        self.block("chest unit", Paint::Accent, block(0.068, 0.382, 0.236, [0.02, 0.02, 0.014]), 0.0);
        for z in [-0.07, -0.025, 0.02, 0.065] {
            self.block("chest unit", Paint::Grey, block(z, 0.32, 0.236, [0.014, 0.012, 0.01]), 0.6);
        }
        for side in [-1.0, 1.0] {
            let path = [
                [0.06, 0.29, 0.195],
                [0.1, 0.21, 0.195],
                [0.2, 0.19, 0.135],
                [0.265, 0.21, 0.0],
                [0.25, 0.27, -0.14],
            ];
            let knots = path.map(|[z, along, out]| (at(z * side, along, out), 0.021));
            // Smooth, since ribs this fine would tear the outline.
            Tube { knots: &knots, front: chest, breadth: 1.0, step: 0.012, sides: 14 }
                .add_to(self.part("hoses", Paint::Grey), |_, _| 0.0);
            self.band("hoses", Paint::Slate, knots[0].0 - up * 0.014, up, 0.03, 0.012);
        }
    }

    fn helmet(&mut self, neck: Vec3, crown: Vec3, gaze: Vec3) {
        let gaze = gaze.reject_from_normalized(crown).normalize();
        let center = neck + crown * 0.19;
        self.band("neck ring", Paint::Slate, neck + crown * 0.005, crown, 0.148, 0.022);
        self.band("neck ring", Paint::Grey, neck + crown * 0.04, crown, 0.16, 0.016);
        let ball = |center: Vec3, size: Vec3| frame(center, gaze, crown, size);
        rounded_box(self.part("helmet", Paint::Suit), ball(center, Vec3::splat(0.19)), 0.0, 32);
        // A smaller ball that swells out of the front, and the circle where the two meet.
        let (forward, radius) = (0.04, 0.168);
        rounded_box(
            self.part("visor", Paint::Visor),
            ball(center + gaze * forward, Vec3::splat(radius)),
            0.0,
            32,
        );
        let depth = (0.19 * 0.19 - radius * radius + forward * forward) / (2.0 * forward);
        let (rim, side) = ((0.19 * 0.19 - depth * depth).sqrt(), crown.cross(gaze));
        let on_visor = |turn: Vec2, across: f32, out: f32| {
            center + (side * turn.x + crown * turn.y) * across + gaze * out
        };
        let circle: Vec<_> = (0..=32)
            .map(|step| (on_visor(Vec2::from_angle(step as f32 / 32.0 * TAU), rim, depth), 0.011))
            .collect();
        Tube { knots: &circle, front: gaze, breadth: 1.0, step: 0.02, sides: 10 }
            .add_to(self.part("helmet", Paint::Grey), |_, _| 0.0);
        // One curved stroke of reflected light.
        let gleam = [(0.5, 0.002), (0.85, 0.007), (1.2, 0.008), (1.55, 0.002)].map(|(angle, width)| {
            (on_visor(Vec2::from_angle(angle), 0.1, forward + (radius * radius - 0.01).sqrt() - 0.001), width)
        });
        Tube { knots: &gleam, front: gaze, breadth: 1.3, step: 0.008, sides: 8 }
            .add_to(self.part("visor", Paint::Suit), |_, _| 0.0);
        for hand in [-1.0, 1.0] {
            self.band("helmet", Paint::Grey, center + side * (0.183 * hand), side, 0.05, 0.016);
        }
    }

    /// A disc with a rounded edge, about an axis.
    fn band(&mut self, name: &str, paint: Paint, center: Vec3, axis: Vec3, radius: f32, half_length: f32) {
        let knots = [-1.0, 1.0].map(|end| (center + axis.normalize() * (end * half_length), radius));
        let mesh = self.part(name, paint);
        let first = mesh.positions.len();
        Tube { knots: &knots, front: axis.any_orthogonal_vector(), breadth: 1.0, step: 1.0, sides: 36 }
            .add_to(mesh, |_, _| 0.0);
        // A tube's ends are domes, which are pressed nearly flat.
        for position in &mut mesh.positions[first..] {
            let along = (*position - center).dot(axis.normalize());
            *position -= axis.normalize() * (0.85 * (along - along.clamp(-half_length, half_length)));
        }
    }

    fn block(&mut self, name: &str, paint: Paint, placed: Affine3A, squareness: f32) {
        rounded_box(self.part(name, paint), placed, squareness, 12);
    }

    fn part(&mut self, name: &str, paint: Paint) -> &mut Mesh {
        let found = self.meshes.iter().position(|mesh| mesh.name == name && mesh.material == paint as usize);
        let index = found.unwrap_or_else(|| {
            self.meshes.push(Mesh { name: name.into(), material: paint as usize, ..Mesh::default() });
            self.meshes.len() - 1
        });
        &mut self.meshes[index]
    }
}
