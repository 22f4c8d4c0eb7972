//! The hosts, with a node for each named part.

use serde_json::json;

use super::model::{self, Thinning, Wardrobe};
use super::{Plan, Shot};

pub(super) fn plan<'a>(shot: &'a Shot) -> Option<Plan<'a>> {
    let host = shot.world.host.as_deref()?;
    Some(Plan::group(host.position, model::bytes(&host.model), move |document| {
        let (mut wardrobe, mut parts) = (Wardrobe::new(&host.model, "host"), Vec::new());
        for member in &host.members {
            let thinning = Thinning { pale: member.pale, saturation: shot.world.palette.saturation };
            let meshes = host.model.meshes[member.meshes.clone()].iter();
            let meshes: Vec<_> = meshes.filter(|mesh| !mesh.triangles.is_empty()).collect();
            for part in meshes.chunk_by(|a, b| a.name == b.name) {
                let primitives = part.iter().map(|mesh| {
                    let (piece, material) = wardrobe.dress(document, mesh, thinning);
                    document.primitive(piece, material)
                });
                let (name, primitives) = (&part[0].name, primitives.collect());
                let mesh = document.mesh(name, primitives);
                parts.push(document.node(json!({"name": name, "mesh": mesh})));
            }
        }
        parts
    }))
}
