//! The flat shapes of leaves and petals, each a union of blades.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

use super::file::{LeafOutline, LeafShape, Whorl};
use crate::math::random::{Purpose, Stream};
use crate::smoothstep;

/// A blade's half-width along its length, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Profile {
    widest: f32,
    point: f32,
    claw: f32,
    neck: f32,
    teeth: f32,
    pub(super) tooth_count: u32,
}

impl Profile {
    /// Of a stalk.
    const EVEN: Self = Self { widest: 0.9, point: 0.0, claw: 1.0, neck: 1.0, teeth: 0.0, tooth_count: 0 };

    pub(crate) fn of_petal(Whorl { form, shape, .. }: &Whorl) -> Self {
        if shape.fused {
            return Self { widest: form.widest, point: form.point, ..Self::EVEN };
        }
        Self { widest: form.widest, point: form.point, claw: shape.claw, neck: shape.neck, ..Self::EVEN }
    }

    pub fn half_width(&self, along: f32) -> f32 {
        let smooth = if along < self.widest {
            let widened = libm::powf(libm::sinf(FRAC_PI_2 * along / self.widest), self.neck);
            self.claw + (1.0 - self.claw) * widened
        } else {
            let past = ((along - self.widest) / (1.0 - self.widest)).min(1.0);
            libm::powf(1.0 - past * past, 0.5 + 0.65 * self.point)
        };
        // Each tooth rises slowly and drops quickly, so that it points forwards.
        let tooth = (along * self.tooth_count as f32).fract();
        let cut = 1.0 - (tooth / 0.75).min(4.0 - 4.0 * tooth);
        smooth * (1.0 - self.teeth * cut * smoothstep(0.05, 0.3, along))
    }

    /// A half-width for a mesh's row that, with rows this far apart, leaves the whole shape inside.
    pub(crate) fn envelope(&self, along: f32, spacing: f32) -> f32 {
        let towards_widest = (self.widest - along).clamp(-0.6 * spacing, 0.6 * spacing);
        (self.half_width(along + towards_widest) + 0.04).min(1.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blade {
    pub base: Vec2,
    /// From the base to the tip.
    pub midrib: Vec2,
    /// As a share of its length.
    pub half_width: f32,
    pub profile: Profile,
}

impl Blade {
    /// `across` is 1 where the blade is widest.
    pub fn point(&self, across: f32, along: f32) -> Vec2 {
        self.base + self.midrib * along - self.midrib.perp() * (across * self.half_width)
    }

    pub fn edge(&self, side: f32, along: f32) -> Vec2 {
        self.point(side * self.profile.half_width(along), along)
    }
}

/// It starts at the origin and points along +y, and is about 1 long.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline {
    pub blades: Vec<Blade>,
    /// Pairs of veins on each blade. With `None` it has no midrib either.
    pub(super) ribs: Option<u32>,
    pub(super) notch: f32,
    pub(super) ragged: f32,
}

impl Outline {
    pub(super) fn of_leaf(shape: &LeafShape) -> Self {
        let profile = Profile {
            widest: shape.widest,
            point: shape.point,
            claw: shape.claw,
            neck: 0.8,
            teeth: 0.5 * shape.teeth,
            tooth_count: if shape.teeth > 0.0 { shape.tooth_count } else { 0 },
        };
        let (start, room, lobes) = (shape.petiole, 1.0 - shape.petiole, shape.lobes);
        let mut random = Stream::new(lobes, Purpose::Organ, 0);
        let mut lobe = |height: f32, degrees: f32, share: f32| {
            let length = room * along_three(shape.lobe_lengths, share) * (1.0 - 0.1 * random.unit());
            let way = Vec2::from_angle((90.0 + degrees + random.signed(0.015 * shape.fan)).to_radians());
            Blade { base: Vec2::Y * height, midrib: way * length, half_width: shape.width / 2.0, profile }
        };
        let mut stalk = start;
        let mut blades: Vec<_> = match shape.outline {
            LeafOutline::Simple => {
                vec![Blade {
                    base: Vec2::Y * start,
                    midrib: Vec2::Y * room,
                    half_width: shape.width / 2.0,
                    profile,
                }]
            }
            LeafOutline::Palmate => {
                let side = |index: u32| (2.0 * index as f32 + 1.0 - lobes as f32) / (lobes - 1).max(1) as f32;
                (0..lobes)
                    .map(side)
                    .map(|side| lobe(start, side * shape.fan / 2.0, 1.0 - side.abs()))
                    .collect()
            }
            LeafOutline::Pinnate => {
                stalk = 1.0 - 0.95 * room * shape.lobe_lengths[2];
                let leaflet = |index: u32| {
                    if index == 0 {
                        return lobe(stalk, 0.0, 1.0);
                    }
                    // They crowd towards the tip, and point more and more along it.
                    let share = ((index - 1) / 2) as f32 / (lobes / 2) as f32;
                    let side = if index.is_multiple_of(2) { -0.5 } else { 0.5 };
                    let height = start + (stalk - start) * share * (1.25 - 0.25 * share);
                    lobe(height, side * shape.fan * (1.0 - 0.3 * share * share), share)
                };
                (0..lobes).map(leaflet).collect()
            }
        };
        if stalk > 0.0 {
            let (length, half_width) =
                (stalk + 0.04, (0.1 * shape.width * shape.lobe_lengths[1]).clamp(0.004, 0.011));
            let midrib = Vec2::Y * length;
            blades.push(Blade {
                base: Vec2::ZERO,
                midrib,
                half_width: half_width / length,
                profile: Profile::EVEN,
            });
        }
        Self { blades, ribs: Some(shape.ribs), ..Self::default() }
    }

    /// It lies within a square of side 1, a little inside the petal's mesh, and runs off the bottom so that its base has no rim.
    pub(super) fn of_petal(whorl: &Whorl) -> Self {
        let (base, midrib, profile) = (Vec2::NEG_Y * 0.02, Vec2::Y * 0.995, Profile::of_petal(whorl));
        // Fused petals run off the sides too, so that no line parts them.
        let half_width = if whorl.shape.fused { 0.8 } else { 0.47 };
        let blades = vec![Blade { base, midrib, half_width, profile }];
        Self { blades, ribs: None, notch: whorl.shape.notch, ragged: whorl.form.ragged }
    }

    /// A whole flower seen from the front, for when it is too small to need petals of its own.
    pub(super) fn of_rosette(whorl: &Whorl) -> Self {
        let (petals, profile) = (whorl.form.petals.clamp(3, 9), Profile::of_petal(whorl));
        let half_width =
            if whorl.form.petals > petals { 0.4 } else { whorl.form.width[0].clamp(0.3, 0.9) / 2.0 };
        let petal = |index: u32| {
            let way = Vec2::from_angle(index as f32 / petals as f32 * std::f32::consts::TAU);
            Blade { base: way * -0.1, midrib: way * 1.1, half_width: half_width / 1.1, profile }
        };
        Self { blades: (0..petals).map(petal).collect(), ..Self::default() }
    }
}

/// A curve through three values, at 0, a half and 1.
pub(super) fn along_three([first, middle, last]: [f32; 3], share: f32) -> f32 {
    if share < 0.5 {
        first + (middle - first) * 2.0 * share
    } else {
        middle + (last - middle) * (2.0 * share - 1.0)
    }
}
