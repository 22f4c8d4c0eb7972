//! The one wind that every layer samples at its root, the twin of `wind.wesl`.
//!
//! It blows one way everywhere. Two octaves of noise drift downwind and vary only its strength, within
//! fixed bounds, so culling can know how far anything bends.

use glam::{DVec2, UVec2, Vec2};

use crate::Looping;
use crate::math::noise::Lattice;
use crate::math::random::{Purpose, seed_for};
use crate::scene::{Scene, WindMode, WindSettings};

/// The weakest and strongest gust, as multiples of the wind's strength.
pub const GUST_RANGE: [f32; 2] = [0.25, 1.5];

/// Texels along the side of the texture that [`WindMode::Texture`] reads.
pub const TEXTURE_SIDE: u32 = 256;

const TEXTURE_TILE: u32 = 16;
const FLUTTER_SECONDS: f64 = 2.4;

/// Cells in a metre, and cells drifted for each metre that the wind travels: broad, then fine.
const OCTAVES: [(f64, f64); 2] = [(0.08, 0.08), (0.4, 0.08 * 2.3)];

/// A scene's wind, at any time.
#[derive(Clone, Debug, PartialEq)]
pub struct Wind {
    settings: WindSettings,
    course: Option<DVec2>,
    looping: Looping,
    octaves: [Lattice; 2],
    drift: [DVec2; 2],
}

/// The wind at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WindField {
    pub mode: WindMode,
    /// The push where the gust is 1, as (x, z).
    pub force: Vec2,
    octaves: [Lattice; 2],
    /// The phase of leaves' and blades' trembling, in radians.
    pub flutter: f32,
}

impl Wind {
    /// The wind that a scene's keys describe.
    pub fn of(scene: &Scene) -> Self {
        Self::on_course(scene, None)
    }

    /// The same, with gusts that travel at this velocity whichever way it blows. Keyframes give that.
    #[doc(hidden)]
    pub fn on_course(scene: &Scene, course: Option<DVec2>) -> Self {
        let (settings, seed, looping) = (&scene.wind, scene.seed, Looping::of(scene));
        let mut wind = Self {
            settings: settings.clone(),
            course,
            looping,
            octaves: [0, 1].map(|octave| {
                let cell_size = DVec2::splat(OCTAVES[octave].0.recip());
                Lattice::new(cell_size, seed_for(seed, Purpose::Wind, octave as u32))
            }),
            drift: OCTAVES.map(|(_, drift)| DVec2::splat(drift)),
        };
        let velocity = wind.velocity();
        for ((lattice, drift), is_fine) in wind.octaves.iter_mut().zip(&mut wind.drift).zip([false, true]) {
            if settings.mode == WindMode::Texture {
                lattice.tile = UVec2::splat(TEXTURE_TILE);
            }
            if let Some(period) = looping.period {
                fit_to_loop(lattice, drift, velocity * period, is_fine);
            }
        }
        wind
    }

    /// How fast gusts cross the ground, in metres a second along x and z.
    pub fn velocity(&self) -> DVec2 {
        self.course.unwrap_or(self.heading().as_dvec2() * f64::from(self.settings.speed))
    }

    /// The field at a time in seconds.
    pub fn at(&self, time: f64) -> WindField {
        self.after(self.velocity() * time, time)
    }

    /// The field once gusts have travelled this far. A live caller adds up [`Self::velocity`] frame
    /// by frame, so that changing the wind does not reshuffle the field.
    pub fn after(&self, travel: DVec2, time: f64) -> WindField {
        let mut octaves = self.octaves;
        for (lattice, drift) in octaves.iter_mut().zip(self.drift) {
            lattice.offset -= travel * drift;
        }
        let veer = self.settings.swing.to_radians()
            * libm::sinf(self.looping.phase(time, self.settings.swing_period.into()));
        WindField {
            mode: self.settings.mode,
            force: self.heading().rotate(Vec2::from_angle(veer)) * self.strength(),
            octaves,
            flutter: self.looping.phase(time, self.looping.at_most_the_period(FLUTTER_SECONDS)),
        }
    }

    /// The length that no push exceeds.
    pub fn max_push(&self) -> f32 {
        self.strength() * GUST_RANGE[1]
    }

    /// The push without its gusts or its swing.
    pub fn mean_push(&self) -> Vec2 {
        self.heading() * self.strength()
    }

    fn heading(&self) -> Vec2 {
        Vec2::from_angle(self.settings.direction.to_radians())
    }

    fn strength(&self) -> f32 {
        if self.settings.mode == WindMode::Off { 0.0 } else { self.settings.strength }
    }
}

impl WindField {
    /// How far the wind pushes the tip of a plant rooted at (x, z), as a share of the plant's height.
    pub fn push(&self, root: DVec2) -> Vec2 {
        self.force * self.gust(root)
    }

    /// The wind's strength at a point, within [`GUST_RANGE`].
    pub(crate) fn gust(&self, root: DVec2) -> f32 {
        let [broad, fine] = self.octaves.map(|lattice| match self.mode {
            WindMode::Noise => lattice.sample(root),
            WindMode::Texture => filter_texels(&lattice, root),
            WindMode::Off => 0.0,
        });
        (broad + 0.35 * fine + 0.8).clamp(GUST_RANGE[0], GUST_RANGE[1])
    }
}

/// The two layers of noise that a field's gusts come from, as the shaders need them.
pub fn octaves(field: &WindField) -> &[Lattice; 2] {
    &field.octaves
}

/// Rows of the texture for [`WindMode::Texture`], with one tile of an octave in each channel. It depends only on
/// their seeds and tiles.
pub fn bake(octaves: &[Lattice; 2]) -> Vec<[u8; 2]> {
    let texels = (0..TEXTURE_SIDE).flat_map(|y| (0..TEXTURE_SIDE).map(move |x| UVec2::new(x, y)));
    texels.map(|at| octaves.map(|lattice| texel(&lattice, at.as_vec2()))).collect()
}

/// Shrinks the tile so that one period's travel moves the noise by just one tile. Gusts keep their speed,
/// and are stretched to fit. In a short loop the broad ones hold still, and the fine ones `keep_moving`.
fn fit_to_loop(lattice: &mut Lattice, drift: &mut DVec2, travel: DVec2, keep_moving: bool) {
    /// A tile any narrower across the wind would show as stripes.
    const FEWEST_ACROSS: f64 = 2.5;
    /// Noise is gentler in a tile of one cell, so it can be hurried this much.
    const FEWEST_ALONG: f64 = 1.0 / 3.0;
    let natural = (travel * *drift).abs();
    let leading = usize::from(natural.y > natural.x);
    for axis in 0..2 {
        let cells = match natural[axis] {
            cells if axis != leading && cells < FEWEST_ACROSS => 0.0,
            cells if cells > if keep_moving { 0.0 } else { FEWEST_ALONG } => cells.round().max(1.0),
            _ => 0.0,
        };
        if cells == 0.0 {
            drift[axis] = 0.0;
        } else {
            drift[axis] *= cells / natural[axis];
            lattice.scale[axis] *= (cells / natural[axis]).min(2.0);
            lattice.tile[axis] = cells as u32;
        }
    }
}

fn texel(lattice: &Lattice, at: Vec2) -> u8 {
    let noise =
        lattice.sample_cells((at.as_dvec2() + 0.5) / f64::from(TEXTURE_SIDE) * lattice.tile.as_dvec2());
    ((noise * 0.5 + 0.5) * 255.0).round() as u8
}

fn filter_texels(lattice: &Lattice, point: DVec2) -> f32 {
    let at = lattice.locate(point) / lattice.tile.as_vec2() * TEXTURE_SIDE as f32 - 0.5;
    let (corner, share) = (at.floor(), at - at.floor());
    let read = |step: Vec2| f32::from(texel(lattice, corner + step)) / 127.5 - 1.0;
    let row = |y: f32| read(Vec2::new(0.0, y)) * (1.0 - share.x) + read(Vec2::new(1.0, y)) * share.x;
    row(0.0) * (1.0 - share.y) + row(1.0) * share.y
}
