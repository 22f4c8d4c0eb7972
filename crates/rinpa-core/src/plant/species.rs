//! A kind of plant as one part of a scene grows it.

use std::sync::Arc;

use super::file::{Between, PlantFile};
use super::{Anatomy, Specimen};
use crate::Looping;
use crate::math::random::{Purpose, seed_for};
use crate::scene::SpeciesSettings;

/// Plants share specimens once there are so many, or they have so many organs among them. Each still bends its own way.
const MOST_SPECIMENS: usize = 48;
const MOST_ORGANS: usize = 100_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Species {
    pub anatomy: Arc<Anatomy>,
    pub specimens: Vec<Arc<Specimen>>,
    pub listing: Listing,
}

/// The part of the scene that names it, whose live keys paint it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Listing {
    /// An index into `flowers.species`.
    Field(usize),
    Vines,
    /// An index into `props`.
    Prop(usize),
    /// No key paints it. This says what it is, as "reeds" does.
    Wild(&'static str),
}

impl Species {
    /// With specimens enough for `count` plants.
    pub fn grow(anatomy: Arc<Anatomy>, listing: Listing, count: usize, seed: u32, looping: Looping) -> Self {
        let (mut specimens, mut organs) = (Vec::new(), 0);
        while specimens.len() < count.clamp(1, MOST_SPECIMENS) && organs < MOST_ORGANS {
            let specimen =
                Specimen::grow(&anatomy, Self::specimen_seed(seed, specimens.len()), looping, None);
            organs += specimen.organ_count();
            specimens.push(specimen.into());
        }
        Self { anatomy, specimens, listing }
    }

    pub(crate) fn specimen_seed(seed: u32, specimen: usize) -> u32 {
        seed_for(seed, Purpose::Specimen, specimen as u32)
    }
}

impl PlantFile {
    /// Of its first leaf, which a climber is scaled by.
    pub(crate) fn leaf_length(&self) -> f32 {
        self.leaves.first().map_or(0.1, |leaf| leaf.shape.length.at(0.5).max(1e-3))
    }

    /// The axes that bore only the others go too.
    pub(super) fn keep_first_flower(&mut self) {
        for axis in self.flowers.split_off(1).into_iter().flat_map(|flower| flower.parents) {
            let is_bare = !(self.axes.iter().any(|other| other.parents.contains(&axis))
                || self.leaves.iter().any(|leaf| leaf.parents.contains(&axis))
                || self.flowers[0].parents.contains(&axis));
            if is_bare {
                self.axes[axis].place.chance = 0.0;
            }
        }
    }

    /// With a species' keys in place of those of its first axis, leaf and whorl. `leaves` multiplies how many it has.
    pub fn changed_by(&self, settings: &SpeciesSettings, leaves: f32) -> Self {
        let mut file = self.clone();
        let set = |value: &mut f32, chosen: Option<f32>| *value = chosen.unwrap_or(*value);
        set(&mut file.heading.field.size, settings.size);
        set(&mut file.heading.field.bow, settings.bow);
        if let Some(axis) = file.axes.first_mut() {
            set(&mut axis.shape.taper, settings.taper);
            set(&mut axis.shape.flare, settings.flare);
        }
        if let Some(leaf) = file.leaves.first_mut() {
            set(&mut leaf.shape.width, settings.leaf_width);
            set(&mut leaf.shape.teeth, settings.leaf_teeth);
        }
        if let Some(flower) = file.flowers.first_mut() {
            flower.whorls[0].form.change(settings);
        }
        for place in file.leaves.iter_mut().map(|leaf| &mut leaf.place) {
            place.count = Between(place.count.0.map(|count| count * leaves));
            place.spacing = place.spacing.filter(|_| leaves > 0.0).map(|spacing| spacing / leaves);
        }
        file
    }
}
