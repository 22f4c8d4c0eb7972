//! Pictures with no window, at any size: a large one is drawn in tiles.

use std::sync::Arc;

use glam::UVec2;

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
    is_timing: bool,
}

impl Offscreen {
    pub fn new(gpu: &Gpu, world: &Arc<World>) -> Result<Self, Error> {
        let canvas = Canvas::new(&gpu.device, &gpu.queue, Arc::clone(world), gpu.tier, FORMAT)?;
        gpu.check()?;
        Ok(Self { gpu: gpu.clone(), canvas, target: None, is_timing: false })
    }

    /// The scene's own view at a time in seconds, as `[width, height]` pixels.
    pub fn render(&mut self, time: f64, size: [u32; 2]) -> Result<Image, Error> {
        self.render_frame(&self.frame(time, size)?)
    }

    /// The whole picture of a frame, whatever its tile.
    pub fn render_frame(&mut self, frame: &Frame) -> Result<Image, Error> {
        let picture = checked_size(frame.picture.into())?;
        // Equal tiles share one set of targets. The last ones may overhang the picture.
        let tiles = (picture + TILE_SIDE - 1) / TILE_SIDE;
        let size = (picture + tiles - 1) / tiles;
        let stride = (size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let readback = self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("picture"),
            size: u64::from(stride * size.y),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });

        let mut rgba = vec![0; picture.x as usize * picture.y as usize * 4];
        let mut frame = *frame;
        for corner in (0..tiles.y).flat_map(|y| (0..tiles.x).map(move |x| UVec2::new(x, y) * size)) {
            frame.tile = Tile { corner, size };
            let target = self.draw(&frame);
            let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
            let texture = target.texture();
            encoder.copy_texture_to_buffer(
                texture.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer: &readback, layout },
                texture.size(),
            );
            // A failure shows when the range is asked for.
            encoder.map_buffer_on_submit(&readback, wgpu::MapMode::Read, .., drop);
            self.gpu.queue.submit([encoder.finish()]);
            self.gpu.wait()?;

            let drawn = readback.get_mapped_range(..).map_err(|error| Error::Gpu(error.to_string()))?;
            let (left, width) = (corner.x as usize * 4, size.x.min(picture.x - corner.x) as usize * 4);
            let rows = rgba.chunks_mut(picture.x as usize * 4).skip(corner.y as usize);
            for (row, from) in rows.zip(drawn.chunks(stride as usize)) {
                row[left..left + width].copy_from_slice(&from[..width]);
            }
            drop(drawn);
            readback.unmap();
        }
        Ok(Image { width: picture.x, height: picture.y, rgba })
    }

    /// Draws a frame in one piece, waits for it, and says what it took.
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
