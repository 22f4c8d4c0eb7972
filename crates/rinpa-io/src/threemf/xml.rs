//! Streams XML elements, since a tree of a million vertices would take many times the memory of their mesh.

use std::borrow::Cow;
use std::str::FromStr;

use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::error::{Result, damaged};
use crate::limits::short_name;
use crate::text::decode;

/// Names of elements and attributes are taken without their prefixes.
pub struct Element<'a>(BytesStart<'a>);

pub fn for_each_element(bytes: &[u8], mut visit: impl FnMut(&Element) -> Result<()>) -> Result<()> {
    let text = decode(bytes);
    let (mut reader, mut depth) = (Reader::from_str(&text), 0i64);
    loop {
        match reader
            .read_event()
            .map_err(|error| damaged!("in its XML, {}", short_name(&error.to_string())))?
        {
            Event::Start(start) => {
                depth += 1;
                visit(&Element(start))?;
            }
            Event::Empty(start) => visit(&Element(start))?,
            Event::End(_) => depth -= 1,
            Event::Eof if depth > 0 => return Err(crate::ModelError::Truncated),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

impl Element<'_> {
    pub fn name(&self) -> &[u8] {
        self.0.local_name().into_inner()
    }

    fn attribute(&self, name: &str) -> Option<Attribute<'_>> {
        let mut attributes = self.0.attributes();
        attributes.with_checks(false);
        attributes
            .map_while(|found| found.ok())
            .find(|found| found.key.local_name().as_ref() == name.as_bytes())
    }

    pub fn text(&self, name: &str) -> Option<Cow<'_, str>> {
        self.attribute(name)?.normalized_value(XmlVersion::Implicit1_0).ok()
    }

    pub fn optional<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let parse = |text: Cow<str>| {
            text.trim()
                .parse()
                .map_err(|_| damaged!("{:?} is not a number that `{name}` can have", short_name(&text)))
        };
        self.text(name).map(parse).transpose()
    }

    pub fn required<T: FromStr>(&self, name: &str) -> Result<T> {
        self.optional(name)?
            .ok_or_else(|| damaged!("a <{}> has no `{name}`", String::from_utf8_lossy(self.name())))
    }
}
