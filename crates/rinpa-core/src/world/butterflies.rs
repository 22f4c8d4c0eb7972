//! Butterflies, in closed form. Time is cut into visits: in each, a butterfly flies from its last flower to one that the
//! visit's number chooses, and settles there.

use std::f32::consts::TAU;

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};

use super::World;
use crate::camera::Camera;
use crate::math::random::{Purpose, Stream, join};
use crate::motion::wind::WindField;
use crate::plant::{Bed, Pose, Presence, Source};
use crate::scene::Scene;
use crate::smoothstep;

pub const MAX_BUTTERFLIES: usize = 12;

/// How many there are in a scene that has seasons and does not say.
const USUAL_COUNT: u32 = 3;

const VISIT_SECONDS: f64 = 10.0;

/// The share of a visit that is spent in the air.
const FLYING: f32 = 0.55;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Butterfly {
    pub position: DVec3,
    /// The way that its head points.
    pub heading: Vec3,
    /// How far its wings are raised from flat, in radians.
    pub wings: f32,
}

/// What butterflies go by in one frame.
pub struct ButterflyInputs<'a> {
    /// With the frame's live keys.
    pub scene: &'a Scene,
    pub time: f64,
    pub growth: f32,
    pub wind: &'a WindField,
    /// They visit the flowers that this camera shows, in a picture of this size. It spans so many metres from top to bottom.
    pub camera: &'a Camera,
    pub picture: Vec2,
    pub span: f32,
}

impl World {
    /// Out of season, at night and in bad weather they have flown up out of the picture.
    pub fn butterflies(&self, inputs: &ButterflyInputs) -> Vec<Butterfly> {
        let ButterflyInputs { scene, time, span, .. } = *inputs;
        let count = scene.butterflies.unwrap_or(scene.season().map_or(0, |_| USUAL_COUNT));
        let warmth =
            scene.season().map_or(1.0, |season| Presence::within([3.6, 1.9], season, 0.3, 0.3).share());
        let daylight = scene.hour().map_or(1.0, |hour| smoothstep(6.5, 5.0, (hour - 12.0).abs()));
        let fair = smoothstep(0.2, 0.0, scene.weather.rain + scene.weather.snow)
            * smoothstep(0.7, 1.0, inputs.growth);
        let away = 1.0 - warmth * daylight * fair;
        let looping = self.layers.looping;
        let visits = looping.period.map(|period| (period / VISIT_SECONDS).round().max(1.0));
        let seconds = looping.period.zip(visits).map_or(VISIT_SECONDS, |(period, visits)| period / visits);

        let fly = |number: u32| {
            let lead = f64::from(number) * 0.382 + 0.6;
            let (visit, age) =
                ((time / seconds + lead).floor(), (time / seconds + lead).rem_euclid(1.0) as f32);
            let stream = |visit: f64| {
                let id = visits.map_or(visit, |visits| visit.rem_euclid(visits)) as i64 as u32;
                Stream::new(scene.seed, Purpose::Butterfly, join(number, id))
            };
            let [(from, _), (to, is_flower)] = [visit - 1.0, visit].map(|visit| {
                let times = [visit + f64::from(FLYING), visit + 1.0].map(|count| (count - lead) * seconds);
                self.perch(inputs, times, &mut stream(visit))
            });
            let random = &mut stream(visit).fork();
            let (aside, phase) = (random.direction().extend(0.0).xzy(), random.unit() * TAU);
            let place = |flown: f32| {
                let aloft = libm::sinf(flown * TAU / 2.0);
                let flutter = Vec3::new(13.0, 31.0, 17.0).map(|rate| libm::sinf(rate * flown + phase));
                let stray = aside * (0.14 * libm::sinf(TAU * flown)) + Vec3::Y * 0.13 + flutter * 0.016;
                from.lerp(to, smoothstep(0.0, 1.0, flown).into()) + (stray * (aloft * span)).as_dvec3()
            };
            let flown = (age / FLYING).min(1.0);
            let settled = smoothstep(0.88, 1.0, flown).max(smoothstep(0.08, 0.0, flown));
            let onward = (place(flown + 0.03) - place(flown - 0.03)).as_vec3().normalize_or_zero();
            let at_rest = Vec2::from_angle(2.4 * number as f32).extend(2.0).xzy().normalize();
            let beat = |seconds: f64| {
                libm::cosf(looping.phase(time, looping.at_most_the_period(seconds)) + number as f32)
            };
            // With nothing in flower it hovers. `is_flower` is of the last visit only while it is all but still.
            let resting = settled * f32::from(is_flower || flown < 0.5) * smoothstep(0.1, 0.0, away);
            Butterfly {
                position: place(flown) + DVec3::Y * f64::from(1.6 * span * away * away),
                heading: (onward + 0.7 * Vec3::Y).lerp(at_rest, settled).normalize_or(Vec3::Y),
                wings: (0.55 + 0.8 * beat(0.21)) * (1.0 - resting) + (0.5 + 0.4 * beat(2.3)) * resting,
            }
        };
        (0..count.min(MAX_BUTTERFLIES as u32)).filter(|_| away < 1.0).map(fly).collect()
    }

    /// The top of a flower that is in the picture, and open at both times. Failing that, a point in the air.
    fn perch(&self, inputs: &ButterflyInputs, times: [f64; 2], random: &mut Stream) -> (DVec3, bool) {
        const TRIES: u32 = 40;
        let (layers, camera) = (&self.layers, inputs.camera);
        let beds = [layers.flowers.as_ref().map(|own| &own.bed), layers.planted.as_deref()];
        let beds: Vec<&Bed> =
            beds.into_iter().chain([layers.vines.as_ref().map(|own| &own.bed)]).flatten().collect();
        let season = self.timeline.number_at("season", times[0]).or(inputs.scene.season());
        let in_air = camera.target + (random.in_disc().extend(0.3).xzy() * (0.4 * inputs.span)).as_dvec3();
        let mut pick = |count: usize| random.bits() as usize % count.max(1);
        let flower = |_| {
            let bed = beds.get(pick(beds.len()))?;
            let plant = bed.plants.get(pick(bed.plants.len()))?;
            let anatomy = &bed.species[plant.species].anatomy;
            let source =
                anatomy.heads.first().map(|head| head.source).filter(|&own| own == Source::Flower(0))?;
            let [stage, last] = times.map(|time| {
                bed.stage(plant, time, self.growth_at(time, inputs.growth) * anatomy.vigor(season))
            });
            let stem = &plant.sites[stage.site];
            let specimen = bed.specimen(plant, stem);
            let floret = specimen.florets[0].get(pick(specimen.florets[0].len()))?;
            let is_open =
                floret.at.open * stage.bloom * anatomy.presence(source, season).shown(floret.tone) > 0.6;
            let center = bed.center.extend(0.0).xzy();
            let to_viewer = (camera.eye - center - stem.root.as_dvec3()).as_vec3().normalize_or_zero();
            let still = Pose { stage, to_viewer, ..Pose::still(stem, specimen) };
            let top = |pose: Pose| {
                let head = pose.head(floret);
                center
                    + (head.position + 0.7 * head.axes.y_axis + to_viewer * head.axes.y_axis.length())
                        .as_dvec3()
            };
            let place = camera.window_round([top(still)].into_iter(), inputs.picture).min;
            let is_shown = (place - 0.5).abs().max_element() < 0.42;
            let (push, flutter) =
                (inputs.wind.push(bed.center + stem.root.xz().as_dvec2()), inputs.wind.flutter);
            (is_open && is_shown && last.site == stage.site && last.shed == 0.0)
                .then(|| top(Pose { push, flutter, ..still }))
        };
        (0..TRIES).find_map(flower).map_or((in_air, false), |top| (top, true))
    }
}
