//! A window that is minimised, or whose GPU goes away.

use super::*;

#[test]
fn a_minimised_window_rests_until_it_is_restored() {
    let mut desktop = Desktop::viewing(&windy_scene(BLUE), "basic");
    desktop.wait_for("the scene is drawn", |screen| has_sky(screen, BLUE));
    desktop.manager().call_minimised(true);
    let resting = desktop.wait_for_rest();
    desktop.manager().call_minimised(false);
    desktop.xdotool("mousemove 100 100");
    desktop.wait_for("the grass moves", |screen| !same(screen, &resting));
}

#[test]
fn a_lost_device_or_surface_is_replaced_and_the_garden_goes_on() {
    let mut desktop = Desktop::viewing(&windy_scene(BLUE), "compute");
    desktop.wait_for("the scene is drawn", |screen| has_sky(screen, BLUE));
    drag(&desktop, 1);
    let before = pause(&mut desktop);
    for (keys, losses) in [("ctrl+F9", 1), ("ctrl+F10", 1), ("ctrl+F9", 2)] {
        desktop.xdotool(&format!("key {keys} p"));
        desktop.wait_for("the timings show", has_slip);
        assert_eq!(desktop.stderr().matches("the device was lost").count(), losses, "{}", desktop.stderr());
        desktop.xdotool("key p");
        desktop.wait_for("the same view and time are drawn", |screen| same(screen, &before));
    }
    desktop.save(&windy_scene(RED));
    desktop.wait_for("a garden is grown on the new device", |screen| has_sky(screen, RED));
}
