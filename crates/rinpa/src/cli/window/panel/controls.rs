//! A control for each kind of key. Each returns the key's new value, and null to leave it out.

use egui::{
    Button, ComboBox, DragValue, Id, Key, KeyboardShortcut, Modifiers, Rect, Response, RichText, Sense,
    Slider, SliderClamping, TextEdit, Ui, pos2, vec2,
};
use serde_json::{Value, json};

use super::colors::{code, swatch};
use super::plants;
use super::style::ROW_HEIGHT;
use crate::window::document::inline;
use crate::window::form::{Field, Kind, Range};

pub const WIDTH: f32 = 176.0;
const NUMBER_WIDTH: f32 = 56.0;
pub const GAP: f32 = 4.0;

pub fn show(ui: &mut Ui, field: &Field, value: &Value) -> Option<Value> {
    match &field.kind {
        Kind::Text { .. } => name(ui, value, WIDTH),
        Kind::Plant(names) => plants::one(ui, names, value),
        Kind::Plants { names, most } => plants::several(ui, names, *most, value),
        Kind::Points => {
            ui.weak(value.as_array().map_or(0, Vec::len).to_string());
            None
        }
        Kind::Choice(names) => choice(ui, names, value.as_str(), WIDTH),
        Kind::NameOrNumber(names, range) => {
            // A season's name stands for its number.
            let named = names.iter().position(|name| value == name).filter(|&index| index + 1 < names.len());
            let picked = choice(
                ui,
                names,
                value.as_str().or(value.as_f64().map(|_| "number")),
                WIDTH - NUMBER_WIDTH - GAP,
            );
            picked.or(figure(ui, *range, &named.map_or(value.clone(), Value::from), NUMBER_WIDTH))
        }
        Kind::Other | Kind::Section(_) | Kind::List { .. } => {
            text(ui, &if value.is_null() { String::new() } else { inline(value) }, WIDTH).map(from_toml)
        }
        kind if value.is_null() => {
            let button = Button::new(RichText::new("automatic").weak()).min_size(vec2(WIDTH, ROW_HEIGHT));
            ui.add(button).on_hover_text("Click to give it a value").clicked().then(|| first_value(kind))
        }
        Kind::Switch => {
            let (id, place) = ui.allocate_space(vec2(WIDTH, ROW_HEIGHT));
            switch_at(ui, place, id, value == true).clicked().then(|| (value != true).into())
        }
        Kind::Number(range) => number(ui, *range, &field.default, value),
        Kind::Numbers { range, count } => {
            several(ui, *count, value, |ui, one, width| figure(ui, *range, one, width))
        }
        Kind::Color => {
            let picked = swatch(ui, value, WIDTH / 2.0 - GAP);
            picked.or(code(ui, value, WIDTH / 2.0))
        }
        Kind::Colors(count) => several(ui, value.as_array().map_or(*count, Vec::len), value, swatch),
    }
}

/// At the right of a place.
pub fn switch_at(ui: &Ui, place: Rect, id: Id, is_on: bool) -> Response {
    let rect = Rect::from_center_size(place.right_center() - vec2(13.0, 0.0), vec2(26.0, 14.0));
    let response = ui.interact(rect.expand(3.0), id, Sense::click());
    let (visuals, look) = (ui.visuals(), ui.style().interact(&response));
    ui.painter().rect_filled(rect, 7.0, if is_on { visuals.weak_text_color() } else { look.bg_fill });
    let knob = pos2(if is_on { rect.right() - 7.0 } else { rect.left() + 7.0 }, rect.center().y);
    ui.painter().circle_filled(knob, if response.has_focus() { 3.5 } else { 5.0 }, visuals.panel_fill);
    response
}

fn several(
    ui: &mut Ui,
    count: usize,
    values: &Value,
    control: impl Fn(&mut Ui, &Value, f32) -> Option<Value>,
) -> Option<Value> {
    let width = (WIDTH + GAP) / count as f32 - GAP;
    let changes: Vec<_> = (0..count).map(|index| control(ui, &values[index], width)).collect();
    let changed =
        changes.iter().enumerate().map(|(index, new)| new.as_ref().unwrap_or(&values[index]).clone());
    changes.iter().any(Option::is_some).then(|| changed.collect())
}

fn number(ui: &mut Ui, range: Range, default: &Value, value: &Value) -> Option<Value> {
    let (old, rest) = (value.as_f64().unwrap_or_default(), WIDTH - NUMBER_WIDTH - GAP);
    let slid = match Scale::of(range, default.as_f64()) {
        Scale::None => return figure(ui, range, value, WIDTH),
        Scale::Counter => {
            let next = ui.add(Button::new("another").min_size(vec2(WIDTH / 2.0 - GAP, ROW_HEIGHT))).clicked();
            let next = next.then(|| written(range, if old < range.most { old + 1.0 } else { range.least }));
            return next.or(figure(ui, range, value, WIDTH / 2.0));
        }
        scale => {
            let mut new = old;
            let mut slider = Slider::new(&mut new, range.least..=range.most).clamping(SliderClamping::Edits);
            if let Scale::Logarithmic { smallest } = scale {
                slider = slider.logarithmic(true).smallest_positive(smallest);
            }
            let moved = ui.scope(|ui| {
                // The handle's size follows these.
                (ui.spacing_mut().slider_width, ui.spacing_mut().interact_size.y) = (rest - 4.0, 12.0);
                ui.style_mut().text_styles.insert(egui::TextStyle::Body, egui::FontId::proportional(10.0));
                ui.add(slider.show_value(false).trailing_fill(true)).changed()
            });
            ui.add_space(4.0);
            Some(written(range, new)).filter(|new| moved.inner && new.as_f64() != Some(old))
        }
    };
    slid.or(figure(ui, range, value, NUMBER_WIDTH))
}

/// How a slider should span a range.
#[derive(Debug, PartialEq)]
enum Scale {
    Linear,
    Logarithmic {
        smallest: f64,
    },
    /// A number that only names something, as a seed does.
    Counter,
    /// Too wide either side of zero for any slider.
    None,
}

impl Scale {
    fn of(Range { least, most, is_whole }: Range, default: Option<f64>) -> Self {
        let usual = default.filter(|&default| default > 0.0);
        if most > 1e9 {
            Self::Counter
        } else if least < 0.0 {
            if most <= 360.0 { Self::Linear } else { Self::None }
        } else if least > 0.0 && most / least >= 200.0 {
            Self::Logarithmic { smallest: least }
        } else if most > 360.0 || usual.is_some_and(|usual| most / usual >= 20.0) {
            let smallest = if is_whole { 1.0 } else { usual.unwrap_or(10.0) / 20.0 };
            Self::Logarithmic { smallest: smallest.max(least) }
        } else {
            Self::Linear
        }
    }
}

/// A number to drag or type.
fn figure(ui: &mut Ui, range: Range, value: &Value, width: f32) -> Option<Value> {
    let old = value.as_f64().unwrap_or_default();
    let finest = if range.is_whole { 0.1 } else { ((range.most - range.least) / 1000.0).min(0.02) };
    let mut new = old;
    let field = DragValue::new(&mut new)
        .range(range.least..=range.most)
        .clamp_existing_to_range(false)
        .speed(finest.max(old.abs() / 200.0))
        .custom_formatter(|number, _| written(range, number).as_f64().unwrap_or_default().to_string())
        .custom_parser(parse_number)
        .update_while_editing(false)
        .min_size(vec2(width, ROW_HEIGHT));
    let is_changed = within(ui, width, |ui| ui.add(field)).changed();
    Some(written(range, new)).filter(|new| is_changed && new.as_f64() != Some(old))
}

/// Keeps a long number or name from pushing the panel wider.
pub fn within<R>(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui) -> R) -> R {
    let (_, place) = ui.allocate_space(vec2(width, ROW_HEIGHT));
    let mut inner = ui.new_child(egui::UiBuilder::new().max_rect(place));
    inner.shrink_clip_rect(place.expand(1.0));
    add(&mut inner)
}

/// A comma may be a decimal point, and thousands may be set apart.
fn parse_number(text: &str) -> Option<f64> {
    let text = text.replace([' ', '_'], "").replace('−', "-");
    let is_grouped = text.contains('.') || text.matches(',').count() > 1;
    text.replace(',', if is_grouped { "" } else { "." })
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

fn written(range: Range, number: f64) -> Value {
    match range.is_whole {
        true => (number.round() as i64).into(),
        false => format!("{number:.6e}").parse().unwrap_or(number).into(),
    }
}

pub fn choice(ui: &mut Ui, names: &[String], chosen: Option<&str>, width: f32) -> Option<Value> {
    let menu = ComboBox::from_id_salt("choice").width(width).selected_text(chosen.unwrap_or("none"));
    let mut picked = chosen;
    menu.show_ui(ui, |ui| {
        for name in names {
            ui.selectable_value(&mut picked, Some(name.as_str()), name.as_str());
        }
    });
    picked.filter(|_| picked != chosen).map(Value::from)
}

pub fn name(ui: &mut Ui, value: &Value, width: f32) -> Option<Value> {
    let typed = text(ui, value.as_str().unwrap_or_default(), width)?;
    Some(if typed.is_empty() { Value::Null } else { typed.into() })
}

/// Half a name is no use, so it is taken on Enter or on leaving. Shift+Enter starts another line.
pub fn text(ui: &mut Ui, current: &str, width: f32) -> Option<String> {
    let id = ui.scope_id().with("text");
    let mut typed = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| current.into());
    let field = TextEdit::multiline(&mut typed).id(id).desired_rows(1).hint_text("none");
    let field = field.return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter));
    let response = ui.add(field.desired_width(width).margin(egui::Margin::symmetric(4, 3)));
    let pressed = |key| ui.input(|input| input.key_pressed(key) && !input.modifiers.shift);
    if response.has_focus() && !pressed(Key::Enter) {
        ui.data_mut(|data| data.insert_temp(id, typed));
        return None;
    }
    response.surrender_focus();
    (typed != current && !pressed(Key::Escape)).then_some(typed)
}

/// What is not TOML is taken as text, so that the scene's own message says what the key takes.
fn from_toml(typed: String) -> Value {
    match toml::from_str::<Value>(&format!("value = {typed}")) {
        Ok(mut table) => table["value"].take(),
        Err(_) if typed.trim().is_empty() => Value::Null,
        Err(_) => typed.into(),
    }
}

/// For a key that was left out, and whose value then is not known.
fn first_value(kind: &Kind) -> Value {
    let modest = |range: &Range, wanted: f64| written(*range, wanted.clamp(range.least, range.most));
    match kind {
        Kind::Number(range) if range.least < 0.0 => modest(range, 0.0),
        Kind::Number(range) => modest(range, (range.most / 2.0).min(1.0)),
        Kind::Numbers { range, count } => {
            (0..*count).map(|index| modest(range, 1.0 + 4.0 * index as f64)).collect()
        }
        Kind::Color => json!("#ffffff"),
        Kind::Colors(count) => vec!["#ffffff"; *count].into(),
        _ => true.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::window::form::SCENE;

    #[test]
    fn a_slider_spans_its_range_so_that_usual_values_can_be_reached() {
        let scale = |key| {
            let field = SCENE.find(key).unwrap();
            let Kind::Number(range) = field.kind else { panic!("{key}") };
            Scale::of(range, field.default.as_f64())
        };
        assert_eq!(["growth", "sun.azimuth"].map(scale), [Scale::Linear, Scale::Linear]);
        assert_eq!(scale("flowers.count"), Scale::Logarithmic { smallest: 1.0 });
        assert_eq!(["seed", "camera.orbit_period"].map(scale), [Scale::Counter, Scale::None]);
    }

    #[test]
    fn numbers_are_read_as_people_type_them_and_written_without_noise() {
        for (typed, number) in
            [("0,5", 0.5), ("1_000_000", 1e6), ("1,000,000", 1e6), ("1e6", 1e6), (" −2 ", -2.0)]
        {
            assert_eq!(parse_number(typed), Some(number));
        }
        assert_eq!([parse_number("nan"), parse_number("")], [None, None]);
        let range = Range { least: 0.0, most: 9.0, is_whole: false };
        assert_eq!(written(range, 0.1 + 0.2).to_string(), "0.3");
        assert_eq!(written(Range { is_whole: true, ..range }, 2.6).to_string(), "3");
    }
}
