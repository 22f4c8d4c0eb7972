//! A grown world, with what it was made from, so that it can be changed.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rinpa_core::{GrowthPlan, Request};

use crate::files::protect;
use crate::reader::{Reader, Reading};
use crate::{Error, Loader, Scene, World};

/// A grown world, and what was learnt while loading it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Garden {
    pub world: Arc<World>,
    /// What was left out of its models or did not grow, and why.
    pub warnings: Vec<String>,
    /// The animation clips in the host's file.
    pub host_clips: Vec<String>,
    /// Every file that it was made from. While `world` lives, nothing in this crate saves over one.
    pub files: Vec<PathBuf>,
    /// The one of those that it was opened from, if that was a scene file.
    pub scene_file: Option<PathBuf>,
    /// The time spent reading models and growing.
    pub grow_time: Duration,
    loader: Loader,
    readings: Vec<Reading>,
}

impl Garden {
    /// Opens a preset's name, a `.toml` scene file, or a model file, which stands in the `still` preset.
    /// `settings` such as `wind.mode=off` change the scene, in order.
    pub fn open(source: impl AsRef<Path>, settings: &[&str]) -> Result<Self, Error> {
        Loader::new().open(source, settings)
    }

    /// Grows a scene, reading its models from the file system.
    pub fn grow(scene: Scene) -> Result<Self, Error> {
        Loader::new().grow(scene)
    }

    /// Grows a scene with a mesh from memory as its host. Triangles wind anticlockwise, seen from outside.
    pub fn grow_on(scene: Scene, positions: &[[f32; 3]], triangles: &[[u32; 3]]) -> Result<Self, Error> {
        Loader::new().grow_on(scene, positions, triangles)
    }

    /// Changes keys of the scene, as [`Self::set_scene`] does, by settings such as `look.palette=night`.
    pub fn set(&mut self, settings: &[&str]) -> Result<(), Error> {
        self.set_scene(self.world.scene.with(settings)?)
    }

    /// Changes to another scene. Only the layers that depend on a changed key grow again, and none does for a [live
    /// key](Scene::is_live). Files that have changed on disk are read again. After an error the garden is as it was.
    pub fn set_scene(&mut self, scene: Scene) -> Result<(), Error> {
        let (stale, kept): (Vec<_>, Vec<_>) = self.readings.iter().cloned().partition(Reading::is_stale);
        let mut earlier = Arc::clone(&self.world);
        if !stale.is_empty() {
            Arc::make_mut(&mut earlier).forget_palette_files();
        }
        let keeps_layers = stale.iter().all(|reading| matches!(reading.request, Request::Palette(_)));
        let (loader, scene_file) = (self.loader.clone(), self.scene_file.clone());
        *self = Self::grow_from(loader, scene_file, scene, keeps_layers.then_some(earlier), kept)?;
        Ok(())
    }

    pub(crate) fn grow_afresh(
        loader: Loader,
        scene_file: Option<PathBuf>,
        scene: Scene,
    ) -> Result<Self, Error> {
        Self::grow_from(loader, scene_file, scene, None, Vec::new())
    }

    fn grow_from(
        loader: Loader,
        scene_file: Option<PathBuf>,
        scene: Scene,
        earlier: Option<Arc<World>>,
        mut readings: Vec<Reading>,
    ) -> Result<Self, Error> {
        let start = Instant::now();
        let mut reader = Reader::new(&loader, &scene.assets);
        let host_file =
            scene.hosts().next().filter(|host| host.text.is_none()).map(|host| host.model.to_string());
        let mut plan = GrowthPlan::new(scene)?;
        // Taken before there is an earlier world, so that it lists everything.
        let needed = plan.requests();
        (plan.terrain, plan.earlier) = (loader.terrain.clone(), earlier);
        let world = Arc::new(plan.grow(|request| {
            let (asset, reading) = reader.answer(request)?;
            readings.retain(|old| old.request != *request);
            readings.push(reading);
            Ok(asset)
        })?);
        readings.retain(|reading| needed.contains(&reading.request));

        let is_host = |reading: &&Reading| matches!(&reading.request, Request::Model(model) if host_file.as_deref().map(Path::new) == Some(&model.path));
        let host_clips =
            readings.iter().find(is_host).map(|reading| reading.clips.clone()).unwrap_or_default();
        let warnings = readings
            .iter()
            .flat_map(|reading| reading.warnings.clone())
            .chain(world.layers.warnings())
            .collect();
        let files: Vec<_> =
            scene_file.iter().chain(readings.iter().flat_map(Reading::files)).cloned().collect();
        protect(&world, &files);
        Ok(Self {
            world,
            warnings,
            host_clips,
            files,
            scene_file,
            grow_time: start.elapsed(),
            loader,
            readings,
        })
    }
}
