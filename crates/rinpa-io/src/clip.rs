//! Gathers a [`Clip`] for any format: what moves each vertex, and then the poses.

use std::collections::HashMap;

use glam::{DAffine3, DVec3, Vec3};
use rinpa_core::model::{Clip, Pose, SkinVertex};

use crate::error::{Result, check_limit, damaged};
use crate::limits::{MAX_CLIP_SECONDS, MAX_CLIP_VALUES, MAX_JOINTS, MAX_MORPH_OFFSETS, MAX_MORPH_TARGETS};

const POSES_IN_SECOND: f64 = 60.0;

/// `Joint` and `Morph` say where in the file a joint's matrix and a morph target's weight come from.
pub struct ClipBuilder<Joint, Morph> {
    joints: Vec<Joint>,
    morphs: Vec<Morph>,
    clip: Clip,
    /// Vertices that move alike are one, so that a mesh may weld them.
    numbers: HashMap<[u32; 11], u32>,
}

impl<Joint, Morph> Default for ClipBuilder<Joint, Morph> {
    fn default() -> Self {
        Self { joints: Vec::new(), morphs: Vec::new(), clip: Clip::default(), numbers: HashMap::new() }
    }
}

impl<Joint, Morph> ClipBuilder<Joint, Morph> {
    /// Returns its index.
    pub fn add_joint(&mut self, joint: Joint) -> Result<u32> {
        self.joints.push(joint);
        check_limit(self.joints.len() as u64, MAX_JOINTS, "joints and moving parts")?;
        Ok(self.joints.len() as u32 - 1)
    }

    /// Returns its index.
    pub fn add_morph(&mut self, morph: Morph) -> Result<u32> {
        self.morphs.push(morph);
        check_limit(self.morphs.len() as u64, MAX_MORPH_TARGETS, "morph targets")?;
        Ok(self.morphs.len() as u32 - 1)
    }

    /// `influences` are joints and their weights, of which the four strongest are kept. There must be one above 0.
    pub fn add_vertex(
        &mut self,
        position: DVec3,
        influences: &mut [(u32, f64)],
        offsets: &[(u32, Vec3)],
    ) -> Result<u32> {
        influences.sort_by(|a, b| b.1.total_cmp(&a.1));
        let strongest = &influences[..influences.len().min(4)];
        let total: f64 = strongest.iter().map(|(_, weight)| weight).sum();
        let mut vertex = SkinVertex { position: position.as_vec3(), ..SkinVertex::default() };
        for (slot, &(joint, weight)) in strongest.iter().enumerate() {
            (vertex.joints[slot], vertex.weights[slot]) = (joint, (weight / total) as f32);
        }
        let number = self.clip.vertices.len() as u32;
        let clip = &mut self.clip;
        if offsets.is_empty() {
            let floats = vertex.position.to_array().into_iter().chain(vertex.weights).map(f32::to_bits);
            let mut key = [0; 11];
            key.iter_mut().zip(floats.chain(vertex.joints)).for_each(|(word, bits)| *word = bits);
            let first = *self.numbers.entry(key).or_insert(number);
            if first != number {
                return Ok(first);
            }
        }
        vertex.offsets = [clip.offsets.len() as u32, offsets.len() as u32];
        clip.offsets.extend(offsets);
        check_limit(clip.offsets.len() as u64, MAX_MORPH_OFFSETS, "morphed vertices, counting each target")?;
        clip.vertices.push(vertex);
        Ok(number)
    }

    /// `sample` gives the joints' matrices and the targets' weights at a time, for which it goes through so many `nodes`.
    pub fn finish(
        mut self,
        duration: f64,
        nodes: usize,
        origin: DVec3,
        mut sample: impl FnMut(f64, &[Joint], &[Morph]) -> Result<(Vec<DAffine3>, Vec<f32>)>,
    ) -> Result<Clip> {
        let duration = duration.max(0.0);
        check_limit(duration.ceil() as u64, MAX_CLIP_SECONDS, "seconds in its clip")?;
        let steps = (duration * POSES_IN_SECOND).round().max(1.0);
        let values = steps as u64 * nodes.max(self.joints.len() + self.morphs.len()) as u64;
        check_limit(values, MAX_CLIP_VALUES, "poses of nodes in its clip, at 60 a second")?;
        for step in 0..=steps as u32 {
            let (joints, weights) = sample(duration * f64::from(step) / steps, &self.joints, &self.morphs)?;
            let columns = |DAffine3 { matrix3, translation }: DAffine3| {
                [matrix3.x_axis, matrix3.y_axis, matrix3.z_axis, translation - origin].map(DVec3::as_vec3)
            };
            let pose = Pose { joints: joints.into_iter().map(columns).collect(), weights };
            let is_finite = pose.joints.as_flattened().iter().all(|column| column.is_finite())
                && pose.weights.iter().all(|weight| weight.is_finite());
            if !is_finite {
                return Err(damaged!("its clip has a value that is not a number"));
            }
            self.clip.poses.push(pose);
        }
        Ok(Clip { duration: duration as f32, ..self.clip })
    }
}
