//! What must hold of every built-in plant, whatever its numbers.

use std::sync::LazyLock;

use glam::{Vec2, Vec3};
use rinpa_core::plant::{Anatomy, CLIMBERS, PlantFile, PlantKind, Pose, Specimen, Stem, plant, plant_names};

use super::organs::{count_loose, is_finite, outline};
use super::{anatomy, first, grown, in_wind, world};

struct Entry {
    name: &'static str,
    anatomy: Anatomy,
    plants: [(Stem, Specimen); 2],
}

static ALL: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let entry = |name| {
        let anatomy = anatomy(plant(name).unwrap());
        Entry { name, plants: [1, 2].map(|seed| grown(&anatomy, seed)), anatomy }
    };
    plant_names().map(entry).collect()
});

#[test]
fn every_file_is_listed() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/plants")).unwrap();
    assert_eq!(files.count(), plant_names().count());
}

#[test]
fn the_climbers_are_those_whose_files_say_so() {
    let climbers = ALL.iter().filter(|entry| entry.anatomy.file.heading.kind == PlantKind::Climber);
    assert!(climbers.map(|entry| entry.name).eq(CLIMBERS));
}

#[test]
fn each_grows_finite_organs_and_no_two_are_rescaled_copies() {
    for Entry { name, plants, .. } in ALL.iter() {
        let [one, other] = plants.each_ref().map(|(_, specimen)| {
            assert!(specimen.organ_count() > 3 && is_finite(specimen), "{name}");
            let ends = specimen.segments.iter().map(|segment| segment.ends[1].position);
            let tips = specimen
                .leaves
                .iter()
                .flatten()
                .map(|leaf| leaf.at.position + leaf.at.direction * leaf.at.size);
            // Neither a turn nor a change of size would alter these.
            let shape = |point: Vec3| Vec2::new(point.y, point.length()) / specimen.height;
            ends.chain(tips).map(shape).collect::<Vec<_>>()
        });
        assert!(one.iter().zip(&other).any(|(one, other)| one.distance(*other) > 0.02), "{name}");
    }
}

#[test]
fn each_stays_within_its_bounds_in_any_wind() {
    let mut escaped = Vec::new();
    for Entry { name, anatomy, plants } in ALL.iter() {
        for ((stem, specimen), strength) in
            plants.iter().flat_map(|plant| [0.0, 0.4, 2.0].map(|push| (plant, push)))
        {
            let bounds = stem.bounds(specimen, strength);
            let pose = in_wind(Pose::still(stem, specimen), stem.turn * strength);
            let points = outline(anatomy, specimen, &pose, 1000);
            assert!(points.iter().all(|point| point.is_finite()), "{name}");
            let farthest = points.into_iter().map(|point| bounds.distance_to(point)).fold(0.0, f32::max);
            escaped.extend((farthest > 0.0).then_some((name, strength, farthest)));
        }
    }
    assert!(escaped.is_empty(), "{escaped:?}");
}

#[test]
fn each_holds_together_in_the_wind() {
    for Entry { name, anatomy, plants: [(stem, specimen), _] } in ALL.iter() {
        let pose = in_wind(Pose::still(stem, specimen), Vec2::new(0.6, 0.3));
        assert_eq!(count_loose(anatomy, specimen, &pose, 30), 0, "{name}");
    }
}

#[test]
fn tree_and_shrub_name_plants_that_take_a_height() {
    for (alias, name, height) in [("tree", "maple", 3.0), ("Shrub", "bush-clover", 7.0)] {
        let world = world(&format!("props = [{{ model = '{alias}', height = {height} }}]"), &[], "");
        let (anatomy, stem, specimen) = first(world.layers.planted.as_ref().unwrap());
        assert!(anatomy.file == PlantFile::read(name, plant(name).unwrap()).unwrap(), "{alias}");
        let points = outline(anatomy, specimen, &Pose::still(stem, specimen), 1000);
        let top = points.iter().map(|point| point.y).fold(0.0, f32::max);
        assert!((top / height - 1.0).abs() < 0.1, "{alias}: {top}");
    }
}
