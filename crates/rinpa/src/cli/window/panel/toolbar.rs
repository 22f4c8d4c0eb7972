//! The strip over the picture while a brush is in hand: the brushes, the climber and the size.

use egui::{Align2, Area, Button, ComboBox, Frame, Id, Margin, Rect, RichText, Slider, Ui, vec2};
use rinpa::scene::Brush;
use serde_json::Value;

use super::icons::Icon;
use super::style::ROW_HEIGHT;
use crate::window::editor::Editor;
use crate::window::form::{STROKES, names_in, value_at};
use crate::window::input::Action;
use crate::window::painting::{BRUSHES, BrushAction, Painting, SIZES};

const MARGIN: f32 = 8.0;
/// In a narrower picture it takes two rows.
const ONE_ROW_WIDTH: f32 = 500.0;

/// Returns what it leaves of the room.
pub fn show(ui: &Ui, room: Rect, editor: &Editor, painting: &Painting, actions: &mut Vec<Action>) -> Rect {
    let Some(in_hand) = painting.brush() else { return room };
    let is_one_row = room.width() >= ONE_ROW_WIDTH;
    let area = Area::new(Id::unique(("toolbar", is_one_row))).pivot(Align2::CENTER_TOP).fade_in(false);
    let shown = area.fixed_pos(room.center_top() + vec2(0.0, MARGIN)).show(ui.ctx(), |ui| {
        let paper = Frame::new().fill(ui.visuals().panel_fill).stroke(ui.visuals().window_stroke);
        paper.corner_radius(2).inner_margin(Margin::same(5)).show(ui, |ui| {
            let settings = |ui: &mut Ui| {
                let plant = ui.add_enabled_ui(in_hand != Brush::Clear, |ui| plant(ui, editor, painting));
                plant.inner.or(size(ui, editor, painting))
            };
            let first_row = ui.horizontal(|ui| {
                let chosen = brushes(ui, in_hand);
                let set = is_one_row.then(|| settings(ui)).flatten();
                let is_done = Icon::Cross.button(ui, ROW_HEIGHT, "Put the brush down (Esc)").clicked();
                chosen.or(set).or(is_done.then_some(BrushAction::PutDown))
            });
            let second_row = (!is_one_row).then(|| ui.horizontal(settings).inner).flatten();
            actions.extend(first_row.inner.or(second_row).map(Action::Brush));
        });
    });
    room.with_min_y(shown.response.rect.bottom())
}

fn brushes(ui: &mut Ui, in_hand: Brush) -> Option<BrushAction> {
    let mut chosen = None;
    for (brush, name, key) in BRUSHES {
        let does = match brush {
            Brush::Clear => "Take away what grows under the stroke",
            Brush::Thicken => "Add leaves and flowers under the stroke",
            _ => "Grow a vine along the stroke",
        };
        let button = Button::new(name).selected(brush == in_hand).min_size(vec2(62.0, ROW_HEIGHT));
        if ui.add(button).on_hover_text(format!("{does} ({key})")).clicked() && brush != in_hand {
            chosen = Some(BrushAction::Toggle(brush));
        }
    }
    chosen
}

fn plant(ui: &mut Ui, editor: &Editor, painting: &Painting) -> Option<BrushAction> {
    let scenes_own = editor.live.world().scene.climbers().first().copied();
    let mut picked = painting.plant.as_deref();
    let menu = ComboBox::from_id_salt("climber").width(120.0).truncate();
    menu.selected_text(picked.or(scenes_own).map_or("automatic", file_name)).show_ui(ui, |ui| {
        ui.selectable_value(&mut picked, None, "automatic")
            .on_hover_text("The first of the scene's climbers");
        for name in climbers(editor.document().values()) {
            ui.selectable_value(&mut picked, Some(name), file_name(name));
        }
    });
    (picked != painting.plant.as_deref()).then(|| BrushAction::ChoosePlant(picked.map(String::from)))
}

/// The built-in ones, and any file that the scene's vines or strokes already name.
fn climbers(values: &Value) -> Vec<&str> {
    let mut names = rinpa_core::plant::CLIMBERS.to_vec();
    let painted = value_at(values, STROKES).as_array().into_iter().flatten().map(|stroke| &stroke["plant"]);
    for name in names_in(value_at(values, "vines.plant")).chain(painted.flat_map(names_in)) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

fn file_name(plant: &str) -> &str {
    plant.rsplit(['/', '\\']).next().unwrap_or(plant)
}

fn size(ui: &mut Ui, editor: &Editor, painting: &Painting) -> Option<BrushAction> {
    let mut size = painting.size();
    let slider = ui.scope(|ui| {
        // The handle's size follows these.
        (ui.spacing_mut().slider_width, ui.spacing_mut().interact_size.y) = (64.0, 12.0);
        ui.style_mut().text_styles.insert(egui::TextStyle::Body, egui::FontId::proportional(10.0));
        ui.add(Slider::new(&mut size, SIZES).logarithmic(true).show_value(false).trailing_fill(true))
    });
    let radius = RichText::new(format!("{} m", painting.radius(editor.live.world()))).small().weak();
    let label = ui.add_sized(vec2(48.0, ROW_HEIGHT), egui::Label::new(radius));
    let is_changed = (slider.inner | label).on_hover_text("The brush's radius ([ and ])").changed();
    is_changed.then_some(BrushAction::Resize(size))
}
