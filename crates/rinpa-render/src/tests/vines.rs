//! Pictures of vines and moss as they grow.

use super::rig::{Rig, Sabotage, rigs, world};
use crate::Frame;

const SCENE: &str = r#"
    host = { model = "tree", position = [3, -2] }
    camera = { position = [3.6, 2.2, 0.6], target = [3, 0.6, -2] }
    look.weave.strength = 0
    vines = { count = 18, flowers = 1, thickness = 2, leaf_size = 2 }
"#;

#[test]
fn growth_reveals_vines_and_moss_from_nothing_in_any_order() {
    let bare = world(SCENE, &["host.model=astronaut", "vines.enabled=false"]);
    let layers: [&[&str]; 3] = [&[], &["vines.plant=ivy"], &["vines.enabled=false", "moss.coverage=0.8"]];
    let worlds = layers.map(|settings| world(SCENE, &[&["host.model=astronaut"], settings].concat()));
    for (rig, world) in rigs().iter().flat_map(|rig| worlds.iter().map(move |world| (rig, world))) {
        let (mut canvas, bare) = (rig.canvas(world, None), rig.picture(&bare, 0.0, [160, 160], None));
        let [whole, none, some, again] = [1.0, 0.0, 0.35, 1.0]
            .map(|growth| rig.draw(&mut canvas, &Frame { growth, ..Frame::new(world, 0.0, [160, 160]) }));
        assert!(none == bare && again == whole, "{}", rig.name);
        let [some, whole] = [some, whole].map(|picture| picture.pixels_off_by(&bare, 12));
        assert!(0 < some && 2 * some < whole, "{}: {some} {whole}", rig.name);
    }
}

#[test]
fn vines_shade_their_host() {
    const NO_PLANT_SHADE: Sabotage = Some(("light_past_everything(surface", "light_past_solids(surface"));
    let shaded = |rig: &Rig, setting| {
        let world = world(SCENE, &["host.model=astronaut", setting]);
        let [real, control] =
            [None, NO_PLANT_SHADE].map(|sabotage| rig.picture(&world, 0.0, [160, 160], sabotage));
        real.pixels_off_by(&control, 12)
    };
    for rig in rigs().iter() {
        assert!(shaded(rig, "vines.count=60") > 30 && shaded(rig, "vines.count=0") == 0, "{}", rig.name);
    }
}
