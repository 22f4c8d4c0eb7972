//! Lays anchors under the host's parts that they name.

use glam::{Vec2, Vec3Swizzles};

use crate::host::{Host, UnknownPart};
use crate::scene::FlowerSettings;
use crate::util::lowercase;

/// The same settings, with every anchor's place and angle counted from the origin.
pub(crate) fn anchored(
    settings: &FlowerSettings,
    host: Option<&Host>,
) -> Result<FlowerSettings, UnknownPart> {
    let mut settings = settings.clone();
    for anchor in &mut settings.anchors {
        let (Some(name), Some(host)) = (&anchor.part, host) else { continue };
        let meshes = host.model.meshes.iter().filter(|mesh| lowercase(&mesh.name) == lowercase(name));
        let is_known = meshes.clone().next().is_some();
        let points: Vec<_> = meshes.flat_map(|mesh| &mesh.positions).map(|position| position.xz()).collect();
        if !is_known {
            return Err(host.unknown_part(&host.members[0], name));
        }
        // A part that is hidden or set aside has no points, and stands for the middle of the host.
        let middle = points.iter().sum::<Vec2>() / points.len().max(1) as f32;
        // Squaring doubles each angle, so that both ends of its length agree.
        let doubled: Vec2 = points.iter().map(|&point| (point - middle).rotate(point - middle)).sum();
        anchor.position =
            (host.position.xz() + middle.as_dvec2() + glam::DVec2::from(anchor.position)).into();
        anchor.angle += doubled.to_angle().to_degrees() / 2.0;
    }
    Ok(settings)
}
