//! One blade's place and curve, the twin of `meadow/blade.wesl`.

use std::f32::consts::TAU;

use glam::{DVec2, DVec3, Vec2, Vec3};

use super::{Block, Meadow};
use crate::ground::Ground;
use crate::math::noise::CORNERS;
use crate::math::random::{hash, unit_bytes, unit_pair};
use crate::motion::wind::WindField;
use crate::smoothstep;

/// Blades that share one stalk and part at the top.
pub const PLUME_STRANDS: u32 = 9;

pub(super) const TALLEST_CLUMP: f32 = 1.5;
pub(super) const TALLEST_STRAY: f32 = 2.1;
pub(super) const DEEPEST_ARCH: f32 = 1.3;
pub(super) const GATHER: f32 = 0.1;
pub(super) const FLUTTER: f32 = 0.4;
pub(super) const SPLAY: f32 = 0.19;
/// The share of clumps, the tallest, in which strays grow.
pub(super) const STRAY_CLUMPS: f32 = 0.4;

/// Strays also keep to stands, in the lushest bands, where their noise is below this.
const STAND_BELOW: f32 = -0.2;

/// A blade at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blade {
    pub root: DVec3,
    pub height: f32,
    /// The unit vector across it, as (x, z).
    pub across: Vec2,
    /// Where its tip is pushed to, as a share of its height.
    pub bend: Vec3,
    /// How a plume's strand parts from its stalk.
    pub splay: Vec3,
    pub is_stray: bool,
    /// For painting it, each from 0 to 1.
    pub tone: f32,
    pub clump_tone: f32,
    pub dryness: f32,
}

impl Blade {
    /// The middle line, from the root at 0 to the tip at 1.
    pub fn point(&self, along: f32) -> DVec3 {
        let parted = ((along - 0.7) / 0.3).max(0.0);
        let curve = Vec3::Y * along + self.bend * (along * along) + self.splay * (parted * parted);
        self.root + (curve * self.height).as_dvec3()
    }
}

impl Block {
    fn bits(&self, index: u32) -> u32 {
        hash(self.seed.wrapping_add(index.wrapping_mul(0x9e37_79b9)))
    }
}

impl Meadow {
    pub fn has_plumes(&self, block: &Block) -> bool {
        (0..self.stray_slots()).step_by(PLUME_STRANDS as usize).any(|index| self.is_stalk(block, index))
    }

    /// Whether a plume grows from the first of some slots.
    fn is_stalk(&self, block: &Block, index: u32) -> bool {
        let bits = block.bits(index);
        self.clump_at(self.spot_in(block, bits)).height > 1.0 - STRAY_CLUMPS
            && self.bands.sample(self.spot_in(block, bits)) < STAND_BELOW
            && unit_pair(hash(!bits)).x < self.stray_chance()
    }

    fn spot_in(&self, block: &Block, bits: u32) -> DVec2 {
        block.corner + (unit_pair(bits) * self.layout.block_size()).as_dvec2()
    }

    /// A blade at its full size, before the scene's growth or the edge of the resident square shrinks it.
    pub fn blade(&self, block: &Block, index: u32, ground: &Ground, wind: &WindField) -> Blade {
        let settings = &self.settings;
        let is_stray = index < self.stray_slots() && self.is_stalk(block, index - index % PLUME_STRANDS);
        let bits = block.bits(if is_stray { index - index % PLUME_STRANDS } else { index });
        let clump = self.clump_at(self.spot_in(block, bits));
        let root = self.spot_in(block, bits) - (clump.away * self.gather_reach()).as_dvec2();
        let [turn, size, arch, tone] = unit_bytes(hash(bits));

        let own = Vec2::from_angle(turn * TAU);
        let shared = clump.away * 1.1 + Vec2::from_angle(clump.turn * TAU) * 0.6;
        let heading = (own * (1.0 - 0.8 * settings.clumping) + shared * settings.clumping + 1e-4).normalize();
        let dome = (0.6 + (TALLEST_CLUMP - 0.6) * clump.height) * (1.0 - 0.55 * clump.away.length_squared());
        // Bands change clump by clump, which breaks their edges like a dry brush.
        let band = self.bands.sample(root) + (0.5 - clump.height) * 0.3 * settings.clumping;
        let dryness = settings.bands * smoothstep(0.05, 0.35, band);
        let mut height = settings.height[0] + (settings.height[1] - settings.height[0]) * size;
        height *= 1.0 + (dome - 1.0) * settings.clumping;
        let mut lean = heading * settings.arch * (0.3 + (DEEPEST_ARCH - 0.3) * arch);
        let mut splay = Vec3::ZERO;
        if is_stray {
            height = settings.height[1] * (TALLEST_STRAY - 0.6 * size);
            lean *= 0.3;
            let strand = unit_pair(hash(block.bits(index)));
            let hanging = ((index % PLUME_STRANDS) as f32 + strand.x) / PLUME_STRANDS as f32;
            let aside = heading * (hanging - 0.15) + heading.perp() * (strand.y - 0.5) * 0.6;
            splay = Vec3::new(aside.x * 0.8, -hanging * hanging, aside.y * 0.8) * SPLAY;
        }
        height *= 1.0 - 0.4 * dryness;
        // Where the meadow thins, the hearts of tall clumps stand last, as tufts.
        let rank = (0.55 * (1.0 - clump.height) + 0.9 * clump.away.length() + 0.1 * arch).min(1.0);
        let spare = 1.15 * self.lushness(ground, root) - rank;
        let kept = if spare > 0.0 { 0.55 + 3.0 * spare } else { 0.0 };
        let is_sown = self.density.as_ref().is_none_or(|map| unit_pair(hash(bits ^ 1)).x < map.at(root));
        let room =
            ground.room(root).min(if kept < 0.999 { kept * height } else { f32::MAX }) * f32::from(is_sown);
        // A plume cut short would be a stump, so it is left out.
        height = if is_stray && height >= room { 0.0 } else { height.min(room) };

        let beat = unit_pair(hash(!bits)).y;
        let tremble = libm::sinf(wind.flutter * (2.0 + (beat * 3.0).floor()) + beat * 97.0);
        let push = wind.push(root);
        lean += push + own * (push.length() * settings.flutter * FLUTTER * tremble);
        let sag = (settings.droop * lean.length()).min(0.9);
        Blade {
            root: DVec3::new(
                root.x,
                (ground.land_height(root) + ground.clearing.as_ref().map_or(0.0, |own| own.rise.at(root)))
                    .into(),
                root.y,
            ),
            height,
            across: heading.perp(),
            bend: Vec3::new(lean.x, -sag, lean.y),
            splay,
            is_stray,
            tone,
            clump_tone: 0.5 + ((clump.turn * 7.3).fract() - 0.5) * settings.clumping,
            dryness,
        }
    }

    /// The nearest of the four clumps round a point.
    fn clump_at(&self, point: DVec2) -> Clump {
        let at = self.clumps.locate(point);
        let first = (at - 0.5).floor();
        let bits = self.clumps.corner_bits(first.as_i64vec2());
        let candidates = [0, 1, 2, 3].map(|corner| {
            let [x, z, height, turn] = unit_bytes(bits[corner]);
            Clump { away: at - (first + CORNERS[corner] + 0.15 + 0.7 * Vec2::new(x, z)), height, turn }
        });
        let nearer =
            |a: Clump, b: Clump| if b.away.length_squared() < a.away.length_squared() { b } else { a };
        let nearest = candidates.into_iter().fold(candidates[0], nearer);
        Clump { away: nearest.away.clamp_length_max(1.0), ..nearest }
    }
}

#[derive(Clone, Copy)]
struct Clump {
    /// From its middle, in clump sizes.
    away: Vec2,
    height: f32,
    turn: f32,
}
