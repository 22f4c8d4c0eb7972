//! Climbers and moss on a cube of 1 m.

use std::f32::consts::TAU;

use glam::{DVec3, Vec3};
use rinpa_core::World;
use rinpa_core::host::surface::Surface;
use rinpa_io::export::{Detail, ExportOptions, Layer, Reduction};

use crate::export::animation::travels;
use crate::export::file::{File, bounds, grow, read};

fn cube(keys: &str) -> World {
    grow(&format!("host = {{ model = 'box.obj', size = 1 }}\n{keys}"))
}

fn vines(world: &World, change: impl FnOnce(&mut ExportOptions)) -> File {
    File::of(world, |options| {
        options.layers = vec![Layer::Vines];
        change(options);
    })
}

/// The share of the bark that grew which is in the file.
fn wood_kept(world: &World) -> f32 {
    let stems = world.layers.vines.as_ref().unwrap().bed.stems();
    let areas = stems.flat_map(|(stem, specimen)| {
        specimen.segments.iter().map(|segment| {
            let [from, to] = segment.ends;
            TAU * from.radius.midpoint(to.radius)
                * from.position.distance(to.position)
                * stem.scales.girth.powi(2)
        })
    });
    vines(world, |options| options.detail = Detail::High).triangles_and_area("stems").1 / areas.sum::<f32>()
}

#[test]
fn wood_is_left_out_only_where_leaves_hide_it() {
    let [bare, leafy] = ["leaves = 0", "leaf_size = 2"].map(|keys| {
        wood_kept(&cube(&format!("vines = {{ plant = 'ivy', coverage = 1, hang = 0, {keys} }}")))
    });
    assert!(bare > 0.85 && (0.02..0.6).contains(&leafy), "{bare} {leafy}");
}

#[test]
fn what_hangs_bends_and_sways_and_what_clings_does_not() {
    let file = vines(&cube("vines = { plant = 'ivy', hang = 1 }"), |options| options.animate = true);
    let wood: Vec<_> = file.floats::<3>("wood", "_WIND").into_iter().zip(travels(&file, "wood")).collect();
    let clinging = || wood.iter().zip(file.points("wood")).filter(|((wind, _), _)| wind[0] == 0.0);
    assert!(clinging().any(|(_, point)| point.y > 0.7) && clinging().all(|((_, travel), _)| *travel < 1e-4));
    assert!(wood.iter().any(|(wind, travel)| wind[0] > 0.5 && *travel > 0.002));
    assert!(travels(&file, "vine leaves").iter().filter(|&&travel| travel > 0.001).count() > 100);
}

#[test]
fn wood_that_holds_still_costs_the_animation_little() {
    let file = vines(&cube("vines = { plant = 'tendril', hang = 0, leaves = 0, flowers = 0 }"), |options| {
        options.animate = true
    });
    let target = file.accessor(&file.primitives("wood")[0].0["targets"][0]["POSITION"]);
    assert!(2 * target["sparse"]["count"].as_u64().unwrap() < target["count"].as_u64().unwrap());
}

#[test]
fn a_mass_of_leaves_has_one_square_for_each_and_one_texture() {
    let world = cube("vines = { plant = 'ivy', coverage = 1 }");
    let stems = world.layers.vines.as_ref().unwrap().bed.stems();
    let leaves: usize = stems.map(|(_, specimen)| specimen.leaves[0].len()).sum();
    let file = vines(&world, |options| options.detail = Detail::Medium);
    assert!(leaves > 1000);
    assert_eq!(
        [file.points("vine leaves").len(), file.json["images"].as_array().unwrap().len()],
        [4 * leaves, 1]
    );
}

#[test]
fn a_mass_of_blossoms_has_one_square_for_each_and_no_stalks() {
    let world = cube("vines.plant = 'wisteria'");
    let stems = world.layers.vines.as_ref().unwrap().bed.stems();
    let (blossoms, file) = (stems.map(|(_, own)| own.florets[0].len()).sum::<usize>(), vines(&world, |_| ()));
    assert!(blossoms > 1000 && file.points("blossoms").len() == 4 * blossoms, "{blossoms}");
    assert!(file.points("wood").len() < 3 * blossoms && file.reductions.is_empty());
}

#[test]
fn fewer_and_larger_leaves_keep_the_cover() {
    let world = cube("vines = { plant = 'ivy', coverage = 1, leaf_length = 0.04 }");
    let full = vines(&world, |_| ());
    let thinned = vines(&world, |options| options.max_size = Some(full.bytes.len() as u64 / 6));
    assert!(matches!(thinned.reductions[..], [.., Reduction::Leaves(..50)]), "{:?}", thinned.reductions);
    // The share of rays out from the cube's middle that something stops.
    let cover = |file: &File| {
        let model = read("vines.glb", &file.bytes);
        let (surface, middle) = (Surface::new(&model), (0.5 * DVec3::Y - model.origin).as_vec3());
        let way = |ray: u16| {
            let (height, angle) = (f32::from(ray) / 2000.0, 2.4 * f32::from(ray));
            Vec3::new(angle.cos(), 2.0 * height - 0.5, angle.sin())
        };
        (0..2000).filter(|&ray| surface.blocks(middle, way(ray))).count() as f32 / 2000.0
    };
    let [full, thinned] = [&full, &thinned].map(cover);
    assert!((0.5..1.0).contains(&full) && (thinned - full).abs() < 0.1, "{full} {thinned}");
}

#[test]
fn moss_lies_on_the_host_and_spreads_with_growth() {
    let [none, young, grown] =
        [0.0, 0.7, 1.0].map(|growth| File::of(&cube(&format!("growth = {growth}\nmoss = {{}}")), |_| ()));
    let area = |file: &File| file.triangles_and_area("moss").1;
    assert!(area(&none) == 0.0 && area(&young) > 0.0 && area(&young) < 0.8 * area(&grown));
    let [least, most] = bounds(&grown.points("moss"));
    assert!(least.x > -0.52 && most.x < 0.52 && (1.0..1.02).contains(&most.y), "{least} {most}");

    // What is there at a growth has about that place in the growth order, or an earlier one.
    let mean_order = |file: &File| {
        let orders = file.floats::<1>("moss", "_GROWTH");
        orders.as_flattened().iter().sum::<f32>() / orders.len() as f32
    };
    assert!(mean_order(&young) < 0.8 && mean_order(&young) + 0.05 < mean_order(&grown));
}
