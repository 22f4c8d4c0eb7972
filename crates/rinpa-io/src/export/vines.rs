//! The vines. All the chunks of a climber are joined by organ, less the wood that cannot be seen.

use glam::Vec3;
use rinpa_core::plant::Pose;

use super::organs::{Member, Organs, Part};
use super::{Plan, Snapshot, occlusion, on_ground, plants};

pub(super) fn plan<'a>(snapshot: &'a Snapshot) -> Option<Plan<'a>> {
    let (vines, host) = snapshot.world.layers.vines.as_deref().zip(snapshot.world.layers.host.as_deref())?;
    let bed = &vines.bed;
    Some(Plan::group(on_ground(bed.center), plants::bytes(snapshot, bed), move |document| {
        // An overgrown thing is looked at from every side, so its leaves turn to no camera.
        let pose = |plant| Pose { to_viewer: Vec3::ZERO, ..plants::pose(snapshot, bed, plant) };
        let poses: Vec<_> = bed.plants.iter().map(pose).collect();
        let exposures = snapshot.exposures.get_or_init(|| occlusion::exposures(bed, &poses, host));
        let fill = |species: usize, organs: &mut Organs| {
            let own = bed
                .plants
                .iter()
                .zip(&poses)
                .zip(exposures)
                .filter(|((plant, _), _)| plant.species == species);
            let members = own.map(|((plant, &pose), own)| Member { plant, pose, exposures: Some(own) });
            organs.add(&members.collect::<Vec<_>>());
        };
        let name =
            |part: Part, _| ["wood", "vine leaves", "blossoms", "fallen from vines"][part as usize].into();
        plants::joined(document, snapshot, bed, &fill, &name)
    }))
}
