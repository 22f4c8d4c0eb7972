//! Numbered pictures, parts of a film, and loops.

use std::fs;

use image::RgbaImage;

use crate::folder::{Folder, difference};

/// The frames that a call writes, with their names.
pub fn frames(folder: &Folder, args: &str) -> Vec<(String, RgbaImage)> {
    _ = fs::remove_dir_all(folder.path("new"));
    folder.run(&[&["render", "-o", "new/mes vues/%03d.PNG"], &*args.split(' ').collect::<Vec<_>>()].concat());
    let files = fs::read_dir(folder.path("new/mes vues")).unwrap().map(Result::unwrap);
    let read = |file: fs::DirEntry| {
        (file.file_name().into_string().unwrap(), image::open(file.path()).unwrap().into_rgba8())
    };
    let mut frames: Vec<_> = files.map(read).collect();
    frames.sort_by(|a, b| a.0.cmp(&b.0));
    frames
}

#[test]
fn numbered_pictures_are_the_stills_at_their_times() {
    let folder = Folder::new();
    // The second is drawn in tiles.
    for size in ["48x27", "2100x4"] {
        let film = frames(&folder, &format!("scene.toml --size {size} --time 1 --duration 1.25 --fps 4"));
        let names: Vec<_> = film.iter().map(|(name, _)| name).collect();
        assert_eq!(names, ["000.PNG", "001.PNG", "002.PNG", "003.PNG", "004.PNG"]);
        assert!(film[3].1 == folder.render(size, &["--time", "1.75"]));
        assert!(film.windows(2).all(|pair| pair[0].1 != pair[1].1));
    }
}

#[test]
fn a_part_has_exactly_the_frames_of_the_whole() {
    let folder = Folder::new();
    // Koi are simulated, and a still picture after five minutes starts them afresh.
    let call = "pond --size 64x36 --time 298 --duration 6 --fps 1";
    let whole = frames(&folder, call);
    assert!(frames(&folder, &format!("{call} --frames 3..5")) == whole[3..5]);
    assert!(frames(&folder, &format!("{call} --frames 5..")) == whole[5..]);
}

#[test]
fn presets_loop_with_no_jump_and_at_about_their_own_pace() {
    let folder = Folder::new();
    // Between them these have all that moves. `cargo xtask test --all` takes every one.
    let is_usual = |name: &&str| ["garden", "snow", "rain", "still", "pond"].contains(name);
    let takes_all = std::env::var_os("RINPA_TEST_ALL").is_some();
    for preset in rinpa::scene::preset_names().filter(|name| takes_all || is_usual(name)) {
        let has_meadow = folder.info(&[preset]).get("meadow").is_some();
        let thinner = if has_meadow { " --set meadow.blades=8000 --set meadow.width=0.1" } else { "" };
        let steps = |more: &str| {
            let call = format!("{preset} --size 96x54 --fps 5 --set sun.shadow_map=256{thinner} {more}");
            let film = frames(&folder, &call);
            let next = film.iter().cycle().skip(1);
            let mut steps: Vec<_> = film.iter().zip(next).map(|(a, b)| difference(&a.1, &b.1)).collect();
            (steps.pop().unwrap(), steps)
        };
        // It is not a whole number of frames.
        let (seam, looped) = steps("--duration 3.08 --loop");
        let (jump, free) = steps("--duration 1.6 --set camera.orbit_period=0");
        let [pace, own_pace] = [&looped, &free].map(|steps| steps.iter().sum::<f64>() / steps.len() as f64);
        let largest = looped.iter().copied().fold(0.0, f64::max);
        assert!(seam > 0.5 * pace && seam <= 1.1 * largest, "{preset}: {seam} after {looped:?}");
        assert!(jump > 1.2 * own_pace, "{preset} hardly moves: {jump} after {free:?}");
        assert!((0.5..1.6).contains(&(pace / own_pace)), "{preset}: {pace} against {own_pace}");
    }
}
