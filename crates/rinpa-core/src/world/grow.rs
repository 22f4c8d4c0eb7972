//! Grows a scene's layers, each after those that it must make room for.

use std::sync::Arc;

use super::World;
use super::supplies::Supplies;
use crate::bloom::BloomRequest;
use crate::flowers::{Flowers, anchored};
use crate::framing::Framing;
use crate::ground::{Clearing, Ground};
use crate::host::{Host, Misfit, UnknownPart};
use crate::meadow::Meadow;
use crate::palette::Palette;
use crate::pond::Pond;
use crate::props::{self, Prop};
use crate::scene::{ModelSource, Scene, SceneError};
use crate::vines::Vines;
use crate::wind::Wind;
use crate::{Asset, Request, Rhythm};

/// Why a scene could not be grown. `E` is the error of whatever reads its models.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GrowError<E> {
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error(transparent)]
    Read(E),
    #[error("{0}: it was read as the wrong kind of asset")]
    WrongKind(String),
    #[error("{0}: the model has no size: all its vertices are in one place")]
    NoSize(String),
    #[error("{0}: the model reaches over {limit} m from the first host", limit = crate::host::MAX_SPREAD)]
    TooFar(String),
    #[error(transparent)]
    UnknownPart(#[from] UnknownPart),
    #[error("the props have {0} triangles in all, and the limit is {limit}", limit = props::MAX_TRIANGLES)]
    TooManyTriangles(u64),
}

impl World {
    /// Grows a scene, asking `read` for whatever it needs from outside.
    #[doc(hidden)]
    pub fn grow<E>(
        scene: Scene,
        read: impl FnMut(&Request) -> Result<Asset, E>,
    ) -> Result<Self, GrowError<E>> {
        scene.check()?;
        Self::grow_as_read(scene, read)
    }

    /// For a scene straight from [`Scene::read`], which has been checked already.
    #[doc(hidden)]
    pub fn grow_as_read<E>(
        scene: Scene,
        mut read: impl FnMut(&Request) -> Result<Asset, E>,
    ) -> Result<Self, GrowError<E>> {
        let (palette, seed) = (Palette::of(&scene), scene.seed);
        let rhythm = Rhythm { period: Some(scene.period).filter(|&period| period > 0.0) };
        // They are asked for in the order of `Request::all_of`.
        let supplies = &mut Supplies { read: &mut read, seed, palette: &palette };
        let blooms = BloomRequest::all_of(&scene)
            .map(|request| supplies.bloom(request))
            .collect::<Result<Vec<_>, _>>()?;
        let heights = match &scene.ground.height_map {
            Some(map) => supplies.chart(&map.image, map.area, Ground::MAP_SIDE, map.height)?,
            None => None,
        };
        let density = match scene.meadow().and_then(|meadow| meadow.density_map.as_ref()) {
            Some(map) => supplies.chart(&map.image, map.area, Meadow::MAP_SIDE, 1.0)?,
            None => None,
        };
        let host = stand_hosts(&scene, supplies)?;

        let pond = scene.pond().map(|settings| Pond::grow(settings, seed, rhythm, host.as_ref()));
        let shore = pond.as_ref().map(|pond| &pond.shore);
        let mut ground = Ground::new(&scene.ground, seed, heights, host.as_ref(), shore);
        let field = scene.flowers().map(|settings| anchored(settings, host.as_ref())).transpose()?;
        let (flowers, vines) = crate::parallel::join(
            || {
                field.as_ref().map(|settings| {
                    Flowers::sow(settings, seed, rhythm, &palette, &ground, host.as_ref(), &blooms)
                })
            },
            || {
                let grow =
                    |(settings, host)| Vines::grow(settings, seed, rhythm, &palette, &ground, host, &blooms);
                scene.vines().zip(host.as_ref()).map(grow)
            },
        );
        let vines = vines.transpose()?;
        let meadow = scene.meadow().map(|settings| Meadow::new(settings, seed, density));
        let clearing = |meadow| Clearing::new(meadow, host.as_ref(), flowers.as_ref(), shore);
        ground.clearing = meadow.as_ref().and_then(clearing).map(Arc::new);
        let mut props = plant_props(&scene, supplies, &ground, host.as_ref())?;
        props.extend(pond.as_ref().and_then(|pond| props::reeds(pond, host.as_ref(), seed, &palette)));

        Ok(Self {
            framings: Framing::both(&scene.camera, host.as_ref(), flowers.as_ref(), shore),
            wind: Wind::new(&scene.wind, seed, rhythm),
            host: host.map(Arc::new),
            flowers: flowers.map(Arc::new),
            vines: vines.map(Arc::new),
            pond: pond.map(Arc::new),
            props: props.into(),
            scene,
            palette,
            rhythm,
            ground,
            meadow,
        })
    }
}

fn stand_hosts<E>(scene: &Scene, supplies: &mut Supplies<E>) -> Result<Option<Host>, GrowError<E>> {
    let mut models = Vec::new();
    for settings in scene.hosts() {
        let mut posed = supplies.model(&settings.model, 0, settings.request())?;
        if settings.request().is_none() && settings.model != ModelSource::Astronaut {
            // The built-in plants carry wind masks there, not colours.
            posed.meshes.iter_mut().for_each(|mesh| mesh.colors.clear());
        }
        models.push((posed, settings));
    }
    Host::stand(models).map_err(|misfit| match misfit {
        Misfit::NoSize(source) => GrowError::NoSize(source.to_string()),
        Misfit::TooFar(source) => GrowError::TooFar(source.to_string()),
    })
}

fn plant_props<E>(
    scene: &Scene,
    supplies: &mut Supplies<E>,
    ground: &Ground,
    host: Option<&Host>,
) -> Result<Vec<Prop>, GrowError<E>> {
    let listed: Vec<_> = (0..).zip(&scene.props).filter(|(_, settings)| settings.enabled).collect();
    let (mut props, mut triangles) = (vec![None::<Prop>; listed.len()], 0);
    for (first, &(index, settings)) in listed.iter().enumerate() {
        if props[first].is_some() {
            continue;
        }
        let (source, request) = (&settings.model, Request::of(&settings.model));
        // Each built-in plant has a shape of its own.
        let last = if request.is_some() { listed.len() } else { first + 1 };
        let users: Vec<_> = (first..last).filter(|&user| listed[user].1.model == *source).collect();
        let mut plant = supplies.model(source, index, request)?;
        if *source == ModelSource::Astronaut || source.is_logo() {
            // Theirs are colours, not wind masks.
            plant.meshes.iter_mut().for_each(|mesh| mesh.colors.clear());
        }
        let plants: u64 = users.iter().map(|&user| u64::from(listed[user].1.count)).sum();
        triangles += plant.triangle_count() as u64 * plants;
        if triangles > props::MAX_TRIANGLES {
            return Err(GrowError::TooManyTriangles(triangles));
        }
        let first_alike = |&user: &usize| {
            let is_alike = |&other: &usize| props::is_painted_alike(&plant, listed[user].1, listed[other].1);
            users.iter().copied().find(is_alike).unwrap_or(user)
        };
        let owners: Vec<_> = users.iter().map(first_alike).collect();
        for (&user, &owner) in users.iter().zip(&owners) {
            let (index, settings) = listed[user];
            let sites = props::scatter(settings, scene.seed, index, ground, host);
            let prop = match &props[owner] {
                Some(shared) => shared.planted_again(settings, sites),
                None if owners.iter().any(|&later| later > user) => {
                    Prop::new(plant.clone(), settings, sites, supplies.palette)
                }
                None => Prop::new(std::mem::take(&mut plant), settings, sites, supplies.palette),
            };
            props[user] = Some(prop.ok_or_else(|| GrowError::NoSize(source.to_string()))?);
        }
    }
    Ok(props.into_iter().flatten().collect())
}
