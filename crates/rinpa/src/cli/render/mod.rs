//! `rinpa render`: a picture, numbered pictures or a video.

mod args;
mod ffmpeg;
mod output;

use std::sync::mpsc::{self, Receiver};
use std::thread::{self, ScopedJoinHandle};

use anyhow::{Context, Result, anyhow};
use indicatif::{ProgressBar, ProgressStyle};
use rinpa::{Film, Gpu, Image, Offscreen};

pub use self::args::RenderArgs;
use self::ffmpeg::Encoder;
use self::output::{Container, Kind, Numbering};
use crate::args::check_writable;

pub fn run(args: &RenderArgs) -> Result<()> {
    let gpu = match &args.output.kind {
        Kind::Picture => picture(args)?,
        Kind::Pictures(numbering) => pictures(args, numbering)?,
        Kind::Video(container) => video(args, *container)?,
    };
    eprintln!("Wrote {} ({}, {} tier)", args.output.path.display(), gpu.adapter.get_info().name, gpu.tier);
    Ok(())
}

fn picture(args: &RenderArgs) -> Result<Gpu> {
    args.check_is_still()?;
    check_writable(&args.output.path)?;
    let (gpu, mut offscreen) = prepare(args, None)?;
    rinpa::save_png(&offscreen.render(args.time, args.size)?, &args.output.path)?;
    Ok(gpu)
}

fn pictures(args: &RenderArgs, numbering: &Numbering) -> Result<Gpu> {
    /// The pixels that may be waiting to be compressed, which is about 270 MB.
    const MOST_PIXELS: usize = 1 << 26;
    let (pattern, (film, seconds)) = (&args.output.path, args.film()?);
    let (gpu, mut offscreen) = prepare(args, Some(seconds))?;
    if let Some(folder) = pattern.parent() {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    }
    let save = |frames: Frames| {
        for (number, frame) in frames {
            rinpa::save_png(&frame, numbering.path(pattern, number))?;
        }
        Ok(())
    };
    let room = MOST_PIXELS / film.size.iter().product::<u32>() as usize;
    let savers = thread::available_parallelism().map_or(1, usize::from).min(room).clamp(1, 8);
    shoot(&mut offscreen, &film, vec![save; savers])?;
    Ok(gpu)
}

fn video(args: &RenderArgs, container: Container) -> Result<Gpu> {
    let (film, seconds) = args.film()?;
    check_writable(&args.output.path)?;
    let mut encoder = Encoder::new(&args.output.path, container, &film, args.transparent)?;
    let (gpu, mut offscreen) = prepare(args, Some(seconds))?;
    let encode = |frames: Frames| encoder.encode(frames.into_iter().map(|(_, frame)| frame));
    shoot(&mut offscreen, &film, vec![encode])
        .and_then(|()| encoder.save())
        .with_context(|| format!("cannot make {}", args.output.path.display()))?;
    Ok(gpu)
}

fn prepare(args: &RenderArgs, seconds: Option<f64>) -> Result<(Gpu, Offscreen)> {
    let period = seconds.filter(|_| args.is_loop).map(|seconds| format!("period={seconds:?}"));
    let (garden, gpu) = args.scene.open_on(&args.gpu, period.as_slice())?;
    let make = if args.transparent { Offscreen::transparent } else { Offscreen::new };
    let offscreen = make(&gpu, &garden.world)?;
    Ok((gpu, offscreen))
}

type Frames = Receiver<(u32, Image)>;

/// Draws a film, and deals its frames to `takers`, each on its own thread.
fn shoot(
    offscreen: &mut Offscreen,
    film: &Film,
    takers: Vec<impl FnOnce(Frames) -> Result<()> + Send>,
) -> Result<()> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")?;
    let progress = ProgressBar::new(film.frames.len() as u64).with_style(style);
    progress.tick();
    thread::scope(|scope| {
        let (mut senders, mut threads) = (Vec::new(), Vec::new());
        for taker in takers {
            // With no queue, drawing waits for a slow taker and frames cannot pile up.
            let (sender, frames) = mpsc::sync_channel(0);
            senders.push(sender);
            threads.push(scope.spawn(move || taker(frames)));
        }
        let drawn = offscreen.render_film(film, |number, frame| {
            let sent = senders[number as usize % senders.len()].send((number, frame));
            progress.inc(1);
            sent.map_err(|_| anyhow!("a frame was not taken"))
        });
        drop(senders);
        threads.into_iter().try_for_each(joined).and(drawn)
    })
}

fn joined<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
