//! What vines need to know of a climber's file, worked out once.

use std::sync::Arc;

use glam::Vec3;

use super::graph::Graph;
use crate::plant::file::{Habit, Placement};
use crate::plant::{Anatomy, Borne, Mask, Ring, Specimen};
use crate::scene::{SceneError, VineSettings};

/// The most leaves, flowers and pieces of wood in all of a scene's vines.
pub const MAX_VINE_ORGANS: u32 = 1_000_000;

/// How many of an organ dart throwing leaves on a square as wide as their least distance.
const PACKING: f32 = 0.62;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Climber {
    pub anatomy: Arc<Anatomy>,
    /// For each of its leaves.
    pub blades: Vec<Blade>,
    pub bearings: Vec<Bearing>,
}

/// A leaf as a disc, in shares of its length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Blade {
    /// How far along it the disc's middle is.
    pub middle: f32,
    pub radius: f32,
    pub half_width: f32,
}

/// An organ that grows straight from the wood or the drifts, and not from another axis.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Bearing {
    pub organ: Borne,
    pub place: Placement,
    pub is_on_wood: bool,
    pub has_flowers: bool,
    /// In one of it, with all that it bears.
    organs: f32,
}

pub(super) fn check_organs(organs: f32) -> Result<(), SceneError> {
    let error = || {
        SceneError::plain(format!(
            "the vines would have about {} leaves, flowers and pieces of wood, and the limit is {MAX_VINE_ORGANS}: raise \
             `vines.leaf_length`, or lower `vines.coverage`, `vines.leaves` or `vines.flowers`",
            (organs / 1000.0) as u64 * 1000
        ))
    };
    (organs <= MAX_VINE_ORGANS as f32).then_some(()).ok_or_else(error)
}

impl Climber {
    pub fn new(anatomy: Anatomy) -> Self {
        let file = &anatomy.file;
        let axes = file
            .axes
            .iter()
            .enumerate()
            .skip(1)
            .map(|(index, own)| (Borne::Axis(index), &own.place, &own.parents));
        let leaves =
            file.leaves.iter().enumerate().map(|(index, own)| (Borne::Leaf(index), &own.place, &own.parents));
        let flowers = file
            .flowers
            .iter()
            .enumerate()
            .map(|(index, own)| (Borne::Flower(index), &own.place, &own.parents));
        let mut bearings = Vec::new();
        for (organ, place, parents) in leaves.chain(axes).chain(flowers) {
            let is_on_wood = parents.contains(&0);
            if is_on_wood || place.cover.is_some() {
                let ring =
                    Ring { position: Vec3::Y * 1000.0, tangent: Vec3::X, radius: 1.0, ..Ring::default() };
                let sample = Specimen::sprig(&anatomy, organ, ring, 0, &|_| true);
                let has_flowers = sample.florets.iter().take(file.flowers.len()).any(|all| !all.is_empty());
                let organs = sample.organ_count().max(1) as f32;
                bearings.push(Bearing { organ, place: place.clone(), is_on_wood, has_flowers, organs });
            }
        }
        let blades =
            anatomy.sheets[..file.leaves.len()].iter().map(|sheet| Blade::of(&anatomy.masks[sheet.mask]));
        Self { blades: blades.collect(), bearings, anatomy: anatomy.into() }
    }

    pub fn habit(&self) -> &Habit {
        &self.anatomy.file.heading.climb
    }

    /// What its file's lengths are multiplied by on a host.
    pub fn scale(&self, settings: &VineSettings, graph: &Graph) -> f32 {
        // Drifts of full-sized leaves would swallow a slender thing, such as a horse.
        let area = graph.nodes.len() as f32 * (graph.spacing / graph.size).powi(2);
        let size = graph.size
            * if self.habit().drifts > 0.0 { libm::powf(area / 1.7, 0.33).clamp(0.62, 1.0) } else { 1.0 };
        let usual = (self.habit().leaf * size).min(graph.letter.map_or(f32::MAX, |letter| 0.23 * letter));
        settings.leaf_length.unwrap_or(usual) / self.anatomy.file.leaf_length()
    }

    /// About how many organs it has on so much drift and so much young wood, each measured at its file's scale.
    pub fn organs(&self, settings: &VineSettings, area: f32, length: f32, shoots: f32) -> f32 {
        let count = |bearing: &Bearing| {
            let Placement { spacing, count, chance, .. } = bearing.place;
            let spread =
                bearing.cover_spacing(settings).map_or(0.0, |least| PACKING * area / (least * least));
            let nodes = spacing.map_or(shoots * count.most(), |spacing| length / spacing);
            let along = nodes * bearing.abundance(settings) * f32::from(bearing.is_on_wood);
            (spread + along) * chance * bearing.organs
        };
        self.bearings.iter().map(count).sum()
    }
}

impl Bearing {
    /// What the scene's `leaves` or `flowers` multiplies its number by.
    pub fn abundance(&self, settings: &VineSettings) -> f32 {
        if self.has_flowers {
            settings.flowers / VineSettings::USUAL_FLOWERS
        } else {
            settings.leaves / VineSettings::USUAL_LEAVES
        }
    }

    /// The least distance between two of it in a drift, at its file's scale. `None` if drifts have none.
    pub fn cover_spacing(&self, settings: &VineSettings) -> Option<f32> {
        let size = if matches!(self.organ, Borne::Leaf(_)) { settings.leaf_size } else { 1.0 };
        let abundance = self.abundance(settings);
        self.place.cover.filter(|_| abundance > 0.0).map(|cover| cover * size / abundance.sqrt())
    }
}

impl Blade {
    fn of(mask: &Mask) -> Self {
        let (mut count, mut rows) = (1e-3, 0.0);
        for (row, texels) in mask.texels.chunks(Mask::SIDE).enumerate() {
            let inside = texels.iter().filter(|texel| texel[0] > 0.0).count() as f32;
            (count, rows) = (count + inside, rows + inside * row as f32);
        }
        let area = mask.cover * mask.size.element_product();
        Self {
            middle: mask.corner.y + mask.size.y * rows / count / Mask::SIDE as f32,
            radius: 1.08 * (area / std::f32::consts::PI).sqrt(),
            half_width: 0.45 * mask.size.x,
        }
    }
}
