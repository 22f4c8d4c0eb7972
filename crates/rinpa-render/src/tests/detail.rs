//! What is left out to save time must not be missed.

use glam::Vec3;

use super::rig::{rigs, world, world_with};
use super::shapes::ball;
use crate::Frame;
use crate::gpu::levels::simplified;
use crate::gpu::{Shape, Simplify};
use crate::renderer::Culling;

#[test]
fn a_simpler_ball_is_as_round_as_its_error_says() {
    let mesh = &ball().meshes[0];
    let values: Vec<_> =
        mesh.positions.iter().zip(&mesh.normals).map(|(&at, &normal)| [at, normal]).collect();
    let shape = Shape { values: bytemuck::cast_slice(&values).to_vec(), stride: 6 };
    let levels = simplified(mesh.triangles.as_flattened(), &shape, Simplify::Freely);
    for (error, level) in &levels {
        let middle =
            |triangle: &[u32]| triangle.iter().map(|&at| mesh.positions[at as usize]).sum::<Vec3>() / 3.0;
        let sunk = level.chunks(3).map(|triangle| 1.0 - middle(triangle).length()).fold(0.0, f32::max);
        // The whole ball's faces lie 0.004 inside it.
        assert!(sunk < 2.0 * error + 0.004, "{sunk} with an error of {error}");
    }
    assert!(levels.last().is_some_and(|(_, level)| level.len() < mesh.triangles.len()));
}

#[test]
fn a_watched_frame_does_not_wait_for_levels_and_a_film_does_without() {
    let (rig, world) = (&rigs()[0], world("host = {}\nsun.shadows = false", &[]));
    let (mut canvas, mut frame) = (rig.canvas(&world, None), Frame::new(&world, 0.0, [96, 54]));
    let mut triangles = |is_live, resolution| {
        (frame.is_live, frame.resolution) = (is_live, resolution);
        rig.draw(&mut canvas, &frame);
        canvas.stats().triangles
    };
    let [first, awaited, later, filmed] = [(true, 1.0), (false, 1.0), (true, 1.0), (false, 2.0)]
        .map(|(is_live, resolution)| triangles(is_live, resolution));
    assert!(
        awaited < first / 4 && later == awaited && filmed >= first,
        "{first}, {awaited}, {later}, {filmed}"
    );
}

#[test]
fn trees_out_of_view_still_cast_their_shadows_into_it() {
    let scene = "camera = { position = [0, 5, 6], target = [0, 0, 0], fov = 30 }
        sun = { elevation = 15, shadow_map = 512 }\nlook.mist = 0
        props = [{ height = 3, count = 14, scatter = [7, 11] }]";
    let rigs = rigs();
    for (rig, model) in rigs.iter().map(|rig| (rig, "ball.glb")).chain([(&rigs[0], "bush.toml")]) {
        let mut shaded = 0;
        for azimuth in [0, 120, 240] {
            let world = world_with(
                scene,
                &[&format!("sun.azimuth={azimuth}"), &format!("props.0.model={model}")],
                &ball(),
            );
            let (mut canvas, mut frame) = (rig.canvas(&world, None), Frame::new(&world, 1.0, [160, 90]));
            let (culled, kept) = (rig.draw(&mut canvas, &frame), canvas.stats().triangles);
            canvas.renderer.culling = Culling::Off;
            assert_eq!(
                culled.pixels_off_by(&rig.draw(&mut canvas, &frame), 1),
                0,
                "{} at {azimuth}",
                rig.name
            );
            assert!(kept < canvas.stats().triangles);
            frame.scene.sun.shadows = false;
            shaded += culled.pixels_off_by(&rig.draw(&mut canvas, &frame), 8);
        }
        assert!(shaded > 1000, "{}: {shaded}", rig.name);
    }
}
