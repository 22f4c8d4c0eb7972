//! Colours a palette for the hour and the weather, as a printmaker would: a few flat tints, and bands wiped into the sky.

use glam::{FloatExt, Vec3};

use super::{Color, Palette};
use crate::scene::{Scene, WeatherSettings};
use crate::smoothstep;

/// The light of an hour. The default is plain day, which changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Daylight {
    /// Multiplies every colour.
    pub tint: Vec3,
    /// How much brighter whites stay than that would leave them.
    pub gleam: f32,
    /// How much of their own colour things keep.
    pub saturation: f32,
    /// The least strength of the wash at the top of the sky.
    pub wash: f32,
    /// A second wash, along the horizon.
    pub glow: Color,
    pub glow_strength: f32,
    /// From 0 by day to 1 by moonlight.
    pub night: f32,
}

impl Default for Daylight {
    fn default() -> Self {
        Self {
            tint: Vec3::ONE,
            gleam: 0.0,
            saturation: 1.0,
            wash: 0.0,
            glow: Color::default(),
            glow_strength: 0.0,
            night: 0.0,
        }
    }
}

impl Daylight {
    /// The twin of `in_daylight` in `shared/light.wesl`.
    pub fn on(&self, color: Color) -> Color {
        let whiteness = color.linear().min_element();
        Color::from_linear(
            color.desaturated(self.saturation).linear() * self.tint * (1.0 + self.gleam * whiteness),
        )
    }
}

/// The tint, the hue of the ground, the top of the sky and its horizon; then the gleam, the saturation, how much of that hue
/// the ground takes, the two washes' strengths, and the night.
type Look = ([u32; 4], [f32; 6]);

const NIGHT: Look = ([0x6c80b4, 0x1e2e58, 0x070c22, 0x3c5884], [1.6, 0.55, 0.92, 0.85, 0.3, 1.0]);
const DAWN: Look = ([0xe4d6e2, 0xe6c4bc, 0x4a5c90, 0xf8b09c], [0.1, 0.85, 0.55, 0.72, 0.62, 0.0]);
const DAY: Look = ([0xffffff, 0xf0dcb8, 0x7c94b4, 0xf8dcb0], [0.0, 1.0, 0.0, 0.0, 0.0, 0.0]);
const EVENING: Look = ([0xfff2d8, 0xecc070, 0x7c6c70, 0xf0a040], [0.0, 1.0, 0.2, 0.3, 0.35, 0.0]);
const DUSK: Look = ([0xc8b4b8, 0x948074, 0x18244c, 0xe47c30], [0.4, 0.85, 0.45, 0.95, 0.8, 0.0]);

const HOURS: [(f32, Look); 9] = [
    (0.0, NIGHT),
    (4.0, NIGHT),
    (6.0, DAWN),
    (8.5, DAY),
    (15.0, DAY),
    (17.0, EVENING),
    (18.5, DUSK),
    (20.5, NIGHT),
    (24.0, NIGHT),
];

impl Palette {
    pub(super) fn light_for(&mut self, scene: &Scene) {
        self.snow = Color::hex(0xfffefa);
        self.cloud_over(&scene.weather);
        let Some(hour) = scene.hour() else { return };
        let next = HOURS.partition_point(|&(at, _)| at <= hour).clamp(1, HOURS.len() - 1);
        let ((start, earlier), (end, later)) = (HOURS[next - 1], HOURS[next]);
        let share = smoothstep(start, end, hour);
        let [tint, hue, top, glow] = [0, 1, 2, 3].map(|index| {
            // An ink painting stays ink.
            Color::hex(earlier.0[index])
                .blend(Color::hex(later.0[index]), share)
                .desaturated(1.0 - self.brushwork)
        });
        let [gleam, saturation, stain, wash, glow_strength, night] =
            [0, 1, 2, 3, 4, 5].map(|index| earlier.1[index].lerp(later.1[index], share));
        if wash == 0.0 {
            return;
        }
        let overcast = self.daylight.wash;
        // Cloud takes the warmth out of all but a streak of the sky.
        let slate =
            |color: Color| Color::from_linear(color.desaturated(0.0).linear() * Vec3::new(0.8, 1.05, 1.2));
        let [hue, top] =
            [hue, top].map(|color| color.blend(slate(color).desaturated(self.saturation), overcast));
        let (stain, glow_strength) =
            (stain.lerp(stain.sqrt(), overcast), glow_strength * (1.0 - 0.5 * overcast));
        let daylight = Daylight {
            tint: tint.linear(),
            gleam,
            saturation,
            wash: wash.max(overcast),
            glow,
            glow_strength,
            night,
        };
        // These multiply other colours, or are a model's, which its shader tints.
        let kept = [self.shade, self.light, self.cloth, self.words, self.pond.shadow, self.sky.moon];
        let (grounds, sky) = ([self.background, self.ground], self.sky.wash);
        self.colors_mut().into_iter().for_each(|color| *color = daylight.on(*color));
        [self.shade, self.light, self.cloth, self.words, self.pond.shadow, self.sky.moon] = kept;
        [self.background, self.ground] = grounds.map(|own| {
            let lit = Color::from_linear(own.linear() * daylight.tint);
            // A dark ground is never made paler.
            let dimmed = (lit.desaturated(0.0).linear().x / hue.desaturated(0.0).linear().x).min(1.0);
            lit.blend(Color::from_linear(hue.linear() * dimmed), stain)
        });
        // Dark words would be lost in the night, so they catch the moon.
        self.words = self.words.blend(self.sky.moon, smoothstep(0.3, 0.5, night));
        let own_wash = scene.sky.wash.max(overcast);
        self.sky.wash = daylight.on(sky).blend(top, wash / (wash + own_wash * (1.0 - wash)));
        self.daylight = daylight;
    }

    fn cloud_over(&mut self, &WeatherSettings { rain, snow, .. }: &WeatherSettings) {
        let (overcast, lying) = (smoothstep(0.0, 0.8, rain.max(0.75 * snow)), smoothstep(0.0, 0.65, snow));
        if overcast == 0.0 {
            return;
        }
        self.daylight.wash = 0.7 * overcast;
        self.sky.wash =
            self.sky.wash.blend(Color::hex(0x2c323c).desaturated(self.saturation), 0.8 * overcast.sqrt());
        let (white, shade) = (self.snow, Color::hex(0xb4c2d4).desaturated(self.saturation));
        let is_bare = self.ground == self.background;
        let ([crest, body, foot], [rim, cushion, lights]) = (&mut self.mound, &mut self.moss);
        let grass = &mut self.grass;
        let covered = [
            (crest, shade, 1.0),
            (body, white, 1.0),
            (foot, white, 1.0),
            (rim, shade, 0.5),
            (cushion, white, 0.7),
            (lights, white, 0.9),
            (&mut grass.root, shade, 0.85),
            (&mut grass.far, white, 0.95),
            (&mut grass.dry, white, 0.7),
            (&mut self.ground, white, f32::from(!is_bare)),
        ];
        for (color, cover, share) in covered.into_iter().filter(|&(.., share)| share * lying > 0.0) {
            *color = color.blend(cover, share * lying);
        }
    }
}
