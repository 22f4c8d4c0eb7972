//! From a name on a command line, or from files in memory, to a grown garden.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rinpa_core::model::Model;
use rinpa_core::scene::{MODEL_PRESET, ModelSource, SceneText, plant, preset};
use rinpa_io::read_mesh;

use crate::files::MemoryFiles;
use crate::reader::Reader;
use crate::{Error, Garden, Scene, Terrain};

/// The name that a mesh from memory has in a scene.
pub(crate) const MESH_NAME: &str = "the mesh";

/// Grows gardens from files in memory, or on your own land. Without either it does what [`Garden`]'s functions do.
#[derive(Clone, Debug, Default)]
pub struct Loader {
    pub(crate) files: Option<Arc<MemoryFiles>>,
    pub(crate) mesh: Option<Arc<Model>>,
    pub(crate) terrain: Option<Terrain>,
}

impl Loader {
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives a scene, a model, a side file or any other, under the path that names it. Once there is one, no file is
    /// read from disk but installed fonts.
    pub fn file(mut self, path: impl AsRef<Path>, bytes: impl Into<Arc<[u8]>>) -> Self {
        Arc::make_mut(self.files.get_or_insert_default()).insert(path.as_ref(), bytes.into());
        self
    }

    pub fn terrain(self, terrain: Terrain) -> Self {
        Self { terrain: Some(terrain), ..self }
    }

    /// See [`Garden::open`].
    pub fn open(&self, source: impl AsRef<Path>, settings: &[&str]) -> Result<Garden, Error> {
        let source = source.as_ref();
        let name = source.display().to_string();
        let read_preset = |text: &str, settings: &[&str]| {
            Scene::read(SceneText { name: &name, text, folder: Path::new("") }, settings)
        };
        if let Some(text) = preset(&name) {
            return self.grow(read_preset(text, settings)?);
        }
        match source.extension() {
            Some(suffix) if suffix.eq_ignore_ascii_case("toml") => {
                let text = Reader::new(self, &[]).text_file(source)?;
                refuse_plant_file(&name, &text)?;
                let folder = source.parent().unwrap_or(Path::new(""));
                let scene = Scene::read(SceneText { name: &name, text: &text, folder }, settings)?;
                Garden::grow_afresh(self.clone(), self.files.is_none().then(|| source.into()), scene)
            }
            None if self.files.is_none() && !source.exists() => Err(if plant(&name).is_some() {
                Error::PlantAsScene(name)
            } else {
                Error::UnknownScene(name)
            }),
            _ => {
                let model = model_setting(source);
                let settings = [&[model.as_str()], settings].concat();
                self.grow(read_preset(preset(MODEL_PRESET).unwrap_or_default(), &settings)?)
            }
        }
    }

    /// See [`Garden::grow`].
    pub fn grow(&self, scene: Scene) -> Result<Garden, Error> {
        Garden::grow_afresh(self.clone(), None, scene)
    }

    /// See [`Garden::grow_on`].
    pub fn grow_on(
        &self,
        mut scene: Scene,
        positions: &[[f32; 3]],
        triangles: &[[u32; 3]],
    ) -> Result<Garden, Error> {
        let path = PathBuf::from(MESH_NAME);
        let mesh =
            read_mesh(positions, triangles).map_err(|cause| Error::Model { path: path.clone(), cause })?;
        let host = scene.host.get_or_insert_default();
        (host.enabled, host.model, host.text, host.clip) = (true, ModelSource::File(path), None, None);
        host.parts.clear();
        Self { mesh: Some(mesh.into()), ..self.clone() }.grow(scene)
    }
}

/// Fails if a text that was given as a scene is a plant's file.
pub fn refuse_plant_file(name: &str, text: &str) -> Result<(), Error> {
    let table: toml::Table = text.parse().unwrap_or_default();
    let has_list = |key: &str| table.get(key).is_some_and(toml::Value::is_array);
    // By itself, `[[flower]]` may be a slip for `[flowers]`.
    match has_list("axis") || has_list("leaf") || has_list("flower") && table.contains_key("kind") {
        true => Err(Error::PlantAsScene(name.into())),
        false => Ok(()),
    }
}

/// The setting that makes a model file the host of any scene. The old host's clip and parts go with it.
pub fn model_setting(model: &Path) -> String {
    let model = toml::Value::from(model.to_string_lossy().as_ref());
    format!("host={{ enabled = true, model = {model} }}")
}

/// The setting that makes words the host of any scene.
pub fn text_setting(text: &str) -> String {
    format!("host={{ enabled = true, text = {} }}", toml::Value::from(text))
}
