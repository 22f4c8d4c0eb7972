//! One grown plant, as plain arrays that go to the GPU as they are. It stands at the origin, in metres.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Specimen {
    /// Thickest first, so that a far plant draws only the start of the list.
    pub segments: Vec<Segment>,
    /// For each of [`super::Anatomy::sheets`]. They are in random order, so that the start of a list is a fair sample.
    pub leaves: Vec<Vec<Leaf>>,
    /// For each of [`super::Anatomy::heads`], in random order too.
    pub florets: Vec<Vec<Floret>>,
    pub height: f32,
    /// The height at which it starts, which is above the ground only for part of a vine.
    pub base: f32,
    /// The height that a [`super::Stem`]'s curve stands for.
    pub spine: f32,
    /// How far from the middle any organ starts.
    pub radius: f32,
    /// The middle of its leaves and flowers.
    pub crown: Vec3,
    /// The longest leaf, and the radius of the largest flower.
    pub largest: [f32; 2],
    /// The most that any organ gives to the wind.
    pub give: f32,
    pub occlusion: super::Occlusion,
}

/// A piece of an axis: a cubic Hermite curve between two rings.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Segment {
    pub ends: [Ring; 2],
    /// A direction that its axis never points in, from which the angle round it is counted.
    pub reference: Vec3,
    pub paint: u32,
    pub collar: f32,
    pub knots: f32,
    pub joints: f32,
    /// 0 where its axis starts, so that no line crosses a fork.
    pub first_ink: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Ring {
    pub position: Vec3,
    pub radius: f32,
    /// The curve's derivative.
    pub tangent: Vec3,
    /// The plant's growth when it appears, from 0 to 1.
    pub birth: f32,
    /// How far a steady wind moves it, then the sine and cosine parts of its swing. Each axis adds to its parent's.
    pub give: Vec3,
    pub tone: f32,
}

/// Where a leaf or a flower is attached.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Attachment {
    pub position: Vec3,
    /// A leaf's length, or a flower's radius.
    pub size: f32,
    pub direction: Vec3,
    /// As a ring's. For what falls, it is its place in the cycle.
    pub birth: f32,
    /// A leaf's upper side, or a side of a flower.
    pub normal: Vec3,
    /// How much more growth it takes to unfold.
    pub span: f32,
    pub give: Vec3,
    pub open: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Leaf {
    pub at: Attachment,
    /// Its place among its colours. It also seeds whatever else differs from leaf to leaf.
    pub tone: f32,
    pub facing: f32,
    /// In radians.
    pub arch: f32,
    pub twist: f32,
}

/// One flower.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Floret {
    pub at: Attachment,
    pub tone: f32,
    pub facing: f32,
    /// The share of its petals that have gone.
    pub spent: f32,
    /// 1 if it is carried up on the tip of a growing stalk, and otherwise 0.
    pub rides: f32,
}

impl Specimen {
    /// With an empty list for each kind of organ.
    pub(crate) fn bare(anatomy: &super::Anatomy) -> Self {
        Self {
            leaves: vec![Vec::new(); anatomy.sheets.len()],
            florets: vec![Vec::new(); anatomy.heads.len()],
            ..Self::default()
        }
    }

    /// Adds the organs of another of its kind.
    pub(crate) fn extend(&mut self, other: &Self) {
        self.segments.extend(&other.segments);
        self.leaves.iter_mut().zip(&other.leaves).for_each(|(own, other)| own.extend(other));
        self.florets.iter_mut().zip(&other.florets).for_each(|(own, other)| own.extend(other));
    }

    pub(crate) fn attachments(&mut self) -> impl Iterator<Item = &mut Attachment> {
        let leaves = self.leaves.iter_mut().flatten().map(|leaf| &mut leaf.at);
        leaves.chain(self.florets.iter_mut().flatten().map(|floret| &mut floret.at))
    }

    /// Where each ring is, and then each leaf and flower.
    pub(crate) fn points(&self) -> Vec<Vec3> {
        let mut points: Vec<_> =
            self.segments.iter().flat_map(|segment| segment.ends.map(|ring| ring.position)).collect();
        points.extend(self.leaves.iter().flatten().map(|leaf| leaf.at.position));
        points.extend(self.florets.iter().flatten().map(|floret| floret.at.position));
        points
    }

    pub fn organ_count(&self) -> usize {
        self.segments.len()
            + self.leaves.iter().map(Vec::len).sum::<usize>()
            + self.florets.iter().map(Vec::len).sum::<usize>()
    }
}

impl Segment {
    /// The ring at `share` of the way along.
    pub fn ring(&self, share: f32) -> Ring {
        let ([from, to], t, rest) = (self.ends, share, 1.0 - share);
        let (chord, mix) = (to.position - from.position, |from: f32, to: f32| from + (to - from) * t);
        Ring {
            position: from.position
                + chord * (t * t * (3.0 - 2.0 * t))
                + (from.tangent * rest - to.tangent * t) * (t * rest),
            radius: mix(from.radius, to.radius) * (1.0 + self.collar * rest * rest * rest),
            tangent: chord * (6.0 * t * rest)
                + from.tangent * (rest * (1.0 - 3.0 * t))
                + to.tangent * (t * (3.0 * t - 2.0)),
            birth: mix(from.birth, to.birth),
            give: from.give.lerp(to.give, t),
            tone: from.tone,
        }
    }
}
