//! A swatch, and the small palette that opens from it.

use egui::ecolor::HsvaGamma;
use egui::{Color32, Mesh, Popup, PopupCloseBehavior, Sense, StrokeKind, Ui, Vec2, vec2};
use rinpa::Color;
use serde_json::Value;

use super::controls::text;
use super::style::ROW_HEIGHT;

const PALETTE_WIDTH: f32 = 190.0;

pub fn swatch(ui: &mut Ui, value: &Value, width: f32) -> Option<Value> {
    let old = shown(value);
    let (rect, response) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::click());
    let edge = match response.hovered() || response.has_focus() {
        true => ui.visuals().widgets.hovered.fg_stroke,
        false => ui.visuals().widgets.noninteractive.bg_stroke,
    };
    ui.painter().rect(rect, 2.0, old, edge, StrokeKind::Inside);
    let popup =
        Popup::from_toggle_button_response(&response).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let picked = popup.gap(4.0).show(|ui| {
        // Kept, since a grey has no hue to come back to.
        let kept = ui.data(|data| data.get_temp::<HsvaGamma>(response.id));
        let mut color = kept.filter(|&kept| Color32::from(kept) == old).unwrap_or_else(|| old.into());
        let hue = color.h;
        let tone = |at: Vec2| HsvaGamma { h: hue, s: at.x, v: 1.0 - at.y, a: 1.0 };
        let toned = field(ui, 140.0, vec2(color.s, 1.0 - color.v), tone).map(tone);
        let pure = |at: Vec2| HsvaGamma { h: at.x, s: 0.7, v: 0.9, a: 1.0 };
        let turned = field(ui, 14.0, vec2(hue, 0.5), pure).map(|at| HsvaGamma { h: at.x, ..color });
        let mixed = toned.or(turned).inspect(|&mixed| color = mixed).map(Color32::from);
        ui.data_mut(|data| data.insert_temp(response.id, color));
        code(ui, value, PALETTE_WIDTH).or(mixed.filter(|&mixed| mixed != old).map(|mixed| hex(mixed).into()))
    });
    picked?.inner
}

/// The colour as CSS writes it.
pub fn code(ui: &mut Ui, value: &Value, width: f32) -> Option<Value> {
    let typed = text(ui, &hex(shown(value)), width)?;
    Some(match typed.trim().trim_start_matches('#') {
        "" => Value::Null,
        digits => format!("#{digits}").into(),
    })
}

/// Colours to point at. Places are shares of its width and height.
fn field(ui: &mut Ui, height: f32, mark: Vec2, color_at: impl Fn(Vec2) -> HsvaGamma) -> Option<Vec2> {
    const STEPS: u32 = 12;
    let (rect, response) = ui.allocate_exact_size(vec2(PALETTE_WIDTH, height), Sense::CLICK | Sense::DRAG);
    let mut mesh = Mesh::default();
    for (x, y) in (0..=STEPS).flat_map(|y| (0..=STEPS).map(move |x| (x, y))) {
        let (at, corner) = (vec2(x as f32, y as f32) / STEPS as f32, y * (STEPS + 1) + x);
        mesh.colored_vertex(rect.min + at * rect.size(), color_at(at).into());
        if x < STEPS && y < STEPS {
            mesh.add_triangle(corner, corner + 1, corner + STEPS + 1);
            mesh.add_triangle(corner + 1, corner + STEPS + 1, corner + STEPS + 2);
        }
    }
    ui.painter().add(mesh);
    for (radius, ring) in [(5.5, Color32::from_gray(40)), (4.0, Color32::WHITE)] {
        ui.painter().circle_stroke(rect.min + mark * rect.size(), radius, (1.2, ring));
    }
    response.interact_pointer_pos().map(|pointer| (rect.clamp(pointer) - rect.min) / rect.size())
}

fn shown(value: &Value) -> Color32 {
    let [red, green, blue] = serde_json::from_value(value.clone()).map_or([128; 3], Color::to_srgb8);
    Color32::from_rgb(red, green, blue)
}

fn hex(color: Color32) -> String {
    format!("#{:02x}{:02x}{:02x}", color.r(), color.g(), color.b())
}
