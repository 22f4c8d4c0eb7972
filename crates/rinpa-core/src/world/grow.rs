//! Grows a scene's layers, each after those that it must make room for. A layer whose keys and whose neighbours
//! are as they were in an earlier world is taken from that.

use std::sync::Arc;

use glam::DVec2;

use super::overgrowth::Overgrowth;
use super::source::{Assets, Reusable, Source};
use super::{GrowError, Layers};
use crate::Looping;
use crate::flowers::{Flowers, anchored};
use crate::ground::{Clearing, Ground, Terrain};
use crate::host::{Host, Misfit};
use crate::meadow::Meadow;
use crate::plant::{Listing, Nursery, Species};
use crate::pond::Pond;
use crate::scene::{ModelSource, Scene, SceneError};
use crate::util::is_same;

impl Layers {
    pub(super) fn grow<E>(
        keys: &Scene,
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
        assets.props =
            reusable.props.map_or_else(|| super::props::models(keys, source), |props| Ok(props.clone()))?;

        let same_seed = earlier.filter(|old| (old.keys.seed, old.looping) == (seed, looping));
        let same_host = same_seed.filter(|old| is_same(&old.host, &host));
        let pond = match same_host.filter(|old| old.keys.pond() == keys.pond()) {
            Some(old) => old.pond.clone(),
            None => {
                keys.pond().map(|pond| Arc::new(Pond::grow(pond, seed, looping, host.as_deref(), height_at)))
            }
        };
        let shore = pond.as_ref().map(|pond| &pond.shore);
        let same_land =
            same_host.filter(|old| old.keys.ground == keys.ground && old.ground.shore.as_ref() == shore);
        let mut ground = match (same_land, terrain) {
            (Some(old), _) => Ground { clearing: None, ..Ground::clone(&old.ground) },
            (None, Some(terrain)) => Ground::on_terrain(&keys.ground, terrain, datum, shore),
            (None, None) => {
                Ground::new(&keys.ground, seed, assets.heights.as_deref().cloned(), host.as_deref(), shore)
            }
        };

        let anchored = keys.flowers().map(|settings| anchored(settings, host.as_deref())).transpose()?;
        let same_regions =
            same_land.filter(|old| (&old.keys.bare, &old.keys.within) == (&keys.bare, &keys.within));
        let sow = || match (same_regions.filter(|old| old.keys.flowers() == keys.flowers()), keys.flowers()) {
            (Some(old), _) => Ok::<_, SceneError>(old.flowers.clone()),
            (None, None) => Ok(None),
            (None, Some(settings)) => {
                let alike = same_seed
                    .filter(|old| old.keys.flowers() == keys.flowers())
                    .and_then(|old| old.flowers.as_deref());
                let (settings, host) = (anchored.as_ref().unwrap_or(settings), host.as_deref());
                Ok(Some(Arc::new(Flowers::sow(settings, keys, &ground, host, &assets.nursery, alike)?)))
            }
        };
        let earlier_scaffold =
            earlier.filter(|old| is_same(&old.host, &host)).and_then(|old| old.scaffold.as_ref());
        let overgrow = || {
            Overgrowth::grow(keys, &ground, host.as_deref(), &assets.nursery, earlier_scaffold, same_regions)
        };
        let (flowers, overgrowth) = crate::util::parallel::join(sow, overgrow);
        let (flowers, Overgrowth { scaffold, vines, moss }) = (flowers?, overgrowth?);
        let meadow = match same_seed.filter(|old| old.keys.meadow() == keys.meadow()) {
            Some(old) => old.meadow.clone(),
            None => keys.meadow().map(|meadow| Arc::new(Meadow::new(meadow, seed, assets.density.clone()))),
        };

        let has_same_clearing = |old: &&Self| {
            is_same(&old.meadow, &meadow) && (meadow.is_none() || is_same(&old.flowers, &flowers))
        };
        let ground =
            same_land.filter(has_same_clearing).map(|old| Arc::clone(&old.ground)).unwrap_or_else(|| {
                let clearing = |meadow| Clearing::new(meadow, host.as_deref(), flowers.as_deref(), shore);
                ground.clearing = meadow.as_deref().and_then(clearing).map(Arc::new);
                Arc::new(ground)
            });
        let same_props = same_land.filter(|old| old.keys.props == keys.props);
        let props = match same_props {
            Some(old) => Arc::clone(&old.props),
            None => super::props::place(keys, &assets.props, &ground, host.as_deref())?.into(),
        };
        let (planted, terrain) = (None, terrain.cloned());
        let mut layers = Self {
            looping,
            ground,
            host,
            flowers,
            vines,
            moss,
            scaffold,
            meadow,
            pond,
            props,
            planted,
            keys: keys.clone(),
            terrain,
            assets,
        };
        let margin = |keys: &Scene| keys.pond().map(|pond| [pond.reeds, pond.irises]);
        let has_wild_flowers = |keys: &Scene| keys.meadow().is_some_and(|meadow| !meadow.flowers.is_empty());
        let has_same_wild_plants = |old: &&Self| {
            let has_same_grass = Arc::ptr_eq(&old.ground, &layers.ground);
            margin(&old.keys) == margin(keys)
                && (has_same_grass || !(has_wild_flowers(&old.keys) || has_wild_flowers(keys)))
        };
        layers.planted = match same_props.filter(has_same_wild_plants) {
            Some(old) => old.planted.clone(),
            None => super::props::plant(keys, &layers, &layers.assets.nursery)?.map(Arc::new),
        };
        Ok(layers)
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
            (None, _) => crate::host::astronaut::astronaut(),
        };
        models.push((model, settings));
    }
    let host = Host::stand(models, height_at).map_err(|misfit| match misfit {
        Misfit::NoSize(source) => GrowError::NoSize(source.to_string()),
        Misfit::TooFar(source) => GrowError::TooFar(source.to_string()),
    })?;
    Ok(host.map(Arc::new))
}
