//! Shed petals that ride the wind, and float if they come down on the water. They have a closed form.

use std::f32::consts::TAU;

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles};

use super::Shore;
use super::ripples::Ripple;
use crate::flowers::Flowers;
use crate::ground::Ground;
use crate::math::Rotation;
use crate::math::random::{Purpose, Stream};
use crate::motion::wind::Wind;
use crate::plant::{Life, Plant, Pose};
use crate::{Layers, smoothstep};

/// In a larger field, only so many plants lose petals to the wind.
const MOST_PLANTS: usize = 200;

/// With the most that `pond.petals` may be.
pub const MOST_PETALS: usize = 8 * MOST_PLANTS;

const FLOATING_SECONDS: f32 = 16.0;
const LYING_SECONDS: f32 = 4.0;

/// How fast the wind carries a petal, in metres a second for a push of 1.
const CARRIAGE: f32 = 2.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Petal {
    /// Relative to the middle of the pond's surface.
    pub position: Vec3,
    /// Half its width, its upper side, and half its length.
    pub axes: Mat3,
    /// An index into the flowers' species.
    pub species: usize,
    /// The rings that it made, once it is on the water.
    pub landing: Option<Ripple>,
}

impl Layers {
    /// Multiplies the growth that [`Self::loose_petals`] takes, so that none falls from a field that has died back.
    pub fn field_vigor(&self, season: Option<f32>) -> f32 {
        let species = self.flowers.iter().flat_map(|flowers| &flowers.bed.species);
        species.map(|own| own.anatomy.vigor(season)).fold(1.0, f32::min)
    }

    /// Tells `found` of every petal that is in the air, on the ground or afloat.
    pub fn loose_petals(&self, wind: &Wind, time: f64, growth: f32, mut found: impl FnMut(Petal)) {
        let (Some(flowers), Some(pond)) = (&self.flowers, &self.pond) else { return };
        let bed = &flowers.bed;
        for plant in bed.plants.iter().step_by(bed.plants.len().div_ceil(MOST_PLANTS).max(1)) {
            let crate::plant::Lifespan::Field(life) = &plant.life else { continue };
            let Some([since, lifetime]) = life.since_dying(&bed.calendar, time) else { continue };
            let fall = Fall {
                ground: &self.ground,
                wind,
                flowers,
                shore: &pond.shore,
                plant,
                life,
                died: time - f64::from(since),
                lifetime,
            };
            let grown = smoothstep(0.9, 1.0, (growth - 0.55 * life.lateness) / 0.45);
            let site = life.stage(&bed.calendar, fall.died + 0.1, 1.0).site;
            let mut random = Stream::new(plant.sites[site].seed, Purpose::Petal, 0);
            for _ in 0..(pond.settings.petals + random.unit()) as u32 {
                if let Some(petal) = fall.petal(since, grown, random.fork()) {
                    found(petal);
                }
            }
        }
    }
}

/// One plant's last shedding.
struct Fall<'a> {
    ground: &'a Ground,
    wind: &'a Wind,
    flowers: &'a Flowers,
    shore: &'a Shore,
    plant: &'a Plant,
    life: &'a Life,
    died: f64,
    /// The seconds until it sheds again, by when these petals must be gone.
    lifetime: f32,
}

impl Fall<'_> {
    fn petal(&self, since_dying: f32, grown: f32, mut random: Stream) -> Option<Petal> {
        let Self { ground, flowers, shore, plant, life, .. } = *self;
        let bed = &flowers.bed;
        let (wait, flight) = (life.durations[3] * random.between(0.05, 0.4), random.between(2.5, 5.5));
        let age = since_dying - wait;
        if !(0.0..flight + FLOATING_SECONDS).contains(&age) || grown == 0.0 {
            return None;
        }
        let left = self.died + f64::from(wait);
        let stage = life.stage(&bed.calendar, left, 1.0);
        let (stem, wind) = (&plant.sites[stage.site], self.wind.at(left));
        let push = wind.push(bed.center + stem.root.xz().as_dvec2());
        let (specimen, flower) =
            (bed.specimen(plant, stem), bed.species[plant.species].anatomy.file.flowers.first()?);
        let floret = specimen.florets[0].first()?;
        let head = Pose { stage, push, flutter: wind.flutter, ..Pose::still(stem, specimen) }.head(floret);
        let start = head.position + shore.local(bed.center).extend(-shore.level()).xzy();
        let end =
            start.xz() + push * (CARRIAGE * flight) + random.in_disc() * (0.16 * flight * flowers.scale);
        let inside = shore.inside(end);
        let is_afloat = inside > 0.05 && ground.room(shore.center + end.as_dvec2()) == 0.0;
        let lasts =
            (flight + if is_afloat { FLOATING_SECONDS } else { LYING_SECONDS }).min(self.lifetime - wait);
        let size = 0.27
            * floret.at.size
            * stem.scales.flower
            * grown
            * smoothstep(0.0, 0.4, age)
            * smoothstep(lasts, lasts - 2.0, age);
        if size <= 0.0 {
            return None;
        }

        let rest = if is_afloat { 0.0 } else { ground.height(shore.center + end.as_dvec2()) - shore.level() };
        let (flown, floated) = ((age / flight).min(1.0), (age - flight).max(0.0) * f32::from(is_afloat));
        let aloft = 4.0 * flown * (1.0 - flown);
        let swing = Vec2::from_angle(random.unit() * TAU + age * random.between(2.2, 3.4));
        let drift = (push * (0.12 * floated)).clamp_length_max(0.7 * inside.max(0.0));
        let place = start.xz().lerp(end, 0.5 * (flown + smoothstep(0.0, 1.0, flown)))
            + swing * (0.08 * aloft)
            + drift;
        let lift = flowers.scale * random.between(0.15, 0.55) + 0.03 * swing.y;
        let height = start.y + (rest - start.y) * flown * flown + lift * aloft;

        // It tumbles to a stop, face up.
        let tumble = (1.0 - flown) * flight * random.between(2.0, 4.0);
        let turn = Rotation::from_rotation_y(random.unit() * TAU + floated * random.signed(0.2))
            * Rotation::from_axis_angle(random.direction().extend(0.0).xzy(), tumble);
        let form = &flower.whorls[0].form;
        Some(Petal {
            position: Vec3::new(place.x, height, place.y),
            axes: turn.to_mat3()
                * Mat3::from_diagonal(Vec3::new(form.width[0].clamp(0.4, 0.85), 1.0, 1.0) * size),
            species: plant.species,
            landing: (is_afloat && age >= flight).then_some(Ripple {
                place: end,
                born: left + f64::from(flight),
                strength: 0.45,
            }),
        })
    }
}
