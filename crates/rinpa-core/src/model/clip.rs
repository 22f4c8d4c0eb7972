//! An animation clip, sampled evenly: skins, morphs and moving nodes all come down to linear blend skinning of morphed vertices.
//! A moving node is a joint that has the whole weight of its mesh. The twin of `model/posing.wesl`.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::math::Rotation;

/// The columns of an affine transform.
pub type JointMatrix = [Vec3; 4];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clip {
    /// In seconds.
    pub duration: f32,
    /// At least two, evenly apart, from its start to its end.
    pub poses: Vec<Pose>,
    pub vertices: Vec<SkinVertex>,
    /// Each is an index into a pose's weights, and how far a weight of 1 moves the vertex.
    pub offsets: Vec<(u32, Vec3)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// From a vertex's own space to the model's.
    pub joints: Vec<JointMatrix>,
    /// Of the morph targets.
    pub weights: Vec<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SkinVertex {
    /// Before any morph or joint.
    pub position: Vec3,
    /// Indices into a pose's joints, with weights that add up to 1.
    pub joints: [u32; 4],
    pub weights: [f32; 4],
    /// Its first in [`Clip::offsets`], and how many it has.
    pub offsets: [u32; 2],
}

impl Clip {
    /// At a time in seconds, which is clamped to it.
    pub fn pose_at(&self, time: f32) -> Pose {
        let last = self.poses.len() - 1;
        let at = (time / self.duration.max(1e-6)).clamp(0.0, 1.0) * last as f32;
        let first = (at as usize).min(last - 1);
        let (from, to, share) = (&self.poses[first], &self.poses[first + 1], at - first as f32);
        let joint = |(a, b): (&JointMatrix, &JointMatrix)| std::array::from_fn(|at| a[at].lerp(b[at], share));
        Pose {
            joints: from.joints.iter().zip(&to.joints).map(joint).collect(),
            weights: from.weights.iter().zip(&to.weights).map(|(a, b)| a + (b - a) * share).collect(),
        }
    }

    pub fn offsets_of(&self, vertex: &SkinVertex) -> &[(u32, Vec3)] {
        &self.offsets[vertex.offsets[0] as usize..][..vertex.offsets[1] as usize]
    }

    pub fn position(&self, vertex: u32, pose: &Pose) -> Vec3 {
        let vertex = &self.vertices[vertex as usize];
        let morphs = self.offsets_of(vertex).iter().map(|&(target, by)| by * pose.weights[target as usize]);
        let own = vertex.position + morphs.sum::<Vec3>();
        let pull = |index: usize| {
            let [x, y, z, origin] = pose.joints[vertex.joints[index] as usize];
            (x * own.x + y * own.y + z * own.z + origin) * vertex.weights[index]
        };
        (0..4).map(pull).sum()
    }

    /// Turns, scales and then moves all that it places.
    pub fn transform(&mut self, rotation: Rotation, scale: f32, offset: Vec3) {
        for joint in self.poses.iter_mut().flat_map(|pose| &mut pose.joints) {
            *joint = joint.map(|column| rotation * column * scale);
            joint[3] += offset;
        }
    }
}
