//! `rinpa info`.

use anyhow::Result;
use rinpa::Garden;
use rinpa_core::host::{Host, Member};
use rinpa_core::pond::Kind;
use serde_json::{Value, json};

use crate::args::InfoArgs;

pub fn describe(args: &InfoArgs) -> Result<String> {
    let report = report(&args.scene.open()?);
    if args.json {
        return Ok(format!("{report:#}\n"));
    }
    let mut lines = String::new();
    list(&report, "", &mut lines);
    Ok(lines)
}

fn member_report(host: &Host, member: &Member) -> Value {
    let meshes = &host.model.meshes[member.meshes.clone()];
    json!({
        "model": member.settings.model.to_string(),
        "triangles": meshes.iter().map(|mesh| mesh.triangles.len()).sum::<usize>(),
        "extent": member.file_extent.to_array().map(shortest),
        "size": member.bounds.extent().to_array().map(shortest),
        "materials": member.materials.len(),
        "textures": member.textures,
        "parts": host.part_names(member),
    })
}

fn report(garden: &Garden) -> Value {
    let world = &garden.world;
    let mut report = json!({"seed": world.scene.seed});
    if let Some(host) = &world.host {
        report["host"] = member_report(host, &host.members[0]);
        report["host"]["clips"] = json!(garden.host_clips);
        if host.members.len() > 1 {
            report["hosts"] = host.members[1..].iter().map(|member| member_report(host, member)).collect();
        }
    }
    if let Some(vines) = &world.vines {
        let share = (f64::from(vines.unreached.share) * 1e3).round() / 1e3;
        report["vines"] =
            json!({"count": vines.count(), "unreached": {"share": share, "parts": vines.unreached.parts}});
    }
    if let Some(flowers) = &world.flowers {
        report["flowers"] = json!({"count": flowers.plants.len(), "species": flowers.species.len(), "anchors": flowers.density.anchors.len()});
    }
    if let Some(meadow) = &world.meadow {
        report["meadow"] =
            json!({"blades": meadow.settings.blades, "blocks": meadow.layout.resident_blocks()});
    }
    if let Some(pond) = &world.pond {
        report["pond"] = json!({"koi": pond.koi.len(), "pads": pond.count(Kind::Pad), "lotuses": pond.count(Kind::Lotus), "stones": pond.stones.len()});
    }
    if !world.props.is_empty() {
        let settings = world.scene.props.iter().filter(|settings| settings.enabled);
        let props = world.props.iter().zip(settings).map(|(prop, settings)| {
            json!({"model": settings.model.to_string(), "count": prop.sites.len(), "triangles": prop.model.triangle_count()})
        });
        report["props"] = props.collect();
    }
    report["warnings"] = json!(garden.warnings);
    report["grow_ms"] = json!(garden.grow_time.as_micros() as f64 / 1e3);
    report
}

/// Without the digits that widening to `f64` would add.
fn shortest(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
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
