//! Plants, from the file that lists their organs to where each organ is at one moment.
//!
//! A [`PlantFile`] is baked once into an [`Anatomy`], from which [`Specimen`]s grow. A [`Stem`] stands one specimen in a
//! [`Bed`], and a [`Pose`] places its organs for a time and a wind.

mod anatomy;
mod axis;
mod bed;
mod crowding;
pub mod file;
mod grow;
mod herbarium;
mod life;
mod mask;
mod model;
mod nodes;
mod nursery;
mod occlusion;
mod outline;
mod paint;
mod pose;
mod shed;
mod species;
mod specimen;
mod stem;
mod training;
mod year;

pub use anatomy::{Anatomy, HeadKind, Meshes, Sheet, Source};
pub use bed::{Bed, Lifespan, Plant};
pub use file::{PlantFile, PlantKind};
pub(crate) use grow::Borne;
pub use herbarium::{CLIMBERS, built_in_name, nearest_plant, plant, plant_aliases, plant_names};
pub use life::{Calendar, Life, SITES, Stage};
pub use mask::Mask;
pub(crate) use nursery::{MARGINALS, Nursery};
pub use occlusion::Occlusion;
pub(crate) use outline::Profile;
pub use paint::Paint;
pub(crate) use pose::midrib;
pub use pose::{Head, Pose};
pub use shed::{Air, FallCycle, Falling, LoosePetal};
pub use species::{Listing, Species};
pub use specimen::{Attachment, Floret, Leaf, Ring, Segment, Specimen};
pub(crate) use stem::USUAL_SWAY;
pub use stem::{Scales, Stem};
pub(crate) use training::{Guide, Training};
pub use year::Presence;
