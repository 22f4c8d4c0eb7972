//! Colours: written as sRGB, held and mixed as linear light.

use std::borrow::Cow;

use glam::Vec3;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

/// A colour in linear light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Color(Vec3);

impl Color {
    /// From sRGB written as `0xrrggbb`.
    pub fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self(Vec3::from([r, g, b].map(|level| linear_from_srgb(f32::from(level) / 255.0))))
    }

    pub fn from_linear(rgb: Vec3) -> Self {
        Self(rgb)
    }

    pub fn linear(self) -> Vec3 {
        self.0
    }

    pub fn to_srgb8(self) -> [u8; 3] {
        self.0.to_array().map(|light| (srgb_from_linear(light) * 255.0).round() as u8)
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(self.0.lerp(other.0, share))
    }

    /// Mixed with the grey of the same luminance. A `saturation` of 1 changes nothing.
    pub fn desaturated(self, saturation: f32) -> Self {
        Self(Vec3::splat(self.0.dot(Vec3::new(0.2126, 0.7152, 0.0722))).lerp(self.0, saturation))
    }

    /// As the eye sees it, from 0 for black to 1 for white.
    pub fn lightness(self) -> f32 {
        srgb_from_linear(self.desaturated(0.0).0.x)
    }

    /// Reads `#rrggbb` or `#rgb`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|d| d.is_ascii_hexdigit()))?;
        let value = u32::from_str_radix(digits, 16).ok()?;
        match digits.len() {
            6 => Some(Self::hex(value)),
            3 => Some(Self::hex(((value & 0xf00) << 8 | (value & 0xf0) << 4 | value & 0xf) * 0x11)),
            _ => None,
        }
    }
}

pub fn linear_from_srgb(level: f32) -> f32 {
    if level <= 0.04045 { level / 12.92 } else { libm::powf((level + 0.055) / 1.055, 2.4) }
}

pub fn srgb_from_linear(light: f32) -> f32 {
    if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * libm::powf(light, 1.0 / 2.4) - 0.055 }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Written {
    Hex(String),
    Linear([f32; 3]),
}

impl TryFrom<Written> for Color {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        match written {
            Written::Hex(text) => Self::parse(&text).ok_or_else(|| format!("\"{text}\" is not a colour")),
            Written::Linear(rgb) => Ok(Self(rgb.into())),
        }
    }
}

impl From<Color> for Written {
    fn from(color: Color) -> Self {
        let [r, g, b] = color.to_srgb8();
        let hex = format!("#{r:02x}{g:02x}{b:02x}");
        if Color::parse(&hex) == Some(color) { Self::Hex(hex) } else { Self::Linear(color.0.into()) }
    }
}

impl JsonSchema for Color {
    fn schema_name() -> Cow<'static, str> {
        "Color".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"x-live": true, "anyOf": [
            {"type": "string", "format": "color", "pattern": "^#([0-9a-fA-F]{3}){1,2}$"},
            {"type": "array", "minItems": 3, "maxItems": 3,
             "items": {"type": "number", "minimum": 0, "maximum": 1}},
        ]})
    }
}
