//! Films with keyframes, weather and a host that plays.

use std::process::Command;

use serde_json::json;

use crate::films::frames;
use crate::folder::{Folder, difference, glb, model, words};

const FILM: &str = "
season = 'autumn'
sun.shadow_map = 128
weather = { rain = 0.6, snow = 0.3 }
meadow = { blades = 2000, width = 0.05 }
host = { model = 'swaying.glb', play = true }
vines = { plant = 'ivy', leaf_size = 2 }
keyframes = [
  { time = 0, growth = 0.4, camera.fill = 0.7, hour = 9, wind.speed = 1 },
  { time = 1.5, ease = 'in-out', growth = 1, camera.fill = 0.9, hour = 16, wind.speed = 3 },
]";

/// Also holds `film.toml`, whose host grows taller and shrinks again in two seconds.
fn folder() -> Folder {
    let (folder, mut swaying) = (Folder::new(), model());
    let floats = [0.0, 1.0, 2.0, 1.0, 1.0, 1.0, 1.3, 1.5, 1.0, 1.0, 1.0, 1.0_f32];
    folder.write("keys.bin", floats.map(f32::to_le_bytes).as_flattened());
    let mut push = |list: &str, value| swaying[list].as_array_mut().unwrap().push(value);
    push("buffers", json!({"uri": "keys.bin", "byteLength": 48}));
    push("bufferViews", json!({"buffer": 1, "byteLength": 48}));
    push("accessors", json!({"bufferView": 1, "componentType": 5126, "count": 3, "type": "SCALAR"}));
    push(
        "accessors",
        json!({"bufferView": 1, "byteOffset": 12, "componentType": 5126, "count": 3, "type": "VEC3"}),
    );
    swaying["animations"] = json!([{
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}],
        "samplers": [{"input": 1, "output": 2}],
    }]);
    folder.write("swaying.glb", glb(&swaying));
    folder.write("film.toml", FILM);
    folder
}

#[test]
fn a_loop_comes_round_and_a_part_has_exactly_its_frames() {
    let folder = folder();
    let call = "film.toml --size 96x54 --duration 3 --fps 6 --loop";
    let whole = frames(&folder, call);
    assert!(frames(&folder, &format!("{call} --frames 7..10")) == whole[7..10]);
    let steps: Vec<_> = whole.array_windows().map(|[a, b]| difference(&a.1, &b.1)).collect();
    let (seam, largest) = (difference(&whole[17].1, &whole[0].1), steps.iter().copied().fold(0.0, f64::max));
    assert!(steps.iter().all(|&step| step > 0.5) && seam <= largest, "{seam} after {steps:?}");
    let next = frames(&folder, &format!("{call} --time 3 --frames ..1"));
    assert!(difference(&next[0].1, &whole[0].1) < 0.05);
}

#[test]
fn the_manuals_render_farm_gives_the_frames_of_one_process() {
    let manual = include_str!("../../../../docs/time.md");
    let block = manual.split("```").find(|block| block.starts_with("sh\nparallel")).unwrap();
    let script = block[2..]
        .replace("--duration 10", "--duration 10 --size 48x28 --samples 1")
        .replace("--fps 30", "--fps 0.4");
    let script =
        script.replace("0..100 100..200 200..", "0..1 1..3 3..").replace("-framerate 30", "-framerate 0.4");
    let folder = folder();
    let programs = std::path::Path::new(env!("CARGO_BIN_EXE_rinpa")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-ec", &script]).current_dir(folder.path("")).env("PATH", path).env("HOME", folder.path(""));
    let output = shell.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let whole = frames(&folder, "film.toml --duration 10 --size 48x28 --samples 1 --fps 0.4");
    for (number, (_, frame)) in whole.iter().enumerate() {
        assert!(*frame == image::open(folder.path(&format!("frames/{number:04}.png"))).unwrap().into_rgba8());
    }
    assert_eq!(crate::videos::stream(&folder, "film.mp4")["nb_read_frames"], "4");
}

#[test]
fn a_reveal_starts_bare_and_holds_its_last_fifth() {
    let folder = Folder::new();
    let still = "--set wind.mode=off --set camera.orbit_period=0 --set meadow.enabled=false --set vines.plant=ivy --model model.glb";
    let film = frames(&folder, &format!("scene.toml --size 96x54 --reveal --duration 5 --fps 2 {still}"));
    assert!(film[0].1 == folder.render("96x54", &words(&format!("{still} --set growth=0"))));
    assert!(film[8].1 == folder.render("96x54", &words(still)) && film[9].1 == film[8].1);
    // Half way through the growing, it has eased to three quarters.
    assert!(film[4].1 == folder.render("96x54", &words(&format!("{still} --set growth=0.75"))));
    assert!(film[0].1 != film[4].1 && film[4].1 != film[8].1);
}

#[test]
fn motion_blur_softens_only_what_moves() {
    let folder = Folder::new();
    let edges = |more: &str| {
        let call = format!(
            "scene.toml --size 64x36 --duration 1 --fps 1 --set wind.mode=off --set look.weave.strength=0 {more}"
        );
        let (_, frame) = frames(&folder, &call).remove(0);
        frame.as_raw().array_windows::<5>().map(|[a, .., b]| f64::from(a.abs_diff(*b))).sum::<f64>()
    };
    let (still, moving) = ("--set camera.orbit_period=0", "--set camera.velocity=[1,0]");
    let ratios = [still, moving].map(|camera| edges(&format!("{camera} --motion-blur=1")) / edges(camera));
    assert!(ratios[0] > 0.9 && ratios[1] < 0.7, "{ratios:?}");
}
