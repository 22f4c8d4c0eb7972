//! What a scene needs from outside. Core opens no files, so whoever grows a scene answers its requests.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::bloom::{Bloom, BloomRequest};
use crate::model::Model;
use crate::scene::{ModelSource, Scene};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Request {
    /// Answered with an [`Asset::Model`].
    Model(ModelRequest),
    /// Answered with an [`Asset::Bloom`].
    Bloom(BloomRequest),
}

/// A model file, and the pose to read it in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ModelRequest {
    pub path: PathBuf,
    pub clip: Option<String>,
    pub time: f32,
}

/// The answer to a [`Request`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Asset {
    Model(Model),
    Bloom(Box<Bloom>),
}

impl Request {
    /// Everything that growing a scene will ask for, for a caller that must fetch it first.
    pub fn all_of(scene: &Scene) -> impl Iterator<Item = Self> {
        let hosts = scene.hosts().filter_map(|host| host.request());
        let props = scene.props.iter().filter(|prop| prop.enabled).filter_map(|prop| Self::of(&prop.model));
        hosts.chain(props).chain(BloomRequest::all_of(scene).map(Self::Bloom))
    }

    /// A model as its file has it. `None` for a built-in one.
    pub(crate) fn of(source: &ModelSource) -> Option<Self> {
        let ModelSource::File(path) = source else { return None };
        Some(Self::Model(ModelRequest { path: path.clone(), clip: None, time: 0.0 }))
    }
}
