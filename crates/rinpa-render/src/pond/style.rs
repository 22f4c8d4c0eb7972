//! The twin of the struct in `pond.wesl`, and how it is filled.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use rinpa_core::math::random::hash;
use rinpa_core::pond;

use super::targets::HEIGHTS_SIDE;
use crate::Tile;
use crate::gpu::shader_struct;
use crate::view::View;

shader_struct!(Pond {
    middle: Vec3,
    depth: f32,
    shallows: Vec3,
    widest: f32,
    deeps: Vec3,
    refraction: f32,
    veil: Vec3,
    inked: f32,
    shadow: Vec3,
    currents: f32,
    foam: Vec3,
    foam_strength: f32,
    dark_pad: Vec3,
    ring_phase: f32,
    pale_pad: Vec3,
    heights_scale: f32,
    petal_base: Vec3,
    heights_texel: f32,
    petal_tip: Vec3,
    treat_radius: f32,
    heart: Vec3,
    margin: f32,
    stone: Vec3,
    breath: f32,
    treat: Vec3,
    seed: u32,
    koi_light: Vec3,
    soft_edges: f32,
    has_neighbours: u32,
    ruffle: f32,
    beneath_texel: Vec2,
    heights_middle: Vec2,
    shear: Vec2,
    slide: Vec2,
    beneath_scale: Vec2,
    window: Vec2,
    is_flat: u32,
    _pad: u32,
});

impl Pond {
    pub(super) fn new(pond: &pond::Pond, view: &View, middle: Vec3, window: Tile, margin: u32) -> Self {
        /// In metres a second.
        const SLIDING: f32 = 0.09;
        let (settings, colors, sun) = (&pond.settings, &view.palette.pond, view.sun);
        let fitted = |seconds: f64| view.layers.looping.at_most_the_period(seconds);
        let phase = |seconds: f64| view.layers.looping.phase(view.time, fitted(seconds));
        let (heights_middle, half_side) = shaded_square(pond, view);
        let tile = view.tile.size.as_vec2();
        Self {
            middle,
            window: window.corner.as_vec2(),
            is_flat: pond.is_flat().into(),
            _pad: 0,
            depth: settings.depth,
            widest: pond.shore.widest,
            shallows: colors.water[0].linear(),
            deeps: colors.water[1].linear(),
            veil: if pond.is_flat() { view.palette.stream[0] } else { colors.veil }.linear(),
            shadow: colors.shadow.linear(),
            foam: if pond.is_flat() { view.palette.stream[1] } else { colors.foam }.linear(),
            dark_pad: colors.pads[0].linear(),
            pale_pad: colors.pads[1].linear(),
            petal_base: colors.lotus[0].linear(),
            petal_tip: colors.lotus[1].linear(),
            heart: colors.lotus[2].linear(),
            stone: colors.stone.linear(),
            treat: colors.treat.linear(),
            koi_light: colors.koi_light.linear(),
            refraction: settings.refraction * view.pixel,
            inked: f32::from(pond.is_inked()),
            currents: if pond.is_inked() && !pond.is_flat() { settings.currents } else { 0.0 },
            foam_strength: settings.foam,
            treat_radius: 0.024 * settings.koi_length[1],
            ring_phase: phase(4.5) / TAU,
            breath: view.layers.looping.phase(view.time, 9.0),
            // On a circle, so that it comes round.
            slide: Vec2::from_angle(phase(60.0)) * (SLIDING * fitted(60.0) as f32 / TAU),
            seed: hash(pond.seed),
            heights_middle,
            heights_scale: half_side.recip(),
            heights_texel: 2.0 * half_side / HEIGHTS_SIDE as f32,
            shear: (sun.xz() / sun.y).clamp_length_max(2.5),
            margin: margin as f32,
            beneath_scale: tile / (tile + 2.0 * margin as f32),
            beneath_texel: (window.size.as_vec2() + 2.0 * margin as f32).recip(),
            soft_edges: f32::from(view.target.samples == 1),
            has_neighbours: (view.layers.has_standing_layers() || view.has_casters).into(),
            ruffle: settings.ruffle,
        }
    }
}

/// The middle and half the side of the square that has shadows: all of a small pond, and the part of a
/// large one round the camera's focus. It changes by whole octaves and texels, so edges do not crawl.
fn shaded_square(pond: &pond::Pond, view: &View) -> (Vec2, f32) {
    let (shore, camera) = (&pond.shore, &view.camera);
    let whole = 1.1 * shore.reach.max_element();
    let from_eye = camera.eye.distance(view.focus.extend(shore.base.into()).xzy()) as f32;
    let distance = view.fixed_distance.unwrap_or(from_eye);
    let half_side = ((2.0 * distance).clamp(4.0, 1e9).ceil() as u32).next_power_of_two() as f32;
    let half_side = half_side.min(whole);
    let texel = 2.0 * half_side / HEIGHTS_SIDE as f32;
    let room = Vec2::splat(whole - half_side);
    ((shore.local(view.focus).clamp(-room, room) / texel).round() * texel, half_side)
}
