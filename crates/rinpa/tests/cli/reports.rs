//! The commands that print: `info`, `bench`, `new` and `schema`.

use rinpa::Scene;
use rinpa::scene::{preset, preset_names};
use serde_json::{Value, json};

use crate::folder::Folder;

#[test]
fn info_reports_the_layers_that_are_on_and_no_others() {
    let folder = Folder::new();
    let meadow = folder.info(&["scene.toml", "--seed", "9"]);
    assert_eq!([&meadow["seed"], &meadow["meadow"]["blades"]], [9, 2000]);
    let host = folder.info(&["scene.toml", "--model", "model.glb", "--set", "meadow.enabled=false"]);
    assert_eq!(host["host"]["triangles"], 2);
    assert_eq!(host["host"]["extent"], json!([2.0, 3.0, 0.5]));
    let flowers = folder.info(&["still", "--set", "host.enabled=false", "--set", "flowers.count=23"]);
    assert_eq!(flowers["flowers"]["count"], 23);
    let bare = folder.info(&["still", "--set", "host.enabled=false", "--set", "flowers.enabled=false"]);
    for (report, only) in [(meadow, "meadow"), (host, "host"), (flowers, "flowers"), (bare, "none")] {
        for layer in ["host", "meadow", "props", "flowers", "vines", "pond"] {
            assert_eq!(report.get(layer).is_some(), layer == only, "{layer} in {report}");
        }
    }
}

#[test]
fn info_reports_parts_further_hosts_and_what_vines_cannot_reach() {
    let folder = Folder::new();
    let still = folder.info(&[]);
    assert!(still["host"]["parts"].as_array().unwrap().contains(&json!("visor")));
    assert_eq!(still["vines"]["unreached"], json!({"share": 0.0, "parts": []}));
    let two = folder.info(&[
        "model.glb",
        "--set",
        "hosts.0={ model = 'shrub', size = 1, position = [4, 0] }",
        "--set",
        "vines.count=9",
    ]);
    assert_eq!(json!([two["hosts"][0]["model"], two["vines"]["count"]]), json!(["shrub", 9]));
    let fenced = folder.info(&["model.glb", "--set", "vines.bare=[{ center = [0, 0, 0], radius = 1.1 }]"]);
    assert_eq!(json!([fenced["vines"]["count"], fenced["vines"]["unreached"]["share"]]), json!([0, 1.0]));
}

#[test]
fn info_prints_a_line_for_each_value_and_needs_no_gpu() {
    let output = Folder::new().command_without_vulkan(&["info", "scene.toml"]).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.lines().any(|line| line.split_whitespace().eq(["meadow.blades", "2000"])), "{text}");
}

#[test]
fn bench_reports_its_workload_and_the_spread_of_its_times() {
    let folder = Folder::new();
    let call = ["bench", "scene.toml", "--size", "64x36", "--warmup", "1", "--frames", "3"];
    for tier in ["basic", "compute"] {
        let report: Value = folder.run(&[&call[..], &["--json", "--tier", tier]].concat()).parse().unwrap();
        assert_eq!(json!([report["tier"], report["blades"]]), json!([tier, 2000]));
        assert!(report["adapter"].is_string() && report["passes"][0]["name"].is_string(), "{report}");
        assert!(["draws", "gpu_bytes"].iter().all(|&count| report[count].as_u64() > Some(0)), "{report}");
        for clock in ["gpu_ms", "cpu_ms", "wall_ms"] {
            assert!(["p50", "p95", "max"].map(|rank| report[clock][rank].as_f64().expect(clock)).is_sorted());
        }
    }
    assert!(folder.run(&call).contains("2000 blades"));
}

#[test]
fn new_prints_a_file_that_grows_like_its_preset() {
    let folder = Folder::new();
    for name in preset_names() {
        let text = folder.run(&["new", name]);
        assert_eq!(Some(text.as_str()), preset(name));
        folder.write("new.toml", text);
        assert_eq!(folder.info(&["new.toml"]), folder.info(&[name]));
    }
}

#[test]
fn schema_prints_the_schema() {
    assert_eq!(Folder::new().run(&["schema"]).parse::<Value>().unwrap(), Scene::schema());
}

#[test]
fn a_reader_that_stops_early_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Folder::new().command(&["schema"]).stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
