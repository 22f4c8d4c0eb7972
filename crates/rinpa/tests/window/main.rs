//! The window, on a virtual display, driven as a user would drive it.

#![cfg(all(target_os = "linux", feature = "window"))]

mod desktop;
mod manager;
mod painting;
mod panel;
mod pond;
mod recovery;

use std::fs;
use std::process::Command;

use image::RgbImage;

use self::desktop::{Desktop, SIZE};

const BLUE: [u8; 3] = [0x20, 0x50, 0xc0];
const RED: [u8; 3] = [0xc0, 0x30, 0x20];
const PAPER: [u8; 3] = [0xed, 0xe4, 0xd3];
const INK: [u8; 3] = [0x2a, 0x18, 0x1c];

/// Hints and notices stay below this row.
const NOTICE_TOP: u32 = 220;

/// A tree in grass under a plain sky. Nothing in it moves.
fn scene([r, g, b]: [u8; 3]) -> String {
    format!(
        "camera = {{ position = [0, 1.2, 5], target = [0, 1, 0], orbit_period = 0 }}
         look = {{ background = '#{r:02x}{g:02x}{b:02x}', mist = 0, antialias = false, weave.enabled = false }}
         ground.color = '#306020'
         sun.shadow_map = 256
         wind.mode = 'off'
         host.model = 'tree'
         meadow = {{ blades = 3000, size = 16, root_color = '#204010', tip_color = '#60a030' }}\n"
    )
}

fn windy_scene(sky: [u8; 3]) -> String {
    scene(sky).replace("wind.mode = 'off'", "wind = { mode = 'noise', strength = 1.5 }")
}

fn is_near(pixel: [u8; 3], color: [u8; 3], tolerance: u8) -> bool {
    pixel.iter().zip(color).all(|(found, wanted)| found.abs_diff(wanted) <= tolerance)
}

fn count(screen: &RgbImage, rows: std::ops::Range<u32>, color: [u8; 3], tolerance: u8) -> usize {
    screen
        .enumerate_pixels()
        .filter(|(_, y, pixel)| rows.contains(y) && is_near(pixel.0, color, tolerance))
        .count()
}

fn has_sky(screen: &RgbImage, color: [u8; 3]) -> bool {
    count(screen, 0..NOTICE_TOP, color, 8) > 5000
}

fn has_slip(screen: &RgbImage) -> bool {
    count(screen, 0..NOTICE_TOP, PAPER, 2) > 3000
}

fn has_notice(screen: &RgbImage) -> bool {
    count(screen, NOTICE_TOP..SIZE[1], PAPER, 2) > 500
}

/// The share of pixels that differ, above the notices.
fn difference(one: &RgbImage, other: &RgbImage) -> f64 {
    let pixels = (0..NOTICE_TOP).flat_map(|y| (0..SIZE[0]).map(move |x| (x, y)));
    let differing = pixels.filter(|&at| !is_near(one[at].0, other[at].0, 8)).count();
    differing as f64 / f64::from(NOTICE_TOP * SIZE[0])
}

fn same(one: &RgbImage, other: &RgbImage) -> bool {
    difference(one, other) < 0.002
}

fn differs(one: &RgbImage, other: &RgbImage) -> bool {
    difference(one, other) > 0.02
}

/// Opens the still scene, and waits until it looks as `rinpa render` draws it.
fn open(tier: &str) -> (Desktop, RgbImage) {
    let mut desktop = Desktop::viewing(&scene(BLUE), tier);
    let picture = rendered(&desktop, tier, SIZE);
    assert!(has_sky(&picture, BLUE) && !has_slip(&picture));
    desktop.wait_for("the scene is drawn", |screen| same(screen, &picture));
    (desktop, picture)
}

fn rendered(desktop: &Desktop, tier: &str, [width, height]: [u32; 2]) -> RgbImage {
    let args = format!("render scene.toml -o picture.png --tier {tier} --size {width}x{height}");
    let output = desktop.rinpa(&args).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    image::open(desktop.path("picture.png")).unwrap().into_rgb8()
}

/// Leaves the window at rest: paused, and with no notice.
fn pause(desktop: &mut Desktop) -> RgbImage {
    desktop.xdotool("key space");
    desktop.wait_for_rest()
}

fn drag(desktop: &Desktop, button: u8) {
    desktop.xdotool(&format!("mousemove 150 20 mousedown {button} mousemove 230 30 mouseup {button}"));
}

#[test]
fn the_pointer_parts_the_grass_which_springs_back() {
    let (mut desktop, picture) = open("basic");
    desktop.xdotool("mousemove 110 200");
    desktop.wait_for("the grass parts", |screen| difference(screen, &picture) > 0.004);
    desktop.xdotool("mousemove 1 1");
    desktop.wait_for("it stands again", |screen| same(screen, &picture));
}

fn saves_change_the_picture_and_broken_ones_keep_it(tier: &str) {
    let (mut desktop, _) = open(tier);
    desktop.save(&scene(RED));
    let red = rendered(&desktop, tier, SIZE);
    desktop.wait_for("the save shows", |screen| has_sky(screen, RED) && same(screen, &red));

    let typo = scene(BLUE) + "sede = 3";
    let missing_model = scene(BLUE).replace("'tree'", "'absent.glb'");
    for (broken, cause) in [(typo, "sede = 3"), (missing_model, "absent.glb")] {
        desktop.save(&broken);
        let screen = desktop.wait_for("the error shows", has_slip);
        assert!(has_sky(&screen, RED) && !has_sky(&screen, BLUE));
        assert!(count(&screen, 15..40, INK, 60) > 50, "the slip has no writing");
        assert!(desktop.stderr().contains(cause), "{}", desktop.stderr());
        fs::write(desktop.path("scene.toml"), scene(RED)).unwrap();
        desktop.wait_for("the error clears", |screen| same(screen, &red));
    }
}

fn timings_come_and_go_even_while_paused(tier: &str) {
    let (mut desktop, picture) = open(tier);
    pause(&mut desktop);
    desktop.xdotool("key p");
    desktop.wait_for("the timings show", has_slip);
    desktop.save(&scene(RED));
    desktop.wait_for("they outlast a save", |screen| has_sky(screen, RED) && has_slip(screen));
    desktop.save(&scene(BLUE));
    desktop.xdotool("key p");
    desktop.wait_for("the timings go", |screen| same(screen, &picture));
}

fn the_mouse_and_keys_move_the_camera(tier: &str) {
    let (mut desktop, home) = open(tier);
    let mut moves_and_returns = |what: &str, act: &dyn Fn(&Desktop), release: &str| {
        act(&desktop);
        desktop.wait_for(what, |screen| differs(screen, &home));
        desktop.xdotool(&format!("{release}key r"));
        desktop.wait_for("the scene's camera returns", |screen| same(screen, &home));
    };
    moves_and_returns("a drag orbits", &|desktop| drag(desktop, 1), "");
    moves_and_returns("a right drag pans", &|desktop| drag(desktop, 3), "");
    moves_and_returns("the wheel zooms", &|desktop| desktop.xdotool("click --repeat 3 4"), "");
    moves_and_returns("a key walks", &|desktop| desktop.xdotool("key c keydown w"), "keyup w ");
    moves_and_returns("taps walk", &|desktop| desktop.xdotool("key --delay 0 c Left Left Left Left"), "");
}

fn resizing_redraws_and_escape_closes(tier: &str) {
    let (mut desktop, _) = open(tier);
    // The second is wider than any texture.
    for size in ["1 1", "32767 40"] {
        desktop.xdotool(&format!("windowsize --sync WINDOW {size}"));
    }
    desktop.wait_for("the wide window is drawn", |screen| is_near(screen[(600, 0)].0, BLUE, 8));
    desktop.xdotool("windowsize --sync WINDOW 600 420");
    let larger = rendered(&desktop, tier, [600, 420]);
    desktop.wait_for("the larger window is drawn", |screen| same(screen, &larger));

    desktop.xdotool("key Escape");
    desktop.wait_until("it closes", |desktop| desktop.exit_status().is_some());
    assert_eq!(desktop.exit_status().unwrap().code(), Some(0), "{}", desktop.stderr());
}

macro_rules! on_both_tiers {
    ($($test:ident),*) => {$(
        mod $test {
            #[test]
            fn basic() {
                super::$test("basic");
            }

            #[test]
            fn compute() {
                super::$test("compute");
            }
        }
    )*};
}

on_both_tiers!(
    saves_change_the_picture_and_broken_ones_keep_it,
    timings_come_and_go_even_while_paused,
    the_mouse_and_keys_move_the_camera,
    resizing_redraws_and_escape_closes
);

#[test]
fn a_save_keeps_the_view_the_time_and_the_gusts() {
    let mut desktop = Desktop::viewing(&windy_scene(BLUE), "basic");
    desktop.wait_for("the scene is drawn", |screen| has_sky(screen, BLUE));
    drag(&desktop, 1);
    let before = pause(&mut desktop);
    desktop.save(&windy_scene(BLUE).replace("strength", "speed = 40, strength"));
    desktop.wait_until("it reloads", |desktop| desktop.stderr().contains("Reloaded"));
    assert!(desktop.wait_for_rest() == before);
}

#[test]
fn time_stops_and_starts_and_the_hint_returns() {
    let mut desktop = Desktop::viewing(&windy_scene(BLUE), "basic");
    desktop.wait_for("the hint shows", has_notice);
    let paused = pause(&mut desktop);
    assert!(!has_notice(&paused));
    desktop.xdotool("key h");
    desktop.wait_for("the hint returns", has_notice);
    desktop.xdotool("key space");
    desktop.wait_for("the grass moves", |screen| !same(screen, &paused));

    desktop.xdotool("key bracketleft bracketleft bracketleft bracketleft");
    let stopped = desktop.wait_for_rest();
    desktop.xdotool("key bracketright");
    desktop.wait_for("the grass moves again", |screen| !same(screen, &stopped));
}

#[test]
fn a_covered_window_rests_until_it_is_uncovered() {
    let (mut desktop, picture) = open("basic");
    let cover = desktop.cover();
    assert!(!has_sky(&desktop.wait_for_rest(), BLUE));
    drop(cover);
    desktop.wait_for("it is drawn again", |screen| same(screen, &picture));
}

#[test]
fn a_plants_file_reloads_and_a_broken_one_keeps_the_picture() {
    let column = |[r, g, b]: [u8; 3]| {
        let colors = [(); 3].map(|()| format!("#{r:02x}{g:02x}{b:02x}"));
        format!("[[axis]]\nlength = 3\nradius = 0.4\nmottle = 0\ncolors = {colors:?}")
    };
    let is_red = |screen: &RgbImage| screen.pixels().filter(|pixel| pixel[0] / 3 > pixel[1]).count() > 2000;
    let mut desktop = Desktop::viewing(&scene(BLUE), "basic");
    fs::write(desktop.path("mine.toml"), column(RED)).unwrap();
    desktop.save(&scene(BLUE).replace("host.model = 'tree'", "props = [{ model = 'mine.toml' }]"));
    // The list of keys would pass for the error.
    desktop.wait_for("the plant shows alone", |screen| is_red(screen) && !has_slip(screen));
    fs::write(desktop.path("mine.toml"), column(RED) + "\ntapr = 1").unwrap();
    desktop.wait_for("the error shows", |screen| has_slip(screen) && has_sky(screen, BLUE));
    assert!(desktop.stderr().contains("did you mean `taper`?"), "{}", desktop.stderr());
    fs::write(desktop.path("mine.toml"), column(BLUE)).unwrap();
    desktop
        .wait_for("the edit shows", |screen| has_sky(screen, BLUE) && !has_slip(screen) && !is_red(screen));
}

fn failure(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn what_stops_a_window_opening_is_named() {
    let desktop = Desktop::start();
    desktop.save(&scene(BLUE));
    let message = failure(desktop.rinpa("scene.toml").env_remove("DISPLAY"));
    assert!(message.contains("DISPLAY") && message.contains("rinpa render"), "{message}");
    let message = failure(&mut desktop.rinpa("scene.toml --backend metal"));
    assert!(message.contains("no graphics adapter"), "{message}");

    desktop.save("sede = 3");
    let message = failure(desktop.rinpa("scene.toml").env_remove("DISPLAY"));
    assert!(message.contains("sede = 3") && !message.contains("DISPLAY"), "{message}");
}
