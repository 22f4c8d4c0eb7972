//! The options of `rinpa render`, and the film that they describe.

use std::ops::Range;

use clap::Args;
use rinpa::scene::{Ease, Keyframe};
use rinpa::{Film, PictureFormat, PictureOptions, Scene};

use super::output::{Container, Kind, Output};
use crate::args::{GpuArgs, SceneArgs, WrongCall, number_within, seconds, size};

const DEFAULT_SECONDS: f64 = 10.0;
const LONGEST_FILM: f64 = 86_400.0;

/// A GIF counts in hundredths of a second, and browsers slow down a frame that lasts only one.
const FASTEST_GIF: f64 = 50.0;

#[derive(Args)]
pub struct RenderArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// A .png, .jpg or .webp picture, a .mp4, .webm, .mov or .gif video, or numbered pictures such as frames/%04d.png
    #[arg(short, long, value_name = "FILE", value_parser = Output::parse)]
    pub output: Output,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = size)]
    pub size: [u32; 2],
    /// The moment to draw, or at which a video starts, in seconds
    #[arg(long, value_name = "S", default_value = "0", value_parser = seconds, allow_negative_numbers = true)]
    pub time: f64,
    /// Leave out the background, and keep the ink shadow as alpha
    #[arg(long)]
    pub transparent: bool,
    /// For each pixel: 4 is what the window draws, and more is cleaner and slower
    #[arg(long, value_name = "N", default_value = "16", value_parser = clap::value_parser!(u32).range(1..=64))]
    pub samples: u32,
    /// Record this many pixels to the inch in a picture, for printing
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    dpi: Option<u16>,
    /// Of a JPEG or a WebP, from 1 to 100; at 100 a WebP is lossless [default: 92]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=100))]
    quality: Option<u8>,
    /// A video's length in seconds [default: 10]
    #[arg(long, value_name = "S", value_parser = number_within(0.001, LONGEST_FILM), allow_negative_numbers = true)]
    duration: Option<f64>,
    /// Frames in a second [default: 30, or 25 for a GIF]
    #[arg(long, value_name = "N", value_parser = number_within(0.1, 1000.0), allow_negative_numbers = true)]
    fps: Option<f64>,
    /// Make everything come round, so that the end runs into the start
    #[arg(long = "loop")]
    pub is_loop: bool,
    /// Start bare, grow, and hold for the last fifth
    #[arg(long, conflicts_with = "is_loop")]
    reveal: bool,
    /// Blur what moves, over this share of each frame's time; it takes eight times as long [default: 0.5]
    #[arg(long, value_name = "SHARE", num_args = 0..=1, require_equals = true, default_missing_value = "0.5", value_parser = number_within(0.0, 1.0))]
    motion_blur: Option<f64>,
    /// Draw only from frame A up to, but not including, B. The first is 0
    #[arg(long, value_name = "A..B", value_parser = frame_range)]
    frames: Option<Range<u32>>,
    #[command(flatten)]
    pub gpu: GpuArgs,
}

/// Keys the growth, for a film of so many seconds from `start`.
pub fn add_reveal(scene: &mut Scene, start: f64, seconds: f64) -> Result<(), WrongCall> {
    if scene.keyframes.iter().any(|keyframe| keyframe.has("growth")) {
        return Err(WrongCall("a reveal keys `growth`, which the scene's keyframes do already".into()));
    }
    if scene.period > 0.0 || start < 0.0 {
        return Err(WrongCall("a reveal needs a scene with no `period`, and a --time of 0 or more".into()));
    }
    for (share, growth) in [(0.0, 0.0), (0.8, scene.growth)] {
        scene.keyframes.push(Keyframe::new(start + share * seconds, Ease::Out).with("growth", growth));
    }
    Ok(())
}

impl RenderArgs {
    /// Fails if the output cannot take what is asked for.
    pub fn picture_options(&self) -> Result<PictureOptions, WrongCall> {
        let format = PictureFormat::of(&self.output.path);
        let objection = match format {
            None if self.dpi.is_some() => Some("--dpi needs a picture, such as -o garden.png"),
            None | Some(PictureFormat::Png) if self.quality.is_some() => {
                Some("--quality needs a .jpg or a .webp")
            }
            _ => format.and_then(|format| format.objection(self.size, self.transparent)),
        };
        let mut options = PictureOptions::default();
        (options.dpi, options.quality) = (self.dpi, self.quality.unwrap_or(options.quality));
        objection.map_or(Ok(options), |objection| Err(WrongCall(objection.into())))
    }

    pub fn check_is_still(&self) -> Result<(), WrongCall> {
        let given = [
            ("--duration", self.duration.is_some()),
            ("--fps", self.fps.is_some()),
            ("--loop", self.is_loop),
            ("--reveal", self.reveal),
            ("--motion-blur", self.motion_blur.is_some()),
            ("--frames", self.frames.is_some()),
        ];
        match given.iter().find(|(_, is_given)| *is_given) {
            Some((option, _)) => Err(WrongCall(format!(
                "{option} needs a video, such as -o garden.mp4, or numbered pictures, such as -o frames/%04d.png"
            ))),
            None => Ok(()),
        }
    }

    /// Gives a scene the keyframes of `--reveal`, for a film of so many seconds, and the clock's time for `"now"`.
    pub fn direct(&self, scene: &mut Scene, seconds: f64) -> Result<(), WrongCall> {
        if scene.follows_clock() && self.frames.is_some() {
            return Err(WrongCall("the parts of a film would not match with \"now\"; give `season` and `hour` numbers to use --frames".into()));
        }
        scene.set_clock(rinpa::local_time());
        if self.reveal { add_reveal(scene, self.time, seconds) } else { Ok(()) }
    }

    /// The frames to draw, and how many the whole film has. Prints what it had to change.
    pub fn film(&self) -> Result<(Film, u32), WrongCall> {
        let is = |container| matches!(self.output.kind, Kind::Video(named) if named == container);
        let fps = self.fps.unwrap_or(if is(Container::Gif) { 25.0 } else { 30.0 });
        if is(Container::Gif) && fps > FASTEST_GIF {
            return Err(WrongCall(format!("a GIF plays at most {FASTEST_GIF} frames a second; lower --fps")));
        }
        if is(Container::Mp4) && self.transparent {
            return Err(WrongCall("an MP4 has no alpha; use --transparent with .webm, .mov or .png".into()));
        }
        let mut film = Film::new(self.size, self.duration.unwrap_or(DEFAULT_SECONDS), fps);
        let count = film.frames.end;
        (film.start, film.shutter) = (self.time, self.motion_blur.unwrap_or(0.0));
        if is(Container::Mp4) && self.size.iter().any(|side| side % 2 == 1) {
            film.size = self.size.map(|side| side.next_multiple_of(2));
            eprintln!("warning: an MP4 has even sides, so it will be {}x{}", film.size[0], film.size[1]);
        }
        if let Some(Range { start, end }) = self.frames {
            let whole = format!("the frames are 0..{count} with this --duration and --fps");
            if start >= count {
                return Err(WrongCall(format!("--frames starts past the end: {whole}")));
            }
            if end > count && end != u32::MAX {
                eprintln!("warning: --frames is cut short: {whole}");
            }
            film.frames = start..end.min(count);
        }
        Ok((film, count))
    }
}

fn frame_range(text: &str) -> Result<Range<u32>, String> {
    let number = |text: &str, otherwise| match text.trim() {
        "" => Some(otherwise),
        digits => digits.parse::<u32>().ok(),
    };
    let range =
        text.split_once("..").and_then(|(start, end)| Some(number(start, 0)?..number(end, u32::MAX)?));
    match range {
        Some(range) if range.is_empty() => Err("B must be above A, since frame B is not drawn".into()),
        Some(range) => Ok(range),
        None => Err("write it as A..B, such as 0..120".into()),
    }
}
