//! Rewrites what browsers understand and usvg does not, which would otherwise come out black or as stray text.
//!
//! Figma writes `color(display-p3 …)`, draw.io `light-dark(…)` and `var(…)`, and web designers `oklch(…)`.

use std::collections::HashMap;
use std::ops::Range;

use color::Srgb;
use usvg::roxmltree::{Document, Node};

const FUNCTIONS: [&str; 12] =
    ["color", "hsl", "hsla", "hwb", "lab", "lch", "light-dark", "oklab", "oklch", "rgb", "rgba", "var"];

/// Nothing longer is a colour, and so no search runs far.
const LONGEST_CALL: usize = 256;
const DEEPEST_CALL: u32 = 8;

/// `None` if there is nothing to change.
pub(super) fn rewritten(document: &Document) -> Option<String> {
    let text = document.input_text();
    let spans = || document.descendants().flat_map(style_spans);
    let variables = Variables(spans().flat_map(|span| definitions(&text[span])).rev().collect());
    let mut edits: Vec<_> =
        spans().filter_map(|span| Some((span.clone(), variables.rewrite(&text[span])?))).collect();
    edits.extend(document.descendants().filter(is_fallback_notice).map(|node| (node.range(), String::new())));
    edits.sort_by_key(|(span, _)| span.start);

    let (mut changed, mut copied) = (String::new(), 0);
    for (span, new) in &edits {
        if span.start >= copied {
            changed.extend([&text[copied..span.start], new]);
            copied = span.end;
        }
    }
    (!edits.is_empty()).then(|| changed + &text[copied..])
}

/// Where a node has CSS, or a colour.
fn style_spans<'a>(node: Node<'a, '_>) -> impl DoubleEndedIterator<Item = Range<usize>> + 'a {
    const NAMES: [&str; 6] = ["style", "fill", "stroke", "color", "stop-color", "flood-color"];
    let values: Vec<_> =
        node.attributes().filter(|own| NAMES.contains(&own.name())).map(|own| own.range_value()).collect();
    values.into_iter().chain(node.has_tag_name("style").then(|| node.range()))
}

/// draw.io adds "Text is not SVG - cannot display" for viewers that lack a feature which every browser has.
fn is_fallback_notice(node: &Node) -> bool {
    let first = node.first_element_child().filter(|first| !first.has_children());
    node.has_tag_name("switch")
        && first
            .and_then(|first| first.attribute("requiredFeatures"))
            .is_some_and(|name| name.ends_with("#Extensibility"))
}

fn definitions(css: &str) -> Vec<(&str, &str)> {
    let declarations = css.split([';', '{', '}']).filter_map(|declaration| declaration.split_once(':'));
    declarations
        .map(|(name, value)| (name.trim(), value.trim()))
        .filter(|(name, _)| name.starts_with("--"))
        .collect()
}

/// CSS's custom properties, each with its first value, since later ones are mostly for dark pages.
struct Variables<'a>(HashMap<&'a str, &'a str>);

impl Variables<'_> {
    fn rewrite(&self, css: &str) -> Option<String> {
        let (mut changed, mut copied) = (String::new(), 0);
        for (open, _) in css.match_indices('(') {
            let Some(before) = css.get(copied..open) else { continue };
            let start = copied
                + before.trim_end_matches(|letter: char| letter.is_ascii_alphabetic() || letter == '-').len();
            if !FUNCTIONS.iter().any(|name| name.eq_ignore_ascii_case(&css[start..open])) {
                continue;
            }
            let Some(end) = closing(&css[open..]).map(|length| open + length) else { continue };
            // The plain colour before it is the one that the designer typed.
            let value = match css[start..open].eq_ignore_ascii_case("color") {
                true => {
                    earlier_value(&css[css.floor_char_boundary(start.saturating_sub(LONGEST_CALL))..start])
                }
                false => None,
            };
            if let Some(value) = self.resolve(value.unwrap_or(&css[start..end]), 0) {
                changed.extend([&css[copied..start], &value]);
                copied = end;
            }
        }
        (copied > 0).then(|| changed + &css[copied..])
    }

    fn resolve(&self, value: &str, depth: u32) -> Option<String> {
        let value = Some(value.trim()).filter(|value| depth < DEEPEST_CALL && value.len() <= LONGEST_CALL)?;
        let Some((name, arguments)) = value.strip_suffix(')').and_then(|call| call.split_once('(')) else {
            return Some(value).filter(|value| !value.contains(['<', '&', '"', '\''])).map(String::from);
        };
        let (first, second) = first_argument(arguments);
        match name.to_ascii_lowercase().as_str() {
            "light-dark" => self.resolve(first, depth + 1),
            "var" => self.resolve(self.0.get(first.trim()).copied().or(second)?, depth + 1),
            _ => Some(format!("{:x}", color::parse_color(value).ok()?.to_alpha_color::<Srgb>().to_rgba8())),
        }
    }
}

/// The length of `(…)` at the start of the text.
fn closing(text: &str) -> Option<usize> {
    let mut depth = 0;
    let closes = |byte: u8| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    };
    text.bytes().take(LONGEST_CALL).position(closes).map(|at| at + 1)
}

/// And the rest, if there is more.
fn first_argument(arguments: &str) -> (&str, Option<&str>) {
    let mut depth = 0;
    let comma = arguments.bytes().position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0 && byte == b','
    });
    comma.map_or((arguments, None), |comma| (&arguments[..comma], Some(&arguments[comma + 1..])))
}

/// In `fill:#d02020;fill:`, the `#d02020`.
fn earlier_value(css: &str) -> Option<&str> {
    let mut declarations = css.rsplit([';', '{']).map(|declaration| declaration.split_once(':'));
    let ((name, _), (earlier_name, value)) = (declarations.next()??, declarations.next()??);
    (name.trim() == earlier_name.trim()).then_some(value)
}
