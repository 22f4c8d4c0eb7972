//! Koi: what each is born with. Its body, its coat and its swimming have a file each.

pub mod body;
pub(super) mod circuit;
pub mod pattern;
pub mod spine;
pub(super) mod steering;
pub(super) mod swimmer;

use glam::{DVec2, Vec2};

use self::pattern::Pattern;
use crate::Looping;
use crate::math::noise::Lattice;
use crate::math::random::{Purpose, Stream};
use crate::scene::PondSettings;
pub use crate::scene::varieties::Coat;

#[derive(Clone, Debug, PartialEq)]
pub struct Koi {
    pub length: f32,
    /// Multiplies its width.
    pub girth: f32,
    /// An index into [`crate::palette::KoiColors::all_of`].
    pub variety: usize,
    pub coat: Coat,
    pub pattern: Pattern,
    /// The growth at which it is full size.
    pub age: f32,
    /// Its cruising speed, in metres a second.
    pub speed: f32,
    /// The most that it turns, in radians a second.
    pub agility: f32,
    /// The seconds between its bursts, its gulps, and its visits to the surface.
    burst_every: f64,
    gulp_every: f64,
    sip_every: f64,
    /// Smooth noise in time, with a row for each of its whims.
    whims: Lattice,
    seed: u32,
}

pub(super) fn breed(settings: &PondSettings, seed: u32, looping: Looping) -> Vec<Koi> {
    let varieties = settings.varieties_or_built_in();
    let mut dealt = vec![0.0; varieties.len()];
    let koi = |index: u32| {
        // The variety that is furthest behind its share comes next, so even a few koi show them all.
        let behind = |variety: &usize| (dealt[*variety] + 0.5) / varieties[*variety].weight;
        let variety = (0..varieties.len()).min_by(|a, b| behind(a).total_cmp(&behind(b))).unwrap_or(0);
        dealt[variety] += 1.0;
        let coat = Coat::of(&varieties[variety]);
        let mut random = Stream::new(seed, Purpose::Koi, index);
        let mut within = |[least, most]: [f32; 2]| random.between(least, most);
        let length = within(settings.koi_length);
        Koi {
            length,
            girth: within([0.92, 1.06]),
            variety,
            coat,
            age: 0.3 + 0.7 * (index + 1) as f32 / settings.koi as f32,
            speed: length * within(settings.koi_speed),
            agility: within(settings.koi_turn).to_radians(),
            burst_every: within([7.0, 16.0]).into(),
            gulp_every: looping.at_most_the_period(within([2.5, 5.0]).into()),
            sip_every: within([30.0, 70.0]).into(),
            pattern: Pattern::new(&coat, random.bits()),
            whims: Lattice::new(DVec2::ONE, random.bits()),
            seed: random.bits(),
        }
    };
    (0..settings.koi).map(koi).collect()
}

impl Koi {
    /// How near its spine comes to the shore.
    pub fn clearance(&self) -> f32 {
        0.2 * self.length
    }

    /// Its size as a share of its full size.
    pub fn grown(&self, growth: f32) -> f32 {
        crate::smoothstep(self.age - 0.25, self.age, growth)
    }

    /// Noise from -1 to 1 that changes about once in so many seconds.
    fn whim(&self, row: u32, seconds: f64, time: f64) -> f32 {
        self.whims.sample(DVec2::new(time / seconds, 7.0 * f64::from(row) + 0.3))
    }

    /// The seconds since something last happened that happens so often.
    fn since(&self, every: f64, time: f64) -> f32 {
        (time + every * f64::from(self.own().x)).rem_euclid(every) as f32
    }

    /// Two numbers of its own, from 0 to 1.
    fn own(&self) -> Vec2 {
        crate::math::random::unit_pair(self.seed)
    }

    /// How far its mouth is open, so long after a gulp began.
    fn gulp(since: f32) -> f32 {
        const SECONDS: f32 = 0.7;
        libm::sinf((since / SECONDS).min(1.0) * std::f32::consts::PI).powi(2)
    }
}
