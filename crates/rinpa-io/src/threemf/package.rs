//! The ZIP archive round a 3MF file's parts.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use percent_encoding::percent_decode_str;
use zip::ZipArchive;

use super::xml::for_each_element;
use crate::error::{Result, check_limit, damaged};
use crate::limits::{MAX_SIDE_FILES, MAX_UNPACKED_BYTES, short_name};

pub struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    index_of_name: HashMap<String, usize>,
    unpacked: u64,
}

/// Names of parts are the same in any case, escaped or not, with or without the slash that starts them.
pub fn part_name(written: &str) -> String {
    percent_decode_str(written).decode_utf8_lossy().replace('\\', "/").trim_start_matches('/').to_lowercase()
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let archive = ZipArchive::new(Cursor::new(bytes))
            .map_err(|_| damaged!("it is truncated, or not 3MF: it is no ZIP archive"))?;
        check_limit(archive.len() as u64, MAX_SIDE_FILES, "parts")?;
        let names = (0..archive.len())
            .filter_map(|index| Some((part_name(&archive.name_for_index(index)?.ok()?), index)));
        Ok(Self { index_of_name: names.collect(), archive, unpacked: 0 })
    }

    /// The part that holds the build.
    pub fn root(&mut self) -> Result<String> {
        let mut root = None;
        for_each_element(&self.read("_rels/.rels")?, |element| {
            if element.text("Type").is_some_and(|kind| kind.ends_with("/3dmodel")) {
                root = element.text("Target").map(|target| part_name(&target));
            }
            Ok(())
        })?;
        root.ok_or_else(|| damaged!("it names no 3D model part"))
    }

    pub fn read(&mut self, name: &str) -> Result<Vec<u8>> {
        let unreadable = || damaged!("its part \"{}\" is missing, or cannot be unpacked", short_name(name));
        let &index = self.index_of_name.get(name).ok_or_else(unreadable)?;
        let part = self.archive.by_index(index).map_err(|_| unreadable())?;
        let (size, mut bytes) = (part.size(), Vec::new());
        self.unpacked = self.unpacked.saturating_add(size);
        check_limit(self.unpacked, MAX_UNPACKED_BYTES, "unpacked bytes")?;
        // Reading to its end has the checksum checked.
        let read = part.take(size + 1).read_to_end(&mut bytes);
        read.ok().filter(|&length| length as u64 == size).map(|_| bytes).ok_or_else(unreadable)
    }
}
