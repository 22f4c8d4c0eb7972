//! What growing a scene takes in: files from the caller, the built-in models, and what an earlier world has read.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::props::listed;
use super::{GrowError, Layers};
use crate::bloom::{Bloom, BloomRequest};
use crate::ground::{FloatMap, Ground};
use crate::host::Host;
use crate::meadow::Meadow;
use crate::model::Model;
use crate::palette::Palette;
use crate::plant::{Nursery, PlantFile, plant};
use crate::props::PropModel;
use crate::scene::{Area, DensityMap, HeightMap, ModelSource, Scene};
use crate::seal::Seal;
use crate::{Asset, Request};

/// What was made from files and is not a layer itself. It is kept so that regrowing need not read them again.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Assets {
    pub nursery: Nursery,
    /// In metres.
    pub heights: Option<Arc<FloatMap>>,
    pub density: Option<Arc<FloatMap>>,
    pub props: Vec<PropModel>,
    pub seal: Option<Arc<Seal>>,
}

/// Whatever an earlier world has read that a scene would read in the same way. It goes by keys alone, so what is
/// lacking is known before anything grows.
pub(super) struct Reusable<'a> {
    keys: &'a Scene,
    nursery: Option<&'a Nursery>,
    heights: Option<&'a Arc<FloatMap>>,
    density: Option<&'a Arc<FloatMap>>,
    seal: Option<&'a Arc<Seal>>,
    pub host: Option<&'a Option<Arc<Host>>>,
    pub props: Option<&'a Vec<PropModel>>,
}

impl<'a> Reusable<'a> {
    pub fn of(earlier: Option<&'a Layers>, keys: &'a Scene) -> Self {
        // A plant takes its shape from the seed.
        let seed_of = |keys: &Scene, model: &ModelSource| model.plant().map(|_| keys.seed);
        let hosts = |keys: &'a Scene| keys.hosts().map(move |host| (host, seed_of(keys, &host.model)));
        let props = |keys: &'a Scene| listed(keys).map(|(_, prop)| (&prop.model, prop.masks, prop.height));
        let assets = |is_alike: &dyn Fn(&'a Scene) -> bool| {
            earlier.filter(|old| is_alike(&old.keys)).map(|old| &old.assets)
        };
        Self {
            keys,
            nursery: earlier.map(|old| &old.assets.nursery),
            heights: assets(&|old| height_map(old) == height_map(keys)).and_then(|old| old.heights.as_ref()),
            density: assets(&|old| density_map(old) == density_map(keys))
                .and_then(|old| old.density.as_ref()),
            seal: assets(&|old| old.mount == keys.mount).and_then(|old| old.seal.as_ref()),
            host: earlier.filter(|old| hosts(&old.keys).eq(hosts(keys))).map(|old| &old.host),
            props: assets(&|old| props(old).eq(props(keys))).map(|old| &old.props),
        }
    }

    pub fn lacking(&self) -> Vec<Request> {
        let keys = self.keys;
        let blooms = BloomRequest::all_of(keys).filter(|request| self.bloom(request).is_none());
        let heights = height_map(keys).filter(|_| self.heights.is_none()).and_then(|map| map.image.clone());
        let density = density_map(keys).filter(|_| self.density.is_none()).and_then(|map| map.image.clone());
        let is_lacking = |name: &&str| plant(name).is_none() && self.plant(name).is_none();
        let plants =
            Nursery::wanted(keys).into_iter().filter(is_lacking).map(|name| Request::Plant(name.into()));
        let mut requests: Vec<_> = plants.chain(blooms.map(Request::Bloom)).collect();
        requests.extend(heights.into_iter().chain(density).map(Request::Map));
        requests.extend(Seal::request(&keys.mount).filter(|_| self.seal.is_none()));
        requests.extend(keys.hosts().filter(|_| self.host.is_none()).filter_map(|host| host.request()));
        let first_prop = requests.len();
        for request in
            listed(keys).filter(|_| self.props.is_none()).filter_map(|(_, prop)| Request::of(&prop.model))
        {
            if !requests[first_prop..].contains(&request) {
                requests.push(request);
            }
        }
        requests
    }

    fn bloom(&self, wanted: &BloomRequest) -> Option<Arc<Bloom>> {
        self.nursery?.mesh(wanted)
    }

    fn plant(&self, name: &str) -> Option<Arc<PlantFile>> {
        self.nursery?.file(name).cloned()
    }
}

fn height_map(keys: &Scene) -> Option<&HeightMap> {
    keys.ground.height_map.as_ref()
}

fn density_map(keys: &Scene) -> Option<&DensityMap> {
    keys.meadow()?.density_map.as_ref()
}

impl Assets {
    /// All but the props.
    pub fn read_small<E>(reusable: &Reusable, source: &mut Source<E>) -> Result<Self, GrowError<E>> {
        let mut assets = Self {
            heights: reusable.heights.cloned(),
            density: reusable.density.cloned(),
            seal: reusable.seal.cloned(),
            ..Self::default()
        };
        for name in Nursery::wanted(reusable.keys) {
            let file = reusable.plant(name).map_or_else(|| source.plant(name), Ok)?;
            assets.nursery.files.push((name.into(), file));
        }
        for request in BloomRequest::all_of(reusable.keys) {
            let bloom = reusable.bloom(&request).map_or_else(|| source.bloom(&request), Ok)?;
            assets.nursery.meshes.push((request, bloom));
        }
        if let (Some(map), None) = (height_map(reusable.keys), &assets.heights) {
            assets.heights = source.map(&map.image, map.area, Ground::MAP_SIDE, map.height)?;
        }
        if let (Some(map), None) = (density_map(reusable.keys), &assets.density) {
            assets.density = source.map(&map.image, map.area, Meadow::MAP_SIDE, 1.0)?;
        }
        if let (Some(request), None) = (Seal::request(&reusable.keys.mount), &assets.seal) {
            assets.seal = Some(Seal::carve(&source.model(&"the seal", &request)?).into());
        }
        Ok(assets)
    }
}

pub(super) struct Source<'a, E> {
    pub read: &'a mut dyn FnMut(&Request) -> Result<Asset, E>,
}

impl<E> Source<'_, E> {
    /// `source` is shown in errors.
    pub fn model(
        &mut self,
        source: &dyn std::fmt::Display,
        request: &Request,
    ) -> Result<Model, GrowError<E>> {
        match self.ask(request)? {
            Asset::Model(model) => Ok(model),
            _ => Err(GrowError::WrongKind(source.to_string())),
        }
    }

    fn plant(&mut self, name: &str) -> Result<Arc<PlantFile>, GrowError<E>> {
        let answer = match plant(name) {
            Some(text) => Asset::Text(text.into()),
            None => self.ask(&Request::Plant(name.into()))?,
        };
        let Asset::Text(text) = answer else { return Err(wrong_kind(name.as_ref())) };
        Ok(PlantFile::read(name, &text)?.into())
    }

    pub fn palette(&mut self, path: PathBuf) -> Result<Palette, GrowError<E>> {
        match self.ask(&Request::Palette(path.clone()))? {
            Asset::Text(text) => Ok(Palette::read(&path.to_string_lossy(), &text)?),
            _ => Err(wrong_kind(&path)),
        }
    }

    fn bloom(&mut self, request: &BloomRequest) -> Result<Arc<Bloom>, GrowError<E>> {
        match self.ask(&Request::Bloom(request.clone()))? {
            Asset::Bloom(bloom) => Ok(bloom.into()),
            _ => Err(wrong_kind(&request.path)),
        }
    }

    /// `None` without an image. `white` is the value that white stands for.
    fn map(
        &mut self,
        image: &Option<PathBuf>,
        area: Area,
        side: usize,
        white: f32,
    ) -> Result<Option<Arc<FloatMap>>, GrowError<E>> {
        let Some(path) = image else { return Ok(None) };
        let map = match self.ask(&Request::Map(path.clone()))? {
            Asset::Map(image) => FloatMap::of_image(&image, area, side),
            _ => None,
        };
        let mut map = map.ok_or_else(|| wrong_kind(path))?;
        map.texels.iter_mut().for_each(|value| *value *= white);
        Ok(Some(Arc::new(map)))
    }

    fn ask(&mut self, request: &Request) -> Result<Asset, GrowError<E>> {
        (self.read)(request).map_err(GrowError::Read)
    }
}

fn wrong_kind<E>(path: &Path) -> GrowError<E> {
    GrowError::WrongKind(path.display().to_string())
}
