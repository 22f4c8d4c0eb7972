//! The `season`, `hour` and `hemisphere` keys, and the `[weather]` section.

use std::borrow::Cow;

use glam::Vec3;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Scene, SunSettings};

const SEASONS: [&str; 4] = ["spring", "summer", "autumn", "winter"];

/// A time of year.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Value", into = "Value")]
pub enum Season {
    /// Spring is 0, summer 1, autumn 2, winter 3, and 4 is spring again.
    At(f32),
    /// See [`Scene::set_clock`].
    Now,
}

/// A time of day.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Value", into = "Value")]
pub enum Hour {
    /// From 0 to 24.
    At(f32),
    /// See [`Scene::set_clock`].
    Now,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Hemisphere {
    North,
    South,
}

/// What a clock on the wall says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LocalTime {
    /// 1 is the first of January.
    pub day: u32,
    /// From 0 up to 24.
    pub hour: f32,
}

/// What falls from the sky.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WeatherSettings {
    /// How hard it rains, in slanting strokes that follow the wind and ring the water.
    #[schemars(range(min = 0, max = 1))]
    pub rain: f32,
    /// How thickly snow falls and lies.
    #[schemars(range(min = 0, max = 1))]
    pub snow: f32,
}

impl Scene {
    /// From 0 up to 4. `None` in a scene with no seasons, and for `"now"` until [`Self::set_clock`].
    pub fn season(&self) -> Option<f32> {
        if let Some(Season::At(season)) = self.season { Some(season.rem_euclid(4.0)) } else { None }
    }

    /// From 0 up to 24, in the same way.
    pub fn hour(&self) -> Option<f32> {
        if let Some(Hour::At(hour)) = self.hour { Some(hour.rem_euclid(24.0)) } else { None }
    }

    /// Whether `season` or `hour` is `"now"`.
    pub fn follows_clock(&self) -> bool {
        self.season == Some(Season::Now) || self.hour == Some(Hour::Now)
    }

    /// Puts a season and an hour in place of `"now"`. A live view does so for each frame.
    pub fn set_clock(&mut self, now: LocalTime) {
        /// The tenth of April, when cherries flower in the north.
        const SPRING_DAY: f32 = 100.0;
        let later = if self.hemisphere == Hemisphere::South { 2.0 } else { 0.0 };
        if self.season == Some(Season::Now) {
            let season = (now.day as f32 - SPRING_DAY) * (4.0 / 365.25) + later;
            self.season = Some(Season::At(season.rem_euclid(4.0)));
        }
        if self.hour == Some(Hour::Now) {
            self.hour = Some(Hour::At(now.hour));
        }
    }

    /// `[sun]` is where the sun stands at noon, and the moon at midnight. Both are low at six.
    pub(crate) fn sun_at_hour(&self) -> SunSettings {
        const LOWEST: f32 = 14.0;
        let Some(hour) = self.hour() else { return self.sun.clone() };
        let turn = glam::Vec2::from_angle((15.0 * (hour - 12.0)).to_radians());
        let lowest = LOWEST.min(self.sun.elevation);
        SunSettings {
            azimuth: self.sun.azimuth + 50.0 * turn.y,
            elevation: lowest + (self.sun.elevation - lowest) * turn.x.abs(),
            ..self.sun.clone()
        }
    }

    /// The unit vector towards the sun, or the moon, at its hour.
    pub fn sun_direction(&self) -> Vec3 {
        self.sun_at_hour().direction()
    }
}

impl From<Value> for Season {
    fn from(value: Value) -> Self {
        let named = || SEASONS.iter().position(|&name| value == name).map(|index| index as f32);
        value.as_f64().map(|number| number as f32).or_else(named).map_or(Self::Now, Self::At)
    }
}

impl From<Season> for Value {
    fn from(season: Season) -> Self {
        match season {
            Season::At(whole @ (0.0 | 1.0 | 2.0 | 3.0)) => SEASONS[whole as usize].into(),
            Season::At(number) => as_typed(number),
            Season::Now => "now".into(),
        }
    }
}

impl From<Value> for Hour {
    fn from(value: Value) -> Self {
        value.as_f64().map_or(Self::Now, |hour| Self::At(hour as f32))
    }
}

impl From<Hour> for Value {
    fn from(hour: Hour) -> Self {
        if let Hour::At(hour) = hour { as_typed(hour) } else { "now".into() }
    }
}

/// So that 0.3 does not become 0.30000001.
fn as_typed(number: f32) -> Value {
    number.to_string().parse::<f64>().unwrap_or_default().into()
}

fn number_or_name(most: u32, names: &[&str]) -> Schema {
    json_schema!({"x-live": true, "anyOf": [
        {"type": "number", "minimum": 0, "maximum": most},
        {"type": "string", "enum": names},
    ]})
}

impl JsonSchema for Season {
    fn schema_name() -> Cow<'static, str> {
        "Season".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        number_or_name(4, &[&SEASONS[..], &["now"]].concat())
    }
}

impl JsonSchema for Hour {
    fn schema_name() -> Cow<'static, str> {
        "Hour".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        number_or_name(24, &["now"])
    }
}
