//! Artists' blooms.

use rinpa_core::bloom::{Bloom, BloomRequest};

use crate::ModelError;

/// A bloom, and what was left out of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LoadedBloom {
    pub bloom: Bloom,
    pub warnings: Vec<String>,
}

/// `bytes` are those of the request's file. `side_file` gets paths relative to its folder.
pub fn read_bloom(
    _request: &BloomRequest,
    _bytes: &[u8],
    _side_file: &mut dyn FnMut(&str) -> std::io::Result<Vec<u8>>,
) -> Result<LoadedBloom, ModelError> {
    Err(ModelError::UnknownFormat)
}
