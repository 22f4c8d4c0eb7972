//! What a scene does to the colours of a host or a prop.

use glam::Vec3;

use super::{Color, Palette};
use crate::model::ColorSource;
use crate::scene::{HostSettings, ModelSource, PropSettings};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ModelPaint {
    color: Option<Color>,
    is_extruded: bool,
    /// Whether its folds and highlights are painted. Words, logos and props keep flat.
    pub is_modelled: bool,
    /// As the keys of `[host]`.
    pub pale: f32,
    pub dirt: f32,
}

impl ModelPaint {
    pub const UNCHANGED: Self =
        Self { color: None, is_extruded: false, is_modelled: false, pale: 0.0, dirt: 0.0 };

    pub fn of_host(host: &HostSettings, palette: &Palette) -> Self {
        // A brand's colours were chosen with care, so they stay exact.
        let ([pale, dirt], thinning) = match host.model {
            _ if host.is_extruded() => ([0.0, 0.0], 0.15),
            ModelSource::File(_) | ModelSource::Lantern => ([0.04, 0.4], 1.0),
            _ => ([0.7, 0.4], 1.0),
        };
        Self {
            color: host.color.or(host.text.as_ref().map(|_| palette.words)),
            is_extruded: host.is_extruded(),
            is_modelled: !host.is_extruded(),
            pale: host.pale.unwrap_or(pale) * thinning,
            dirt: host.dirt.unwrap_or(dirt),
        }
    }

    pub fn of_prop(prop: &PropSettings) -> Self {
        Self { color: prop.color, ..Self::UNCHANGED }
    }

    /// Multiplies the model's colours.
    pub fn tint(self) -> Vec3 {
        self.color.map_or(Vec3::ONE, Color::linear)
    }

    /// Whether the tint takes the place of a material's colours instead.
    pub fn replaces(self, source: ColorSource) -> bool {
        self.color.is_some() && (self.is_extruded || source == ColorSource::PaletteUnlessColored)
    }
}
