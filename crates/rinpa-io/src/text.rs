//! Splits the text formats into lines, words and numbers.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use crate::ModelError;
use crate::error::{Result, damaged};
use crate::limits::short_name;

/// UTF-8, or whatever a byte order mark says. Lossy, because names and comments come in any encoding.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}

/// For formats that may be text or binary: marked text as UTF-8, and anything else as it is.
pub fn unmarked(bytes: &[u8]) -> Cow<'_, [u8]> {
    match Encoding::for_bom(bytes) {
        None => bytes.into(),
        Some((encoding, mark)) if encoding == UTF_8 => bytes[mark..].into(),
        Some(_) => decode(bytes).into_owned().into_bytes().into(),
    }
}

/// Calls `visit` with each line's first word and the rest of it, and adds the line's number to any damage.
/// A backslash at the end of a line joins it to the next.
pub fn for_each_line(text: &str, mut visit: impl FnMut(&str, &str) -> Result<()>) -> Result<()> {
    let mut lines = (1..).zip(text.split(if text.contains('\n') { '\n' } else { '\r' }));
    while let Some((number, line)) = lines.next() {
        let mut line = Cow::Borrowed(line.trim_ascii());
        while line.ends_with('\\') && !line.starts_with('#') {
            line.to_mut().pop();
            line.to_mut().extend([" ", lines.next().map_or("", |(_, next)| next.trim_ascii())]);
        }
        let (keyword, rest) = first_word(&line);
        visit(keyword, rest).map_err(|error| match error {
            ModelError::Damaged(cause) => damaged!("line {number}: {cause}"),
            ModelError::Truncated if lines.next().is_some() => damaged!("line {number} is incomplete"),
            error => error,
        })?;
    }
    Ok(())
}

/// The first word, and what follows it.
pub fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once([' ', '\t']).unwrap_or((text, ""));
    (word, rest.trim_ascii())
}

/// The words before any comment.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_ascii_whitespace().take_while(|word| !word.starts_with('#'))
}

pub fn number(word: &str) -> Result<f64> {
    match word.parse() {
        Ok(number) => Ok(number),
        // How C libraries on Windows print NaN and infinity: `-1.#IND`, `-nan(ind)`.
        Err(_) if word.contains(".#") || word.contains("nan(") => Ok(f64::NAN),
        // Tinkercad leaves a comma after a number, and some locales write one for the point.
        Err(_) => (word.trim_end_matches(',').replacen(',', ".", 1).parse())
            .map_err(|_| damaged!("{:?} is not a number", short_name(word))),
    }
}

/// Up to `N` numbers padded with zeros, and how many there were.
pub fn numbers<const N: usize>(text: &str, at_least: usize) -> Result<([f64; N], usize)> {
    let (mut values, mut count) = ([0.0; N], 0);
    for word in words(text).take(N) {
        values[count] = number(word)?;
        count += 1;
    }
    if count < at_least { Err(ModelError::Truncated) } else { Ok((values, count)) }
}
