//! Painting on the host: the brush in hand, and the stroke that it is making.

mod marks;
mod path;
mod picking;

use glam::{DVec3, Vec2};
use rinpa::World;
use rinpa::scene::{Brush, Stroke};

use self::path::Path;
pub use self::picking::Picker;

/// The brush's radius, as a share of the host's size.
pub const SIZES: std::ops::RangeInclusive<f32> = 0.005..=0.5;
const FIRST_SIZE: f32 = 0.04;
const SIZE_STEP: f32 = 1.25;

/// Each brush's name and key.
pub const BRUSHES: [(Brush, &str, &str); 3] =
    [(Brush::Vine, "Vine", "V"), (Brush::Thicken, "Thicken", "T"), (Brush::Clear, "Clear", "X")];

pub enum BrushAction {
    /// Takes up a brush, or puts it down if it is in hand.
    Toggle(Brush),
    PutDown,
    /// `None` follows `vines.plant`.
    ChoosePlant(Option<String>),
    /// To a share of the host's size.
    Resize(f32),
    StepSize(i32),
    /// At a pixel.
    Press(Vec2),
    Drag(Vec2),
    Release,
}

pub struct Painting {
    brush: Option<Brush>,
    pub plant: Option<String>,
    size: f32,
    /// While the button is down.
    path: Option<Path>,
    /// Strokes whose trails stay until the garden shows them.
    pub growing: Vec<Stroke>,
}

impl Painting {
    pub fn new() -> Self {
        Self { brush: None, plant: None, size: FIRST_SIZE, path: None, growing: Vec::new() }
    }

    pub fn brush(&self) -> Option<Brush> {
        self.brush
    }

    /// Drops any stroke that is under way.
    pub fn choose(&mut self, brush: Option<Brush>) {
        (self.brush, self.path) = (brush, None);
    }

    pub fn size(&self) -> f32 {
        self.size
    }

    pub fn resize(&mut self, size: f32) {
        self.size = size.clamp(*SIZES.start(), *SIZES.end());
    }

    pub fn step_size(&mut self, steps: i32) {
        self.resize(self.size * SIZE_STEP.powi(steps));
    }

    /// In metres, to two figures, and within what a stroke may have.
    pub fn radius(&self, world: &World) -> f32 {
        let radius = self.size * world.layers.host.as_ref().map_or(1.0, |host| host.size);
        format!("{radius:.1e}").parse().unwrap_or(radius).clamp(0.0001, 100.0)
    }

    pub fn is_stroking(&self) -> bool {
        self.path.is_some()
    }

    /// Starts a stroke, if there is a brush in hand and the host is under the pixel.
    pub fn press(&mut self, picker: &Picker, pixel: Vec2) {
        let Some(brush) = self.brush else { return };
        let mut stroke = Stroke::default();
        (stroke.brush, stroke.radius) = (brush, self.radius(picker.world));
        stroke.plant = self.plant.clone().filter(|_| brush != Brush::Clear);
        self.path = picker.hit(pixel).map(|hit| Path::new(stroke, picker.host.size, pixel, hit));
    }

    pub fn drag(&mut self, picker: &Picker, pixel: Vec2) {
        if let Some(path) = &mut self.path {
            path.extend_to(pixel, |pixel| picker.hit(pixel));
        }
    }

    pub fn cancel(&mut self) {
        self.path = None;
    }

    /// Ends the stroke. It may have come to several, where it left the host or was very long.
    pub fn release(&mut self) -> Vec<Stroke> {
        self.path.take().map(|path| path.strokes()).unwrap_or_default()
    }

    /// Draws the trails, and the ring under the pointer. `singled_out` is a stroke of the scene to show too.
    pub fn draw(
        &self,
        painter: &egui::Painter,
        picker: &Picker,
        pointer: Option<Vec2>,
        singled_out: Option<&Stroke>,
    ) {
        let drawn = self.path.as_ref().map(Path::strokes).unwrap_or_default();
        for stroke in self.growing.iter().chain(&drawn).chain(singled_out) {
            let points: Vec<_> = stroke.points.iter().copied().map(DVec3::from).collect();
            marks::trail(painter, picker, &points, stroke.radius, stroke.brush);
        }
        if let Some((brush, hit)) = self.brush.zip(pointer.and_then(|pixel| picker.hit(pixel))) {
            marks::ring(painter, picker, hit.point, self.radius(picker.world), brush);
        }
    }
}
