//! A whole palette from two or three colours.
//!
//! Each is cast in one role, where it appears exactly: ground, foliage or flowers. Every other colour is a tone of
//! one of them, at the lightness that its role needs against that ground.

use ordered_float::OrderedFloat;

use super::oklch::Oklch;
use super::{Color, GrassColors, Palette, PetalColors, Petals, PondColors, SkyColors};

struct Roles {
    ground: Color,
    foliage: Color,
    flowers: Color,
    /// For the second species and the trees.
    accent: Option<Color>,
}

impl Roles {
    fn cast(colors: &[Color]) -> Option<Self> {
        let lightness = |color: &Color| Oklch::of(*color).lightness;
        let mut rest: Vec<_> = colors.iter().copied().filter(|color| color.linear().is_finite()).collect();
        rest.sort_by_cached_key(|color| OrderedFloat(lightness(color)));
        let (darkest, palest) = (Oklch::of(*rest.first()?), Oklch::of(*rest.last()?));
        // Of two colours, only a white can be spared for the ground.
        let (least, most_chroma) = if rest.len() > 2 { (0.8, 0.1) } else { (0.93, 0.03) };
        let ground = match rest.len() {
            2.. if palest.lightness > least && palest.chroma < most_chroma => rest.pop()?,
            3.. if darkest.lightness < 0.3 => rest.remove(0),
            _ => Palette::usual().background,
        };
        let muted = Oklch::of(rest[0]).tone(0.42, 0.03);
        let foliage = if rest.len() > 1 { rest.remove(0) } else { muted };
        rest.sort_by_cached_key(|color| OrderedFloat(-Oklch::of(*color).chroma));
        Some(Self { ground, foliage, flowers: rest[0], accent: rest.get(1).copied() })
    }
}

impl Palette {
    /// `None` for no colours.
    #[inline(never)]
    pub(super) fn round_colors(colors: &[Color]) -> Option<Self> {
        let roles = Roles::cast(colors)?;
        let [ground, leaf, flower] = [roles.ground, roles.foliage, roles.flowers].map(Oklch::of);
        let accent =
            roles.accent.unwrap_or(flower.tone(if flower.lightness > 0.6 { 0.56 } else { 0.78 }, 1.0));
        // A lightness for a pale ground, and one for a dark ground.
        let on = |pale: f32, dark: f32| if ground.lightness > 0.5 { pale } else { dark };
        let ink = leaf.tone((leaf.lightness - 0.1).min(0.25), 0.03);
        let petals = |middle: Color| {
            let own = Oklch::of(middle);
            let throat = Oklch { chroma: 1.4 * own.chroma, ..own }.tone(0.75 * own.lightness, 1.0);
            PetalColors {
                colors: [throat, middle, own.tone(0.4 + 0.6 * own.lightness, 0.7 * own.chroma)],
                shade: own.tone(0.88, 0.025),
                ink: own.tone((0.6 * own.lightness).min(0.32), 0.06),
            }
        };
        let (rose, dahlia, usual) = (petals(roles.flowers), petals(accent), Self::usual());
        let white = flower.tone(0.97, 0.012);
        Some(Self {
            background: roles.ground,
            outline: ink,
            words: leaf.tone(on(leaf.lightness.min(0.4), 0.9), on(1.0, 0.04)),
            wash: leaf.tone(0.47, 0.045),
            contour: leaf.tone(on(0.28, 0.47), 0.04),
            bark: leaf.tone(0.36, 0.012),
            tree: dahlia.colors,
            shrub: [roles.foliage, leaf.tone(on(0.62, 0.52), 0.06), white],
            stem: roles.foliage,
            stem_ink: ink,
            vine_leaves: [roles.foliage, leaf.tone((leaf.lightness + 0.25).clamp(0.6, 0.9), 0.06)],
            ivy: [
                leaf.tone(0.6 * leaf.lightness, 1.0),
                roles.foliage,
                leaf.tone((leaf.lightness + 0.22).min(0.9), 0.09),
            ],
            moss: [
                leaf.tone(on(0.36, 0.3), 0.06),
                leaf.tone(on(0.55, 0.45), 0.09),
                leaf.tone(on(0.74, 0.62), 0.09),
            ],
            mound: [
                leaf.tone(on(0.34, 0.24), 0.07),
                leaf.tone(on(0.5, 0.36), 0.08),
                leaf.tone(on(0.68, 0.5), 0.07),
            ],
            rock: [leaf.tone(0.17, 0.012), leaf.tone(0.32, 0.015), leaf.tone(0.55, 0.02)],
            lichen: leaf.tone(0.66, 0.07),
            stream: [leaf.tone(on(0.33, 0.3), 0.08), flower.tone(0.85, 0.06)],
            sky: SkyColors {
                wash: leaf.tone(on(0.5, 0.34), 0.06),
                ridges: leaf.tone(on(0.55, 0.36), 0.04),
                moon: white,
                clouds: roles.ground,
            },
            border: leaf.tone(0.32, 0.05),
            grass: GrassColors {
                root: leaf.tone(on(0.42, 0.24), 0.055),
                tip: leaf.tone(on(0.8, 0.55), 0.05),
                dry: ground.tone(on(ground.lightness - 0.03, 0.6), 0.06),
                far: leaf.tone(on(0.69, 0.37), 0.045),
            },
            pond: PondColors {
                water: [leaf.tone(on(0.66, 0.45), 0.05), leaf.tone(on(0.38, 0.28), 0.07)],
                veil: leaf.tone(on(0.58, 0.44), 0.06),
                foam: leaf.tone(on(0.92, 0.78), 0.03),
                pads: [leaf.tone(on(0.52, 0.42), 0.07), leaf.tone(on(0.76, 0.62), 0.06)],
                lotus: [rose.colors[0], white, usual.pond.lotus[2]],
                stone: leaf.tone(on(0.66, 0.44), 0.012),
                ..usual.pond
            },
            petals: Petals {
                rose,
                dahlia,
                plumeria: PetalColors { colors: [roles.flowers, white, white], ..rose },
            },
            ..usual.clone()
        })
    }
}
