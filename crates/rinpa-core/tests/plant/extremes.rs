//! The ends of every range in a plant file.

use glam::Vec2;
use rinpa_core::plant::{PlantFile, Pose};
use serde_json::Value;

use super::organs::{is_finite, outline};
use super::{anatomy, at_growth, grown, in_wind};

/// Each key of a section at each end of its range.
fn ends(section: &Value) -> Vec<(String, String)> {
    let mut ends = Vec::new();
    for (key, schema) in section["items"]["properties"].as_object().unwrap() {
        assert!(schema["description"].is_string(), "`{key}` has no description");
        let number = schema.get("items").or(schema["anyOf"].get(0)).unwrap_or(schema);
        if number["type"] == "number" || number["type"] == "integer" {
            for end in ["minimum", "maximum"] {
                let limit = number[end].as_f64().unwrap_or_else(|| panic!("`{key}` has no {end}"));
                let list =
                    schema["maxItems"].as_u64().map(|count| format!("{:?}", vec![limit; count as usize]));
                ends.push((key.clone(), list.unwrap_or(limit.to_string())));
            }
        }
    }
    assert!(ends.len() > 30);
    ends
}

/// `file` is a plant whose `KEYS` are `usual`, with one changed at a time.
fn assert_each_end_grows(section: &Value, file: &str, usual: &[&str]) {
    for (key, value) in ends(section) {
        let line = format!("{key} = {value}");
        let others = usual.iter().copied().filter(|other| !other.starts_with(&format!("{key} =")));
        let keys: Vec<_> = others.chain([line.as_str()]).collect();
        if key == "spacing" && !usual.contains(&"on = 'stem'") {
            continue;
        }
        let anatomy =
            anatomy(&format!("[[axis]]\nname = 'stem'\n{}", file.replace("KEYS", &keys.join("\n"))));
        let (stem, specimen) = grown(&anatomy, 1);
        assert!(is_finite(&specimen) && stem.bounds(&specimen, 1.0).extent().is_finite(), "{line}");
        assert!(anatomy.masks.iter().all(|mask| mask.size.is_finite() && mask.cover.is_finite()), "{line}");
        for growth in [0.0, 0.6, 1.0] {
            let pose = at_growth(in_wind(Pose::still(&stem, &specimen), Vec2::X), growth);
            assert!(outline(&anatomy, &specimen, &pose, 20).iter().all(|point| point.is_finite()), "{line}");
        }
    }
}

const ON_THE_STEM: [&str; 4] = ["on = 'stem'", "count = 2", "at = [0, 1]", "angle = 40"];

#[test]
fn an_axis_grows_at_each_end_of_each_range() {
    let file = "[[axis]]\nname = 'own'\nKEYS\n[[axis]]\non = 'own'\ncollar = 1";
    for usual in [&ON_THE_STEM[..], &[]] {
        assert_each_end_grows(&PlantFile::schema()["properties"]["axis"], file, usual);
    }
}

#[test]
fn a_leaf_grows_at_each_end_of_each_range() {
    for outline in ["outline = 'palmate'", "outline = 'pinnate'"] {
        let usual = [&ON_THE_STEM[..], &[outline, "lobes = 3"]].concat();
        assert_each_end_grows(&PlantFile::schema()["properties"]["leaf"], "[[leaf]]\nKEYS", &usual);
    }
}

#[test]
fn a_flower_grows_at_each_end_of_each_range() {
    let flower = &PlantFile::schema()["properties"]["flower"];
    assert_each_end_grows(flower, "[[flower]]\nKEYS\n[[flower.whorl]]\npetals = 1", &ON_THE_STEM);
    let whorl = &flower["items"]["properties"]["whorl"];
    assert_each_end_grows(whorl, "[[flower]]\n[[flower.whorl]]\nKEYS", &["petals = 1"]);
}
