//! Wild flowers, in drifts among the grass.

use glam::{DVec2, Vec2, Vec3Swizzles};

use super::Meadow;
use crate::Looping;
use crate::ground::Ground;
use crate::math::noise::Lattice;
use crate::math::random::{Purpose, Stream};
use crate::plant::{Bed, Listing, Nursery, Species};

/// About the width of a drift, in metres.
const DRIFT: f64 = 3.5;
const TRIES: usize = 24;

impl Meadow {
    /// Without bounds, they lie round `middle`. One that finds no grass to stand in is left out.
    pub(crate) fn add_wild_flowers(
        &self,
        bed: &mut Bed,
        ground: &Ground,
        middle: DVec2,
        nursery: &Nursery,
        (seed, looping): (u32, Looping),
    ) {
        let settings = &self.settings;
        for (kind, wild) in (0..).zip(&settings.flowers) {
            let random = &mut Stream::new(seed, Purpose::WildFlowers, kind);
            let species = Species::grow(
                nursery.anatomy(&wild.plant, seed),
                Listing::Wild("wild flowers"),
                wild.count as usize,
                seed,
                looping,
            );
            let own = species.specimens.iter().map(|specimen| specimen.height).sum::<f32>()
                / species.specimens.len() as f32;
            let height = wild.height.unwrap_or(own.max(1.15 * settings.height[1]));
            let drifts = Lattice::new(DVec2::splat(DRIFT), random.bits());
            let site = |_| {
                let random = &mut random.fork();
                let point = (0..TRIES).find_map(|_| {
                    let point = match settings.bounds {
                        Some(area) => {
                            let share = Vec2::new(random.unit(), random.unit()).as_dvec2();
                            DVec2::from(area.min) * (1.0 - share) + DVec2::from(area.max) * share
                        }
                        None => {
                            middle + (random.direction() * (0.5 * settings.size * random.unit())).as_dvec2()
                        }
                    };
                    let grass =
                        self.lushness(ground, point) * self.density.as_ref().map_or(1.0, |map| map.at(point));
                    let chance = grass * crate::smoothstep(-0.05, 0.35, drifts.sample(point));
                    (random.unit() < chance && ground.room(point) > 0.5 * settings.height[0]).then_some(point)
                })?;
                Some((
                    point.extend(ground.height(point).into()).xzy(),
                    height / own * random.between(0.8, 1.15),
                ))
            };
            let sites: Vec<_> = (0..wild.count).filter_map(site).collect();
            bed.add_wild(species, &sites, 0.3, random);
        }
    }
}
