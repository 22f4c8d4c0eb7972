//! Pictures of the year, the day, the weather, and hosts that move.

use std::sync::Arc;

use glam::{Mat3, Vec3, Vec3Swizzles};
use rinpa_core::ButterflyInputs;
use rinpa_core::model::{Clip, Model, Pose, SkinVertex};
use rinpa_core::plant::Stem;

use super::rig::{rigs, world, world_with};
use super::shapes::ball;
use crate::view::View;
use crate::{Frame, LiveView, Target};

const SIZE: [u32; 2] = [160, 90];

const OVERGROWN: &str = "
camera = { position = [0, 1.2, 4.5], target = [0, 0.7, 0], orbit_period = 0 }
sun.shadow_map = 256
wind.mode = 'off'
host = { model = 'ball.glb', size = 1, up = 'y', play = true }
vines = { plant = 'ivy', leaf_size = 2 }
moss.coverage = 0.4";

/// Its top is turned by a joint and drawn out by a morph.
fn nodding() -> Model {
    let (mut model, mut clip) = (ball(), Clip::default());
    let (bounds, mesh) = (model.bounds(), &mut model.meshes[0]);
    for (index, &position) in (0..).zip(&mesh.positions) {
        let height = (position.y - bounds.min.y) / bounds.extent().y;
        let weights = [1.0 - height, height, 0.0, 0.0];
        clip.vertices.push(SkinVertex { position, joints: [0, 1, 0, 0], weights, offsets: [index, 1] });
        clip.offsets.push((0, Vec3::Y * (0.6 * height * bounds.extent().y)));
        mesh.clip_vertices.push(index);
    }
    let joint = |angle: f32| {
        let turn = Mat3::from_rotation_z(angle);
        [turn.x_axis, turn.y_axis, turn.z_axis, Vec3::ZERO]
    };
    let pose = |share: f32| Pose { joints: vec![joint(0.0), joint(0.9 * share)], weights: vec![share] };
    (clip.duration, clip.poses) = (2.0, [0.0, 0.5, 1.0, 0.5, 0.0].map(pose).into());
    Model { clip: Some(Ok(clip)), ..model }
}

#[test]
fn a_host_that_plays_is_drawn_with_its_vines_outline_and_shadow_where_an_export_has_them() {
    let world = world_with(OVERGROWN, &[], &nodding());
    let mut frozen = world.frozen_at(1.0);
    frozen.scene = frozen.scene.with(&["host.play=false"]).unwrap();
    let frozen = Arc::new(frozen);
    for rig in rigs().iter() {
        let mut canvas = rig.canvas(&world, None);
        let [start, played] = [0.0, 1.0].map(|time| rig.draw(&mut canvas, &Frame::new(&world, time, SIZE)));
        let frame = Frame { camera: world.camera_at(1.0), ..Frame::new(&frozen, 1.0, SIZE) };
        let baked = rig.draw(&mut rig.canvas(&frozen, None), &frame);
        let [moved, off] = [&start, &baked].map(|other| played.pixels_off_by(other, 40));
        assert!(moved > 500 && 4 * off < moved, "{}: {off} of {moved}", rig.name);
    }
}

#[test]
fn the_calendar_the_weather_and_the_hosts_motion_upload_and_compile_nothing() {
    let scene = format!(
        "meadow.blades = 8000\npond = {{ size = [2.4, 2.4], koi = 2 }}\nprops = [{{ model = 'maple', position = [-2, -3] }}]{OVERGROWN}"
    );
    let (rig, world) = (&rigs()[1], world_with(&scene, &["host.play=false", "host.clip=0"], &nodding()));
    let (mut canvas, mut frame) = (rig.canvas(&world, None), Frame::new(&world, 1.0, SIZE));
    let mut earlier = rig.draw(&mut canvas, &frame);
    let before = [canvas.stats().uploads, canvas.stats().pipelines];
    for setting in [
        "host.play=true",
        "host.speed=0.3",
        "host.velocity=[0.5, 0]",
        "season=summer",
        "season=winter",
        "hour=18.5",
        "hour=0",
        "weather.rain=1",
        "weather.snow=1",
    ] {
        frame.scene = frame.scene.with(&[setting]).unwrap();
        let drawn = rig.draw(&mut canvas, &frame);
        assert!(drawn.pixels_off_by(&earlier, 8) > 60, "{setting}");
        assert_eq!([canvas.stats().uploads, canvas.stats().pipelines], before, "{setting}");
        earlier = drawn;
    }
}

#[test]
fn keyframes_can_be_played_apart_from_the_clock() {
    let world = world("keyframes = [{ growth = 0 }, { time = 4, growth = 1 }]", &[]);
    let mut view = LiveView::new(rigs()[1].canvas(&world, None));
    view.advance(3.0);
    assert_eq!(view.frame(SIZE).growth, 0.75);
    view.key_time = Some(1.0);
    assert_eq!((view.frame(SIZE).growth, view.frame(SIZE).time), (0.25, 3.0));
}

#[test]
fn fireflies_come_only_on_dry_summer_nights() {
    let (rig, world) = (&rigs()[1], world("look.weave.enabled = false\nbutterflies = 0", &[]));
    let mut canvas = rig.canvas(&world, None);
    let mut draws = |settings: &[&str]| {
        let mut frame = Frame::new(&world, 1.0, SIZE);
        frame.scene = frame.scene.with(settings).unwrap();
        let [first, later] = [1.0, 2.0].map(|time| rig.draw(&mut canvas, &Frame { time, ..frame.clone() }));
        first.pixels_off_by(&later, 30)
    };
    assert!(draws(&["season=summer", "hour=0"]) > 5);
    assert_eq!([draws(&["season=summer", "hour=12"]), draws(&["season=winter", "hour=0"])], [0, 0]);
}

#[test]
fn a_butterfly_flies_for_part_of_each_visit_and_rests_on_a_flower_for_the_rest() {
    let scene = "butterflies = 1\nwind.mode = 'off'\ncamera = { position = [0, 1, 4], target = [0, 0.5, 0], orbit_period = 0 }
        props = [{ model = 'iris', count = 6, scatter = [0, 1] }]";
    let world = world(scene, &[]);
    let place_at = |time: f64| {
        let frame = Frame::new(&world, time, SIZE);
        let view = View::new(
            &world,
            &frame,
            1.0,
            Target::new(wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Depth24Plus),
        );
        let (scene, picture) = (&frame.scene, frame.picture.as_vec2());
        let inputs = ButterflyInputs {
            scene,
            time,
            growth: 1.0,
            wind: &view.gusts,
            camera: &frame.camera,
            picture,
            span: 3.0,
        };
        world.butterflies(&inputs)[0].position
    };
    let places: Vec<_> = (0..=100).map(|step| place_at(f64::from(step) * 0.3)).collect();
    let rests: Vec<_> = places
        .array_windows()
        .filter(|[one, next]| one.distance(*next) < 1e-4)
        .map(|[one, _]| *one)
        .collect();
    assert!((30..55).contains(&rests.len()), "{}", rests.len());
    let bed = world.layers.planted.as_ref().unwrap();
    for rest in rests {
        let apart = |(stem, _): (&Stem, _)| (bed.center + stem.root.xz().as_dvec2()).distance(rest.xz());
        assert!(bed.stems().map(apart).any(|apart| apart < 0.4) && (0.3..1.3).contains(&rest.y), "{rest}");
    }
}
