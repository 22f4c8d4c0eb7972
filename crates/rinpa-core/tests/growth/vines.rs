//! Measures of grown vines, which the other tests of them share.

use glam::{Vec2, Vec3};
use rinpa_core::World;
use rinpa_core::model::Model;
use rinpa_core::plant::{Bed, Leaf, Pose, Sheet, Specimen};
use rinpa_core::vines::{Shoot, Strand};

use crate::growth::world_with;

pub const CLIMBERS: [&str; 4] = ["ivy", "wisteria", "morning-glory", "climbing-rose"];

/// Tendrils alone on a model 2 m long. `more` is TOML with dotted keys.
pub fn overgrown(model: &Model, more: &str) -> World {
    climbed(model, "tendril", more)
}

pub fn climbed(model: &Model, plant: &str, more: &str) -> World {
    world_with(&format!("host.model = 'm.glb'\nvines.plant = '{plant}'\n{more}"), model)
}

pub fn bed(world: &World) -> &Bed {
    &world.layers.vines.as_ref().unwrap().bed
}

/// What is awake at time 0.
pub fn first_trees(world: &World) -> impl Iterator<Item = &[Strand]> {
    world.layers.vines.as_ref().unwrap().wild.vines.iter().map(|vine| &vine.trees[0][..])
}

pub fn all_trees(world: &World) -> impl Iterator<Item = &[Strand]> {
    world.layers.vines.as_ref().unwrap().wild.vines.iter().flat_map(|vine| &vine.trees).map(Vec::as_slice)
}

pub fn strands(world: &World) -> impl Iterator<Item = &Strand> {
    all_trees(world).flatten()
}

/// Points along the wood that clings, each with the length that it stands for.
pub fn centreline<'a>(trees: impl Iterator<Item = &'a [Strand]>) -> Vec<(Vec3, f32)> {
    let clinging = |strand: &'a Strand| match strand.shoot {
        Shoot::Wrap(_) => &strand.knots[..],
        _ => &strand.knots[..=strand.hitch],
    };
    let spans = trees.flatten().flat_map(|strand| clinging(strand).array_windows());
    let halves = spans.flat_map(|[a, b]| {
        [0.0, 0.5].map(|along| (a.position.lerp(b.position, along), a.position.distance(b.position) / 2.0))
    });
    halves.collect()
}

/// Each part of each vine in each of its lives, full grown in still air.
pub fn poses(world: &World) -> impl Iterator<Item = (Pose<'_>, &Specimen, &[Sheet])> {
    let bed = bed(world);
    bed.plants.iter().flat_map(move |plant| {
        plant.sites.iter().map(move |stem| {
            let specimen = bed.specimen(plant, stem);
            (Pose::still(stem, specimen), specimen, &bed.species[plant.species].anatomy.sheets[..])
        })
    })
}

/// Points in the middle of all the wood, as it is drawn.
pub fn drawn_wood(world: &World) -> Vec<Vec3> {
    let mut points = Vec::new();
    for (pose, specimen, _) in poses(world) {
        for (segment, along) in specimen.segments.iter().flat_map(|segment| [(segment, 0.5), (segment, 1.0)])
        {
            points.push(
                pose.bark(segment, Vec2::X, along)[0].midpoint(pose.bark(segment, Vec2::NEG_X, along)[0]),
            );
        }
    }
    points
}

/// Each leaf's record, and points of it as it is drawn: its middle, its tip and its two sides.
pub fn drawn_leaves(world: &World) -> Vec<(Leaf, [Vec3; 4])> {
    let mut all = Vec::new();
    for (pose, specimen, sheets) in poses(world) {
        for (leaves, sheet) in specimen.leaves.iter().zip(sheets) {
            let side = 0.3 * sheet.size.x;
            let places = [[0.0, 0.45], [0.0, 0.85], [-side, 0.35], [side, 0.35]];
            all.extend(
                leaves
                    .iter()
                    .map(|leaf| (*leaf, places.map(|place| pose.leaf(sheet, leaf, place.into())[0]))),
            );
        }
    }
    all
}

pub fn leaves(world: &World) -> Vec<Vec3> {
    drawn_leaves(world).into_iter().map(|(_, points)| points[0]).collect()
}

pub fn flowers(world: &World) -> Vec<Vec3> {
    let heads = poses(world).flat_map(|(pose, specimen, _)| {
        specimen.florets.iter().flatten().map(move |floret| pose.head(floret))
    });
    heads.map(|head| head.position).collect()
}

/// Everywhere that wood, a leaf or a flower is.
pub fn all_points(world: &World) -> Vec<Vec3> {
    [drawn_wood(world), leaves(world), flowers(world)].concat()
}

pub fn count_where(points: &[Vec3], is_there: impl Fn(Vec3) -> bool) -> usize {
    points.iter().filter(|&&point| is_there(point)).count()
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
