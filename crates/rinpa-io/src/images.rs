//! Gathers a model's texture images, still encoded. One that cannot be found is left out with a warning.

use std::collections::{BTreeSet, HashMap};

use rinpa_core::model::Image;

use crate::ModelError;
use crate::error::{Result, excuse};
use crate::side_files::SideFiles;

pub const KTX2_MARK: &[u8] = b"\xabKTX 20\xbb\r\n\x1a\n";

/// A texture as its file stores it.
#[derive(Clone, Debug)]
pub struct EncodedImage {
    /// What to call it in a warning.
    pub label: String,
    pub bytes: Vec<u8>,
}

impl EncodedImage {
    /// Whether it is KTX2, which browsers cannot decode and `read_ktx2` can.
    pub fn is_ktx2(&self) -> bool {
        self.bytes.starts_with(KTX2_MARK)
    }
}

#[derive(Default)]
pub struct Images {
    /// A white pixel for each of [`Self::encoded`].
    pub list: Vec<Image>,
    pub encoded: Vec<EncodedImage>,
    slot_of_path: HashMap<String, Option<usize>>,
}

impl Images {
    /// Returns the image's index in [`Self::list`].
    pub fn add(
        &mut self,
        label: String,
        bytes: Result<Vec<u8>>,
        warnings: &mut BTreeSet<String>,
    ) -> Result<Option<usize>> {
        match bytes {
            Ok(bytes) => {
                self.encoded.push(EncodedImage { label, bytes });
                self.list.push(Image { width: 1, height: 1, rgba: vec![u8::MAX; 4] });
                Ok(Some(self.list.len() - 1))
            }
            Err(error) => {
                warnings.insert(left_out(&label, error)?);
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
        let slot = self.add(format!("\"{path}\""), side_files.fetch(path), warnings)?;
        self.slot_of_path.insert(path.into(), slot);
        Ok(slot)
    }
}

/// The warning for a texture that cannot be used, unless the cause is a limit.
pub fn left_out(label: &str, error: ModelError) -> Result<String> {
    Ok(format!("texture {label} is left out: {}", excuse(error)?))
}
