//! Beds of plants. The field's are joined by organ. One that stands alone is bent by the wind, and those of a scatter
//! share a few meshes, at rest.

use std::collections::BTreeMap;

use glam::{DQuat, DVec3, Vec2, Vec3, Vec3Swizzles};
use rinpa_core::plant::{Bed, Listing, Plant, Pose, Stem};
use serde_json::json;

use super::document::Document;
use super::organs::{self, Member, Organs, Part};
use super::{Plan, Snapshot, on_ground};

pub(super) fn field<'a>(snapshot: &'a Snapshot) -> Option<Plan<'a>> {
    let bed = &snapshot.world.layers.flowers.as_deref()?.bed;
    Some(Plan::group(on_ground(bed.center), bytes(snapshot, bed), move |document| {
        let fill = |species: usize, organs: &mut Organs| {
            for plant in bed.plants.iter().filter(|plant| plant.species == species) {
                organs.add(&[Member { plant, pose: pose(snapshot, bed, plant), exposures: None }]);
            }
        };
        let name = |part: Part, species: usize| match part {
            Part::Heads => format!("{} {}", part.name(), species + 1),
            _ => part.name().into(),
        };
        joined(document, snapshot, bed, &fill, &name)
    }))
}

/// About how much [`joined`] adds to a file.
pub(super) fn bytes(snapshot: &Snapshot, bed: &Bed) -> u64 {
    (0..bed.species.len()).map(|species| organs::bytes(snapshot, bed, species, usize::MAX)).sum()
}

/// A node for each name that `name` gives to a part of a species. `fill` adds the plants of one species.
pub(super) fn joined(
    document: &mut Document,
    snapshot: &Snapshot,
    bed: &Bed,
    fill: &dyn Fn(usize, &mut Organs),
    name: &dyn Fn(Part, usize) -> String,
) -> Vec<usize> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for species in 0..bed.species.len() {
        let mut organs = Organs::new(snapshot, bed, species, Vec3::ZERO);
        fill(species, &mut organs);
        for (part, primitive) in organs.finish(document, &mut Vec::new()) {
            groups.entry((part, name(part, species))).or_default().push(primitive);
        }
    }
    let node = |((_, name), primitives): ((Part, String), _)| {
        let mesh = document.mesh(&name, primitives);
        document.node(json!({"name": name, "mesh": mesh}))
    };
    groups.into_iter().map(node).collect()
}

pub(super) fn pose<'a>(snapshot: &Snapshot, bed: &'a Bed, plant: &'a Plant) -> Pose<'a> {
    let (world, time) = (snapshot.world, snapshot.options.time);
    let stage = bed.stage(
        plant,
        time,
        world.scene.growth * bed.species[plant.species].anatomy.vigor(world.scene.season()),
    );
    let stem = &plant.sites[stage.site];
    let eye = world.layers.ground.localize(world.camera_at(time)).eye - on_ground(bed.center);
    Pose {
        stage,
        push: snapshot.wind.push(bed.center + stem.root.xz().as_dvec2()),
        flutter: snapshot.wind.flutter,
        to_viewer: (eye.as_vec3() - stem.root - 0.7 * stem.tip).normalize_or_zero(),
        is_on_level_ground: world.layers.ground.relief == 0.0,
        ..Pose::still(stem, bed.specimen(plant, stem))
    }
}

/// The plants of each species that stands for good, and how many of them get a mesh of their own.
fn stands(bed: &Bed) -> impl Iterator<Item = (&[Plant], usize)> {
    bed.plants.chunk_by(|a, b| a.species == b.species).map(|plants| {
        let is_large = bed.specimen(&plants[0], &plants[0].sites[0]).organ_count() > 500;
        (plants, plants.len().min(if is_large { 2 } else { 6 }))
    })
}

pub(super) fn planted_bytes(snapshot: &Snapshot, bed: &Bed, node_bytes: u64) -> u64 {
    stands(bed).map(|(plants, meshes)| organs::bytes(snapshot, bed, plants[0].species, meshes)).sum::<u64>()
        + node_bytes * bed.plants.len() as u64
}

/// A node for each plant. `name_of` names those of one of the scene's props.
pub(super) fn planted(
    document: &mut Document,
    snapshot: &Snapshot,
    bed: &Bed,
    name_of: &dyn Fn(usize) -> String,
) -> Vec<usize> {
    let mut nodes = Vec::new();
    for (plants, count) in stands(bed) {
        let species = &bed.species[plants[0].species];
        let name = match species.listing {
            Listing::Prop(index) => name_of(index),
            Listing::Wild(name) => name.into(),
            Listing::Field(_) | Listing::Vines => unreachable!("they do not stand for good"),
        };
        let (mut meshes, mut materials) = (Vec::new(), Vec::new());
        for plant in &plants[..count] {
            let own = pose(snapshot, bed, plant);
            let mut organs = Organs::new(snapshot, bed, plant.species, own.stem.root);
            organs.has_fallen = plants.len() == 1;
            let at_rest = Pose { push: Vec2::ZERO, to_viewer: Vec3::ZERO, ..own };
            organs.add(&[Member {
                plant,
                pose: if plants.len() == 1 { own } else { at_rest },
                exposures: None,
            }]);
            let primitives: Vec<_> =
                organs.finish(document, &mut materials).into_iter().map(|part| part.1).collect();
            meshes.push((!primitives.is_empty()).then(|| document.mesh(&name, primitives)));
        }
        // Turning a shared mesh would turn its lean too.
        let props = &snapshot.world.scene.props;
        let leans = matches!(species.listing, Listing::Prop(index) if props[index].lean.is_some());
        for (number, plant) in plants.iter().enumerate() {
            let Some(mesh) = meshes[number % count] else { continue };
            let [own, modelled] = [plant, &plants[number % count]];
            let angle = |stem: &Stem| if leans { 0.0 } else { stem.turn.as_dvec2().to_angle() };
            let height = |plant: &Plant| plant.sites[0].core(bed.specimen(plant, &plant.sites[0])).extent().y;
            nodes.push(document.node(json!({
                "name": name,
                "mesh": mesh,
                "translation": on_ground(bed.center) + own.sites[0].root.as_dvec3() - snapshot.anchor,
                "rotation": DQuat::from_rotation_y(angle(&own.sites[0]) - angle(&modelled.sites[0])),
                "scale": DVec3::splat((height(own) / height(modelled)).into()),
            })));
        }
    }
    nodes
}
