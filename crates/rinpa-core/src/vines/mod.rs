//! Climbers over the hosts. Their wood is routed over a graph of the surface, their leaves are laid in drifts that owe
//! nothing to the wood, and all of it ends as a bed of ordinary plants. An artist's strokes are applied last, one by one.

mod air;
mod bridges;
mod canopy;
mod climber;
mod cling;
mod clump;
mod cover;
mod crevices;
mod drifts;
mod face;
mod foliage;
mod free;
pub(crate) mod graph;
mod guides;
mod harvest;
mod laying;
mod life;
mod parts;
mod riders;
mod roots;
mod route;
mod spray;
mod stations;
mod strand;
mod stroke_path;
mod stroke_wood;
mod strokes;
pub(crate) mod swirl;
mod tendrils;
mod tree;
mod trellis;
mod wood;
mod wrap;

use std::sync::Arc;

use glam::Vec3Swizzles;

pub use climber::MAX_VINE_ORGANS;
pub use guides::Guide;
pub use life::Life;
pub use parts::Unreached;
pub use riders::Riders;
pub use strand::{Knot, Shoot, Strand};

use self::canopy::Canopy;
use self::climber::{Climber, check_organs};
use self::clump::Clump;
use self::cover::Cover;
use self::drifts::Drifts;
use self::graph::Scaffold;
use self::trellis::Trellis;
use crate::Looping;
use crate::ground::Ground;
use crate::host::Host;
use crate::math::random::{Purpose, seed_for};
use crate::plant::{Bed, Nursery};
use crate::regions::Regions;
use crate::scene::{Scene, SceneError, VineSettings};

/// The most tendrils that are awake at once.
pub const MAX_TENDRILS: u32 = 5000;

/// Positions are relative to the host's.
#[derive(Clone, Debug, PartialEq)]
pub struct Vines {
    /// All that is drawn.
    pub bed: Bed,
    /// What grew by itself, before any stroke.
    pub wild: Arc<Wild>,
    history: History,
    climbers: Vec<(String, Climber)>,
}

/// What was there after each of the last few strokes, with its number, so that the next edit or an undo need not start again.
#[derive(Clone, Debug, Default)]
struct History(Vec<(usize, Arc<[Arc<Clump>]>)>);

impl History {
    /// Each may hold its own copy of all that a brush cleared through.
    const KEPT: usize = 12;
}

/// It only saves time, so it makes no vines differ.
impl PartialEq for History {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wild {
    pub vines: Vec<Vine>,
    pub unreached: Unreached,
    /// For each of the hosts, why it has none, if it should have some.
    pub(crate) shortfalls: Vec<Option<&'static str>>,
    clumps: Vec<Arc<Clump>>,
}

/// The wood of one vine.
#[derive(Clone, Debug, PartialEq)]
pub struct Vine {
    /// It lives through them in turn. In each, a parent comes before its branches.
    pub trees: Vec<Vec<Strand>>,
}

/// Everything that vines grow from.
#[derive(Clone, Copy)]
pub(crate) struct Plot<'a> {
    pub scene: &'a Scene,
    pub settings: &'a VineSettings,
    pub ground: &'a Ground,
    pub host: &'a Host,
    pub scaffold: &'a Scaffold,
    pub regions: &'a Regions,
}

impl Plot<'_> {
    fn looping(&self) -> Looping {
        Looping::of(self.scene)
    }
}

impl Vines {
    /// `earlier` grew from the same plot but for its strokes, and so many of those were the same.
    pub(crate) fn grow(
        plot: Plot,
        nursery: &Nursery,
        earlier: Option<(&Self, usize)>,
    ) -> Result<Self, SceneError> {
        let (names, strokes) = (plot.scene.climbers(), &plot.settings.strokes);
        let mut climbers: Vec<(String, Climber)> = Vec::new();
        let mut climber = |name: &str| {
            let name = Nursery::key(name);
            let known = climbers.iter().chain(earlier.iter().flat_map(|(old, _)| &old.climbers));
            let found = match known.into_iter().find(|(known, _)| known == name) {
                Some((_, climber)) => climber.clone(),
                None => Climber::new(nursery.climber(name, &plot.settings.species, plot.scene.seed)?),
            };
            if climbers.iter().all(|(known, _)| known != name) {
                climbers.push((name.into(), found.clone()));
            }
            Ok::<_, SceneError>(found)
        };
        let wild: Vec<_> = names.iter().map(|name| climber(name)).collect::<Result<_, _>>()?;
        let painted = strokes.iter().map(|stroke| climber(stroke.plant.as_deref().unwrap_or(names[0])));
        let painted: Vec<_> = painted.collect::<Result<_, _>>()?;
        let painted_organs =
            strokes.iter().zip(&painted).map(|(stroke, own)| strokes::organs(plot, stroke, own)).sum();
        check_organs(painted_organs)?;

        let (wild, mut history) = match earlier {
            Some((old, kept)) => (
                Arc::clone(&old.wild),
                old.history.0.iter().filter(|(stroke, _)| *stroke < kept).cloned().collect(),
            ),
            None => (Wild::grow(plot, &wild, painted_organs)?.into(), Vec::new()),
        };
        for number in history.last().map_or(0, |(last, _)| last + 1)..strokes.len() {
            let before = history.last().map_or(&wild.clumps[..], |(_, clumps)| clumps);
            history.push((number, strokes::apply(plot, &strokes[number], &painted[number], before).into()));
            history.drain(..history.len().saturating_sub(History::KEPT));
        }
        let clumps = history.last().map_or(&wild.clumps[..], |(_, clumps)| clumps);
        let bed = clump::bed(clumps, &climbers, plot.host.position.xz(), plot.looping());
        Ok(Self { bed, wild, history: History(history), climbers })
    }

    fn clumps(&self) -> &[Arc<Clump>] {
        self.history.0.last().map_or(&self.wild.clumps, |(_, clumps)| clumps)
    }

    /// How many tendrils or shoots are awake.
    pub fn count(&self) -> usize {
        self.wild.vines.iter().map(|vine| vine.trees[0].len()).sum()
    }
}

impl Wild {
    /// Everything is planned before anything grows, so that too much costs little to refuse.
    fn grow(plot: Plot, climbers: &[Climber], mut organs: f32) -> Result<Self, SceneError> {
        let settings = plot.settings;
        let trellises: Vec<_> =
            plot.scaffold.graphs.iter().map(|graph| Trellis::new(plot, graph, &climbers[0])).collect();
        let mut wild = Self { unreached: Unreached::of(&trellises), ..Self::default() };
        let shares: Vec<_> = trellises.iter().map(tendrils::share).collect();
        let all: f32 = shares.iter().sum();
        let total = settings.count.map_or(all * tendrils::density(settings.coverage), |count| count as f32);
        let (mut plans, mut dealt, mut share) = (Vec::new(), 0, 0.0);
        for (index, trellis) in trellises.iter().enumerate().filter(|_| total > 0.0) {
            let seed = |which: usize| seed_for(plot.scene.seed, Purpose::Vine, (16 * index + which) as u32);
            for (number, cover) in Cover::of_each(trellis, climbers, seed(15)).into_iter().enumerate() {
                share += shares[index] / climbers.len() as f32;
                let count = (total.min(MAX_TENDRILS as f32) * (share / all)).round() as usize - dealt;
                dealt += count;
                let (own, seed) = (trellis.with(&climbers[number]), seed(number));
                let most = MAX_TENDRILS as usize / (trellises.len() * climbers.len());
                let quota = settings.count.map_or(0..=most, |_| count..=count);
                let drifts = cover.map(|cover| Drifts::plan(&own, cover, quota, seed));
                organs += drifts.as_ref().map_or(tendrils::organs(&own, count), |drifts| drifts.organs(&own));
                plans.push((index, own, drifts, count, seed));
            }
        }
        check_organs(organs)?;

        let mut canopies: Vec<_> =
            trellises.iter().map(|trellis| Canopy::for_all(trellis, climbers)).collect();
        let mut has_vines = vec![false; plot.scaffold.weights.len()];
        for (index, trellis, drifts, count, seed) in plans {
            let first = wild.vines.len();
            match drifts {
                Some(drifts) => drifts.grow(trellis, &mut canopies[index], &mut wild),
                None => tendrils::grow(&trellis, count, seed, &canopies[index], &mut wild),
            }
            for strand in wild.vines[first..].iter().flat_map(|vine| vine.trees.iter().flatten()) {
                has_vines[strand.knots[strand.hitch].attachment.mesh()] = true;
            }
        }
        let shortfall = |member| parts::shortfall(member, &trellises, &has_vines);
        wild.shortfalls = plot.host.members.iter().map(shortfall).collect();
        Ok(wild)
    }
}
