//! Props. A model that stands alone is bent by the wind; those of a scatter share one mesh, at rest.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use glam::{DQuat, DVec3, Vec3, Vec3Swizzles};
use rinpa_core::model::WindWeights;
use rinpa_core::props::{Prop, Site};
use rinpa_core::scene::ModelSource;
use serde_json::json;

use super::document::Document;
use super::model::{self, MaterialCache};
use super::primitive::Masks;
use super::sway::{Breeze, Sway};
use super::{Plan, Snapshot, plants};

pub(super) fn plan<'a>(snapshot: &'a Snapshot) -> Option<Plan<'a>> {
    const NODE_BYTES: u64 = 250;
    let world = snapshot.world;
    let bytes =
        |prop: &Prop| model::bytes(&prop.model, snapshot.quality) + NODE_BYTES * prop.sites.len() as u64;
    let planted = world.layers.planted.as_deref();
    let bytes = world
        .layers
        .props
        .iter()
        .map(bytes)
        .chain(planted.map(|bed| plants::planted_bytes(snapshot, bed, NODE_BYTES)));
    let plan = Plan::group(snapshot.anchor, bytes.sum(), move |document| {
        let standing =
            world.layers.props.iter().filter(|prop| !prop.sites.is_empty() && world.scene.growth > 0.0);
        let name = |listed: usize| name_of(&world.scene.props[listed].model);
        let standing: Vec<_> = standing.map(|prop| (prop, name(prop.listed))).collect();
        // Props that share a model share its pictures here too.
        let mut caches = BTreeMap::new();
        let mut nodes = Vec::new();
        for (prop, name) in &standing {
            let cache = caches
                .entry(Arc::as_ptr(&prop.model))
                .or_insert_with(|| MaterialCache::new(&prop.model, name, &snapshot.palette));
            nodes.extend(stand(document, snapshot, prop, name, cache));
        }
        nodes.extend(planted.into_iter().flat_map(|bed| plants::planted(document, snapshot, bed, &name)));
        nodes
    });
    world.layers.has_props().then_some(plan)
}

/// Without its folders, which are no business of whoever is sent the file.
fn name_of(source: &ModelSource) -> String {
    Path::new(&source.to_string()).file_stem().unwrap_or_default().to_string_lossy().into()
}

/// The two motions of `Prop::swayed`. `gust` is in the model's own axes.
fn sway(breeze: &Breeze, gust: Vec3, prop: &Prop, position: Vec3, weights: WindWeights) -> Sway {
    let bend = breeze.bend(0.3 * position, gust * (prop.bend * weights.bend), 0.0);
    let phase = weights.phase + position.dot(Vec3::new(0.37, 0.49, 0.27));
    breeze.flutter(bend, Vec3::splat(prop.flutter * weights.flutter), phase)
}

fn stand(
    document: &mut Document,
    snapshot: &Snapshot,
    prop: &Prop,
    name: &str,
    cache: &mut MaterialCache,
) -> Vec<usize> {
    let paint = prop.paint(&snapshot.world.scene);
    let mut primitives = Vec::new();
    let rotation = |site: &Site| DQuat::from_rotation_y(site.turn.as_dvec2().to_angle());
    for mesh in prop.model.meshes.iter().filter(|mesh| !mesh.triangles.is_empty()) {
        let (mut primitive, material) = cache.convert(document, mesh, paint);
        for (position, &WindWeights { bend, flutter, phase }) in mesh.positions.iter().zip(&mesh.wind) {
            primitive.push_masks(Masks { bend, flutter, phase, growth: position.y / prop.bounds.max.y });
        }
        if let [site] = &prop.sites[..] {
            let own_from_garden = rotation(site).inverse();
            for (position, &weights) in primitive.positions.iter_mut().zip(&mesh.wind) {
                let swayed = prop.swayed(site, *position, weights, &snapshot.wind) - site.position;
                *position = (own_from_garden * swayed).as_vec3() / site.scale;
            }
        }
        if let Some(breeze) = snapshot.breeze.filter(|_| prop.bend + prop.flutter > 0.0) {
            let own_from_garden = rotation(&prop.sites[0]).inverse();
            let gust = (own_from_garden * breeze.gust.extend(0.0).xzy().as_dvec3()).as_vec3();
            let weights = mesh.wind.iter().copied().chain(std::iter::repeat(WindWeights::default()));
            let vertices = mesh.positions.iter().zip(weights);
            primitive.sways = vertices.map(|(&at, weights)| sway(&breeze, gust, prop, at, weights)).collect();
        }
        let primitive = document.simplified(primitive);
        primitives.push(document.primitive(primitive, material));
    }
    let mesh = document.mesh(name, primitives);
    let node = |site: &Site| {
        document.node(json!({
            "name": name,
            "mesh": mesh,
            "translation": site.position - snapshot.anchor,
            "rotation": rotation(site),
            "scale": DVec3::splat((site.scale * snapshot.world.scene.growth).into()),
        }))
    };
    prop.sites.iter().map(node).collect()
}
