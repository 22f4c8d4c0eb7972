//! Linear blend skinning.

use std::collections::BTreeSet;
use std::collections::hash_map::{Entry, HashMap};

use glam::{DAffine3, DMat3, DMat4, DVec3};
use gltf_json::mesh::{Primitive, Semantic};
use gltf_json::{Index, Skin};

use super::accessor::Accessor;
use super::document::{Document, lookup};
use super::primitive::attribute;
use super::source::Source;
use crate::error::{Result, damaged};
use crate::place::{Shape, normal_matrix};

/// The joint matrices of the skins used so far.
#[derive(Default)]
pub struct Skins(HashMap<usize, Vec<DMat4>>);

impl Skins {
    /// Moves `shape` into world space, or returns false if the primitive has no joints.
    pub fn deform(
        &mut self,
        source: &Source,
        skin: Index<Skin>,
        world_from_node: &[DAffine3],
        primitive: &Primitive,
        shape: &mut Shape,
    ) -> Result<bool> {
        let sets = joint_sets(source, primitive, shape)?;
        if sets.is_empty() {
            return Ok(false);
        }
        let matrices = match self.0.entry(skin.value()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(joint_matrices(source, skin, world_from_node)?),
        };
        let matrix = |joint: f64| {
            let missing = || damaged!("joint {joint} is out of range: skin {skin} has {}", matrices.len());
            matrices.get(joint as usize).copied().ok_or_else(missing)
        };

        let mut mirrored = Vec::with_capacity(shape.elements.len());
        for (vertex, &element) in shape.elements.iter().enumerate() {
            let (mut sum, mut total, mut handedness) = (DMat4::ZERO, 0.0, 0.0);
            let influences = sets.iter().flat_map(|[joints, weights]| {
                joints.get::<4>(element).into_iter().zip(weights.get::<4>(element))
            });
            for (joint, weight) in influences.filter(|&(_, weight)| weight > 0.0) {
                let matrix = matrix(joint)?;
                sum += matrix * weight;
                total += weight;
                // A blend of opposed rotations can turn inside out with no joint mirrored.
                handedness += weight * DMat3::from_mat4(matrix).determinant().signum();
            }
            // A vertex with no weight follows its first joint rather than falling to the origin.
            let blend = if total > 0.0 { sum / total } else { matrix(sets[0][0].scalar(element))? };
            let blend = DAffine3::from_mat4(blend);
            shape.positions[vertex] = blend.transform_point3(shape.positions[vertex]);
            if let Some(normal) = shape.normals.get_mut(vertex) {
                *normal = normal_matrix(blend.matrix3) * *normal;
            }
            mirrored.push(if total > 0.0 { handedness } else { blend.matrix3.determinant() } < 0.0);
        }
        for triangle in shape.triangles.iter_mut().filter(|triangle| mirrored[triangle[0] as usize]) {
            triangle.swap(1, 2);
        }
        Ok(true)
    }

    /// Each runs from a joint of the skins used so far to a child that is one too.
    pub fn bones(&self, document: &Document, world_from_node: &[DAffine3]) -> Vec<[DVec3; 2]> {
        let joints = self.0.keys().flat_map(|&skin| &document.skins[skin].joints);
        let joints: BTreeSet<_> = joints.map(|joint| joint.value()).collect();
        let children =
            |&joint: &usize| document.nodes[joint].children.iter().map(move |child| [joint, child.value()]);
        let bones = joints.iter().flat_map(children).filter(|[_, child]| joints.contains(child));
        bones.map(|ends| ends.map(|node| world_from_node[node].translation)).collect()
    }
}

/// The joints and weights of each set.
pub fn joint_sets<'a>(
    source: &'a Source,
    primitive: &Primitive,
    shape: &Shape,
) -> Result<Vec<[Accessor<'a>; 2]>> {
    let open = |index| Accessor::open_covering(source, index, &[4], shape.element_count);
    (0..)
        .map_while(|set| {
            attribute(primitive, Semantic::Joints(set)).zip(attribute(primitive, Semantic::Weights(set)))
        })
        .map(|(joints, weights)| {
            source.spend(4 * shape.elements.len() as u64)?;
            Ok([open(joints)?, open(weights)?])
        })
        .collect()
}

/// Each joint's node, and the transform from the mesh to it.
pub fn inverse_binds(source: &Source, skin: Index<Skin>) -> Result<Vec<(usize, DAffine3)>> {
    let skin = lookup(&source.document.skins, skin, "skin")?;
    let open = |index| Accessor::open_covering(source, index, &[16], skin.joints.len());
    let matrices = skin.inverse_bind_matrices.map(open).transpose()?;
    let bind = |(joint, &node): (usize, &Index<_>)| {
        lookup(&source.document.nodes, node, "node")?;
        let matrix = matrices.as_ref().map_or(DMat4::IDENTITY, |all| DMat4::from_cols_array(&all.get(joint)));
        Ok((node.value(), DAffine3::from_mat4(matrix)))
    };
    skin.joints.iter().enumerate().map(bind).collect()
}

fn joint_matrices(source: &Source, skin: Index<Skin>, world_from_node: &[DAffine3]) -> Result<Vec<DMat4>> {
    Ok(inverse_binds(source, skin)?
        .into_iter()
        .map(|(node, bind)| (world_from_node[node] * bind).into())
        .collect())
}
