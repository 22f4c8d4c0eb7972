//! The hand over the water. Koi mind it only when it moves fast or pokes.

use glam::{DVec2, Vec2};

use super::STEP;
use crate::scene::PointerCue;
use crate::smoothstep;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Pointer {
    pub place: Option<Vec2>,
    /// In metres a second, smoothed, since frames and steps do not keep time.
    speed: f32,
    /// Where it last poked, and how much of the fright is left.
    poke: (Vec2, f32),
    /// How far it has gone since it last left a ripple.
    trail: f32,
}

impl Pointer {
    const SETTLING_SECONDS: f32 = 0.2;
    const FRIGHT_SECONDS: f32 = 0.7;
    const TRAIL_SPACING: f32 = 0.3;

    /// Returns where it leaves a ripple, if it does.
    pub fn step(&mut self, to: Option<Vec2>) -> Option<Vec2> {
        let moved = self.place.zip(to).map_or(0.0, |(from, to)| from.distance(to));
        self.place = to;
        self.speed += ((moved / STEP).min(20.0) - self.speed) * (STEP / Self::SETTLING_SECONDS);
        self.poke.1 = (self.poke.1 - STEP / Self::FRIGHT_SECONDS).max(0.0);
        self.trail += moved * self.haste();
        to.filter(|_| self.trail > Self::TRAIL_SPACING).inspect(|_| self.trail = 0.0)
    }

    pub fn poke(&mut self, place: Vec2) {
        self.poke = (place, 1.0);
    }

    /// Where the danger is, and how great, up to 1.
    pub fn threat(&self) -> Option<(Vec2, f32)> {
        let rush = self.place.map(|place| (place, self.haste())).filter(|rush| rush.1 > self.poke.1);
        Some(rush.unwrap_or(self.poke)).filter(|threat| threat.1 > 0.0)
    }

    fn haste(&self) -> f32 {
        smoothstep(0.5, 1.2, self.speed)
    }
}

/// Where a script has the pointer. It is there only from the first cue to the last.
pub(super) fn scripted(cues: &[PointerCue], time: f64) -> Option<DVec2> {
    let next = cues.partition_point(|cue| cue.time <= time);
    let (from, to) = (cues.get(next.checked_sub(1)?)?, cues.get(next)?);
    Some(DVec2::from(from.position).lerp(to.position.into(), (time - from.time) / (to.time - from.time)))
}
