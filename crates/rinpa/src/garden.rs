//! From a name on a command line to a grown world.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rinpa_core::bloom::{Bloom, BloomRequest};
use rinpa_core::model::Model;
use rinpa_core::scene::{MAX_SCENE_BYTES, MODEL_PRESET, ModelSource, SceneText, preset};
use rinpa_core::{Asset, FontSource, GreyImage, ModelRequest, Request, SvgRequest, TextRequest};
use rinpa_io::blooms::read_bloom;
use rinpa_io::limits::MAX_FILE_BYTES;
use rinpa_io::shapes::limits::{MAX_FONT_BYTES, MAX_SVG_BYTES};
use rinpa_io::shapes::{Font, ShapeError, Style, read_svg, read_text};
use rinpa_io::{Loaded, Pose, read_map, read_mesh, read_model};

use crate::files::{read_limited, survey_model};
use crate::fonts::SystemFonts;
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
        let mut reader = Reader::default();
        let host_file =
            scene.hosts().next().filter(|host| host.text.is_none()).map(|host| host.model.to_string());
        let mut host_clips = Vec::new();
        let world = World::grow(scene, |request: &Request| -> Result<Asset, Error> {
            Ok(match request {
                Request::Model(request) => {
                    if let Some(model) = host.take() {
                        return Ok(Asset::Model(model));
                    }
                    let loaded = reader.model(request)?;
                    if host_file.as_deref().map(Path::new) == Some(&request.path) {
                        host_clips = loaded.clips;
                    }
                    Asset::Model(loaded.model)
                }
                Request::Text(request) => Asset::Model(reader.text(request)?),
                Request::Map(path) => Asset::Map(reader.map(path)?),
                Request::Svg(request) => Asset::Model(reader.svg(request)?),
                Request::Bloom(request) => Asset::Bloom(Box::new(reader.bloom(request)?)),
            })
        })?;
        let Reader { warnings, files, .. } = reader;
        Ok(Self { world: Arc::new(world), warnings, host_clips, files, grow_time: start.elapsed() })
    }
}

/// Answers a scene's requests from the file system.
#[derive(Default)]
struct Reader {
    warnings: Vec<String>,
    files: Vec<PathBuf>,
    fonts: SystemFonts,
}

impl Reader {
    fn model(&mut self, request: &ModelRequest) -> Result<Loaded, Error> {
        let (path, pose) = (&request.path, Pose { clip: request.clip.clone(), time: request.time });
        survey_model(path)?;
        let bytes = self.file(path, MAX_FILE_BYTES)?;
        let loaded =
            read_model(&path.to_string_lossy(), &bytes, &pose, &mut |name| self.side_file(path, name))
                .map_err(|cause| Error::Model { path: path.clone(), cause })?;
        self.warn(&path.to_string_lossy(), &loaded.warnings);
        Ok(loaded)
    }

    fn bloom(&mut self, request: &BloomRequest) -> Result<Bloom, Error> {
        let path = &request.path;
        let bytes = self.file(path, MAX_FILE_BYTES)?;
        let loaded = read_bloom(request, &bytes, &mut |name| self.side_file(path, name))
            .map_err(|cause| Error::Model { path: path.clone(), cause })?;
        self.warn(&path.to_string_lossy(), &loaded.warnings);
        Ok(loaded.bloom)
    }

    fn map(&mut self, path: &Path) -> Result<GreyImage, Error> {
        read_map(&self.file(path, MAX_FILE_BYTES)?).map_err(|cause| Error::Model { path: path.into(), cause })
    }

    fn text(&mut self, request: &TextRequest) -> Result<Model, Error> {
        let style = Style::of(request);
        let (name, font) = match &request.font {
            FontSource::File(path) => {
                (path.display().to_string(), Font::read(self.file(path, MAX_FONT_BYTES)?, style))
            }
            FontSource::Family(family) => {
                let (name, font) = self.fonts.named(family, style)?;
                (name, Ok(font))
            }
        };
        let loaded = font.and_then(|font| read_text(request, &font, Some(&self.fonts)));
        self.shape(name, loaded)
    }

    fn svg(&mut self, request: &SvgRequest) -> Result<Model, Error> {
        let bytes = self.file(&request.path, MAX_SVG_BYTES)?;
        self.shape(
            request.path.display().to_string(),
            read_svg(&bytes, &request.extrusion, Some(&self.fonts)),
        )
    }

    fn shape(&mut self, name: String, loaded: Result<Loaded, ShapeError>) -> Result<Model, Error> {
        let loaded = loaded.map_err(|cause| Error::Shape { name: name.clone(), cause })?;
        self.warn(&name, &loaded.warnings);
        Ok(loaded.model)
    }

    fn file(&mut self, path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
        self.files.push(path.into());
        read_limited(path, limit).map_err(|cause| Error::Read { path: path.into(), cause })
    }

    fn side_file(&mut self, beside: &Path, name: &str) -> io::Result<Vec<u8>> {
        self.files.push(beside.with_file_name(name));
        read_limited(&beside.with_file_name(name), MAX_FILE_BYTES)
    }

    fn warn(&mut self, name: &str, warnings: &[String]) {
        self.warnings.extend(warnings.iter().map(|warning| format!("{name}: {warning}")));
    }
}
