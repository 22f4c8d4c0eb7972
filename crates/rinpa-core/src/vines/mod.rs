//! Vines over the hosts. Each has a few trees grown in advance, and lives through them in turn, so its
//! state at any time is one tree and one front.

mod air;
mod bridges;
mod cling;
mod face;
mod foliage;
mod graph;
mod guides;
mod life;
mod parts;
mod roots;
mod route;
mod shape;
mod stations;
mod swirl;
mod tree;
mod trellis;
mod wrap;

use glam::Vec3;

pub use guides::Guide;
pub use life::{Life, Stage};
pub use parts::Unreached;
pub use shape::{Front, Span};

use self::foliage::Foliage;
use self::route::Router;
use self::stations::Stations;
use self::swirl::Swirl;
use self::tree::Grower;
use self::trellis::Trellis;
use crate::Looping;
use crate::ground::Ground;
use crate::host::surface::SurfacePoint;
use crate::host::{Host, UnknownPart};
use crate::math::random::{Purpose, Stream, seed_for};
use crate::plant::Species;
use crate::scene::VineSettings;

/// Trees that each vine lives through.
pub const TREES: usize = 3;

/// The most tendrils that are awake at once.
pub const MAX_TENDRILS: u32 = 5000;

/// The most vines on hosts that touch one another.
pub const MOST_VINES_TOGETHER: usize = 10;

/// The widest gap that vines cross in a model unless its scene says, as a share of its size.
const USUAL_BRIDGE: f32 = 0.15;

/// Positions are relative to the host's.
#[derive(Clone, Debug, PartialEq)]
pub struct Vines {
    pub vines: Vec<Vine>,
    pub species: Species,
    pub unreached: Unreached,
    /// For each of the hosts, why it has none, if it should have some.
    pub(crate) shortfalls: Vec<Option<&'static str>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Vine {
    pub life: Life,
    /// The size of what it grows on.
    pub size: f32,
    pub trees: [Tree; TREES],
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tree {
    /// One for each tendril. A parent comes before its branches.
    pub strands: Vec<Strand>,
    pub leaves: Vec<Leaf>,
    pub blossoms: Vec<Blossom>,
    /// From the ground to the farthest tip.
    pub length: f32,
}

/// A route from the ground or from another strand, then a wrap.
#[derive(Clone, Debug, PartialEq)]
pub struct Strand {
    /// The strand and the knot that its first knot is on.
    pub parent: Option<(usize, usize)>,
    pub knots: Vec<Knot>,
    /// The knot at which the wrap begins.
    pub hitch: usize,
    pub guide: Guide,
    station: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knot {
    pub position: Vec3,
    pub radius: f32,
    /// From the ground, along the wood.
    pub distance: f32,
    /// The nearest point of the host, or the last that was near.
    pub attachment: SurfacePoint,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Leaf {
    pub base: Vec3,
    pub distance: f32,
    /// From its base to its tip.
    pub axis: Vec3,
    pub seed: u32,
    pub face: Vec3,
    pub attachment: SurfacePoint,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Blossom {
    pub base: Vec3,
    pub distance: f32,
    pub facing: Vec3,
    pub radius: f32,
    pub seed: u32,
    pub attachment: SurfacePoint,
}

impl Vine {
    pub fn front(&self, stage: &Stage) -> Front {
        let wake = 0.09 * self.size;
        Front { distance: stage.grown * (self.trees[stage.tree].length + 2.0 * wake), wake }
    }
}

impl Vines {
    pub(crate) fn grow(
        settings: &VineSettings,
        seed: u32,
        looping: Looping,
        ground: &Ground,
        host: &Host,
        species: Species,
    ) -> Result<Self, UnknownPart> {
        let flower_size = species.anatomy.file.heading.field.size;
        let weights = parts::weights(host)?;
        let trellises: Vec<_> = parts::clusters(host, settings.bridge.unwrap_or(USUAL_BRIDGE))
            .into_iter()
            .map(|bounds| Trellis::new(settings, host, ground, &weights, bounds))
            .collect();
        let stations: Vec<_> = trellises
            .iter()
            .map(|trellis| Stations::new(trellis, seed_for(seed, Purpose::Vine, 0)))
            .collect();
        let shares: Vec<_> =
            trellises.iter().zip(&stations).map(|(trellis, stations)| stations.share(trellis)).collect();
        let all: f32 = shares.iter().sum();
        let total = settings
            .count
            .map_or(all * stations::density(settings.coverage), |count| count as f32)
            .min(MAX_TENDRILS as f32);

        let (mut vines, mut dealt, mut share) = (Vec::new(), 0, 0.0);
        let mut has_tendrils = vec![false; weights.len()];
        for (index, (trellis, stations)) in (0..).zip(trellises.iter().zip(&stations)) {
            share += shares[index as usize];
            let count = (total * (share / all)).round() as usize - dealt;
            dealt += count;
            let random = |which: usize| Stream::new(seed, Purpose::Vine, 1 + 16 * index + which as u32);
            let mut lives =
                crate::util::parallel::map(std::array::from_fn::<_, TREES, _>(random), |mut random| {
                    grow_trees(trellis, stations, count, flower_size, &mut random).into_iter()
                });
            for strand in lives.iter().flat_map(|trees| trees.as_slice()).flat_map(|tree| &tree.strands) {
                has_tendrils[trellis.graph.nodes[strand.station].attachment.mesh()] = true;
            }
            let (mut random, many) = (random(TREES), lives[0].len());
            vines.extend((0..many).map(|vine| Vine {
                life: Life::new(
                    &settings.life,
                    looping,
                    (vine * 7 % MOST_VINES_TOGETHER) as f32 / MOST_VINES_TOGETHER as f32,
                    &mut random,
                ),
                size: trellis.size,
                trees: lives.each_mut().map(|trees| trees.next().unwrap_or_default()),
            }));
        }
        let shortfalls =
            host.members.iter().map(|member| parts::shortfall(member, &trellises, &has_tendrils)).collect();
        Ok(Self { vines, species, unreached: Unreached::of(&trellises), shortfalls })
    }

    /// How many tendrils are awake.
    pub fn count(&self) -> usize {
        self.vines.iter().map(|vine| vine.trees[0].strands.len()).sum()
    }
}

/// One tree for each vine on a trellis, with `count` tendrils among them.
fn grow_trees(
    trellis: &Trellis,
    stations: &Stations,
    count: usize,
    flower_size: f32,
    random: &mut Stream,
) -> Vec<Tree> {
    const TENDRILS_ON_A_VINE: usize = 18;
    if count == 0 {
        return Vec::new();
    }
    let wobble = Swirl { cell: 0.07 * trellis.size, seed: random.bits() };
    let mut grower = Grower { trellis, router: Router::new(trellis), wobble };
    let vines = count.div_ceil(TENDRILS_ON_A_VINE).min(MOST_VINES_TOGETHER);
    let mut foliage = Foliage::new(trellis, &stations.lushness, flower_size);
    let groups = stations::gather(trellis, stations.pick(count, random), vines);
    let tree = |group: Vec<usize>| {
        // Leaves draw from a stream of their own, so that changing them does not move the wood.
        let (mut leafy, (strands, curves)) = (random.fork(), grower.grow(group, random));
        strands
            .iter()
            .zip(&curves)
            .for_each(|(strand, curve)| foliage.dress(strand, curve, &mut leafy.fork()));
        let length =
            strands.iter().flat_map(|strand| &strand.knots).map(|knot| knot.distance).fold(0.0, f32::max);
        Tree {
            strands,
            leaves: std::mem::take(&mut foliage.leaves),
            blossoms: std::mem::take(&mut foliage.blossoms),
            length,
        }
    };
    groups.into_iter().map(tree).collect()
}
