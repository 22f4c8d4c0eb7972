//! `rinpa info`.

use anyhow::Result;
use rinpa::Garden;
use serde_json::{Value, json};

use crate::args::InfoArgs;

pub fn describe(args: &InfoArgs) -> Result<String> {
    let (mut garden, [width, height]) = (args.scene.open()?, args.size);
    garden.world = garden.world.composed_for(width as f32 / height as f32, None);
    let mut report = report(&garden);
    if args.json {
        report["palette"] = json!(garden.world.palette());
        return Ok(format!("{report:#}\n"));
    }
    let mut lines = String::new();
    list(&report, "", &mut lines);
    Ok(lines)
}

fn report(garden: &Garden) -> Value {
    let mut report = garden.world.layers.report();
    if let Some(host) = report.get_mut("host") {
        host["clips"] = json!(garden.host_clips);
    }
    report["warnings"] = json!(garden.warnings);
    report["grow_ms"] = json!(garden.grow_time.as_micros() as f64 / 1e3);
    report
}

/// One line for each value, named as in the JSON.
fn list(value: &Value, path: &str, lines: &mut String) {
    let inner = |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    match value {
        Value::Object(fields) => fields.iter().for_each(|(key, value)| list(value, &inner(key), lines)),
        Value::Array(items) if items.iter().all(Value::is_object) => {
            items.iter().enumerate().for_each(|(index, item)| list(item, &inner(&index.to_string()), lines));
        }
        Value::Array(items) => {
            *lines += &format!("{path:24}{}\n", items.iter().map(plain).collect::<Vec<_>>().join(", "))
        }
        value => *lines += &format!("{path:24}{}\n", plain(value)),
    }
}
