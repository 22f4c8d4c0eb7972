//! Finds a bloom's other files from the name of one.

use std::io;
use std::path::Path;

use super::texels::Texels;
use super::{JSON_ENDINGS, within};
use crate::ModelError;
use crate::blooms::unfit;
use crate::error::Result;
use crate::side_files::{SideFile, SideFiles, portable_path};

pub struct Files<'a> {
    /// What its files' names start with.
    pub name: String,
    /// Whether one of its files has its suffix in upper case, as the others then may.
    is_upper_case: bool,
    side_files: SideFiles<'a>,
}

/// A path that a JSON file gives, if it does.
pub fn named(path: &Option<String>) -> Vec<String> {
    path.iter().map(|path| portable_path(path)).filter(|path| !path.is_empty()).collect()
}

impl<'a> Files<'a> {
    pub fn new(path: &Path, bytes: usize, side_file: SideFile<'a>) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut endings = JSON_ENDINGS.iter().chain(&["_mesh", "_vat"]);
        let name = endings.find_map(|ending| stem.strip_suffix(ending)).unwrap_or(&stem).to_owned();
        let is_upper_case = path.extension().is_some_and(|suffix| suffix != suffix.to_ascii_lowercase());
        Self { name, is_upper_case, side_files: SideFiles::new(side_file, bytes) }
    }

    /// A file that a glTF file names.
    pub fn beside(&mut self, path: &str) -> io::Result<Vec<u8>> {
        self.side_files.fetch(path).map_err(|error| match error {
            ModelError::SideFile { cause, .. } => cause,
            error => io::Error::other(error.to_string()),
        })
    }

    /// Every way to put the name together, likeliest first.
    pub fn paths(&self, folders: &[&str], endings: &[&str], suffixes: &[&str]) -> Vec<String> {
        let mut paths = Vec::new();
        for folder in folders {
            for ending in endings {
                paths.extend(suffixes.iter().map(|suffix| format!("{folder}{}{ending}.{suffix}", self.name)));
            }
        }
        paths
    }

    /// For a file that need not be there. Each guess is a request on the web, so it makes few.
    pub fn look_for(&mut self, paths: &[String]) -> Result<Option<(String, Vec<u8>)>> {
        self.first_of(paths, self.is_upper_case)
    }

    /// `what` begins the message if none is there.
    pub fn require(&mut self, paths: &[String], what: &str) -> Result<(String, Vec<u8>)> {
        let found = self.first_of(paths, true)?.ok_or_else(|| {
            let near = paths.iter().filter(|path| !path.starts_with("../"));
            let mut near: Vec<_> = near.map(|path| format!("\"{path}\"")).collect();
            near.dedup();
            unfit!("{what} is missing: there is no {} beside it", near.join(" or "))
        })?;
        self.is_upper_case |= !paths.contains(&found.0);
        Ok(found)
    }

    fn first_of(&mut self, paths: &[String], in_either_case: bool) -> Result<Option<(String, Vec<u8>)>> {
        let split = paths.iter().filter(|_| in_either_case).filter_map(|path| path.rsplit_once('.'));
        let upper = split.map(|(stem, suffix)| format!("{stem}.{}", suffix.to_uppercase()));
        for path in paths.iter().cloned().chain(upper) {
            match self.side_files.fetch(&path) {
                Ok(bytes) => return Ok(Some((path, bytes))),
                Err(ModelError::SideFile { cause, .. })
                    if cause.kind() != io::ErrorKind::PermissionDenied => {}
                Err(error) => return Err(error),
            }
        }
        Ok(None)
    }

    pub(super) fn texture(&mut self, paths: &[String], what: &str) -> Result<Texels> {
        let (path, bytes) = self.require(paths, what)?;
        Texels::decode(&path, &bytes).map_err(within(&path))
    }

    pub(super) fn texture_if_any(&mut self, paths: &[String]) -> Result<Option<Texels>> {
        let found = self.look_for(paths)?;
        found.map(|(path, bytes)| Texels::decode(&path, &bytes).map_err(within(&path))).transpose()
    }
}
