//! Gathers a model's texture images, still encoded. One that cannot be found is left out with a warning.

use std::collections::{BTreeSet, HashMap};

use rinpa_core::model::Image;

use crate::ModelError;
use crate::error::{Result, excuse};
use crate::side_files::SideFiles;

pub const KTX2_MARK: &[u8] = b"\xabKTX 20\xbb\r\n\x1a\n";

/// A texture as its file stores it.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct EncodedImage {
    /// What to call it in a warning.
    pub label: String,
    pub bytes: Vec<u8>,
    /// A second picture, to take the alpha from.
    pub opacity: Option<Box<Self>>,
}

impl EncodedImage {
    /// Whether it is KTX2, which browsers cannot decode and `read_ktx2` can.
    pub fn is_ktx2(&self) -> bool {
        self.bytes.starts_with(KTX2_MARK)
    }

    /// Whether it is something else that they cannot, and that `read_image` can.
    pub fn is_beyond_browsers(&self) -> bool {
        self.opacity.is_some()
            || self.is_tga()
            || self.bytes.starts_with(b"II*\0")
            || self.bytes.starts_with(b"MM\0*")
    }

    /// TGA has no mark, so only its name can tell.
    pub(crate) fn is_tga(&self) -> bool {
        self.label.to_ascii_lowercase().ends_with(".tga\"")
    }
}

#[derive(Default)]
pub struct Images {
    /// A white pixel for each of [`Self::encoded`].
    pub list: Vec<Image>,
    pub encoded: Vec<EncodedImage>,
    /// By the paths of the colour and of the opacity.
    slot_of_paths: HashMap<(String, Option<String>), Option<usize>>,
}

/// Finds the bytes of the picture that a model names.
pub type Fetch<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<u8>>;

impl Images {
    /// Returns the image's index in [`Self::list`].
    pub fn add(
        &mut self,
        label: String,
        bytes: Result<Vec<u8>>,
        warnings: &mut BTreeSet<String>,
    ) -> Result<Option<usize>> {
        Ok(found(label, bytes, warnings)?.map(|image| self.push(image)))
    }

    /// Reads each path once.
    pub fn add_file(
        &mut self,
        path: &str,
        side_files: &mut SideFiles,
        warnings: &mut BTreeSet<String>,
    ) -> Result<Option<usize>> {
        self.add_named(Some(path), None, &mut |path| side_files.find_picture(path), warnings)
    }

    /// One image from a colour map, an opacity map, or both.
    pub fn add_named(
        &mut self,
        color: Option<&str>,
        opacity: Option<&str>,
        fetch: Fetch,
        warnings: &mut BTreeSet<String>,
    ) -> Result<Option<usize>> {
        let opacity = opacity.filter(|&opacity| Some(opacity) != color);
        let paths = (color.unwrap_or_default().to_owned(), opacity.map(String::from));
        if let Some(&slot) = self.slot_of_paths.get(&paths) {
            return Ok(slot);
        }
        let mut read = |path: Option<&str>| match path {
            Some(path) => found(format!("\"{path}\""), fetch(path), warnings),
            None => Ok(None),
        };
        let image = match (read(color)?, read(opacity)?.map(Box::new)) {
            (Some(color), opacity) => Some(EncodedImage { opacity, ..color }),
            (None, Some(opacity)) => {
                Some(EncodedImage { label: opacity.label.clone(), bytes: Vec::new(), opacity: Some(opacity) })
            }
            (None, None) => None,
        };
        let slot = image.map(|image| self.push(image));
        self.slot_of_paths.insert(paths, slot);
        Ok(slot)
    }

    fn push(&mut self, image: EncodedImage) -> usize {
        self.encoded.push(image);
        self.list.push(Image { width: 1, height: 1, rgba: vec![u8::MAX; 4] });
        self.list.len() - 1
    }
}

fn found(
    label: String,
    bytes: Result<Vec<u8>>,
    warnings: &mut BTreeSet<String>,
) -> Result<Option<EncodedImage>> {
    match bytes {
        Ok(bytes) => Ok(Some(EncodedImage { label, bytes, opacity: None })),
        Err(error) => {
            warnings.insert(left_out(&label, error)?);
            Ok(None)
        }
    }
}

/// The warning for a texture that cannot be used, unless the cause is a limit.
pub fn left_out(label: &str, error: ModelError) -> Result<String> {
    Ok(format!("texture {label} is left out: {}", excuse(error)?))
}
