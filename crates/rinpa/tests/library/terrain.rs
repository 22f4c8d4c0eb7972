//! The caller's own land.

use rinpa::glam::{DVec2, DVec3};
use rinpa::{Camera, Loader, Terrain, TerrainError};

use crate::{draw, pixels, scene, unlike};

const GARDEN: &str = "host = { model = 'shrub', size = 1.5 }\nvines.count = 20\nflowers.count = 20
meadow = { blades = 30000, size = 20, width = 0.04 }\nprops = [{ model = 'tree', position = [-3, -3], height = 3 }]
pond = { position = [3, 0], size = [2.4, 2.4], koi = 2 }";

fn slope(point: DVec2) -> f32 {
    (0.125 * point.y - 0.0625 * point.x) as f32
}

fn land(lift: f32) -> Loader {
    Loader::new().terrain(Terrain::from_fn([-32.0, -32.0], [32.0, 32.0], 65, |at| lift + slope(at)).unwrap())
}

#[test]
fn it_is_not_levelled_under_a_host() {
    let world = land(100.0).grow(scene(GARDEN)).unwrap().world;
    for point in [[0.0, 0.0], [0.5, 0.5], [-1.0, 0.3], [-20.0, 11.5]].map(DVec2::from) {
        assert!((world.ground_height(point) - 100.0 - slope(point)).abs() < 1e-3, "{point}");
    }
    assert!((world.camera_at(0.0).target.y - 100.0).abs() < 2.0);
}

#[test]
fn a_garden_looks_the_same_at_any_height() {
    let seen = |lift: f32, camera_lift: f32| {
        let target = DVec3::Y * f64::from(camera_lift);
        let camera = Camera::new(target + DVec3::new(1.0, 4.0, 7.0), target, 40.0, 0.1, 100.0);
        draw(&land(lift).grow(scene(GARDEN)).unwrap(), |frame| frame.camera = camera)
    };
    let level = seen(0.0, 0.0);
    for lift in [-64.0, 512.0] {
        let off = unlike(pixels(&seen(lift, lift)), pixels(&level));
        assert!(off < 0.005, "{lift}: {off}");
    }
    assert!(unlike(pixels(&seen(1.0, 0.0)), pixels(&level)) > 0.1);
}

#[test]
fn land_that_cannot_be_is_refused() {
    let refusal =
        |max: [f64; 2], side, height| Terrain::from_fn([0.0, 0.0], max, side, |_| height).unwrap_err();
    assert_eq!(refusal([1.0, 1.0], 1, 0.0), TerrainError::Side(1));
    assert_eq!(refusal([1.0, 1.0], usize::MAX, 0.0), TerrainError::Side(usize::MAX));
    assert_eq!(refusal([1.0, -1.0], 2, 0.0), TerrainError::Area);
    assert_eq!(refusal([1.0, 1.0], 2, f32::NAN), TerrainError::Height(DVec2::ZERO));
}
