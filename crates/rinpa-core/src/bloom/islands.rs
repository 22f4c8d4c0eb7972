//! Finds a head's petals from its triangles alone, so that any baked bloom can shed them.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{BloomVertex, VertexAnimation};

/// The connected piece that a vertex belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Island {
    /// The piece's place among them all, from 0 up to 1, in the order of their first vertices.
    pub order: f32,
    /// Its vertex nearest to where it is attached, which it shrinks to.
    pub pivot: u32,
}

/// One for each vertex. An artist's bloom comes with its own, so that a petal keeps its order at every level.
pub fn find_islands(animation: &VertexAnimation) -> Vec<Island> {
    if !animation.modelled.is_empty() {
        return animation.modelled.iter().map(|vertex| vertex.island).collect();
    }
    let mut parents: Vec<usize> = (0..animation.vertices.len()).collect();
    fn root(parents: &mut [usize], mut vertex: usize) -> usize {
        while parents[vertex] != vertex {
            parents[vertex] = parents[parents[vertex]];
            vertex = parents[vertex];
        }
        vertex
    }
    for &[a, b, c] in &animation.triangles {
        for other in [b, c] {
            let [x, y] = [a, other].map(|vertex| root(&mut parents, vertex as usize));
            parents[x.max(y)] = x.min(y);
        }
    }

    let open = animation.frames.last().map_or(&[][..], Vec::as_slice);
    let (mut pivots, mut pieces) = (Vec::<usize>::new(), Vec::new());
    for vertex in 0..parents.len() {
        // A root is its piece's first vertex, so it has been numbered already.
        let first = root(&mut parents, vertex);
        pieces.push(if first == vertex { pivots.len() } else { pieces[first] });
        match pivots.get_mut(pieces[vertex]) {
            Some(pivot) if open[vertex][0].length_squared() < open[*pivot][0].length_squared() => {
                *pivot = vertex
            }
            Some(_) => {}
            None => pivots.push(vertex),
        }
    }
    pieces
        .iter()
        .map(|&piece| Island { order: piece as f32 / pivots.len() as f32, pivot: pivots[piece] as u32 })
        .collect()
}

/// Where each vertex is on its petal, once that has fallen and lies flat about its middle.
pub fn laid_flat(animation: &VertexAnimation, islands: &[Island]) -> Vec<Vec2> {
    let open = |vertex: u32| animation.frames[animation.frames.len() - 1][vertex as usize][0];
    // By pivot: its length, its area, and the area of its uvs.
    let mut sizes = vec![[1e-6_f32; 3]; islands.len()];
    for (vertex, island) in (0..).zip(islands) {
        let length = &mut sizes[island.pivot as usize][0];
        *length = length.max(open(vertex).distance(open(island.pivot)));
    }
    for &[a, b, c] in &animation.triangles {
        let [uv_a, uv_b, uv_c] = [a, b, c].map(|corner| animation.vertices[corner as usize].uv);
        let size = &mut sizes[islands[a as usize].pivot as usize];
        size[1] += (open(b) - open(a)).cross(open(c) - open(a)).length();
        size[2] += (uv_b - uv_a).perp_dot(uv_c - uv_a).abs();
    }
    let place = |(vertex, island): (&BloomVertex, &Island)| {
        let [length, area, uv_area] = sizes[island.pivot as usize];
        (vertex.uv - 0.5) * Vec2::new((area / uv_area / length).min(1.2 * length), length)
    };
    animation.vertices.iter().zip(islands).map(place).collect()
}
