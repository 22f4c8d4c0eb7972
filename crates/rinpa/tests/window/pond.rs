//! Feeding the koi, and the resolution of a window that runs late.

use super::*;

/// A koi that waits to the left of the middle, in plain water, for a large treat that nothing else looks like.
const POND: &str = "
    extends = 'pond'
    look = { antialias = false, weave.enabled = false }
    [pond]
    style = 'toon'
    koi = 1
    koi_length = [1.2, 1.2]
    koi_speed = [0.3, 0.3]
    pads = 0
    lotuses = 0
    treat_color = '#ff00ff'
    varieties = [{ base = 'ogon', skin = '#ffff00', patch = '#ffff00' }]\n";

fn pixels(screen: &RgbImage, is: fn([u8; 3]) -> bool) -> Vec<(u32, u32)> {
    screen.enumerate_pixels().filter(|(_, _, pixel)| is(pixel.0)).map(|(x, y, _)| (x, y)).collect()
}

fn treat(screen: &RgbImage) -> Vec<(u32, u32)> {
    pixels(screen, |[red, green, blue]| red > 130 && blue > 170 && green < 110)
}

fn koi(screen: &RgbImage) -> Vec<(u32, u32)> {
    pixels(screen, |[red, green, blue]| red > 130 && green > 170 && blue < 110)
}

fn lies_within(found: &[(u32, u32)], reach: u32) -> impl Iterator<Item = bool> {
    found.iter().map(move |(x, y)| x.abs_diff(250) < reach && y.abs_diff(110) < reach)
}

#[test]
fn a_click_on_the_water_drops_a_treat_and_a_koi_takes_it() {
    let mut desktop = Desktop::viewing(&POND.replace("koi = 1", "koi = 0"), "basic");
    desktop.wait_for("the hint shows", has_notice);
    drag(&desktop, 1);
    desktop.xdotool("key r");
    assert!(treat(&pause(&mut desktop)).is_empty(), "a drag dropped a treat");

    // A hand is not quite still while it clicks.
    desktop.xdotool("key space mousemove 250 110 mousedown 1 mousemove 252 111 mouseup 1");
    let dropped = desktop.wait_for("the treat shows", |screen| !treat(screen).is_empty());
    assert!(lies_within(&treat(&dropped), 12).all(|is_near| is_near));
    std::thread::sleep(std::time::Duration::from_secs(8));
    assert!(!treat(&desktop.screenshot()).is_empty(), "it went with no koi to take it");

    desktop.xdotool("key space");
    desktop.save(POND);
    desktop.wait_for("the koi shows", |screen| koi(screen).len() > 500 && treat(screen).is_empty());
    desktop.xdotool("mousemove 250 110 click 1");
    desktop.wait_for("the second treat shows", |screen| !treat(screen).is_empty());
    desktop.xdotool("key space");
    let mut came_to_it = false;
    desktop.wait_until("the koi has taken it and left", |desktop| {
        let screen = desktop.screenshot();
        let is_there = lies_within(&koi(&screen), 25).any(|is_near| is_near);
        came_to_it |= is_there;
        !is_there && treat(&screen).is_empty()
    });
    assert!(came_to_it);
}

#[test]
fn a_late_window_draws_fewer_pixels_and_is_sharp_again_at_rest() {
    let mut desktop = Desktop::viewing_with(&scene(BLUE), "--tier basic");
    let sharp = rendered(&desktop, "basic", SIZE);
    desktop.wait_until("it is drawn softly", |desktop| {
        desktop.stall();
        let screen = desktop.screenshot();
        has_sky(&screen, BLUE) && (0.02..0.5).contains(&difference(&screen, &sharp))
    });
    assert!(same(&pause(&mut desktop), &sharp));
}
