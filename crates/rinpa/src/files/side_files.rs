//! Where a model's side files may come from. A model is somebody else's words, and what it reads ends up in exports.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Component, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

const PICTURE_SUFFIXES: [&str; 11] =
    ["avif", "bmp", "exr", "jpeg", "jpg", "ktx2", "png", "tga", "tif", "tiff", "webp"];

/// One model's folder.
pub(crate) struct SideFolder<'a> {
    folder: &'a Path,
    /// The further folders that the user has allowed.
    assets: Vec<PathBuf>,
    /// For each folder that has been listed, its entries by their folded names.
    listings: HashMap<PathBuf, HashMap<String, OsString>>,
}

impl<'a> SideFolder<'a> {
    pub fn of(model: &'a Path, assets: &[PathBuf]) -> Self {
        Self {
            folder: model.parent().unwrap_or(Path::new("")),
            assets: assets.into(),
            listings: HashMap::new(),
        }
    }

    /// Houdini spreads a bloom over three sibling folders, which then count as one.
    #[cfg(feature = "blooms")]
    pub fn of_bloom(bloom: &'a Path, assets: &[PathBuf]) -> Self {
        const HOUDINI: [&str; 3] = ["geo", "data", "tex"];
        let mut folder = Self::of(bloom, assets);
        if let Ok(own) = Path::new(".").join(folder.folder).canonicalize()
            && HOUDINI.iter().any(|name| own.ends_with(name))
        {
            folder.assets.extend(
                HOUDINI
                    .map(|name| own.with_file_name(name))
                    .into_iter()
                    .filter(|sibling| !sibling.is_symlink()),
            );
        }
        folder
    }

    /// The file that a model means. Windows and macOS ignore the case and the Unicode form of names, so
    /// models made there often get them wrong.
    pub fn locate(&mut self, name: &str) -> PathBuf {
        let mut path = self.folder.to_owned();
        for step in Path::new(name).components() {
            let found = match step {
                Component::Normal(wanted) if !path.join(wanted).exists() => self.entry_like(&path, wanted),
                _ => None,
            };
            path.push(found.as_deref().unwrap_or(step.as_os_str()));
        }
        path
    }

    fn entry_like(&mut self, folder: &Path, wanted: &OsStr) -> Option<OsString> {
        let listing = self.listings.entry(folder.into()).or_insert_with(|| {
            let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
            let mut names: Vec<_> = entries.map(|entry| entry.file_name()).collect();
            names.sort();
            names.into_iter().map(|name| (folded(&name), name)).collect()
        });
        listing.get(&folded(wanted)).cloned()
    }

    /// The same file with its links resolved, if the model may read it.
    pub fn admit(&self, file: &Path) -> io::Result<PathBuf> {
        let (file, own) = (file.canonicalize()?, Path::new(".").join(self.folder).canonicalize()?);
        let is_picture = PICTURE_SUFFIXES
            .iter()
            .any(|suffix| file.extension().is_some_and(|own| own.eq_ignore_ascii_case(suffix)));
        let sibling = own.parent().and_then(|parent| file.strip_prefix(parent).ok()?.iter().next());
        let is_allowed = file.starts_with(&own)
            || (is_picture && sibling.is_some_and(|name| name.eq_ignore_ascii_case("textures")))
            || self
                .assets
                .iter()
                .any(|folder| folder.canonicalize().is_ok_and(|folder| file.starts_with(folder)));
        if is_allowed {
            return Ok(file);
        }
        let folder = file.parent().unwrap_or(&file).display();
        let remedy = format!(
            "it is outside the model's folder; if you trust the model, allow it with --assets \"{folder}\", or a scene's `assets`"
        );
        Err(io::Error::new(io::ErrorKind::PermissionDenied, remedy))
    }
}

pub(super) fn folded(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase().nfc().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_bloom_in_one_of_houdinis_folders_reads_the_others() {
        let root = tempfile::tempdir().unwrap();
        for name in ["geo", "tex", "mine"] {
            std::fs::create_dir(root.path().join(name)).unwrap();
        }
        let [in_geo, elsewhere, texture] =
            ["geo/a.glb", "mine/a.glb", "tex/a_pos.exr"].map(|name| root.path().join(name));
        std::fs::write(&texture, "").unwrap();
        let folders = [
            SideFolder::of_bloom(&in_geo, &[]),
            SideFolder::of_bloom(&elsewhere, &[]),
            SideFolder::of(&in_geo, &[]),
        ];
        assert_eq!(folders.map(|folder| folder.admit(&texture).is_ok()), [true, false, false]);
    }
}
