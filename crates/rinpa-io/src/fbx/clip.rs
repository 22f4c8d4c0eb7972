//! Reads a whole clip, so that the model can play it.

use glam::{DAffine3, DVec3};
use rinpa_core::model::Clip;
use ufbx::{Mesh, Node, Scene};

use super::{affine, evaluated, vector};
use crate::clip::ClipBuilder;
use crate::error::Result;

/// By its index among those of its kind, which is the same in every pose of a scene.
enum Joint {
    Node(u32),
    Cluster(u32),
}

/// A blend channel, and one of its shapes.
type Morph = (u32, usize);

#[derive(Default)]
pub struct ClipReader(ClipBuilder<Joint, Morph>);

impl ClipReader {
    /// The clip's vertex for each of a mesh's positions.
    pub fn vertices(&mut self, node: &Node, mesh: &Mesh) -> Result<Vec<u32>> {
        let mut offsets = vec![Vec::new(); mesh.vertices.len()];
        for channel in mesh.blend_deformers.iter().flat_map(|deformer| deformer.channels.iter()) {
            for (index, shape) in channel.keyframes.iter().map(|keyframe| &keyframe.shape).enumerate() {
                let morph = self.0.add_morph((channel.element.typed_id, index))?;
                for (at, (&vertex, &offset)) in
                    shape.offset_vertices.iter().zip(shape.position_offsets.iter()).enumerate()
                {
                    let offset = vector(offset) * shape.offset_weights.get(at).copied().unwrap_or(1.0);
                    offsets
                        .get_mut(vertex as usize)
                        .into_iter()
                        .for_each(|own| own.push((morph, offset.as_vec3())));
                }
            }
        }
        let (own, skin) =
            (self.0.add_joint(Joint::Node(node.element.typed_id))?, mesh.skin_deformers.first());
        let clusters = skin.into_iter().flat_map(|skin| skin.clusters.iter());
        let joints = clusters.map(|cluster| self.0.add_joint(Joint::Cluster(cluster.element.typed_id)));
        let joints = joints.collect::<Result<Vec<_>>>()?;
        let vertex = |(index, (&position, offsets)): (usize, (&ufbx::Vec3, &Vec<_>))| {
            let weights = skin.and_then(|skin| {
                let vertex = skin.vertices.get(index)?;
                skin.weights.get(vertex.weight_begin as usize..)?.get(..vertex.num_weights as usize)
            });
            let influence = |weight: &ufbx::SkinWeight| {
                Some((*joints.get(weight.cluster_index as usize)?, weight.weight))
            };
            let mut influences: Vec<_> = weights
                .into_iter()
                .flatten()
                .filter_map(influence)
                .filter(|&(_, weight)| weight > 0.0)
                .collect();
            influences.extend(influences.is_empty().then_some((own, 1.0)));
            self.0.add_vertex(vector(position), &mut influences, offsets)
        };
        mesh.vertices.iter().zip(&offsets).enumerate().map(vertex).collect()
    }

    /// `origin` is the model's.
    pub fn finish(self, scene: &Scene, clip: &ufbx::AnimStack, origin: DVec3) -> Result<Clip> {
        // Posing copies every element, of which a node has about this many.
        let nodes = scene.elements.len() / 4;
        self.0.finish(clip.time_end - clip.time_begin, nodes, origin, |time, joints, morphs| {
            let posed = evaluated(scene, clip, time, false)?;
            let matrix = |joint: &Joint| -> DAffine3 {
                affine(match *joint {
                    Joint::Node(node) => &posed.nodes[node as usize].geometry_to_world,
                    Joint::Cluster(cluster) => &posed.skin_clusters[cluster as usize].geometry_to_world,
                })
            };
            let weight = |&(channel, shape): &Morph| {
                posed.blend_channels[channel as usize].keyframes[shape].effective_weight as f32
            };
            Ok((joints.iter().map(matrix).collect(), morphs.iter().map(weight).collect()))
        })
    }
}
