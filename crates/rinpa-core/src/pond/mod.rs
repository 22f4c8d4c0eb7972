//! The pond: what lies still or moves in closed form is grown here, and [`PondLife`] holds the rest.
//!
//! Places are relative to the pond's middle, and heights to the water's surface.

pub mod floating;
mod grid;
pub mod koi;
mod life;
pub mod lotus;
mod outline;
pub mod pad;
pub mod petals;
mod pointer;
mod rafts;
pub mod ripples;
mod shore;
pub mod stones;
pub mod treats;

use glam::{DVec2, Vec2};

pub use self::life::PondLife;
pub(crate) use self::outline::is_simple;
pub use self::rafts::{Floater, Kind, Raft};
pub use self::shore::Shore;
use crate::Rhythm;
use crate::host::Host;
use crate::scene::{PondSettings, PondStyle};

/// The seconds in one step of the simulation.
pub const STEP: f32 = 1.0 / 60.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Pond {
    /// With its scripts in order of time.
    pub settings: PondSettings,
    pub shore: Shore,
    pub stones: Vec<stones::Stone>,
    pub rafts: Vec<Raft>,
    pub koi: Vec<koi::Koi>,
}

impl Pond {
    pub(crate) fn grow(settings: &PondSettings, seed: u32, rhythm: Rhythm, host: Option<&Host>) -> Self {
        let mut settings = settings.clone();
        crate::sort_by_number(&mut settings.treats, |cue| cue.time);
        crate::sort_by_number(&mut settings.pointer, |cue| cue.time);
        let mut shore = Shore::new(&settings, seed);
        if let Some((host, gap)) = host.zip(settings.gap) {
            shore.keep_beside(host, gap);
        }
        let stones = stones::set(&shore, settings.stones, seed);
        shore.mark(&stones);
        Self {
            rafts: rafts::gather(&settings, seed, &shore),
            koi: koi::breed(&settings, seed, rhythm),
            settings,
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
        self.settings.style == PondStyle::Ink
    }

    /// A place on the ground, relative to the pond's middle.
    fn local(&self, point: impl Into<DVec2>) -> Vec2 {
        self.shore.local(point.into())
    }
}
