//! Controls for plants: a field for names or paths, and beside it a menu of the built-in ones.

use egui::{ComboBox, Ui};
use serde_json::Value;

use super::controls::{GAP, WIDTH, name, text, within};
use crate::window::form::names_in;

const MENU_WIDTH: f32 = 28.0;
const FIELD_WIDTH: f32 = WIDTH - MENU_WIDTH - GAP;

pub fn one(ui: &mut Ui, names: &[String], value: &Value) -> Option<Value> {
    let typed = name(ui, value, FIELD_WIDTH);
    typed.or(menu(ui, names, value, |_| true).map(Value::from))
}

/// Names are typed with commas between them. The menu adds one, or takes it out.
pub fn several(ui: &mut Ui, names: &[String], most: usize, value: &Value) -> Option<Value> {
    let chosen: Vec<_> = names_in(value).collect();
    let typed = text(ui, &chosen.join(", "), FIELD_WIDTH).map(|typed| from_text(&typed));
    // With none at all, the automatic ones would come back.
    let may_toggle = |name: &str| if chosen.contains(&name) { chosen.len() > 1 } else { chosen.len() < most };
    typed.or(menu(ui, names, value, may_toggle).map(|picked| toggled(&chosen, picked)))
}

fn menu<'a>(
    ui: &mut Ui,
    names: &'a [String],
    value: &Value,
    may_pick: impl Fn(&str) -> bool,
) -> Option<&'a str> {
    let mut picked = None;
    let menu = ComboBox::from_id_salt("plants").width(MENU_WIDTH).height(480.0).selected_text("");
    within(ui, MENU_WIDTH, |ui| {
        menu.show_ui(ui, |ui| {
            ui.set_min_width(WIDTH / 1.5);
            for name in names.iter().map(String::as_str) {
                let is_chosen = names_in(value).any(|chosen| chosen == name);
                if ui.selectable_label(is_chosen, name).clicked() && may_pick(name) {
                    picked = Some(name);
                }
            }
        });
    });
    picked
}

fn from_text(typed: &str) -> Value {
    written(typed.split([',', '\n']).map(str::trim).filter(|name| !name.is_empty()).collect())
}

fn toggled(chosen: &[&str], name: &str) -> Value {
    let others = chosen.iter().copied().filter(|other| *other != name);
    written(others.chain((!chosen.contains(&name)).then_some(name)).collect())
}

fn written(names: Vec<&str>) -> Value {
    match names[..] {
        [] => Value::Null,
        [only] => only.into(),
        _ => names.into(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn one_name_is_written_alone_and_several_as_a_list() {
        assert_eq!([from_text(" ivy, "), from_text(" ")], [json!("ivy"), Value::Null]);
        assert_eq!(from_text("ivy,my plants/hop.toml"), json!(["ivy", "my plants/hop.toml"]));
        assert_eq!(toggled(&["ivy"], "wisteria"), json!(["ivy", "wisteria"]));
        assert_eq!(toggled(&["ivy", "wisteria"], "ivy"), "wisteria");
    }
}
