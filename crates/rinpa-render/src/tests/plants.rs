//! Pictures of plants that stand for good. The CPU chooses what to draw of them, so one rig is enough.

use super::rig::{Sabotage, rigs, world};
use crate::Frame;
use crate::renderer::Culling;

#[test]
fn the_cut_edges_of_leaves_are_opaque_in_an_opaque_picture() {
    let scene = "camera = { position = [0, 1, 3], target = [0, 0.5, 0] }\nsun.shadows = false
        look.weave.enabled = false\nprops = [{ model = 'bush.toml' }]";
    let picture = rigs()[0].picture(&world(scene, &[]), 0.0, [96, 96], None);
    assert_eq!(picture.count(|[.., alpha]| alpha < 255), 0);
}

#[test]
fn culling_a_plant_or_its_flowers_one_by_one_changes_no_pixel() {
    let scene = "camera = { position = [0, 0.8, 4], target = [0, 0.8, 0], fov = 3 }
        sun.shadows = false\nground.visible = false\nlook.weave.enabled = false\nwind.direction = 0
        props = [{ model = 'bush.toml', height = 1, bend = 0.6 }]";
    let rig = &rigs()[0];
    // The pixels that are lost, and the triangles spared, along a line through the plant.
    let sweep = |strength: f32, height: f64, steps: [i32; 2], culling: Culling| {
        let world = world(scene, &[&format!("wind.strength={strength}")]);
        let (mut canvas, mut lost, mut spared) = (rig.canvas(&world, None), 0, 0);
        for step in (steps[0]..=steps[1]).map(f64::from) {
            let mut frame = Frame::new(&world, step, [192, 192]);
            frame.camera.target = [0.2 * step, height, 0.0].into();
            let [whole, culled] = [Culling::Off, culling].map(|culling| {
                canvas.renderer.culling = culling;
                (rig.draw(&mut canvas, &frame), canvas.stats().triangles)
            });
            lost += culled.0.pixels_off_by(&whole.0, 1);
            spared += whole.1 - culled.1;
        }
        (lost, spared)
    };
    // The plant itself is in all of these views.
    let (lost, spared) = sweep(0.0, 0.8, [-2, 2], Culling::Usual);
    assert!(lost == 0 && spared > 0, "{lost}, {spared}");
    // Downwind, where it bends to and where its leaves fall.
    assert_eq!([0.7, 0.0].map(|height| sweep(1.2, height, [2, 7], Culling::Usual).0), [0, 0]);
    assert!(sweep(1.2, 0.7, [2, 7], Culling::Assuming(0.0)).0 > 100);
}

#[test]
fn draws_do_not_grow_with_plants_or_with_the_props_that_name_them() {
    let rig = &rigs()[0];
    let [few, many, listed] = [(1, 10), (1, 1000), (10, 10)].map(|(props, count)| {
        let props = format!("{{ model = 'bush.toml', count = {count}, scatter = [0, 3] }}, ").repeat(props);
        let scene = format!(
            "camera = {{ position = [0, 9, 9], target = [0, 0, 0] }}\nsun.shadow_map = 128\nprops = [{props}]"
        );
        let world = world(&scene, &[]);
        let mut canvas = rig.canvas(&world, None);
        rig.draw(&mut canvas, &Frame::new(&world, 0.0, [32, 32]));
        (canvas.stats().draws, canvas.stats().triangles)
    });
    assert!(few.0 == many.0 && few.0 == listed.0 && many.1 > 10 * few.1, "{few:?}, {many:?}, {listed:?}");
}

#[test]
fn heads_and_leaves_change_level_without_a_jump() {
    const SNAPPING_HEADS: Sabotage = Some(("parent.position, morph", "parent.position, 0.0"));
    const SNAPPING_LEAVES: Sabotage = Some(("(coarser - own) * morph", "(coarser - own) * 0.0"));
    let scene =
        "camera = { position = [12, 9, 14], target = [0, 0.3, 0] }\nsun.shadows = false\nwind.mode = 'off'
        look = { background = '#0000ff', mist = 0, weave.enabled = false }\nground.visible = false";
    let rig = &rigs()[0];
    for (plant, widest, control) in [("head", 40.0, SNAPPING_HEADS), ("leaf", 100.0, SNAPPING_LEAVES)] {
        let world = world(scene, &[&format!("props=[{{ model = '{plant}.toml', rotation = 0 }}]")]);
        let frame = |fov: f32| {
            let mut frame = Frame::new(&world, 0.0, [192, 192]);
            frame.camera.fov = fov;
            frame
        };
        // Halving finds the fields of view just either side of each change.
        let mut canvas = rig.canvas(&world, None);
        let mut with_triangles = |fov: f32| {
            rig.draw(&mut canvas, &frame(fov));
            (fov, canvas.stats().triangles)
        };
        let (mut spans, mut changes) = (vec![[1.0, widest].map(&mut with_triangles)], Vec::new());
        while let Some([near, far]) = spans.pop() {
            if near.1 != far.1 && far.0 < 1.001 * near.0 {
                changes.push([near.0, far.0]);
            } else if near.1 != far.1 {
                let middle = with_triangles((near.0 * far.0).sqrt());
                spans.extend([[near, middle], [middle, far]]);
            }
        }
        let [real, snapping] = [None, control].map(|sabotage| {
            let mut canvas = rig.canvas(&world, sabotage);
            let jump = |fovs: &[f32; 2]| {
                let [near, far] = fovs.map(|fov| rig.draw(&mut canvas, &frame(fov)).pixels);
                // Only blue tells the plant from its background.
                near.iter().zip(far).filter(|(near, far)| near[2].abs_diff(far[2]) > 100).count()
            };
            changes.iter().map(jump).collect::<Vec<_>>()
        });
        let message = format!("{plant}: {real:?} against {snapping:?} at {changes:?}");
        assert!(changes.len() >= 3 && 5 * real.iter().sum::<usize>() < snapping.iter().sum(), "{message}");
    }
}
