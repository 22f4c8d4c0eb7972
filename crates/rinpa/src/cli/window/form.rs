//! The scene's schema, as a tree of fields to fill in. A key is a dotted path such as `props.0.count`.

use std::sync::LazyLock;

use rinpa::Scene;
use serde_json::Value;

pub static SCENE: LazyLock<Field> = LazyLock::new(|| Field::read("", &Scene::schema()));

pub const STROKES: &str = "vines.strokes";

/// A list of points that may be longer than this is drawn, and not typed.
const MOST_TYPED_POINTS: usize = 100;

pub struct Field {
    pub name: String,
    pub description: String,
    /// Null for a key or a section that may be left out.
    pub default: Value,
    pub kind: Kind,
    /// Whether it is a section that takes more keys than its fields, as a keyframe does.
    pub is_open: bool,
}

pub enum Kind {
    Section(Vec<Field>),
    /// Of sections.
    List {
        item: Box<Field>,
        most: usize,
    },
    Switch,
    Number(Range),
    Numbers {
        range: Range,
        count: usize,
    },
    Choice(Vec<String>),
    /// One of these names, or a number.
    NameOrNumber(Vec<String>, Range),
    /// One of these built-in plants, or the path of a plant's file.
    Plant(Vec<String>),
    /// One of those alone, or a list of them.
    Plants {
        names: Vec<String>,
        most: usize,
    },
    /// Only counted.
    Points,
    Color,
    /// At least so many.
    Colors(usize),
    Text {
        may_be_path: bool,
    },
    /// Whatever has no control of its own is typed as TOML.
    Other,
}

#[derive(Clone, Copy)]
pub struct Range {
    pub least: f64,
    pub most: f64,
    pub is_whole: bool,
}

impl Field {
    pub fn read(name: &str, schema: &Value) -> Self {
        Self {
            name: name.into(),
            description: schema["description"].as_str().unwrap_or_default().replace('\n', " "),
            default: schema["default"].clone(),
            kind: Kind::read(name, schema),
            is_open: schema["format"] == "keyframe",
        }
    }

    pub fn label(&self) -> String {
        let words = self.name.replace('_', " ");
        let (first, rest) = words.split_at(words.ceil_char_boundary(1));
        first.to_uppercase() + rest
    }

    pub fn fields(&self) -> &[Field] {
        match &self.kind {
            Kind::Section(fields) => fields,
            _ => &[],
        }
    }

    pub fn find(&self, key: &str) -> Option<&Self> {
        key.split('.').try_fold(self, |field, step| match &field.kind {
            Kind::List { item, .. } => Some(&**item),
            _ => field.fields().iter().find(|field| field.name == step),
        })
    }

    /// A value as a person would write it, without what goes without saying.
    pub fn shorten(&self, value: &Value) -> Value {
        match (&self.kind, value) {
            (Kind::Section(fields), _) if !self.is_open => {
                let said = fields.iter().filter(|field| value[&field.name] != field.default);
                Value::Object(
                    said.map(|field| (field.name.clone(), field.shorten(&value[&field.name]))).collect(),
                )
            }
            (Kind::List { item, .. }, Value::Array(items)) => {
                items.iter().map(|one| item.shorten(one)).collect()
            }
            _ => value.clone(),
        }
    }
}

impl Kind {
    fn read(name: &str, schema: &Value) -> Self {
        let is_color = |schema: &Value| schema["anyOf"][0]["format"] == "color";
        let items = &schema["items"];
        let most = schema["maxItems"].as_u64().map_or(usize::MAX, |most| most as usize);
        let is_short_row = schema["minItems"] == schema["maxItems"] && most <= 4;
        if schema["format"] == "plant" {
            return Self::Plant(choices(schema).unwrap_or_default());
        }
        if schema["anyOf"][0]["format"] == "plant" {
            let most = schema["anyOf"][1]["maxItems"].as_u64().map_or(usize::MAX, |most| most as usize);
            return Self::Plants { names: choices(&schema["anyOf"][0]).unwrap_or_default(), most };
        }
        if let Some((names, range)) = choices(&schema["anyOf"][1]).zip(Range::read(&schema["anyOf"][0])) {
            return Self::NameOrNumber(names, range);
        }
        if let Some(names) = choices(schema) {
            return Self::Choice(names);
        }
        match schema["type"].as_str().unwrap_or_default() {
            _ if is_color(schema) => Self::Color,
            "object" => schema["properties"].as_object().map_or(Self::Other, |fields| {
                Self::Section(fields.iter().map(|(name, schema)| Field::read(name, schema)).collect())
            }),
            "array" if items["properties"].is_object() => {
                Self::List { item: Field::read(name, items).into(), most }
            }
            "array" if items["type"] == "array" && most > MOST_TYPED_POINTS => Self::Points,
            "array" if is_color(items) => Self::Colors(schema["minItems"].as_u64().unwrap_or(1) as usize),
            "array" if is_short_row => {
                Range::read(items).map_or(Self::Other, |range| Self::Numbers { range, count: most })
            }
            "boolean" => Self::Switch,
            "string" => Self::Text { may_be_path: schema["format"].is_string() },
            _ => Range::read(schema).map_or(Self::Other, Self::Number),
        }
    }
}

fn choices(schema: &Value) -> Option<Vec<String>> {
    let names = schema["enum"].as_array().or(schema["oneOf"].as_array()).or(schema["examples"].as_array())?;
    names.iter().map(|name| name.get("const").unwrap_or(name).as_str().map(String::from)).collect()
}

impl Range {
    fn read(schema: &Value) -> Option<Self> {
        let (least, most) = schema["minimum"].as_f64().zip(schema["maximum"].as_f64())?;
        Some(Self { least, most, is_whole: schema["type"] == "integer" })
    }
}

pub fn join(key: &str, step: impl std::fmt::Display) -> String {
    if key.is_empty() { step.to_string() } else { format!("{key}.{step}") }
}

pub fn is_index(step: &str) -> bool {
    step.parse::<usize>().is_ok()
}

/// The names in a value that is one name, a list of them, or null.
pub fn names_in(value: &Value) -> impl Iterator<Item = &str> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().filter_map(Value::as_str)
}

/// Null where there is nothing.
pub fn value_at<'a>(values: &'a Value, key: &str) -> &'a Value {
    values.pointer(&pointer(key)).unwrap_or(&Value::Null)
}

pub fn pointer(key: &str) -> String {
    format!("/{}", key.replace('.', "/"))
}

/// Through text, so that an `f32` of 0.3 does not become 0.30000001.
macro_rules! as_typed {
    ($value:expr) => {
        serde_json::to_string($value).and_then(|text| text.parse::<serde_json::Value>()).unwrap_or_default()
    };
}
pub(super) use as_typed;

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_kind_of_key_gets_its_control() {
        let kind = |key| &SCENE.find(key).unwrap().kind;
        assert!(matches!(kind("growth"), Kind::Number(Range { least: 0.0, most: 1.0, is_whole: false })));
        assert!(matches!(kind("props.3.count"), Kind::Number(Range { is_whole: true, .. })));
        assert!(matches!(kind("camera.position"), Kind::Numbers { count: 3, .. }));
        assert!(matches!(kind("wind.mode"), Kind::Choice(names) if names.contains(&"off".into())));
        assert!(matches!(kind("look.background"), Kind::Color));
        assert!(matches!(kind("look.tree_colors"), Kind::Colors(3)));
        assert!(matches!(kind("host.model"), Kind::Text { may_be_path: true }));
        assert!(matches!(kind("host.clip"), Kind::Text { may_be_path: false }));
        assert!(matches!(kind("flowers.species.0.base"), Kind::Plant(_)));
        assert!(
            matches!(kind("meadow.flowers.0.plant"), Kind::Plant(names) if names.contains(&"iris".into()))
        );
        let are_climbers =
            |names: &[String]| names.contains(&"ivy".into()) && !names.contains(&"iris".into());
        assert!(matches!(kind("vines.plant"), Kind::Plants { names, most: 5 } if are_climbers(names)));
        assert!(matches!(kind("vines.strokes.0.plant"), Kind::Plant(names) if are_climbers(names)));
        assert!(matches!(kind("vines.strokes.0.points"), Kind::Points));
        assert!(matches!(kind("props.0.lean"), Kind::Numbers { count: 2, .. }));
        assert!(matches!(kind("props.0.reach"), Kind::Numbers { count: 3, .. }));
        assert!(matches!(kind("sun.shadows"), Kind::Switch));
        assert!(matches!(kind("flowers.species"), Kind::List { .. }));
    }

    #[test]
    fn a_shape_with_no_control_can_still_be_typed() {
        let points = json!({"type": "array", "maxItems": 64, "items": {"type": "array"}});
        let field = Field::read("shore_points", &points);
        assert!(matches!(field.kind, Kind::Other));
        assert_eq!(field.label(), "Shore points");
    }
}
