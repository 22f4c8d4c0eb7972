//! A line of words as a mask, to label a picture with.

use glam::UVec2;
use rinpa_core::Asset;
use rinpa_core::scene::HostSettings;

use super::Reader;
use crate::{Error, Loader};

pub struct Lettering {
    pub width: u32,
    /// The rows above the line that the letters stand on.
    pub baseline: u32,
    /// How much of each pixel is covered, in rows from the top.
    pub mask: Vec<u8>,
}

/// In the usual serif font, with `em` pixels to its size.
pub fn lettering(text: &str, em: f32) -> Result<Lettering, Error> {
    let mut words = HostSettings::default();
    (words.text, words.font_weight, words.bevel, words.wrap) = (Some(text.into()), 400, 0.0, false);
    let (loader, request) = (Loader::new(), words.request().expect("words are always read"));
    let Asset::Model(letters) = Reader::new(&loader, &[]).answer(&request)?.0 else {
        unreachable!("words are a model")
    };
    let bounds = letters.bounds();
    let size = (bounds.extent().truncate() * em).round().as_uvec2().max(UVec2::ONE);
    Ok(Lettering {
        width: size.x,
        baseline: ((bounds.max.y + letters.origin.y as f32) * em).round() as u32,
        mask: letters.silhouette(size),
    })
}
