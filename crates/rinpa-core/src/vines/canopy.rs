//! Keeps each leaf out of the host and out of the leaves before it.

use glam::{Vec2, Vec3};

use super::climber::Climber;
use super::trellis::Trellis;
use crate::math::random::Stream;
use crate::plant::{Attachment, Leaf, midrib};
use crate::util::PointGrid;

/// The leaves so far, each as a disc with its normal and radius.
#[derive(Clone)]
pub(super) struct Canopy(PointGrid<(Vec3, f32)>);

/// A leaf's place, in metres.
#[derive(Clone, Copy)]
pub(super) struct LeafPose {
    pub base: Vec3,
    pub direction: Vec3,
    pub face: Vec3,
    pub length: f32,
    pub arch: f32,
}

impl Canopy {
    pub fn for_all(trellis: &Trellis, climbers: &[Climber]) -> Self {
        let mut widest = 1e-3 * trellis.size;
        for climber in climbers {
            let scale = climber.scale(trellis.settings, trellis.graph) * trellis.settings.leaf_size;
            for (blade, leaf) in climber.blades.iter().zip(&climber.anatomy.file.leaves) {
                widest = widest.max(2.0 * blade.radius * leaf.shape.length.most() * scale);
            }
        }
        Self(PointGrid::new(widest))
    }

    pub fn add(&mut self, middle: Vec3, normal: Vec3, radius: f32) {
        self.0.insert(middle, (normal, radius));
    }

    /// Whether a disc would cut another. Over the lens in which they overlap, the gap between them must keep its sign.
    fn is_cut_by(&self, middle: Vec3, normal: Vec3, radius: f32) -> bool {
        self.0.any(middle, |other, &(other_normal, other_radius)| {
            let other_normal = other_normal * other_normal.dot(normal).signum();
            let (offset, mean, reach) =
                (other - middle, (normal + other_normal).normalize(), radius + other_radius);
            let apart = offset.dot(mean).abs();
            let lens = (reach * reach - offset.length_squared()).max(0.0).sqrt() / 2.0;
            lens > 0.0 && apart < 0.7 * lens * normal.distance(other_normal) + 0.12 * lens
        })
    }
}

impl Trellis<'_> {
    /// Claims room for a leaf that is reached from `from`, near a given mesh. Returns whether there was any.
    pub fn fit_leaf(
        &self,
        canopy: &mut Canopy,
        kind: usize,
        pose: LeafPose,
        from: Vec3,
        mesh: usize,
    ) -> bool {
        let (blade, surface, LeafPose { base, direction, face, length, arch }) =
            (self.climber.blades[kind], &self.host.surface, pose);
        let along = |share: f32| {
            let (point, angle) = midrib(share, arch);
            (base + (direction * point.x + face * point.y) * length, Vec2::from_angle(angle))
        };
        let ((middle, slope), radius) = (along(blade.middle), blade.radius * length);
        let normal = face * slope.x - direction * slope.y;
        if canopy.is_cut_by(middle, normal, radius) {
            return false;
        }
        let (tip, side) = (along(1.0).0, direction.cross(face) * (blade.half_width * length));
        let ahead = (tip - middle) * 0.45;
        let spokes = [
            [base, tip],
            [middle - side - ahead, middle + side + ahead],
            [middle + side - ahead, middle - side + ahead],
        ];
        let floor = self.floor(middle) + 0.02 * length;
        let is_clear = spokes.as_flattened().iter().all(|point| point.y > floor)
            && !spokes.iter().chain([&[from, middle]]).any(|&[from, to]| surface.separates(from, to))
            && self.has_room(middle, mesh, radius);
        if is_clear {
            canopy.add(middle, normal, radius);
        }
        is_clear
    }

    /// The record of a leaf that has been fitted.
    pub fn leaf_record(&self, pose: LeafPose, tone: f32, random: &mut Stream) -> Leaf {
        let at = Attachment {
            position: pose.base / self.scale,
            size: pose.length / self.scale,
            direction: pose.direction,
            birth: 0.0,
            normal: pose.face,
            span: 0.0,
            give: Vec3::ZERO,
            open: 1.0,
        };
        // No two are alike, since a tone also seeds a leaf.
        let tone = tone.clamp(0.0, 0.97) + 0.03 * random.unit();
        Leaf { at, tone, facing: 0.0, arch: pose.arch, twist: random.signed(0.15) }
    }
}
