//! Wood and leaves for the built-in plants. They come out as a user's model would, with wind masks
//! in `COLOR_0` and their colours in a small texture.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, Vec4};

use crate::Color;
use crate::model::{Image, Material, Mesh, Model, Texture, Wrap};

/// A flat leaf's outline and triangles. It points along +x, and its stalk is at the origin.
pub(super) struct LeafShape<'a> {
    pub outline: &'a [Vec2],
    pub triangles: &'a [[u32; 3]],
    pub shadow: &'a [[u32; 3]],
}

pub(super) struct Leaf {
    pub stalk: Vec3,
    /// From the stalk to the tip.
    pub length: Vec3,
    /// Roughly the way that its face looks.
    pub facing: Vec3,
    /// The normal of the mass that it belongs to, which shades it.
    pub normal: Vec3,
    /// Its place in the ramp of colours, from 0 to 1.
    pub tone: f32,
    pub phase: f32,
}

#[derive(Default)]
pub(super) struct PlantBuilder {
    wood: Mesh,
    leaves: Mesh,
}

impl PlantBuilder {
    /// A tube through (centre, radius) points.
    pub fn branch(&mut self, points: &[(Vec3, f32)], sides: u32) {
        let mesh = &mut self.wood;
        let (mut tangent, mut across) = (Vec3::Y, Vec3::X);
        for (ring, &(center, radius)) in points.iter().enumerate() {
            let ahead = points[(ring + 1).min(points.len() - 1)].0 - points[ring.saturating_sub(1)].0;
            let ahead = ahead.normalize_or(tangent);
            across = crate::rotation::arc(tangent, ahead) * across;
            tangent = ahead;
            let first = mesh.positions.len() as u32;
            for side in 0..sides {
                let normal =
                    (Quat::from_axis_angle(tangent, side as f32 / sides as f32 * TAU) * across).normalize();
                mesh.positions.push(center + normal * radius);
                mesh.normals.push(normal);
                mesh.colors.push(Vec4::W);
                if ring > 0 {
                    let [here, next] = [first + side, first + (side + 1) % sides];
                    mesh.triangles.extend([[here - sides, next - sides, next], [here - sides, next, here]]);
                }
            }
        }
    }

    pub fn leaf(&mut self, shape: &LeafShape, leaf: &Leaf) {
        let mesh = &mut self.leaves;
        let across = leaf.facing.cross(leaf.length).normalize_or(Vec3::X) * leaf.length.length();
        let first = mesh.positions.len() as u32;
        for point in shape.outline {
            mesh.positions.push(leaf.stalk + leaf.length * point.x + across * point.y);
            mesh.normals.push(leaf.normal.normalize_or(Vec3::Y));
            mesh.uvs.push(Vec2::new(leaf.tone.clamp(0.0, 1.0), 0.5));
            mesh.colors.push(Vec4::new(0.0, (0.4 + 0.6 * point.length()).min(1.0), leaf.phase, 1.0));
        }
        let placed = |triangle: &[u32; 3]| triangle.map(|corner| first + corner);
        mesh.triangles.extend(shape.triangles.iter().map(placed));
        mesh.shadow_triangles.extend(shape.shadow.iter().map(placed));
    }

    /// A long leaf along `middle`. `across` is half its width, and `tones` are its foot's and its tip's.
    pub fn strap(&mut self, middle: &[Vec3], across: Vec3, tones: [f32; 2], phase: f32) {
        let mesh = &mut self.leaves;
        for (row, &point) in middle.iter().enumerate() {
            let (along, first) = (row as f32 / (middle.len() - 1) as f32, mesh.positions.len() as u32);
            for side in [-1.0, 1.0] {
                mesh.positions.push(point + across * (side * (0.6 + 1.2 * along) * (1.0 - along * along)));
                mesh.normals.push((across.normalize().cross(Vec3::Y) * 0.7 + Vec3::Y).normalize());
                mesh.uvs.push(Vec2::new(tones[0] + (tones[1] - tones[0]) * along, 0.5));
                mesh.colors.push(Vec4::new(0.0, along * along, phase, 1.0));
            }
            if row > 0 {
                mesh.triangles.extend([[first - 2, first - 1, first], [first, first - 1, first + 1]]);
            }
        }
    }

    /// Tones from 0 to 1 run evenly through `ramp`.
    pub fn finish(self, bark: Color, ramp: &[Color]) -> Model {
        const TEXELS: u32 = 32;
        let texel = |index: u32| {
            let at = index as f32 / (TEXELS - 1) as f32 * (ramp.len() - 1) as f32;
            let [r, g, b] = ramp[at as usize].mix(ramp[at.ceil() as usize], at.fract()).to_srgb8();
            [r, g, b, u8::MAX]
        };
        let texture = Some(Texture { image: 0, wrap: [Wrap::Clamp; 2], nearest: false });
        let mut model = Model {
            meshes: vec![
                Mesh { name: "wood".into(), material: 0, ..self.wood },
                Mesh { name: "leaves".into(), material: 1, ..self.leaves },
            ],
            materials: vec![
                Material { color: bark.linear().extend(1.0), ..Material::default() },
                Material { texture, foliage: true, ..Material::default() },
            ],
            images: vec![Image { width: TEXELS, height: 1, rgba: (0..TEXELS).flat_map(texel).collect() }],
            ..Model::default()
        };
        // Distance from the foot, not height, so that low boughs and drooping tips move too.
        let positions = model.meshes.iter().flat_map(|mesh| &mesh.positions);
        let farthest = positions.map(|position| position.length_squared()).fold(0.0, f32::max);
        for mesh in &mut model.meshes {
            for (mask, position) in mesh.colors.iter_mut().zip(&mesh.positions) {
                mask.x = position.length_squared() / farthest;
            }
        }
        model
    }
}
