//! How far each point of a petal is from its edge, which is where the ink goes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap};

use rinpa_core::bloom::FRAMES;

use super::head::{Point, edges, face};

/// The value at a petal's middle, and all over one that has no ink.
pub const DEEPEST: f32 = 0.5;

/// The cosine below which two faces of a solid meet at an edge worth a line.
const SHARP: f32 = 0.3;

/// The edges of a sheet, and the sharp ones of a solid if `creases` is set.
pub fn inked_edges(points: &[Point], triangles: &[[u32; 3]], creases: bool) -> Vec<[u32; 2]> {
    let mut normals = BTreeMap::<_, Vec<_>>::new();
    for &triangle in triangles {
        let normal = face(points, triangle, FRAMES - 1).normalize_or_zero();
        edges(triangle).into_iter().for_each(|edge| normals.entry(edge).or_default().push(normal));
    }
    normals.retain(|_, faces| faces.len() == 1 || (creases && faces[0].dot(faces[1]) < SHARP));
    normals.into_keys().collect()
}

/// Returns each point's distance from the `inked` edges, which are sorted. First adds points wherever a
/// distance of 0 would otherwise spread across the petal and fill it with ink.
pub fn measure(points: &mut Vec<Point>, triangles: &mut Vec<[u32; 3]>, inked: &[[u32; 2]]) -> Vec<f32> {
    let mut is_on_edge = vec![false; points.len()];
    inked.as_flattened().iter().for_each(|&end| is_on_edge[end as usize] = true);
    let is_inked = |edge: &[u32; 2]| inked.binary_search(edge).is_ok();
    let is_chord = |edge: &[u32; 2]| {
        edge.iter().all(|&end| is_on_edge.get(end as usize) == Some(&true)) && !is_inked(edge)
    };

    let mut middles = HashMap::new();
    let mut pending = std::mem::take(triangles);
    while let Some(mut triangle) = pending.pop() {
        if let Some(side) = edges(triangle).iter().position(is_chord) {
            triangle.rotate_left(side);
            let [a, b, c] = triangle;
            let middle = *middles.entry([a.min(b), a.max(b)]).or_insert_with(|| {
                points.push(points[a as usize].lerp(&points[b as usize], 0.5));
                points.len() as u32 - 1
            });
            pending.extend([[a, middle, c], [middle, b, c]]);
        } else if edges(triangle).iter().all(is_inked) {
            let ([a, b, c], middle) = (triangle, points.len() as u32);
            points
                .push(points[a as usize].lerp(&points[b as usize], 0.5).lerp(&points[c as usize], 1.0 / 3.0));
            triangles.extend([[a, b, middle], [b, c, middle], [c, a, middle]]);
        } else {
            triangles.push(triangle);
        }
    }

    let distances = distances(points, triangles, inked);
    let deepest = distances.iter().copied().filter(|distance| distance.is_finite()).fold(1e-9, f32::max);
    // The floor keeps a point that is nearly on the edge off it in sixteen bits.
    let share = |distance: f32| if distance > 0.0 { (distance / deepest).clamp(1e-3, 1.0) } else { 0.0 };
    distances.into_iter().map(|distance| DEEPEST * share(distance)).collect()
}

/// Each edge spreads over the surface for as long as it is the nearest.
fn distances(points: &[Point], triangles: &[[u32; 3]], inked: &[[u32; 2]]) -> Vec<f32> {
    let mut neighbours = vec![Vec::new(); points.len()];
    for &[a, b, c] in triangles {
        for (corner, others) in [(a, [b, c]), (b, [c, a]), (c, [a, b])] {
            neighbours[corner as usize].extend(others);
        }
    }
    let to_edge = |point: u32, edge: [u32; 2]| {
        let [at, from, to] = [point, edge[0], edge[1]].map(|index| points[index as usize].open());
        let share = ((at - from).dot(to - from) / from.distance_squared(to).max(1e-20)).clamp(0.0, 1.0);
        at.distance(from.lerp(to, share)).max(1e-9)
    };
    let mut distances = vec![f32::INFINITY; points.len()];
    inked.as_flattened().iter().for_each(|&end| distances[end as usize] = 0.0);
    // The bits of positive floats sort as the floats do.
    let mut front = BinaryHeap::new();
    for &triangle in triangles {
        for (side, edge) in edges(triangle).into_iter().enumerate() {
            if inked.binary_search(&edge).is_ok() {
                let opposite = triangle[(side + 2) % 3];
                front.push(Reverse((to_edge(opposite, edge).to_bits(), opposite, edge)));
            }
        }
    }
    while let Some(Reverse((distance, point, edge))) = front.pop() {
        if distances[point as usize].is_infinite() {
            distances[point as usize] = f32::from_bits(distance);
            let unreached =
                neighbours[point as usize].iter().filter(|&&next| distances[next as usize].is_infinite());
            front.extend(unreached.map(|&next| Reverse((to_edge(next, edge).to_bits(), next, edge))));
        }
    }
    distances
}
