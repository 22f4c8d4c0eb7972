//! Grows what stands round the hosts. With a composition, all of it depends on the picture's shape.

use std::sync::Arc;

use super::grow::{lay_ground, placed_pond};
use super::{GrowError, Layers};
use crate::camera::placement::SHAPES;
use crate::camera::subject::Subject;
use crate::composition::Layout;
use crate::flowers::{Flowers, anchored};
use crate::ground::{Clearing, Ground};
use crate::meadow::Meadow;
use crate::pond::{Pond, Shore, is_simple};
use crate::scene::{FlowerSettings, Scene};
use crate::scenery::{Scenery, Wanted};
use crate::util::is_same;

impl Layers {
    /// `shape` is an index into [`SHAPES`].
    pub(super) fn arranged<E>(&self, shape: usize, earlier: Option<&Self>) -> Result<Self, GrowError<E>> {
        let (keys, host, seed) = (&self.keys, self.host.as_deref(), self.keys.seed);
        let mut layers = Self { shape, ..self.clone() };
        let same_seed = earlier.filter(|old| (old.keys.seed, old.looping) == (seed, self.looping));
        let same_host = same_seed.filter(|old| is_same(&old.host, &self.host));
        layers.layout = keys.composition().map(|settings| {
            Layout::new(keys, settings, host, self.land.shore.as_ref(), SHAPES[shape]).into()
        });
        if placed_pond(keys).is_none() {
            let arranged = |layers: &Self| layers.layout.as_ref().and_then(|layout| layout.pond.clone());
            layers.pond = match same_host
                .filter(|old| placed_pond(&old.keys).is_none() && arranged(old) == arranged(&layers))
            {
                Some(old) => old.pond.clone(),
                None => {
                    let height_at = &|point| self.terrain.as_ref().map_or(0.0, |_| self.land.height(point));
                    arranged(&layers)
                        .map(|pond| Arc::new(Pond::grow(&pond, seed, self.looping, host, height_at)))
                }
            };
        }

        let shore = layers.pond.as_ref().map(|pond| &pond.shore);
        let water = |keys: &Scene| keys.pond().map(|pond| (pond.style, pond.currents > 0.0));
        let same_land = same_host.filter(|old| {
            (&old.keys.ground, old.ground.shore.as_ref(), water(&old.keys))
                == (&keys.ground, shore, water(keys))
                && old.wanted() == layers.wanted()
        });
        let mut ground = match same_land {
            Some(old) => Ground { clearing: None, ..Ground::clone(&old.ground) },
            None => {
                let land = lay_ground(keys, self.terrain.as_ref(), &self.assets, host, shore);
                let wanted = layers.wanted();
                let paint = |center| Scenery::grow(&wanted, center, seed, &land, host, keys.pond()).into();
                Ground { scenery: wanted.center(&land, keys.pond()).map(paint), ..land }
            }
        };

        let same_regions =
            same_land.filter(|old| (&old.keys.bare, &old.keys.within) == (&keys.bare, &keys.within));
        let alike =
            same_seed.filter(|old| old.keys.flowers == keys.flowers).and_then(|old| old.flowers.as_deref());
        layers.flowers = match same_regions.filter(|old| old.keys.flowers() == keys.flowers()) {
            Some(old) => old.flowers.clone(),
            None => {
                keys.flowers().map(|settings| self.sow(settings, &ground, alike)).transpose()?.map(Arc::new)
            }
        };
        layers.meadow = match same_seed.filter(|old| old.keys.meadow() == keys.meadow()) {
            Some(old) => old.meadow.clone(),
            None => {
                keys.meadow().map(|meadow| Arc::new(Meadow::new(meadow, seed, self.assets.density.clone())))
            }
        };

        let has_same_clearing = |old: &&Self| {
            let has_same_neighbours = is_same(&old.flowers, &layers.flowers) && old.layout == layers.layout;
            is_same(&old.meadow, &layers.meadow) && (layers.meadow.is_none() || has_same_neighbours)
        };
        layers.ground =
            same_land.filter(has_same_clearing).map(|old| Arc::clone(&old.ground)).unwrap_or_else(|| {
                let clearing = |meadow| {
                    Clearing::new(meadow, host, layers.flowers.as_deref(), &ground, layers.layout.as_deref())
                };
                ground.clearing = layers
                    .meadow
                    .as_deref()
                    .map_or_else(|| Clearing::of_mounds(&ground), clearing)
                    .map(Arc::new);
                Arc::new(ground)
            });
        let same_props = same_land.filter(|old| old.keys.props == keys.props && old.layout == layers.layout);
        layers.props = match same_props {
            Some(old) => Arc::clone(&old.props),
            None if self.assets.props.is_empty() => Vec::new().into(),
            None => super::props::place(keys, &self.assets.props, &layers)?.into(),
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
            None if self.assets.nursery.files.is_empty() => None,
            None => super::props::plant(keys, &layers, &self.assets.nursery)?.map(Arc::new),
        };
        let framed = |keys: &Scene| {
            (keys.flowers.clone(), keys.pond.clone(), keys.vines.is_some(), keys.composition().is_some())
        };
        layers.subject = match same_regions.filter(|old| framed(&old.keys) == framed(keys)) {
            Some(old) => old.subject.clone(),
            None => layers.find_subject().map(Arc::new),
        };
        Ok(layers)
    }

    /// The scene's own scenery, and then the composition's.
    fn wanted(&self) -> Wanted {
        let (keys, arranged) =
            (&self.keys, self.layout.as_ref().map(|layout| layout.scenery.clone()).unwrap_or_default());
        Wanted {
            streams: [keys.streams.clone(), arranged.streams].concat(),
            mounds: [keys.mounds.clone(), arranged.mounds].concat(),
            rocks: [keys.rocks.clone(), arranged.rocks].concat(),
        }
    }

    fn sow<E>(
        &self,
        settings: &FlowerSettings,
        ground: &Ground,
        alike: Option<&Flowers>,
    ) -> Result<Flowers, GrowError<E>> {
        let host = self.host.as_deref();
        Ok(Flowers::sow(&anchored(settings, host)?, &self.keys, ground, host, &self.assets.nursery, alike)?)
    }

    /// What a camera frames by itself. It has the flowers and the pond as they would be if both were on.
    fn find_subject(&self) -> Option<Subject> {
        let (keys, host) = (&self.keys, self.host.as_deref());
        if keys.composition().is_some() {
            return None;
        }
        // Keys that are off have not been checked.
        let missing_pond = keys.pond.as_ref().filter(|pond| !pond.enabled && !pond.is_arranged());
        let missing_pond = missing_pond.filter(|pond| pond.outline.is_empty() || is_simple(&pond.outline));
        let shore = missing_pond.map(|pond| Shore::beside(pond, keys.seed, host));
        let ground = shore.as_ref().map(|shore| Ground {
            scenery: self.ground.scenery.clone(),
            ..lay_ground(keys, self.terrain.as_ref(), &self.assets, host, Some(shore))
        });
        let ground = ground.as_ref().unwrap_or(&self.ground);
        let missing_flowers = keys
            .flowers
            .as_ref()
            .filter(|own| (!own.enabled || shore.is_some()) && own.growing().next().is_some());
        let sown = missing_flowers
            .and_then(|settings| self.sow::<()>(settings, ground, self.flowers.as_deref()).ok());
        let flowers = sown.as_ref().or(self.flowers.as_deref());
        Subject::of_garden(host, keys, flowers.map(|flowers| &flowers.bed), ground.shore.as_ref())
    }
}
