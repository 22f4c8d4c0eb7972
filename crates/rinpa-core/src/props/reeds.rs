//! Bulrushes: sheaves of long leaves, some bent over, round a few stalks with brown heads. They stand in the shallows.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::builder::PlantBuilder;
use super::{Prop, PropModel, Site};
use crate::host::Host;
use crate::math::random::{Purpose, Stream};
use crate::model::Model;
use crate::palette::Swatch;
use crate::pond::{Pond, Shore};
use crate::scene::PropSettings;

const LEAVES: u32 = 30;
const STALKS: u32 = 3;

/// `None` if the pond has none.
pub(crate) fn reeds(pond: &Pond, host: Option<&Host>, seed: u32) -> Option<Prop> {
    let share = Some(pond.settings.reeds).filter(|&share| share > 0.0)?;
    let supple = PropSettings { bend: 0.35, flutter: 0.05, ..PropSettings::default() };
    PropModel::new(sheaf(seed), &supple, false)?.plant(
        None,
        &supple,
        reed_beds(&pond.shore, share, host, seed),
    )
}

/// About a metre tall.
fn sheaf(seed: u32) -> Model {
    let mut random = Stream::new(seed, Purpose::Reeds, 0);
    let mut plant = PlantBuilder::default();
    for _ in 0..LEAVES {
        let (out, openness) = (random.direction(), random.unit());
        let (foot, length) = (out * random.between(0.02, 0.13), random.between(0.5, 1.0));
        // The outer leaves nod under their own weight.
        let (lean, nod) = (0.04 + 0.24 * openness, 2.3 * openness.powi(4) + 0.15);
        let mut point = foot.extend(0.0).xzy();
        let middle: [Vec3; 11] = std::array::from_fn(|step| {
            let way = Vec2::from_angle(lean + nod * (step as f32 / 10.0).powi(3)) * (0.1 * length);
            let next = point + (out * way.y).extend(way.x).xzy();
            std::mem::replace(&mut point, next)
        });
        let across = out.rotate(Vec2::from_angle(random.between(0.7, 2.4))).extend(0.0).xzy();
        let shade = random.between(0.0, 0.3);
        plant.strap(&middle, across * random.between(0.009, 0.015), [shade, shade + 0.4], random.unit());
    }
    for _ in 0..STALKS {
        let (foot, lean, length) =
            (random.in_disc() * 0.1, random.in_disc() * 0.16, random.between(0.85, 1.15));
        let at = |height: f32| (foot + lean * (height * height)).extend(height * length).xzy();
        let stalk = [(0.0, 0.004), (0.3, 0.0035), (0.55, 0.003), (0.78, 0.003)];
        let head = [(0.785, 0.01), (0.8, 0.013), (0.89, 0.013), (0.905, 0.009), (0.91, 0.002), (1.0, 0.001)];
        let rings: Vec<_> =
            stalk.into_iter().chain(head).map(|(height, radius)| (at(height), radius)).collect();
        plant.branch(&rings, 7);
    }
    plant.finish(Swatch::Bulrush, Swatch::Reeds)
}

/// `share` of the shore, in a few unequal stands on the -z side, where they hide no water from the usual camera.
fn reed_beds(shore: &Shore, share: f32, host: Option<&Host>, seed: u32) -> Vec<Site> {
    const SPACING: f32 = 0.17;
    const MOST: f32 = 1500.0;
    let mut random = Stream::new(seed, Purpose::Reeds, 1);
    let stands =
        crate::math::noise::Lattice::new(glam::DVec2::splat(f64::from(0.8 * shore.widest)), random.bits());
    let perimeter: f32 = shore.outline.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    let steps = (perimeter / SPACING).min(MOST) as u32;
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
    crate::sort_by_number(&mut places, |place| place.1);
    let count = (share * steps as f32).ceil() as usize;
    let size = (shore.widest / 1.5).clamp(0.3, 1.0);
    let site = |(rank, &(edge, _)): (usize, &(Vec2, f32))| {
        let place =
            edge + shore.inwards(edge) * (size * random.between(-0.12, 0.22)) + random.in_disc() * 0.06;
        Site {
            position: (shore.center + place.as_dvec2())
                .extend(f64::from(shore.base - shore.dip(place)))
                .xzy(),
            // A stand is tallest at its heart.
            scale: size * (1.1 - 0.55 * rank as f32 / count as f32) * random.between(0.7, 1.15),
            turn: random.direction(),
            phase: random.unit(),
        }
    };
    places.iter().take(count).enumerate().map(site).collect()
}
