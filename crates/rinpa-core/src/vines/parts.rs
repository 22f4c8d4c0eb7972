//! The hosts' parts, as vines see them: their weights, which stand together, and which were not reached.

use glam::Vec3;

use super::trellis::Trellis;
use crate::Bounds;
use crate::host::{Host, Member, UnknownPart};
use crate::util::lowercase;

/// For each mesh, its host's weight times its part's.
pub(super) fn weights(host: &Host) -> Result<Vec<f32>, UnknownPart> {
    let mut weights = Vec::new();
    for member in &host.members {
        let settings = &member.settings;
        let names: Vec<_> =
            host.model.meshes[member.meshes.clone()].iter().map(|mesh| lowercase(&mesh.name)).collect();
        let mut own = vec![settings.weight; names.len()];
        for part in &settings.parts {
            let wanted = lowercase(&part.name);
            // A logo's parts are named by their colours, which a better reading of it may change.
            if !names.contains(&wanted) && !member.settings.model.is_logo() {
                return Err(host.unknown_part(member, &part.name));
            }
            own.iter_mut()
                .zip(&names)
                .filter(|(_, name)| **name == wanted)
                .for_each(|(weight, _)| *weight *= part.weight);
        }
        weights.extend(own);
    }
    Ok(weights)
}

/// The boxes round hosts that are near enough for a vine to pass between them.
pub(super) fn clusters(host: &Host, bridge: f32) -> Vec<Bounds> {
    let reach =
        |bounds: Bounds| bounds.padded(Vec3::splat((0.5 * bridge + 0.05) * bounds.extent().max_element()));
    let mut clusters: Vec<Bounds> = Vec::new();
    for mut bounds in host.members.iter().map(|member| member.bounds) {
        while let Some(index) = clusters.iter().position(|&other| reach(other).overlaps(reach(bounds))) {
            bounds = bounds.join(clusters.remove(index));
        }
        clusters.push(bounds);
    }
    clusters.retain(|bounds| bounds.extent().max_element() > 1e-4);
    clusters
}

/// Why a host that is not meant to be bare has no tendril. `has_tendrils` is for each mesh.
pub(super) fn shortfall(
    member: &Member,
    trellises: &[Trellis],
    has_tendrils: &[bool],
) -> Option<&'static str> {
    if member.settings.weight == 0.0 || has_tendrils[member.meshes.clone()].contains(&true) {
        return None;
    }
    let nodes = trellises.iter().flat_map(|trellis| trellis.graph.nodes.iter().zip(&trellis.places));
    let own =
        nodes.filter(|(node, _)| member.meshes.contains(&node.attachment.mesh())).map(|(_, place)| place);
    let mut welcome = own.clone().filter(|place| place.is_wanted());
    Some(match () {
        () if own.count() == 0 => "none of it can be seen above the ground",
        () if welcome.clone().count() == 0 => {
            "its `parts`, `vines.climb` or the `bare` regions keep all of it bare"
        }
        () if welcome.any(|place| place.climb.is_finite()) => {
            "it is too small, or outside `within`; raise its `weight`, or `vines.coverage`"
        }
        () => "there is no way to it from the ground; raise `vines.bridge`, or keep less of it bare",
    })
}

/// Outer surface that is not kept bare, but that no route from the ground gets to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Unreached {
    /// Of all that vines are welcome on.
    pub share: f32,
    /// The names of the meshes that are mostly out of reach.
    pub parts: Vec<String>,
}

impl Unreached {
    pub(super) fn of(trellises: &[Trellis]) -> Self {
        let Some(first) = trellises.first() else { return Self::default() };
        let meshes = &first.host.model.meshes;
        let mut names: Vec<_> = meshes.iter().map(|mesh| mesh.name.as_str()).collect();
        names.sort_unstable();
        // Each name's area, and how much of that is out of reach.
        let mut areas = vec![[0.0; 2]; names.len()];
        for trellis in trellises {
            for (node, place) in
                trellis.graph.nodes.iter().zip(&trellis.places).filter(|(_, place)| place.is_wanted())
            {
                let name = meshes[node.attachment.mesh()].name.as_str();
                let [all, missed] = &mut areas[names.partition_point(|other| *other < name)];
                let area = trellis.graph.spacing * trellis.graph.spacing;
                *all += area;
                *missed += if place.climb.is_finite() { 0.0 } else { area };
            }
        }
        let [all, missed] = [0, 1].map(|which| areas.iter().map(|area| area[which]).sum::<f32>());
        let parts = names
            .iter()
            .zip(&areas)
            .filter(|(_, [all, missed])| *missed > 0.5 * all)
            .map(|(name, _)| name.to_string());
        Self { share: if missed > 0.0 { missed / all } else { 0.0 }, parts: parts.collect() }
    }
}
