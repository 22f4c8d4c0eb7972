//! Props. One that stands alone is bent by the wind; those of a scatter share one mesh, at rest.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DQuat, DVec3};
use rinpa_core::props::{Prop, Site, Weights};
use rinpa_core::scene::ModelSource;
use serde_json::json;

use super::document::Document;
use super::model::{self, Thinning, Wardrobe};
use super::piece::Masks;
use super::{Plan, Shot};

pub(super) fn plan<'a>(shot: &'a Shot) -> Option<Plan<'a>> {
    const NODE_BYTES: u64 = 250;
    let world = shot.world;
    let bytes = |prop: &Prop| model::bytes(&prop.model) + NODE_BYTES * prop.sites.len() as u64;
    let plan = Plan::group(shot.anchor, world.props.iter().map(bytes).sum(), move |document| {
        let sources = world.scene.props.iter().filter(|prop| prop.enabled).map(|prop| &prop.model);
        // The pond's reeds come last, and have no source.
        let props = world.props.iter().zip(sources.map(Some).chain([None]));
        let standing = props.filter(|(prop, _)| !prop.sites.is_empty() && world.scene.growth > 0.0);
        let standing: Vec<_> =
            standing.map(|(prop, source)| (prop, source.map_or("reeds".into(), name_of))).collect();
        // Props that share a model share its pictures here too.
        let mut wardrobes = BTreeMap::new();
        let mut nodes = Vec::new();
        for (prop, name) in &standing {
            let wardrobe =
                wardrobes.entry(Arc::as_ptr(&prop.model)).or_insert_with(|| Wardrobe::new(&prop.model, name));
            wardrobe.tint = prop.tint;
            nodes.extend(stand(document, shot, prop, name, wardrobe));
        }
        nodes
    });
    (!world.props.is_empty()).then_some(plan)
}

/// Without its folders, which are no business of whoever is sent the file.
fn name_of(source: &ModelSource) -> String {
    match source {
        ModelSource::File(path) => path.file_stem().unwrap_or_default().to_string_lossy().into(),
        built_in => built_in.to_string(),
    }
}

fn stand(
    document: &mut Document,
    shot: &Shot,
    prop: &Prop,
    name: &str,
    wardrobe: &mut Wardrobe,
) -> Vec<usize> {
    let thinning = Thinning { pale: 0.0, saturation: shot.world.palette.saturation };
    let mut primitives = Vec::new();
    let rotation = |site: &Site| DQuat::from_rotation_y(site.turn.as_dvec2().to_angle());
    let meshes = prop.model.meshes.iter().zip(prop.weights.iter());
    for (mesh, weights) in meshes.filter(|(mesh, _)| !mesh.triangles.is_empty()) {
        let (mut piece, material) = wardrobe.dress(document, mesh, thinning);
        for (position, &Weights { bend, flutter, phase }) in mesh.positions.iter().zip(weights) {
            piece.push_masks(Masks { bend, flutter, phase, growth: position.y / prop.bounds.max.y });
        }
        if let [site] = &prop.sites[..] {
            let own_from_garden = rotation(site).inverse();
            for (position, &weights) in piece.positions.iter_mut().zip(weights) {
                let swayed = prop.swayed(site, *position, weights, &shot.wind) - site.position;
                *position = (own_from_garden * swayed).as_vec3() / site.scale;
            }
        }
        primitives.push(document.primitive(piece, material));
    }
    let mesh = document.mesh(name, primitives);
    let node = |site: &Site| {
        document.node(json!({
            "name": name,
            "mesh": mesh,
            "translation": site.position - shot.anchor,
            "rotation": rotation(site),
            "scale": DVec3::splat((site.scale * shot.world.scene.growth).into()),
        }))
    };
    prop.sites.iter().map(node).collect()
}
