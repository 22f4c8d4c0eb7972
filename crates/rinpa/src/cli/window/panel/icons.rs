//! Small marks, drawn as strokes so that they need no font.

use egui::{Color32, Painter, Pos2, Rect, Response, Sense, Shape, Ui, Vec2, vec2};

#[derive(Clone, Copy)]
pub enum Icon {
    Undo,
    Redo,
    Cross,
    Brush,
    Play,
    Pause,
    Picture,
    FullScreen,
    Keyframe,
    Closed,
    Open,
}

impl Icon {
    pub fn button(self, ui: &mut Ui, side: f32, tip: &str) -> Response {
        let (_, rect) = ui.allocate_space(Vec2::splat(side));
        self.button_at(ui, rect, tip)
    }

    pub fn button_at(self, ui: &Ui, rect: Rect, tip: &str) -> Response {
        self.button_in(ui, rect, tip, ui.visuals().weak_text_color())
    }

    pub fn button_in(self, ui: &Ui, rect: Rect, tip: &str, color: Color32) -> Response {
        let response = ui.interact(rect, ui.unique_id().with((self as u8, tip)), Sense::CLICK);
        if response.hovered() {
            ui.painter().rect_filled(rect, 2.0, ui.style().interact(&response).weak_bg_fill);
        }
        self.paint(ui.painter(), rect.center(), rect.width().min(rect.height()) / 4.4, color);
        response.on_hover_text(tip)
    }

    /// It reaches about `reach` from its centre.
    pub fn paint(self, painter: &Painter, center: Pos2, reach: f32, color: Color32) {
        let place = |points: &[[f32; 2]], flip: Vec2| -> Vec<Pos2> {
            points.iter().map(|&point| center + Vec2::from(point) * flip * reach).collect()
        };
        let line =
            |points: &[[f32; 2]], flip: [f32; 2]| _ = painter.line(place(points, flip.into()), (1.2, color));
        let fill = |points: &[[f32; 2]]| {
            painter.add(Shape::convex_polygon(place(points, vec2(1.0, 1.0)), color, egui::Stroke::NONE));
        };
        let [plain, mirrored] = [[1.0, 1.0], [-1.0, 1.0]];
        match self {
            Self::Undo | Self::Redo => {
                let flip = if matches!(self, Self::Undo) { plain } else { mirrored };
                let bend = (-4..=4).map(|step| (step as f32 * std::f32::consts::FRAC_PI_8).sin_cos());
                let bend = bend.map(|(sin, cos)| [0.3 + 0.7 * cos, 0.3 + 0.7 * sin]);
                line(&[vec![[-1.0, -0.4]], bend.collect(), vec![[-0.4, 1.0]]].concat(), flip);
                line(&[[-0.4, -1.0], [-1.0, -0.4], [-0.4, 0.2]], flip);
            }
            Self::Cross => {
                [plain, mirrored].into_iter().for_each(|flip| line(&[[-0.7, -0.7], [0.7, 0.7]], flip))
            }
            Self::Brush => {
                line(&[[1.2, -1.2], [0.0, 0.0]], plain);
                fill(&[[-0.45, -0.05], [0.05, 0.45], [-0.3, 1.0], [-1.3, 1.3], [-1.0, 0.3]]);
            }
            Self::Play => fill(&[[-0.7, -1.0], [1.0, 0.0], [-0.7, 1.0]]),
            Self::Pause => {
                for left in [-0.75, 0.25] {
                    fill(&[[left, -0.9], [left + 0.5, -0.9], [left + 0.5, 0.9], [left, 0.9]]);
                }
            }
            Self::Picture => {
                line(&[[0.0, -0.9], [1.2, -0.9], [1.2, 0.9], [-1.2, 0.9], [-1.2, -0.9], [0.0, -0.9]], plain);
                line(&[[-1.2, 0.6], [-0.4, -0.2], [0.2, 0.5], [0.6, 0.1], [1.2, 0.7]], plain);
            }
            Self::FullScreen => {
                for flip in [plain, mirrored, [1.0, -1.0], [-1.0, -1.0]] {
                    line(&[[0.4, 0.9], [1.1, 0.9], [1.1, 0.3]], flip);
                }
            }
            Self::Keyframe => fill(&[[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]]),
            Self::Closed => line(&[[-0.5, -1.0], [0.5, 0.0], [-0.5, 1.0]], plain),
            Self::Open => line(&[[-1.0, -0.5], [0.0, 0.5], [1.0, -0.5]], plain),
        }
    }
}
