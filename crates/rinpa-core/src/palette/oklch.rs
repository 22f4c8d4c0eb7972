//! Colours as lightness, chroma and hue in Björn Ottosson's Oklab, where equal steps look equal.

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles};

use super::Color;

const CONES_FROM_RGB: Mat3 = Mat3::from_cols_array(&[
    0.412_221_46,
    0.211_903_5,
    0.088_302_46,
    0.536_332_55,
    0.680_699_5,
    0.281_718_85,
    0.051_445_995,
    0.107_396_96,
    0.629_978_7,
]);
const LAB_FROM_CONES: Mat3 = Mat3::from_cols_array(&[
    0.210_454_26,
    1.977_998_5,
    0.025_904_037,
    0.793_617_8,
    -2.428_592_2,
    0.782_771_77,
    -0.004_072_047,
    0.450_593_7,
    -0.808_675_77,
]);

impl Color {
    pub(crate) fn to_oklab(self) -> Vec3 {
        LAB_FROM_CONES * (CONES_FROM_RGB * self.linear()).map(libm::cbrtf)
    }

    /// What a screen cannot show is clipped.
    pub(crate) fn from_oklab(lab: Vec3) -> Self {
        Self::from_linear(rgb_from_oklab(lab).clamp(Vec3::ZERO, Vec3::ONE))
    }

    /// Mixed so that equal steps look equal.
    pub fn blend(self, other: Self, share: f32) -> Self {
        match share {
            0.0 => self,
            1.0 => other,
            _ => Self::from_oklab(self.to_oklab().lerp(other.to_oklab(), share)),
        }
    }
}

fn rgb_from_oklab(lab: Vec3) -> Vec3 {
    let roots = LAB_FROM_CONES.inverse() * lab;
    CONES_FROM_RGB.inverse() * (roots * roots * roots)
}

#[derive(Clone, Copy)]
pub(super) struct Oklch {
    /// From black at 0 to white at 1.
    pub lightness: f32,
    /// From grey at 0 to about 0.3.
    pub chroma: f32,
    /// A unit vector.
    pub hue: Vec2,
}

impl Oklch {
    pub fn of(color: Color) -> Self {
        let lab = color.to_oklab();
        Self { lightness: lab.x, chroma: lab.yz().length(), hue: lab.yz().normalize_or(Vec2::Y) }
    }

    /// The same hue at another lightness, with at most this chroma, and less where a screen cannot show that.
    pub fn tone(self, lightness: f32, most_chroma: f32) -> Color {
        let mut away = self.hue * self.chroma.min(most_chroma);
        loop {
            let rgb = rgb_from_oklab(Vec3::new(lightness.clamp(0.05, 0.995), away.x, away.y));
            if (rgb.min_element() >= 0.0 && rgb.max_element() <= 1.0) || away.length() < 1e-3 {
                let [red, green, blue] = Color::from_linear(rgb.clamp(Vec3::ZERO, Vec3::ONE)).to_srgb8();
                return Color::hex(u32::from_be_bytes([0, red, green, blue]));
            }
            away *= 0.9;
        }
    }
}
