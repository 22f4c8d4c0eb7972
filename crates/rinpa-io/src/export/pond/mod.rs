//! The pond. A picture paints its depth onto opaque water; here there is a real bowl under a clear surface.

mod basin;
mod coat;
mod foam;
mod koi;
mod plants;

use std::sync::Arc;

use rinpa_core::pond::PondLife;
use rinpa_core::pond::floating::Moment;

use super::{Plan, Shot, on_ground};

pub(super) fn plan<'a>(shot: &'a Shot) -> Option<Plan<'a>> {
    let (world, pond) = (shot.world, shot.world.pond.as_deref()?);
    let mut life = PondLife::new(&Arc::new(world.clone()))?;
    let origin = on_ground(pond.shore.center).with_y(pond.shore.level().into());
    let bytes = plants::bytes(pond, shot.level) + foam::bytes(pond) + koi::bytes(pond, shot.level);
    Some(Plan::group(origin, bytes, move |document| {
        let (time, growth) = (shot.options.time, world.scene.growth);
        life.advance(time, Shot::ASPECT, false);
        let moment = Moment { time, rhythm: world.rhythm, wind: &shot.wind, growth, ripples: life.ripples() };
        let mut afloat = Vec::new();
        pond.float(moment, |floater, plant| afloat.push((*floater, plant)));

        let mut parts = Vec::from(basin::add(document, shot, pond));
        parts.push(foam::add(document, shot, pond, &afloat));
        parts.extend(plants::add(document, shot, pond, &afloat));
        parts.extend(koi::add(document, shot, pond, &life));
        parts.into_iter().flatten().collect()
    }))
}
