//! The pond: what lies still or moves in closed form is grown here, and [`Simulation`] holds the rest.
//!
//! Places are relative to the pond's middle, and heights to the water's surface.

pub mod floating;
mod grid;
pub mod koi;
pub mod lotus;
mod margin;
mod outline;
pub mod pad;
pub mod petals;
mod pointer;
mod rafts;
pub mod ripples;
mod shore;
mod simulation;
pub mod stones;
pub mod treats;

use glam::{DVec2, Vec2};
use ordered_float::OrderedFloat;

pub(crate) use self::outline::is_simple;
pub use self::rafts::{Floater, Kind, Raft};
pub use self::shore::Shore;
pub use self::simulation::Simulation;
use crate::Looping;
use crate::host::Host;
use crate::scene::{PondSettings, PondStyle};

/// The seconds in one step of the simulation.
pub const STEP: f32 = 1.0 / 60.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Pond {
    /// With its scripts in order of time.
    pub settings: PondSettings,
    pub seed: u32,
    pub shore: Shore,
    pub stones: Vec<stones::Stone>,
    pub rafts: Vec<Raft>,
    pub koi: Vec<koi::Koi>,
}

impl Pond {
    /// `height_at` is that of ground which is not levelled for it.
    pub(crate) fn grow(
        settings: &PondSettings,
        seed: u32,
        looping: Looping,
        host: Option<&Host>,
        height_at: &dyn Fn(DVec2) -> f32,
    ) -> Self {
        let mut settings = settings.clone();
        settings.treats.sort_by_cached_key(|cue| OrderedFloat(cue.time));
        settings.pointer.sort_by_cached_key(|cue| OrderedFloat(cue.time));
        let mut shore = Shore::beside(&settings, seed, host);
        let heights = shore.outline.iter().map(|corner| height_at(shore.center + corner.as_dvec2()));
        shore.base = heights.fold(f32::MIN, f32::max);
        let stones = stones::set(&shore, settings.stones, seed);
        shore.mark(&stones);
        Self {
            rafts: rafts::gather(&settings, seed, &shore),
            koi: koi::breed(&settings, seed, looping),
            settings,
            seed,
            shore,
            stones,
        }
    }

    pub fn floaters(&self) -> impl Iterator<Item = &Floater> {
        self.rafts.iter().flat_map(|raft| &raft.floaters)
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.floaters().filter(|floater| floater.kind == kind).count()
    }

    pub fn is_inked(&self) -> bool {
        self.settings.style != PondStyle::Toon
    }

    pub fn is_flat(&self) -> bool {
        self.settings.style == PondStyle::Flat
    }

    /// A place on the ground, relative to the pond's middle.
    fn local(&self, point: impl Into<DVec2>) -> Vec2 {
        self.shore.local(point.into())
    }
}
