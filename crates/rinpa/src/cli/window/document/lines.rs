//! Cuts and joins TOML text as a tidy hand would.

use std::ops::Range;

pub fn splice(text: &str, range: Range<usize>, with: &str) -> String {
    [&text[..range.start], with, &text[range.end..]].concat()
}

/// Replaces a value. A comment beside it keeps its column if it can.
pub fn replace(text: &str, range: Range<usize>, with: &str) -> String {
    let after = text[range.end..].trim_start_matches(' ');
    let gap = text.len() - range.end - after.len();
    if gap < 2 || !after.starts_with('#') {
        return splice(text, range, with);
    }
    let width = text[range.clone()].chars().count() + gap - 1;
    splice(text, range.start..range.end + gap, &format!("{with:width$} "))
}

pub fn line_start(text: &str, at: usize) -> usize {
    let past_byte_order_mark = text.len() - text.trim_start_matches('\u{feff}').len();
    text[..at].rfind('\n').map_or(past_byte_order_mark, |end| end + 1)
}

pub fn next_line(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |end| at + end + 1)
}

/// The lines take the text's own line ending.
pub fn insert_lines(text: &str, at: usize, lines: &str) -> String {
    let lines = match at {
        _ if at == line_start(text, 0) => lines.trim_start().into(),
        _ if at == line_start(text, at) => lines.into(),
        _ => format!("\n{lines}"),
    };
    let is_crlf = text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
    splice(text, at..at, &if is_crlf { lines.replace('\n', "\r\n") } else { lines })
}

/// Takes out the lines of a range. Those with a comment become comments, so that it keeps its subject.
pub fn remove_lines(text: &str, range: Range<usize>) -> String {
    let (start, end) = (line_start(text, range.start), next_line(text, range.end));
    let lines = &text[start..end];
    if text[range.end..end].contains('#') || (text[range].contains('\n') && lines.contains('#')) {
        let comments: String = lines.split_inclusive('\n').flat_map(|line| ["# ", line]).collect();
        return splice(text, start..end, &comments);
    }
    let is_blank = |range: Range<usize>| text[range].trim().is_empty();
    let above = if text[..start].ends_with('\n') { line_start(text, start - 1) } else { start };
    let was_alone = is_blank(above..start) && is_blank(end..next_line(text, end));
    splice(text, if was_alone { above } else { start }..end, "")
}

/// Takes an entry and its comma from between brackets or braces.
pub fn remove_entry(text: &str, Range { start, end }: Range<usize>) -> String {
    let mut lines_after = text[end..].split_inclusive('\n').scan(end, |at, line| {
        let code = line.trim_start();
        *at += line.len();
        Some((*at - code.len(), code))
    });
    let next = lines_after.find(|(_, code)| !code.is_empty() && !code.starts_with('#'));
    let Some((comma, _)) = next.filter(|(_, code)| code.starts_with(',')) else {
        let before = text[..start].trim_end_matches(' ');
        return splice(text, before.strip_suffix(',').unwrap_or(before).len()..end, "");
    };
    let text = splice(text, comma..text.len() - text[comma + 1..].trim_start_matches(' ').len(), "");
    let line = line_start(&text, start)..next_line(&text, end);
    let is_alone = text[line.start..start].trim().is_empty() && text[end..line.end].trim().is_empty();
    splice(&text, if is_alone { line } else { start..end }, "")
}
