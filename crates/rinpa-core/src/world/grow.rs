//! Grows a scene's layers, each after those that it must make room for. A layer whose keys and whose neighbours
//! are as they were in an earlier world is taken from that.

use std::sync::Arc;

use glam::DVec2;

use super::source::{Assets, Reusable, Source};
use super::{GrowError, Layers};
use crate::Looping;
use crate::flowers::{Flowers, anchored};
use crate::ground::{Clearing, Ground, Terrain};
use crate::host::{Host, Misfit};
use crate::meadow::Meadow;
use crate::pond::Pond;
use crate::scene::Scene;
use crate::util::is_same;
use crate::vines::Vines;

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
        let host =
            reusable.host.map_or_else(|| stand_hosts(keys, source, height_at), |host| Ok(host.clone()))?;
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

        let sow = || match (same_land.filter(|old| old.keys.flowers() == keys.flowers()), keys.flowers()) {
            (Some(old), _) => Ok(old.flowers.clone()),
            (None, None) => Ok(None),
            (None, Some(settings)) => anchored(settings, host.as_deref()).map(|settings| {
                Some(Arc::new(Flowers::sow(
                    &settings,
                    seed,
                    looping,
                    &ground,
                    host.as_deref(),
                    &assets.blooms,
                )))
            }),
        };
        let climb = || match (
            same_land.filter(|old| old.keys.vines() == keys.vines()),
            keys.vines().zip(host.as_deref()),
        ) {
            (Some(old), _) => Ok(old.vines.clone()),
            (None, None) => Ok(None),
            (None, Some((settings, host))) => {
                Vines::grow(settings, seed, looping, &ground, host, &assets.blooms)
                    .map(|vines| Some(Arc::new(vines)))
            }
        };
        let (flowers, vines) = crate::util::parallel::join(sow, climb);
        let (flowers, vines) = (flowers?, vines?);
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
        let reeds = |keys: &Scene| keys.pond().map(|pond| pond.reeds);
        let has_same_props = |old: &&Self| old.keys.props == keys.props && reeds(&old.keys) == reeds(keys);
        let props = match same_land.filter(has_same_props) {
            Some(old) => Arc::clone(&old.props),
            None => {
                super::props::plant(keys, &assets.props, &ground, host.as_deref(), pond.as_deref())?.into()
            }
        };
        let (keys, terrain) = (keys.clone(), terrain.cloned());
        Ok(Self { looping, ground, host, flowers, vines, meadow, pond, props, keys, terrain, assets })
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
    height_at: &dyn Fn(DVec2) -> f32,
) -> Result<Option<Arc<Host>>, GrowError<E>> {
    let mut models = Vec::new();
    for settings in keys.hosts() {
        models.push((source.model(&settings.model, 0, settings.request())?, settings));
    }
    let host = Host::stand(models, height_at).map_err(|misfit| match misfit {
        Misfit::NoSize(source) => GrowError::NoSize(source.to_string()),
        Misfit::TooFar(source) => GrowError::TooFar(source.to_string()),
    })?;
    Ok(host.map(Arc::new))
}
