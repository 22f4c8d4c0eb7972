//! Wood and leaves for the built-in plants, with weights for the wind and uvs into the palette's swatches.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::math::Rotation;
use crate::model::{ColorSource, Material, Mesh, Model, WindWeights};
use crate::palette::Swatch;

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
            across = Rotation::from_rotation_arc(tangent, ahead) * across;
            tangent = ahead;
            let first = mesh.positions.len() as u32;
            for side in 0..sides {
                let normal = (Rotation::from_axis_angle(tangent, side as f32 / sides as f32 * TAU) * across)
                    .normalize();
                mesh.positions.push(center + normal * radius);
                mesh.normals.push(normal);
                mesh.wind.push(WindWeights::default());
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
            let flutter = (0.4 + 0.6 * point.length()).min(1.0);
            mesh.wind.push(WindWeights { bend: 0.0, flutter, phase: leaf.phase });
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
                mesh.wind.push(WindWeights { bend: 0.0, flutter: along * along, phase });
            }
            if row > 0 {
                mesh.triangles.extend([[first - 2, first - 1, first], [first, first - 1, first + 1]]);
            }
        }
    }

    pub fn finish(mut self, wood: Swatch, leaves: Swatch) -> Model {
        self.wood.uvs = vec![wood.uv(0.5); self.wood.positions.len()];
        self.leaves.uvs.iter_mut().for_each(|uv| *uv = leaves.uv(uv.x));
        let material = |foliage| Material { source: ColorSource::Palette, foliage, ..Material::default() };
        let mut model = Model {
            meshes: vec![
                Mesh { name: "wood".into(), material: 0, ..self.wood },
                Mesh { name: "leaves".into(), material: 1, ..self.leaves },
            ],
            materials: vec![material(false), material(true)],
            ..Model::default()
        };
        // Distance from the foot, not height, so that low boughs and drooping tips move too.
        let positions = model.meshes.iter().flat_map(|mesh| &mesh.positions);
        let farthest = positions.map(|position| position.length_squared()).fold(0.0, f32::max);
        for mesh in &mut model.meshes {
            for (weights, position) in mesh.wind.iter_mut().zip(&mesh.positions) {
                weights.bend = position.length_squared() / farthest;
            }
        }
        model
    }
}
