//! Where plants stand, and what kind they are.

use glam::{DVec2, Vec2, Vec3Swizzles};
use proptest::prelude::*;
use rinpa_core::Bounds;
use rinpa_core::flowers::Flowers;
use rinpa_core::model::Model;
use rinpa_core::plant::Stem;

use super::shapes::{block, loose, sides};
use super::{flowers, seeded, world, world_with};

const FIELD: &str = "[flowers]
    scale = 1
    height = [0.3, 1]
    head_size = [0.15, 0.25]
    room = 0.02
    plants_per_heart = 6
    wander = 0.2
    hop = [0.05, 0.25]
    warp = 0.3
    clearance = 0.1";

fn field(seed: u32, count: u32, rest: &str) -> String {
    let species = if rest.contains("species") { "" } else { "species = [{ petals = 3 }]" };
    format!("seed = {seed}\n{FIELD}\ncount = {count}\n{species}\n{rest}")
}

fn stems(flowers: &Flowers) -> impl Iterator<Item = &Stem> {
    flowers.bed.plants.iter().flat_map(|plant| &plant.sites)
}

fn place(flowers: &Flowers, stem: &Stem) -> DVec2 {
    flowers.bed.center + stem.root.xz().as_dvec2()
}

fn share(flowers: &Flowers, is: impl Fn(DVec2) -> bool) -> f32 {
    stems(flowers).filter(|stem| is(place(flowers, stem))).count() as f32 / stems(flowers).count() as f32
}

/// Each is 3 m long, centred and on the ground, so that standing it moves nothing.
fn hosts() -> [(&'static str, Vec<Bounds>, Model); 5] {
    let (cube, slab) =
        (block([-1.5, 0.0, -1.5], [1.5, 3.0, 1.5]), block([-1.5, 0.0, -1.0], [1.5, 0.25, 1.0]));
    let arch = [
        block([-1.5, 0.0, -0.4], [-0.9, 0.7, 0.4]),
        block([0.9, 0.0, -0.4], [1.5, 0.7, 0.4]),
        block([-1.5, 0.7, -0.4], [1.5, 1.1, 0.4]),
    ];
    [
        ("closed box", vec![cube], sides(cube)),
        ("open-bottomed box", vec![cube], sides(cube)[..10].into()),
        ("inside-out box", vec![cube], sides(cube).iter().map(|&[a, b, c]| [c, b, a]).collect()),
        ("slab", vec![slab], sides(slab)),
        ("arch", arch.into(), arch.into_iter().flat_map(sides).collect()),
    ]
    .map(|(name, blocks, triangles)| (name, blocks, loose(&triangles)))
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn no_stem_or_head_is_inside_a_host_or_within_its_clearance(seed: u32) {
        for (name, blocks, model) in hosts() {
            // The given anchor lies right over the host.
            for anchors in ["[]", "[{ position = [7, -4], radius = [3, 3] }]"] {
                let rest = format!("anchors = {anchors}\n[host]\nmodel = 'a.glb'\nsize = 3\nposition = [7, -4]");
                let flowers = world_with(&field(seed, 80, &rest), &model).layers.flowers.unwrap();
                prop_assert!(flowers.bed.plants.len() >= 72, "{name}: {}", flowers.bed.plants.len());
                let gap = |point| blocks.iter().map(|block| block.distance_to(point)).fold(f32::INFINITY, f32::min);
                for stem in stems(&flowers) {
                    let gaps = (0..=60).map(|step| gap(stem.curve(step as f32 / 60.0, Vec2::ZERO)[0]));
                    let least = gaps.fold(gap(stem.root + stem.tip) - stem.head_radius, f32::min);
                    prop_assert!(least >= 0.1, "{name}, anchors {anchors}: {least}");
                }
            }
        }
    }

    #[test]
    fn anchors_are_found_at_the_hosts_feet_and_not_under_its_reach(seed: u32) {
        // A post at one end of a beam 8 m long.
        let gallows = [block([3.6, 0.0, -0.2], [4.0, 3.0, 0.2]), block([-4.0, 3.0, -0.2], [4.0, 3.3, 0.2])];
        let host = "[host]\nmodel = 'a.glb'\nsize = 8\nposition = [20, 5]";
        let flowers = world_with(&field(seed, 60, host), &loose(&gallows.map(sides).concat())).layers.flowers.unwrap();
        let from_post = |point: DVec2| point.distance(DVec2::new(23.8, 5.0));
        prop_assert!(flowers.density.anchors.iter().all(|anchor| from_post(anchor.position.into()) < 1.5));
        prop_assert!(share(&flowers, |point| from_post(point) < 2.0) > 0.95);
    }

    #[test]
    fn given_anchors_share_the_plants_by_weight_and_lie_along_their_angle(seed: u32) {
        let flowers = flowers(&field(seed, 400, "bare = 0\nanchors = [
            { position = [-10, 3], radius = [4, 1], weight = 3 },
            { position = [10, 0], radius = [4, 1], angle = 90, weight = 1 }]"));
        let within = |middle: [f64; 2], reach: [f64; 2]| {
            share(&flowers, |point| ((point - DVec2::from(middle)) / DVec2::from(reach)).length() < 1.0)
        };
        let shares = [within([-10.0, 3.0], [4.6, 1.6]), within([10.0, 0.0], [1.6, 4.6])];
        prop_assert!((shares[0] - 0.75).abs() < 0.04 && (shares[1] - 0.25).abs() < 0.04, "{shares:?}");
    }

    #[test]
    fn with_no_host_every_plant_stands_on_the_ground_in_the_density_map(seed: u32) {
        let world = world(&field(seed, 150, "bare = 0.2\n[ground]\nrelief = 3\nhill_size = 5"));
        let flowers = world.layers.flowers.as_ref().unwrap();
        prop_assert_eq!(flowers.bed.plants.len(), 150);
        prop_assert!(stems(flowers).all(|stem| (stem.root.y - world.ground_height(place(flowers, stem))).abs() < 1e-4));
        prop_assert!(share(flowers, |point| flowers.density.at(point) > 0.0) > 0.97);
    }

    #[test]
    fn bare_patches_open_in_a_mass_and_stay_bare(seed: u32) {
        let [whole, patchy] = [0.0, 0.5].map(|bare| {
            let anchors = (0..16).map(|at| format!("{{ position = [{}, {}], radius = [2, 2] }}", at % 4 * 2, at / 4 * 2));
            flowers(&field(seed, 300, &format!("bare = {bare}\nanchors = [{}]", anchors.collect::<Vec<_>>().join(", "))))
        });
        let grid = (0..900).map(|at| DVec2::new(f64::from(at % 30), f64::from(at / 30)) * 0.2);
        let bare = |flowers: &Flowers| grid.clone().filter(|&point| flowers.density.at(point) == 0.0).count() / 9;
        prop_assert!(bare(&whole) == 0 && (15..70).contains(&bare(&patchy)), "{}%", bare(&patchy));
        let in_patches = |flowers| share(flowers, |point| patchy.density.at(point) == 0.0);
        prop_assert!(in_patches(&patchy) < 0.02 && in_patches(&whole) > 0.15);
    }

    #[test]
    fn species_mix_by_weight(seed: u32) {
        let kinds = "species = [{ petals = 1, weight = 6 }, { petals = 2, weight = 0 }, { petals = 3, weight = 3 }, { petals = 4 }]";
        let flowers = flowers(&field(seed, 1000, kinds));
        for (petals, expected, tolerance) in [(1, 600, 50), (2, 0, 0), (3, 300, 50), (4, 100, 35)] {
            let count = flowers.bed.plants.iter().filter(|plant| flowers.bed.species[plant.species].anatomy.file.flowers[0].whorls[0].form.petals == petals).count();
            prop_assert!(count.abs_diff(expected) <= tolerance, "{count} with {petals} petals");
        }
    }

    #[test]
    fn heads_are_larger_and_open_wider_where_the_field_is_dense(seed: u32) {
        let flowers = flowers(&field(seed, 200, "anchors = [{ radius = [2, 2] }]"));
        let mut stems: Vec<_> = stems(&flowers).map(|stem| (flowers.density.at(place(&flowers, stem)), stem)).collect();
        stems.sort_by(|a, b| a.0.total_cmp(&b.0));
        let sum = |stems: &[(f32, &Stem)]| stems.iter().map(|(_, stem)| Vec2::new(stem.head_radius, stem.opening)).sum::<Vec2>();
        let gain = sum(&stems[stems.len() - 200..]) / sum(&stems[..200]);
        prop_assert!(gain.min_element() > 1.05, "{gain}");
    }
}

#[test]
fn a_seed_sows_one_field_and_another_seed_another() {
    let [one, again, other] = [3, 3, 4].map(|seed| flowers(&field(seed, 30, "")));
    assert!(one == again && one.bed.plants != other.bed.plants);
}

#[test]
fn an_anchor_follows_the_part_that_it_names() {
    let scene = |rotation: u32, part: &str| {
        format!(
            "host = {{ position = [30, 5], rotation = {rotation} }}\nflowers = {{ count = 4, anchors = [{{ part = '{part}' }}] }}"
        )
    };
    let [before, after] = [0, 90].map(|rotation| {
        let anchor = crate::growth::flowers(&scene(rotation, "Left Leg")).density.anchors[0].clone();
        (glam::DVec2::from(anchor.position) - glam::DVec2::new(30.0, 5.0), anchor.angle)
    });
    // His legs lie towards +x.
    assert!(before.0.x > 0.2 && before.1.abs() < 35.0, "{before:?}");
    assert!(
        after.0.distance(-before.0.perp()) < 1e-3
            && ((before.1 - after.1).rem_euclid(180.0) - 90.0).abs() < 0.1
    );
    let unknown = rinpa_core::scene::Scene::from_toml(&scene(0, "tail")).unwrap();
    let error = rinpa_core::grow(unknown, |_| Err(std::fmt::Error)).unwrap_err().to_string();
    assert!(error.contains("no part named \"tail\"") && error.contains("\"helmet\""), "{error}");
}

#[test]
fn a_species_has_its_own_height_and_bow() {
    let [usual, tall] = ["", "height = 3, bow = 0"].map(|keys| {
        crate::growth::flowers(&format!("flowers = {{ count = 1, species = [{{ {keys} }}] }}")).bed.plants[0]
            .sites[0]
    });
    assert!(
        (tall.length() / usual.length() - 3.0).abs() < 1e-4
            && tall.bow.length() == 0.0
            && usual.bow.length() > 0.0
    );
}
