//! The hosts, with a node for each named part.

use rinpa_core::palette::ModelPaint;
use serde_json::json;

use super::model::{self, MaterialCache};
use super::{Plan, Snapshot};

pub(super) fn plan<'a>(snapshot: &'a Snapshot) -> Option<Plan<'a>> {
    let host = snapshot.world.layers.host.as_deref()?;
    Some(Plan::group(host.position, model::bytes(&host.model, snapshot.quality), move |document| {
        let (mut cache, mut parts) = (MaterialCache::new(&host.model, "host", &snapshot.palette), Vec::new());
        for (member, settings) in host.members.iter().zip(snapshot.world.scene.hosts()) {
            let paint = ModelPaint::of_host(settings, &snapshot.palette);
            let meshes = host.model.meshes[member.meshes.clone()].iter();
            let meshes: Vec<_> = meshes.filter(|mesh| !mesh.triangles.is_empty()).collect();
            for part in meshes.chunk_by(|a, b| a.name == b.name) {
                let primitives = part.iter().map(|mesh| {
                    let (primitive, material) = cache.convert(document, mesh, paint);
                    let primitive = document.simplified(primitive);
                    document.primitive(primitive, material)
                });
                let (name, primitives) = (&part[0].name, primitives.collect());
                let mesh = document.mesh(name, primitives);
                parts.push(document.node(json!({"name": name, "mesh": mesh})));
            }
        }
        parts
    }))
}
