//! The flower field. Every place that a plant will ever stand is chosen in advance, so that its state
//! at any time is a closed form.

mod density;
mod parts;
mod sow;

pub use density::Density;
pub(crate) use parts::anchored;

use crate::plant::Bed;
use crate::scene::FlowerSettings;

#[derive(Clone, Debug, PartialEq)]
pub struct Flowers {
    pub settings: FlowerSettings,
    /// What lengths in the settings are multiplied by.
    pub scale: f32,
    pub density: Density,
    pub bed: Bed,
}
