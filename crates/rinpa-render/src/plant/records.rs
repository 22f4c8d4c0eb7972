//! A bed's sites, sheets and organs, as one texture of records that never changes.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec4;
use rinpa_core::host::riding::Rider;
use rinpa_core::plant::{Bed, Leaf, Listing, Mask, Scales, Segment, Source, Specimen};
use rinpa_core::smoothstep;
use rinpa_core::vines::Riders;
use wgpu::TextureFormat::Rgba32Uint;

use super::materials::Offsets;
use crate::RenderError;
use crate::gpu::Gpu;

pub(crate) const SITE_TEXELS: u32 = 6;
pub(crate) const SHEET_TEXELS: u32 = 3;

/// Where a specimen's lists start.
#[derive(Clone)]
pub(crate) struct Lists {
    pub segments: u32,
    pub leaves: Vec<u32>,
    pub florets: Vec<u32>,
    /// The length of its longer segments, which says how many rows a ribbon needs.
    pub stride: f32,
}

pub(crate) struct Records {
    pub texture: wgpu::TextureView,
    /// In texels.
    length: usize,
    /// For each plant, its first site.
    pub sites: Vec<u32>,
    /// For each species, its first sheet, and the lists of each of its specimens.
    pub species: Vec<(u32, Vec<Lists>)>,
}

impl Records {
    pub fn new(gpu: &Gpu, bed: &Bed, offsets: &[Offsets]) -> Result<Self, RenderError> {
        let (mut texels, mut sites, mut species) = (Vec::<[u32; 4]>::new(), Vec::new(), Vec::new());
        let floats = |values: Vec4| values.to_array().map(f32::to_bits);
        for plant in &bed.plants {
            sites.push(texels.len() as u32);
            for stem in &plant.sites {
                let Scales { spread, girth, leaf, flower } = stem.scales;
                let parted = match bed.species[plant.species].listing {
                    Listing::Field(_) => 1.0,
                    Listing::Vines => 0.0,
                    _ => smoothstep(2.5, 1.5, stem.tip.y),
                };
                texels.extend([
                    floats(stem.root.extend(bed.specimen(plant, stem).spine)),
                    floats(stem.tip.extend(stem.sway)),
                    floats((stem.bow, stem.nod).into()),
                    floats((stem.turn, stem.flutter, stem.opening).into()),
                    floats(Vec4::new(spread, girth, leaf, flower)),
                    [stem.seed, offsets[plant.species].paint, parted.to_bits(), stem.pliancy.to_bits()],
                ]);
            }
        }
        // Species that name one plant share its specimens.
        let mut added = HashMap::new();
        for (own, offsets) in bed.species.iter().zip(offsets) {
            let first_sheet = texels.len() as u32;
            for sheet in &own.anatomy.sheets {
                let kind = match sheet.source {
                    Source::Leaf(_) | Source::Replaced => 0,
                    Source::Flower(_) => 1,
                    Source::FallenLeaf(_) => 2,
                    Source::Litter(_) => 3,
                    Source::FallenPetal(_) => 4,
                };
                texels.extend([
                    floats((sheet.corner, sheet.size).into()),
                    floats(Vec4::new(sheet.fold, sheet.coil, sheet.wave, sheet.color_variety)),
                    [
                        offsets.mask + sheet.mask as u32,
                        sheet.paint as u32,
                        kind,
                        shortfalls(&own.anatomy.masks[sheet.mask]),
                    ],
                ]);
            }
            let lists = |specimen: &Arc<Specimen>| {
                added
                    .entry(Arc::as_ptr(specimen))
                    .or_insert_with(|| Lists::add(&mut texels, specimen))
                    .clone()
            };
            species.push((first_sheet, own.specimens.iter().map(lists).collect()));
        }
        let length = texels.len();
        Ok(Self { texture: gpu.list("the plants", texels, Rgba32Uint)?, length, sites, species })
    }

    /// A second texture, with each organ's rider at the texel where its record starts. A segment has two.
    pub fn riders(&self, gpu: &Gpu, riders: &[Vec<Riders>]) -> Result<wgpu::TextureView, RenderError> {
        let mut texels = vec![[0u32; 4]; self.length];
        let mut put = |first: u32, stride: usize, riders: &[u8], each: usize| {
            for (record, own) in texels[first as usize..].chunks_mut(stride / 16).zip(riders.chunks(each)) {
                bytemuck::cast_slice_mut(record)[..each].copy_from_slice(own);
            }
        };
        for (lists, riders) in
            self.species.iter().zip(riders).flat_map(|((_, lists), own)| lists.iter().zip(own))
        {
            put(
                lists.segments,
                size_of::<Segment>(),
                bytemuck::cast_slice(&riders.segments),
                2 * size_of::<Rider>(),
            );
            let organs =
                lists.leaves.iter().zip(&riders.leaves).chain(lists.florets.iter().zip(&riders.florets));
            for (&first, own) in organs {
                put(first, size_of::<Leaf>(), bytemuck::cast_slice(own), size_of::<Rider>());
            }
        }
        gpu.list("the vines' riders", texels, Rgba32Uint)
    }
}

impl Lists {
    fn add(texels: &mut Vec<[u32; 4]>, specimen: &Specimen) -> Self {
        let mut add = |words: &[[u32; 4]]| {
            texels.extend(words);
            (texels.len() - words.len()) as u32
        };
        let lengths = specimen
            .segments
            .iter()
            .map(|segment| segment.ends[0].position.distance(segment.ends[1].position));
        let [sum, squares] =
            lengths.fold([1e-9, 0.0], |[sum, squares], length| [sum + length, squares + length * length]);
        Self {
            segments: add(bytemuck::cast_slice(&specimen.segments)),
            leaves: specimen.leaves.iter().map(|leaves| add(bytemuck::cast_slice(leaves))).collect(),
            florets: specimen.florets.iter().map(|florets| add(bytemuck::cast_slice(florets))).collect(),
            stride: squares / sum,
        }
    }
}

/// How much narrower than its mask a sheet's grid may be at its base, a quarter along, three quarters along and its tip, as
/// bytes. What is cut away costs as much to draw as what is kept.
fn shortfalls(mask: &Mask) -> u32 {
    let margin = |row: &[[f32; 2]]| {
        let is_outside = |texel: &&[f32; 2]| texel[0] < -4.0;
        2.0 * row.iter().take_while(is_outside).count().min(row.iter().rev().take_while(is_outside).count())
            as f32
            / Mask::SIDE as f32
    };
    let margins: Vec<f32> = mask.texels.chunks(Mask::SIDE).map(|row| margin(row).min(0.9)).collect();
    let mut stations =
        [0, 1, 2, 3, 4].map(|station| margins[station * (Mask::SIDE - 1) / 4] * f32::from(station != 2));
    for (row, margin) in margins.into_iter().enumerate() {
        let at = 4.0 * row as f32 / Mask::SIDE as f32;
        let pair = &mut stations[at as usize..][..2];
        let fitted = pair[0] + (pair[1] - pair[0]) * at.fract();
        if fitted > margin {
            pair.iter_mut().for_each(|station| *station *= margin / fitted);
        }
    }
    u32::from_le_bytes([0, 1, 3, 4].map(|station| (stations[station] * 255.0) as u8))
}
