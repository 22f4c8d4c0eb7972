//! Lays out the scene's sections, lists and keys.

use std::ops::Range;

use egui::{Align2, FontId, Id, Rect, Response, RichText, Sense, Ui, UiBuilder, pos2, vec2};
use rinpa::World;
use rinpa::scene::Brush;
use serde_json::{Value, json};

use super::icons::Icon;
use super::search::Search;
use super::style::{ROW_HEIGHT, VERMILION};
use super::{automatic, controls};
use crate::window::document::{Change, Document};
use crate::window::form::{Field, Kind, SCENE, STROKES, join, value_at};
use crate::window::input::Action;
use crate::window::painting::BrushAction;

const INDENT: f32 = 8.0;
/// The column at the right for resetting and removing.
const GUTTER: f32 = 20.0;
/// The most items of a list that show at once.
const PAGE: usize = 12;

pub struct Tree<'a> {
    pub document: &'a Document,
    pub world: &'a World,
    pub search: Search,
    pub actions: &'a mut Vec<Action>,
    /// Set to the index of a stroke whose heading is under the pointer.
    pub pointed_stroke: &'a mut Option<usize>,
}

/// Where a section stands.
#[derive(Clone, Copy)]
struct At<'a> {
    key: &'a str,
    depth: usize,
}

impl<'a> Tree<'a> {
    pub fn show(&mut self, ui: &mut Ui) {
        ui.add_space(6.0);
        self.fields(ui, &SCENE, At { key: "", depth: 0 });
        if !self.search.finds(&SCENE, "") {
            ui.weak("No key has those words.");
        }
    }

    fn fields(&mut self, ui: &mut Ui, section: &Field, at: At) {
        for field in section.fields() {
            let key = &join(at.key, &field.name);
            let at = At { key, ..at };
            match &field.kind {
                // One is in its section's heading, and the other leaves no choice.
                Kind::Switch if field.name == "enabled" => {}
                Kind::Number(range) if range.least == range.most => {}
                _ if !self.search.finds(field, key) => {}
                Kind::Section(_) => self.section(ui, field, at),
                Kind::List { item, most } => self.list(ui, field, item, *most, at),
                _ => self.row(ui, field, &field.label(), at),
            }
        }
    }

    fn value(&self, key: &str) -> &'a Value {
        value_at(self.document.values(), key)
    }

    fn edit(&mut self, key: &str, change: Change) {
        self.actions.push(Action::Edit(key.into(), change));
    }

    fn section(&mut self, ui: &mut Ui, field: &Field, at: At) {
        let (heading, is_open) = self.heading(ui, field, &field.label(), at);
        let is_on = self.switch(ui, field, at.key, heading, field.default.is_null());
        if is_open && is_on {
            self.fields(ui, field, At { depth: at.depth + 1, ..at });
        } else if is_open {
            note(ui, &format!("{} It is switched off.", field.description));
        }
    }

    /// For a section that can be off. Returns whether it is on.
    fn switch(&mut self, ui: &mut Ui, field: &Field, key: &str, heading: Rect, is_optional: bool) -> bool {
        let (value, has_key) = (self.value(key), field.find("enabled").is_some());
        let is_on = !value.is_null() && value["enabled"] != false;
        // A preset's section cannot be taken away.
        if has_key || is_optional && (!is_on || self.document.says(key)) {
            let place = heading.with_max_x(heading.right() - GUTTER);
            if controls::switch_at(ui, place, Id::unique((key, "switch")), is_on).clicked() {
                match has_key {
                    true => self.edit(&join(key, "enabled"), Change::Set((!is_on).into())),
                    false => self.edit(key, if is_on { Change::Remove } else { Change::Supply(json!({})) }),
                }
            }
        }
        is_on
    }

    fn list(&mut self, ui: &mut Ui, field: &Field, item: &Field, most: usize, at: At) {
        let items = self.value(at.key).as_array().map_or(&[][..], Vec::as_slice);
        let (heading, is_open) = self.heading(ui, field, &field.label(), at);
        let (corner, font) = (heading.right_center() - vec2(GUTTER + 4.0, 0.0), FontId::proportional(12.0));
        let count = if items.is_empty() { "none".into() } else { items.len().to_string() };
        ui.painter().text(corner, Align2::RIGHT_CENTER, count, font, ui.visuals().weak_text_color());
        if !is_open {
            return;
        }
        let is_strokes = at.key == STROKES;
        for index in page(ui, items.len(), at) {
            let at = At { key: &join(at.key, index), depth: at.depth + 1 };
            let title = format!("{}  {}", index + 1, name_of(&items[index]));
            let (heading, is_open) = self.heading(ui, item, &title, at);
            if is_strokes && ui.rect_contains_pointer(heading) {
                *self.pointed_stroke = Some(index);
            }
            let is_on = self.switch(ui, item, at.key, heading, false);
            if ui.push_id(at.key, |ui| Icon::Cross.button_at(ui, gutter(heading), "Remove")).inner.clicked() {
                self.edit(at.key, Change::Remove);
            }
            if is_open && is_on {
                self.fields(ui, item, At { depth: at.depth + 1, ..at });
            }
        }
        ui.horizontal(|ui| {
            ui.add_space(INDENT * (at.depth + 1) as f32);
            let add = egui::Button::new(if is_strokes { "Paint" } else { "Add" }).min_size(vec2(56.0, 0.0));
            let is_added = ui.add_enabled(items.len() < most, add).on_hover_text(&item.description).clicked();
            if is_added && is_strokes {
                self.actions.push(Action::Brush(BrushAction::Toggle(Brush::Vine)));
            } else if is_added {
                ui.data_mut(|data| data.insert_temp(Id::unique((&*join(at.key, items.len()), "open")), true));
                self.edit(at.key, Change::Push(automatic::new_item(self.world, at.key)));
            }
        });
    }

    /// Returns its place, and whether what is under it shows.
    fn heading(&self, ui: &mut Ui, field: &Field, title: &str, at: At) -> (Rect, bool) {
        let (id, is_top) = (Id::unique((at.key, "open")), at.depth == 0);
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), if is_top { 28.0 } else { ROW_HEIGHT }));
        let mut is_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
        let response = explain(ui.interact(rect, id, Sense::click()), field, at.key);
        if response.clicked() && !self.search.is_on() {
            is_open ^= true;
            ui.data_mut(|data| data.insert_temp(id, is_open));
        }
        is_open |= self.search.is_on();

        let (painter, visuals) = (ui.painter(), ui.visuals());
        if is_top {
            let rule = rect.left()..=rect.right() - 6.0;
            painter.hline(rule, rect.top() - 0.5, visuals.widgets.noninteractive.bg_stroke);
        }
        let is_pointed_at = response.hovered() || response.has_focus();
        let ink = if is_pointed_at { VERMILION } else { visuals.text_color() };
        let start = rect.left_center() + vec2(INDENT * at.depth as f32, if is_top { 2.0 } else { 0.0 });
        let arrow = if is_open { Icon::Open } else { Icon::Closed };
        arrow.paint(painter, start + vec2(4.0, 0.0), 3.4, visuals.weak_text_color());
        let font = FontId::proportional(if is_top { 14.5 } else { 13.0 });
        let clipped = painter.with_clip_rect(rect.with_max_x(rect.right() - GUTTER - 36.0));
        clipped.text(start + vec2(14.0, 0.0), Align2::LEFT_CENTER, title, font, ink);
        (rect.translate(vec2(0.0, start.y - rect.center().y)), is_open)
    }

    /// One key, under another name.
    pub fn lone_row(&mut self, ui: &mut Ui, name: &str, key: &str) {
        if let Some(field) = SCENE.find(key) {
            self.row(ui, field, name, At { key, depth: 0 });
        }
    }

    fn row(&mut self, ui: &mut Ui, field: &Field, name: &str, at: At) {
        let key = at.key;
        // By its key, so that a field keeps the keyboard while rows come and go above it.
        ui.scope_builder(UiBuilder::new().scope_id(Id::unique(key)), |ui| {
            let row = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), ROW_HEIGHT));
            let label = row.with_max_x(row.right() - GUTTER - controls::WIDTH - 4.0);
            if !ui.is_rect_visible(row.expand(4.0 * ROW_HEIGHT))
                && !matches!(field.kind, Kind::Text { .. } | Kind::Plant(_) | Kind::Plants { .. })
            {
                ui.allocate_space(row.size());
                return;
            }
            let start = pos2(
                label.left() + INDENT * at.depth as f32 + 6.0 * at.depth.min(1) as f32,
                label.center().y,
            );
            let (font, ink) = (FontId::proportional(12.5), ui.visuals().weak_text_color());
            ui.painter().with_clip_rect(label).text(start, Align2::LEFT_CENTER, name, font, ink);
            explain(ui.interact(label, Id::unique((key, "label")), Sense::hover()), field, key);

            let own = self.value(key);
            let value = if own.is_null() { &automatic::value(self.world, key) } else { own };
            let changed = ui.horizontal(|ui| {
                ui.add_space(label.width() + 4.0);
                controls::show(ui, field, value)
            });
            match changed.inner {
                Some(Value::Null) => self.edit(key, Change::Remove),
                Some(first) if value.is_null() => {
                    self.edit(key, Change::Set(automatic::suggestion(self.world, key).unwrap_or(first)))
                }
                Some(value) => self.edit(key, Change::Set(value)),
                None => {}
            }
            let reset = match self.document.has_edit_of(key) {
                true => Some(("Take back this change", VERMILION)),
                false if matches!(field.kind, Kind::Points) => None,
                false => self
                    .document
                    .says(key)
                    .then_some(("Reset: take it out of the file", ink.gamma_multiply(0.5))),
            };
            if reset.is_some_and(|(tip, color)| Icon::Undo.button_in(ui, gutter(row), tip, color).clicked()) {
                self.actions.push(Action::Reset(key.into()));
            }
        });
    }
}

pub fn title(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text).size(14.5));
}

/// A row like a key's, for a control that is not one.
pub fn labelled<R>(ui: &mut Ui, name: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
    let width = ui.available_width() - GUTTER - controls::WIDTH;
    let start = ui.cursor().min + vec2(0.0, ROW_HEIGHT / 2.0);
    ui.painter().text(
        start,
        Align2::LEFT_CENTER,
        name,
        FontId::proportional(12.5),
        ui.visuals().weak_text_color(),
    );
    let row = ui.horizontal(|ui| {
        ui.add_space(width);
        control(ui)
    });
    row.inner
}

/// What to call an item of a list.
fn name_of(item: &Value) -> String {
    // Only a region has this key.
    if item.get("normal").is_some() {
        let shapes = [("size", "box"), ("normal", "half-space")];
        return shapes.iter().find(|(key, _)| !item[key].is_null()).map_or("ball", |shape| shape.1).into();
    }
    let name = ["name", "text", "model", "base", "plant", "kind"].iter().find_map(|key| item[key].as_str());
    let name = name.and_then(|name| name.rsplit('/').next()?.lines().next());
    item["brush"].as_str().into_iter().chain(name).collect::<Vec<_>>().join(", ")
}

/// The items of a list to show. A long one shows its newest, with buttons to turn back through the rest.
fn page(ui: &mut Ui, count: usize, at: At) -> Range<usize> {
    if count <= PAGE {
        return 0..count;
    }
    let (id, oldest) = (Id::unique((at.key, "page")), (count - 1) / PAGE);
    let mut back = ui.data(|data| data.get_temp(id)).unwrap_or(0usize).min(oldest);
    let end = count - back * PAGE;
    let shown = end.saturating_sub(PAGE)..end;
    ui.horizontal(|ui| {
        ui.add_space(INDENT * (at.depth + 1) as f32);
        let mut turn = |name, is_possible| {
            ui.add_enabled(is_possible, egui::Button::new(name).min_size(vec2(56.0, 0.0))).clicked()
        };
        back = back + usize::from(turn("Earlier", back < oldest)) - usize::from(turn("Later", back > 0));
        ui.weak(format!("{} to {}", shown.start + 1, shown.end));
    });
    ui.data_mut(|data| data.insert_temp(id, back));
    shown
}

fn gutter(row: Rect) -> Rect {
    Rect::from_center_size(row.right_center() - vec2(GUTTER / 2.0 - 1.0, 0.0), vec2(18.0, 18.0))
}

fn note(ui: &mut Ui, text: &str) {
    egui::Frame::new().inner_margin(egui::Margin { left: 14, right: 20, top: 0, bottom: 4 }).show(ui, |ui| {
        ui.label(RichText::new(text.replace('`', "")).small().weak());
    });
}

fn explain(response: Response, field: &Field, key: &str) -> Response {
    response.on_hover_ui(|ui| {
        ui.set_max_width(ui.spacing().tooltip_width);
        ui.label(field.description.replace('`', ""));
        let range = match field.kind {
            Kind::Number(range) | Kind::Numbers { range, .. } => {
                format!(", from {} to {}", range.least, range.most)
            }
            _ => String::new(),
        };
        ui.label(RichText::new(format!("{key}{range}")).small().weak());
    })
}
