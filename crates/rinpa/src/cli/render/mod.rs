//! `rinpa render`: a picture, numbered pictures or a video.

mod args;
mod ffmpeg;
mod output;

use std::sync::mpsc::{self, Receiver};
use std::thread::{self, ScopedJoinHandle};

use anyhow::{Context, Result, anyhow};
use indicatif::{ProgressBar, ProgressStyle};
use rinpa::{Film, Gpu, Image, Offscreen, PictureOptions};

pub use self::args::RenderArgs;
#[cfg(feature = "window")]
pub use self::args::add_reveal;
pub use self::ffmpeg::Encoder;
pub use self::output::Container;
use self::output::{Kind, Numbering};
use crate::args::check_writable;
use crate::progress;

pub fn run(args: &RenderArgs) -> Result<()> {
    let options = args.picture_options()?;
    let gpu = match &args.output.kind {
        Kind::Picture => picture(args, options)?,
        Kind::Pictures(numbering) => pictures(args, numbering, options)?,
        Kind::Video(container) => video(args, *container)?,
    };
    eprintln!("Wrote {} ({}, {} tier)", args.output.path.display(), gpu.adapter.get_info().name, gpu.tier);
    Ok(())
}

fn picture(args: &RenderArgs, options: PictureOptions) -> Result<Gpu> {
    args.check_is_still()?;
    let path = &args.output.path;
    let (gpu, mut offscreen) = prepare(args, None, || Ok(check_writable(path)?))?;
    progress::showing("Drawing", || {
        rinpa::save_picture(&offscreen.render(args.time, args.size)?, path, options)
    })?;
    Ok(gpu)
}

fn pictures(args: &RenderArgs, numbering: &Numbering, options: PictureOptions) -> Result<Gpu> {
    /// The pixels that may be waiting to be compressed, which is about 270 MB.
    const MOST_PIXELS: usize = 1 << 26;
    let (pattern, (film, count)) = (&args.output.path, args.film()?);
    let existing = numbering.existing(pattern);
    let check = || {
        let replaced = existing.iter().filter(|frame| film.frames.contains(frame));
        Ok(replaced
            .map(|&frame| numbering.path(pattern, frame))
            .try_for_each(|path| check_writable(&path))?)
    };
    let (gpu, mut offscreen) = prepare(args, Some(f64::from(count) / film.fps), check)?;
    if let Some(folder) = pattern.parent() {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make {}; choose another folder", folder.display()))?;
    }
    check_writable(&numbering.path(pattern, film.frames.start))?;
    if let stale @ [first, ..] = &existing[existing.partition_point(|&frame| frame < count)..] {
        eprintln!(
            "warning: stale frames of a longer film are left in place, {} of them from {}; delete them before you join the frames",
            stale.len(),
            numbering.path(pattern, *first).display()
        );
    }
    let save = |frames: Frames| {
        for (number, frame) in frames {
            rinpa::save_picture(&frame, numbering.path(pattern, number), options)?;
        }
        Ok(())
    };
    let room = MOST_PIXELS / film.size.iter().product::<u32>() as usize;
    let savers = thread::available_parallelism().map_or(1, usize::from).min(room).clamp(1, 8);
    shoot_with_bar(&mut offscreen, &film, vec![save; savers])?;
    Ok(gpu)
}

fn video(args: &RenderArgs, container: Container) -> Result<Gpu> {
    let (film, count) = args.film()?;
    let mut encoder = Encoder::new(&args.output.path, container, &film, args.transparent)?;
    let (gpu, mut offscreen) =
        prepare(args, Some(f64::from(count) / film.fps), || Ok(check_writable(&args.output.path)?))?;
    let encode = |frames: Frames| encoder.encode(frames.into_iter().map(|(_, frame)| frame));
    shoot_with_bar(&mut offscreen, &film, vec![encode])
        .and_then(|()| progress::showing("Saving", || encoder.save()))
        .with_context(|| format!("cannot make {}", args.output.path.display()))?;
    Ok(gpu)
}

/// The outputs are checked before the garden grows, and again once it is known what that read.
fn prepare(
    args: &RenderArgs,
    seconds: Option<f64>,
    check_outputs: impl Fn() -> Result<()>,
) -> Result<(Gpu, Offscreen)> {
    check_outputs()?;
    let period = seconds.filter(|_| args.is_loop).map(|seconds| format!("period={seconds:?}"));
    let settings: Vec<_> =
        period.into_iter().chain((args.samples == 1).then(|| "look.antialias=false".into())).collect();
    let (mut garden, gpu) = args.scene.open_on(&args.gpu, &settings)?;
    let mut scene = garden.world.scene.clone();
    args.direct(&mut scene, seconds.unwrap_or_default())?;
    if scene != garden.world.scene {
        garden.set_scene(scene)?;
    }
    check_outputs()?;
    let make = if args.transparent { Offscreen::transparent } else { Offscreen::new };
    let mut offscreen = progress::showing("Starting the GPU", || make(&gpu, &garden.world))?;
    offscreen.set_samples(args.samples);
    Ok((gpu, offscreen))
}

pub type Frames = Receiver<(u32, Image)>;

fn shoot_with_bar(
    offscreen: &mut Offscreen,
    film: &Film,
    takers: Vec<impl FnOnce(Frames) -> Result<()> + Send>,
) -> Result<()> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")?;
    let progress = ProgressBar::new(film.frames.len() as u64).with_style(style);
    progress.tick();
    shoot(offscreen, film, takers, |_| {
        progress.inc(1);
        Ok(())
    })
}

/// Draws a film, and deals its frames to `takers`, each on its own thread. `drawn` hears each one's number, and may stop it.
pub fn shoot(
    offscreen: &mut Offscreen,
    film: &Film,
    takers: Vec<impl FnOnce(Frames) -> Result<()> + Send>,
    drawn: impl Fn(u32) -> Result<()>,
) -> Result<()> {
    thread::scope(|scope| {
        let (mut senders, mut threads) = (Vec::new(), Vec::new());
        for taker in takers {
            // With no queue, drawing waits for a slow taker and frames cannot pile up.
            let (sender, frames) = mpsc::sync_channel(0);
            senders.push(sender);
            threads.push(scope.spawn(move || taker(frames)));
        }
        let rendered = offscreen.render_film(film, |number, frame| {
            drawn(number)?;
            let sent = senders[number as usize % senders.len()].send((number, frame));
            sent.map_err(|_| anyhow!("a frame was not taken"))
        });
        drop(senders);
        threads.into_iter().try_for_each(joined).and(rendered)
    })
}

fn joined<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
