//! The pond. A picture paints its depth onto opaque water; here there is a real bowl under a clear surface.

mod basin;
mod coat;
mod foam;
mod koi;
mod plants;

use std::sync::Arc;

use rinpa_core::pond::Simulation;
use rinpa_core::pond::floating::Moment;

use super::{Plan, Snapshot, on_ground};

pub(super) fn plan<'a>(snapshot: &'a Snapshot) -> Option<Plan<'a>> {
    let (world, pond) = (snapshot.world, snapshot.world.layers.pond.as_deref()?);
    let mut life = Simulation::new(&Arc::new(world.clone()))?;
    let origin = on_ground(pond.shore.center).with_y(pond.shore.level().into());
    let bytes = plants::bytes(pond, snapshot.level) + foam::bytes(pond) + koi::bytes(pond, snapshot.level);
    Some(Plan::group(origin, bytes, move |document| {
        let (time, growth) = (snapshot.options.time, world.scene.growth);
        life.advance(time, Snapshot::ASPECT, false);
        let moment = Moment {
            season: world.scene.season(),
            time,
            looping: world.layers.looping,
            wind: &snapshot.wind,
            growth,
            ripples: life.ripples(),
        };
        let mut afloat = Vec::new();
        pond.float(moment, |floater, plant| afloat.push((*floater, plant)));

        let mut parts = Vec::from(basin::add(document, snapshot, pond));
        parts.push(foam::add(document, snapshot, pond, &afloat));
        parts.extend(plants::add(document, snapshot, pond, &afloat));
        parts.extend(koi::add(document, snapshot, pond, &life));
        parts.into_iter().flatten().collect()
    }))
}
