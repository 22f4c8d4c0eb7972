//! Pictures and films with no window, at any size: a large frame is drawn in tiles.

mod exposure;
mod film;
mod readback;

use std::sync::Arc;

use glam::UVec2;

use self::exposure::Exposure;
pub use self::film::Film;
use self::readback::Readback;
use crate::{Canvas, Error, Frame, FrameTimes, Gpu, Image, Stats, Tile, World};

/// The most pixels along either side of a picture.
pub const MAX_PICTURE_SIDE: u32 = 16_384;

/// Every device allows this, and it keeps a picture's memory on the GPU small.
const TILE_SIDE: u32 = 2048;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

/// Draws one world into memory.
pub struct Offscreen {
    gpu: Gpu,
    canvas: Canvas,
    target: Option<wgpu::TextureView>,
    is_transparent: bool,
    is_timing: bool,
    /// Pixels drawn along each side of one.
    oversampling: u32,
}

impl Offscreen {
    pub fn new(gpu: &Gpu, world: &Arc<World>) -> Result<Self, Error> {
        Self::build(gpu, world, false)
    }

    /// Draws with alpha in place of the background and the mist. Colours are not premultiplied.
    pub fn transparent(gpu: &Gpu, world: &Arc<World>) -> Result<Self, Error> {
        Self::build(gpu, world, true)
    }

    fn build(gpu: &Gpu, world: &Arc<World>, is_transparent: bool) -> Result<Self, Error> {
        let make = if is_transparent { Canvas::transparent } else { Canvas::new };
        let canvas = make(&gpu.device, &gpu.queue, Arc::clone(world), gpu.tier, FORMAT)?;
        gpu.check()?;
        Ok(Self { gpu: gpu.clone(), canvas, target: None, is_transparent, is_timing: false, oversampling: 2 })
    }

    /// See [`Renderer::set_world`](crate::Renderer::set_world).
    pub fn set_world(&mut self, world: &Arc<World>) -> Result<(), Error> {
        self.canvas.set_world(Arc::clone(world))?;
        self.gpu.check()
    }

    /// At least how many samples a pixel gets, up to 64. 4 is what a live view draws, and the default is 16. A scene
    /// with `look.antialias = false` gets one.
    pub fn set_samples(&mut self, samples: u32) {
        self.oversampling = (1..4).find(|side| 4 * side * side >= samples).unwrap_or(4);
    }

    /// The scene's own view at a time in seconds, as `[width, height]` pixels.
    pub fn render(&mut self, time: f64, size: [u32; 2]) -> Result<Image, Error> {
        self.render_frame(&self.frame(time, size)?)
    }

    /// The whole picture of a frame, whatever its tile.
    pub fn render_frame(&mut self, frame: &Frame) -> Result<Image, Error> {
        let picture = checked_size(frame.picture.into())?;
        let mut readback = Readback::new(&self.gpu, picture, self.is_transparent);
        self.draw_tiles(frame.clone(), &mut readback)?;
        Ok(readback.pop()?.expect("a picture's last tile is still to be read"))
    }

    /// Gives each frame and its number to `take`, in order, while the GPU draws the next ones.
    pub fn render_film<E: From<Error>>(
        &mut self,
        film: &Film,
        mut take: impl FnMut(u32, Image) -> Result<(), E>,
    ) -> Result<(), E> {
        let first = self.frame(film.time_of(film.frames.start), film.size)?;
        self.canvas.compose_for(&first);
        if let Some(pond) = self.canvas.pond() {
            pond.replay(film.start, &first);
        }
        let mut readback = Readback::new(&self.gpu, first.picture, self.is_transparent);
        let mut numbers = film.frames.clone();
        let mut exposure = Exposure::new(film.moments_of(0).len() as u32);
        let mut hand_over = |picture| {
            exposure.add(picture).map_or(Ok(()), |frame| take(numbers.next().unwrap_or_default(), frame))
        };
        for time in film.frames.clone().flat_map(|number| film.moments_of(number)) {
            let frame = self.frame(time, film.size)?;
            self.draw_tiles(frame, &mut readback)?.map_or(Ok(()), &mut hand_over)?;
        }
        while let Some(picture) = readback.pop()? {
            hand_over(picture)?;
        }
        Ok(())
    }

    /// Returns an earlier picture, if one became whole meanwhile.
    fn draw_tiles(&mut self, mut frame: Frame, readback: &mut Readback) -> Result<Option<Image>, Error> {
        // Equal tiles share one set of targets. The last ones may overhang the picture.
        let oversampling =
            if frame.scene.look.antialias && frame.resolution >= 1.0 { self.oversampling } else { 1 };
        frame.resolution = frame.resolution.min(1.0) * oversampling as f32;
        let tiles = frame.picture.map(|pixels| pixels.div_ceil(TILE_SIDE / oversampling));
        let size = (frame.picture + tiles - 1) / tiles;
        let mut earlier = None;
        for corner in (0..tiles.y).flat_map(|y| (0..tiles.x).map(move |x| UVec2::new(x, y) * size)) {
            frame.tile = Tile { corner, size };
            earlier = earlier.or(readback.push(self.draw(&frame).texture(), frame.tile)?);
        }
        Ok(earlier)
    }

    /// From now on, [`Self::measure`] also times each layer.
    pub fn measure_by_layer(&mut self) {
        self.canvas.set_timing_by_layer();
        self.is_timing = true;
    }

    /// Draws a frame in one piece as a live view would, waits for it, and says what it took.
    pub fn measure(&mut self, time: f64, size: [u32; 2]) -> Result<(FrameTimes, Stats), Error> {
        let frame = self.frame(time, size)?;
        let limit = self.gpu.device.limits().max_texture_dimension_2d;
        if frame.picture.max_element() > limit {
            return Err(Error::Gpu(format!("it draws at most {limit} pixels a side in one piece")));
        }
        if !std::mem::replace(&mut self.is_timing, true) {
            self.canvas.set_timing(true);
        }
        // A frame drawn by `render` may still be waiting to be collected.
        self.canvas.take_times();
        self.draw(&frame);
        // A core that sleeps through the frame wakes slow and cold, and that would count against the next.
        while self.gpu.device.poll(wgpu::PollType::Poll).is_ok_and(|status| !status.is_queue_empty()) {
            std::hint::spin_loop();
        }
        self.gpu.wait()?;
        Ok((self.canvas.take_times().unwrap_or_default(), self.canvas.stats()))
    }

    fn frame(&self, time: f64, size: [u32; 2]) -> Result<Frame, Error> {
        let time = Some(time).filter(|time| time.is_finite()).ok_or(Error::Time(time))?;
        Ok(Frame::new(self.canvas.world(), time, checked_size(size)?))
    }

    fn draw(&mut self, frame: &Frame) -> wgpu::TextureView {
        let size =
            wgpu::Extent3d { width: frame.tile.size.x, height: frame.tile.size.y, depth_or_array_layers: 1 };
        let target =
            self.target.take().filter(|target| target.texture().size() == size).unwrap_or_else(|| {
                let texture = self.gpu.device.create_texture(&wgpu::TextureDescriptor {
                    label: Some("picture"),
                    size,
                    mip_level_count: 1,
                    sample_count: 1,
                    dimension: wgpu::TextureDimension::D2,
                    format: FORMAT,
                    usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
                    view_formats: &[],
                });
                texture.create_view(&Default::default())
            });
        self.canvas.draw(frame, &target);
        self.target.insert(target).clone()
    }
}

fn checked_size([width, height]: [u32; 2]) -> Result<UVec2, Error> {
    let fits = [width, height].iter().all(|side| (1..=MAX_PICTURE_SIDE).contains(side));
    fits.then(|| UVec2::new(width, height)).ok_or(Error::Size(width, height))
}
