//! Where pads and lotuses lie: packed in rafts, each with water to spare so that none can touch another.

use glam::Vec2;

use super::grid::Grid;
use super::{Shore, stones};
use crate::math::random::{Purpose, Stream};
use crate::scene::PondSettings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Pad,
    Lotus,
}

/// Plants that drift as one.
#[derive(Clone, Debug, PartialEq)]
pub struct Raft {
    pub middle: Vec2,
    /// Its plants lie within this distance of its middle.
    pub radius: f32,
    pub floaters: Vec<Floater>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Floater {
    pub kind: Kind,
    pub home: Vec2,
    pub radius: f32,
    /// How far it may stray from its place in the raft.
    pub slack: f32,
    /// The growth at which it is full size.
    pub age: f32,
    pub seed: u32,
}

impl Floater {
    /// The distance between their middles at which two plants touch. Petals may overhang a pad.
    pub fn touches_at(&self, other: &Self) -> f32 {
        const FOOT: f32 = 0.45;
        let reach =
            |plant: &Self| if plant.kind == Kind::Lotus && self.kind != other.kind { FOOT } else { 1.0 };
        self.radius * reach(self) + other.radius * reach(other)
    }
}

struct Packing<'a> {
    shore: &'a Shore,
    /// The farthest that a raft drifts.
    drift: f32,
    /// The radius of the water that is kept open in the middle.
    clearing: f32,
    grid: Grid,
    /// Each with its raft.
    placed: Vec<(Floater, usize)>,
}

pub(super) fn gather(settings: &PondSettings, seed: u32, shore: &Shore) -> Vec<Raft> {
    let mut random = Stream::new(seed, Purpose::Raft, 0);
    // They spiral outwards from a diagonal, where a picture of any shape shows the first.
    let ([inner, outer], first_turn) = (settings.raft_ring, 0.125 + 0.25 * (random.bits() % 4) as f32);
    let sense = random.signed(1.0).signum();
    let raft = |index: u32| {
        let share = index as f32 / (settings.rafts as f32 - 1.0).max(1.0);
        let out = (inner * inner + (outer * outer - inner * inner) * share).sqrt();
        let turns =
            first_turn + sense * 0.381_966 * index as f32 + random.signed(0.15) / settings.rafts as f32;
        Raft { middle: shore.towards(turns, out), radius: 0.0, floaters: Vec::new() }
    };
    let mut rafts: Vec<_> = (0..settings.rafts).map(raft).collect();

    let drift = settings.drift;
    let largest = settings.pad_radius[1].max(settings.lotus_radius[1]);
    let total = settings.pads + settings.lotuses;
    let grid = Grid::new(2.0 * largest * (1.0 + SLACK) + drift, total as usize);
    let mut packing =
        Packing { shore, drift, clearing: 0.8 * inner * shore.widest, grid, placed: Vec::new() };
    // Each raft starts with two pads, so that its lotuses stand among them.
    let early = settings.pads.min(2 * settings.rafts);
    let mut misses = 0;
    for index in 0..total {
        let mut random = Stream::new(seed, Purpose::Floater, index);
        let is_lotus = (early..early + settings.lotuses).contains(&index);
        let (kind, [least, most]) =
            if is_lotus { (Kind::Lotus, settings.lotus_radius) } else { (Kind::Pad, settings.pad_radius) };
        // Late pads are smaller, and go more often to some rafts than to others.
        let lateness = index as f32 / total as f32;
        let size = libm::powf(random.unit(), if is_lotus { 1.0 } else { 0.4 + 2.2 * lateness });
        let raft = match index < early + settings.lotuses {
            true => index as usize % rafts.len(),
            false => ((libm::powf(random.unit(), 1.9) * rafts.len() as f32) as usize + 1) % rafts.len(),
        };
        let radius = least + (most - least) * size;
        let age = 0.15 + 0.85 * lateness;
        let floater =
            Floater { kind, home: Vec2::ZERO, radius, slack: SLACK * radius, age, seed: random.bits() };
        // Once the pond is full, the rest are given up quickly.
        let tries = if misses < 50 { 40 } else { 1 };
        let choices =
            [0, 1, 2, 3, 4].map(|other| (raft + other * (1 + floater.seed as usize % 97)) % rafts.len());
        let found = choices
            .into_iter()
            .find_map(|raft| Some((packing.place(floater, raft, &rafts[raft], tries, &mut random)?, raft)));
        match found {
            Some((floater, raft)) => {
                let raft = &mut rafts[raft];
                raft.radius = raft.radius.max(floater.home.distance(raft.middle) + radius);
                raft.floaters.push(floater);
                misses = 0;
            }
            None => misses += 1,
        }
    }
    rafts.retain(|raft| !raft.floaters.is_empty());
    rafts
}

/// A plant's slack, as a share of its radius.
const SLACK: f32 = 0.07;

impl Packing<'_> {
    /// Of a few free places beside the raft's other plants, takes the nearest to its middle.
    fn place(
        &mut self,
        floater: Floater,
        index: usize,
        raft: &Raft,
        tries: u32,
        random: &mut Stream,
    ) -> Option<Floater> {
        const STRAYS: f32 = 0.12;
        let is_stray = floater.kind == Kind::Pad && raft.floaters.len() > 3 && random.unit() < STRAYS;
        let candidate = |tried: u32| {
            let home = match raft.floaters.get(random.bits() as usize % raft.floaters.len().max(1)) {
                Some(beside) if tried < tries / 2 => {
                    let gap = if is_stray { random.between(0.8, 2.5) * floater.radius } else { 1e-4 };
                    let apart = floater.touches_at(beside) + floater.slack + beside.slack + gap;
                    beside.home + random.direction() * apart
                }
                _ => raft.middle + random.in_disc() * (raft.radius + 0.3 * floater.radius * tried as f32),
            };
            Floater { home, ..floater }
        };
        let choices = (0..tries).map(candidate).filter(|floater| self.fits(floater, index));
        let from_middle = |floater: &Floater| floater.home.distance(raft.middle);
        let best = choices
            .take(if is_stray { 1 } else { 3 })
            .min_by(|a, b| from_middle(a).total_cmp(&from_middle(b)))?;
        self.grid.insert(best.home);
        self.placed.push((best, index));
        Some(best)
    }

    fn fits(&self, floater: &Floater, raft: usize) -> bool {
        self.shore.inside(floater.home) > floater.radius + floater.slack + self.drift + stones::INTRUSION
            && floater.home.distance(self.shore.heart) >= self.clearing + floater.radius.min(self.clearing)
            && self.grid.near(floater.home).all(|index| {
                let (other, other_raft) = &self.placed[index];
                let drift = if *other_raft == raft { 0.0 } else { self.drift };
                floater.home.distance(other.home)
                    >= floater.touches_at(other) + floater.slack + other.slack + drift
            })
    }
}
