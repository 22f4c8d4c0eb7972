use glam::{DVec2, Vec3, Vec3Swizzles};
use rinpa_core::model::{Material, Mesh, Model};
use rinpa_core::plant::Listing;
use rinpa_core::scene::DEFAULT_PRESET;

use super::*;

#[test]
fn the_default_preset_has_all_three_worlds() {
    let report = grow(&format!("extends = '{DEFAULT_PRESET}'"), &[], None).layers.report();
    for (layer, key, least) in [
        ("meadow", "blades", 1_000_000),
        ("flowers", "count", 40),
        ("vines", "count", 60),
        ("pond", "koi", 4),
    ] {
        assert!(report[layer][key].as_u64().unwrap() >= least, "{report}");
    }
}

/// Two triangles, which lie on the ground or stand.
fn slab([x, y, z]: [f32; 3]) -> Asset {
    let positions = vec![Vec3::ZERO, Vec3::X * x, Vec3::new(x, y, z), Vec3::new(0.0, y, z)];
    let mesh = Mesh {
        positions,
        normals: vec![Vec3::Y; 4],
        triangles: vec![[0, 1, 2], [0, 2, 3]],
        ..Mesh::default()
    };
    Asset::Model(Model { meshes: vec![mesh], materials: vec![Material::default()], ..Model::default() })
}

#[test]
fn the_pond_makes_room_for_any_host_and_stays_beside_it() {
    for (extent, size) in [([1.0, 0.1, 1.0], 2), ([0.1, 1.0, 0.1], 2), ([1.0, 0.2, 0.6], 12)] {
        let world = garden(&["host.model=slab.glb", &format!("host.size={size}")], Some(slab(extent)));
        let (host, shore) =
            (world.layers.host.as_ref().unwrap(), world.layers.ground.shore.as_ref().unwrap());
        let corners = &host.model.meshes[0].positions;
        let rim = (0..400)
            .map(|step| corners[step / 100].lerp(corners[(step / 100 + 1) % 4], (step % 100) as f32 / 100.0));
        let gap = rim
            .map(|point| -shore.inside(shore.local(host.position.xz()) + point.xz()))
            .fold(f32::MAX, f32::min);
        assert!((0.25..0.4).contains(&gap), "{extent:?}: {gap}");
        assert!(world.layers.flowers.as_ref().unwrap().bed.plants.len() >= 150);
    }
}

#[test]
fn the_ground_dips_to_just_under_the_water() {
    let world = garden(&["pond.sink=0.3"], None);
    let shore = world.layers.ground.shore.as_ref().unwrap();
    assert!((shore.level() + 0.29).abs() < 1e-6);
    for &corner in &shore.outline {
        let height =
            |out: f32| world.ground_height(shore.center + (corner - shore.inwards(corner) * out).as_dvec2());
        assert!((-0.011..-0.005).contains(&(height(0.0) - shore.level())));
        assert!(height(0.25) > shore.level() && height(0.5) > height(0.25));
    }
    assert_eq!(world.ground_height(shore.center + DVec2::X * f64::from(shore.radius() + 1.1)), 0.0);
}

#[test]
fn grass_follows_the_ground_and_gives_way_to_water_stones_and_flowers() {
    let world = garden(&["meadow.clearing=0", "meadow.bare=0"], None);
    let (pond, flowers) = (world.layers.pond.as_ref().unwrap(), world.layers.flowers.as_ref().unwrap());
    let mut standing = blades(&world, 7.0);
    standing.retain(|blade| blade.height > 0.05);
    assert!(standing.iter().all(|blade| blade.root.y as f32 == world.ground_height(blade.root.xz())));
    assert!(standing.iter().any(|blade| blade.root.y < -0.05));
    let places: Vec<_> = standing.iter().map(|blade| pond.shore.local(blade.root.xz())).collect();
    assert!(places.iter().all(|&place| pond.shore.inside(place) < 0.0));
    assert!(places.iter().filter(|&&place| pond.shore.inside(place) > -0.15).count() > 100);
    assert!(
        pond.stones
            .iter()
            .all(|stone| places.iter().all(|place| place.distance(stone.place) > 0.7 * stone.radii.z))
    );
    for stem in flowers.bed.plants.iter().map(|plant| &plant.sites[0]) {
        let under_head = flowers.bed.center + (stem.root + stem.tip).xz().as_dvec2();
        let mut near = standing.iter().filter(|blade| blade.root.xz().distance(under_head) < 0.05);
        assert!(near.all(|blade| blade.height < stem.tip.y));
    }
}

#[test]
fn a_clearing_and_bands_leave_bare_ground() {
    let share = |settings: &[&str], reach: f64| {
        let blades = blades(
            &garden(&[settings, &["pond.enabled=false", "meadow.blades=100000"]].concat(), None),
            reach,
        );
        blades.iter().filter(|blade| blade.height > 0.0).count() as f32 / blades.len() as f32
    };
    assert!(share(&["meadow.clearing=0", "meadow.bare=0"], 3.0) > 0.9);
    assert!(share(&["meadow.clearing=1", "meadow.bare=0"], 3.0) < 0.5);
    assert!((0.45..0.75).contains(&share(&["meadow.clearing=0", "meadow.bare=0.4"], 24.0)));
}

#[test]
fn reeds_stand_along_the_far_shore() {
    let world = garden(&[], None);
    let shore = world.layers.ground.shore.as_ref().unwrap();
    let places: Vec<_> = crate::plant::feet(&world, Listing::Wild("reeds"))
        .iter()
        .map(|foot| shore.local(foot.xz()))
        .collect();
    assert!(places.len() > 10 && places.iter().all(|&place| shore.inside(place).abs() < 0.3));
    assert!(places.iter().filter(|place| place.y < 0.0).count() * 4 > places.len() * 3);
    assert!(crate::plant::feet(&garden(&["pond.reeds=0"], None), Listing::Wild("reeds")).is_empty());
}
