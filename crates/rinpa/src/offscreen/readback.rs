//! Copies drawn tiles into pictures, a step behind the GPU so that neither waits for the other.

use std::collections::VecDeque;

use glam::UVec2;

use crate::{Error, Gpu, Image, Tile};

/// Tiles that the GPU may be ahead by.
const LEAD: usize = 2;

/// Takes the equal tiles of one picture after another, row by row.
pub(super) struct Readback {
    gpu: Gpu,
    picture: UVec2,
    is_premultiplied: bool,
    underway: VecDeque<Transfer>,
    spare: Option<wgpu::Buffer>,
    rgba: Vec<u8>,
}

struct Transfer {
    buffer: wgpu::Buffer,
    submission: wgpu::SubmissionIndex,
    tile: Tile,
}

impl Readback {
    pub fn new(gpu: &Gpu, picture: UVec2, is_premultiplied: bool) -> Self {
        Self {
            gpu: gpu.clone(),
            picture,
            is_premultiplied,
            underway: VecDeque::new(),
            spare: None,
            rgba: Vec::new(),
        }
    }

    /// Starts to copy a tile. Returns an earlier picture if that is now whole.
    pub fn push(&mut self, texture: &wgpu::Texture, tile: Tile) -> Result<Option<Image>, Error> {
        let buffer = self.spare.take().unwrap_or_else(|| {
            self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("picture"),
                size: u64::from(stride(tile) * tile.size.y),
                usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride(tile)), ..Default::default() };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        // A failure shows when the range is asked for.
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., drop);
        let submission = self.gpu.queue.submit([encoder.finish()]);
        self.underway.push_back(Transfer { buffer, submission, tile });
        if self.underway.len() > LEAD { self.collect_oldest() } else { Ok(None) }
    }

    /// Waits for the next picture. `None` when all have been taken.
    pub fn pop(&mut self) -> Result<Option<Image>, Error> {
        while !self.underway.is_empty() {
            if let Some(picture) = self.collect_oldest()? {
                return Ok(Some(picture));
            }
        }
        Ok(None)
    }

    fn collect_oldest(&mut self) -> Result<Option<Image>, Error> {
        let Some(Transfer { buffer, submission, tile }) = self.underway.pop_front() else { return Ok(None) };
        self.gpu.wait_for(Some(submission))?;
        let [width, height] = self.picture.to_array();
        if self.rgba.is_empty() {
            self.rgba = vec![0; width as usize * height as usize * 4];
        }
        let drawn = buffer.get_mapped_range(..).map_err(|error| Error::Gpu(error.to_string()))?;
        let (left, length) =
            (tile.corner.x as usize * 4, tile.size.x.min(width - tile.corner.x) as usize * 4);
        let rows = self.rgba.chunks_mut(width as usize * 4).skip(tile.corner.y as usize);
        for (row, from) in rows.zip(drawn.chunks(stride(tile) as usize)) {
            let row = &mut row[left..left + length];
            row.copy_from_slice(&from[..length]);
            if self.is_premultiplied {
                row.as_chunks_mut().0.iter_mut().for_each(straighten);
            }
        }
        drop(drawn);
        buffer.unmap();
        self.spare = Some(buffer);
        let is_whole = (tile.corner + tile.size).cmpge(self.picture).all();
        Ok(is_whole.then(|| Image { width, height, rgba: std::mem::take(&mut self.rgba) }))
    }
}

fn stride(tile: Tile) -> u32 {
    (tile.size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

/// Files hold colours that are not multiplied by their alpha.
fn straighten([color @ .., alpha]: &mut [u8; 4]) {
    if let alpha @ 1..255 = u16::from(*alpha) {
        *color = color.map(|channel| ((u16::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8);
    }
}
