//! The pond's simulation: koi, treats and ripples, in fixed steps.

use std::sync::Arc;

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};

use super::floating::Moment;
use super::grid::Grid;
use super::koi::circuit::Circuit;
use super::koi::spine::Pose;
use super::koi::steering::{COMPANY_REACH, Senses};
use super::koi::swimmer::Swimmer;
use super::pointer::{self, Pointer};
use super::ripples::{Ripple, Ripples};
use super::treats::{MOST_TREATS, Treat};
use super::{Pond, STEP};
use crate::World;
use crate::motion::wind::WindField;

const STEPS_PER_SECOND: f64 = 60.0;

/// Koi swim for this many steps before they are first seen.
const LEAD: i64 = 8 * 60;

/// The most steps that are taken to reach a frame. Beyond that, the koi start afresh.
const LONGEST_RUN: i64 = 300 * 60;

/// The most that a live frame takes. The koi wait out the rest of a stall.
const LONGEST_LIVE_RUN: i64 = 60;

/// A koi in a crowd minds only this many others.
const MOST_COMPANY: usize = 16;

const MOST_SIGHTS: usize = 32;

/// The koi, treats and ripples of a pond. Places are (x, z) on the ground.
#[derive(Clone, Debug)]
pub struct Simulation {
    world: Arc<World>,
    /// The step that has been reached, and the time last asked for, which is no later.
    now: Option<(i64, f64)>,
    /// The picture's width over its height.
    aspect: f32,
    swimmers: Vec<Swimmer>,
    /// As they were a step before.
    earlier: Vec<Swimmer>,
    circuits: Vec<Circuit>,
    grid: Grid,
    treats: Vec<Treat>,
    /// Petals that have just landed.
    sights: Vec<Vec2>,
    ripples: Ripples,
    pointer: Pointer,
    hand: Option<Vec2>,
    eaten: u32,
}

impl Simulation {
    /// `None` for a world with no pond.
    pub fn new(world: &Arc<World>) -> Option<Self> {
        let pond = world.layers.pond.as_ref()?;
        Some(Self {
            world: Arc::clone(world),
            now: None,
            aspect: 1.0,
            swimmers: Vec::with_capacity(pond.koi.len()),
            earlier: Vec::with_capacity(pond.koi.len()),
            circuits: Vec::new(),
            grid: Grid::new(COMPANY_REACH * pond.settings.koi_length[1], pond.koi.len()),
            treats: Vec::with_capacity(MOST_TREATS),
            sights: Vec::with_capacity(MOST_SIGHTS),
            ripples: Ripples::new(),
            pointer: Pointer::default(),
            hand: None,
            eaten: 0,
        })
    }

    /// Says where the pointer is over the water. Koi dart from one that moves fast.
    pub fn point_at(&mut self, place: Option<DVec2>) {
        self.hand = place.and_then(|place| self.on_water(place));
    }

    /// Pokes the water, which startles koi and rocks plants. Returns whether there is water there.
    pub fn poke(&mut self, place: DVec2) -> bool {
        let Some(place) = self.on_water(place) else { return false };
        self.pointer.poke(place);
        self.ripples.start(place, self.time(), 1.0);
        true
    }

    /// Drops a treat. Returns whether there is water there.
    pub fn drop_treat(&mut self, place: DVec2) -> bool {
        let Some(place) = self.on_water(place) else { return false };
        if self.treats.len() == MOST_TREATS {
            self.treats.remove(0);
        }
        self.treats.push(Treat { place, depth: 0.0, age: 0.0 });
        self.ripples.start(place, self.time(), 1.0);
        true
    }

    /// How many treats the koi have taken.
    pub fn treats_eaten(&self) -> u32 {
        self.eaten
    }

    /// Carries on from the pond of an earlier version of the scene, if it has the same shore and koi.
    pub fn continue_from(&mut self, earlier: &Self) {
        let lengths = |life: &Self| life.pond().koi.iter().map(|koi| koi.length).collect::<Vec<_>>();
        let loops = self.world.layers.looping.period.or(earlier.world.layers.looping.period).is_some();
        if self.pond().shore == earlier.pond().shore && lengths(self) == lengths(earlier) && !loops {
            (self.now, self.aspect, self.eaten) = (earlier.now, earlier.aspect, earlier.eaten);
            self.swimmers.clone_from(&earlier.swimmers);
            self.earlier.clone_from(&earlier.earlier);
            self.treats.clone_from(&earlier.treats);
        }
    }

    /// Carries on in another world that has this very pond.
    pub fn move_to(&mut self, world: &Arc<World>) {
        self.world = Arc::clone(world);
    }

    /// What a click does: it pokes a plant, and drops a treat anywhere else on the water.
    pub fn click(&mut self, place: DVec2, wind: &WindField, growth: f32) -> bool {
        let moment = Moment {
            season: self.world.season_at(self.time()),
            time: self.time(),
            looping: self.world.layers.looping,
            wind,
            growth,
            ripples: self.ripples(),
        };
        let (local, mut is_on_plant) = (self.pond().local(place), false);
        self.pond().float(moment, |_, plant| is_on_plant |= plant.place.distance(local) < plant.radius);
        if is_on_plant { self.poke(place) } else { self.drop_treat(place) }
    }

    /// Runs to a time. Unless it is live, the result depends only on the time that it started from.
    pub fn advance(&mut self, time: f64, aspect: f32, is_live: bool) {
        let last = step_at(time);
        let is_reshaped =
            std::mem::replace(&mut self.aspect, aspect) != aspect && self.pond().settings.keep_in_view;
        let longest = if is_live { LONGEST_LIVE_RUN } else { LONGEST_RUN };
        let reached = match self.now {
            Some((step, _)) if is_live && step <= last => step.max(last - longest),
            Some((step, _)) if !is_reshaped && (0..=longest).contains(&(last - step)) => step,
            _ => self.restart(lead_in(last, longest)),
        };
        for step in reached + 1..=last {
            self.step(step);
        }
        self.now = Some((last, time));
    }

    /// Starts afresh at `start` and runs on to `time`, however long that takes, as a film from `start` would.
    pub fn replay(&mut self, start: f64, time: f64, aspect: f32) {
        let last = step_at(time);
        self.aspect = aspect;
        for step in self.restart(lead_in(step_at(start), LONGEST_RUN)) + 1..=last {
            self.step(step);
        }
        self.now = Some((last, time));
    }

    /// Each koi's pose at the time last advanced to.
    pub fn poses(&self) -> impl Iterator<Item = Pose> {
        let (step, time) = self.now.unwrap_or_default();
        let share = (time * STEPS_PER_SECOND - (step - 1) as f64).clamp(0.0, 1.0) as f32;
        let (koi, period) = (&self.pond().koi, self.world.scene.period);
        let free = self.swimmers.iter().zip(&self.earlier).zip(koi);
        free.map(move |((now, earlier), koi)| now.pose_since(earlier, share, koi))
            .chain(self.circuits.iter().zip(koi).map(move |(circuit, koi)| circuit.pose(koi, time, period)))
    }

    pub fn treats(&self) -> &[Treat] {
        &self.treats
    }

    pub fn ripples(&self) -> &[Ripple] {
        self.ripples.all()
    }

    fn pond(&self) -> &Pond {
        pond_of(&self.world)
    }

    fn time(&self) -> f64 {
        self.now.map_or(0.0, |(_, time)| time)
    }

    fn on_water(&self, place: DVec2) -> Option<Vec2> {
        Some(self.pond().local(place))
            .filter(|&place| place.is_finite() && self.pond().shore.inside(place) > 0.0)
    }

    fn restart(&mut self, step: i64) -> i64 {
        let (pond, frame) = (pond_of(&self.world), self.frame(step as f64 / STEPS_PER_SECOND));
        let in_view =
            |place: Vec2| frame.iter().map(|side| side.dot(place.extend(1.0))).fold(f32::MAX, f32::min);
        self.swimmers.clear();
        self.circuits.clear();
        self.sights.clear();
        if let Some(period) = self.world.layers.looping.period {
            for koi in &pond.koi {
                let room = |place| pond.shore.inside(place).min(in_view(place) + 0.6 * koi.length);
                self.circuits.push(Circuit::new(pond, &self.circuits, period, room));
            }
        } else {
            self.swimmers.extend(
                pond.koi.iter().map(|koi| Swimmer::seeded(koi, &pond.shore, |place| in_view(place) > 0.0)),
            );
        }
        // What was dropped before the first frame is kept for it.
        if self.now.is_some() {
            self.treats.clear();
            self.ripples.clear();
            (self.pointer, self.eaten) = (Pointer::default(), 0);
        }
        step
    }

    /// The sides of the scene's own picture on the water, each as its inward normal and its distance.
    fn frame(&self, time: f64) -> [Vec3; 4] {
        /// A thinner picture has no room to turn in.
        const THINNEST: f32 = 2.4;
        let pond = self.pond();
        if !pond.settings.keep_in_view {
            return [Vec3::Z * 1e9; 4];
        }
        let camera = self.world.layers.ground.localize(self.world.unkeyed_camera(time, self.aspect));
        let picture = Vec2::new(self.aspect.clamp(THINNEST.recip(), THINNEST), 1.0);
        let eye = pond.local(camera.eye.xz()).extend(camera.eye.y as f32 - pond.shore.level()).xzy();
        let corners =
            [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| camera.ray(corner * picture, picture));
        std::array::from_fn(|side| {
            let normal = corners[side].cross(corners[(side + 1) % 4]);
            normal.xz().extend(-normal.dot(eye)) / normal.xz().length().max(1e-3)
        })
    }

    fn step(&mut self, step: i64) {
        let world = Arc::clone(&self.world);
        let (pond, time) = (pond_of(&world), step as f64 / STEPS_PER_SECOND);
        self.now = Some((step, time));
        self.ripples.fade(time);
        self.follow_script(pond, step);
        let scripted = pointer::scripted(&pond.settings.pointer, time);
        if let Some(place) = self.pointer.step(scripted.map_or(self.hand, |place| self.on_water(place))) {
            self.ripples.start(place, time, 0.45);
        }
        self.treats.iter_mut().for_each(|treat| treat.step(&pond.shore, 0.2 * pond.settings.koi_length[1]));
        self.treats.retain(|treat| treat.left() > 0.0);
        if step % 10 == 0 && !self.swimmers.is_empty() {
            self.notice_petals(&world, time);
        }
        self.swim(pond, time);
        if step <= 0 {
            self.hold_at_starts(pond);
        }
    }

    fn follow_script(&mut self, pond: &Pond, step: i64) {
        let is_past = |time: f64, step: i64| time * STEPS_PER_SECOND <= step as f64;
        let (treats, pointer) = (&pond.settings.treats, &pond.settings.pointer);
        let [first, end] = [step - 1, step].map(|step| treats.partition_point(|cue| is_past(cue.time, step)));
        for cue in &treats[first..end] {
            self.drop_treat(cue.position.into());
        }
        let [first, end] =
            [step - 1, step].map(|step| pointer.partition_point(|cue| is_past(cue.time, step)));
        for cue in pointer[first..end].iter().filter(|cue| cue.poke) {
            self.poke(cue.position.into());
        }
    }

    fn notice_petals(&mut self, world: &World, time: f64) {
        const FRESH_SECONDS: f32 = 9.0;
        self.sights.clear();
        world.layers.loose_petals(&world.wind, time, world.petal_growth(time), |petal| {
            if petal.landing.is_some_and(|ring| ring.age(time) < FRESH_SECONDS)
                && self.sights.len() < MOST_SIGHTS
            {
                self.sights.push(petal.position.xz());
            }
        });
    }

    fn swim(&mut self, pond: &Pond, time: f64) {
        const SATED_SECONDS: f32 = 2.0;
        const SIP_SECONDS: f32 = 6.0;
        self.earlier.clone_from(&self.swimmers);
        self.grid.clear();
        self.earlier.iter().for_each(|swimmer| self.grid.insert(swimmer.middle().truncate()));
        let (frame, threat) = (self.frame(time), self.pointer.threat());
        for (index, (swimmer, koi)) in self.swimmers.iter_mut().zip(&pond.koi).enumerate() {
            let others = self.grid.near(swimmer.middle().truncate()).filter(|&other| other != index);
            let company = others.take(MOST_COMPANY).map(|other| &self.earlier[other]);
            let wish =
                Senses { pond, time, treats: &self.treats, sights: &self.sights, threat, frame: &frame }
                    .wish(koi, swimmer, company);
            swimmer.step(koi, &wish, &pond.shore);

            let (lips, bite) = (swimmer.lips(koi), 0.075 * koi.length + 2.0 * koi.speed * STEP);
            let is_within_bite = |treat: &Treat| {
                // It sucks in what lies a little above or below it.
                ((treat.place.extend(treat.depth) - lips) * Vec3::new(1.0, 1.0, 0.7)).length() < bite
            };
            let is_at_surface = lips.z < 0.08 * koi.length;
            if let Some(treat) = self.treats.iter().position(is_within_bite).filter(|_| swimmer.sated == 0.0)
            {
                self.treats.remove(treat);
                self.eaten += 1;
                swimmer.sated = SATED_SECONDS;
                if lips.z < 0.15 * koi.length {
                    self.ripples.start(lips.truncate(), time, 0.9);
                }
            } else if wish.is_sipping && is_at_surface && wish.mouth > 0.5 {
                swimmer.sated = SIP_SECONDS;
                self.ripples.start(lips.truncate(), time, 0.6);
            }
        }
    }

    fn hold_at_starts(&mut self, pond: &Pond) {
        let depth = pond.settings.depth * pond.settings.koi_depth[0];
        let held = self.swimmers.iter_mut().zip(&mut self.earlier).zip(&pond.koi).zip(&pond.settings.starts);
        for (((swimmer, earlier), koi), start) in held {
            *swimmer = Swimmer::at(
                koi,
                pond.local(start.position),
                Vec2::from_angle(start.heading.to_radians()),
                depth,
            );
            (0..8).for_each(|_| swimmer.keep_off(&pond.shore, koi.clearance()));
            *earlier = *swimmer;
        }
    }
}

/// The first step that is not before a time.
fn step_at(time: f64) -> i64 {
    // A little short, so that a time which rounds just past a step does not take another.
    (time * STEPS_PER_SECOND - 1e-4).ceil().clamp(-1e18, 1e18) as i64
}

/// The step that koi start from in order to reach `step`.
fn lead_in(step: i64, longest: i64) -> i64 {
    if (0..=longest).contains(&step) { -LEAD } else { step - LEAD }
}

fn pond_of(world: &World) -> &Pond {
    world.layers.pond.as_ref().expect("a pond's life is made only for a world with a pond")
}
