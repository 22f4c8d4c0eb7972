//! An artist's bloom, as a scene names it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::scene::Scene;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BloomRequest {
    pub path: PathBuf,
}

impl BloomRequest {
    pub(crate) fn all_of(_scene: &Scene) -> impl Iterator<Item = Self> {
        std::iter::empty()
    }
}
