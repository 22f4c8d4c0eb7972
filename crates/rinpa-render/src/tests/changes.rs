//! Changing what a canvas draws, through a frame or another world.

use std::sync::Arc;

use rinpa_core::{GrowthPlan, World};

use super::rig::{rigs, world};
use crate::{Canvas, Frame, LiveView};

const SIZE: [u32; 2] = [160, 90];

/// Koi carry on from where they were, so no petals may draw them elsewhere in another wind.
const GARDEN: &str = "
camera = { position = [0, 1.6, 4.6], target = [0, 0, 0] }
sun.shadow_map = 512
wind.strength = 0.1
meadow.blades = 20000
host = { model = 'shrub', size = 1.5, position = [2, -1] }
vines.count = 20
flowers.count = 12
pond = { size = [2.4, 2.4], koi = 2, petals = 0 }
props = [{ model = 'shrub', position = [-2, -2] }]";

fn changed(world: &Arc<World>, setting: &str) -> Arc<World> {
    let mut plan = GrowthPlan::new(world.scene.with(&[setting]).unwrap()).unwrap();
    plan.earlier = Some(Arc::clone(world));
    Arc::new(plan.grow(|_| Err(())).unwrap())
}

fn work(canvas: &Canvas) -> [u32; 2] {
    [canvas.stats().uploads, canvas.stats().pipelines]
}

#[test]
fn a_frames_live_keys_show_at_once_and_nothing_is_uploaded_or_compiled() {
    let rig = &rigs()[1];
    let (mut grown, mut settings) = (world(GARDEN, &[]), Vec::new());
    let (mut canvas, mut frame) = (rig.canvas(&grown, None), Frame::new(&grown, 1.0, SIZE));
    let (mut earlier, before) = (rig.draw(&mut canvas, &frame), work(&canvas));
    for setting in [
        "look.palette=night",
        "look.colors=['#1f3d2b', '#f2c6c2']",
        "host.color=#ff0000",
        "props.0.color=#0000ff",
        "pond.water_colors=['#ff0000', '#0000ff']",
        "meadow.tip_color=#ffff00",
        "look.toon.shade_tint=#00a000",
        "wind.strength=1",
        "wind.direction=200",
        "wind.mode=texture",
        "sun.azimuth=10",
        "sun.shadow_map=128",
        "sun.shadows=false",
        "look.mist=2",
    ] {
        settings.push(setting);
        grown = world(GARDEN, &settings);
        let fresh = Frame::new(&grown, 1.0, SIZE);
        (frame.scene, frame.wind_travel) = (grown.scene.clone(), fresh.wind_travel);
        let drawn = rig.draw(&mut canvas, &frame);
        let off = drawn.pixels_off_by(&rig.draw(&mut rig.canvas(&grown, None), &fresh), 8);
        assert!(off < 5 && drawn.pixels_off_by(&earlier, 8) > 30, "{setting}: {off}");
        assert_eq!(work(&canvas), before, "{setting}");
        earlier = drawn;
    }
}

#[test]
fn another_world_uploads_only_its_new_layers_and_draws_as_a_new_canvas_would() {
    let rig = &rigs()[1];
    let mut world = world(GARDEN, &[]);
    let mut canvas = rig.canvas(&world, None);
    rig.draw(&mut canvas, &Frame::new(&world, 1.0, SIZE));
    for (setting, uploads) in [
        ("look.palette=gold", 0),
        ("vines.count=40", 1),
        ("vines.enabled=false", 0),
        ("vines.enabled=true", 1),
        // With its reflection.
        ("props.0.rotation=40", 2),
        ("flowers.count=20", 1),
        // All but the ground, whose grid is the same for any hills.
        ("seed=3", 7),
    ] {
        let [uploaded, compiled] = work(&canvas);
        world = changed(&world, setting);
        canvas.set_world(Arc::clone(&world)).unwrap();
        let drawn = rig.draw(&mut canvas, &Frame::new(&world, 1.0, SIZE));
        assert_eq!(work(&canvas), [uploaded + uploads, compiled], "{setting}");
        let off = drawn.pixels_off_by(&rig.picture(&world, 1.0, SIZE, None), 8);
        assert!(off < 5 || setting.starts_with("seed") && off < 200, "{setting}: {off}");
    }
}

#[test]
fn an_upload_that_another_has_overtaken_still_gives_its_whole_world() {
    let rig = &rigs()[1];
    let first = world(GARDEN, &[]);
    let (mut canvas, late) = (rig.canvas(&first, None), changed(&first, "vines.count=40"));
    let upload = canvas.renderer.uploader().upload(Arc::clone(&late)).unwrap();
    canvas.set_world(changed(&first, "props=[]")).unwrap();
    canvas.renderer.install(upload).unwrap();
    assert!(rig.draw(&mut canvas, &Frame::new(&late, 1.0, SIZE)) == rig.picture(&late, 1.0, SIZE, None));
}

#[test]
fn in_a_live_view_gusts_move_on_from_where_they_were_when_the_wind_changes() {
    let rig = &rigs()[1];
    let world = world("wind = { speed = 2, direction = 0 }", &[]);
    let mut view = LiveView::new(rig.canvas(&world, None));
    view.advance(10.0);
    view.set_world(changed(&world, "wind={ speed = 3, direction = 90 }")).unwrap();
    view.advance(1.0);
    assert!(view.frame(SIZE).wind_travel.abs_diff_eq([20.0, 3.0].into(), 1e-4));
    view.seek(11.0);
    assert!(view.frame(SIZE).wind_travel.abs_diff_eq([0.0, 33.0].into(), 1e-4));
}
