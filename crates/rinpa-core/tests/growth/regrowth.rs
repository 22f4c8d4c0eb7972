//! A changed scene keeps every layer that its change does not reach.

use std::sync::{Arc, LazyLock};

use rinpa_core::scene::Scene;
use rinpa_core::util::is_same;
use rinpa_core::{Asset, GrowthPlan, Layers, Request, World};

use super::shapes::{block, loose, sides};

static GARDEN: LazyLock<Arc<World>> = LazyLock::new(|| {
    Arc::new(world(
        "host = { model = 'cube.glb', size = 2 }\nflowers = { count = 10, species = [{ petals = 5 }] }\nvines.count = 10
        meadow = { blades = 1000, clearing = 0.3 }\nprops = [{ model = 'shrub', position = [-4, 0] }]
        pond = { position = [4, 0], size = [2.4, 2.4], koi = 2 }",
    ))
});

fn read(_: &Request) -> Result<Asset, ()> {
    Ok(Asset::Model(loose(&sides(block([0.0; 3], [1.0; 3])))))
}

fn world(text: &str) -> World {
    rinpa_core::grow(Scene::from_toml(text).unwrap(), read).unwrap()
}

fn plan(earlier: &Arc<World>, setting: &str) -> GrowthPlan {
    let mut plan = GrowthPlan::new(earlier.scene.with(&[setting]).unwrap()).unwrap();
    plan.earlier = Some(Arc::clone(earlier));
    plan
}

/// The names of the layers that grew again. The world must be just what growing afresh would give.
#[track_caller]
fn regrown(earlier: &Arc<World>, setting: &str) -> String {
    let world = plan(earlier, setting).grow(read).unwrap();
    assert!(world == rinpa_core::grow(world.scene.clone(), read).unwrap(), "{setting}");
    assert!(world.scene != earlier.scene, "{setting}");
    let (old, new): (&Layers, _) = (&earlier.layers, &world.layers);
    let kept = [
        ("host", is_same(&old.host, &new.host)),
        ("pond", is_same(&old.pond, &new.pond)),
        ("ground", Arc::ptr_eq(&old.ground, &new.ground)),
        ("flowers", is_same(&old.flowers, &new.flowers)),
        ("vines", is_same(&old.vines, &new.vines)),
        ("meadow", is_same(&old.meadow, &new.meadow)),
        ("props", Arc::ptr_eq(&old.props, &new.props)),
        ("planted", is_same(&old.planted, &new.planted)),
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
            Scene::is_live(setting.split_once('=').unwrap().0) && plan(&GARDEN, setting).is_instant(),
            "{setting}"
        );
        assert_eq!(regrown(&GARDEN, setting), "", "{setting}");
    }
}

#[test]
fn a_key_regrows_only_the_layers_that_depend_on_it() {
    for (setting, layers) in [
        ("vines.count=11", "vines"),
        ("vines.enabled=false", "vines"),
        ("pond.koi=3", "pond"),
        ("pond.reeds=0.4", "pond planted"),
        ("pond.irises=0.2", "pond planted"),
        ("props.0.rotation=10", "props planted"),
        // The ground holds the clearing in the grass.
        ("flowers.count=11", "ground flowers"),
        ("meadow.blades=2000", "ground meadow"),
        ("ground.relief=1", "ground flowers vines props planted"),
        ("pond.size=[3, 2.4]", "pond ground flowers vines props planted"),
        ("host.size=3", "host pond ground flowers vines props planted"),
    ] {
        assert!(
            !Scene::is_live(setting.split_once('=').unwrap().0) && !plan(&GARDEN, setting).is_instant(),
            "{setting}"
        );
        assert_eq!(regrown(&GARDEN, setting), layers, "{setting}");
    }
    assert!(regrown(&GARDEN, "seed=9").ends_with("pond ground flowers vines meadow props planted"));
}

#[test]
fn wild_flowers_regrow_with_the_grass_that_they_stand_in() {
    let wild = Arc::new(world(
        "meadow = { blades = 1000, clearing = 0.3, flowers = [{ plant = 'fern', count = 3 }] }
        flowers = { count = 4, species = [{ petals = 3 }] }\npond = { position = [4, 0], koi = 2 }",
    ));
    for (setting, layers) in [
        ("pond.koi=3", "pond"),
        ("meadow.flowers.0.count=4", "ground meadow planted"),
        ("meadow.flowers=[]", "ground meadow planted"),
        ("meadow.bare=0.5", "ground meadow planted"),
        ("flowers.count=5", "ground flowers planted"),
    ] {
        assert_eq!(regrown(&wild, setting), layers, "{setting}");
    }
}
