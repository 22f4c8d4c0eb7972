//! Painting on the host, and keying a view of it.

use super::*;

/// A wall that fills the middle of the picture, from about pixel (105, 55) to (295, 245).
const WALL: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n";
const SCENE: &str = "# Mine
camera = { position = [0, 1, 4], target = [0, 1, 0], fov = 43, orbit_period = 0 }
look = { background = '#2050c0', mist = 0, antialias = false, weave.enabled = false }
sun.shadow_map = 256
wind.mode = 'off'

[host] # The wall
model = 'wall.obj'
up = 'y'
";

fn fingerprint(desktop: &Desktop) -> String {
    let report = String::from_utf8(desktop.rinpa("info scene.toml").output().unwrap().stdout).unwrap();
    report.lines().find(|line| line.starts_with("fingerprint")).unwrap().into()
}

/// The toolbar stays above these rows, and the pointer's ring off them.
fn wall_in(screen: &RgbImage) -> RgbImage {
    RgbImage::from_fn(SIZE[0], SIZE[1], |x, y| screen[(110 + x * 180 / SIZE[0], 90 + y * 130 / NOTICE_TOP)])
}

#[test]
fn a_keyframe_of_the_users_view_is_saved_and_draws_that_view() {
    let mut desktop = Desktop::viewing(&scene(RED), "basic");
    fs::write(desktop.path("wall.obj"), WALL).unwrap();
    desktop.save(SCENE);
    let first = wall_in(&rendered(&desktop, "basic", SIZE));
    desktop.wait_for("the wall shows", |screen| has_sky(screen, BLUE) && same(&wall_in(screen), &first));
    desktop.xdotool("key space mousemove 130 110 mousedown 1 mousemove 170 110 mousemove 210 110 mouseup 1");
    desktop.wait_for("the view turns", |screen| !same(&wall_in(screen), &first));
    desktop.xdotool("key k ctrl+s");
    desktop.wait_until("it is saved", |desktop| desktop.stderr().contains("Saved"));

    let text = fs::read_to_string(desktop.path("scene.toml")).unwrap();
    assert_eq!(text.matches("[[keyframes]]").count(), 1, "{text}");
    let keyed = wall_in(&rendered(&desktop, "basic", SIZE));
    assert!(!same(&keyed, &first));
    desktop.wait_for("the window shows what the file draws", |screen| same(&wall_in(screen), &keyed));
}

#[test]
fn a_stroke_grows_is_undone_and_redone_and_replays_from_the_saved_file() {
    let mut desktop = Desktop::viewing(&scene(RED), "basic");
    fs::write(desktop.path("wall.obj"), WALL).unwrap();
    desktop.save(SCENE);
    let (bare, unpainted) = (wall_in(&rendered(&desktop, "basic", SIZE)), fingerprint(&desktop));
    desktop.wait_for("the wall shows", |screen| has_sky(screen, BLUE) && same(&wall_in(screen), &bare));

    // Escape drops the first stroke, and the second runs off the wall.
    desktop.xdotool("key space v mousemove 130 110 mousedown 1 mousemove 270 110 key Escape mouseup 1");
    desktop.xdotool("mousemove 130 200 mousedown 1 mousemove 200 120 mousemove 390 170 mouseup 1");
    desktop.wait_for("the stroke shows", |screen| !same(&wall_in(screen), &bare));
    desktop.xdotool("key ctrl+z");
    desktop.wait_for("it is undone", |screen| same(&wall_in(screen), &bare));
    desktop.xdotool("key ctrl+shift+z Escape ctrl+s");
    desktop.wait_until("it is saved", |desktop| desktop.stderr().contains("Saved"));

    let text = fs::read_to_string(desktop.path("scene.toml")).unwrap();
    assert!(text.starts_with(SCENE) && text.matches("[[vines.strokes]]").count() == 1, "{text}");
    let (painted, replayed) = (fingerprint(&desktop), wall_in(&rendered(&desktop, "basic", SIZE)));
    assert!(painted == fingerprint(&desktop) && painted != unpainted && !same(&replayed, &bare));
    desktop.wait_for("the window shows what the file draws", |screen| same(&wall_in(screen), &replayed));
}
