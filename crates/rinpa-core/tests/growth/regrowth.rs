//! A changed scene keeps every layer that its change does not reach.

use std::sync::{Arc, LazyLock};

use rinpa_core::scene::Scene;
use rinpa_core::util::is_same;
use rinpa_core::{GrowthPlan, Layers, World};

static GARDEN: LazyLock<Arc<World>> = LazyLock::new(|| {
    Arc::new(super::world(
        "host = { model = 'shrub', size = 2 }\nflowers = { count = 10, species = [{ petals = 5 }] }\nvines.count = 10
        meadow = { blades = 1000, clearing = 0.3 }\nprops = [{ model = 'shrub', position = [-4, 0] }]
        pond = { position = [4, 0], size = [2.4, 2.4], koi = 2 }",
    ))
});

fn plan(setting: &str) -> GrowthPlan {
    let mut plan = GrowthPlan::new(GARDEN.scene.with(&[setting]).unwrap()).unwrap();
    plan.earlier = Some(Arc::clone(&GARDEN));
    plan
}

/// The names of the layers that grew again. The world must be just what growing afresh would give.
#[track_caller]
fn regrown(setting: &str) -> String {
    let world = plan(setting).grow(|_| Err(())).unwrap();
    assert!(world == rinpa_core::grow(world.scene.clone(), |_| Err(())).unwrap(), "{setting}");
    assert!(world.scene != GARDEN.scene, "{setting}");
    let (old, new): (&Layers, _) = (&GARDEN.layers, &world.layers);
    let kept = [
        ("host", is_same(&old.host, &new.host)),
        ("pond", is_same(&old.pond, &new.pond)),
        ("ground", Arc::ptr_eq(&old.ground, &new.ground)),
        ("flowers", is_same(&old.flowers, &new.flowers)),
        ("vines", is_same(&old.vines, &new.vines)),
        ("meadow", is_same(&old.meadow, &new.meadow)),
        ("props", Arc::ptr_eq(&old.props, &new.props)),
    ];
    kept.iter().filter(|(_, is_kept)| !is_kept).map(|(name, _)| *name).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_palette_or_any_other_live_key_regrows_nothing() {
    for setting in [
        "look.palette=night",
        "look.colors=['#1f3d2b', '#f2c6c2']",
        "look.toon.bands=3",
        "look.tree_colors=['#ff0000', '#00a000', '#0000ff']",
        "host.color=#ff0000",
        "flowers.species.0.colors=['#ff0000', '#00a000', '#0000ff']",
        "vines.color=#ff0000",
        "meadow.tip_color=#ff0000",
        "pond.water_colors=['#ff0000', '#0000ff']",
        "props.0.color=#ff0000",
        "ground.color=#ff0000",
        "sun.azimuth=10",
        "wind.mode=off",
        "camera.fov=20",
        "growth=0.5",
    ] {
        assert!(
            Scene::is_live(setting.split_once('=').unwrap().0) && plan(setting).is_instant(),
            "{setting}"
        );
        assert_eq!(regrown(setting), "", "{setting}");
    }
}

#[test]
fn a_key_regrows_only_the_layers_that_depend_on_it() {
    for (setting, layers) in [
        ("vines.count=11", "vines"),
        ("vines.enabled=false", "vines"),
        ("pond.koi=3", "pond"),
        ("props.0.rotation=10", "props"),
        // The ground holds the clearing in the grass.
        ("flowers.count=11", "ground flowers"),
        ("meadow.blades=2000", "ground meadow"),
        ("ground.relief=1", "ground flowers vines props"),
        ("pond.size=[3, 2.4]", "pond ground flowers vines props"),
        ("host.size=3", "host pond ground flowers vines props"),
    ] {
        assert!(
            !Scene::is_live(setting.split_once('=').unwrap().0) && !plan(setting).is_instant(),
            "{setting}"
        );
        assert_eq!(regrown(setting), layers, "{setting}");
    }
    assert!(regrown("seed=9").ends_with("pond ground flowers vines meadow props"));
}
