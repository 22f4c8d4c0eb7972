//! Reads a whole clip, so that the model can play it.

use std::collections::HashMap;

use glam::{DAffine3, DVec3, Vec3};
use gltf_json::mesh::{Primitive, Semantic};
use rinpa_core::model::Clip;

use super::accessor::Accessor;
use super::animation::{duration, posed_nodes};
use super::primitive::attribute;
use super::scene::world_transforms;
use super::skin::{inverse_binds, joint_sets};
use super::source::Source;
use crate::clip::ClipBuilder;
use crate::error::{Result, damaged};
use crate::place::Shape;

/// A node, and the transform that comes before its own.
type Joint = (usize, DAffine3);

/// A node, its mesh, and one of that mesh's targets.
type Morph = [usize; 3];

#[derive(Default)]
pub struct ClipReader {
    builder: ClipBuilder<Joint, Morph>,
    /// The joints of each skin, and then of each node's instances.
    skins: HashMap<usize, Vec<u32>>,
    instances: HashMap<[usize; 2], u32>,
    morphs: HashMap<Morph, u32>,
}

/// One copy of a node's mesh.
#[derive(Clone, Copy)]
pub struct Shown {
    pub node: usize,
    pub mesh: usize,
    pub instance: (usize, DAffine3),
}

impl ClipReader {
    /// The clip's vertex for each of a shape's.
    pub fn vertices(
        &mut self,
        source: &Source,
        shown: Shown,
        primitive: &Primitive,
        shape: &Shape,
    ) -> Result<Vec<u32>> {
        let open = |index| Accessor::open_covering(source, index, &[3], shape.element_count);
        let Some(positions) = attribute(primitive, Semantic::Positions).map(open).transpose()? else {
            return Ok(Vec::new());
        };
        let mut targets = Vec::new();
        for (index, target) in primitive.targets.iter().flatten().enumerate() {
            let Some(offsets) = target.positions else { continue };
            source.spend(shape.elements.len() as u64)?;
            let morph = [shown.node, shown.mesh, index];
            let number =
                self.morphs.get(&morph).map_or_else(|| self.builder.add_morph(morph), |&known| Ok(known))?;
            self.morphs.insert(morph, number);
            targets.push((number, open(offsets)?));
        }
        let sets = joint_sets(source, primitive, shape)?;
        let skin = source.document.nodes[shown.node].skin.filter(|_| !sets.is_empty());
        let joints = match skin {
            Some(skin) if self.skins.contains_key(&skin.value()) => self.skins[&skin.value()].clone(),
            Some(skin) => {
                let add = |joint| self.builder.add_joint(joint);
                let joints: Vec<_> =
                    inverse_binds(source, skin)?.into_iter().map(add).collect::<Result<_>>()?;
                self.skins.entry(skin.value()).or_insert(joints).clone()
            }
            None => {
                let (key, joint) = ([shown.node, shown.instance.0], (shown.node, shown.instance.1));
                let number = self
                    .instances
                    .get(&key)
                    .map_or_else(|| self.builder.add_joint(joint), |&known| Ok(known))?;
                vec![*self.instances.entry(key).or_insert(number)]
            }
        };

        let (mut influences, mut offsets) = (Vec::new(), Vec::new());
        let vertex = |&element: &usize| {
            let joint = |index: f64| {
                joints.get(index as usize).copied().ok_or_else(|| damaged!("a joint is out of range"))
            };
            influences.clear();
            for [indices, weights] in sets.iter().filter(|_| skin.is_some()) {
                for (index, weight) in indices.get::<4>(element).into_iter().zip(weights.get::<4>(element)) {
                    influences.extend(
                        (weight > 0.0).then(|| joint(index)).transpose()?.map(|joint| (joint, weight)),
                    );
                }
            }
            if influences.is_empty() {
                influences.push((joint(skin.map_or(0.0, |_| sets[0][0].scalar(element)))?, 1.0));
            }
            offsets.clear();
            let all = targets.iter().map(|(morph, all)| (*morph, DVec3::from(all.get(element)).as_vec3()));
            offsets.extend(all.filter(|(_, offset)| *offset != Vec3::ZERO));
            self.builder.add_vertex(positions.get(element).into(), &mut influences, &offsets)
        };
        shape.elements.iter().map(vertex).collect()
    }

    /// `origin` is the model's.
    pub fn finish(self, source: &Source, clip: usize, origin: DVec3) -> Result<Clip> {
        let document = source.document;
        let nodes = document.nodes.len().max(document.animations[clip].channels.len() / 3);
        self.builder.finish(duration(source, clip)?, nodes, origin, |time, joints, morphs| {
            let nodes = posed_nodes(source, clip, time)?;
            let world_from_node = world_transforms(&nodes)?;
            let weight = |&[node, mesh, target]: &Morph| {
                let weights = nodes[node].weights.as_deref().or(document.meshes[mesh].weights.as_deref());
                weights.and_then(|weights| weights.get(target)).copied().unwrap_or(0.0)
            };
            let matrices = joints.iter().map(|&(node, first)| world_from_node[node] * first);
            Ok((matrices.collect(), morphs.iter().map(weight).collect()))
        })
    }
}
