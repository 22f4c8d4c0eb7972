//! The edits that turn one scene into another.

use std::path::{self, Path};

use serde_json::{Value, json};

use super::{Change, Edit};
use crate::window::form::{Field, Kind, SCENE, join};

/// Both name files from the working directory. The edits name them from `folder`.
pub fn between(from: &Value, to: &Value, folder: &Path) -> Vec<Edit> {
    let mut difference = Difference { folder, edits: Vec::new() };
    difference.add(&SCENE, "", from, to);
    difference.edits
}

struct Difference<'a> {
    folder: &'a Path,
    edits: Vec<Edit>,
}

impl Difference<'_> {
    fn add(&mut self, field: &Field, key: &str, from: &Value, to: &Value) {
        let edit = |change| Edit { key: key.into(), change };
        match (&field.kind, from, to) {
            _ if from == to => {}
            (_, _, Value::Null) => self.edits.push(edit(Change::Remove)),
            (Kind::Section(fields), ..) if !field.is_open => {
                self.edits.extend(from.is_null().then(|| edit(Change::Supply(json!({})))));
                for inner in fields {
                    let from = if from.is_null() { &inner.default } else { &from[&inner.name] };
                    self.add(inner, &join(key, &inner.name), from, &to[&inner.name]);
                }
            }
            (Kind::List { item, .. }, Value::Array(from), Value::Array(to)) if from.len() <= to.len() => {
                for (index, to) in to.iter().enumerate() {
                    match from.get(index) {
                        Some(from) => self.add(item, &join(key, index), from, to),
                        None => self.edits.push(edit(Change::Push(self.written(item, to)))),
                    }
                }
            }
            _ => self.edits.push(edit(Change::Set(self.written(field, to)))),
        }
    }

    fn written(&self, field: &Field, value: &Value) -> Value {
        let mut value = field.shorten(value);
        self.move_paths(field, &mut value);
        value
    }

    fn move_paths(&self, field: &Field, value: &mut Value) {
        match (&field.kind, value) {
            (Kind::Section(_), Value::Object(values)) => {
                for (name, value) in values {
                    if let Some(inner) = field.find(name) {
                        self.move_paths(inner, value);
                    }
                }
            }
            (Kind::List { item, .. }, Value::Array(items)) => {
                items.iter_mut().for_each(|value| self.move_paths(item, value))
            }
            (Kind::Plants { .. }, Value::Array(names)) => {
                names.iter_mut().for_each(|name| self.move_paths(field, name))
            }
            // The choice of a palette may be a file too.
            (
                Kind::Text { may_be_path: true } | Kind::Plant(_) | Kind::Plants { .. } | Kind::Choice(_),
                Value::String(text),
            ) => {
                if let Some(moved) = from_folder(Path::new(text), self.folder) {
                    *text = moved;
                }
            }
            _ => {}
        }
    }
}

/// A file inside the folder is named so that the two can move together. `None` if there is nothing to change.
fn from_folder(file: &Path, folder: &Path) -> Option<String> {
    let is_named_from_there = file.is_relative() && folder.as_os_str().is_empty();
    if is_named_from_there || file.extension().is_none() || !file.is_file() {
        return None;
    }
    let (file, folder) = (path::absolute(file).ok()?, path::absolute(Path::new(".").join(folder)).ok()?);
    Some(file.strip_prefix(folder).unwrap_or(&file).to_str()?.replace(path::MAIN_SEPARATOR, "/"))
}
