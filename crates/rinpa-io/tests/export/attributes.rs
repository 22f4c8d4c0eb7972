//! Wind masks and growth order have attributes of their own.

use glam::{DVec3, Vec4};

use crate::export::file::{File, GARDEN, block, grow, grow_round};

#[test]
fn every_plant_has_masks_from_0_to_1() {
    let file = File::of(&grow(GARDEN), |_| ());
    for part in ["vines", "flowers", "props", "blades", "pads", "lotuses"] {
        let (winds, growths) = (file.floats::<3>(part, "_WIND"), file.floats::<1>(part, "_GROWTH"));
        assert_eq!([winds.len(), growths.len()], [file.points(part).len(); 2], "{part}");
        for values in [winds.as_flattened(), growths.as_flattened()] {
            assert!(values.iter().all(|value| (0.0..=1.0).contains(value)), "{part}");
            assert!(values.iter().any(|&value| value > 0.0), "{part}");
        }
    }
}

#[test]
fn feet_hold_still_and_tips_bend() {
    let file = File::of(&grow(GARDEN), |_| ());
    for part in ["stems", "blades", "props"] {
        let bends: Vec<_> = file.points(part).into_iter().zip(file.floats::<3>(part, "_WIND")).collect();
        let at_foot = bends.iter().filter(|(_, wind)| wind[0] == 0.0);
        assert!(at_foot.clone().count() > 0 && at_foot.clone().all(|(point, _)| point.y < 0.05), "{part}");
        assert!(bends.iter().any(|(point, wind)| point.y > 0.2 && wind[0] > 0.7), "{part}");
    }
}

#[test]
fn vines_start_from_the_ground_and_heads_follow_their_stems() {
    let file = File::of(&grow(GARDEN), |_| ());
    let wood: Vec<_> = file.points("wood").into_iter().zip(file.floats::<1>("wood", "_GROWTH")).collect();
    let mean_height = |orders: std::ops::Range<f32>| {
        let heights = wood.iter().filter(|(_, [order])| orders.contains(order)).map(|(point, _)| point.y);
        heights.clone().sum::<f64>() / heights.count() as f64
    };
    assert!(mean_height(0.0..0.1) + 0.1 < mean_height(0.5..1.0));

    let first =
        |part: &str| file.floats::<1>(part, "_GROWTH").iter().fold(1.0, |least, [order]| order.min(least));
    assert!(first("stems") + 0.05 < first("heads 1"));
}

#[test]
fn masks_painted_on_a_prop_leave_its_colour() {
    let mut plant = block(DVec3::ZERO, DVec3::ONE);
    plant.materials[0].color = Vec4::new(0.1, 0.4, 0.1, 1.0);
    plant.meshes[0].colors = vec![Vec4::new(0.75, 0.5, 0.25, 1.0); plant.meshes[0].positions.len()];
    let scene = "props = [{ model = 'plant.glb', masks = { bend = 'b', flutter = 'r', phase = 'g' } }]";
    let file = File::of(&grow_round(&plant, scene), |_| ());
    assert!(file.floats("props", "_WIND").contains(&[0.25, 0.75, 0.5]));
    assert!(file.primitives("props")[0].0["attributes"]["COLOR_0"].is_null());
}
