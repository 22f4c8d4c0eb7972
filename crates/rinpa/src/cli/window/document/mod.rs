//! The scene being worked on: a file's text, and the edits that have not been saved.
//!
//! What is shown is read from the text that would be saved. Edits are kept apart from it, so that they can
//! be made again on a file that changes meanwhile.

mod difference;
mod keyframes;
mod lines;
mod presets;
mod revisions;
mod splice;
mod strokes;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Result, bail};
use rinpa::low_level::{model_setting, read_scene_text, refuse_plant_file};
use rinpa::scene::{CameraSettings, MODEL_PRESET, SceneError, SceneText, preset};
use rinpa::{Error, Scene};
use serde_json::{Value, json};

use self::revisions::Revisions;
pub use self::splice::{Change, inline};
use super::form::{Kind, SCENE, as_typed, is_index, pointer, value_at};
use super::saving;

#[derive(Clone, Debug, PartialEq, Eq)]
struct Edit {
    key: String,
    change: Change,
}

#[derive(Clone, Default)]
pub struct Document {
    /// Its file, or the name that a new one would like.
    path: PathBuf,
    /// When the file was opened or made. `None` while there is none.
    read_at: Option<SystemTime>,
    /// The last text of the file that was TOML.
    saved: String,
    /// What is wrong with the file, if it no longer has that text.
    fault: Option<String>,
    /// The command line's, which override the file until they become edits.
    settings: Vec<String>,
    edits: Vec<Arc<Edit>>,
    past: Vec<Vec<Arc<Edit>>>,
    future: Vec<Vec<Arc<Edit>>>,
    /// Setting this key again, as a slider does, makes no new step to undo.
    last_set: Option<String>,
    revisions: Revisions,
    text: String,
    /// What the text itself says.
    written: Value,
    /// Every key, with paths as they are written.
    values: Value,
}

impl Document {
    /// A preset's name, a scene file or a model, as for [`rinpa::Garden::open`].
    pub fn open(source: &Path, mut settings: Vec<String>) -> Result<Self> {
        let extending = |preset: &str| Self {
            path: source.with_extension("toml").file_name().unwrap_or_default().into(),
            saved: format!("version = {}\nextends = \"{preset}\"\n", rinpa::scene::VERSION),
            ..Self::default()
        };
        let name = source.to_string_lossy().to_lowercase();
        let mut document = if preset(&name).is_some() {
            extending(&name)
        } else if is_scene_file(source) {
            let read_at = Some(SystemTime::now());
            let saved = read_scene_text(source)?;
            refuse_plant_file(&source.to_string_lossy(), &saved)?;
            Self { path: source.into(), read_at, saved, ..Self::default() }
        } else {
            settings.insert(0, model_setting(source));
            extending(MODEL_PRESET)
        };
        document.settings = settings;
        document.compose();
        document.scene()?;
        Ok(document)
    }

    pub fn file(&self) -> Option<(&Path, SystemTime)> {
        self.read_at.map(|read_at| (self.path.as_path(), read_at))
    }

    pub fn name(&self) -> String {
        let name = if self.read_at.is_some() { self.path.file_name() } else { self.path.file_stem() };
        name.unwrap_or_default().to_string_lossy().into()
    }

    /// Where its files and pictures go.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn scene(&self) -> Result<Scene> {
        match &self.fault {
            Some(fault) => bail!("{fault}"),
            None => Ok(self.read(self.folder(), &self.settings)?),
        }
    }

    pub fn values(&self) -> &Value {
        &self.values
    }

    /// Whether a key is in the text, and not inherited.
    pub fn says(&self, key: &str) -> bool {
        !value_at(&self.written, key).is_null()
    }

    pub fn has_edit_of(&self, key: &str) -> bool {
        self.last_edit_of(key).is_some()
    }

    /// Whether closing would lose work.
    pub fn is_edited(&self) -> bool {
        self.can_undo() && self.text != self.saved
    }

    pub fn is_saved(&self) -> bool {
        self.read_at.is_some() && self.fault.is_none() && self.settings.is_empty() && self.text == self.saved
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn edit(&mut self, key: &str, change: Change) {
        let is_set = matches!(change, Change::Set(_));
        if !is_set || self.last_set.as_deref() != Some(key) {
            self.begin_step();
        }
        self.last_set = is_set.then(|| key.into());
        // A setting also drops what belonged to the old model.
        if let Change::Set(model) = &change
            && key.ends_with(".model")
            && self.add_settings(&[format!("{key}={}", inline(model))], Path::new(""))
        {
            return;
        }
        self.add(key, change);
    }

    /// Takes back a key's edit. If it has none, takes the key out, which leaves the preset's value or the default.
    pub fn reset(&mut self, key: &str) {
        self.begin_step();
        match self.last_edit_of(key) {
            Some(index) => {
                self.edits.remove(index);
                self.compose();
            }
            None => self.add(key, Change::Remove),
        }
    }

    pub fn set_model(&mut self, model: &Path) {
        self.begin_step();
        let (setting, folder) = (model_setting(model), self.folder().to_owned());
        if !self.add_settings(&[setting], &folder) {
            self.add("host.model", Change::Set(model.to_string_lossy().into()));
        }
    }

    /// Makes the keys of `[camera]` say this, as one step to undo.
    pub fn set_camera(&mut self, camera: &CameraSettings) {
        self.begin_step();
        let (wanted, current) = (as_typed!(camera), self.values["camera"].clone());
        // A position alone would lose a composition's lens.
        let needs_lens = camera.position.is_some() && !self.values["composition"].is_null();
        let is_written = |name: &str, value| current[name] != value || (name == "fov" && needs_lens);
        for (name, value) in
            wanted.as_object().into_iter().flatten().filter(|&(name, value)| is_written(name, value.clone()))
        {
            self.add(&format!("camera.{name}"), Change::Set(value.clone()));
        }
    }

    pub fn undo(&mut self) {
        if let Some(edits) = self.past.pop() {
            let undone = self.go_to(edits);
            self.future.push(undone);
        }
    }

    pub fn redo(&mut self) {
        if let Some(edits) = self.future.pop() {
            let before = self.go_to(edits);
            self.past.push(before);
        }
    }

    /// Reads the file again. Where that has changed a key with an edit, the file wins; those keys are returned.
    pub fn refresh(&mut self) -> Vec<String> {
        let Some((path, _)) = self.file() else { return Vec::new() };
        let read = read_scene_text(path).and_then(|text| {
            if toml::from_str::<Value>(&text).is_err() {
                let name = path.to_string_lossy();
                Scene::read(SceneText { name: &name, text: &text, folder: self.folder() }, &self.settings)?;
            }
            Ok(text)
        });
        self.fault = read.as_ref().err().map(Error::to_string);
        let Ok(text) = read else { return Vec::new() };
        let (old, new) = (parse(&self.saved), parse(&text));
        let all_edits = self.past.iter().chain(&self.future).chain([&self.edits]).flatten();
        let reaches: BTreeSet<_> = all_edits.map(|edit| edit.reach()).collect();
        let changed = reaches.into_iter().filter(|reach| value_at(&old, reach) != value_at(&new, reach));
        let changed: Vec<String> = changed.map(String::from).collect();
        let is_edited = |reach: &&String| self.edits.iter().any(|edit| edit.reach() == *reach);
        let overruled = changed.iter().filter(is_edited).cloned().collect();
        for edits in self.past.iter_mut().chain(&mut self.future).chain([&mut self.edits]) {
            edits.retain(|edit| changed.iter().all(|reach| edit.reach() != reach));
        }
        self.saved = text;
        self.compose();
        overruled
    }

    /// Writes its file, or a new one if it has none.
    pub fn save(&mut self) -> Result<()> {
        self.refresh();
        if !self.path.exists() {
            self.fault = None;
        }
        self.scene()?;
        self.adopt_settings();
        match self.read_at {
            Some(_) => saving::replace(&self.path, self.text.as_bytes())?,
            None => (self.path, self.read_at) = (self.save_copy()?, Some(SystemTime::now())),
        }
        self.saved = self.text.clone();
        (self.edits, self.past, self.future, self.last_set) = Default::default();
        Ok(())
    }

    /// Writes a file beside it, under a name that is free.
    pub fn save_copy(&self) -> Result<PathBuf> {
        saving::create(&self.path, |path| saving::replace(path, self.text.as_bytes()))
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    fn read(&self, folder: &Path, settings: &[String]) -> Result<Scene, SceneError> {
        Scene::read(SceneText { name: &self.path.to_string_lossy(), text: &self.text, folder }, settings)
    }

    fn begin_step(&mut self) {
        self.adopt_settings();
        self.past.push(self.edits.clone());
        (self.future, self.last_set) = Default::default();
    }

    fn go_to(&mut self, edits: Vec<Arc<Edit>>) -> Vec<Arc<Edit>> {
        let before = std::mem::replace(&mut self.edits, edits);
        self.last_set = None;
        self.compose();
        self.name_after_preset();
        before
    }

    fn adopt_settings(&mut self) {
        if self.settings.is_empty() {
            return;
        }
        let (settings, folder) = (std::mem::take(&mut self.settings), self.folder().to_owned());
        self.compose();
        if !self.add_settings(&settings, &folder) {
            self.settings = settings;
            self.compose();
        }
    }

    /// Adds the edits that do what some settings would, unless those make no scene.
    fn add_settings(&mut self, settings: &[String], folder: &Path) -> bool {
        let Ok(wanted) = self.read(folder, settings).map(|scene| as_typed!(&scene)) else { return false };
        let current = |document: &Self| as_typed!(&document.read(folder, &[]).unwrap_or_default());
        for Edit { key, change } in difference::between(&current(self), &wanted, folder) {
            // One edit may do the work of the next, as a new model drops a preset's parts.
            if value_at(&current(self), &key) != value_at(&wanted, &key) {
                self.add(&key, change);
            }
        }
        true
    }

    fn add(&mut self, key: &str, change: Change) {
        let is_removal = change == Change::Remove;
        let mut edit = Edit::new(key, change);
        if edit.reach() != key || edit.is_push() {
            self.supply_list(edit.reach());
        }
        let (parent, name) = key.rsplit_once('.').unwrap_or_default();
        if is_removal && is_index(name) && value_at(&self.values, parent)[1].is_null() {
            // With no list at all, the preset's would come back.
            edit = Edit::new(parent, Change::Set(json!([])));
        }
        if let Some(earlier) = self.last_edit_of(&edit.key).filter(|_| !edit.moves_items()) {
            self.edits.remove(earlier);
        }
        self.edits.push(edit);
        self.compose();
        // A layer is on only while its section is there, which may have been by that one dotted key.
        let is_layer = |key| SCENE.find(key).is_some_and(|field| matches!(field.kind, Kind::Section(_)));
        let sections = key.match_indices('.').map(|(end, _)| &key[..end]);
        for section in sections.filter(|&section| is_removal && is_layer(section)) {
            if value_at(&self.values, section).is_null() {
                self.edits.push(Edit::new(section, Change::Supply(json!({}))));
                self.compose();
            }
        }
    }

    /// A file's list replaces its preset's, so the text needs all of it before any can change.
    fn supply_list(&mut self, list: &str) {
        if !value_at(&self.written, list).is_array() {
            let items = SCENE.find(list).map(|field| field.shorten(value_at(&self.values, list)));
            let items = items.filter(Value::is_array).unwrap_or(json!([]));
            self.edits.push(Edit::new(list, Change::Supply(items)));
        }
    }

    /// The edit that a new value for a key would undo. Before a list's items moved, the key meant another.
    fn last_edit_of(&self, key: &str) -> Option<usize> {
        let has_moved = |edit: &Edit| key.starts_with(edit.reach()) && edit.moves_items();
        let index = self.edits.iter().rposition(|edit| edit.key == key || has_moved(edit))?;
        (!self.edits[index].moves_items()).then_some(index)
    }

    fn compose(&mut self) {
        self.text = self.revisions.text(&self.saved, &self.edits);
        self.written = parse(&self.text);
        match self.read(Path::new(""), &self.settings) {
            Ok(scene) => self.values = as_typed!(&scene),
            // A value that is refused stays in its field, to be mended.
            Err(_) => {
                for key in self.edits.iter().filter(|edit| !edit.moves_items()).map(|edit| &edit.key) {
                    let typed = value_at(&self.written, key);
                    if let Some(value) = self.values.pointer_mut(&pointer(key)).filter(|_| !typed.is_null()) {
                        *value = typed.clone();
                    }
                }
            }
        }
    }
}

impl Edit {
    /// Shared, since every step to undo lists all the edits before it.
    fn new(key: &str, change: Change) -> Arc<Self> {
        Arc::new(Self { key: key.into(), change })
    }

    fn is_push(&self) -> bool {
        matches!(self.change, Change::Push(_))
    }

    /// Its key, or the list that it is in, whose numbers hold only while the list stays as it was.
    fn reach(&self) -> &str {
        let ends = self.key.match_indices('.').map(|(end, _)| end);
        let mut lists = ends.filter(|end| self.key[end + 1..].split('.').next().is_some_and(is_index));
        lists.next().map_or(&self.key, |end| &self.key[..end])
    }

    /// Whether it makes or takes away a section, and does not just give a key its value.
    fn moves_items(&self) -> bool {
        let kind = SCENE.find(&self.key).map(|field| &field.kind);
        matches!(kind, Some(Kind::Section(_) | Kind::List { .. }))
    }
}

pub fn is_scene_file(path: &Path) -> bool {
    path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("toml"))
}

fn parse(text: &str) -> Value {
    toml::from_str(text).unwrap_or_default()
}
