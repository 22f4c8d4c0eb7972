//! Fetches the files that a model names, and keeps count of their size.

use crate::ModelError;
use crate::error::{Result, check_limit};
use crate::limits::{MAX_FILE_BYTES, MAX_SIDE_FILES};

pub type SideFile<'a> = &'a mut dyn FnMut(&str) -> std::io::Result<Vec<u8>>;

pub struct SideFiles<'a> {
    read: SideFile<'a>,
    /// The size of the model's file and of the side files fetched so far.
    pub bytes_read: u64,
    count: u64,
}

impl<'a> SideFiles<'a> {
    pub fn new(read: SideFile<'a>, file_bytes: usize) -> Self {
        Self { read, bytes_read: file_bytes as u64, count: 0 }
    }

    pub fn fetch(&mut self, path: &str) -> Result<Vec<u8>> {
        self.first_of(path, &[])
    }

    /// Models are zipped and moved, so a picture is also sought beside the model and in the usual folders.
    pub fn find_picture(&mut self, path: &str) -> Result<Vec<u8>> {
        let name = path.rsplit('/').next().unwrap_or_default();
        self.first_of(path, &["", "textures/", "../textures/"].map(|folder| format!("{folder}{name}")))
    }

    fn first_of(&mut self, path: &str, others: &[String]) -> Result<Vec<u8>> {
        if !is_relative(path) {
            return Err(ModelError::ForeignUri(path.into()));
        }
        self.count += 1;
        check_limit(self.count, MAX_SIDE_FILES, "side files")?;
        let bytes = (self.read)(path).or_else(|cause| {
            let mut others = others.iter().filter(|&other| other != path && is_relative(other));
            let found = others.find_map(|other| (self.read)(other).ok());
            found.ok_or_else(|| ModelError::SideFile { path: path.into(), cause })
        })?;
        self.bytes_read += bytes.len() as u64;
        check_limit(self.bytes_read, MAX_FILE_BYTES, "bytes")?;
        Ok(bytes)
    }
}

/// Whether the path has no scheme, drive or root.
fn is_relative(path: &str) -> bool {
    // Whatever takes it as an address would skip spaces and control characters before a root.
    let path = path.trim_start_matches(|letter| letter <= ' ');
    path.split(['/', '\\']).next().is_some_and(|first| !first.is_empty() && !first.contains(':'))
}

/// Tidies a path from an OBJ, MTL, PLY or FBX file. Exporters often write where a file was on their own
/// machine, so only the last part of an absolute path is kept.
pub fn portable_path(written: &str) -> String {
    let path = written.trim().trim_matches('"').replace('\\', "/");
    if is_relative(&path) { path } else { path.rsplit('/').next().unwrap_or_default().into() }
}
