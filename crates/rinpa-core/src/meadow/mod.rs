//! Grass that is never stored: a blade is a function of its block's seed and its index.
//!
//! The ground is cut into cells and each cell into blocks of a few hundred blades. A frame lists the
//! blocks in view, so entering a cell costs nothing and a revisited one cannot differ.

mod blade;
mod detail;
mod layout;
mod wild;

use std::sync::Arc;

use glam::{DVec2, Vec3};

pub use blade::{Blade, PLUME_STRANDS};
pub use detail::{FINEST_LEVEL, mesh_level};
pub use layout::{Block, CullView, Layout, MAX_CELLS_PER_SIDE};

use crate::ground::{FloatMap, Ground};
use crate::math::noise::Lattice;
use crate::math::random::{Purpose, seed_for};
use crate::scene::MeadowSettings;
use crate::smoothstep;

/// The length and breadth of the bands of dry grass.
const BAND_SIZE: DVec2 = DVec2::new(16.0, 4.5);

#[derive(Clone, Debug, PartialEq)]
pub struct Meadow {
    pub settings: MeadowSettings,
    pub layout: Layout,
    pub clumps: Lattice,
    pub bands: Lattice,
    /// The share of blades that grow.
    pub density: Option<Arc<FloatMap>>,
}

impl Meadow {
    /// Texels along the side of a density map.
    pub(crate) const MAP_SIDE: usize = 512;

    pub(crate) fn new(settings: &MeadowSettings, seed: u32, density: Option<Arc<FloatMap>>) -> Self {
        let seed = |id: u32| seed_for(seed, Purpose::Meadow, id);
        Self {
            settings: settings.clone(),
            layout: Layout::new(settings, seed(0)),
            clumps: Lattice::new(DVec2::splat(settings.clump_size.into()), seed(1)),
            bands: Lattice::new(BAND_SIZE, seed(2)),
            density,
        }
    }

    /// The height that no blade exceeds.
    pub fn tallest(&self) -> f32 {
        let settings = &self.settings;
        let in_clump = 1.0 + (blade::TALLEST_CLUMP - 1.0) * settings.clumping;
        settings.height[1] * if settings.strays > 0.0 { blade::TALLEST_STRAY } else { in_clump }
    }

    /// From 0 on bare ground to 1 in the thick of the meadow.
    pub fn lushness(&self, ground: &Ground, point: DVec2) -> f32 {
        let past_clearing = ground.clearing.as_ref().map_or(1.0, |clearing| clearing.lushness.at(point));
        // The noise is spread nearly evenly from -0.5 to 0.5.
        let banded = || smoothstep(0.1, -0.16, self.bands.sample(point) + self.settings.bare - 0.5);
        if self.settings.bare > 0.0 { past_clearing * banded() } else { past_clearing }
    }

    /// Whether a block lies wholly in a clearing or a bare band, so that none of its blades grows.
    pub fn is_bare(&self, ground: &Ground, block: &Block) -> bool {
        const STEPS: u32 = 6;
        /// The most that the bands' noise changes across one of its cells.
        const STEEPEST: f64 = 2.0;
        let gather = f64::from(self.gather_reach());
        let (corner, size) = (block.corner - gather, self.layout.block_size().as_dvec2() + 2.0 * gather);
        let step = size / f64::from(STEPS);
        let slack = (STEEPEST * (step / BAND_SIZE).length() / 2.0) as f32;
        let is_in_band = |point| {
            self.settings.bare > 0.0 && self.bands.sample(point) + self.settings.bare - 0.5 > 0.1 + slack
        };
        let is_cleared = ground
            .clearing
            .as_ref()
            .is_some_and(|clearing| clearing.lushness.is_zero_within(corner, corner + size));
        let mut points = (0..=STEPS)
            .flat_map(|x| (0..=STEPS).map(move |z| corner + step * DVec2::new(x.into(), z.into())));
        is_cleared || points.all(is_in_band)
    }

    /// How far a root may be drawn out of its block, towards the middle of its clump.
    pub fn gather_reach(&self) -> f32 {
        blade::GATHER * self.settings.clumping * self.settings.clump_size
    }

    /// How far any part of a blade may be from its root, sideways and upwards, under a wind's strongest push.
    pub fn reach(&self, max_push: f32) -> Vec3 {
        let settings = &self.settings;
        let lean = settings.arch * blade::DEEPEST_ARCH + max_push * (1.0 + blade::FLUTTER * settings.flutter);
        let splay = if settings.strays > 0.0 { blade::SPLAY } else { 0.0 };
        let sideways = self.tallest() * (lean + splay) + 2.0 * settings.width;
        Vec3::new(sideways, self.tallest() * (1.0 + splay), sideways)
    }

    /// The first this many blades of each block may be the strands of plumes.
    pub fn stray_slots(&self) -> u32 {
        (self.strays_wanted() / PLUME_STRANDS as f32).ceil() as u32 * PLUME_STRANDS
    }

    /// The chance that a slot is used, in the clumps that have strays at all.
    pub fn stray_chance(&self) -> f32 {
        (self.strays_wanted() / self.stray_slots().max(1) as f32).min(1.0)
    }

    fn strays_wanted(&self) -> f32 {
        self.settings.strays * self.layout.most_in_block() as f32 / blade::STRAY_CLUMPS
    }
}
