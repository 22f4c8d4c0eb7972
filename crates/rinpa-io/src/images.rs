//! Gathers a model's texture images. One that cannot be read is left out with a warning.

use std::collections::{BTreeSet, HashMap};

use rinpa_core::model::Image;

use crate::error::{Result, excuse};
use crate::picture::decode_texture;
use crate::side_files::SideFiles;

/// A texture as its file stores it.
#[derive(Clone, Debug)]
pub struct EncodedImage {
    /// What to call it in a warning.
    pub label: String,
    pub bytes: Vec<u8>,
}

/// Takes the pixels used so far, and adds the image's.
type Decode = fn(&[u8], &mut u64) -> Result<Image>;

/// The default keeps images encoded, and lists a white pixel for each.
#[derive(Default)]
pub struct Images {
    pub list: Vec<Image>,
    pub encoded: Vec<EncodedImage>,
    /// A pointer, so that a program which never sets it leaves the decoders out.
    decode: Option<Decode>,
    slot_of_path: HashMap<String, Option<usize>>,
    pixels: u64,
}

impl Images {
    pub fn decoded() -> Self {
        Self { decode: Some(decode_texture), ..Self::default() }
    }

    /// Returns the image's index in [`Self::list`].
    pub fn add(
        &mut self,
        label: &str,
        bytes: Result<impl AsRef<[u8]>>,
        warnings: &mut BTreeSet<String>,
    ) -> Result<Option<usize>> {
        let image = bytes.and_then(|bytes| match self.decode {
            Some(decode) => decode(bytes.as_ref(), &mut self.pixels),
            None => {
                self.encoded.push(EncodedImage { label: label.into(), bytes: bytes.as_ref().into() });
                Ok(Image { width: 1, height: 1, rgba: vec![u8::MAX; 4] })
            }
        });
        match image {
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
