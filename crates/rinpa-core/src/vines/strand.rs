//! One length of a vine's wood: a route from the ground or from another strand, and then a shoot.

use glam::Vec3;

use super::Guide;
use super::cling::CurvePoint;
use super::trellis::Trellis;
use crate::host::surface::SurfacePoint;

#[derive(Clone, Debug, PartialEq)]
pub struct Strand {
    /// The strand and the knot that its first knot is on.
    pub parent: Option<(usize, usize)>,
    pub knots: Vec<Knot>,
    /// The knot at which the shoot begins.
    pub hitch: usize,
    pub shoot: Shoot,
    /// Seeds what it bears.
    pub(super) seed: u32,
}

/// What a strand does beyond its hitch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shoot {
    /// It wraps round the host or creeps over it. No other kind clings.
    Wrap(Guide),
    Hanging,
    /// It hangs between two holds.
    Swag,
    /// It arches out from the surface.
    Cane,
    /// It creeps over the ground.
    Runner,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knot {
    pub position: Vec3,
    pub radius: f32,
    /// From the ground, along the wood.
    pub distance: f32,
    /// Away from the host.
    pub normal: Vec3,
    /// How far a steady wind moves it.
    pub give: f32,
    /// The nearest point of the host, or the last that was near.
    pub attachment: SurfacePoint,
}

impl Strand {
    /// `earlier` are the strands that `parent` counts among.
    pub(super) fn new(
        earlier: &[Self],
        parent: Option<(usize, usize)>,
        curve: &[CurvePoint],
        (hitch, shoot): (usize, Shoot),
        seed: u32,
    ) -> Self {
        let mut distance = parent.map_or(0.0, |(strand, knot)| earlier[strand].knots[knot].distance);
        let knot = |(index, &CurvePoint { position, normal, give, attachment, .. }): (usize, &CurvePoint)| {
            distance += position.distance(curve[index.saturating_sub(1)].position);
            Knot { position, radius: 0.0, distance, normal, give, attachment }
        };
        Self { parent, knots: curve.iter().enumerate().map(knot).collect(), hitch, shoot, seed }
    }

    /// The distance of its tip from the ground.
    pub(super) fn end(&self) -> f32 {
        self.knots[self.knots.len() - 1].distance
    }
}

impl Trellis<'_> {
    /// Wood thickens with the number of shoots that it feeds, until at `full_load` it is the climber's trunk. Each shoot
    /// runs out to a point.
    pub fn thicken(&self, strands: &mut [Strand], full_load: f32) {
        let girth = self.girth();
        let trunk = (self.climber.habit().trunk * self.size * self.settings.thickness / girth).max(1.0);
        let power = libm::logf(trunk) / libm::logf(full_load.max(8.0));
        let mut joining: Vec<Vec<f32>> = strands.iter().map(|strand| vec![0.0; strand.knots.len()]).collect();
        for (index, strand) in strands.iter_mut().enumerate().rev() {
            let (end, mut load, mut wanted, mut eased) = (strand.end(), 1.0, 1.0, 1.0);
            for (knot, &joins) in strand.knots.iter_mut().zip(&joining[index]).rev() {
                if joins > 0.0 {
                    load += joins;
                    wanted = libm::powf(load, power).min(trunk);
                }
                eased += 0.3 * (wanted - eased);
                let tip = ((end - knot.distance) / (3.0 * self.leaf())).min(1.0);
                knot.radius = girth * eased * (0.42 + 0.58 * tip);
            }
            if let Some((parent, knot)) = strand.parent {
                // Counted a little beyond the fork, so that the parent is still the thicker there.
                let beyond = (knot + 4).min(joining[parent].len() - 1);
                joining[parent][beyond] += load;
            }
        }
        // A long branch may leave its parent where that has begun to run out.
        for index in 0..strands.len() {
            let most =
                strands[index].parent.map_or(f32::MAX, |(parent, knot)| strands[parent].knots[knot].radius);
            strands[index].knots.iter_mut().for_each(|knot| knot.radius = knot.radius.min(most));
        }
    }
}
