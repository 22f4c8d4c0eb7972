//! Walks the node hierarchy.

use glam::{DAffine3, DMat4, DQuat, DVec4};

use super::document::{Document, Node, lookup};
use crate::error::{Result, check_limit, damaged};
use crate::limits::MAX_NODE_DEPTH;

/// The transform of every node, since a skin's joints need not be in the scene.
pub fn world_transforms(nodes: &[Node]) -> Result<Vec<DAffine3>> {
    let tangled = |node| damaged!("node {node} is in a cycle or has more than one parent");
    let mut world_from_node = vec![None; nodes.len()];
    let mut pending: Vec<_> = roots(nodes)?.into_iter().map(|root| (root, DAffine3::IDENTITY, 1)).collect();
    while let Some((index, world_from_parent, depth)) = pending.pop() {
        check_limit(depth, MAX_NODE_DEPTH, "levels of nodes")?;
        let node = &nodes[index];
        let world = world_from_parent
            * match &node.matrix {
                Some(matrix) => DAffine3::from_mat4(DMat4::from_cols_array(matrix)),
                None => compose(node.translation, node.rotation, node.scale),
            };
        if world_from_node[index].replace(world).is_some() {
            return Err(tangled(index));
        }
        pending.extend(node.children.iter().map(|child| (child.value(), world, depth + 1)));
    }
    // No root leads to a closed loop.
    world_from_node
        .into_iter()
        .enumerate()
        .map(|(index, world)| world.ok_or_else(|| tangled(index)))
        .collect()
}

/// The (node, mesh) pairs of the default scene, or else of the first, or else of every node. Hidden ones are left out.
pub fn shown_meshes(document: &Document) -> Result<Vec<(usize, usize)>> {
    let scene = document.scene.map(|scene| lookup(&document.scenes, scene, "scene")).transpose()?;
    let mut shown = vec![document.scenes.is_empty(); document.nodes.len()];
    let mut pending = scene.or(document.scenes.first()).map(|scene| scene.nodes.clone()).unwrap_or_default();
    while let Some(index) = pending.pop() {
        let node = lookup(&document.nodes, index, "node")?;
        if !std::mem::replace(&mut shown[index.value()], true) {
            pending.extend(&node.children);
        }
    }
    let mut pending: Vec<_> = (0..shown.len()).filter(|&node| document.nodes[node].is_hidden()).collect();
    let mut hidden = vec![false; shown.len()];
    while let Some(node) = pending.pop() {
        if hidden.get_mut(node).is_some_and(|hidden| !std::mem::replace(hidden, true)) {
            pending.extend(document.nodes[node].children.iter().map(|child| child.value()));
        }
    }
    (0..shown.len())
        .filter(|&node| shown[node] && !hidden[node])
        .filter_map(|node| Some((node, document.nodes[node].mesh?)))
        .map(|(node, mesh)| lookup(&document.meshes, mesh, "mesh").map(|_| (node, mesh.value())))
        .collect()
}

pub fn compose(
    translation: Option<[f64; 3]>,
    rotation: Option<[f64; 4]>,
    scale: Option<[f64; 3]>,
) -> DAffine3 {
    DAffine3::from_scale_rotation_translation(
        scale.unwrap_or([1.0; 3]).into(),
        rotation.map_or(DQuat::IDENTITY, unit_rotation),
        translation.unwrap_or_default().into(),
    )
}

/// Rounding, quantisation and cubic splines all leave quaternions a little off unit length.
pub fn unit_rotation(xyzw: [f64; 4]) -> DQuat {
    DQuat::from_vec4(DVec4::from(xyzw).normalize_or(DVec4::W))
}

fn roots(nodes: &[Node]) -> Result<Vec<usize>> {
    let mut is_root = vec![true; nodes.len()];
    for &child in nodes.iter().flat_map(|node| &node.children) {
        lookup(nodes, child, "node")?;
        is_root[child.value()] = false;
    }
    Ok((0..nodes.len()).filter(|&node| is_root[node]).collect())
}
