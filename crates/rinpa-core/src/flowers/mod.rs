//! The flower field. Every place that a plant will ever stand is chosen in advance, so that its state
//! at any time is a closed form, and a frame does no work for it on the CPU.

mod density;
mod life;
mod parts;
mod shed;
mod sow;
mod species;
mod stem;

use glam::{DVec2, Vec3};

pub use density::Density;
pub use life::{Calendar, Life, SITES, Stage};
pub(crate) use parts::anchored;
pub use shed::shed_vertex;
pub(crate) use species::Blooms;
pub use species::Species;
pub use stem::{Head, Stem};

use crate::Bounds;
use crate::bloom::MAX_REACH;
use crate::scene::FlowerSettings;
pub use crate::scene::species::Form;

#[derive(Clone, Debug, PartialEq)]
pub struct Flowers {
    pub settings: FlowerSettings,
    /// What lengths in the settings are multiplied by.
    pub scale: f32,
    /// Stems' roots are relative to this point.
    pub center: DVec2,
    pub density: Density,
    pub calendar: Calendar,
    pub species: Vec<Species>,
    pub plants: Vec<Plant>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plant {
    /// An index into [`Flowers::species`].
    pub species: usize,
    pub life: Life,
    /// What it is, and where, in each of its lives.
    pub sites: [Stem; SITES],
}

impl Flowers {
    /// The box round a plant in all its lives, relative to the centre, but for petals on the wing.
    pub fn standing_bounds(&self, plant: &Plant, max_push: f32) -> Bounds {
        let leaf = 1.5 * self.settings.leaf_size * self.scale;
        let boxed = |stem: &Stem| {
            let reach = stem.bow.length()
                + stem.length() * ((1.3 * self.settings.sway * max_push).min(stem::MOST_SWAY) + 0.1);
            let margin = reach + leaf.max(stem.head_radius * MAX_REACH);
            Bounds::from_iter([stem.root, stem.root + stem.tip]).padded(Vec3::splat(margin))
        };
        plant.sites.iter().map(boxed).fold(Bounds::EMPTY, Bounds::join)
    }

    /// The same, with wherever its petals may fly.
    pub fn bounds(&self, plant: &Plant, max_push: f32) -> Bounds {
        let longest = plant.sites.iter().map(Stem::length).fold(0.0, f32::max);
        self.standing_bounds(plant, max_push).padded(shed::reach(&self.settings.shed, max_push) * longest)
    }
}
