//! An EXR or PNG file as plain numbers, with no colour space.

use std::io::Cursor;

use exr::meta::MetaData;
use exr::prelude::{ReadChannels, ReadLayers};
use glam::{U64Vec2, UVec2, Vec4};

use crate::blooms::unfit;
use crate::contain::contained;
use crate::error::{Result, check_limit, damaged};
use crate::limits::MAX_BLOOM_TEXELS;

pub struct Texels {
    pub path: String,
    pub size: UVec2,
    values: Values,
}

enum Values {
    Float(Vec<[f32; 4]>),
    Whole { bytes: Vec<u8>, channels: usize, is_wide: bool },
}

impl Texels {
    pub fn decode(path: &str, bytes: &[u8]) -> Result<Self> {
        let (size, values) = match bytes {
            [0x76, 0x2f, 0x31, 0x01, ..] => contained("EXR", || decode_exr(bytes))?,
            [0x89, b'P', b'N', b'G', ..] => decode_png(bytes)?,
            _ => return Err(unfit!("the picture is neither EXR nor PNG")),
        };
        Ok(Self { path: path.into(), size, values })
    }

    pub fn is_float(&self) -> bool {
        matches!(self.values, Values::Float(_))
    }

    /// From the top left. A PNG's values run from 0 to 1.
    pub fn get(&self, at: U64Vec2) -> Result<Vec4> {
        if at.cmpge(self.size.as_u64vec2()).any() {
            let (Self { path, size, .. }, U64Vec2 { x, y }) = (self, at);
            return Err(unfit!(
                "\"{path}\" has {}x{} pixels, but its mesh and JSON ask for column {x} of row {y}; export them together",
                size.x,
                size.y
            ));
        }
        let index = (at.y * u64::from(self.size.x) + at.x) as usize;
        Ok(match &self.values {
            Values::Float(texels) => texels[index].into(),
            Values::Whole { bytes, channels, is_wide } => {
                let value = |sample: usize| match is_wide {
                    true => f32::from(u16::from_be_bytes(bytes.as_chunks().0[sample])) / f32::from(u16::MAX),
                    false => f32::from(bytes[sample]) / f32::from(u8::MAX),
                };
                Vec4::from(
                    [0, 1, 2, 3]
                        .map(|lane| if lane < *channels { value(index * channels + lane) } else { 1.0 }),
                )
            }
        })
    }
}

fn check_size(width: u64, height: u64) -> Result<()> {
    check_limit(width.saturating_mul(height), MAX_BLOOM_TEXELS, "pixels in a bloom's texture")
}

fn decode_png(bytes: &[u8]) -> Result<(UVec2, Values)> {
    let unreadable = |error: png::DecodingError| damaged!("{error}");
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let size = UVec2::from(decoder.read_header_info().map_err(unreadable)?.size());
    check_size(size.x.into(), size.y.into())?;
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let info = reader.next_frame(&mut bytes).map_err(unreadable)?;
    let (channels, is_wide) = (info.color_type.samples(), info.bit_depth == png::BitDepth::Sixteen);
    if channels < 3 {
        return Err(unfit!("the picture is grey, and a vertex needs red, green and blue"));
    }
    Ok((UVec2::new(info.width, info.height), Values::Whole { bytes, channels, is_wide }))
}

fn decode_exr(bytes: &[u8]) -> Result<(UVec2, Values)> {
    let unreadable = |error: exr::error::Error| damaged!("{error}");
    for header in MetaData::read_from_buffered(bytes, false).map_err(unreadable)?.headers {
        // Channels that are not used are still unpacked.
        let layers = header.channels.list.len().div_ceil(4) as u64;
        check_size((header.layer_size.0 as u64).saturating_mul(layers), header.layer_size.1 as u64)?;
    }
    let blank = |size: exr::math::Vec2<usize>, _: &_| (size.0, vec![[0.0; 4]; size.area()]);
    let set = |(width, texels): &mut (usize, Vec<[f32; 4]>),
               at: exr::math::Vec2<usize>,
               rgba: (f32, f32, f32, f32)| {
        texels[at.1 * *width + at.0] = rgba.into();
    };
    let reader = exr::prelude::read().no_deep_data().largest_resolution_level().rgba_channels(blank, set);
    let image = reader.first_valid_layer().all_attributes().non_parallel().from_buffered(Cursor::new(bytes));
    let layer = image.map_err(unreadable)?.layer_data;
    Ok((UVec2::new(layer.size.0 as u32, layer.size.1 as u32), Values::Float(layer.channel_data.pixels.1)))
}
