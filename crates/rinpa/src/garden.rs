//! From a name on a command line to a grown world.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rinpa_core::scene::{MAX_SCENE_BYTES, MODEL_PRESET, SceneText, preset};
use rinpa_core::{Asset, Request};
use rinpa_io::blooms::read_bloom;
use rinpa_io::limits::MAX_FILE_BYTES;
use rinpa_io::{Pose, read_model};

use crate::files::read_limited;
use crate::{Error, Scene, World};

/// A grown world, and what was learnt while loading it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Garden {
    pub world: Arc<World>,
    /// What was left out of its models, and why.
    pub warnings: Vec<String>,
    /// The animation clips in the host's file.
    pub host_clips: Vec<String>,
    /// Every file that it was made from.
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
                let text = read_limited(source, MAX_SCENE_BYTES as u64)
                    .and_then(|bytes| {
                        String::from_utf8(bytes)
                            .map_err(|_| io::Error::other("it is not UTF-8 text; save it as UTF-8"))
                    })
                    .map_err(|cause| Error::Read { path: source.into(), cause })?;
                let folder = source.parent().unwrap_or(Path::new(""));
                let mut garden =
                    Self::grow(Scene::read(SceneText { name: &name, text: &text, folder }, settings)?)?;
                garden.files.insert(0, source.into());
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
    pub fn model_setting(model: &Path) -> String {
        let model = toml::Value::from(model.to_string_lossy().as_ref());
        format!("host={{ enabled = true, model = {model} }}")
    }

    /// Grows a scene, reading its models from the file system.
    pub fn grow(scene: Scene) -> Result<Self, Error> {
        let start = Instant::now();
        let host_file = scene.hosts().next().map(|host| host.model.to_string());
        let (mut warnings, mut host_clips, mut files) = (Vec::new(), Vec::new(), Vec::new());
        let world = World::grow(scene, |request: &Request| -> Result<Asset, Error> {
            let path = match request {
                Request::Model(model) => model.path.as_path(),
                Request::Bloom(bloom) => &bloom.path,
            };
            let bytes = read_limited(path, MAX_FILE_BYTES)
                .map_err(|cause| Error::Read { path: path.into(), cause })?;
            files.push(path.to_owned());
            let mut side_file = |name: &str| {
                files.push(path.with_file_name(name));
                read_limited(&path.with_file_name(name), MAX_FILE_BYTES)
            };
            let failure = |cause| Error::Model { path: path.into(), cause };
            let (asset, lacks) = match request {
                Request::Model(model) => {
                    let pose = Pose { clip: model.clip.clone(), time: model.time };
                    let loaded = read_model(&path.to_string_lossy(), &bytes, &pose, &mut side_file)
                        .map_err(failure)?;
                    if host_file.as_deref().map(Path::new) == Some(path) {
                        host_clips = loaded.clips;
                    }
                    (Asset::Model(loaded.model), loaded.warnings)
                }
                Request::Bloom(bloom) => {
                    let loaded = read_bloom(bloom, &bytes, &mut side_file).map_err(failure)?;
                    (Asset::Bloom(Box::new(loaded.bloom)), loaded.warnings)
                }
            };
            warnings.extend(lacks.iter().map(|warning| format!("{}: {warning}", path.display())));
            Ok(asset)
        })?;
        Ok(Self { world: Arc::new(world), warnings, host_clips, files, grow_time: start.elapsed() })
    }
}
