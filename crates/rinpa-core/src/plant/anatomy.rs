//! What every plant of one kind shares: its file, the masks of its leaves and petals, and its baked blooms.

use std::sync::Arc;

use glam::Vec2;

use super::file::PlantFile;
use super::mask::Mask;
use super::outline::Outline;
use crate::bloom::{Bloom, BloomVertex};

/// Its paints are numbered: each axis, each leaf, and then each flower's whorls followed by its sepals.
#[derive(Clone, Debug, PartialEq)]
pub struct Anatomy {
    pub file: PlantFile,
    pub masks: Vec<Mask>,
    /// The first are the file's leaves, in order.
    pub sheets: Vec<Sheet>,
    /// The first are the file's flowers, in order.
    pub heads: Vec<HeadKind>,
}

/// An organ of the file, by its index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Leaf(usize),
    Flower(usize),
    FallenLeaf(usize),
    FallenPetal(usize),
    /// Leaves that lie where autumn dropped them.
    Litter(usize),
    /// The place of a leaf that an artist's mesh has taken.
    Replaced,
}

/// Something drawn as a grid cut by a mask: a leaf, a fallen petal, or a far flower.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sheet {
    pub source: Source,
    pub mask: usize,
    pub paint: usize,
    /// Where its mask lies, as shares of its length.
    pub corner: Vec2,
    pub size: Vec2,
    /// In radians.
    pub fold: f32,
    pub coil: f32,
    pub wave: f32,
    pub color_variety: f32,
    /// Its area and its length in metres, and its arch in radians, by which its detail is chosen.
    pub typical: [f32; 3],
}

/// Something drawn as a baked bloom: a flower, or an artist's leaf.
#[derive(Clone, Debug, PartialEq)]
pub struct HeadKind {
    pub source: Source,
    pub bloom: Arc<Bloom>,
    /// For each whorl, its mask, its paint and whether it stays.
    pub whorls: Vec<(usize, usize, bool)>,
    pub sepal_paint: usize,
    /// The sheet that stands for it when it is narrower than so many pixels.
    pub card: Option<(usize, f32)>,
}

/// An artist's meshes, which replace the first flower and the first leaf.
#[derive(Clone, Default)]
pub struct Meshes {
    pub bloom: Option<Arc<Bloom>>,
    pub leaf: Option<Arc<Bloom>>,
}

impl Anatomy {
    /// `variant` seeds how its petals differ.
    pub fn new(file: PlantFile, meshes: Meshes, seed: u32, variant: u32) -> Self {
        let mut anatomy =
            Self { masks: Vec::new(), sheets: Vec::new(), heads: Vec::new(), file: file.clone() };
        for (index, leaf) in file.leaves.iter().enumerate() {
            let (shape, mask) = (&leaf.shape, Mask::new(&Outline::of_leaf(&leaf.shape)));
            let (length, is_coiled) = (shape.length.at(0.5), shape.open.at(0.5) < 1.0);
            let bend = shape.arch.0[0].abs().max(shape.arch.0[1].abs()) + 0.5 * shape.twist;
            let paint = anatomy.leaf_paint(index);
            let sheet = Sheet {
                fold: shape.fold.to_radians(),
                coil: shape.coil.to_radians(),
                wave: shape.wave,
                color_variety: shape.color_variety,
                ..anatomy.sheet(Source::Leaf(index), paint, mask, length)
            };
            let typical =
                [sheet.typical[0], length, (bend + f32::from(is_coiled) * 4.0 * shape.coil).to_radians()];
            anatomy.sheets.push(Sheet { typical, ..sheet });
        }
        let mut paint = anatomy.leaf_paint(file.leaves.len());
        for (index, flower) in file.flowers.iter().enumerate() {
            let (main, first_mask) = (&flower.whorls[0], anatomy.masks.len());
            let square = |whorl| Mask::within(&Outline::of_petal(whorl), Vec2::new(-0.5, 0.0), Vec2::ONE);
            anatomy.masks.extend(flower.whorls.iter().map(square));
            let radius = flower.shape.size.at(0.5) / 2.0;
            let card =
                anatomy.sheet(Source::Flower(index), paint, Mask::new(&Outline::of_rosette(main)), radius);
            let own = meshes.bloom.clone().filter(|_| index == 0);
            let whorl =
                |number: usize| (first_mask + number, paint + number, flower.whorls[number].shape.stays);
            anatomy.heads.push(HeadKind {
                source: Source::Flower(index),
                whorls: (0..flower.whorls.len()).map(whorl).collect(),
                sepal_paint: paint + flower.whorls.len(),
                card: own
                    .is_none()
                    .then_some((anatomy.sheets.len(), if flower.is_plain() { 34.0 } else { 11.0 })),
                bloom: own.unwrap_or_else(|| {
                    Bloom::bake(flower, seed, variant.wrapping_add(256 * index as u32)).into()
                }),
            });
            let size = Vec2::new(main.form.width[0], 1.0) * if flower.is_plain() { 1.0 } else { 0.8 };
            let corner = size * Vec2::new(-0.5, 0.0);
            let petal = Sheet { source: Source::FallenPetal(index), mask: first_mask, corner, size, ..card };
            anatomy.sheets.push(card);
            anatomy.sheets.extend((flower.shape.falls > 0).then_some(petal));
            paint += flower.whorls.len() + 1;
        }
        if let (Some(bloom), Some(sheet)) =
            (meshes.leaf, anatomy.sheets.first_mut().filter(|_| !file.leaves.is_empty()))
        {
            let (source, whorls) =
                (std::mem::replace(&mut sheet.source, Source::Replaced), vec![(0, sheet.paint, true)]);
            anatomy.heads.push(HeadKind { source, bloom, whorls, sepal_paint: sheet.paint, card: None });
        }
        for index in (0..file.leaves.len()).filter(|&index| file.leaves[index].shape.falls > 0) {
            anatomy.sheets.push(Sheet { source: Source::FallenLeaf(index), ..anatomy.sheets[index] });
            let litter = Sheet { source: Source::Litter(index), ..anatomy.sheets[index] };
            anatomy.sheets.extend(file.leaves[index].shape.in_season.map(|_| litter));
        }
        anatomy
    }

    /// A flat one, with a mask of its own.
    fn sheet(&mut self, source: Source, paint: usize, mask: Mask, length: f32) -> Sheet {
        let (corner, size, area) = (mask.corner, mask.size, mask.cover * mask.size.element_product());
        self.masks.push(mask);
        let (mask, typical) = (self.masks.len() - 1, [area * length * length, length, 0.0]);
        Sheet {
            source,
            mask,
            paint,
            corner,
            size,
            fold: 0.0,
            coil: 1.0,
            wave: 0.0,
            color_variety: 0.0,
            typical,
        }
    }

    pub fn paint_count(&self) -> usize {
        self.leaf_paint(self.file.leaves.len())
            + self.file.flowers.iter().map(|flower| flower.whorls.len() + 1).sum::<usize>()
    }

    pub(crate) fn leaf_paint(&self, leaf: usize) -> usize {
        self.file.axes.len() + leaf
    }
}

impl Sheet {
    /// How far any part is from its base, as a share of its length.
    pub fn reach(&self) -> f32 {
        self.corner.abs().max((self.corner + self.size).abs()).length()
    }

    pub fn falls(&self) -> bool {
        matches!(self.source, Source::FallenLeaf(_) | Source::FallenPetal(_) | Source::Litter(_))
    }
}

impl HeadKind {
    /// A vertex's mask and paint, and whether it stays when petals fall.
    pub fn finish_of(&self, vertex: &BloomVertex) -> (usize, usize, bool) {
        let (mask, paint, stays) = self.whorls[usize::from(vertex.whorl)];
        if vertex.is_sepal { (mask, self.sepal_paint, true) } else { (mask, paint, stays) }
    }
}
