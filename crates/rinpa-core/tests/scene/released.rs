//! A scene file that was saved with a release opens whole in every later one.

use rinpa_core::GrowthPlan;
use rinpa_core::scene::SceneText;
use serde_json::Value;

/// As `rinpa new` printed them.
const VERSION_1: [&str; 4] = [
    include_str!("version-1/garden.toml"),
    include_str!("version-1/meadow.toml"),
    include_str!("version-1/pond.toml"),
    include_str!("version-1/still.toml"),
];

fn holds(read: &Value, written: &Value) -> bool {
    match written {
        Value::Object(keys) => keys.iter().all(|(key, value)| holds(&read[key], value)),
        Value::Array(items) => items.iter().enumerate().all(|(index, value)| holds(&read[index], value)),
        Value::Number(number) => read.as_f64() == number.as_f64(),
        _ => read == written,
    }
}

#[test]
fn every_key_of_version_1_is_kept_and_its_layers_grow_with_no_composer() {
    for text in VERSION_1 {
        let file = SceneText { name: "old", text, folder: "".as_ref() };
        let (plan, values) = GrowthPlan::read(file, &[] as &[&str]).unwrap_or_else(|error| panic!("{error}"));
        let written: Value = toml::from_str(text).unwrap();
        assert!(holds(&values, &written), "{text}");
        let world = plan.grow(|_| Err(())).unwrap();
        let report = world.layers.report();
        for layer in ["host", "vines", "flowers", "meadow", "pond", "props"] {
            assert_eq!(report[layer].is_null(), written[layer].is_null(), "{layer}");
        }
        assert!(world.suits(0.5) && world.layers.ground.scenery.is_none());
    }
}
