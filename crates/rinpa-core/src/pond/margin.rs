//! Reeds and irises, which stand in the shallows.

use glam::{DVec2, DVec3, Vec2, Vec3Swizzles};
use ordered_float::OrderedFloat;

use super::{Pond, Shore};
use crate::Looping;
use crate::host::Host;
use crate::math::noise::Lattice;
use crate::math::random::{Purpose, Stream};
use crate::plant::{Bed, Listing, MARGINALS, Nursery, Species};

/// For each of [`MARGINALS`]: the metres of shore that one takes, and how far the wind bends it.
const HABITS: [[f32; 2]; 2] = [[0.17, 0.35], [0.3, 0.15]];

impl Pond {
    pub(crate) fn add_marginals(
        &self,
        bed: &mut Bed,
        host: Option<&Host>,
        nursery: &Nursery,
        (seed, looping): (u32, Looping),
    ) {
        let mut taken = 0.0;
        for (kind, share) in [self.settings.reeds, self.settings.irises].into_iter().enumerate() {
            if share > 0.0 {
                // Irises take the best of the shore that reeds have left, and mingle with them if that is too little.
                let ([spacing, sway], first) = (HABITS[kind], f32::min(taken, 1.0 - share));
                let random = &mut Stream::new(seed, Purpose::Reeds, 1);
                let sites = stands(&self.shore, [first, share], spacing, host, random);
                let species = Species::grow(
                    nursery.anatomy(MARGINALS[kind], seed),
                    Listing::Wild(["reeds", "irises"][kind]),
                    sites.len(),
                    seed,
                    looping,
                );
                bed.add_wild(species, &sites, sway, random);
                taken += share;
            }
        }
    }
}

/// A `share` of the shore, after the `first` that suits best: a few unequal stands on the -z side, where they hide no water
/// from the usual camera.
fn stands(
    shore: &Shore,
    [first, share]: [f32; 2],
    spacing: f32,
    host: Option<&Host>,
    random: &mut Stream,
) -> Vec<(DVec3, f32)> {
    const MOST: f32 = 1500.0;
    let stands = Lattice::new(DVec2::splat(f64::from(0.8 * shore.widest)), random.bits());
    let perimeter: f32 = shore.outline.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    let steps = (perimeter / spacing).min(MOST) as u32;
    let mut places: Vec<_> = (0..steps)
        .map(|step| {
            let place = shore.at_turn(step as f32 / steps as f32);
            let from_host =
                host.map_or(f32::MAX, |host| place.distance(shore.local(host.position.xz())) - host.radius());
            let aversion = place.normalize_or_zero().y
                + 1.6 * stands.sample(place.as_dvec2())
                + (1.2 - from_host).max(0.0);
            (place, aversion)
        })
        .collect();
    places.sort_by_cached_key(|place| OrderedFloat(place.1));
    let count = (share * steps as f32).ceil() as usize;
    let size = (shore.widest / 1.5).clamp(0.3, 1.0);
    let site = |(rank, &(edge, _)): (usize, &(Vec2, f32))| {
        let place = edge
            + shore.inwards(edge) * (size * random.between(-0.3, 1.3) * spacing)
            + random.in_disc() * 0.06;
        let position =
            (shore.center + place.as_dvec2()).extend(f64::from(shore.base - shore.dip(place))).xzy();
        // A stand is tallest at its heart.
        (position, size * (1.1 - 0.4 * rank as f32 / count as f32) * random.between(0.75, 1.15))
    };
    places.iter().skip((first * steps as f32) as usize).take(count).enumerate().map(site).collect()
}
