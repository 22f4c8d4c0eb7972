//! Reads the text at the start of a PLY file, which lays out the rest.

use super::values::{Encoding, Scalar};
use crate::ModelError;
use crate::error::{Result, damaged};
use crate::limits::short_name;
use crate::side_files::portable_path;
use crate::text::first_word;

pub struct Header {
    pub encoding: Encoding,
    pub elements: Vec<Element>,
    pub texture_paths: Vec<String>,
}

pub struct Element {
    pub name: String,
    /// As claimed, so nothing may be allocated from it.
    pub count: u64,
    pub properties: Vec<Property>,
}

pub struct Property {
    pub name: String,
    pub scalar: Scalar,
    /// The type of a list's length.
    pub length: Option<Scalar>,
}

impl Header {
    /// Whether its points are Gaussians, as 3DGS and SuperSplat write them.
    pub fn holds_splats(&self) -> bool {
        self.elements
            .iter()
            .any(|element| element.find(&["f_dc_0", "rot_0", "packed_rotation"], false).is_some())
            && self.rows("face") == 0
    }

    /// How many rows the elements of this name claim.
    pub fn rows(&self, name: &str) -> u64 {
        let named = self.elements.iter().filter(|element| element.name == name);
        named.fold(0, |rows, element| rows.saturating_add(element.count))
    }
}

impl Element {
    /// The index of the first property that has one of these names.
    pub fn find(&self, names: &[&str], is_list: bool) -> Option<usize> {
        self.properties
            .iter()
            .position(|property| names.contains(&&*property.name) && property.length.is_some() == is_list)
    }

    /// One single-valued property for each set of names.
    pub fn find_all<const N: usize>(&self, names: [&[&str]; N]) -> Option<[usize; N]> {
        names.iter().map(|names| self.find(names, false)).collect::<Option<Vec<_>>>()?.try_into().ok()
    }
}

/// The header, and the bytes after it.
pub fn split(bytes: &[u8]) -> Result<(Header, &[u8])> {
    let mut body = bytes.trim_ascii_start();
    if !body.get(..3).is_some_and(|magic| magic.eq_ignore_ascii_case(b"ply")) {
        return Err(damaged!("it does not start with \"ply\""));
    }
    let line_end = if body.get(3) == Some(&b'\r') && body.get(4) != Some(&b'\n') { b'\r' } else { b'\n' };
    let (mut encoding, mut elements, mut texture_paths) = (None, Vec::<Element>::new(), Vec::new());
    loop {
        let end = body.iter().position(|&byte| byte == line_end).ok_or(ModelError::Truncated)?;
        let line = String::from_utf8_lossy(body[..end].trim_ascii());
        body = &body[end + 1..];
        let unreadable = || damaged!("the header line {:?} cannot be read", short_name(&line));
        let scalar = |name| Scalar::named(name).ok_or_else(unreadable);
        let mut add_property = |name: &str, scalar, length| {
            let property = Property { name: name.to_ascii_lowercase(), scalar, length };
            elements.last_mut().map(|element| element.properties.push(property)).ok_or_else(unreadable)
        };
        match *line.split_ascii_whitespace().take(5).collect::<Vec<_>>() {
            ["format", name, ..] => encoding = Some(Encoding::named(name).ok_or_else(unreadable)?),
            ["property", "list", length, item, name] => {
                add_property(name, scalar(item)?, Some(scalar(length)?))?
            }
            ["property", kind, name, ..] => add_property(name, scalar(kind)?, None)?,
            ["element", name, count] => elements.push(Element {
                name: short_name(name).to_ascii_lowercase(),
                count: count.parse().map_err(|_| unreadable())?,
                properties: Vec::new(),
            }),
            ["element" | "property", ..] => return Err(unreadable()),
            ["comment", kind, _, ..] if kind.eq_ignore_ascii_case("TextureFile") => {
                texture_paths.push(portable_path(first_word(first_word(&line).1).1));
            }
            ["end_header"] => {
                let encoding = encoding.ok_or_else(|| damaged!("its header has no format line"))?;
                return Ok((Header { encoding, elements, texture_paths }, body));
            }
            _ => {}
        }
    }
}
