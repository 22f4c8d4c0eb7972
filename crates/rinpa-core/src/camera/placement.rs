//! Puts the host at one place in the picture by shifting the lens, and keeps it whole there.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::window::Window;
use crate::Bounds;
use crate::math::Rotation;
use crate::scene::CameraSettings;

/// The shapes of picture that are each framed and composed for, as widths over heights.
pub const SHAPES: [f32; 10] = [0.33, 0.45, 0.5625, 0.72, 1.0, 1.38, 16.0 / 9.0, 2.3, 3.0, 4.2];

/// The one of those that a world is first composed for.
pub(crate) const USUAL_SHAPE: usize = 6;

/// The index of the nearest of [`SHAPES`].
pub fn shape_of(aspect: f32) -> usize {
    SHAPES.array_windows().filter(|[narrower, wider]| aspect * aspect > narrower * wider).count()
}

/// The room between the host and the picture's edge, as a share of its shorter side.
const MARGIN: f32 = 0.055;

/// Where the host goes in a picture of one shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    pub aspect: f32,
    pub window: Window,
}

impl Placement {
    /// The part of the picture that the host must keep within. `size` is its width and height in any unit.
    pub fn room(settings: &CameraSettings, size: Vec2, aspect: f32) -> Window {
        let Some(clear) = settings.keep_clear.map(Window::from) else { return Window::WHOLE };
        let half_size = |strip: &Window| match settings.subject.map(Vec2::from) {
            Some(subject) => (subject - strip.min).min(strip.max - subject),
            None => strip.size() / 2.0,
        };
        let scale = |strip: &Window| (half_size(strip) * Vec2::new(aspect, 1.0) / size).min_element();
        clear.beside().max_by(|a, b| scale(a).total_cmp(&scale(b))).unwrap_or(Window::WHOLE)
    }

    /// As near to `wanted` as the settings allow, and of the same proportions.
    pub fn near(wanted: Window, room: Window, settings: &CameraSettings, aspect: f32) -> Self {
        let margin = (MARGIN * aspect.min(1.0) / Vec2::new(aspect, 1.0)).min(0.2 * room.size());
        let (room, half) = (room.padded(-margin), wanted.size() / 2.0);
        let within = |most: Vec2| half * (most.max(Vec2::splat(0.02)) / half).min_element().min(1.0);
        let window = match settings.subject.map(Vec2::from) {
            Some(subject) => Window::round(subject, within((subject - room.min).min(room.max - subject))),
            None => {
                let half = within(room.size() / 2.0);
                Window::round(wanted.middle().max(room.min + half).min(room.max - half), half)
            }
        };
        Self { aspect, window }
    }

    /// The target, and the least distance from it at which the points keep within the window from each of these turns. They
    /// are centred in it from the first. `slope` is the picture's height at a distance of 1.
    pub fn enclose(&self, points: &[Vec3], turns: &[Rotation], slope: f32) -> (Vec3, f32) {
        let slopes = self.window.size() * Vec2::new(self.aspect, 1.0) * (slope / 2.0);
        let first = turns[0];
        let bounds: Bounds = points.iter().map(|&point| first.inverse() * point).collect();
        let distance_from = |target: Vec3| {
            let seen = turns
                .iter()
                .flat_map(|turn| points.iter().map(move |&point| turn.inverse() * (point - target)));
            let least = 0.6 * bounds.extent().length();
            seen.map(|point| (point.xy().abs() / slopes).max_element() + point.z).fold(least, f32::max)
        };
        let mut target = first * bounds.center();
        // Perspective moves the middle of what is seen, so the target follows it.
        for _ in 0..2 {
            let distance = distance_from(target);
            let seen = points.iter().map(|&point| first.inverse() * (point - target));
            let shown: Window = seen.map(|point| point.xy() * distance / (distance - point.z)).collect();
            target += first * shown.middle().extend(0.0);
        }
        (target, distance_from(target))
    }
}

/// The width and height of some points, as a far camera sees them.
pub(crate) fn seen_size(points: &[Vec3], turn: Rotation) -> Vec2 {
    let size = points.iter().map(|&point| (turn.inverse() * point).xy()).collect::<Window>().size();
    size.max(Vec2::splat(0.02 * size.max_element()))
}
