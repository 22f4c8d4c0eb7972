//! The `[[keyframes]]` sections, and the rules between them.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Scene;
use super::relations::{Conflict, check_camera, require};
use crate::motion::timeline::Timeline;

/// The most keyframes in a scene.
pub const MAX_KEYFRAMES: usize = 1000;

const EASES: [(&str, Ease); 5] = [
    ("linear", Ease::Linear),
    ("in", Ease::In),
    ("out", Ease::Out),
    ("in-out", Ease::InOut),
    ("step", Ease::Step),
];

/// The values of some live keys at one time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Value", into = "Value")]
#[non_exhaustive]
pub struct Keyframe {
    /// In seconds.
    pub time: f64,
    /// How its keys arrive from the keyframes before.
    pub ease: Ease,
    /// Each key, such as `camera.fill`, with its value as a file would give it.
    pub keys: Vec<(String, Value)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ease {
    Linear,
    /// Starts slowly.
    In,
    /// Ends slowly.
    Out,
    InOut,
    /// Keeps the earlier value until its time.
    Step,
}

impl Ease {
    /// How much of the change has been made, so far through its time.
    pub(crate) fn at(self, share: f64) -> f64 {
        match self {
            Self::Linear => share,
            Self::In => share * share,
            Self::Out => share * (2.0 - share),
            Self::InOut => share * share * (3.0 - 2.0 * share),
            Self::Step => 0.0,
        }
    }
}

impl Keyframe {
    pub fn new(time: f64, ease: Ease) -> Self {
        Self { time, ease, keys: Vec::new() }
    }

    /// Adds a key, such as `growth` or `camera.fill`.
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.insert(key.into(), value.into());
        self
    }

    /// In order, so that the same keys are equal however they were written.
    fn insert(&mut self, key: String, value: Value) {
        self.keys.insert(self.keys.partition_point(|(other, _)| *other < key), (key, value));
    }

    /// Whether it gives this key a value.
    pub fn has(&self, key: &str) -> bool {
        self.keys.iter().any(|(own, _)| own == key)
    }

    #[inline(never)]
    fn gather(&mut self, path: String, value: &Value) {
        let inner = |step: &dyn std::fmt::Display| {
            if path.is_empty() { step.to_string() } else { format!("{path}.{step}") }
        };
        match value {
            Value::Object(fields) => fields.iter().for_each(|(key, value)| self.gather(inner(key), value)),
            Value::Array(items) if items.iter().any(Value::is_object) => {
                items.iter().enumerate().for_each(|(index, item)| self.gather(inner(&index), item))
            }
            Value::Null => {}
            _ if path == "time" || path == "ease" => {}
            _ => self.insert(path, value.clone()),
        }
    }
}

impl From<Value> for Keyframe {
    fn from(values: Value) -> Self {
        let ease =
            EASES.iter().find(|(name, _)| values["ease"] == *name).map_or(Ease::Linear, |found| found.1);
        let mut keyframe = Self::new(values["time"].as_f64().unwrap_or_default(), ease);
        keyframe.gather(String::new(), &values);
        keyframe
    }
}

impl From<Keyframe> for Value {
    fn from(Keyframe { time, ease, keys }: Keyframe) -> Self {
        let mut values = json!({"time": time, "ease": EASES[ease as usize].0});
        for (key, value) in keys {
            let slot = key.split('.').fold(&mut values, |section, step| {
                if !section.is_object() {
                    *section = Self::Null;
                }
                &mut section[step]
            });
            *slot = value;
        }
        values
    }
}

impl JsonSchema for Keyframe {
    fn schema_name() -> Cow<'static, str> {
        "Keyframe".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "object", "format": "keyframe", "properties": {
            "time": {
                "description": "When its keys have these values.",
                "type": "number", "minimum": 0, "maximum": 86400, "default": 0,
            },
            "ease": {
                "description": "How they arrive from the keyframes before: evenly, starting slowly, ending slowly, both, or all at once.",
                "type": "string", "enum": EASES.map(|(name, _)| name), "default": "linear",
            },
        }})
    }
}

/// `values` are the scene's, with every default filled in.
#[inline(never)]
pub(super) fn check(scene: &Scene, values: &Value) -> Result<(), Conflict> {
    for (index, keyframe) in scene.keyframes.iter().enumerate() {
        for (key, value) in &keyframe.keys {
            let path = &format!("keyframes.{index}.{key}");
            let rule = "cannot be keyed: only live keys can, which the scene reference marks";
            require(Scene::is_live(key) && !key.starts_with("keyframes"), &[path], rule)?;
            require(value != "now", &[path], "cannot be \"now\" in a keyframe: give it a number")?;
            let section = key.rsplit_once('.').map_or("", |(section, _)| section);
            let has_section = section.is_empty() || values.pointer(&pointer(section)).is_some();
            require(has_section, &[path], &format!("needs `{section}` to be in the scene"))?;
        }
    }
    let timeline = Timeline::new(scene, values);
    for track in timeline.tracks() {
        let path = |index: usize| format!("keyframes.{index}.{}", track.key);
        if let Some(index) = track.repeat() {
            let rule = format!("is keyed twice at {} s", scene.keyframes[index].time);
            require(false, &[&path(index)], &rule)?;
        }
        if let Some(index) = track.break_in_loop(scene.period) {
            let rule = format!(
                "leaves a loop of {} s no time to come round: key it earlier, or end on its value at time 0",
                scene.period
            );
            require(false, &[&path(index), "period"], &rule)?;
        }
    }
    for (index, keyframe) in scene.keyframes.iter().enumerate().filter(|_| timeline.has_section("camera")) {
        check_camera(&timeline.scene_at(scene, keyframe.time).camera).map_err(
            |Conflict { keys, message }| Conflict {
                keys: keys.iter().map(|key| format!("keyframes.{index}.{key}")).collect(),
                message,
            },
        )?;
    }
    Ok(())
}

/// A dotted key as a JSON pointer.
pub(crate) fn pointer(key: &str) -> String {
    key.split('.').flat_map(|step| ["/", step]).collect()
}
