//! The output's size, the buttons that make it, and its progress.

use std::time::Duration;

use egui::{Button, ComboBox, DragValue, Id, ProgressBar, Ui, vec2};

use super::controls::{GAP, WIDTH, switch_at};
use super::style::ROW_HEIGHT;
use super::tree::{labelled, title};
use crate::window::input::Action;
use crate::window::output::{Format, OutputJob, Product};

const SIZES: [(&str, Option<[u32; 2]>); 7] = [
    ("As the window", None),
    ("HD", Some([1920, 1080])),
    ("4K", Some([3840, 2160])),
    ("Square", Some([2048, 2048])),
    ("Phone", Some([1080, 1920])),
    ("Banner", Some([3000, 1000])),
    ("A5 at 300 dpi", Some([1748, 2480])),
];

pub fn show(ui: &mut Ui, format: &mut Format, job: Option<&OutputJob>, actions: &mut Vec<Action>) {
    title(ui, "Output");
    labelled(ui, "Frame", |ui| {
        let name = SIZES.iter().find(|(_, size)| *size == format.size).map_or("Your own", |(name, _)| name);
        ComboBox::from_id_salt("frame").width(WIDTH).selected_text(name).show_ui(ui, |ui| {
            SIZES.into_iter().for_each(|(name, size)| _ = ui.selectable_value(&mut format.size, size, name));
        });
    });
    if let Some(size) = &mut format.size {
        labelled(ui, "Pixels", |ui| {
            for side in size {
                let field = DragValue::new(side).range(16..=16_384).update_while_editing(false);
                ui.add(field.min_size(vec2((WIDTH - GAP) / 2.0, ROW_HEIGHT)));
            }
        });
    }
    labelled(ui, "A film's seconds", |ui| {
        ui.add(
            DragValue::new(&mut format.seconds)
                .range(0.1..=600.0)
                .speed(0.1)
                .min_size(vec2(WIDTH, ROW_HEIGHT)),
        )
    });
    labelled(ui, "Transparent", |ui| {
        let (_, place) = ui.allocate_space(vec2(WIDTH, ROW_HEIGHT));
        format.is_transparent ^=
            switch_at(ui, place, Id::unique("transparent"), format.is_transparent).clicked();
    });
    ui.add_space(4.0);
    let size = vec2((ui.available_width() - 3.0 * GAP) / 4.0 - 1.0, 26.0);
    ui.horizontal(|ui| match job {
        Some(job) => {
            let bar = ProgressBar::new(job.share().unwrap_or(0.0)).animate(job.share().is_none());
            ui.add_sized(vec2(3.0 * size.x + 2.0 * GAP, size.y), bar);
            actions
                .extend(ui.add(Button::new("Cancel").min_size(size)).clicked().then_some(Action::CancelJob));
            ui.ctx().request_repaint_after(Duration::from_millis(250));
        }
        None => {
            for (name, product, tip) in [
                ("Picture", Product::Picture, "A PNG of this moment"),
                ("Reveal", Product::Reveal, "A film that starts bare and grows"),
                ("Loop", Product::Loop, "A film whose end runs into its start"),
                ("GLB", Product::Glb, "The garden in 3D"),
            ] {
                let button = ui.add(Button::new(name).min_size(size)).on_hover_text(tip);
                actions.extend(button.clicked().then_some(Action::Make(product)));
            }
        }
    });
}
