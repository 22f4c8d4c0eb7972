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
    /// It is a leaf, which is given its unfolding: it starts at the origin, is 1 long along +y, and faces +z.
    pub is_leaf: bool,
}

impl BloomRequest {
    /// A file with nothing said about it.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), clip: None, span: None, up: Axis::Y, is_leaf: false }
    }

    /// `None` for a species that is baked from its numbers.
    pub(crate) fn of(species: &SpeciesSettings) -> Option<Self> {
        Some(Self {
            path: species.bloom.clone()?,
            clip: species.clip.clone(),
            span: species.span,
            up: species.up,
            is_leaf: false,
        })
    }

    pub(crate) fn leaf_of(species: &SpeciesSettings) -> Option<Self> {
        Some(Self { is_leaf: true, ..Self::new(species.leaf.clone()?) })
    }

    /// Each once, however many species share it.
    pub(crate) fn all_of(scene: &Scene) -> impl Iterator<Item = Self> {
        let in_field = scene.flowers().into_iter().flat_map(|flowers| flowers.growing());
        let on_vines = scene.vines().filter(|_| scene.hosts().next().is_some()).map(|vines| &vines.species);
        let mut requests = Vec::new();
        let species = in_field.map(|(_, species)| species).chain(on_vines);
        for request in species.flat_map(|species| [Self::of(species), Self::leaf_of(species)]).flatten() {
            if !requests.contains(&request) {
                requests.push(request);
            }
        }
        requests.into_iter()
    }
}
