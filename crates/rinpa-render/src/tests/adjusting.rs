//! Changing a canvas's scene without growing it again.

use super::rig::{rigs, world};
use crate::Frame;

/// Koi carry on from where they were, so no petals may draw them elsewhere in another wind.
const GARDEN: &str = "
camera = { position = [0, 1.6, 4.6], target = [0, 0, 0] }
wind.strength = 0.1
meadow.blades = 20000
flowers.count = 12
pond = { size = [2.4, 2.4], koi = 2, petals = 0 }
props = [{ model = 'shrub', position = [-2, -2] }]";

#[test]
fn an_adjusted_canvas_draws_what_a_new_one_would() {
    let rig = &rigs()[1];
    let (before, mut settings) = (world(GARDEN, &[]), Vec::new());
    let mut canvas = rig.canvas(&before, None);
    let mut earlier = rig.draw(&mut canvas, &Frame::new(&before, 1.0, [160, 90]));
    for setting in [
        "wind.strength=1",
        "wind.direction=200",
        "wind.speed=9",
        "sun.azimuth=10",
        "sun.elevation=15",
        "look.mist=2",
        "growth=0.5",
        "camera.fov=25",
    ] {
        settings.push(setting);
        let grown = world(GARDEN, &settings);
        assert!(canvas.adjust(&grown.scene), "{setting}");
        assert!(canvas.world() == &grown, "{setting}");
        let frame = Frame::new(&grown, 1.0, [160, 90]);
        let adjusted = rig.draw(&mut canvas, &frame);
        let off = adjusted.pixels_off_by(&rig.draw(&mut rig.canvas(&grown, None), &frame), 8);
        assert!(off < 5 && adjusted.pixels_off_by(&earlier, 8) > 50, "{setting}: {off}");
        earlier = adjusted;
    }
}

#[test]
fn a_scene_that_needs_growing_is_refused_and_changes_nothing() {
    let rig = &rigs()[1];
    let pond = world("extends = 'pond'", &[]);
    let mut canvas = rig.canvas(&pond, None);
    // From the side, a pond needs more samples.
    for setting in
        ["seed=2", "pond.koi=3", "look.palette=night", "wind.mode=off", "camera.position=[0, 1, 4]"]
    {
        assert!(!canvas.adjust(&world("extends = 'pond'", &[setting]).scene), "{setting}");
    }
    assert!(canvas.world() == &pond);
}
