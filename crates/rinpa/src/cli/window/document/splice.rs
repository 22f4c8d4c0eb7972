//! Changes one key in a TOML text, and leaves every other byte as it was.
//!
//! `toml_edit` says where things are written. Its own printer is not used, since that gathers dotted
//! keys together, and drops carriage returns, a byte order mark and the comments of a removed key.

use std::ops::Range;

use serde_json::Value;
use toml_edit::{Document, Item, TomlError};

use super::lines::{insert_lines, line_start, next_line, remove_entry, remove_lines, replace, splice};
use crate::window::form::{is_index, join};

/// A list of points that would run past this column goes on lines of its own.
const WIDTH: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Set(Value),
    /// Sets a section or a list, unless the text has one of its own.
    Supply(Value),
    /// Adds a section to the end of a list.
    Push(Value),
    Remove,
}

pub fn apply(text: &str, key: &str, change: &Change) -> Result<String, TomlError> {
    let document = Document::parse(text)?;
    let place = Place::find(text, document.as_item(), key);
    match (change, place.item()) {
        (Change::Push(value), _) => append(text, key, vec![value.clone()]),
        (Change::Set(value) | Change::Supply(value), None) => Ok(place.insert(value)),
        // `props.0.count = 3` changes a list without having one.
        (Change::Supply(list), Some(item)) if list.is_array() && item.is_table_like() => {
            rewrite(text, key, list.clone())
        }
        (Change::Supply(_), Some(_)) | (Change::Remove, None) => Ok(text.into()),
        (Change::Set(value), Some(item))
            if is_plain(item) && !has_comments(&text[span(item)]) && !is_sections(value) =>
        {
            Ok(replace(text, span(item), &inline(value)))
        }
        (Change::Set(value), Some(_)) => rewrite(text, key, value.clone()),
        (Change::Remove, Some(item)) => match last_child(item).filter(|_| !is_plain(item)) {
            Some((child, _)) => apply(&apply(text, &join(key, child), change)?, key, change),
            None => Ok(place.remove(item)),
        },
    }
}

/// Adds sections to the end of a list.
pub fn append(text: &str, key: &str, items: Vec<Value>) -> Result<String, TomlError> {
    let document = Document::parse(text)?;
    let place = Place::find(text, document.as_item(), key);
    match place.item().and_then(|list| Some((list, last_child(list)?.1))) {
        Some((list, last)) => Ok(place.push(list, last, &items)),
        None => rewrite(text, key, items.into()),
    }
}

fn rewrite(text: &str, key: &str, value: Value) -> Result<String, TomlError> {
    apply(&apply(text, key, &Change::Remove)?, key, &Change::Set(value))
}

/// A value on one line.
pub fn inline(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
        Value::Object(fields) if fields.is_empty() => "{}".into(),
        Value::Object(_) => format!("{{ {} }}", entries(value).collect::<Vec<_>>().join(", ")),
        // JSON's numbers and strings are TOML's, but for this character.
        _ => value.to_string().replace('\x7f', "\\u007f"),
    }
}

/// Where a key is, or would go.
struct Place<'a> {
    text: &'a str,
    steps: Vec<&'a str>,
    /// The root, and what each step leads to, for as many as are written.
    trail: Vec<&'a Item>,
}

impl<'a> Place<'a> {
    fn find(text: &'a str, root: &'a Item, key: &'a str) -> Self {
        let steps: Vec<_> = key.split('.').collect();
        let mut rest = steps.iter();
        let trail = std::iter::successors(Some(root), |item| {
            let step = *rest.next()?;
            item.get(step).or_else(|| item.get(step.parse::<usize>().ok()?))
        });
        Self { text, trail: trail.collect(), steps }
    }

    fn item(&self) -> Option<&'a Item> {
        self.trail.get(self.steps.len()).copied()
    }

    /// The depth of the header or brace that the key's line or entry stands under.
    fn home(&self) -> usize {
        let above = &self.trail[..self.trail.len().min(self.steps.len())];
        above.iter().rposition(|item| is_plain(item) || has_header(item)).unwrap_or(0)
    }

    fn insert(&self, value: &Value) -> String {
        let (depth, home) = (self.trail.len() - 1, self.home());
        let (parent, last) = (self.trail[depth], self.steps.len() - 1);
        let entry = |from: usize| format!("{} = {}", self.steps[from..].join("."), inline(value));
        let Some(table) = parent.as_table_like() else { return self.text.into() };
        if is_plain(self.trail[home]) {
            return match end_of_values(self.trail[home]) {
                Some(end) => splice(self.text, end..end, &format!(", {}", entry(home))),
                None => {
                    let start = span(parent).start + 1;
                    splice(self.text, start..start, &format!(" {} ", entry(home)))
                }
            };
        }
        let sections = match value {
            Value::Array(items) if is_sections(value) => {
                items.iter().map(|item| self.list_item(item)).collect()
            }
            Value::Object(_) => section(&format!("[{}]", header(&self.steps)), value),
            _ if table.is_dotted() || (depth == home && depth == last) => {
                let above = end_of_values(parent).or((depth > 0).then(|| span(parent).start));
                let at = above.map_or_else(|| end_of_preamble(self.text), |end| next_line(self.text, end));
                return insert_lines(self.text, at, &(entry(home) + "\n"));
            }
            _ => format!("\n[{}]\n{}\n", header(&self.steps[..last]), entry(last)),
        };
        // A header any sooner would take over keys that follow it.
        let end = if depth == 0 { self.text.len() } else { end_of(parent) };
        let end = end.max(end_of_values(self.trail[home]).unwrap_or(0));
        insert_lines(self.text, next_line(self.text, end), &sections)
    }

    fn push(&self, list: &Item, last: &Item, items: &[Value]) -> String {
        let text = self.text;
        let each = |write: &dyn Fn(&Value) -> String| items.iter().map(write).collect::<String>();
        if !is_plain(list) {
            return insert_lines(text, next_line(text, end_of(list)), &each(&|item| self.list_item(item)));
        }
        let Range { start, end } = span(last);
        let (indent, below) = (&text[line_start(text, start)..start], next_line(text, end));
        if indent.trim().is_empty() && text[end..].starts_with(',') && below < span(list).end {
            insert_lines(text, below, &each(&|item| format!("{indent}{},\n", inline(item))))
        } else {
            splice(text, end..end, &each(&|item| format!(", {}", inline(item))))
        }
    }

    fn list_item(&self, value: &Value) -> String {
        section(&format!("[[{}]]", header(&self.steps)), value)
    }

    /// For a value, or for a header with nothing left under it.
    fn remove(&self, item: &Item) -> String {
        let (text, last) = (self.text, self.steps.len() - 1);
        let Range { start, end } = span(item);
        if !is_plain(item) {
            return remove_lines(text, start..start);
        }
        let key = self.trail[last].as_table_like().and_then(|table| table.key(self.steps[last])?.span());
        if !is_plain(self.trail[self.home()]) {
            return remove_lines(text, key.map_or(start, |key| key.start)..end);
        }
        // A dotted key begins before its last part.
        let start = key.map_or(start, |key| text[..key.start].rfind(['{', ',', '\n']).map_or(0, |at| at + 1));
        remove_entry(text, text.len() - text[start..].trim_start().len()..end)
    }
}

/// Whether it is written in one piece, after a `=` or in brackets.
fn is_plain(item: &Item) -> bool {
    item.is_value() && !item.as_inline_table().is_some_and(|table| table.is_dotted())
}

fn has_header(item: &Item) -> bool {
    item.as_table().is_some_and(|table| !table.is_dotted() && !table.is_implicit())
}

fn is_sections(value: &Value) -> bool {
    value[0].is_object()
}

fn has_comments(value: &str) -> bool {
    value.rsplit_once('\n').is_some_and(|(lines, _)| lines.contains('#'))
}

fn span(item: &Item) -> Range<usize> {
    item.span().unwrap_or_default()
}

fn children(item: &Item) -> Vec<(String, &Item)> {
    match item.as_table_like() {
        Some(table) => table.iter().map(|(name, child)| (name.into(), child)).collect(),
        None => (0usize..).map_while(|index| Some((index.to_string(), item.get(index)?))).collect(),
    }
}

fn last_child(item: &Item) -> Option<(String, &Item)> {
    children(item).pop()
}

/// Somewhere on the last line of it or of any section inside it.
fn end_of(item: &Item) -> usize {
    if is_plain(item) {
        return span(item).end;
    }
    children(item).into_iter().map(|(_, child)| end_of(child)).fold(span(item).start, usize::max)
}

fn end_of_values(table: &Item) -> Option<usize> {
    table.as_table_like()?.get_values().iter().filter_map(|(_, value)| Some(value.span()?.end)).max()
}

/// Past the comments that open a file, unless they are those of its first section.
fn end_of_preamble(text: &str) -> usize {
    let start = line_start(text, 0);
    let comments = text[start..].split_inclusive('\n').take_while(|line| line.starts_with('#'));
    let end = start + comments.map(str::len).sum::<usize>();
    if text[end..].starts_with('[') { start } else { end }
}

fn header(steps: &[&str]) -> String {
    steps.iter().copied().filter(|step| !is_index(step)).collect::<Vec<_>>().join(".")
}

fn entries(table: &Value) -> impl Iterator<Item = String> {
    table.as_object().into_iter().flatten().map(|(name, value)| format!("{name} = {}", inline(value)))
}

fn section(header: &str, table: &Value) -> String {
    let entries = table.as_object().into_iter().flatten();
    entries.fold(format!("\n{header}\n"), |lines, (name, value)| lines + &wrapped_entry(name, value) + "\n")
}

fn wrapped_entry(name: &str, value: &Value) -> String {
    let entry = format!("{name} = {}", inline(value));
    let Some(points) = value.as_array().filter(|_| entry.len() > WIDTH && value[0].is_array()) else {
        return entry;
    };
    let (mut lines, mut column) = (format!("{name} = ["), WIDTH);
    for point in points.iter().map(|point| format!(" {},", inline(point))) {
        if column + point.len() > WIDTH {
            lines += "\n ";
            column = 1;
        }
        lines += &point;
        column += point.len();
    }
    lines + "\n]"
}
