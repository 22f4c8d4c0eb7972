use rinpa_io::export::{ExportError, Glb, Layer, MAX_GLB_BYTES, MAX_RADIUS};

use crate::export::file::{File, grow, options};

#[test]
fn a_huge_meadow_is_refused_before_it_is_built() {
    // Building these billions of blades would never end.
    let world = grow("meadow = { blades = 64_000_000, size = 56 }");
    let refusal = Glb::new(&world, &options(|options| options.radius = MAX_RADIUS)).err().unwrap();
    assert!(
        matches!(refusal, ExportError::TooLarge { bytes, largest: Layer::Meadow } if bytes > MAX_GLB_BYTES)
    );
    assert!(refusal.to_string().contains("the limit is 1 GiB"), "{refusal}");
}

#[test]
fn a_radius_costs_nothing_where_there_is_no_grass() {
    let world = grow("meadow = { blades = 4000, bounds = { min = [-1, -1], max = [1, 1] } }");
    let file = File::of(&world, |options| options.radius = MAX_RADIUS);
    assert!(!file.points("blades").is_empty());
    assert!(file.points("blades").iter().all(|point| point.abs().max_element() < 3.0));
}

#[test]
fn a_time_or_radius_that_is_no_use_is_refused() {
    let world = grow("meadow = {}");
    for radius in [0.0, -1.0, f32::NAN, MAX_RADIUS + 1.0] {
        let refusal = Glb::new(&world, &options(|options| options.radius = radius)).err();
        assert!(matches!(refusal, Some(ExportError::Radius(_))), "{radius}");
    }
    for time in [f64::NAN, f64::INFINITY] {
        let refusal = Glb::new(&world, &options(|options| options.time = time)).err();
        assert!(matches!(refusal, Some(ExportError::Time(_))), "{time}");
    }
}
