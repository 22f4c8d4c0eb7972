//! Plain polygons.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rinpa_core::Extrusion;
use rinpa_io::shapes::{ShapeError, read_rings};

use crate::shapes::{area, assert_near, assert_solid, unbevelled};

fn square(half: f32) -> Vec<[f32; 2]> {
    vec![[-half, -half], [half, -half], [half, half], [-half, half]]
}

#[test]
fn rings_within_rings_are_holes_and_islands() {
    let mut extrusion = unbevelled();
    extrusion.depth = Some(0.25);
    let model = read_rings(&[square(4.0), square(3.0), square(1.0)], &extrusion).unwrap();
    assert_solid(&model);
    assert_eq!(model.meshes.len(), 2);
    assert_near(area(&model.meshes), 64.0 - 36.0 + 4.0);
    assert_near(model.bounds().extent().z.into(), 2.0);
}

#[test]
fn rings_with_no_area_or_no_place_are_refused() {
    let read = |ring: Vec<[f32; 2]>| read_rings(&[ring], &Extrusion::default());
    assert!(matches!(read(Vec::new()), Err(ShapeError::NoShapes)));
    assert!(matches!(read(vec![[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]), Err(ShapeError::NoShapes)));
    assert!(matches!(read(square(f32::NAN)), Err(ShapeError::NotFinite)));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// On so coarse a lattice they touch, cross and run along one another.
    #[test]
    fn any_scribble_is_a_closed_solid(rings in prop::collection::vec(prop::collection::vec([0..9u8, 0..9u8], 3..9), 1..4)) {
        let rings: Vec<Vec<_>> = rings.iter().map(|ring| ring.iter().map(|point| point.map(f32::from)).collect()).collect();
        match read_rings(&rings, &Extrusion::default()) {
            Ok(model) => assert_solid(&model),
            Err(error) => prop_assert!(matches!(error, ShapeError::NoShapes), "{error}"),
        }
    }
}
