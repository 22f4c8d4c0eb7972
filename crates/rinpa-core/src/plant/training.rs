//! Trains a tree or a climber along lines that are drawn for it. The rest of it grows on those, as its file says.

use glam::Vec3;

use super::axis::{Course, Limb};
use super::file::{PlantFile, PlantKind};
use super::nodes::Seat;
use super::specimen::Ring;
use crate::math::random::{Purpose, Stream};

/// Multiplies the length of what grows on a guide. A painter keeps sprays close to their bough.
const SPRAY_SCALE: f32 = 0.62;

pub(crate) struct Training<'a> {
    /// A parent comes before those that fork from it.
    pub guides: &'a [Guide],
    /// Whether a branch may pass through a point. One that may not is pruned.
    pub has_room: &'a dyn Fn(Vec3) -> bool,
}

/// A trunk or a bough.
pub(crate) struct Guide {
    /// The guide that it forks from, and how far along that. A trunk has none.
    pub fork: Option<(usize, f32)>,
    /// At least two. The first is at the fork.
    pub points: Vec<Vec3>,
    pub radius: f32,
    pub taper: f32,
}

impl PlantFile {
    /// The longest kind of axis that grows on the trunk. A climber's boughs are more of its stem.
    pub(super) fn bough(&self) -> usize {
        self.longest_on(0)
    }

    fn longest_on(&self, parent: usize) -> usize {
        let borne = (0..self.axes.len()).filter(|&axis| self.axes[axis].parents.contains(&parent));
        let length = |axis: &usize| self.axes[*axis].shape.length.most();
        let longest = borne.max_by(|a, b| length(a).total_cmp(&length(b)));
        longest.filter(|_| self.heading.kind != PlantKind::Climber).unwrap_or(parent)
    }

    pub(crate) fn can_be_trained(&self) -> bool {
        self.heading.kind != PlantKind::Flower && !self.axes.is_empty()
    }

    /// Whether guides take the place of an axis: the trunk, and a tree's boughs, roots and stubs.
    pub(super) fn is_guided(&self, axis: usize) -> bool {
        let (own, bough) = (&self.axes[axis], self.bough());
        let is_long = own.shape.length.most() > 0.25 * self.axes[bough].shape.length.most();
        let is_bare = !self.axes.iter().any(|other| other.parents.contains(&axis));
        own.parents.is_empty() || bough > 0 && own.parents.contains(&0) && (is_long || is_bare)
    }
}

impl Training<'_> {
    /// Each guide as a limb, with the index of its axis.
    pub(super) fn limbs(&self, file: &PlantFile, seed: u32) -> Vec<(usize, Limb)> {
        let mut limbs = Vec::<(usize, Limb)>::new();
        for (number, guide) in (0..).zip(self.guides) {
            let foot =
                Ring { position: guide.points[0], radius: f32::MAX, tangent: Vec3::Y, ..Ring::default() };
            let ring = guide.fork.map_or(foot, |(parent, along)| limbs[parent].1.ring(along));
            let mut points = guide.points.clone();
            points[0] = ring.position;
            let direction = (points[1] - points[0]).normalize_or(Vec3::Y);
            let mut random = Stream::new(seed, Purpose::Organ, !number);
            let seat = Seat {
                ring,
                direction,
                radial: direction,
                rank: 1.0,
                size: 1.0,
                is_at_tip: false,
                random: random.fork(),
            };
            let length = points.array_windows().map(|[from, to]| from.distance(*to)).sum();
            let course = Course {
                points: &points,
                length,
                radius: guide.radius.min(0.85 * ring.radius),
                taper: guide.taper,
            };
            let axis = guide.fork.map_or(0, |(parent, _)| file.longest_on(limbs[parent].0));
            let limb = Limb::through(&file.axes[axis], axis as u32, &seat, course, &mut random);
            let stretch = (length / file.axes[axis].shape.length.at(0.5).max(1e-3)).clamp(0.3, 3.0);
            limbs.push((
                axis,
                Limb { stretch, scale: if file.bough() == 0 { 1.0 } else { SPRAY_SCALE }, ..limb },
            ));
        }
        limbs
    }
}
