//! Petals leaving a head, the twin of `flowers/shed.wesl`.

use glam::{Vec2, Vec3};

use super::{Head, Stem};
use crate::math::Rotation;
use crate::math::random::{hash, unit_bytes};
use crate::scene::ShedSettings;
use crate::smoothstep;

/// How far the wind carries a petal, in stem lengths for a push of 1.
const DRIFT: f32 = 1.5;

/// Where a baked vertex is, given its petal's `pivot` and `order` and the plant's `shed` progress.
pub fn shed_vertex(
    settings: &ShedSettings,
    stem: &Stem,
    head: &Head,
    push: Vec2,
    shed: f32,
    order: f32,
    [vertex, pivot]: [Vec3; 2],
) -> Vec3 {
    let [wait, rise, turn, tumble] = unit_bytes(hash(stem.seed.wrapping_add((order * 1024.0) as u32)));
    let flown =
        ((shed - (0.6 * order + 0.4 * wait) * settings.stagger) / (1.0 - settings.stagger)).clamp(0.0, 1.0);
    let ease = smoothstep(0.0, 1.0, flown);
    // Each leaves by its own side of the head, so as not to pass through the rest.
    let side =
        head.axes.x_axis.normalize_or_zero() * pivot.x + head.axes.z_axis.normalize_or_zero() * pivot.z;
    let outward = (12.0 * Vec2::new(side.x, side.z) + 0.6 * Vec2::from_angle(turn * std::f32::consts::TAU))
        .normalize_or(Vec2::X);
    let away = outward * settings.spread + push * (DRIFT * ease);
    let flight = Vec3::new(away.x, settings.rise * (0.5 + rise), away.y) * (stem.length() * ease);
    // Once it has let go, it no longer sinks with the stem.
    let left_behind = (stem.root + stem.tip - head.position) * smoothstep(0.0, 0.5, flown);
    let spin = Rotation::from_axis_angle(Vec3::new(outward.y, 0.0, -outward.x), ease * (2.0 + 4.0 * tumble));
    let petal = spin * (head.axes * (vertex - pivot)) * (1.0 - ease * ease);
    head.position + head.axes * pivot + petal + flight + left_behind
}

/// How far a petal may fly along each axis, in stem lengths.
pub(super) fn reach(settings: &ShedSettings, max_push: f32) -> Vec3 {
    Vec3::splat(settings.spread + DRIFT * max_push).with_y(1.5 * settings.rise.abs())
}
