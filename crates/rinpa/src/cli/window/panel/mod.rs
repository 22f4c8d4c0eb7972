//! The panel beside the picture, the timeline under it and the toolbar over it. They change nothing, and return actions.

mod automatic;
mod choices;
mod colors;
mod controls;
mod icons;
mod output;
mod plants;
mod search;
mod style;
mod timeline;
mod toolbar;
mod tree;

use egui::{Align, Button, Frame, Id, Layout, Margin, Rect, RichText, ScrollArea, TextEdit, Ui};
use rinpa::scene::Brush;

use self::icons::Icon;
use self::search::Search;
pub use self::style::find_serif_meanwhile;
use self::timeline::Timeline;
pub use self::toolbar::show as show_toolbar;
use self::tree::Tree;
use super::editor::Editor;
use super::input::Action;
use super::output::{Format, OutputJob};
use super::painting::{BrushAction, Painting};
use super::playback::Playback;

const WIDTH: f32 = 344.0;
const MARGIN: i8 = 14;
/// A narrower window starts with the picture alone.
const ROOMY_WIDTH: f64 = 1000.0;

/// What the panel tells of.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub editor: &'a Editor,
    pub playback: &'a Playback,
    pub painting: &'a Painting,
    pub job: Option<&'a OutputJob>,
}

#[derive(Default)]
pub struct Panel {
    pub is_open: bool,
    pub format: Format,
    shows_all: bool,
    query: String,
    wants_query: bool,
    /// One frame ends the typing in a field, and the next takes its value.
    frames_until_save: u8,
    timeline: Timeline,
    /// The index of the stroke whose heading is under the pointer.
    pub pointed_stroke: Option<usize>,
    /// Whether egui has the night's colours. `None` until it has any.
    is_dark: Option<bool>,
}

impl Panel {
    /// For a window so many points wide.
    pub fn new(width: f64) -> Self {
        Self { is_open: width >= ROOMY_WIDTH, ..Self::default() }
    }

    pub fn search(&mut self) {
        (self.is_open, self.shows_all, self.wants_query) = (true, true, true);
    }

    /// Letters may come before the frame that gives the search box the keyboard.
    pub fn awaits_typing(&self) -> bool {
        self.wants_query
    }

    pub fn save_after_typing(&mut self) {
        self.frames_until_save = 2;
    }

    pub fn holds_time(&self) -> bool {
        self.is_open && self.timeline.is_held()
    }

    /// For a new egui context.
    pub fn restyle(&mut self) {
        self.is_dark = None;
    }

    /// Returns the room that is left for the picture.
    pub fn show(&mut self, ui: &mut Ui, shown: Shown, actions: &mut Vec<Action>) -> Rect {
        let editor = shown.editor;
        let is_dark = self.is_open && editor.live.world().palette().background.linear().max_element() < 0.1;
        if self.is_dark.is_none() {
            style::add_serif(ui.ctx());
        }
        if self.is_dark.replace(is_dark) != Some(is_dark) {
            style::apply(ui.ctx(), is_dark);
            ui.set_style(ui.ctx().global_style());
        }
        self.pointed_stroke = None;
        if self.is_open {
            self.lay_out(ui, shown, actions);
        }
        if self.frames_until_save > 0 {
            self.frames_until_save -= 1;
            ui.memory_mut(|memory| memory.stop_text_input());
            ui.ctx().request_repaint();
            actions.extend((self.frames_until_save == 0).then_some(Action::Write));
        }
        self.framed(ui)
    }

    /// The part of the room that has the output's shape. Paper covers the rest.
    fn framed(&self, ui: &Ui) -> Rect {
        let room = ui.available_rect_before_wrap();
        let Some([width, height]) = self.format.size else { return room };
        let shape = egui::vec2(width as f32, height as f32);
        let frame = Rect::from_min_size(room.min, shape * (room.size() / shape).min_elem());
        for mat in [room.with_min_x(frame.right()), room.with_min_y(frame.bottom())] {
            ui.painter().rect_filled(mat, 0.0, ui.visuals().widgets.inactive.bg_fill);
        }
        frame
    }

    fn lay_out(&mut self, ui: &mut Ui, shown: Shown, actions: &mut Vec<Action>) {
        let Shown { editor, playback, painting, job } = shown;
        let paper = Frame::new().fill(ui.visuals().panel_fill);
        egui::Panel::right("keys").exact_size(WIDTH).resizable(false).frame(paper).show(ui, |ui| {
            let margin = Margin { left: MARGIN, right: MARGIN, top: 12, bottom: 4 };
            Frame::new().inner_margin(margin).show(ui, |ui| {
                heading(ui, editor, painting, actions);
                ui.add_space(4.0);
                ui.horizontal(|ui| self.page_switch(ui));
            });
            let margin = Margin { left: MARGIN, right: 8, top: 0, bottom: MARGIN };
            let scroll = ScrollArea::vertical().id_salt((self.shows_all, &self.query));
            scroll.auto_shrink(false).content_margin(margin).show(ui, |ui| {
                let search = Search::new(&self.query);
                let (document, world) = (editor.document(), editor.live.world());
                let mut tree =
                    Tree { document, world, search, actions, pointed_stroke: &mut self.pointed_stroke };
                if self.shows_all {
                    return tree.show(ui);
                }
                choices::show(ui, &mut tree);
                output::show(ui, &mut self.format, job, actions);
            });
        });
        let strip = paper.inner_margin(Margin::symmetric(10, 4));
        egui::Panel::bottom("time").exact_size(44.0).resizable(false).frame(strip).show(ui, |ui| {
            self.timeline.show(ui, playback, &editor.live, actions);
        });
    }

    fn page_switch(&mut self, ui: &mut Ui) {
        let (name, width) =
            if self.shows_all { ("Back", 56.0) } else { ("All settings", ui.available_width()) };
        if ui.add(Button::new(name).min_size(egui::vec2(width, 25.0))).clicked() {
            self.shows_all ^= true;
        } else if self.shows_all {
            self.search_box(ui);
        }
    }

    fn search_box(&mut self, ui: &mut Ui) {
        let id = Id::unique("search");
        if std::mem::take(&mut self.wants_query) {
            self.query.clear();
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let field = TextEdit::singleline(&mut self.query).id(id).hint_text("Search the keys");
        let response = ui.add(field.desired_width(f32::INFINITY).margin(Margin::symmetric(8, 5)));
        let corner = response.rect.with_min_x(response.rect.right() - response.rect.height());
        let is_cleared = !self.query.is_empty() && Icon::Cross.button_at(ui, corner, "Clear").clicked();
        if is_cleared || response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            self.query.clear();
        }
    }
}

fn heading(ui: &mut Ui, editor: &Editor, painting: &Painting, actions: &mut Vec<Action>) {
    let document = editor.document();
    let size = egui::vec2(ui.available_width(), 26.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let mut save = Button::new("Save");
        if document.is_edited() {
            save = Button::new(RichText::new("Save").color(style::ON_VERMILION)).fill(style::VERMILION);
        }
        let tip = match document.file() {
            Some(_) => "Write the changes into the file, keeping its comments",
            None => "Write a new scene file in the working directory",
        };
        let save = ui.add_enabled(!document.is_saved(), save.min_size(egui::vec2(56.0, 24.0)));
        actions.extend(save.on_hover_text(tip).clicked().then_some(Action::Save));
        let has_host = editor.live.world().layers.host.is_some();
        let brush = BrushAction::Toggle(painting.brush().unwrap_or(Brush::Vine));
        for (icon, tip, is_possible, action) in [
            (Icon::Redo, "Redo", document.can_redo(), Action::Redo),
            (Icon::Undo, "Undo", document.can_undo(), Action::Undo),
            (Icon::Brush, "Paint on the host (V)", has_host, Action::Brush(brush)),
        ] {
            let button = ui.add_enabled_ui(is_possible, |ui| icon.button(ui, 22.0, tip)).inner;
            actions.extend(button.clicked().then_some(action));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(egui::Label::new(RichText::new(document.name()).heading()).truncate());
            if editor.is_growing() {
                ui.add(egui::Label::new(RichText::new("growing…").small().weak()).truncate());
            }
        });
    });
}
