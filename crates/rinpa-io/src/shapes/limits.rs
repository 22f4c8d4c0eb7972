//! The most that words or a logo may ask for. Each is checked before the memory or time is spent.

pub use rinpa_core::scene::MAX_TEXT_CHARACTERS;

/// Bytes in a font, before and after it is unpacked.
pub const MAX_FONT_BYTES: u64 = 128 << 20;

/// Bytes in an SVG: in its file, once unzipped, and with its entities and references written out.
pub const MAX_SVG_BYTES: u64 = 16 << 20;

/// Elements in an SVG, counted again wherever they are referred to.
pub const MAX_SVG_ELEMENTS: u64 = 50_000;

/// Levels of elements in an SVG, through its references too.
pub const MAX_SVG_DEPTH: u64 = 100;

/// An SVG's style rules times its elements, since each is tried on each.
pub const MAX_SVG_RULE_TRIALS: u64 = 10_000_000;

/// Characters in all of an SVG's text.
pub const MAX_SVG_CHARACTERS: u64 = 2000;

/// Colours that an SVG keeps. Past this, near ones are merged.
pub const MAX_COLORS: usize = 256;

/// Bytes in a bitmap logo's file.
pub const MAX_BITMAP_BYTES: u64 = 128 << 20;

/// Pixels in a bitmap logo.
pub const MAX_BITMAP_PIXELS: u64 = 100_000_000;

/// Points in all the outlines, once curves, strokes and dashes are made of straight lines.
pub const MAX_POINTS: u64 = 250_000;

/// Places where outlines cross.
pub const MAX_CROSSINGS: u64 = 100_000;

/// Separate solids.
pub const MAX_PIECES: u64 = 10_000;
