//! Gathers a model's texture images. One that cannot be read is left out with a warning.

use std::collections::{BTreeSet, HashMap};

use rinpa_core::model::Image;

use crate::error::{Result, excuse};
use crate::picture::decode_texture;
use crate::side_files::SideFiles;

#[derive(Default)]
pub struct Images {
    pub list: Vec<Image>,
    slot_of_path: HashMap<String, Option<usize>>,
    pixels: u64,
}

impl Images {
    /// Returns the image's index in [`Self::list`].
    pub fn add(
        &mut self,
        label: &str,
        bytes: Result<impl AsRef<[u8]>>,
        warnings: &mut BTreeSet<String>,
    ) -> Result<Option<usize>> {
        match bytes.and_then(|bytes| decode_texture(bytes.as_ref(), &mut self.pixels)) {
            Ok(image) => {
                self.list.push(image);
                Ok(Some(self.list.len() - 1))
            }
            Err(error) => {
                warnings.insert(format!("texture {label} is left out: {}", excuse(error)?));
                Ok(None)
            }
        }
    }

    /// Reads each path once.
    pub fn add_file(
        &mut self,
        path: &str,
        side_files: &mut SideFiles,
        warnings: &mut BTreeSet<String>,
    ) -> Result<Option<usize>> {
        if let Some(&slot) = self.slot_of_path.get(path) {
            return Ok(slot);
        }
        let slot = self.add(&format!("\"{path}\""), side_files.fetch(path), warnings)?;
        self.slot_of_path.insert(path.into(), slot);
        Ok(slot)
    }
}
