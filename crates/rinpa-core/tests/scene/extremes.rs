//! The ends of every range.

use std::sync::Arc;

use rinpa_core::{GrowError, GrowthPlan};
use serde_json::Value;

use crate::scene::schema::keys;
use crate::scene::{grow, read, scene};

const FILE: &str =
    "[ground]\nrelief = 1\n[host]\nmodel = 'shrub'\n[meadow]\n[[props]]\nmodel = 'shrub'\nscatter = [2, 9]";

/// For each end of each range: the key, a setting at that end, and one just past it.
fn ends() -> Vec<[String; 3]> {
    let mut ends = Vec::new();
    for (key, schema) in keys() {
        let number = schema.get("items").unwrap_or(&schema);
        let setting = |value: f64| match schema["maxItems"].as_u64() {
            Some(count) => format!("{key}={:?}", vec![value; count as usize]),
            None => format!("{key}={value}"),
        };
        for (end, outwards) in [("minimum", -1.0), ("maximum", 1.0)] {
            let Some(limit) = number.get(end).and_then(Value::as_f64) else { continue };
            let step = if number["type"] == "integer" { 1.0 } else { 1e-4 * limit.abs().max(1.0) };
            ends.push([key.clone(), setting(limit), setting(limit + outwards * step)]);
        }
    }
    assert!(ends.iter().any(|[_, end, _]| end == "growth=0"));
    ends
}

#[test]
fn each_end_of_a_range_grows_or_is_refused_for_another_reason() {
    let usual = Arc::new(grow(scene(FILE, &[])).unwrap());
    let regrow = |scene| {
        let mut plan = GrowthPlan::new(scene)?;
        plan.earlier = Some(Arc::clone(&usual));
        plan.grow(|_| Err(std::io::Error::other("no file is named")))
    };
    for [key, setting, _] in ends() {
        // A few plants show what a key does, and the ends of `count` replace this.
        let few = ["flowers.count=20", "vines.count=12"].into_iter().find(|few| key.starts_with(&few[..6]));
        match read(FILE, &[few.unwrap_or(&setting), &setting]).map(regrow) {
            Ok(Ok(world)) => {
                let camera = world.camera_at(1e6);
                assert!(camera.eye.is_finite() && camera.target.is_finite(), "{setting}");
                let mut stems = world.layers.planted.iter().flat_map(|bed| bed.stems());
                assert!(stems.all(|(stem, _)| stem.root.is_finite() && stem.tip.is_finite()), "{setting}");
            }
            Ok(Err(error)) => assert!(
                matches!(error, GrowError::TooFar(_)) || error.to_string().contains("the limit is"),
                "{setting}: {error}"
            ),
            // Only a rule between keys may refuse it, and that points at the setting.
            Err(error) => {
                assert!(error.is_in_setting() && !error.to_string().contains("number from"), "{error}")
            }
        }
    }
}

#[test]
fn a_step_past_either_end_is_refused() {
    for [key, _, setting] in ends() {
        let message = read(FILE, &[&setting]).expect_err(&setting).to_string();
        assert!(message.contains("number from") || key == "version", "{message}");
    }
}
