//! Evens out normals across gentle folds, so that the edge of the shade is a curve and not a staircase.

use glam::Vec3;

use super::{Mesh, first_in_place};

/// More than this in one place is a pole or a fault, and comparing them all would take too long.
const MOST_IN_ONE_PLACE: usize = 64;

/// Vertices in one place share the mean of those of their normals that are within `degrees` of their own. Those that
/// are then the same in every way become one. The triangles keep their order.
pub(crate) fn smoothed(mesh: &Mesh, degrees: f32) -> Mesh {
    let (least_agreement, count) = (libm::cosf(degrees.to_radians()), mesh.positions.len());
    let half_agreement = libm::cosf(degrees.to_radians() / 2.0);
    // Weighing by length keeps a broad flat face flat, however finely it is cut, beside a narrow bevel.
    let mut reach = vec![0f32; count];
    for (triangle, [a, b, c]) in mesh.triangles.iter().zip(mesh.corners()) {
        let longest = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
        triangle.iter().for_each(|&vertex| reach[vertex as usize] = reach[vertex as usize].max(longest));
    }
    // Each vertex leads to another in its place, or to 0.
    let (mut numbers, mut next) = (first_in_place(&mesh.positions), vec![0; count]);
    let mut is_first = vec![true; count];
    for (vertex, &first) in numbers.iter().enumerate().filter(|&(vertex, &first)| first as usize != vertex) {
        (is_first[vertex], next[vertex], next[first as usize]) = (false, next[first as usize], vertex as u32);
    }

    let (mut sources, mut normals, mut group) = (Vec::new(), Vec::new(), Vec::new());
    let looks = |vertex| {
        let moves = (mesh.wind.get(vertex), mesh.clip_vertices.get(vertex));
        (mesh.uvs.get(vertex), mesh.emission_uvs.get(vertex), mesh.colors.get(vertex), moves)
    };
    for first in (0..count).filter(|&vertex| is_first[vertex]) {
        group.clear();
        group.extend(std::iter::successors(Some(first), |&at| (next[at] != 0).then_some(next[at] as usize)));
        let (compared, start) =
            (if group.len() > MOST_IN_ONE_PLACE { &[][..] } else { &group }, sources.len());
        let is_near_first = |&vertex: &usize| mesh.normals[vertex].dot(mesh.normals[first]) > half_agreement;
        let is_gentle = !compared.is_empty() && group.iter().all(is_near_first);
        for &vertex in &group {
            // Most places are on a gentle curve, where every normal agrees with every other.
            if is_gentle && vertex != first && looks(vertex) == looks(first) {
                numbers[vertex] = start as u32;
                continue;
            }
            let (own, mut sum) = (mesh.normals[vertex], Vec3::ZERO);
            for &other in compared {
                if mesh.normals[other].dot(own) >= least_agreement {
                    sum += mesh.normals[other] * reach[other];
                }
            }
            let normal = sum.normalize_or(own);
            let is_same = |&kept: &usize| normals[kept] == normal && looks(sources[kept]) == looks(vertex);
            numbers[vertex] = (start..sources.len()).take(compared.len()).find(is_same).unwrap_or_else(|| {
                sources.push(vertex);
                normals.push(normal);
                sources.len() - 1
            }) as u32;
        }
    }
    let renumbered = |triangles: &[[u32; 3]]| {
        triangles.iter().map(|triangle| triangle.map(|vertex| numbers[vertex as usize])).collect()
    };
    Mesh {
        name: mesh.name.clone(),
        positions: picked(&mesh.positions, &sources),
        normals,
        uvs: picked(&mesh.uvs, &sources),
        emission_uvs: picked(&mesh.emission_uvs, &sources),
        colors: picked(&mesh.colors, &sources),
        wind: picked(&mesh.wind, &sources),
        clip_vertices: picked(&mesh.clip_vertices, &sources),
        triangles: renumbered(&mesh.triangles),
        material: mesh.material,
    }
}

fn picked<T: Copy>(values: &[T], vertices: &[usize]) -> Vec<T> {
    vertices.iter().map_while(|&vertex| values.get(vertex).copied()).collect()
}
