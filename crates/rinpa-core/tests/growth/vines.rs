//! Measures of grown vines, which the other tests of them share.

use glam::Vec3;
use rinpa_core::World;
use rinpa_core::model::Model;
use rinpa_core::vines::{Front, Strand, Tree};

use crate::growth::world_with;

/// Vines alone on a model 2 m long. `more` is TOML with dotted keys.
pub fn overgrown(model: &Model, more: &str) -> World {
    world_with(&format!("host.model = 'm.glb'\nvines.enabled = true\n{more}"), model)
}

/// What is awake at time 0.
pub fn first_trees(world: &World) -> impl Iterator<Item = &Tree> {
    world.layers.vines.as_ref().unwrap().vines.iter().map(|vine| &vine.trees[0])
}

pub fn all_trees(world: &World) -> impl Iterator<Item = &Tree> {
    world.layers.vines.as_ref().unwrap().vines.iter().flat_map(|vine| &vine.trees)
}

pub fn strands(world: &World) -> impl Iterator<Item = &Strand> {
    all_trees(world).flat_map(|tree| &tree.strands)
}

/// Points along the curves as they are drawn, each with the length that it stands for.
pub fn centreline<'a>(trees: impl Iterator<Item = &'a Tree>) -> Vec<(Vec3, f32)> {
    let grown = Front { distance: f32::MAX, wake: 1.0 };
    let samples = trees.flat_map(Tree::spans).flat_map(|span| {
        [0.0, 0.5].map(|along| {
            let [from, to] = [along, along + 0.5].map(|along| span.point(along, grown).truncate());
            (from, from.distance(to))
        })
    });
    samples.collect()
}

/// Everywhere that wood, a leaf or a flower is.
pub fn all_points(world: &World) -> Vec<Vec3> {
    let leaves = all_trees(world).flat_map(|tree| &tree.leaves).map(|leaf| leaf.base + 0.6 * leaf.axis);
    let blossoms = all_trees(world).flat_map(|tree| &tree.blossoms).map(|blossom| blossom.base);
    centreline(all_trees(world)).into_iter().map(|(point, _)| point).chain(leaves).chain(blossoms).collect()
}

pub fn triangles(world: &World) -> Vec<[Vec3; 3]> {
    let meshes = world.layers.host.as_ref().unwrap().model.meshes.iter();
    meshes
        .flat_map(|mesh| {
            mesh.triangles.iter().map(|corners| corners.map(|corner| mesh.positions[corner as usize]))
        })
        .collect()
}

/// By the solid angle of every triangle, which owes nothing to how vines find the surface.
pub fn is_inside(triangles: &[[Vec3; 3]], point: Vec3) -> bool {
    let half_angle = |triangle: &[Vec3; 3]| {
        let [a, b, c] = triangle.map(|corner| (corner - point).normalize());
        let (rise, run) = (a.dot(b.cross(c)), 1.0 + a.dot(b) + b.dot(c) + c.dot(a));
        // Most triangles look so small that the angle is its tangent, to four digits.
        if rise.abs() < 0.01 * run { rise / run } else { rise.atan2(run) }
    };
    triangles.iter().map(half_angle).sum::<f32>().abs() > std::f32::consts::PI
}
