//! Prints where each preset grows on a few seeds, for `cargo xtask arm` to compare between processors.

use rinpa_core::scene::{Scene, preset_names};

fn main() {
    for (preset, seed) in preset_names().flat_map(|preset| (1..=5).map(move |seed| (preset, seed))) {
        let scene =
            Scene::from_toml(&format!("extends = '{preset}'\nseed = {seed}")).expect("a preset is valid");
        let world = rinpa_core::grow(scene, |_| Err(())).expect("a preset needs no files");
        println!("{preset} {seed} {}", world.layers.report()["fingerprint"]);
    }
}
