//! Video files, read back with ffmpeg's own tools.

use std::process::Command;

use image::RgbaImage;
use serde_json::Value;

use crate::folder::{Folder, difference};

/// Strong colours, which a wrong matrix or range would shift.
const VIVID: &str =
    "--model model.glb --set host.pale=0 --set meadow.enabled=false --set look.background='#20c040'";

fn film(folder: &Folder, name: &str, more: &str) {
    let call = format!("render scene.toml --duration 0.5 --fps 10 {more} -o");
    folder.run(&[&*call.split(' ').collect::<Vec<_>>(), &[name]].concat());
}

pub fn stream(folder: &Folder, name: &str) -> Value {
    let options = "-v error -count_frames -show_streams -of json".split(' ');
    let output = Command::new("ffprobe").args(options).arg(folder.path(name)).output().unwrap();
    String::from_utf8(output.stdout).unwrap().parse::<Value>().unwrap()["streams"][0].take()
}

fn first_frame(folder: &Folder, name: &str) -> RgbaImage {
    let mut ffmpeg = Command::new("ffmpeg");
    // Its own decoder for VP9 drops the alpha.
    ffmpeg.args(["-c:v", "libvpx-vp9"].iter().filter(|_| name.ends_with("webm")));
    ffmpeg.arg("-i").arg(folder.path(name));
    let options =
        "-frames:v 1 -sws_flags accurate_rnd+full_chroma_int -pix_fmt rgba -c:v png -f image2pipe -";
    image::load_from_memory(&ffmpeg.args(options.split(' ')).output().unwrap().stdout).unwrap().into_rgba8()
}

#[test]
fn each_kind_of_video_has_the_frames_and_colours_that_were_drawn() {
    let folder = Folder::new();
    let still = folder.render("96x64", &VIVID.split(' ').collect::<Vec<_>>());
    folder.write("-a:b %d/old.mp4", "");
    let before = folder.contents().len();
    for (suffix, codec) in [("MP4", "h264"), ("webm", "vp9"), ("mov", "prores"), ("gif", "gif")] {
        let name = &format!("./-a:b %d/été %d.{suffix}");
        film(&folder, name, &format!("--size 96x64 {VIVID}"));
        let stream = stream(&folder, name);
        let facts = ["codec_name", "nb_read_frames", "r_frame_rate"].map(|key| &stream[key]);
        assert_eq!(facts, [codec, "5", "10/1"]);
        if suffix != "gif" {
            let tags = ["color_space", "color_primaries", "color_transfer", "color_range"];
            assert_eq!(tags.map(|tag| &stream[tag]), ["bt709", "bt709", "iec61966-2-1", "tv"], "{suffix}");
        }
        let off = difference(&first_frame(&folder, name), &still);
        assert!(off < 2.5, "{suffix}: {off}");
    }
    assert_eq!(folder.contents().len(), before + 4, "a temporary file was left");
}

#[test]
fn mov_and_webm_keep_the_alpha_at_any_size() {
    let folder = Folder::new();
    let scene = "--transparent --model model.glb --set meadow.enabled=false";
    let still = folder.render("65x37", &scene.split(' ').collect::<Vec<_>>());
    for name in ["clear.mov", "clear.webm"] {
        film(&folder, name, &format!("--size 65x37 {scene}"));
        let frame = first_frame(&folder, name);
        assert_eq!(frame.dimensions(), (65, 37));
        assert!(frame.pixels().zip(still.pixels()).all(|(a, b)| a[3].abs_diff(b[3]) < 32), "{name}");
    }
    assert!([0, 255].iter().all(|&alpha| still.pixels().any(|pixel| pixel[3] == alpha)));
}

#[test]
fn an_mp4_is_made_even() {
    let folder = Folder::new();
    film(&folder, "odd.mp4", "--size 33x17");
    assert_eq!(first_frame(&folder, "odd.mp4").dimensions(), (34, 18));
}

#[test]
fn a_missing_ffmpeg_is_found_before_anything_is_read() {
    let folder = Folder::new();
    let output = folder.command(&["render", "gone.toml", "-o", "a.mp4"]).env("PATH", "").output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(message.contains("needs ffmpeg") && message.contains("%04d.png"), "{message}");
    assert_eq!(output.status.code(), Some(1));
}
