//! Answers a scene's requests, from the file system or from memory.

#[cfg(feature = "shapes")]
mod fonts;
#[cfg(feature = "shapes")]
pub(crate) mod lettering;
#[cfg(feature = "shapes")]
mod shapes;

use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rinpa_core::model::Model;
use rinpa_core::plant::nearest_plant;
use rinpa_core::scene::MAX_SCENE_BYTES;
use rinpa_core::{Asset, ModelRequest, Request};
use rinpa_io::limits::MAX_FILE_BYTES;
use rinpa_io::{Loaded, Pose, find_subject, read_map, read_model};

use crate::files::{SideFolder, decode_text, read_limited, survey_model};
use crate::loader::MESH_NAME;
use crate::{Error, Loader};

/// A file's modification time and length, or `None` if it is missing.
type Stamp = Option<(SystemTime, u64)>;

/// What was learnt while answering one request.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub request: Request,
    pub warnings: Vec<String>,
    pub clips: Vec<String>,
    /// Those that were read, or sought, as they were just before.
    files: Vec<(PathBuf, Stamp)>,
}

impl Reading {
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().map(|(path, _)| path)
    }

    pub fn is_stale(&self) -> bool {
        self.files.iter().any(|(path, then)| stamp(path) != *then)
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

pub(crate) struct Reader<'a> {
    loader: &'a Loader,
    /// The scene's `assets`.
    assets: Vec<PathBuf>,
    warnings: Vec<String>,
    clips: Vec<String>,
    files: Vec<(PathBuf, Stamp)>,
    #[cfg(feature = "shapes")]
    fonts: fonts::SystemFonts,
}

impl<'a> Reader<'a> {
    pub fn new(loader: &'a Loader, assets: &[PathBuf]) -> Self {
        Self {
            loader,
            assets: assets.into(),
            warnings: Vec::new(),
            clips: Vec::new(),
            files: Vec::new(),
            #[cfg(feature = "shapes")]
            fonts: Default::default(),
        }
    }

    pub fn answer(&mut self, request: &Request) -> Result<(Asset, Reading), Error> {
        let asset = match request {
            Request::Model(request) => Asset::Model(self.model(request)?),
            Request::Palette(path) | Request::Plant(path) => Asset::Text(self.text_file(path)?),
            Request::Map(path) => {
                Asset::Map(read_map(&self.file(path, MAX_FILE_BYTES)?).map_err(in_model(path))?)
            }
            #[cfg(feature = "blooms")]
            Request::Bloom(request) => {
                let (path, bytes) = (&request.path, self.file(&request.path, MAX_FILE_BYTES)?);
                let folder = SideFolder::of_bloom(path, &self.assets);
                let loaded =
                    rinpa_io::blooms::read_bloom(request, &bytes, &mut self.side_files(path, folder));
                let loaded = loaded.map_err(in_model(path))?;
                self.warn(&path.to_string_lossy(), &loaded.warnings);
                Asset::Bloom(loaded.bloom.into())
            }
            #[cfg(feature = "shapes")]
            Request::Text(request) => Asset::Model(self.words(request)?),
            #[cfg(feature = "shapes")]
            Request::Logo(request) => Asset::Model(self.logo(request)?),
            #[cfg(not(feature = "blooms"))]
            Request::Bloom(request) => {
                return Err(in_model(&request.path)(crate::ModelError::Feature("blooms")));
            }
            #[cfg(not(feature = "shapes"))]
            Request::Text(_) => {
                return Err(in_model("the text".as_ref())(crate::ModelError::Feature("shapes")));
            }
            #[cfg(not(feature = "shapes"))]
            Request::Logo(request) => {
                return Err(in_model(&request.path)(crate::ModelError::Feature("shapes")));
            }
        };
        let [warnings, clips] = [&mut self.warnings, &mut self.clips].map(std::mem::take);
        Ok((
            asset,
            Reading { request: request.clone(), warnings, clips, files: std::mem::take(&mut self.files) },
        ))
    }

    pub fn text_file(&mut self, path: &Path) -> Result<String, Error> {
        decode_text(&self.file(path, MAX_SCENE_BYTES as u64)?)
            .map_err(|cause| Error::Read { path: path.into(), cause })
    }

    fn model(&mut self, request: &ModelRequest) -> Result<Model, Error> {
        let (path, name) = (&request.path, request.path.to_string_lossy());
        let mut loaded = match self.loader.mesh.as_deref().filter(|_| name == MESH_NAME) {
            Some(mesh) => Loaded { model: mesh.clone(), clips: Vec::new(), warnings: Vec::new() },
            None => {
                if self.loader.files.is_none() {
                    survey_model(path)?;
                }
                let (pose, bytes) = (
                    Pose { clip: request.clip.clone(), time: request.time },
                    self.file(path, MAX_FILE_BYTES).map_err(with_plant_hint)?,
                );
                let folder = SideFolder::of(path, &self.assets);
                read_model(&name, &bytes, &pose, &mut self.side_files(path, folder))
                    .map_err(in_model(path))?
            }
        };
        find_subject(&mut loaded, &name, request.keep_all);
        self.warn(&name, &loaded.warnings);
        self.clips = loaded.clips;
        Ok(loaded.model)
    }

    fn file(&mut self, path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
        let read = match &self.loader.files {
            Some(files) => files.read(path, limit),
            None => {
                self.note(path.into());
                read_limited(path, limit)
            }
        };
        read.map_err(|cause| Error::Read { path: path.into(), cause })
    }

    /// Whatever the caller gave in memory, a model may read.
    fn side_files(
        &mut self,
        model: &Path,
        mut folder: SideFolder,
    ) -> impl FnMut(&str) -> io::Result<Vec<u8>> {
        move |name| {
            if let Some(files) = &self.loader.files {
                return files.read(&model.with_file_name(name), MAX_FILE_BYTES);
            }
            let file = folder.locate(name);
            self.note(file.clone());
            read_limited(&folder.admit(&file)?, MAX_FILE_BYTES)
        }
    }

    fn note(&mut self, file: PathBuf) {
        let stamp = stamp(&file);
        self.files.push((file, stamp));
    }

    fn warn(&mut self, name: &str, warnings: &[String]) {
        self.warnings.extend(warnings.iter().map(|warning| format!("{name}: {warning}")));
    }
}

/// A missing model with no suffix was probably meant to be a built-in plant.
fn with_plant_hint(error: Error) -> Error {
    match error {
        Error::Read { path, cause }
            if cause.kind() == io::ErrorKind::NotFound && path.extension().is_none() =>
        {
            let hint = match nearest_plant(&path.file_name().unwrap_or_default().to_string_lossy()) {
                Some(name) => format!("did you mean \"{name}\"?"),
                None => "`rinpa plants` lists them".into(),
            };
            let cause =
                io::Error::new(cause.kind(), format!("there is no such file or built-in plant; {hint}"));
            Error::Read { path, cause }
        }
        other => other,
    }
}

fn in_model(path: &Path) -> impl Fn(crate::ModelError) -> Error {
    |cause| Error::Model { path: path.into(), cause }
}
