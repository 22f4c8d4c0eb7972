//! A plant as plain triangles, to stand as a host. Leaves are cut in the mesh, since vines cling to triangles.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::file::{Pigment, Role};
use super::outline::Outline;
use super::{Pose, Scales, Species, Stem};
use crate::bloom::{FRAMES, LEVELS};
use crate::math::random::{Purpose, Stream};
use crate::model::{ColorSource, GridMesh, Material, Mesh, Model};
use crate::palette::{Palette, Swatch};
use crate::scene::Scene;

impl Species {
    /// Of its first specimen, full grown.
    #[inline(never)]
    pub(crate) fn to_model(&self) -> Model {
        let (anatomy, specimen, file) = (&self.anatomy, &self.specimens[0], &self.anatomy.file);
        let stem = Stem {
            tip: Vec3::Y * specimen.spine,
            bow: Vec2::ZERO,
            nod: Vec2::ZERO,
            scales: Scales { spread: 1.0, girth: 1.0, leaf: 1.0, flower: 1.0 },
            ..Stem::standing(Vec3::ZERO, specimen, None, &mut Stream::new(0, Purpose::Props, 0))
        };
        let pose = Pose { to_viewer: Vec3::Z, ..Pose::still(&stem, specimen) };
        let (paints, mut model) = (self.paints(&Scene::default(), Palette::usual()), Model::default());
        // Each vertex is its position, its normal and its place among its colours.
        let mut add = |name: &str, pigment: &Pigment, paint: usize, grid: GridMesh<([Vec3; 2], f32)>| {
            let swatch = match pigment.palette {
                Some(Role::Bark) => Some((Swatch::Bark, 1.0)),
                Some(Role::Tree) => Some((Swatch::Tree, 1.0)),
                Some(Role::Shrub) => Some((Swatch::Shrub, 0.5)),
                _ => None,
            };
            let mut mesh = Mesh { name: name.into(), material: model.materials.len(), ..Mesh::default() };
            for ([position, normal], tone) in grid.vertices {
                mesh.positions.push(position);
                mesh.normals.push(normal);
                mesh.uvs.extend(swatch.map(|(swatch, reach)| swatch.uv(tone * reach)));
                mesh.colors.extend(swatch.is_none().then(|| paints[paint].ramp(tone).extend(1.0)));
            }
            mesh.triangles = grid.indices.as_chunks().0.into();
            if !mesh.triangles.is_empty() {
                let source = if swatch.is_some() { ColorSource::Palette } else { ColorSource::Own };
                model.materials.push(Material { source, foliage: name != "wood", ..Material::default() });
                model.meshes.push(mesh);
            }
        };
        for (paint, axis) in file.axes.iter().enumerate() {
            let mut grid = GridMesh::default();
            for segment in specimen.segments.iter().filter(|segment| segment.paint as usize == paint) {
                let squares = if segment.ends[0].radius > 0.006 * specimen.height { [10, 3] } else { [3, 1] };
                grid.add_grid(squares, |at| {
                    (pose.bark(segment, Vec2::from_angle(at.x * TAU / 2.0), at.y), 0.5)
                });
            }
            add("wood", &axis.pigment, paint, grid);
        }
        for (index, organ) in file.leaves.iter().enumerate().filter(|(_, organ)| !organ.shape.needs_season) {
            let (sheet, leaves, mut grid) =
                (&anatomy.sheets[index], &specimen.leaves[index], GridMesh::default());
            let blades = Outline::of_leaf(&organ.shape).blades;
            // A crown of many leaves has diamonds for blades, and not all of its needles.
            let rows = if leaves.len() * blades.len() > 2000 { 2 } else { 6 };
            let stride = (leaves.len() * blades.len()).div_ceil(30_000).max(1);
            for (leaf, blade) in
                leaves.iter().flat_map(|leaf| blades.iter().map(move |blade| (leaf, blade))).step_by(stride)
            {
                grid.add_grid([1, rows], |at| (pose.leaf(sheet, leaf, blade.edge(at.x, at.y)), leaf.tone));
            }
            add("leaves", &organ.pigment, sheet.paint, grid);
        }
        for ((flower, head), florets) in file.flowers.iter().zip(&anatomy.heads).zip(&specimen.florets) {
            let level = &head.bloom.levels[if florets.len() > 40 { LEVELS - 1 } else { 1 }];
            for (whorl, &(_, paint, _)) in flower.whorls.iter().zip(&head.whorls) {
                let is_own =
                    |triangle: &&[u32; 3]| head.finish_of(&level.vertices[triangle[0] as usize]).1 == paint;
                let mut grid = GridMesh::default();
                for floret in florets {
                    let (placed, frame) =
                        (pose.head(floret), (pose.opening(floret) * (FRAMES - 1) as f32) as usize);
                    for &corner in level.triangles.iter().filter(is_own).flatten() {
                        let [position, normal] =
                            level.frames[frame][corner as usize].map(|vector| placed.axes * vector);
                        let along = level.vertices[corner as usize].uv.y;
                        grid.indices.push(grid.vertices.len() as u32);
                        grid.vertices
                            .push(([placed.position + position, normal.normalize_or(Vec3::Y)], along));
                    }
                }
                add("leaves", &whorl.pigment, paint, grid);
            }
        }
        model
    }
}
