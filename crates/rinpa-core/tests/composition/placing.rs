use glam::{DVec2, Vec3Swizzles};
use rinpa_core::plant::Listing;

use super::*;
use crate::plant::feet;

#[test]
fn seeds_in_a_row_put_the_host_and_the_water_in_other_places() {
    let places: Vec<_> = (1..=8)
        .map(|seed| {
            let world = grow(COMPOSED, &[&format!("seed={seed}")], [1.0; 3]);
            let pond = world.layers.pond.as_ref().unwrap().shore.center.extend(0.0).xzy();
            let pond =
                world.camera_for(0.0, 1.78).window_round([pond].into_iter(), Vec2::new(1780.0, 1000.0));
            [host_window(&world, 0.0, 1.78).middle(), pond.min]
        })
        .collect();
    for (index, one) in places.iter().enumerate() {
        for other in &places[..index] {
            assert!(one[0].distance(other[0]) + one[1].distance(other[1]) > 0.06, "{one:?} and {other:?}");
        }
    }
}

#[test]
fn another_shape_of_picture_is_arranged_afresh_round_the_same_host_and_vines() {
    let wide = grow(&format!("{COMPOSED}vines.coverage = 0.02"), &[], [1.0; 3]);
    let tall = wide.composed_for(0.56, None);
    assert!(Arc::ptr_eq(&wide.composed_for(1.7, None), &wide) && tall.suits(0.56) && !tall.suits(1.78));
    assert_ne!(tall.layers.ground.scenery, wide.layers.ground.scenery);
    assert!(Arc::ptr_eq(tall.layers.vines.as_ref().unwrap(), wide.layers.vines.as_ref().unwrap()));
    assert_eq!(tall.composed_for(1.78, None).layers.report(), wide.layers.report());

    let pinned = grow(COMPOSED, &["composition.aspect=1"], [1.0; 3]);
    assert!(Arc::ptr_eq(&pinned.composed_for(3.0, None), &pinned));
}

#[test]
fn the_picture_is_composed_from_the_side_that_the_scene_names() {
    let pond_in_picture = |azimuth: u32| {
        let world = grow(COMPOSED, &[&format!("camera.azimuth={azimuth}")], [1.0; 3]);
        let pond = world.layers.pond.as_ref().unwrap().shore.center.extend(0.0).xzy();
        world.camera_for(0.0, 1.78).window_round([pond].into_iter(), Vec2::new(1780.0, 1000.0)).min
    };
    assert!(pond_in_picture(70).distance(pond_in_picture(250)) < 0.02);
}

#[test]
fn what_the_scene_places_stays_where_it_is_put() {
    let scene = format!(
        "{COMPOSED}rocks = [{{ position = [-9, 9] }}]\nprops = [{{ model = 'iris', place = 'foot' }}, {{ model = 'iris', place = 'foot' }}]"
    );
    for seed in ["seed=1", "seed=2"] {
        let settings = [seed, "pond.position=[7, 1]", "props.0.position=[-2, 3]", "props.1.position=[0, 0]"];
        for world in ASPECTS.map(|aspect| grow(&scene, &settings, [1.0; 3]).composed_for(aspect, None)) {
            assert_eq!(world.layers.pond.as_ref().unwrap().shore.center, DVec2::new(7.0, 1.0));
            assert!(feet(&world, Listing::Prop(0))[0].xz().distance(DVec2::new(-2.0, 3.0)) < 1e-4);
            assert!(feet(&world, Listing::Prop(1))[0].xz().length() < 1e-4);
            assert!(world.layers.ground.ashore(DVec2::new(-9.0, 9.0)) < 0.0);
        }
    }
}

#[test]
fn the_host_stands_on_dry_ground_and_plants_keep_out_of_the_water() {
    let scene = format!("{COMPOSED}props = [{{ model = 'dandelion', place = 'foot', count = 16 }}]");
    for (seed, extent) in (1..=8).zip([[1.0, 0.2, 0.9], [0.2, 1.0, 0.2], [1.0, 0.4, 0.3]].into_iter().cycle())
    {
        let wide = grow(&scene, &[&format!("seed={seed}"), "composition.rocks=0"], extent);
        for world in ASPECTS.map(|aspect| wide.composed_for(aspect, None)) {
            let (ground, host) = (&world.layers.ground, world.layers.host.as_ref().unwrap());
            for corner in &host.model.meshes[0].positions {
                assert!(ground.ashore((host.position + corner.as_dvec3()).xz()) > 0.0, "seed {seed}");
            }
            let plants = feet(&world, Listing::Prop(0));
            assert!(!plants.is_empty(), "seed {seed}");
            assert!(plants.iter().all(|foot| ground.ashore(foot.xz()) > -0.1 * host.size), "seed {seed}");
        }
    }
}

#[test]
fn a_composition_that_is_off_leaves_out_what_it_would_have_placed() {
    let scene = format!("{COMPOSED}props = [{{ model = 'iris', place = 'drifts', count = 8 }}]");
    let [on, off] =
        [true, false].map(|is_on| grow(&scene, &[&format!("composition.enabled={is_on}")], [1.0; 3]));
    assert!(on.layers.pond.is_some() && on.layers.ground.scenery.is_some());
    assert!(!feet(&on, Listing::Prop(0)).is_empty());
    assert!(off.layers.pond.is_none() && off.layers.ground.scenery.is_none());
    assert!(feet(&off, Listing::Prop(0)).is_empty());
}

#[test]
fn a_model_gets_a_mound_to_stand_on_unless_they_are_counted() {
    let mounds = |text: &str| {
        let world = grow(&format!("camera.fov = 12\n{text}"), &[], [1.0; 3]);
        world.layers.ground.scenery.as_ref().map_or(0, |scenery| scenery.mounds.len())
    };
    assert_eq!(mounds("composition = {}\nhost.model = 'block.glb'"), 1);
    assert_eq!(mounds("composition.mounds = 0\nhost.model = 'block.glb'"), 0);
    assert_eq!(mounds("composition = {}"), 0);
}

#[test]
fn growing_for_a_shape_gives_the_garden_that_composing_for_it_afterwards_does() {
    let text =
        "composition = { streams = 1, mounds = 2 }\nprops = [{ model = 'iris', place = 'bank', count = 3 }]";
    let (usual, scene) = (super::grow(text, &[], [1.0; 3]), super::read(text, &[]).unwrap());
    let mut plan = rinpa_core::GrowthPlan::new(scene).unwrap();
    plan.aspect = Some(0.6);
    let iris = || rinpa_core::Asset::Text(rinpa_core::scene::plant("iris").unwrap().into());
    let tall = plan.grow(|_| Ok::<_, ()>(iris())).unwrap();
    assert!(tall.suits(0.6) && tall.layers.ground != usual.layers.ground);
    let composed = usual.composed_for(0.6, None);
    assert!(tall.layers.ground == composed.layers.ground && tall.layers.planted == composed.layers.planted);
}
