//! What is set aside, and which way is up.

use glam::Vec3;
use rinpa_core::scene::Axis;
use rinpa_io::{Loaded, find_subject};

use crate::formats::fixture::*;

/// A box, as OBJ.
fn block(min: [f32; 3], max: [f32; 3]) -> String {
    let corner =
        |index: usize| [0, 1, 2].map(|axis| if index >> axis & 1 == 1 { max[axis] } else { min[axis] });
    let vertices: String = (0..8).map(corner).map(|[x, y, z]| format!("v {x} {y} {z}\n")).collect();
    vertices + "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n"
}

/// `format` is the one that it is taken to have come in.
fn found(obj: &str, format: &str) -> Loaded {
    let mut loaded = read_with("a.obj", obj, &[]).unwrap();
    find_subject(&mut loaded, format, false);
    assert_sound(loaded.model.clone());
    loaded
}

#[test]
fn the_studio_is_set_aside() {
    let statue = block([0.0; 3], [1.0, 2.0, 1.0]);
    let (floor, wall) = (
        block([-20.0, -0.1, -20.0], [20.0, 0.0, 20.0]),
        "v -9 0 -3\nv 9 0 -3\nv 9 9 -3\nv -9 9 -3\nf -4 -3 -2 -1\n",
    );
    let helper = block([50.0; 3], [50.1; 3]);
    for (more, reasons) in [
        (floor.clone() + wall, &["backdrop"][..]),
        (format!("o Sky.001\n{}", block([-30.0; 3], [30.0; 3])), &["backdrop"]),
        (helper.clone(), &["far"]),
        (floor + &helper, &["backdrop", "far"]),
        ("v 0 90 0\nf 1 1 -1\n".into(), &["no area"]),
    ] {
        let Loaded { model, warnings, .. } = found(&(statue.clone() + &more), "a.obj");
        assert!(model.bounds().extent().abs_diff_eq(Vec3::new(1.0, 2.0, 1.0), 1e-4), "{more}");
        assert!(
            warnings.len() == reasons.len()
                && warnings.iter().zip(reasons).all(|(warning, reason)| warning.contains(reason)),
            "{warnings:?}"
        );
    }
}

#[test]
fn a_models_own_flat_or_distant_parts_are_kept() {
    let card = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nf -4 -3 -2 -1\n";
    for (name, obj) in [
        (
            "a door and its knob",
            block([0.0; 3], [0.9, 2.0, 0.035]) + &block([0.7, 1.0, 0.035], [0.76, 1.06, 0.1]),
        ),
        ("a plaque and its lettering", card.to_owned() + &block([0.7, 0.9, 0.0], [1.3, 1.1, 0.02])),
        ("a table", block([0.0, 1.0, 0.0], [2.0, 1.02, 1.0]) + &block([0.9, 0.0, 0.4], [1.1, 1.0, 0.6])),
        ("two statues", block([0.0; 3], [1.0; 3]) + &block([30.0, 0.0, 0.0], [31.0, 1.0, 1.0])),
        ("a sliver within it", block([0.0; 3], [1.0; 3]) + "f 1 1 8\n"),
    ] {
        assert_eq!(found(&obj, "a.obj").warnings, [""; 0], "{name}");
    }
    let with_helper = found(&(card.to_owned() + &block([50.0; 3], [50.02; 3])), "a.obj");
    assert_eq!(with_helper.model.triangle_count(), 2);
}

#[test]
fn up_is_the_way_that_it_rests() {
    // A table on a broad foot, whose top overhangs it all round.
    let table = |swap: fn([f32; 3]) -> [f32; 3], lift: f32| {
        block(swap([-0.5, lift, -0.5]), swap([0.5, lift + 2.0, 0.5]))
            + &block(swap([-1.0, lift + 2.0, -1.0]), swap([1.0, lift + 2.1, 1.0]))
    };
    let (y_up, z_up) = (|point| point, |[x, y, z]: [f32; 3]| [x, z, y]);
    for (name, obj, format, up) in [
        ("y up", table(y_up, 0.0), "a.stl", Axis::Y),
        ("y up, centred", table(y_up, -1.0), "a.stl", Axis::Y),
        ("z up", table(z_up, 0.0), "a.obj", Axis::Z),
        ("z up, centred", table(z_up, -1.0), "a.stl", Axis::Z),
        ("a box on the xy plane", block([-1.0, -1.0, 0.0], [1.0, 1.0, 3.0]), "a.stl", Axis::Z),
        ("a box in the corner", block([0.0; 3], [1.0, 2.0, 3.0]), "a.stl", Axis::Y),
        ("an extruded sign", block([-2.0, -1.0, 0.0], [2.0, 1.0, 0.2]), "a.stl", Axis::Y),
    ] {
        assert_eq!(found(&obj, format).model.up, Some(up), "{name}");
    }
}
