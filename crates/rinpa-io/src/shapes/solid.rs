//! Raises regions into closed solids with bevelled edges.

use earcut::Earcut;
use glam::{DVec2, Vec3, Vec4};
use rinpa_core::math::random::{join, unit_pair};
use rinpa_core::model::{Material, Mesh, Model};
use rinpa_core::{Color, Extrusion};

use super::ShapeError;
use super::bevel::Outline;
use super::error::{Result, check_limit};
use super::grid::{Grid, STEPS, box_round};
use super::limits::MAX_PIECES;
use super::region::{Piece, Region};

/// The colour of words: gold paint, against which dark vines and white flowers both read.
const GOLD: u32 = 0xd2ac62;

/// Multiplies the colour of the sides. Ink is drawn only at silhouettes, so this is what parts them from the face.
const SIDES: Vec4 = Vec4::new(0.5, 0.46, 0.5, 1.0);

/// The cosine of the sharpest turn that is shaded as a curve.
const CURVE: f64 = 0.85;

/// All that shows of one colour.
pub(super) struct Fill {
    pub name: String,
    pub color: Color,
    pub region: Region,
}

impl Fill {
    /// Named by its colour, as in `#d9b25f`.
    pub fn of_color(color: Color, region: Region) -> Self {
        Self { name: name_of(color), color, region }
    }

    pub fn of_text(region: Region) -> Self {
        Self { name: "text".into(), color: Color::hex(GOLD), region }
    }
}

pub(super) fn name_of(color: Color) -> String {
    let [red, green, blue] = color.to_srgb8();
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// From sRGB levels of 0 to 255, which are rounded.
pub(super) fn color_of(levels: Vec3) -> Color {
    let [red, green, blue] = levels.round().to_array().map(|level| level as u8);
    Color::hex(u32::from_be_bytes([0, red, green, blue]))
}

pub(super) fn background_warning(color: Color) -> String {
    format!("its background of {} is set aside; `host.keep_all = true` keeps it", name_of(color))
}

/// In the drawing's units, about z = 0. Each fill stands a little proud of those before it.
pub(super) fn extrude(fills: &[Fill], grid: &Grid, extrusion: &Extrusion) -> Result<Model> {
    // Slivers are left where two shapes were meant to share an edge.
    let is_seen = |piece: &&Piece| piece.area() / piece.perimeter() > 0.3 * grid.tolerance;
    let fills: Vec<_> = fills
        .iter()
        .map(|fill| (fill, fill.region.0.iter().filter(is_seen).collect::<Vec<_>>()))
        .filter(|(_, pieces)| !pieces.is_empty())
        .collect();
    let pieces = || fills.iter().flat_map(|(_, pieces)| pieces);
    check_limit(pieces().count() as u64, MAX_PIECES, "separate pieces")?;
    if fills.is_empty() {
        return Err(ShapeError::NoShapes);
    }
    let [min, max] = box_round(fills.iter().flat_map(|(fill, _)| fill.region.bounds()));
    let (longer, shorter) = ((max - min).max_element(), (max - min).min_element());
    let stroke = 2.0 * pieces().map(|piece| piece.area()).sum::<f64>()
        / pieces().map(|piece| piece.perimeter()).sum::<f64>();
    let suited = (1.5 * stroke).max(0.02 * longer.min(4.0 * shorter)).min(0.24 * shorter);
    let depth = extrusion.depth.map_or(suited, |share| f64::from(share) * longer).max(STEPS * 1e-5);
    let bevel = (f64::from(extrusion.bevel) * (0.09 * stroke).min(0.008 * longer)).min(0.3 * depth).max(0.0);

    let mut model = Model { origin: grid.middle.extend(0.0), ..Model::default() };
    for (material, (fill, pieces)) in fills.iter().enumerate() {
        let sunk = 0.2 * (fills.len() - 1 - material) as f64 / (fills.len() - 1).max(1) as f64;
        let profile = Profile { half_depth: depth / 2.0 * (1.0 - sunk), bevel, scale: grid.scale };
        let color = fill.color.linear().extend(1.0);
        model.materials.push(Material { color, ..Material::default() });
        for piece in pieces {
            model.meshes.push(Mesh {
                name: fill.name.clone(),
                material,
                ..profile.raise(&Outline::of(piece))?
            });
        }
    }
    let is_finite = |mesh: &Mesh| mesh.positions.iter().all(|position| position.is_finite());
    if model.meshes.iter().all(is_finite) { Ok(model) } else { Err(ShapeError::NotFinite) }
}

/// In steps of the grid.
struct Profile {
    half_depth: f64,
    bevel: f64,
    scale: f64,
}

impl Profile {
    fn raise(&self, outline: &Outline) -> Result<Mesh> {
        let inset = outline.inset(self.bevel)?;
        let (triangles, has_bevel) = (face_triangles(outline, &inset), self.bevel > 0.0);
        let face = if has_bevel { &inset } else { &outline.points };
        let mut mesh = Mesh::default();
        for way in [1.0, -1.0] {
            let first = mesh.positions.len() as u32;
            for &point in face {
                self.add_vertex(&mut mesh, point, way * self.half_depth, Vec3::Z * way as f32, Vec4::ONE);
            }
            let wound = triangles.iter().map(|&[a, b, c]| if way > 0.0 { [a, b, c] } else { [a, c, b] });
            mesh.triangles.extend(wound.map(|triangle| triangle.map(|corner| first + corner)));
        }

        // A rib runs from the front face's edge to the back's. A corner has one for each of its sides.
        let mut rib = |point: usize, outward: DVec2| {
            let (first, outward) = (mesh.positions.len() as u32, outward.as_vec2().extend(0.0));
            let (at, shoulder) = (outline.points[point], self.half_depth - self.bevel);
            let slope = |way: f32| (outward + Vec3::Z * way).normalize();
            let front = [
                (face[point], self.half_depth, slope(1.0), Vec4::ONE),
                (at, shoulder, slope(1.0), Vec4::ONE),
            ];
            let wall = [(at, shoulder, outward, SIDES), (at, -shoulder, outward, SIDES)];
            let back = [
                (at, -shoulder, slope(-1.0), Vec4::ONE),
                (face[point], -self.half_depth, slope(-1.0), Vec4::ONE),
            ];
            for &(at, z, normal, color) in [wall, front, back][..if has_bevel { 3 } else { 1 }].as_flattened()
            {
                self.add_vertex(&mut mesh, at, z, normal, color);
            }
            first
        };
        let ribs: Vec<_> = (0..face.len())
            .map(|point| {
                let previous = outline.previous[point];
                let [before, after] = [previous, point].map(|side| outline.outward(side));
                if before.dot(after) < CURVE {
                    return [rib(point, before), rib(point, after)];
                }
                // Weighed by length, so that a straight side stays flat up to the curve that it runs into.
                let mean = before * outline.side(previous).length() + after * outline.side(point).length();
                [rib(point, mean.normalize_or(after)); 2]
            })
            .collect();
        for (point, &next) in outline.next.iter().enumerate() {
            for strip in 0..if has_bevel { 3 } else { 1 } {
                let (from, to) = (ribs[point][1] + 2 * strip, ribs[next][0] + 2 * strip);
                mesh.triangles.extend([[from, from + 1, to + 1], [from, to + 1, to]]);
            }
        }
        Ok(mesh)
    }

    fn add_vertex(&self, mesh: &mut Mesh, at: DVec2, z: f64, normal: Vec3, color: Vec4) {
        mesh.positions.push((at.extend(z) / self.scale).as_vec3());
        mesh.normals.push(normal);
        mesh.colors.push(color);
    }
}

/// Anticlockwise, and using every point.
fn face_triangles(outline: &Outline, inset: &[DVec2]) -> Vec<[u32; 3]> {
    // Ear clipping drops points that lie in a line, which would leave cracks, so none quite do.
    let nudged =
        |(index, point): (u32, &DVec2)| (point + unit_pair(join(1, index)).as_dvec2() * 1e-4).to_array();
    let points: Vec<_> = (0..).zip(inset).map(nudged).collect();
    let holes: Vec<_> = outline.rings[1..].iter().map(|ring| ring.start as u32).collect();
    let mut corners = Vec::new();
    Earcut::new().earcut(points.iter().copied(), &holes, &mut corners);
    earcut::refine(&mut corners, &points);
    let mut triangles = corners.as_chunks().0.to_vec();
    let area = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|corner| inset[corner as usize]);
        (b - a).perp_dot(c - a)
    };
    if triangles.iter().map(area).sum::<f64>() < 0.0 {
        triangles.iter_mut().for_each(|triangle| triangle.reverse());
    }
    triangles
}
