//! An artist's bloom, as a scene names it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::scene::{Axis, Scene, SpeciesSettings};

/// A bloom's file, and how to read it. The fields are those of [`SpeciesSettings`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BloomRequest {
    pub path: PathBuf,
    pub clip: Option<String>,
    pub span: Option<[f32; 2]>,
    pub up: Axis,
}

impl BloomRequest {
    /// A file with nothing said about it.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), clip: None, span: None, up: Axis::Y }
    }

    /// `None` for a species that is baked from its numbers.
    pub(crate) fn of(species: &SpeciesSettings) -> Option<Self> {
        Some(Self {
            path: species.bloom.clone()?,
            clip: species.clip.clone(),
            span: species.span,
            up: species.up,
        })
    }

    /// Each once, however many species share it.
    pub(crate) fn all_of(scene: &Scene) -> impl Iterator<Item = Self> {
        let in_field = scene.flowers().into_iter().flat_map(|flowers| flowers.growing());
        let on_vines = scene.vines().filter(|_| scene.hosts().next().is_some()).map(|vines| &vines.species);
        let mut requests = Vec::new();
        for request in in_field.map(|(_, species)| species).chain(on_vines).filter_map(Self::of) {
            if !requests.contains(&request) {
                requests.push(request);
            }
        }
        requests.into_iter()
    }
}
