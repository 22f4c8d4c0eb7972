//! The `[sun]`, `[wind]` and `[ground]` sections, which every layer shares.

use std::path::PathBuf;

use glam::{Vec2, Vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::WORLD_REACH;
use crate::Color;

/// The one light.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SunSettings {
    /// Where it stands: 0 is over +x, and 90 over +z.
    #[schemars(range(min = -360, max = 360))]
    pub azimuth: f32,
    /// Its angle above the horizon.
    #[schemars(range(min = 5, max = 90))]
    pub elevation: f32,
    /// Whether things cast shadows.
    pub shadows: bool,
    /// Texels along the side of each shadow map.
    #[schemars(range(min = 128, max = 4096))]
    pub shadow_map: u32,
}

impl SunSettings {
    /// The unit vector towards it.
    pub fn direction(&self) -> Vec3 {
        let [around, up] =
            [self.azimuth, self.elevation].map(|degrees| Vec2::from_angle(degrees.to_radians()));
        Vec3::new(around.x * up.x, up.y, around.y * up.x)
    }
}

impl Default for SunSettings {
    fn default() -> Self {
        Self { azimuth: 130.0, elevation: 49.0, shadows: true, shadow_map: 1024 }
    }
}

/// The one wind that bends every plant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WindSettings {
    /// Gusts are computed (`noise`), read from a texture that repeats every 200 m (`texture`), or absent.
    pub mode: WindMode,
    /// Where it blows to: 0 is towards +x, and 90 towards +z.
    #[schemars(range(min = -360, max = 360))]
    pub direction: f32,
    /// How far it veers to either side of that, and back.
    #[schemars(range(min = 0, max = 180))]
    pub swing: f32,
    /// The time that it takes to veer both ways.
    #[schemars(range(min = 0.5, max = 3600))]
    pub swing_period: f32,
    /// How far gusts travel in a second.
    #[schemars(range(min = 0, max = 100))]
    pub speed: f32,
    /// How far it pushes a blade's tip, as a share of its height. Gusts give 0.25 to 1.5 times this.
    #[schemars(range(min = 0, max = 2))]
    pub strength: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum WindMode {
    Noise,
    Texture,
    Off,
}

impl Default for WindSettings {
    fn default() -> Self {
        Self {
            mode: WindMode::Noise,
            direction: 15.0,
            swing: 0.0,
            swing_period: 20.0,
            speed: 3.5,
            strength: 0.45,
        }
    }
}

/// The land.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GroundSettings {
    /// Its colour. Without one it is the background's, or under a meadow that of the roots.
    pub color: Option<Color>,
    /// `false` leaves it undrawn, with the shadows on it, for a program that draws its own.
    #[schemars(extend("x-live" = true))]
    pub visible: bool,
    /// The most that hills rise and hollows sink. It stays level under the host.
    #[schemars(range(min = 0, max = 50))]
    pub relief: f32,
    /// The distance from one hill to the next hollow.
    #[schemars(range(min = 5, max = 500))]
    pub hill_size: f32,
    pub height_map: Option<HeightMap>,
    /// Ends the ground at a rectangle. Without one it has no end.
    pub bounds: Option<Area>,
}

impl Default for GroundSettings {
    fn default() -> Self {
        Self { color: None, visible: true, relief: 0.0, hill_size: 30.0, height_map: None, bounds: None }
    }
}

/// Shapes the land from a picture, in place of `relief`. It stays level under the host and round the pond.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct HeightMap {
    /// A grey PNG, JPEG or WebP file, relative to the scene file. Its top is towards -z.
    #[schemars(extend("format" = "file"))]
    pub image: Option<PathBuf>,
    /// How much higher white is than black.
    #[schemars(range(min = 0, max = 200))]
    pub height: f32,
    /// The ground that it covers. Beyond that, its edges carry on.
    pub area: Area,
}

impl Default for HeightMap {
    fn default() -> Self {
        Self { image: None, height: 2.0, area: Area::default() }
    }
}

/// A rectangle on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Area {
    /// The corner with the least [x, z].
    #[schemars(inner(range(min = -WORLD_REACH, max = WORLD_REACH)))]
    pub min: [f64; 2],
    /// The corner with the greatest [x, z].
    #[schemars(inner(range(min = -WORLD_REACH, max = WORLD_REACH)))]
    pub max: [f64; 2],
}

impl Default for Area {
    fn default() -> Self {
        Self { min: [-10.0; 2], max: [10.0; 2] }
    }
}
