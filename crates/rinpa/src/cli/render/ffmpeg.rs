//! Encodes frames into a video file with ffmpeg.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;

use anyhow::{Context, Result, bail};
use rinpa::low_level::Draft;
use rinpa::{Film, Image};

use super::output::Container;

/// The frames are sRGB, whose primaries are those of BT.709. Left to itself, ffmpeg would convert by the
/// matrix of standard-definition video and say nothing of it, and players would shift the colours.
const TO_YUV: &str = "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_int";
const FRAME_TAGS: &str = "setparams=color_primaries=bt709:color_trc=iec61966-2-1:colorspace=bt709:range=tv";
const STREAM_TAGS: &str = "-color_primaries bt709 -color_trc iec61966-2-1 -colorspace bt709 -color_range tv";

const H264: &str = "-c:v libx264 -crf 16 -movflags +faststart+write_colr -f mp4";
const VP9: &str = "-c:v libvpx-vp9 -crf 22 -b:v 0 -cpu-used 3 -row-mt 1 -f webm";
const PRORES: &str = "-c:v prores_ks -profile:v 4444 -vendor apl0 -movflags +write_colr -f mov";

pub struct Encoder {
    draft: Draft,
    container: Container,
    command: Command,
}

impl Encoder {
    /// Fails at once if there is no ffmpeg, or it lacks the encoder.
    pub fn new(output: &Path, container: Container, film: &Film, has_alpha: bool) -> Result<Self> {
        let draft = Draft::beside(output)?;
        check_encoder(container)?;
        let [width, height] = film.size;
        let mut command = ffmpeg();
        command.args(words("-f rawvideo -pixel_format rgba -video_size")).arg(format!("{width}x{height}"));
        command.arg("-framerate").arg(film.fps.to_string()).args(words("-i pipe:0"));
        let alpha = if has_alpha { "a" } else { "" };
        let yuv = |layout: &str, codec: &str| {
            format!("-vf {TO_YUV},format=yuv{alpha}{layout},{FRAME_TAGS} {STREAM_TAGS} {codec}")
        };
        let (options, suffix) = match container {
            Container::Mp4 => (yuv("420p", H264), ""),
            Container::WebM => (yuv("420p", VP9), ""),
            Container::Mov => (yuv("444p10le", PRORES), ""),
            // Its palette needs every frame, and they wait on disk so that memory stays flat.
            Container::Gif => ("-c:v ffvhuff -f nut".into(), "nut"),
        };
        command.args(words(&options)).arg(file(&draft, suffix));
        Ok(Self { draft, container, command })
    }

    /// Feeds ffmpeg until the frames end. Nothing is saved until [`Self::save`].
    pub fn encode(&mut self, mut frames: impl Iterator<Item = Image>) -> Result<()> {
        let mut child = start(self.command.stdin(Stdio::piped()))?;
        let mut input = child.stdin.take().context("ffmpeg has no input")?;
        thread::scope(|scope| {
            let finished = scope.spawn(|| finish(child));
            let written = frames.try_for_each(|frame| input.write_all(&frame.rgba));
            drop(input);
            // Its own words say more than a broken pipe does.
            super::joined(finished)?;
            written.context("ffmpeg stopped early")
        })
    }

    pub fn save(self) -> Result<()> {
        if self.container == Container::Gif {
            let [frames, palette, gif] = ["nut", "bmp", ""].map(|suffix| file(&self.draft, suffix));
            let choose = words("-vf palettegen -c:v bmp -f rawvideo");
            finish(start(ffmpeg().arg("-i").arg(&frames).args(choose).arg(&palette))?)?;
            // An ordered dither stays put from frame to frame, where a diffused one would crawl.
            let paint = words("-lavfi paletteuse=dither=bayer:bayer_scale=4 -loop 0 -f gif");
            let inputs = [&"-i".into(), &frames, &"-f".into(), &"bmp_pipe".into(), &"-i".into(), &palette];
            finish(start(ffmpeg().args::<_, &OsString>(inputs).args(paint).arg(gif))?)?;
        }
        Ok(self.draft.finish()?)
    }
}

/// Some builds of ffmpeg, such as Fedora's and conda's, leave out H.264.
fn check_encoder(container: Container) -> Result<()> {
    const ENCODERS: [(Container, &str, &str); 4] = [
        (Container::Mp4, "libx264", ".mp4"),
        (Container::WebM, "libvpx-vp9", ".webm"),
        (Container::Mov, "prores_ks", ".mov"),
        (Container::Gif, "gif", ".gif"),
    ];
    let listing = finish(start(ffmpeg().arg("-encoders").stdout(Stdio::piped()))?)?;
    let (present, missing): (Vec<_>, Vec<_>) = ENCODERS
        .into_iter()
        .partition(|(_, name, _)| listing.lines().any(|line| line.split_whitespace().nth(1) == Some(name)));
    if let Some((_, name, suffix)) = missing.into_iter().find(|(own, ..)| *own == container) {
        let others: String = present.into_iter().map(|(_, _, suffix)| format!("{suffix} or ")).collect();
        bail!(
            "a {suffix} needs the encoder {name}, which this ffmpeg lacks. Install a full build of ffmpeg, or write {others}numbered pictures with -o frames/%04d.png"
        );
    }
    Ok(())
}

fn ffmpeg() -> Command {
    let mut command = Command::new("ffmpeg");
    // Without -xerror it can run out of disk and still report success.
    command.args(words("-nostdin -loglevel error -xerror"));
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
    command
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(' ')
}

/// With the prefix, no folder's name can be taken for a protocol or an option.
fn file(draft: &Draft, suffix: &str) -> OsString {
    let mut name = OsString::from("file:");
    name.push(draft.path().with_extension(suffix));
    name
}

fn start(command: &mut Command) -> Result<Child> {
    match command.spawn() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => bail!(
            "a video needs ffmpeg, and there is none on the PATH. Install it, or write numbered pictures with -o frames/%04d.png"
        ),
        started => started.context("cannot run ffmpeg"),
    }
}

/// Returns what it printed, if that was piped.
fn finish(child: Child) -> Result<String> {
    let output = child.wait_with_output()?;
    if !output.status.success() {
        bail!("ffmpeg failed ({}): {}", output.status, String::from_utf8_lossy(&output.stderr).trim());
    }
    Ok(String::from_utf8_lossy(&output.stdout).into())
}
