//! Rings that spread from whatever touches the water.

use glam::Vec2;

pub const MOST_RIPPLES: usize = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ripple {
    pub place: Vec2,
    pub born: f64,
    /// 1 for a poke or a splash.
    pub strength: f32,
}

impl Ripple {
    pub const SECONDS: f32 = 2.8;
    /// In metres a second.
    pub const SPEED: f32 = 0.3;

    pub fn age(&self, time: f64) -> f32 {
        (time - self.born) as f32
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Ripples(Vec<Ripple>);

impl Ripples {
    pub fn new() -> Self {
        Self(Vec::with_capacity(MOST_RIPPLES))
    }

    pub fn all(&self) -> &[Ripple] {
        &self.0
    }

    /// When there are too many, a strong one takes the place of the oldest, and a weak one is not made.
    pub fn start(&mut self, place: Vec2, born: f64, strength: f32) {
        if self.0.len() == MOST_RIPPLES {
            if strength < 1.0 {
                return;
            }
            self.0.remove(0);
        }
        self.0.push(Ripple { place, born, strength });
    }

    pub fn fade(&mut self, time: f64) {
        self.0.retain(|ripple| ripple.age(time) < Ripple::SECONDS);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
