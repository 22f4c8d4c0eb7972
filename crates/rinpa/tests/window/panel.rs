//! The panel, the timeline, and the files that go in and out of the window.

use super::*;

/// What the panel and the timeline leave of a window that fills the screen.
const ROOM: [u32; 2] = [296, 436];
/// The field of the first key that a search finds in a section.
const FIRST_FIELD: &str = "585 128";

fn open_panel(scene: &str) -> Desktop {
    let mut desktop = Desktop::viewing(scene, "basic");
    desktop.wait_for("the scene is drawn", |screen| has_sky(screen, BLUE));
    desktop.xdotool("windowsize --sync WINDOW 640 480 key space Tab");
    desktop.wait_for_rest();
    desktop
}

fn type_into(desktop: &mut Desktop, key: &str, text: &str) {
    desktop.xdotool(&format!("key ctrl+f type {key}"));
    desktop.wait_for_rest();
    desktop.xdotool(&format!("mousemove {FIRST_FIELD} click 1"));
    desktop.wait_for_rest();
    desktop.xdotool(&format!("key ctrl+a type {text}"));
}

/// The tree and the grass under it, where `difference` looks.
fn picture_in(screen: &RgbImage) -> RgbImage {
    RgbImage::from_fn(SIZE[0], SIZE[1], |x, y| screen[(x.min(ROOM[0] - 2), y + 130)])
}

fn wait_for_words(desktop: &mut Desktop, words: &str) {
    desktop.wait_until(words, |desktop| desktop.stderr().contains(words));
}

#[test]
fn a_change_shows_at_once_and_is_saved_beside_those_made_elsewhere() {
    let text = format!("# Mine\n{}", scene(BLUE)).replace('\n', "\r\n");
    let mut desktop = open_panel(&text);
    let framed = rendered(&desktop, "basic", ROOM);
    assert!(same(&picture_in(&desktop.screenshot()), &picture_in(&framed)));

    // Its letters are also the window's keys.
    type_into(&mut desktop, "look.background", "c03020");
    desktop.xdotool("key Return");
    desktop.wait_for("the change shows", |screen| has_sky(screen, RED));
    assert_eq!(fs::read_to_string(desktop.path("scene.toml")).unwrap(), text);

    type_into(&mut desktop, "camera.near", "900");
    desktop.xdotool("key Return");
    let refused = desktop.wait_for("the error shows", has_slip);
    assert!(has_sky(&refused, RED));
    desktop.xdotool("key ctrl+s");
    wait_for_words(&mut desktop, "Not saved: `camera.near`");
    desktop.xdotool("key ctrl+z");
    desktop.wait_for("the error clears", |screen| !has_slip(screen));

    desktop.xdotool("key Escape");
    wait_for_words(&mut desktop, "unsaved changes");
    let elsewhere = text + "growth = 1 # Theirs\r\n";
    desktop.save(&elsewhere);
    // With no Enter first.
    type_into(&mut desktop, "sun.shadow_map", "128");
    desktop.xdotool("key ctrl+s");
    wait_for_words(&mut desktop, "Saved");
    let both = elsewhere.replace("'#2050c0'", "\"#c03020\"").replace("256", "128");
    assert_eq!(fs::read_to_string(desktop.path("scene.toml")).unwrap(), both);
    desktop.xdotool("key Escape");
    desktop.wait_until("it closes", |desktop| desktop.exit_status().is_some());
}

#[test]
fn the_first_page_exports_the_garden() {
    let mut desktop = open_panel(&scene(BLUE));
    desktop.xdotool("mousemove 305 300 click --repeat 30 --delay 5 5");
    desktop.wait_for_rest();
    desktop.xdotool("mousemove 590 453 click 1");
    wait_for_words(&mut desktop, "Saved");
    assert!(fs::read(desktop.path("scene.glb")).unwrap().starts_with(b"glTF"));
}

#[test]
fn the_ruler_goes_to_a_time_and_pictures_are_saved_side_by_side() {
    let mut desktop = open_panel(&windy_scene(BLUE));
    fs::write(desktop.path("scene.png"), "mine").unwrap();
    let paused = picture_in(&desktop.screenshot());
    desktop.xdotool("mousemove 170 452 mousedown 1");
    desktop.wait_for("the time changes", |screen| !same(&picture_in(screen), &paused));
    desktop.xdotool("mousemove 0 452 mouseup 1");
    let start = rendered(&desktop, "basic", ROOM);
    desktop.wait_for("time is back at 0", |screen| same(&picture_in(screen), &picture_in(&start)));

    desktop.xdotool("key i F12");
    desktop.wait_until("both are saved", |desktop| desktop.stderr().matches("Saved").count() == 2);
    for name in ["scene-2.png", "scene-3.png"] {
        let saved = image::open(desktop.path(name)).unwrap().into_rgb8();
        assert!(saved.dimensions() == ROOM.into() && same(&picture_in(&saved), &picture_in(&start)));
    }
    assert_eq!(fs::read_to_string(desktop.path("scene.png")).unwrap(), "mine");
}

#[test]
fn dropped_files_are_opened_and_bad_ones_change_nothing() {
    let (mut desktop, tree) = open("basic");
    pause(&mut desktop);
    let [bad, logo, side, other] =
        ["bad.glb", "my logo.SVG", "a.png", "other.toml"].map(|name| desktop.path(name));
    fs::write(&bad, "not a model").unwrap();
    fs::write(&logo, "<svg xmlns='http://www.w3.org/2000/svg'><path d='M0 0h9v9H0z' fill='red'/></svg>")
        .unwrap();
    fs::write(&side, "").unwrap();
    fs::write(&other, scene(RED)).unwrap();

    desktop.manager().drop_files(&[&bad]);
    wait_for_words(&mut desktop, "Not opened");
    assert!(same(&desktop.wait_for_rest(), &tree));

    desktop.manager().drop_files(&[&logo, &side]);
    desktop.wait_for("the logo shows", |screen| differs(screen, &tree) && !has_slip(screen));
    desktop.manager().drop_files(&[&other]);
    wait_for_words(&mut desktop, "unsaved changes");
    desktop.xdotool("key ctrl+s");
    wait_for_words(&mut desktop, "Saved");
    let with_logo = scene(BLUE).replace("'tree'", "\"my logo.SVG\"");
    assert_eq!(fs::read_to_string(desktop.path("scene.toml")).unwrap(), with_logo);

    desktop.manager().drop_files(&[&other]);
    desktop.wait_for("the other scene shows", |screen| has_sky(screen, RED));
    fs::write(&other, scene(BLUE)).unwrap();
    desktop.wait_for("it is watched in turn", |screen| same(screen, &tree));
}

#[test]
fn escape_leaves_full_screen_before_it_closes() {
    let (mut desktop, _) = open("basic");
    let manager = desktop.manager();
    for (key, enters) in [("f", true), ("F11", false), ("F11", true), ("Escape", false)] {
        desktop.xdotool(&format!("key {key}"));
        assert_eq!(manager.full_screen_request(), enters);
    }
    assert!(desktop.exit_status().is_none());
}

#[test]
fn saving_keeps_the_view_that_was_composed() {
    let mut desktop = Desktop::viewing(&scene(BLUE), "basic");
    desktop.wait_for("the scene is drawn", |screen| has_sky(screen, BLUE));
    desktop.xdotool("key space");
    let before = rendered(&desktop, "basic", SIZE);
    desktop.xdotool("mousemove 100 20 mousedown 1 mousemove 130 30 mousemove 160 40 mouseup 1 key ctrl+s");
    wait_for_words(&mut desktop, "Saved");
    let saved = rendered(&desktop, "basic", SIZE);
    assert!(!same(&saved, &before));
    desktop.wait_for("the window shows what the file now draws", |screen| same(screen, &saved));
}
