use glam::Vec3Swizzles;
use rinpa_core::GreyImage;

use super::*;

fn image(width: u32, height: u32, grey: impl Fn(f32, f32) -> f32) -> Option<Asset> {
    let share = |pixel: u32, side: u32| pixel as f32 / (side - 1).max(1) as f32;
    let values = (0..width * height)
        .map(|at| (grey(share(at % width, width), share(at / width, height)) * 65535.0) as u16);
    Some(Asset::Map(GreyImage { width, height, values: values.collect() }))
}

const HILLS: &str =
    "ground.height_map = { image = 'a.png', height = 6, area = { min = [-20, -10], max = [20, 30] } }";

#[test]
fn a_height_map_of_any_size_lies_on_its_area_with_its_top_towards_minus_z() {
    for (width, height) in [(2, 2), (40, 17), (1025, 700)] {
        let world = grow(HILLS, &[], image(width, height, |x, y| x / 3.0 + 2.0 * (1.0 - y) / 3.0));
        for (x, z, expected) in
            [(0.0, 0.0, 0.0), (10.0, 0.0, 0.5), (0.0, 20.0, -2.0), (-19.0, -9.0, -0.05), (90.0, 0.0, 1.0)]
        {
            let found = world.ground_height(DVec2::new(x, z));
            assert!((found - expected).abs() < 0.01, "{width}x{height} at {x}, {z}: {found}");
        }
    }
    assert_eq!(grow(HILLS, &[], image(1, 1, |_, _| 0.7)).ground_height(DVec2::ONE * 9.0).abs(), 0.0);
}

#[test]
fn mapped_ground_is_level_under_the_host_and_keeps_within_its_bounds() {
    let ridges = image(300, 300, |x, y| 0.5 + 0.5 * (40.0 * x).sin() * (23.0 * y).cos());
    let ground = &grow(HILLS, &["host={ model = 'shrub', position = [7, 5] }"], ridges).layers.ground;
    assert_eq!(ground.height(DVec2::new(7.6, 5.4)), 0.0);
    for point in (0..4000).map(|step| DVec2::from_angle(step.into()) * f64::from(step) / 130.0) {
        assert!(ground.height(point).abs() <= ground.relief);
        assert!(
            (ground.height(point + DVec2::X * 0.05) - ground.height(point)).abs() <= 0.05 * ground.max_slope
        );
    }
}

#[test]
fn the_share_of_blades_that_grow_is_the_density_maps_grey() {
    let scene = "meadow = { blades = 100_000, size = 20, density_map.image = 'a.png' }";
    let all = blades(&grow(scene, &[], image(300, 2, |x, _| [0.0, 0.3, 1.0][(x * 2.99) as usize])), 10.0);
    for (x, expected) in [(-7.0, 0.0), (0.0, 0.3), (7.0, 1.0)] {
        let strip: Vec<_> = all.iter().filter(|blade| (blade.root.xz().x - x).abs() < 2.0).collect();
        let share = strip.iter().filter(|blade| blade.height > 0.0).count() as f32 / strip.len() as f32;
        assert!((share - expected).abs() < 0.02, "at {x}: {share}");
    }
}
