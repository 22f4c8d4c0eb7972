//! Parts of the plane, and the ways to combine them.

use glam::DVec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;

use super::grid::{Ring, box_round, off_grid};

/// Pieces that do not overlap.
#[derive(Clone, Default)]
pub(super) struct Region(pub Vec<Piece>);

#[derive(Clone)]
pub(super) struct Piece {
    /// Its outline, anticlockwise, and then its holes, clockwise.
    pub rings: Vec<Ring>,
    bounds: [DVec2; 2],
}

impl Piece {
    fn sides(&self) -> impl Iterator<Item = [DVec2; 2]> {
        let rings = self.rings.iter();
        rings.flat_map(|ring| {
            ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| [off_grid(a), off_grid(b)])
        })
    }

    pub fn area(&self) -> f64 {
        self.sides().map(|[a, b]| a.perp_dot(b)).sum::<f64>() / 2.0
    }

    pub fn perimeter(&self) -> f64 {
        self.sides().map(|[a, b]| a.distance(b)).sum()
    }

    fn is_near(&self, [min, max]: [DVec2; 2]) -> bool {
        self.bounds[0].cmple(max).all() && self.bounds[1].cmpge(min).all()
    }
}

impl Region {
    pub fn within(rings: &[Ring], rule: FillRule) -> Self {
        Self::overlaid(rings, [], OverlayRule::Subject, rule)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn area(&self) -> f64 {
        self.0.iter().map(Piece::area).sum()
    }

    pub fn bounds(&self) -> [DVec2; 2] {
        box_round(self.0.iter().flat_map(|piece| piece.bounds))
    }

    pub fn union<'a>(regions: impl IntoIterator<Item = &'a Self>) -> Self {
        let rings = regions.into_iter().flat_map(|region| &region.0).flat_map(|piece| &piece.rings);
        Self::overlaid(rings, [], OverlayRule::Subject, FillRule::NonZero)
    }

    pub fn intersection(self, other: &Self) -> Self {
        self.cut(other, OverlayRule::Intersect)
    }

    pub fn without(self, other: &Self) -> Self {
        self.cut(other, OverlayRule::Difference)
    }

    fn cut(self, other: &Self, rule: OverlayRule) -> Self {
        let bounds = self.bounds();
        let near: Vec<_> =
            other.0.iter().filter(|piece| piece.is_near(bounds)).flat_map(|piece| &piece.rings).collect();
        if near.is_empty() && rule == OverlayRule::Difference {
            return self;
        }
        Self::overlaid(self.0.iter().flat_map(|piece| &piece.rings), near, rule, FillRule::NonZero)
    }

    fn overlaid<'a>(
        subject: impl IntoIterator<Item = &'a Ring>,
        clip: impl IntoIterator<Item = &'a Ring>,
        rule: OverlayRule,
        fill: FillRule,
    ) -> Self {
        let mut overlay = Overlay::<i32>::new(0);
        subject.into_iter().for_each(|ring| overlay.add_contour(ring, ShapeType::Subject));
        clip.into_iter().for_each(|ring| overlay.add_contour(ring, ShapeType::Clip));
        let piece =
            |rings: Vec<Ring>| Piece { bounds: box_round(rings.iter().flatten().map(off_grid)), rings };
        Self(overlay.overlay(rule, fill).into_iter().map(piece).collect())
    }
}
