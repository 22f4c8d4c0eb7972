//! The geometry of a host's ink outline.
//!
//! An inverted hull is the model swollen along its normals and seen from inside. Files split vertices
//! at hard edges, where such a hull tears, so it is welded first. It still thins at sharp creases and
//! misses the rims of open shells, so those edges are listed too, to be drawn as strips of exact width.
//! The hull of something that encloses nothing, such as a card, a fin or a shell turned inside out, would be
//! seen as a patch of ink. That gets a strip on every fold instead.

use glam::{IVec3, Vec3};
use ordered_float::OrderedFloat;

use crate::DisjointSets;
use crate::model::weld::first_alike;
use crate::model::{Alpha, Mesh, Model};

/// A rough scan is creases all over, and its hull is even enough without the short ones.
const MAX_EDGES: usize = 200_000;

/// An open sheet with more triangles than this has too many folds for strips, and keeps its hull.
const MAX_SHEET_TRIANGLES: u32 = 40_000;

/// The cosine of the gentlest fold that counts as a crease.
const CREASE: f32 = 0.9;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hull {
    /// Positions and normals.
    pub vertices: Vec<[Vec3; 2]>,
    /// For each of those, the model's vertex that it moves with, numbered through all the meshes.
    pub sources: Vec<u32>,
    pub triangles: Vec<[u32; 3]>,
    pub edges: Vec<Edge>,
    /// For each edge, falling: its length, or infinity if no hull stands in for it when that is too small to see.
    pub needs: Vec<f32>,
}

/// It is on the silhouette when one of its faces looks at the eye and the other does not.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Edge {
    pub ends: [Vec3; 2],
    /// At a rim, one normal and its opposite, or zero if the face has no back.
    pub normals: [Vec3; 2],
    /// A point in one of its faces, which the strip keeps away from.
    pub inside: Vec3,
    /// Those of its ends, as in [`Hull::sources`].
    pub sources: [u32; 2],
}

struct Face {
    corners: [u32; 3],
    normal: Vec3,
    middle: Vec3,
    double_sided: bool,
    has_hull: bool,
}

/// Sums over the faces of one connected component.
#[derive(Clone, Copy, Default)]
struct Component {
    triangles: u32,
    area: f32,
    /// Of normals weighted by area, which is zero for a closed surface.
    opening: Vec3,
    /// Of the faces' middles, weighted by area.
    moment: Vec3,
    /// Three times the signed volume between it and the origin.
    volume: f32,
}

impl Hull {
    /// Leaves out cut-outs and foliage, whose triangles are not their shape. Glass gets only edges,
    /// since a hull would show through it.
    pub fn new(model: &Model) -> Self {
        let mut hull = Self::default();
        let mut faces = hull.weld(model);
        hull.keep_enclosing(&mut faces);
        let mut sides = Vec::with_capacity(3 * faces.len());
        for face in &faces {
            hull.add_to_normals(face);
            let [a, b, c] = face.corners;
            sides.extend([[a.min(b), a.max(b), 0], [b.min(c), b.max(c), 0], [c.min(a), c.max(a), 0]]);
            hull.triangles.extend(face.has_hull.then_some(face.corners));
        }
        hull.vertices.iter_mut().for_each(|[_, normal]| *normal = normal.normalize_or_zero());

        // For each side that is the first along its edge, the second.
        let (firsts, mut seconds) = (first_alike(sides.len(), &|side| sides[side]), vec![None; sides.len()]);
        for (side, &first) in (0u32..).zip(&firsts).filter(|&(side, &first)| first != side) {
            seconds[first as usize].get_or_insert(side);
        }
        let is_forwards = |side: usize| faces[side / 3].corners[side % 3] == sides[side][0];
        let mut edges = Vec::new();
        for (side, second) in
            seconds.into_iter().enumerate().filter(|&(side, _)| firsts[side] as usize == side)
        {
            let Face { normal, middle, double_sided, has_hull, .. } = faces[side / 3];
            let back = if double_sided { -normal } else { Vec3::ZERO };
            // A neighbour that runs along the edge the same way is wound inside out.
            let other = second.map_or(back, |second| {
                faces[second as usize / 3].normal
                    * if is_forwards(side) == is_forwards(second as usize) { -1.0 } else { 1.0 }
            });
            if normal.dot(other) < if has_hull { CREASE } else { 0.9999 } {
                let ends = [0, 1].map(|end| hull.vertices[sides[side][end] as usize][0]);
                let sources = [0, 1].map(|end| hull.sources[sides[side][end] as usize]);
                let edge = Edge { ends, normals: [normal, other], inside: middle, sources };
                edges.push((has_hull && second.is_some(), ends[0].distance(ends[1]), edge));
            }
        }
        edges.sort_by_cached_key(|&(is_crease, length, _)| {
            OrderedFloat(f64::from(u8::from(is_crease)) * 1e6 - f64::from(length))
        });
        for (is_crease, length, edge) in edges.into_iter().take(MAX_EDGES) {
            hull.edges.push(edge);
            hull.needs.push(if is_crease { length } else { f32::INFINITY });
        }
        hull
    }

    #[inline(never)]
    fn add_to_normals(&mut self, face: &Face) {
        let [a, b, c] = face.corners.map(|id| self.vertices[id as usize][0]);
        let [ab, bc, ca] = [(b - a).normalize(), (c - b).normalize(), (a - c).normalize()];
        // Near enough to each corner's angle that the way a face is cut up does not matter.
        for (id, spread) in face.corners.into_iter().zip([ab + ca, bc + ab, ca + bc]) {
            self.vertices[id as usize][1] += face.normal * spread.length();
        }
    }

    /// Fills in the vertices' positions.
    fn weld(&mut self, model: &Model) -> Vec<Face> {
        let cells_per_metre = 1e5 / model.bounds().extent().max_element();
        let is_glass = |mesh: &Mesh| {
            let material = &model.materials[mesh.material];
            material.alpha == Alpha::Blend && material.texture.is_none()
        };
        let numbered = model
            .meshes
            .iter()
            .scan(0, |count, mesh| Some((std::mem::replace(count, *count + mesh.positions.len()), mesh)));
        let meshes = numbered.filter(|(_, mesh)| {
            let material = &model.materials[mesh.material];
            !material.foliage && (material.alpha == Alpha::Opaque || is_glass(mesh))
        });
        let mut cells = Vec::new();
        for (_, mesh) in meshes.clone() {
            // Glass is welded only to glass.
            let apart = IVec3::X * (i32::from(is_glass(mesh)) << 30);
            let cell = |&position: &Vec3| {
                ((position * cells_per_metre + 0.37).as_ivec3() ^ apart).as_uvec3().to_array()
            };
            cells.extend(mesh.positions.iter().map(cell));
        }
        let (mut all_ids, mut faces, mut start) =
            (first_alike(cells.len(), &|vertex| cells[vertex]), Vec::new(), 0);
        for (first_source, mesh) in meshes {
            for (vertex, &position) in (start..).zip(&mesh.positions) {
                let first = all_ids[vertex] as usize;
                all_ids[vertex] = if first == vertex { self.vertices.len() as u32 } else { all_ids[first] };
                self.vertices.extend((first == vertex).then_some([position, Vec3::ZERO]));
                self.sources.extend((first == vertex).then_some((first_source + vertex - start) as u32));
            }
            let (ids, material, is_glass) =
                (&all_ids[start..], &model.materials[mesh.material], is_glass(mesh));
            start += mesh.positions.len();
            for corners in mesh.triangles.iter().map(|triangle| triangle.map(|index| ids[index as usize])) {
                let [a, b, c] = corners.map(|id| self.vertices[id as usize][0]);
                faces.extend((b - a).cross(c - a).try_normalize().map(|normal| Face {
                    corners,
                    normal,
                    middle: (a + b + c) / 3.0,
                    double_sided: material.double_sided,
                    has_hull: !is_glass,
                }));
            }
        }
        faces
    }

    /// Takes the hull from the faces of components that have no inside.
    fn keep_enclosing(&self, faces: &mut [Face]) {
        let mut sets = DisjointSets::new(self.vertices.len());
        for [a, b, c] in faces.iter().map(|face| face.corners.map(|id| id as usize)) {
            sets.join(a, b);
            sets.join(a, c);
        }
        let mut components = vec![Component::default(); self.vertices.len()];
        for face in faces.iter() {
            let [a, b, c] = face.corners.map(|id| self.vertices[id as usize][0]);
            let (area, sum) =
                ((b - a).cross(c - a).length(), &mut components[sets.find(face.corners[0] as usize)]);
            sum.triangles += 1;
            sum.area += area;
            sum.opening += face.normal * area;
            sum.moment += face.middle * area;
            sum.volume += face.normal.dot(face.middle) * area;
        }
        for face in faces {
            let Component { triangles, area, opening, moment, volume } =
                components[sets.find(face.corners[0] as usize)];
            // How far its faces lie out from its own middle, on average.
            let depth = (volume - opening.dot(moment) / area) / area;
            let encloses = depth > 1e-3 * area.sqrt() && opening.length() < 0.35 * area;
            face.has_hull &=
                encloses || (triangles > MAX_SHEET_TRIANGLES && (face.double_sided || depth > 0.0));
        }
    }
}
