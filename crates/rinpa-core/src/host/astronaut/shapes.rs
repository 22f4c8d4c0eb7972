//! Closed, smooth shapes to build a figure from: swept tubes and rounded boxes.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Vec2, Vec3};

use crate::model::Mesh;

/// A point that a tube passes through, and the tube's radius there.
pub(super) type Knot = (Vec3, f32);

/// How a tube's surface departs from round, at a distance in metres along it and an angle round it.
pub(super) trait Relief: Fn(f32, f32) -> f32 {}
impl<F: Fn(f32, f32) -> f32> Relief for F {}

pub(super) struct Tube<'a> {
    pub knots: &'a [Knot],
    /// Where angle 0 points, roughly.
    pub front: Vec3,
    /// The radius from side to side, as a share of that from front to back.
    pub breadth: f32,
    /// The distance between rings.
    pub step: f32,
    pub sides: u32,
}

impl Tube<'_> {
    /// Adds a Catmull-Rom tube with rounded ends. `relief` is in metres, and hollows are painted darker.
    pub fn add_to(&self, mesh: &mut Mesh, relief: impl Relief) {
        const CAP_RINGS: i32 = 4;
        let knot = |index: usize| self.knots[index.min(self.knots.len() - 1)];
        let mut spine = Vec::new();
        for span in 0..self.knots.len() - 1 {
            let [p0, p1, p2, p3] = [span.saturating_sub(1), span, span + 1, span + 2]
                .map(|index| knot(index).0.extend(knot(index).1));
            let squares = (p1 - p2) * (p1 - p2);
            let steps = (((squares.x + squares.z) + (squares.y + squares.w)).sqrt() / self.step).ceil();
            spine.extend((0..steps as u32).map(|step| step as f32 / steps).map(|t| {
                p1 + 0.5
                    * t
                    * (p2 - p0 + t * (2.0 * p0 - 5.0 * p1 + 4.0 * p2 - p3 + t * (3.0 * (p1 - p2) + p3 - p0)))
            }));
        }
        spine.push(knot(usize::MAX).0.extend(knot(usize::MAX).1));

        let last = spine.len() as i32 - 1;
        let (mut front, mut travelled, mut rings) = (self.front, 0.0, Vec::new());
        for ring in -CAP_RINGS..=last + CAP_RINGS {
            let at = |ring: i32| spine[ring.clamp(0, last) as usize];
            let on_spine = ring.clamp(0, last);
            let ahead = (at(on_spine + 1) - at(on_spine - 1)).truncate().normalize();
            travelled += at(ring).truncate().distance(at(ring - 1).truncate());
            front = front.reject_from_normalized(ahead).normalize();
            let cap = Vec2::from_angle((ring - on_spine) as f32 / CAP_RINGS as f32 * PI / 2.0);
            let center = at(ring).truncate() + ahead * (0.6 * at(ring).w * cap.y);
            rings.push(ring_of(self.sides, |angle| {
                let (turn, raised) = (Vec2::from_angle(angle), relief(travelled, angle) * cap.x);
                let outward = front * turn.x + ahead.cross(front) * (turn.y * self.breadth);
                (center + outward * (at(ring).w * cap.x.max(0.0) + raised), raised)
            }));
        }
        skin(mesh, &rings);
    }
}

/// Adds a superellipsoid that fills `placed`'s cube from -1 to 1: a ball at `squareness` 0, and a box towards 1.
pub(super) fn rounded_box(mesh: &mut Mesh, placed: Affine3A, squareness: f32, rings: u32) {
    let squared = |turn: Vec2| turn.signum() * turn.abs().map(|part| libm::powf(part, 1.0 - squareness));
    let ring = |ring: u32| {
        let up = squared(Vec2::from_angle((ring as f32 / rings as f32 - 0.5) * PI));
        let radius = if ring == 0 || ring == rings { 0.0 } else { up.x };
        ring_of(2 * rings, |angle| {
            (placed.transform_point3((squared(Vec2::from_angle(angle)) * radius).extend(up.y)), 0.0)
        })
    };
    skin(mesh, &(0..=rings).map(ring).collect::<Vec<_>>());
}

fn ring_of(sides: u32, point: impl Fn(f32) -> (Vec3, f32)) -> Vec<(Vec3, f32)> {
    (0..sides).map(|side| point(side as f32 / sides as f32 * TAU)).collect()
}

/// Joins rings of points, each with how far it is raised. The first and last ring close to a point.
fn skin(mesh: &mut Mesh, rings: &[Vec<(Vec3, f32)>]) {
    let (base, sides, last) = (mesh.positions.len(), rings[0].len(), rings.len() - 1);
    let points =
        rings.iter().enumerate().flat_map(|(index, ring)| &ring[..if index % last == 0 { 1 } else { sides }]);
    for &(position, raised) in points {
        mesh.positions.push(position);
        mesh.colors.push(
            Vec3::ONE.lerp(Vec3::new(0.2, 0.21, 0.27), crate::smoothstep(-0.002, -0.008, raised)).extend(1.0),
        );
    }
    let vertex = |ring: usize, side: usize| {
        (base
            + if ring == 0 {
                0
            } else {
                1 + (ring - 1) * sides + if ring == last { 0 } else { side % sides }
            }) as u32
    };
    mesh.normals.resize(mesh.positions.len(), Vec3::ZERO);
    for (ring, side) in (0..last).flat_map(|ring| (0..sides).map(move |side| (ring, side))) {
        let [a, b, c, d] =
            [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(up, round)| vertex(ring + up, side + round));
        for triangle in [[a, b, c], [a, c, d]].into_iter().filter(|[a, b, c]| a != b && b != c) {
            let [p, q, r] = triangle.map(|index| mesh.positions[index as usize]);
            triangle.iter().for_each(|&index| mesh.normals[index as usize] += (q - p).cross(r - p));
            mesh.triangles.push(triangle);
        }
    }
    mesh.normals[base..].iter_mut().for_each(|normal| *normal = normal.normalize_or(Vec3::Y));
}
