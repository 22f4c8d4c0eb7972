//! Draws a piece's outline inwards, to the edge of its flat face.
//!
//! Each point moves along its own mitre, so the bevel is a simple strip and the solid stays closed. A true
//! offset would split and drop thin strokes; here the bevel narrows in them instead.

use std::ops::Range;

use glam::DVec2;

use super::crossings;
use super::error::Result;
use super::grid::off_grid;
use super::region::Piece;

/// The most of the way across a stroke that a bevel reaches.
const ACROSS: f64 = 0.35;
/// How fast a bevel may widen along its length.
const FLARE: f64 = 0.4;
/// In steps of the grid. It parts rings that touch, which could not be cut into triangles.
const LEAST: f64 = 0.01;

/// A piece's rings, end to end.
pub(super) struct Outline {
    pub points: Vec<DVec2>,
    pub rings: Vec<Range<usize>>,
    /// For each point, its neighbours round its ring.
    pub previous: Vec<usize>,
    pub next: Vec<usize>,
}

impl Outline {
    pub fn of(piece: &Piece) -> Self {
        let mut outline =
            Self { points: Vec::new(), rings: Vec::new(), previous: Vec::new(), next: Vec::new() };
        for ring in &piece.rings {
            let (start, count) = (outline.points.len(), ring.len());
            outline.points.extend(ring.iter().map(off_grid));
            outline.rings.push(start..start + count);
            outline.previous.extend((0..count).map(|index| start + (index + count - 1) % count));
            outline.next.extend((0..count).map(|index| start + (index + 1) % count));
        }
        outline
    }

    /// Of the side from a point to the next.
    pub fn side(&self, point: usize) -> DVec2 {
        self.points[self.next[point]] - self.points[point]
    }

    pub fn outward(&self, side: usize) -> DVec2 {
        -self.side(side).perp().normalize_or(DVec2::X)
    }

    /// Where each point lies once it is drawn in by up to `width`.
    pub fn inset(&self, width: f64) -> Result<Vec<DVec2>> {
        const ROUNDS: usize = 8;
        let count = self.points.len();
        let mitres: Vec<_> = (0..count).map(|point| self.mitre(point)).collect();
        let drawn_in = |widths: &[f64]| -> Vec<_> {
            (0..count).map(|point| self.points[point] + mitres[point] * widths[point].max(LEAST)).collect()
        };
        let mut widths = vec![width; count];
        let spokes =
            (0..count).map(|point| [self.points[point], self.points[point] + mitres[point] * width / ACROSS]);
        let lines: Vec<_> = spokes.chain(self.sides(&self.points)).collect();
        crossings::for_each(&lines, |[a, b]| {
            let [(spoke, share), (side, _)] = if a.0 < b.0 { [a, b] } else { [b, a] };
            if spoke < count && side >= count {
                widths[spoke] = widths[spoke].min(share * width);
            }
        })?;
        for _ in 0..ROUNDS {
            self.taper(&mut widths);
            let inset = drawn_in(&widths);
            let folded = self.folded(&inset)?;
            if !folded.contains(&true) {
                return Ok(inset);
            }
            for point in (0..count).filter(|&point| folded[point] || folded[self.previous[point]]) {
                widths[point] *= 0.4;
            }
        }
        Ok(drawn_in(&vec![0.0; count]))
    }

    /// Inwards, and long enough to keep 1 from both sides unless the corner is a spike.
    fn mitre(&self, point: usize) -> DVec2 {
        let [before, after] = [self.outward(self.previous[point]), self.outward(point)];
        (-(before + after) / (1.0 + before.dot(after)).max(1e-9)).clamp_length_max(2.5)
    }

    fn sides<'a>(&'a self, points: &'a [DVec2]) -> impl Iterator<Item = [DVec2; 2]> + 'a {
        points.iter().zip(&self.next).map(|(&from, &to)| [from, points[to]])
    }

    fn taper(&self, widths: &mut [f64]) {
        for ring in &self.rings {
            // Twice round, to carry a narrow place past the ring's start.
            let round = ring.clone().chain(ring.clone());
            for point in round.clone() {
                let next = self.next[point];
                widths[next] = widths[next].min(widths[point] + FLARE * self.side(point).length());
            }
            for point in round.rev() {
                widths[point] =
                    widths[point].min(widths[self.next[point]] + FLARE * self.side(point).length());
            }
        }
    }

    /// For each side, whether it has turned back or crosses another.
    fn folded(&self, inset: &[DVec2]) -> Result<Vec<bool>> {
        let sides: Vec<_> = self.sides(inset).collect();
        let mut folded: Vec<_> = sides
            .iter()
            .enumerate()
            .map(|(side, [from, to])| (to - from).dot(self.side(side)) <= 0.0)
            .collect();
        crossings::for_each(&sides, |pair| pair.iter().for_each(|&(side, _)| folded[side] = true))?;
        Ok(folded)
    }
}
