//! Errors, timings and notices, on slips of paper laid over the picture.

use egui::text::LayoutJob;
use egui::{Align, Align2, Color32, FontId, Painter, Rect, Vec2};

const PAPER: Color32 = Color32::from_rgb(0xed, 0xe4, 0xd3);
const INK: Color32 = Color32::from_rgb(0x2a, 0x18, 0x1c);
const VERMILION: Color32 = Color32::from_rgb(0xb5, 0x3a, 0x26);
const MARGIN: f32 = 12.0;
const PADDING: Vec2 = Vec2::new(12.0, 8.0);

/// What to show in one frame.
pub struct Notifications<'a> {
    pub error: Option<&'a str>,
    pub timings: Option<&'a str>,
    /// With its opacity.
    pub notice: Option<(&'a str, f32)>,
}

pub fn paint(painter: &Painter, room: Rect, notifications: &Notifications) {
    let room = room.shrink(MARGIN);
    let text = |text: &str, font| {
        LayoutJob::simple(text.into(), font, INK, (room.width() - 2.0 * PADDING.x).max(1.0))
    };
    if let Some(timings) = notifications.timings {
        label(painter, room, Align2::RIGHT_TOP, text(timings, FontId::monospace(11.0)));
    }
    if let Some((notice, opacity)) = notifications.notice {
        let mut painter = painter.clone();
        painter.multiply_opacity(opacity);
        let centred = LayoutJob { halign: Align::Center, ..text(notice, FontId::proportional(13.0)) };
        label(&painter, room, Align2::CENTER_BOTTOM, centred);
    }
    if let Some(error) = notifications.error {
        let paper = label(painter, room, Align2::LEFT_TOP, text(error, FontId::monospace(12.0)));
        painter.rect_filled(paper.with_max_x(paper.left() + 3.0), 0.0, VERMILION);
    }
}

fn label(painter: &Painter, room: Rect, corner: Align2, text: LayoutJob) -> Rect {
    let galley = painter.layout_job(text);
    let paper = corner.align_size_within_rect(galley.size() + 2.0 * PADDING, room);
    // The edge sets it off from a sky of the same paper.
    let edge = (1.0, INK.gamma_multiply(0.3));
    painter.rect(paper, 2.0, PAPER, edge, egui::StrokeKind::Inside);
    painter.galley(paper.min + PADDING - galley.rect.min.to_vec2(), galley, INK);
    paper
}
