//! Why words or a logo could not be made solid.

/// Each message reads well after the name of the font or the logo, and a colon.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    #[error("this is not a font, or it is damaged; Rinpa reads TTF, OTF, TTC, WOFF and WOFF2")]
    NotAFont,
    #[error("the text is blank")]
    BlankText,
    #[error("{}; choose a font that does", lacks(.0))]
    MissingCharacters(Vec<char>),
    #[error("this is not an SVG, or it is damaged: {0}")]
    NotSvg(String),
    #[error("there are no filled or stroked shapes to extrude")]
    NoShapes,
    #[error("there is only a bitmap here, and no shapes to extrude; give Rinpa the picture itself, as a PNG")]
    OnlyBitmap,
    #[error("this is not a PNG, JPEG or WebP, or it is damaged")]
    NotBitmap,
    #[error(
        "this looks like a photograph: it has neither flat colours nor a clear background to trace a logo by"
    )]
    Photograph,
    #[error("there is only text here, and no font for it; convert the text to paths first")]
    OnlyText,
    #[error("a point is NaN or infinite")]
    NotFinite,
    #[error("this is too large: it is over the limit of {limit} {what}")]
    TooLarge { what: &'static str, limit: u64 },
}

pub(super) type Result<T> = std::result::Result<T, ShapeError>;

pub(super) fn check_limit(asked: u64, limit: u64, what: &'static str) -> Result<()> {
    if asked > limit { Err(ShapeError::TooLarge { what, limit }) } else { Ok(()) }
}

pub(super) fn lacks(characters: &[char]) -> String {
    const MOST_NAMED: usize = 12;
    let name = |&character: &char| format!("{} (U+{:04X})", character.escape_debug(), u32::from(character));
    let names: Vec<_> = characters.iter().take(MOST_NAMED).map(name).collect();
    let more = if characters.len() > MOST_NAMED { " and more" } else { "" };
    format!("no font at hand has an outline for {}{more}", names.join(", "))
}
