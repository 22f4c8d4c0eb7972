//! Keeps a curve just off the surface while it is smoothed and bent.
//!
//! A point knows the empty ball round it, and moves only into a ball that overlaps that one, or along
//! a line that is tested. So it never gets inside, whether or not the mesh is closed.

use glam::Vec3;

use super::graph::Node;
use super::trellis::Trellis;
use crate::host::surface::SurfacePoint;

/// A point in the air, and what is nearest to it.
#[derive(Clone, Copy)]
pub(super) struct CurvePoint {
    pub position: Vec3,
    /// Away from the host or the ground, whichever is nearer.
    pub normal: Vec3,
    /// How far off that is.
    pub gap: f32,
    /// The nearest point of the host, or the last that was near.
    pub attachment: SurfacePoint,
    /// How far a steady wind moves it.
    pub give: f32,
}

impl From<Node> for CurvePoint {
    fn from(Node { position, normal, gap, attachment, .. }: Node) -> Self {
        Self { position, normal, gap, attachment, give: 0.0 }
    }
}

impl CurvePoint {
    /// Where it would be at `standoff` from the surface. `pull` is how much of any more it gives up.
    pub fn settled(&self, standoff: f32, pull: f32) -> Vec3 {
        let lift = standoff - self.gap;
        // Far from everything it is crossing a gap.
        let pull = pull * crate::smoothstep(7.0, 3.0, self.gap / standoff);
        self.position + self.normal * if lift > 0.0 { lift.min(0.9 * self.gap) } else { lift * pull }
    }
}

impl Trellis<'_> {
    /// The radius of a tendril that feeds no other.
    pub fn girth(&self) -> f32 {
        self.climber.anatomy.file.axes[0].shape.radius * self.scale * self.settings.thickness
    }

    /// From the surface to a vine's middle.
    pub fn standoff(&self) -> f32 {
        (0.15 * self.leaf()).clamp(0.0012 * self.size, 0.0036 * self.size) + 1.3 * self.girth()
    }

    /// Moves a hold, or as far as it safely can if the host is in the way.
    pub fn slide(&self, from: &CurvePoint, to: Vec3) -> CurvePoint {
        let to = to.with_y(to.y.max(self.floor(to) + 0.3 * self.standoff()));
        let (there, moved) = (self.hold(from, to), from.position.distance(to));
        if there.gap > 0.05 * self.standoff()
            && (from.gap + there.gap > 1.01 * moved || !self.host.surface.separates(from.position, to))
        {
            return there;
        }
        self.hold(from, from.position + (to - from.position).clamp_length_max(0.5 * from.gap))
    }

    fn hold(&self, from: &CurvePoint, position: Vec3) -> CurvePoint {
        let height = position.y - self.floor(position);
        let reach = (1.01 * (from.gap + from.position.distance(position))).min(height);
        let Some(contact) = self.host.surface.nearest(position, reach) else {
            return CurvePoint { position, normal: Vec3::Y, gap: reach, ..*from };
        };
        let away = position - contact.point;
        CurvePoint {
            position,
            normal: away.normalize_or(from.normal),
            gap: away.length(),
            attachment: contact.at,
            give: 0.0,
        }
    }

    /// One round: settles the curve, rounds its corners, and moves each point by `push` along the surface.
    /// The first `pinned` points and the last stay. None is moved to where vines are not allowed.
    pub fn relax(
        &self,
        curve: &mut [CurvePoint],
        pinned: usize,
        shape: Relaxing,
        push: impl Fn(usize, &CurvePoint) -> Vec3,
    ) {
        let settle = |(index, hold): (usize, &CurvePoint)| {
            if index < pinned { hold.position } else { hold.settled(shape.standoff, shape.pull) }
        };
        let mut points: Vec<_> = curve.iter().enumerate().map(settle).collect();
        let free = pinned.max(1)..curve.len().saturating_sub(1);
        for _ in 0..shape.sweeps {
            let mut before = points[free.start - 1];
            for index in free.clone() {
                let mean = (before + points[index + 1]) / 2.0;
                before = points[index];
                points[index] = before.lerp(mean, 0.5);
                // Rounding a corner may not sink it towards the surface that it was measured from.
                let hold = &curve[index];
                let sunk = 0.8 * shape.standoff.min(hold.gap)
                    - hold.gap
                    - (points[index] - hold.position).dot(hold.normal);
                points[index] += hold.normal * (shape.firmness * sunk.max(0.0));
            }
        }
        for (index, hold) in curve.iter_mut().enumerate().skip(pinned) {
            let moved =
                self.slide(hold, points[index] + push(index, hold).reject_from_normalized(hold.normal));
            if self.allows(moved.position, moved.attachment.mesh(), 0.0) {
                *hold = moved;
            }
        }
    }

    /// Adds points until none is over `step` from the next, but for the first `pinned`.
    pub fn divide(&self, curve: &[CurvePoint], pinned: usize, step: f32) -> Vec<CurvePoint> {
        let mut divided = curve[..pinned.max(1)].to_vec();
        for [from, to] in curve[divided.len() - 1..].array_windows() {
            let pieces = (from.position.distance(to.position) / step).ceil() as u32;
            for piece in 1..pieces {
                let point = from.position.lerp(to.position, piece as f32 / pieces as f32);
                divided.push(self.slide(&divided[divided.len() - 1], point));
            }
            divided.extend((pieces > 0).then_some(to));
        }
        divided
    }
}

#[derive(Clone, Copy)]
pub(super) struct Relaxing {
    pub standoff: f32,
    /// As for [`CurvePoint::settled`]. Below 1 the curve spans small hollows.
    pub pull: f32,
    pub sweeps: u32,
    /// From 0 to 1: how well a corner resists being rounded towards the surface.
    pub firmness: f32,
}
