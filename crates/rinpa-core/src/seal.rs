//! The seal: a few characters, stretched to fill a square as a carver would.

use glam::UVec2;

use crate::model::Model;
use crate::scene::{HostSettings, MountSettings};
use crate::{Extrusion, Request};

#[derive(Clone, Debug, PartialEq)]
pub struct Seal {
    /// How much of each texel its characters cover, in rows from the top.
    pub mask: Vec<u8>,
}

impl Seal {
    pub const SIDE: u32 = 192;

    pub(crate) fn carve(letters: &Model) -> Self {
        Self { mask: letters.silhouette(UVec2::splat(Self::SIDE)) }
    }

    /// `None` for a mount with no seal. Three or four characters take two lines.
    pub(crate) fn request(mount: &MountSettings) -> Option<Request> {
        let characters = Some(characters(mount.seal.as_deref()?)).filter(|all| !all.is_empty())?;
        let lines: Vec<_> = characters.chunks(2).map(<[String]>::concat).collect();
        let words = HostSettings {
            text: Some(lines.join("\n")),
            font: mount.font.clone(),
            line_spacing: if lines.iter().all(|line| line.is_ascii()) { 0.86 } else { 1.0 },
            ..HostSettings::default()
        };
        let mut request = words.request()?;
        if let Request::Text(text) = &mut request {
            text.extrusion = Extrusion { depth: None, bevel: 0.0 };
        }
        Some(request)
    }
}

/// Each with any accents that follow it. Spaces and the stops between initials are left out.
pub(crate) fn characters(text: &str) -> Vec<String> {
    let mut all = Vec::<String>::new();
    for letter in text.chars().filter(|&letter| !letter.is_whitespace() && letter != '.') {
        match all.last_mut().filter(|_| matches!(letter, '\u{300}'..='\u{36f}' | '\u{3099}' | '\u{309a}')) {
            Some(last) => last.push(letter),
            None => all.push(letter.into()),
        }
    }
    all
}
