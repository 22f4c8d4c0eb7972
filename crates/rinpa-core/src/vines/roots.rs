//! Where routes start, other than wherever the host meets the ground.

use glam::Vec3;

use super::trellis::Trellis;

/// A stem from the ground may lean this far out from its top, for each unit of its height.
const LEANS: [f32; 5] = [0.0, 0.3, 0.7, 1.5, 3.0];

/// Nodes of one host that are tried as its top.
const MOST_TRIED: usize = 600;

impl Trellis<'_> {
    /// Each root takes the nearest foot that it can creep straight to.
    pub fn choose_starts(&mut self, roots: impl Iterator<Item = Vec3>) {
        for root in roots {
            let nodes = &self.graph.nodes;
            let feet =
                (0..nodes.len()).filter(|&node| nodes[node].is_foot && self.places[node].toll.is_finite());
            let distance = |&node: &usize| nodes[node].position.distance(root);
            let Some(foot) = feet.min_by(|a, b| distance(a).total_cmp(&distance(b))) else { return };
            // It creeps no farther than the host is long.
            let reach = (root - nodes[foot].position).with_y(0.0).clamp_length_max(self.size);
            self.places[foot].root = Some(nodes[foot].position + reach);
            self.places[foot].is_start = true;
        }
    }

    /// A host that stands on or above a bare one gets a stem of its own, by the shortest way past that.
    pub fn root_fenced_hosts(&mut self) {
        let members = &self.host.members;
        for member in members.iter().filter(|_| members.iter().any(|member| member.settings.weight == 0.0)) {
            let (nodes, places) = (&self.graph.nodes, &self.places);
            let is_open = |&node: &usize| {
                member.meshes.contains(&nodes[node].attachment.mesh()) && places[node].toll.is_finite()
            };
            let own: Vec<_> = (0..nodes.len()).filter(is_open).collect();
            if own.iter().any(|&node| places[node].climb.is_finite()) {
                continue;
            }
            let mut best = (f32::INFINITY, None);
            for &node in own.iter().step_by(own.len().div_ceil(MOST_TRIED).max(1)) {
                let (top, outward) =
                    (nodes[node].position, nodes[node].normal.with_y(0.0).normalize_or_zero());
                for root in LEANS.map(|lean| top.with_y(0.0) + outward * (lean * top.y)) {
                    if top.distance(root) < best.0 && self.host.has_way(top, root, 1.5 * self.graph.spacing) {
                        best = (top.distance(root), Some((node, root)));
                    }
                }
            }
            if let Some((node, root)) = best.1 {
                (self.places[node].root, self.places[node].is_start) = (Some(root), true);
                self.measure_climbs();
            }
        }
    }
}
