//! Makes a full-size picture, a film or a GLB on another thread, while the window goes on.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::thread::{self, JoinHandle};

use anyhow::{Result, ensure};
use rinpa::export::{ExportOptions, Glb, write_glb};
use rinpa::{Film, Garden, Gpu, Offscreen, Scene};

use super::{Message, MessageSender, saving};
use crate::render::{Container, Encoder, Frames, add_reveal, shoot};

const FPS: f64 = 30.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Product {
    Picture,
    Reveal,
    Loop,
    Glb,
}

#[derive(Clone, Copy)]
pub struct Format {
    /// `None` has the shape of the window's picture.
    pub size: Option<[u32; 2]>,
    pub seconds: f64,
    pub is_transparent: bool,
}

impl Default for Format {
    fn default() -> Self {
        Self { size: None, seconds: 8.0, is_transparent: false }
    }
}

pub struct Order {
    pub product: Product,
    pub size: [u32; 2],
    pub format: Format,
    pub garden: Garden,
    /// The garden's, with the user's view.
    pub scene: Scene,
    pub time: f64,
    pub gpu: Gpu,
    /// The file goes beside this one, and is named after it.
    pub beside: PathBuf,
}

/// Dropping it cancels it, and leaves no file.
pub struct OutputJob {
    progress: Arc<Progress>,
    thread: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct Progress {
    done: AtomicU32,
    frames: AtomicU32,
    is_cancelled: AtomicBool,
}

impl OutputJob {
    pub fn start(order: Order, sender: MessageSender) -> Self {
        let progress = Arc::<Progress>::default();
        let own = Arc::clone(&progress);
        let thread = thread::spawn(move || _ = sender.send_event(Message::Made(order.make(&own))));
        Self { progress, thread: Some(thread) }
    }

    /// `None` where that is not known.
    pub fn share(&self) -> Option<f32> {
        let frames = self.progress.frames.load(Relaxed);
        (frames > 0).then(|| self.progress.done.load(Relaxed) as f32 / frames as f32)
    }

    pub fn cancel(&self) {
        self.progress.is_cancelled.store(true, Relaxed);
    }
}

impl Drop for OutputJob {
    fn drop(&mut self) {
        self.cancel();
        self.thread.take().map(JoinHandle::join);
    }
}

impl Progress {
    fn check(&self) -> Result<()> {
        ensure!(!self.is_cancelled.load(Relaxed), "it was cancelled");
        Ok(())
    }
}

impl Order {
    fn make(mut self, progress: &Progress) -> Result<PathBuf> {
        let film = Film::new(self.size.map(|side| side.next_multiple_of(2)), self.format.seconds, FPS);
        let seconds = f64::from(film.frames.end) / FPS;
        self.scene.set_clock(rinpa::local_time());
        let video = if self.format.is_transparent { "mov" } else { "mp4" };
        let suffix = match self.product {
            Product::Picture => "png",
            Product::Glb => "glb",
            Product::Reveal => add_reveal(&mut self.scene, 0.0, seconds).map(|()| video)?,
            Product::Loop => {
                self.scene.period = seconds;
                video
            }
        };
        self.garden.set_scene(self.scene.clone())?;
        saving::create(&self.beside.with_extension(suffix), |path| match self.product {
            Product::Picture => {
                let picture = self.offscreen()?.render(self.time, self.size)?;
                progress.check().and_then(|()| Ok(rinpa::save_png(&picture, path)?))
            }
            Product::Glb => {
                let mut options = ExportOptions::default();
                options.time = self.time;
                let glb = Glb::new(&self.garden.world, &options)?;
                progress.check().and_then(|()| Ok(write_glb(&glb, path)?))
            }
            Product::Reveal | Product::Loop => self.shoot(&film, path, progress),
        })
    }

    fn offscreen(&self) -> Result<Offscreen> {
        let make = if self.format.is_transparent { Offscreen::transparent } else { Offscreen::new };
        let mut offscreen = make(&self.gpu, &self.garden.world)?;
        offscreen.set_samples(16);
        Ok(offscreen)
    }

    fn shoot(&self, film: &Film, path: &Path, progress: &Progress) -> Result<()> {
        let container = if self.format.is_transparent { Container::Mov } else { Container::Mp4 };
        let (mut encoder, mut offscreen) =
            (Encoder::new(path, container, film, self.format.is_transparent)?, self.offscreen()?);
        progress.frames.store(film.frames.end, Relaxed);
        let encode = |frames: Frames| encoder.encode(frames.into_iter().map(|(_, frame)| frame));
        let shot = shoot(&mut offscreen, film, vec![encode], |number| {
            progress.done.store(number, Relaxed);
            progress.check()
        });
        progress.check().and(shot)?;
        encoder.save()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_output_is_saved_beside_the_scene_and_a_cancelled_one_leaves_nothing() {
        let (folder, gpu) = (tempfile::tempdir().unwrap(), Gpu::new(&Default::default()).unwrap());
        let garden = Garden::grow(Scene::from_toml("").unwrap()).unwrap();
        let make = |product, is_transparent, progress: &Progress| {
            let format = Format { size: None, seconds: 0.1, is_transparent };
            let (garden, scene, beside) =
                (garden.clone(), garden.world.scene.clone(), folder.path().join("a.toml"));
            Order { product, size: [33, 20], format, garden, scene, time: 0.0, gpu: gpu.clone(), beside }
                .make(progress)
        };
        let progress = Progress::default();
        let picture = make(Product::Picture, false, &progress).unwrap();
        assert_eq!(image::image_dimensions(picture).unwrap(), (33, 20));
        assert!(make(Product::Reveal, true, &progress).unwrap().ends_with("a.mov"));
        assert!(make(Product::Loop, false, &progress).unwrap().ends_with("a.mp4"));
        assert_eq!([&progress.done, &progress.frames].map(|count| count.load(Relaxed)), [2, 3]);

        progress.is_cancelled.store(true, Relaxed);
        assert!(make(Product::Loop, false, &progress).unwrap_err().to_string().contains("cancelled"));
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 3);
    }
}
