//! Ties what grows on a host to the triangles under it, so that it moves with them.

use glam::Vec3;

use super::Host;

/// What one point follows. Its layout is that of `Rider` in `shared/ride.wesl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Rider {
    /// A triangle's vertices, numbered through all the meshes.
    pub corners: [u32; 3],
    /// The weights of the second and the third, out of 65,535.
    barycentrics: [u16; 2],
    /// That point of the triangle, as the host stands.
    pub anchor: Vec3,
    /// From 0 for what turns with the surface, to 1 at the tip of what hangs from it. Below 0 it is not drawn while the host moves.
    pub hang: f32,
}

impl Rider {
    /// For what is held by the ground, or by two limbs.
    pub const LEFT_BEHIND: Self =
        Self { corners: [0; 3], barycentrics: [0; 2], anchor: Vec3::ZERO, hang: -1.0 };

    pub(crate) fn hanging(self, hang: f32) -> Self {
        Self { hang: hang.clamp(0.0, 1.0), ..self }
    }

    pub fn is_left_behind(&self) -> bool {
        self.hang < 0.0
    }

    pub(super) fn weights(&self) -> [f32; 3] {
        let [second, third] = self.barycentrics.map(|weight| f32::from(weight) / 65535.0);
        [1.0 - second - third, second, third]
    }

    fn anchor_among(&self, positions: &[Vec3]) -> Vec3 {
        self.corners
            .iter()
            .zip(self.weights())
            .map(|(&corner, weight)| positions[corner as usize] * weight)
            .sum()
    }
}

pub struct Binder<'a> {
    pub(crate) host: &'a Host,
    /// The number of each mesh's first vertex.
    firsts: Vec<u32>,
    /// Every vertex, at a few moments of the clips.
    moments: Vec<Vec<Vec3>>,
}

impl<'a> Binder<'a> {
    #[inline(never)]
    pub fn new(host: &'a Host) -> Self {
        const MOMENTS: u32 = 10;
        let mut firsts = vec![0];
        host.model
            .meshes
            .iter()
            .for_each(|mesh| firsts.push(firsts[firsts.len() - 1] + mesh.positions.len() as u32));
        let moment = |count: u32| {
            host.positions(&|member| {
                let clip = host.members[member].playable()?;
                Some(clip.pose_at(clip.duration * (count as f32 + 0.5) / MOMENTS as f32))
            })
        };
        Self { host, firsts, moments: (0..MOMENTS).filter(|_| host.can_play()).map(moment).collect() }
    }

    /// To the nearest point of the surface, if that is within reach.
    #[inline(never)]
    pub fn bind(&self, point: Vec3, reach: f32) -> Rider {
        let Some(contact) = self.host.surface.nearest(point, reach) else { return Rider::LEFT_BEHIND };
        let (mesh, weights) = (contact.at.mesh(), contact.at.barycentrics.to_array());
        let triangle = self.host.model.meshes[mesh].triangles[contact.at.triangle as usize];
        Rider {
            corners: triangle.map(|corner| self.firsts[mesh] + corner),
            barycentrics: weights.map(|weight| (weight * 65535.0).round() as u16),
            anchor: contact.point,
            hang: 0.0,
        }
    }

    /// Whether playing would pull two points much farther apart than the skin between them could stretch.
    pub(crate) fn pulls_apart(&self, [one, other]: &[Rider; 2]) -> bool {
        let most = 1.6 * one.anchor.distance(other.anchor) + 0.012 * self.host.size;
        self.moments.iter().any(|moment| one.anchor_among(moment).distance(other.anchor_among(moment)) > most)
    }
}
