//! Streams, mounds and rocks: the shapes that a painter lays down before any plant.
//!
//! Places are relative to [`Scenery::center`].

mod mound;
mod reflection;
mod rock;
mod stream;
mod swirls;

use glam::{DVec2, Vec2, Vec3Swizzles};

pub use self::mound::{Mound, MoundVertex};
pub use self::reflection::{Mirrored, Mirrors};
pub use self::rock::RockVertex;
pub use self::stream::Stream;
pub use self::swirls::SwirlVertex;
use crate::Bounds;
use crate::ground::Ground;
use crate::host::Host;
use crate::math::random::{self, Purpose};
use crate::model::GridMesh;
use crate::pond::Shore;
use crate::scene::{MoundSettings, PondSettings, PondStyle, RockSettings, StreamSettings};

/// What a scene and its composition ask for.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Wanted {
    pub streams: Vec<StreamSettings>,
    pub mounds: Vec<MoundSettings>,
    pub rocks: Vec<RockSettings>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scenery {
    pub center: DVec2,
    pub streams: Vec<Stream>,
    pub mounds: Vec<Mound>,
    /// The middle and the radius of each rock's foot.
    rock_feet: Vec<(Vec2, f32)>,
    pub rocks: GridMesh<RockVertex>,
    /// On the streams and on a flat pond.
    pub swirls: GridMesh<SwirlVertex>,
}

impl Wanted {
    /// `None` if there is nothing to paint.
    pub fn center(&self, land: &Ground, pond: Option<&PondSettings>) -> Option<DVec2> {
        let mut places = (self.streams.iter().map(|stream| stream.path[0]))
            .chain(self.mounds.iter().map(|mound| mound.position))
            .chain(self.rocks.iter().map(|rock| rock.position));
        flat_pond(land, pond).map(|(shore, _)| shore.center).or(places.next().map(DVec2::from))
    }
}

fn flat_pond<'a>(land: &'a Ground, pond: Option<&'a PondSettings>) -> Option<(&'a Shore, &'a PondSettings)> {
    land.shore.as_ref().zip(pond).filter(|(_, pond)| pond.style == PondStyle::Flat)
}

impl Scenery {
    /// `land` has the pond, if there is one.
    #[inline(never)]
    pub(crate) fn grow(
        wanted: &Wanted,
        center: DVec2,
        seed: u32,
        land: &Ground,
        host: Option<&Host>,
        pond: Option<&PondSettings>,
    ) -> Self {
        let mut scenery = Self { center, ..Self::default() };
        let random = |purpose, index| random::Stream::new(seed, purpose, index);
        let land_at = |place: Vec2| land.height(center + place.as_dvec2());
        for (index, settings) in (0..).zip(&wanted.streams) {
            scenery.streams.push(Stream::new(settings, center, land, &mut random(Purpose::Stream, index)));
        }
        let level =
            host.map(|host| host.bounds.shifted((host.position.xz() - center).as_vec2().extend(0.0).xzy()));
        for (index, settings) in (0..).zip(&wanted.mounds) {
            let in_pond = |place: Vec2, shore: &Shore| shore.inside(shore.local(center) + place);
            let in_water = |place| {
                land.shore.iter().map(|shore| in_pond(place, shore)).fold(scenery.in_water(place), f32::max)
            };
            let mound =
                Mound::new(settings, center, level, &land_at, &in_water, &mut random(Purpose::Mound, index));
            scenery.mounds.push(mound);
        }
        for (index, settings) in (0..).zip(&wanted.rocks) {
            for rock in rock::group(settings, center, &mut random(Purpose::Rock, index)) {
                let foot = land_at(rock.place) + 0.85 * scenery.rise(rock.place);
                rock.add_to(&mut scenery.rocks, foot);
                scenery.rock_feet.push((rock.place, rock.radii.x));
            }
        }
        let pond = flat_pond(land, pond).filter(|(_, pond)| pond.currents > 0.0).map(|(shore, _)| shore);
        scenery.swirls = swirls::comb(&scenery, pond, land, &mut random(Purpose::Stream, u32::MAX));
        scenery
    }

    pub fn local(&self, point: DVec2) -> Vec2 {
        (point - self.center).as_vec2()
    }

    /// How far the mounds stand above the land.
    pub fn rise(&self, place: Vec2) -> f32 {
        self.mounds.iter().map(|mound| mound.rise(place)).fold(0.0, f32::max)
    }

    /// How far a place is inside a stream; below 0 on land.
    pub fn in_water(&self, place: Vec2) -> f32 {
        self.streams.iter().map(|stream| stream.inside(place)).fold(f32::MIN, f32::max)
    }

    /// How far a place is from the rocks, and from water that no mound covers.
    pub fn ashore(&self, place: Vec2) -> f32 {
        let from_water = (-self.in_water(place)).max(if self.rise(place) > 0.0 {
            3.0 * self.rise(place)
        } else {
            f32::MIN
        });
        self.rock_feet
            .iter()
            .map(|(middle, radius)| place.distance(*middle) - 0.8 * radius)
            .fold(from_water, f32::min)
    }

    /// The most that a mound may rise.
    pub fn tallest_mound(&self) -> f32 {
        self.mounds.iter().map(|mound| mound.height).fold(0.0, f32::max)
    }

    pub fn rock_count(&self) -> usize {
        self.rock_feet.len()
    }

    pub fn bounds(&self) -> Bounds {
        let mounds = self.mounds.iter().flat_map(|mound| &mound.mesh.vertices).map(|vertex| vertex.position);
        let streams = self.streams.iter().flat_map(|stream| &stream.mesh.vertices).copied();
        mounds.chain(streams).chain(self.rocks.vertices.iter().map(|vertex| vertex.position)).collect()
    }
}
