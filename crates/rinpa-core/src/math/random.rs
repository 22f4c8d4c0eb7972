//! Random numbers from integer hashes, the same on every platform and in `random.wesl`.

use std::f32::consts::TAU;

use glam::Vec2;

/// What a stream is for, so that changing one layer never reshuffles another.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    Wind = 1,
    Ground,
    Meadow,
    Props,
    Specimen,
    Organ,
    Bloom,
    Field,
    Heart,
    Plant,
    Vine,
    Shore,
    Raft,
    Floater,
    Koi,
    Petal,
    Reeds,
    WildFlowers,
    Stroke,
    Moss,
    Composition,
    Stream,
    Mound,
    Rock,
    Butterfly,
}

/// Scrambles the bits of a number. No two inputs give the same output.
#[inline]
pub fn hash(mut bits: u32) -> u32 {
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x21f0_aaad);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x735a_2d97);
    bits ^ (bits >> 15)
}

/// Hashes a further number into a seed.
pub fn join(seed: u32, value: u32) -> u32 {
    hash(hash(seed).wrapping_add(value).wrapping_add(0x9e37_79b9))
}

pub fn seed_for(seed: u32, purpose: Purpose, id: u32) -> u32 {
    join(join(seed, purpose as u32), id)
}

/// The two halves of a hash, each from 0 up to but not including 1.
pub fn unit_pair(bits: u32) -> Vec2 {
    Vec2::new((bits & 0xffff) as f32, (bits >> 16) as f32) / 65536.0
}

/// The four bytes of a hash, lowest first, each from 0 to 1.
pub fn unit_bytes(bits: u32) -> [f32; 4] {
    bits.to_le_bytes().map(|byte| f32::from(byte) / 255.0)
}

/// One plant's own run of random numbers.
#[derive(Clone, Debug)]
pub struct Stream {
    seed: u32,
    drawn: u32,
}

impl Stream {
    pub fn new(seed: u32, purpose: Purpose, id: u32) -> Self {
        Self { seed: seed_for(seed, purpose, id), drawn: 0 }
    }

    /// Another stream, which may be drawn from without changing this one.
    pub fn fork(&mut self) -> Self {
        Self { seed: self.bits(), drawn: 0 }
    }

    pub fn bits(&mut self) -> u32 {
        self.drawn += 1;
        join(self.seed, self.drawn)
    }

    /// From 0 up to but not including 1.
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// From `-reach` to `reach`.
    pub fn signed(&mut self, reach: f32) -> f32 {
        self.between(-reach, reach)
    }

    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.unit() * TAU)
    }

    /// Evenly spread over the unit disc.
    pub fn in_disc(&mut self) -> Vec2 {
        self.direction() * self.unit().sqrt()
    }
}
