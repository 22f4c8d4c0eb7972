//! The keys of a field and of its species act on any plant.

use rinpa_core::World;
use rinpa_core::plant::{Bed, Pose};

use super::organs::section;
use super::{STALK, first, world};

const FIELD: &str = "[flowers]
    count = 1
    scale = 1
    height = [0.5, 0.5]
    thickness = [0.004, 0.004]
    head_size = [0.2, 0.2]
    leaves = 3
    leaf_size = 0.1
    species = [{ base = 'a.toml' }]";

fn bed(world: &World) -> &Bed {
    &world.layers.flowers.as_ref().unwrap().bed
}

/// Its height, the radii of its foot, its neck and its head, and the count and length of its leaves.
fn measure(settings: &[&str], plant: &str) -> [f32; 6] {
    let world = world(FIELD, settings, plant);
    let (_, stem, specimen) = first(bed(&world));
    let (pose, leaves) = (Pose::still(stem, specimen), &specimen.leaves[0]);
    let radius = |share: f32| {
        let height = share * specimen.florets[0][0].at.position.y;
        let ends = specimen.segments.iter().flat_map(|segment| [(segment, 0), (segment, 1)]);
        let (segment, end) = ends
            .into_iter()
            .find(|&(segment, end)| (segment.ends[end].position.y - height).abs() < 1e-5)
            .unwrap();
        section(&pose, segment, end as f32).1
    };
    let head = pose.head(&specimen.florets[0][0]).axes.y_axis.length();
    let leaf = leaves.first().map_or(0.0, |leaf| leaf.at.size * stem.scales.leaf);
    [stem.length(), radius(0.0), radius(1.0), head, leaves.len() as f32, leaf]
}

#[test]
fn each_key_changes_its_own_part_of_a_stalk_or_a_bush() {
    for plant in [STALK, &STALK.replace("stalk = true", "stalk = false")] {
        let usual = measure(&[], plant);
        // A bush keeps its proportions.
        let part = if plant == STALK { 1.0 } else { 2.0 };
        for (setting, expected) in [
            ("height=[1, 1]", [2.0, 1.0, 1.0, 1.0, 1.0, 1.0]),
            ("thickness=[0.008, 0.008]", [1.0, 2.0, 2.0, 1.0, 1.0, 1.0]),
            ("head_size=[0.4, 0.4]", [1.0, 1.0, 1.0, 2.0, 1.0, 1.0]),
            ("leaves=6", [1.0, 1.0, 1.0, 1.0, 2.0, 1.0]),
            ("leaves=0", [1.0, 1.0, 1.0, 1.0, 0.0, 0.0]),
            ("leaf_size=0.2", [1.0, 1.0, 1.0, 1.0, 1.0, 2.0]),
            ("species.0.height=2", [2.0, part, part, part, 1.0, part]),
            ("species.0.size=2", [1.0, 1.0, 1.0, 2.0, 1.0, 1.0]),
            ("species.0.taper=1", [1.0, 1.0, 2.0, 1.0, 1.0, 1.0]),
            ("species.0.flare=1", [1.0, 2.0, 1.0, 1.0, 1.0, 1.0]),
        ] {
            let changed = measure(&[&format!("flowers.{setting}")], plant);
            let is_right = |part: usize| (changed[part] / usual[part] - expected[part]).abs() < 0.01;
            assert!((0..6).all(is_right), "{setting}: {usual:?} became {changed:?}");
        }
    }
}

#[test]
fn a_species_shapes_its_leaves_and_counts_its_petals() {
    let [usual, wide, toothed, fuller] = ["weight=1", "leaf_width=0.9", "leaf_teeth=1", "petals=5"]
        .map(|setting| world(FIELD, &[&format!("flowers.species.0.{setting}")], STALK));
    let [usual, wide, toothed, fuller] = [&usual, &wide, &toothed, &fuller].map(|world| first(bed(world)).0);
    assert!((wide.sheets[0].size.x / usual.sheets[0].size.x - 2.0).abs() < 0.05);
    assert!(toothed.masks[0] != usual.masks[0] && toothed.heads == usual.heads);
    let [three, five] = [usual, fuller].map(|anatomy| anatomy.heads[0].bloom.levels[0].vertices.len());
    assert_eq!(5 * three, 3 * five);
}

#[test]
fn a_scene_paints_over_a_files_colours() {
    let plant = STALK.replace("flex = 0", "colors = ['#0000ff', '#0000ff', '#0000ff']");
    let paints = |setting: &str| {
        let world = world(FIELD, &[setting], &plant);
        let (species, palette) = (&bed(&world).species[0], world.palette());
        (species.paints(&world.scene, &palette), species.petal_paint(&world.scene, &palette).unwrap())
    };
    // The stem and then the leaves, which are painted as it is.
    let greenery = |setting| [0, 1].map(|paint| paints(setting).0[paint].colors[1].to_srgb8());
    assert!(greenery("seed=1").iter().all(|&[red, _, blue]| blue > red));
    assert!(greenery("flowers.stem_color=#ff0000").iter().all(|&[red, _, blue]| red > blue));
    assert_eq!(paints("flowers.stem_ink=#102030").0[1].ink.to_srgb8(), [0x10, 0x20, 0x30]);
    let (_, petal) = paints("flowers.species.0={ ink = '#010101', shade_tint = '#020202' }");
    assert_eq!([petal.ink, petal.shade].map(|color| color.to_srgb8()), [[1; 3], [2; 3]]);
}
