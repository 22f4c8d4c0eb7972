//! A plant's file serves wherever a built-in plant does.

use std::path::Path;
use std::sync::Arc;

use rinpa_core::plant::{PlantFile, Source};
use rinpa_core::{Asset, GrowthPlan, Request, World};

use super::{STALK, TREE, anatomy, first, scene};
use crate::growth::shapes::{block, loose, sides};

const GARDEN: &str = "
    host = { model = 'tree.toml', size = 3 }
    flowers = { count = 3, species = [{ base = 'stalk.toml', leaf = 'leaf.glb' }, { base = 'unused.toml', weight = 0 }] }
    vines = { count = 0, species.base = 'climber.toml' }
    meadow = { blades = 100, flowers = [{ plant = 'wild.toml', count = 2 }] }
    props = [{ model = 'rock.glb' }, { model = 'tree.toml' }, { model = 'fern' }, { model = 'off.toml', enabled = false }]";

/// Also gives what it asked for, which must be what the plan foretold.
fn grow(plan: GrowthPlan) -> (World, Vec<Request>) {
    let (foretold, mut asked) = (plan.requests(), Vec::new());
    let read = |request: &Request| {
        asked.push(request.clone());
        Ok::<_, ()>(match request {
            Request::Plant(path) => {
                Asset::Text(if path.ends_with("tree.toml") { TREE } else { STALK }.into())
            }
            Request::Bloom(_) => Asset::Bloom(Box::new((*anatomy(STALK).heads[0].bloom).clone())),
            _ => Asset::Model(loose(&sides(block([0.0; 3], [1.0; 3])))),
        })
    };
    let world = plan.grow(read).unwrap();
    assert_eq!(asked, foretold);
    (world, asked)
}

#[test]
fn each_is_read_once_from_beside_the_scene_and_grows_where_it_is_named() {
    let (world, asked) = grow(GrowthPlan::new(scene(GARDEN, &[])).unwrap());
    let plants = ["tree", "stalk", "climber", "wild"];
    assert_eq!(
        asked[..4],
        plants.map(|name| Request::Plant(Path::new("gardens").join(format!("{name}.toml"))))
    );
    assert!(matches!(&asked[4..], [Request::Bloom(leaf), Request::Model(_)] if leaf.is_leaf), "{asked:?}");

    let layers = &world.layers;
    assert!(first(layers.planted.as_ref().unwrap()).0.file == PlantFile::read("", TREE).unwrap());
    let host = layers.host.as_ref().unwrap();
    assert!(host.model.meshes.len() == 5 && (host.bounds.extent().max_element() - 3.0).abs() < 1e-3);
    // The artist's mesh takes the place of all three leaves.
    let (anatomy, _, specimen) = first(&layers.flowers.as_ref().unwrap().bed);
    assert_eq!(
        (anatomy.heads[1].source, specimen.florets[1].len(), specimen.leaves[0].len()),
        (Source::Leaf(0), 3, 0)
    );

    let mut plan = GrowthPlan::new(world.scene.with(&["seed=9", "props.2.model=new.toml"]).unwrap()).unwrap();
    plan.earlier = Some(Arc::new(world));
    assert_eq!(grow(plan).1, [Request::Plant("new.toml".into())]);
}

#[test]
fn one_that_does_not_suit_is_named() {
    for (text, plant, cause) in [
        ("props = [{ model = 'a.toml' }]", "[[axis]]\nradios = 1", "a.toml:2:"),
        ("host = {}\nvines.species.base = 'a.toml'", "[[axis]]", "a.toml\", which has no flower"),
    ] {
        let grown =
            rinpa_core::grow(scene(text, &[]), |_| Ok::<_, std::fmt::Error>(Asset::Text(plant.into())));
        let message = grown.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
