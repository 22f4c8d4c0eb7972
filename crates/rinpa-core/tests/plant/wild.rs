//! Flowers among the grass, and irises in the pond.

use glam::Vec3Swizzles;
use rinpa_core::plant::Listing;
use rinpa_core::{Asset, GreyImage, Request};

use super::{STALK, feet, scene, world};
use crate::growth::shapes::{block, loose, sides};

#[test]
fn wild_flowers_stand_in_the_grass_and_off_the_water_and_the_host() {
    let text = "ground.relief = 1\nhost = { model = 'slab.glb', size = 4, position = [-3, -3] }
        pond = { position = [-3, 3], size = [4, 4], koi = 0 }
        [meadow]\nbounds = { min = [-6, -6], max = [6, 6] }
        density_map = { image = 'a.png', area = { min = [-6, -6], max = [6, 6] } }
        flowers = [{ plant = 'a.toml', count = 400, height = 0.9 }]";
    let read = |request: &Request| {
        Ok::<_, ()>(match request {
            Request::Plant(_) => Asset::Text(STALK.into()),
            // No grass grows beyond x = 3.
            Request::Map(_) => {
                let values = (0..32 * 32).map(|at| if at % 32 < 24 { u16::MAX } else { 0 }).collect();
                Asset::Map(GreyImage { width: 32, height: 32, values })
            }
            _ => Asset::Model(loose(&sides(block([0.0; 3], [4.0, 0.1, 4.0])))),
        })
    };
    let world = rinpa_core::grow(scene(text, &[]), read).unwrap();
    let feet = feet(&world, Listing::Wild("wild flowers"));
    assert!((200..=400).contains(&feet.len()), "{}", feet.len());
    for foot in feet {
        let place = foot.xz();
        assert!(place.abs().max_element() <= 6.0 && place.x < 3.4, "{place}");
        assert!(
            world.layers.ground.ashore(place) > 0.0 && (place + 3.0).abs().max_element() > 1.95,
            "{place}"
        );
        assert!((foot.y as f32 - world.ground_height(place)).abs() < 1e-4);
    }
    let bed = world.layers.planted.as_ref().unwrap();
    assert!(bed.stems().all(|(stem, specimen)| (0.7..1.1).contains(&stem.core(specimen).extent().y)));
}

#[test]
fn irises_stand_in_the_shallows_beside_the_reeds() {
    let world =
        world("pond = { position = [9, 2], size = [6, 4], sink = 0.2, irises = 0.3, reeds = 0.3 }", &[], "");
    let shore = world.layers.ground.shore.as_ref().unwrap();
    let [irises, reeds] = ["irises", "reeds"].map(|name| feet(&world, Listing::Wild(name)));
    let inside: Vec<_> = irises.iter().map(|foot| shore.inside(shore.local(foot.xz()))).collect();
    assert!(inside.len() > 10 && inside.iter().all(|inside| (-0.2..0.5).contains(inside)), "{inside:?}");
    assert!(2 * irises.iter().filter(|foot| (foot.y as f32) < shore.level()).count() > irises.len());
    assert!(irises.iter().all(|foot| (foot.y as f32 - world.ground_height(foot.xz())).abs() < 0.02));
    let apart = irises.iter().filter(|iris| reeds.iter().all(|reed| reed.distance(**iris) > 0.3));
    assert!(2 * apart.count() > irises.len());
}
