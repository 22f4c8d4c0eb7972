//! A value that a file gives as one number, or as a range to choose from.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::math::random::Stream;

/// The constants are its limits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Between<const LEAST: i32, const MOST: i32>(pub [f32; 2]);

impl<const LEAST: i32, const MOST: i32> Between<LEAST, MOST> {
    pub fn at(self, share: f32) -> f32 {
        self.0[0] + (self.0[1] - self.0[0]) * share
    }

    pub fn most(self) -> f32 {
        self.0[0].max(self.0[1])
    }

    pub fn pick(self, random: &mut Stream) -> f32 {
        self.at(random.unit())
    }
}

impl<const LEAST: i32, const MOST: i32> Serialize for Between<LEAST, MOST> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0[0] == self.0[1] { self.0[0].serialize(serializer) } else { self.0.serialize(serializer) }
    }
}

impl<'a, const LEAST: i32, const MOST: i32> Deserialize<'a> for Between<LEAST, MOST> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        Value::deserialize(deserializer).map(|value| Self(ends(&value)))
    }
}

/// The schema has been checked, so it is a number or a pair.
fn ends(value: &Value) -> [f32; 2] {
    [0, 1].map(|end| value.get(end).unwrap_or(value).as_f64().unwrap_or_default() as f32)
}

impl<const LEAST: i32, const MOST: i32> JsonSchema for Between<LEAST, MOST> {
    fn schema_name() -> Cow<'static, str> {
        format!("Between{LEAST}And{MOST}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let number = json_schema!({"type": "number", "minimum": LEAST, "maximum": MOST});
        json_schema!({"anyOf": [number, {"type": "array", "minItems": 2, "maxItems": 2, "items": number}]})
    }
}
