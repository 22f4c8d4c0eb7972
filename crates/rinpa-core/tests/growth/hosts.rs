//! Several hosts in one scene.

use glam::{DVec3, Vec3};
use rinpa_core::World;
use rinpa_core::model::Model;
use rinpa_core::scene::Scene;

use crate::growth::shapes::{block, loose, sides};
use crate::growth::vines::{bed, strands};

/// The pack's file has it against the body's back.
fn grow(text: &str) -> Result<World, String> {
    let grown = rinpa_core::grow(Scene::from_toml(text).unwrap(), |request| {
        let rinpa_core::Request::Model(request) = request else { unreachable!() };
        Ok::<_, String>(rinpa_core::Asset::Model(match request.path.to_str() {
            Some("pack.glb") => Model {
                origin: DVec3::new(0.0, 4.0, -2.0),
                ..loose(&sides(block([0.0; 3], [4.0, 4.0, 2.0])))
            },
            _ => loose(&sides(block([0.0; 3], [4.0, 10.0, 2.0]))),
        }))
    });
    grown.map_err(|error| error.to_string())
}

fn stations_on_second(world: &World) -> usize {
    let bounds = world.layers.host.as_ref().unwrap().members[1].bounds.shifted(Vec3::Z * -0.05);
    strands(world).filter(|strand| bounds.distance_to(strand.knots[strand.hitch].position) < 0.03).count()
}

#[test]
fn an_attached_host_keeps_its_place_and_has_its_own_weight() {
    let with = |weight: f32| {
        grow(&format!("host.model = 'body.glb'\nhosts = [{{ model = 'pack.glb', attached = true, weight = {weight} }}]\nvines.plant = 'tendril'")).unwrap()
    };
    let [bare, light, heavy] = [0.0, 0.3, 3.0].map(with);
    let [body, pack] = [0, 1].map(|member| bare.layers.host.as_ref().unwrap().members[member].bounds);
    assert!((pack.min - body.min).abs_diff_eq(Vec3::new(0.0, 0.8, -0.4), 1e-5));
    assert!(pack.extent().abs_diff_eq(Vec3::new(0.8, 0.8, 0.4), 1e-5));
    let [bare, light, heavy] = [&bare, &light, &heavy].map(stations_on_second);
    assert!(bare == 0 && light > 5 && heavy > 4 * light, "{bare} {light} {heavy}");
}

#[test]
fn hosts_that_stand_apart_each_have_vines_to_their_own_scale() {
    let world = grow(
        "host.model = 'body.glb'\nhosts = [{ model = 'pack.glb', size = 0.5, position = [6, 1] }]\nvines.plant = 'tendril'",
    )
    .unwrap();
    let host = world.layers.host.as_ref().unwrap();
    let second = host.position + host.members[1].bounds.center().as_dvec3();
    assert!(second.abs_diff_eq(DVec3::new(6.0, 0.25, 1.0), 1e-5));
    let mut sizes: Vec<_> = bed(&world).stems().map(|(stem, _)| (stem.scales.leaf * 100.0).round()).collect();
    sizes.dedup();
    assert_eq!(sizes, [100.0, 25.0]);
    assert!(stations_on_second(&world) > 20);
}

#[test]
fn a_host_too_far_from_the_first_is_named() {
    let error =
        grow("host.model = 'body.glb'\nhosts = [{ model = 'pack.glb', position = [5000, 0] }]").unwrap_err();
    assert_eq!(error, "pack.glb: the model reaches over 1000 m from the first host");
}

#[test]
fn a_presets_parts_go_with_its_model() {
    let parts = |text| Scene::from_toml(text).unwrap().host.unwrap().parts.len();
    assert_eq!(parts("extends = 'still'\nhost.model = 'body.glb'"), 0);
    assert_eq!(parts("extends = 'still'\nhost.size = 3"), 3);
}
