//! Grows a scene's layers, each after those that it must make room for. A layer whose keys and whose neighbours
//! are as they were in an earlier world is taken from that. Here are the hosts and what lies on them, which are the same in
//! every shape of picture. `arrange.rs` has the rest.

use std::sync::Arc;

use glam::DVec2;

use super::overgrowth::Overgrowth;
use super::source::{Assets, Reusable, Source};
use super::{GrowError, Layers};
use crate::Looping;
use crate::camera::placement::USUAL_SHAPE;
use crate::ground::{Ground, Terrain};
use crate::host::{Host, Misfit};
use crate::plant::{Listing, Nursery, Species};
use crate::pond::{Pond, Shore};
use crate::scene::{ModelSource, PondSettings, Scene};
use crate::util::is_same;

impl Layers {
    /// `shape` is as [`Self::arranged`] takes it.
    pub(super) fn grow<E>(
        keys: &Scene,
        shape: usize,
        terrain: Option<&Terrain>,
        earlier: Option<&Self>,
        source: &mut Source<E>,
    ) -> Result<Self, GrowError<E>> {
        let (seed, looping, reusable) = (keys.seed, Looping::of(keys), Reusable::of(earlier, keys));
        let datum = terrain.map_or(0.0, |terrain| datum(terrain, keys));
        let height_at = &|point| terrain.map_or(0.0, |terrain| terrain.heights().at(point) - datum);
        let mut assets = Assets::read_small(&reusable, source)?;
        let host = reusable
            .host
            .map_or_else(|| stand_hosts(keys, source, &assets.nursery, height_at), |host| Ok(host.clone()))?;
        assets.props = match reusable.props {
            Some(props) => props.clone(),
            None if super::props::listed(keys).next().is_none() => Vec::new(),
            None => super::props::models(keys, source)?,
        };

        let same_host = earlier
            .filter(|old| (old.keys.seed, old.looping) == (seed, looping) && is_same(&old.host, &host));
        let pond = match same_host.filter(|old| placed_pond(&old.keys) == placed_pond(keys)) {
            Some(old) => old.pond.clone().filter(|_| placed_pond(keys).is_some()),
            None => placed_pond(keys)
                .map(|pond| Arc::new(Pond::grow(pond, seed, looping, host.as_deref(), height_at))),
        };
        let shore = pond.as_ref().map(|pond| &pond.shore);
        let same_land =
            same_host.filter(|old| old.keys.ground == keys.ground && old.land.shore.as_ref() == shore);
        let land = same_land.map_or_else(
            || Arc::new(lay_ground(keys, terrain, &assets, host.as_deref(), shore)),
            |old| Arc::clone(&old.land),
        );
        let bare = Self {
            looping,
            ground: Arc::clone(&land),
            host,
            flowers: None,
            vines: None,
            moss: None,
            meadow: None,
            pond,
            props: Arc::default(),
            planted: None,
            seal: assets.seal.clone(),
            shape: USUAL_SHAPE,
            layout: None,
            subject: None,
            land,
            scaffold: None,
            keys: keys.clone(),
            terrain: terrain.cloned(),
            assets,
        };

        let scaffold =
            earlier.filter(|old| is_same(&old.host, &bare.host)).and_then(|old| old.scaffold.as_ref());
        let same_regions =
            same_land.filter(|old| (&old.keys.bare, &old.keys.within) == (&keys.bare, &keys.within));
        let overgrow = || {
            Overgrowth::grow(
                keys,
                &bare.land,
                bare.host.as_deref(),
                &bare.assets.nursery,
                scaffold,
                same_regions,
            )
        };
        // A wider picture may pass the limit on organs, and then shows the usual garden.
        let arrange = || match bare.arranged(shape, earlier) {
            Err(_) if shape != USUAL_SHAPE => bare.arranged(USUAL_SHAPE, earlier),
            arranged => arranged,
        };
        let (overgrowth, layers) = crate::util::parallel::join(overgrow, arrange);
        let (Overgrowth { scaffold, vines, moss }, layers) =
            (overgrowth.map_err(GrowError::widened)?, layers?);
        Ok(Self { scaffold, vines, moss, ..layers })
    }
}

/// The scene's pond, unless the composition is to place it.
pub(super) fn placed_pond(keys: &Scene) -> Option<&PondSettings> {
    keys.pond().filter(|pond| !pond.is_arranged())
}

pub(super) fn lay_ground(
    keys: &Scene,
    terrain: Option<&Terrain>,
    assets: &Assets,
    host: Option<&Host>,
    shore: Option<&Shore>,
) -> Ground {
    match terrain {
        Some(terrain) => Ground::on_terrain(&keys.ground, terrain, datum(terrain, keys), shore),
        None => Ground::new(&keys.ground, keys.seed, assets.heights.as_deref().cloned(), host, shore),
    }
}

/// The height under the lowest host, since vines take what is below 0 to be buried. With none, that of the middle.
fn datum(terrain: &Terrain, keys: &Scene) -> f32 {
    let heights = terrain.heights();
    let placed = keys.hosts().enumerate().filter(|(index, host)| *index == 0 || !host.attached);
    let lowest = placed.map(|(_, host)| heights.at(host.position.into())).reduce(f32::min);
    lowest.unwrap_or(heights.at(heights.corner + heights.size.as_dvec2() / 2.0))
}

fn stand_hosts<E>(
    keys: &Scene,
    source: &mut Source<E>,
    nursery: &Nursery,
    height_at: &dyn Fn(DVec2) -> f32,
) -> Result<Option<Arc<Host>>, GrowError<E>> {
    let mut models = Vec::new();
    for settings in keys.hosts() {
        let model = match (settings.request(), &settings.model) {
            (Some(request), name) => source.model(name, &request)?,
            (None, ModelSource::Plant(name)) => Species::grow(
                nursery.anatomy(name, keys.seed),
                Listing::Wild("host"),
                1,
                keys.seed,
                Looping::default(),
            )
            .to_model(),
            (None, built_in) => crate::host::built_in(built_in),
        };
        models.push((model, settings));
    }
    if models.is_empty() {
        return Ok(None);
    }
    let host = Host::stand(models, height_at).map_err(|misfit| match misfit {
        Misfit::NoSize(source) => GrowError::NoSize(source.to_string()),
        Misfit::TooFar(source) => GrowError::TooFar(source.to_string()),
    })?;
    Ok(host.map(Arc::new))
}
