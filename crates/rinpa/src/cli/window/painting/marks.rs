//! The brush's ring and a stroke's trail, drawn over the picture.

use egui::{Color32, Painter, Pos2};
use glam::DVec3;
use rinpa::scene::Brush;

use super::Picker;

/// Goes under each line, so that it shows on dark and pale alike.
const HALO: Color32 = Color32::from_rgb(0xfb, 0xf6, 0xea);
/// A trail's breadth is shown by faint discs, this many to a radius. One broad line would darken where it turns.
const DISCS_PER_RADIUS: f64 = 3.0;
const MOST_DISCS: f64 = 600.0;

/// The outline of the ball that the brush reaches.
pub fn ring(painter: &Painter, picker: &Picker, point: DVec3, radius: f32, brush: Brush) {
    let Some((center, scale)) = place(painter, picker, point) else { return };
    for (width, color) in [(3.5, HALO), (1.5, color(brush))] {
        painter.circle_stroke(center, radius * scale - width / 2.0, (width, color));
    }
}

pub fn trail(painter: &Painter, picker: &Picker, points: &[DVec3], radius: f32, brush: Brush) {
    let length: f64 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    let spacing = (f64::from(radius) / DISCS_PER_RADIUS).max(length / MOST_DISCS);
    let wash = color(brush).gamma_multiply(if points.len() == 1 { 0.35 } else { 0.07 });
    let disc = |point| {
        if let Some((center, scale)) = place(painter, picker, point) {
            painter.circle_filled(center, radius * scale, wash);
        }
    };
    let mut ahead = 0.0;
    for pair in points.windows(2) {
        let (length, direction) = (pair[0].distance(pair[1]), (pair[1] - pair[0]).normalize_or_zero());
        while ahead < length {
            disc(pair[0] + direction * ahead);
            ahead += spacing;
        }
        ahead -= length;
    }
    points.last().copied().into_iter().for_each(disc);

    let places: Vec<_> = points.iter().filter_map(|&point| place(painter, picker, point)).collect();
    for line in [(3.5, HALO), (1.5, color(brush))] {
        places.windows(2).for_each(|pair| _ = painter.line_segment([pair[0].0, pair[1].0], line));
    }
}

/// As [`Picker::project`], in egui's points.
fn place(painter: &Painter, picker: &Picker, point: DVec3) -> Option<(Pos2, f32)> {
    let (pixel, scale) = picker.project(point)?;
    Some((Pos2::from(pixel.to_array()) / painter.pixels_per_point(), scale / painter.pixels_per_point()))
}

fn color(brush: Brush) -> Color32 {
    match brush {
        Brush::Clear => Color32::from_rgb(0xc4, 0x43, 0x2b),
        Brush::Thicken => Color32::from_rgb(0xb0, 0x82, 0x1e),
        _ => Color32::from_rgb(0x2c, 0x7a, 0x4b),
    }
}
