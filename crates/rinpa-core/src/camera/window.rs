//! Rectangles of the picture.

use glam::Vec2;

/// The least share of the picture's width or height that a garden can be fitted into.
pub(crate) const LEAST_ROOM: f32 = 0.2;

/// In shares of the picture, from its top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub min: Vec2,
    pub max: Vec2,
}

impl From<[f32; 4]> for Window {
    fn from([left, top, right, bottom]: [f32; 4]) -> Self {
        Self { min: Vec2::new(left, top), max: Vec2::new(right, bottom) }
    }
}

impl FromIterator<Vec2> for Window {
    fn from_iter<I: IntoIterator<Item = Vec2>>(points: I) -> Self {
        let empty = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
        points.into_iter().fold(empty, |all, point| Self { min: all.min.min(point), max: all.max.max(point) })
    }
}

impl Window {
    pub const WHOLE: Self = Self { min: Vec2::ZERO, max: Vec2::ONE };

    pub fn round(middle: Vec2, half: Vec2) -> Self {
        Self { min: middle - half, max: middle + half }
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn middle(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    pub fn padded(self, by: Vec2) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.max(other.min).cmplt(self.max.min(other.max)).all()
    }

    /// Along whichever axis it is greater, and below 0 inside.
    pub fn distance_to(self, point: Vec2) -> f32 {
        (self.min - point).max(point - self.max).max_element()
    }

    /// The strips of the picture on each side of it that have room for a garden.
    pub(crate) fn beside(self) -> impl Iterator<Item = Self> {
        let strips = [
            [self.max.x, 0.0, 1.0, 1.0],
            [0.0, 0.0, self.min.x, 1.0],
            [0.0, self.max.y, 1.0, 1.0],
            [0.0, 0.0, 1.0, self.min.y],
        ];
        strips.into_iter().map(Self::from).filter(|strip| strip.size().min_element() >= LEAST_ROOM - 1e-4)
    }
}
