//! From a name on a command line to a grown world.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rinpa_core::model::Model;
use rinpa_core::scene::{MODEL_PRESET, ModelSource, SceneText, preset};
use rinpa_core::{Asset, Request};
use rinpa_io::{Loaded, find_subject, read_mesh};

use crate::files::{protect, read_scene_text};
use crate::reader::Reader;
use crate::{Error, Scene, World};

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
    /// The time spent reading models and growing.
    pub grow_time: Duration,
}

impl Garden {
    /// Opens a preset's name, a `.toml` scene file, or a model file, which stands in the `still` preset.
    /// `settings` such as `wind.mode=off` change the scene, in order.
    pub fn open(source: impl AsRef<Path>, settings: &[&str]) -> Result<Self, Error> {
        let source = source.as_ref();
        let name = source.display().to_string();
        let read_preset = |text: &str, settings: &[&str]| {
            Scene::read(SceneText { name: &name, text, folder: Path::new("") }, settings)
        };
        if let Some(text) = preset(&name) {
            return Self::grow(read_preset(text, settings)?);
        }
        match source.extension() {
            Some(suffix) if suffix.eq_ignore_ascii_case("toml") => {
                let text = read_scene_text(source)?;
                let folder = source.parent().unwrap_or(Path::new(""));
                let mut garden =
                    Self::grow(Scene::read(SceneText { name: &name, text: &text, folder }, settings)?)?;
                garden.files.insert(0, source.into());
                protect(&garden.world, &garden.files[..1]);
                Ok(garden)
            }
            None if !source.exists() => Err(Error::UnknownScene(name)),
            _ => {
                let model = Self::model_setting(source);
                let settings = [&[model.as_str()], settings].concat();
                Self::grow(read_preset(preset(MODEL_PRESET).unwrap_or_default(), &settings)?)
            }
        }
    }

    /// The setting that makes a model file the host of any scene. The old host's clip and parts go with it.
    #[doc(hidden)]
    pub fn model_setting(model: &Path) -> String {
        let model = toml::Value::from(model.to_string_lossy().as_ref());
        format!("host={{ enabled = true, model = {model} }}")
    }

    /// The setting that makes words the host of any scene.
    #[doc(hidden)]
    pub fn text_setting(text: &str) -> String {
        format!("host={{ enabled = true, text = {} }}", toml::Value::from(text))
    }

    /// Grows a scene, reading its models from the file system.
    pub fn grow(scene: Scene) -> Result<Self, Error> {
        Self::grow_with(scene, None)
    }

    /// Grows a scene with a mesh from memory as its host. Triangles wind anticlockwise, seen from outside.
    pub fn grow_on(mut scene: Scene, positions: &[[f32; 3]], triangles: &[[u32; 3]]) -> Result<Self, Error> {
        let path = PathBuf::from("the mesh");
        let mesh =
            read_mesh(positions, triangles).map_err(|cause| Error::Model { path: path.clone(), cause })?;
        let host = scene.host.get_or_insert_default();
        (host.enabled, host.model, host.text, host.clip) = (true, ModelSource::File(path), None, None);
        host.parts.clear();
        Self::grow_with(scene, Some(mesh))
    }

    /// `host` stands in for the first model that is asked for, which is the host's.
    fn grow_with(scene: Scene, mut host: Option<Model>) -> Result<Self, Error> {
        let start = Instant::now();
        let mut reader = Reader { assets: scene.assets.clone(), ..Reader::default() };
        let host_file =
            scene.hosts().next().filter(|host| host.text.is_none()).map(|host| host.model.to_string());
        let mut host_clips = Vec::new();
        let world = World::grow(scene, |request: &Request| -> Result<Asset, Error> {
            Ok(match request {
                Request::Model(request) => {
                    if let Some(model) = host.take() {
                        let mut loaded = Loaded { model, clips: Vec::new(), warnings: Vec::new() };
                        find_subject(&mut loaded, "", request.keep_all);
                        reader.warn(&request.path.to_string_lossy(), &loaded.warnings);
                        return Ok(Asset::Model(loaded.model));
                    }
                    let loaded = reader.model(request)?;
                    if host_file.as_deref().map(Path::new) == Some(&request.path) {
                        host_clips = loaded.clips;
                    }
                    Asset::Model(loaded.model)
                }
                Request::Text(request) => Asset::Model(reader.text(request)?),
                Request::Map(path) => Asset::Map(reader.map(path)?),
                Request::Logo(request) => Asset::Model(reader.logo(request)?),
                Request::Bloom(request) => Asset::Bloom(Box::new(reader.bloom(request)?)),
            })
        })?;
        let Reader { mut warnings, mut files, fonts, .. } = reader;
        warnings.extend(world.warnings());
        files.extend(fonts.into_files());
        let world = Arc::new(world);
        protect(&world, &files);
        Ok(Self { world, warnings, host_clips, files, grow_time: start.elapsed() })
    }
}
