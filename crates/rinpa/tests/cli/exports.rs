//! `rinpa export`. `rinpa-io`'s tests look inside the file.

use std::fs;

use crate::bad_input::assert_fails;
use crate::folder::Folder;

#[test]
fn an_export_needs_no_gpu_and_is_in_the_models_units() {
    let folder = Folder::new();
    let call = ["export", "scene.toml", "--model", "model.glb", "--layers", "Host", "-o", "été 1.GLB"];
    let output = folder.command_without_vulkan(&call).output().unwrap();
    assert!(output.status.success() && output.stdout.is_empty());
    let host = &folder.info(&["scene.toml", "--model", "été 1.GLB"])["host"];
    assert_eq!(host["triangles"], 2);
    for (axis, side) in [2.0, 3.0, 0.5].into_iter().enumerate() {
        assert!((host["extent"][axis].as_f64().unwrap() - side).abs() < 1e-4, "{host}");
    }
}

#[test]
fn each_option_changes_the_file() {
    let folder = Folder::new();
    let export = |options: &[&str]| {
        folder.run(&[&["export", "scene.toml", "-o", "out.glb"], options].concat());
        fs::read(folder.path("out.glb")).unwrap()
    };
    let plain = export(&[]);
    assert!(export(&["--time", "0"]) == plain);
    for option in
        ["--time -2.5", "--radius 1", "--detail lowest", "--layers sun,meadow", "--animate", "--compress"]
    {
        assert!(export(&option.split(' ').collect::<Vec<_>>()) != plain, "{option}");
    }
}

#[test]
fn metres_in_either_spelling_keep_the_scenes_scale() {
    let folder = Folder::new();
    folder.write("tall.toml", "host = { model = 'model.glb', size = 12 }");
    for option in ["--metres", "--meters"] {
        folder.run(&["export", "tall.toml", option, "--compress", "-o", "out.glb"]);
        let host = &folder.info(&["scene.toml", "--model", "out.glb"])["host"];
        assert!((host["extent"][1].as_f64().unwrap() - 12.0).abs() < 0.01, "{host}");
    }
    assert!(!folder.run(&["export", "--help"]).contains("--meters"));
}

#[test]
fn a_size_is_met_however_it_is_typed_and_the_cost_is_told() {
    let folder = Folder::new();
    let export = |size: &str| {
        let call = ["export", "scene.toml", "--radius", "2", "--set", "meadow.blades=30000", "-o", "out.glb"];
        let output = folder.command(&call).args(["--max-size", size]).output().unwrap();
        assert!(output.status.success(), "{size}: {output:?}");
        (fs::metadata(folder.path("out.glb")).unwrap().len(), String::from_utf8(output.stderr).unwrap())
    };
    let (bytes, said) = export("512kB");
    assert!((400_000..=512_000).contains(&bytes) && said.contains("of the grass is kept"), "{bytes}: {said}");
    for size in ["0.512 mb", "500KiB", " 512000 B", "0.48828125MiB", "512k"] {
        assert_eq!(export(size).0, bytes, "{size}");
    }
    assert!(!export("1GB").1.contains("--max-size"));
}

#[test]
fn a_size_that_cannot_be_met_is_refused_with_one_that_can() {
    let folder = Folder::new();
    let export = |size: &str| {
        folder.command(&["export", "scene.toml", "-o", "out.glb", "--max-size", size]).output().unwrap()
    };
    let said = String::from_utf8(export("20kB").stderr).unwrap();
    assert!(
        said.contains("add --compress")
            && said.contains("lower --radius")
            && !folder.path("out.glb").exists(),
        "{said}"
    );
    let (smallest, _) = said.split_once("can be is ").unwrap().1.split_once(',').unwrap();
    assert!(export(smallest).status.success(), "{said}");
}

#[test]
fn a_failure_keeps_an_earlier_export() {
    let folder = Folder::new();
    folder.write("old.glb", "an earlier garden");
    folder.write("wide.toml", "meadow = { blades = 1_000_000, size = 50 }");
    for (call, status, cause) in [
        ("scene.toml -o old.gltf", 2, ".glb"),
        ("scene.toml -o old.glb --radius 0", 2, "above 0"),
        ("scene.toml -o old.glb --layers grass", 2, "meadow"),
        ("wide.toml -o old.glb --radius 900", 1, "lower --radius"),
        ("scene.toml -o old.glb --max-size 1kB", 1, "cannot fit in 1000 B"),
        ("scene.toml -o old.glb --max-size 5", 2, "such as 5MB"),
        ("scene.toml -o old.glb --max-size -5MB", 2, "above 0"),
        ("scene.toml -o old.glb --max-size 1e999MB", 2, "such as 5MB"),
        ("absent.glb -o old.glb", 1, "absent.glb"),
        ("scene.toml -o absent/old.glb", 1, "folder does not exist"),
        ("scene.toml --model model.glb -o ./model.glb", 1, "grown from it"),
    ] {
        let call: Vec<_> = ["export"].into_iter().chain(call.split(' ')).collect();
        assert_fails(&folder, folder.command(&call), status, cause);
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_keeps_an_earlier_export() {
    let folder = Folder::new();
    folder.write("old.glb", "an earlier garden");
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" export scene.toml -o old.glb";
    let mut bash = std::process::Command::new("bash");
    bash.args(["-c", script, env!("CARGO_BIN_EXE_rinpa")]).current_dir(folder.path(""));
    assert_fails(&folder, bash, 1, "too large");
}
