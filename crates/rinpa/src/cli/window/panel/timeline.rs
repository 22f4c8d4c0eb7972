//! The strip under the picture: pause, the time, and a ruler to scrub along, with the keyframes on it.

use egui::{Align, Align2, DragValue, FontId, Layout, Pos2, Sense, Ui, pos2, remap_clamp, vec2};
use rinpa::Scene;
use rinpa::scene::Keyframe;

use super::icons::Icon;
use super::style::VERMILION;
use crate::window::document::inline;
use crate::window::input::Action;
use crate::window::playback::Playback;

/// Long enough for flowers and vines to live a whole life.
const SHORTEST_RULER: f64 = 120.0;

#[derive(Default)]
pub struct Timeline {
    /// It changes seldom, so that the ruler stays still under the hand.
    length: f64,
    is_mark_held: bool,
    is_number_held: bool,
}

impl Timeline {
    pub fn is_held(&self) -> bool {
        self.is_mark_held || self.is_number_held
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        playback: &Playback,
        live: &rinpa::LiveView,
        actions: &mut Vec<Action>,
    ) {
        let Scene { period, keyframes, .. } = &live.world().scene;
        let last_key = keyframes.iter().map(|keyframe| keyframe.time).fold(0.0, f64::max);
        let (time, length) = self.measure(live.time(), *period, last_key);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let (icon, tip) = if playback.is_paused {
                (Icon::Play, "Play (Space)")
            } else {
                (Icon::Pause, "Pause (Space)")
            };
            actions.extend(icon.button(ui, 28.0, tip).clicked().then_some(Action::TogglePause));
            let mut typed = time;
            let seconds =
                DragValue::new(&mut typed).range(0.0..=1e9).speed(0.05).suffix(" s").fixed_decimals(1);
            let seconds = ui.add(seconds.update_while_editing(false).min_size(vec2(68.0, 22.0)));
            actions.extend((seconds.changed() && typed != time).then_some(Action::Scrub(typed)));
            if playback.scale() != 1.0 {
                ui.weak(format!("×{}", playback.scale()));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for (icon, tip, action) in [
                    (Icon::FullScreen, "Full screen (F)", Action::ToggleFullScreen),
                    (Icon::Picture, "Save a picture (I)", Action::Screenshot),
                    (Icon::Keyframe, "Add a keyframe of this view (K)", Action::AddKeyframe),
                ] {
                    actions.extend(icon.button(ui, 28.0, tip).clicked().then_some(action));
                }
                let (scrubbed, is_held) = ruler(ui, time, length, keyframes, self.is_mark_held);
                actions.extend(scrubbed.filter(|&scrubbed| scrubbed != time).map(Action::Scrub));
                (self.is_mark_held, self.is_number_held) =
                    (is_held, seconds.dragged() || seconds.has_focus());
            });
        });
    }

    /// Where the mark stands, and the ruler's length. A loop's ruler is one turn.
    fn measure(&mut self, time: f64, period: f64, last_key: f64) -> (f64, f64) {
        if period > 0.0 {
            return (if time == period { time } else { time.rem_euclid(period) }, period);
        }
        // It is fitted to the keyframes whenever the mark is among them and at rest, or they would crowd its start.
        let fitted = if last_key > 0.0 { (2.0 * last_key).max(10.0) } else { SHORTEST_RULER };
        if self.length < fitted || last_key > 0.0 && time <= last_key && !self.is_held() {
            self.length = fitted;
        }
        while self.length < time {
            self.length *= 2.0;
        }
        (time, self.length)
    }
}

/// Returns the time that is pointed at, and whether the mark is held.
fn ruler(ui: &mut Ui, time: f64, length: f64, keyframes: &[Keyframe], was_held: bool) -> (Option<f64>, bool) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width().max(40.0), 32.0), Sense::CLICK | Sense::DRAG);
    let span = f64::from(rect.left() + 14.0)..=f64::from(rect.right() - 14.0);
    let x_of = |time: f64| remap_clamp(time, 0.0..=length, span.clone()) as f32;
    let (painter, y, thin_ink) = (ui.painter(), rect.top() + 11.5, ui.visuals().weak_text_color());
    let hairline = ui.visuals().widgets.noninteractive.bg_stroke;
    painter.hline(x_of(0.0)..=x_of(length), y, hairline);
    painter.hline(x_of(0.0)..=x_of(time), y, (1.0, thin_ink));
    let step = tick_step(length / (span.end() - span.start()) * 56.0);
    for tick in (0..=(length / step) as u32).map(|count| f64::from(count) * step) {
        painter.vline(x_of(tick), y..=y + 5.0, hairline);
        let label = (tick as f32).to_string();
        painter.text(
            pos2(x_of(tick), y + 8.0),
            Align2::CENTER_TOP,
            label,
            FontId::proportional(9.5),
            thin_ink,
        );
    }
    for keyframe in keyframes {
        Icon::Keyframe.paint(painter, pos2(x_of(keyframe.time), y - 7.0), 4.0, ui.visuals().text_color());
    }
    painter.circle_filled(pos2(x_of(time), y), if response.hovered() { 6.0 } else { 5.0 }, VERMILION);
    // egui gives no place for a quick move and release that fall in one frame.
    let let_go_at = ui.ctx().pointer_interact_pos().filter(|_| was_held);
    let pointed = response.interact_pointer_pos().or(let_go_at);
    let keyframe_at = |at: Pos2| keyframes.iter().find(|keyframe| (x_of(keyframe.time) - at.x).abs() < 5.0);
    let pointed = pointed.map(|at| {
        keyframe_at(at)
            .map_or(remap_clamp(f64::from(at.x), span.clone(), 0.0..=length), |keyframe| keyframe.time)
    });
    let is_held = response.is_pointer_button_down_on();
    if let Some(keyframe) = response.hover_pos().and_then(keyframe_at).filter(|_| !is_held) {
        let lines: Vec<_> =
            keyframe.keys.iter().map(|(key, value)| format!("{key} = {}", inline(value))).collect();
        response.on_hover_text_at_pointer(lines.join("\n"));
    }
    (pointed, is_held)
}

/// The least of 1, 2, 5, 10, 20 and so on that is at least this.
fn tick_step(least: f64) -> f64 {
    let decade = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0]
        .map(|digit| digit * decade)
        .into_iter()
        .find(|&step| step >= least)
        .unwrap_or(10.0 * decade)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ruler_grows_with_time_and_a_loops_is_one_turn() {
        let mut timeline = Timeline::default();
        assert_eq!(timeline.measure(3.0, 0.0, 0.0), (3.0, 120.0));
        assert_eq!(timeline.measure(300.0, 0.0, 0.0), (300.0, 480.0));
        assert_eq!(timeline.measure(3.0, 0.0, 0.0), (3.0, 480.0));
        assert_eq!(timeline.measure(23.0, 10.0, 0.0), (3.0, 10.0));
        assert_eq!(timeline.measure(10.0, 10.0, 0.0), (10.0, 10.0));
        assert_eq!(timeline.measure(3.0, 0.0, 8.0), (3.0, 16.0));
    }
}
