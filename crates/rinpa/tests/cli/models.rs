//! How models are named and found.

use std::fs;
use std::io::ErrorKind;
use std::net::TcpListener;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::folder::{Folder, buffer, glb, model};

#[test]
fn a_model_as_the_scene_stands_in_the_still_preset() {
    let folder = Folder::new();
    for name in ["model.glb", "mes modèles/Œuvre #1 l'庭=2.GLB", "no suffix"] {
        folder.write(name, glb(&model()));
        let report = folder.info(&[name]);
        assert_eq!(json!([report["host"]["model"], report["host"]["triangles"]]), json!([name, 2]));
        assert_eq!(report, folder.info(&["still", "--model", name]));
    }
}

#[test]
fn a_scene_finds_its_model_and_a_model_its_side_files_beside_itself() {
    let folder = Folder::new();
    let mut gltf = model();
    gltf["buffers"][0]["uri"] = json!("données/a%20b.bin");
    folder.write("mon jardin/Scène.TOML", "\u{feff}[host]\r\nmodel = 'art/a b.GLTF'\r\n");
    folder.write("mon jardin/art/a b.GLTF", gltf.to_string());
    folder.write("mon jardin/art/données/a b.bin", buffer());
    assert_eq!(folder.info(&["mon jardin/Scène.TOML"])["host"]["triangles"], 2);
}

#[test]
fn obj_stl_and_ply_serve_as_hosts_and_props() {
    let folder = Folder::new();
    folder.write("art/a.OBJ", "mtllib skins\\a b.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    folder.write("art/skins/a b.mtl", "newmtl red\nKd 1 0 0\n");
    folder.write("a.Stl", "solid\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendsolid\n");
    folder.write(
        "a.ply",
        "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n\
         element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n",
    );
    for name in ["art/a.OBJ", "a.Stl", "a.ply"] {
        folder.write("both.toml", format!("host.model = '{name}'\n[[props]]\nmodel = '{name}'"));
        let output = folder.command(&["info", "both.toml", "--json"]).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{name}");
        assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["host"]["triangles"], 1);
    }
}

#[test]
fn the_model_option_replaces_any_host_but_keeps_its_size() {
    let folder = Folder::new();
    for host in ["", "model = 'gone.glb'", "enabled = false", "model = 'fox.glb'\nclip = 'Run'"] {
        folder.write("inner/scene.toml", format!("[host]\nsize = 6\n{host}"));
        let report = folder.info(&["inner/scene.toml", "--model", "model.glb"]);
        assert_eq!(
            json!([report["host"]["triangles"], report["host"]["size"][1]]),
            json!([2, 6.0]),
            "{host}"
        );
    }
}

#[test]
fn what_is_left_out_of_a_model_is_a_warning_on_standard_error() {
    let folder = Folder::new();
    let mut gltf = model();
    gltf["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": 0});
    gltf["textures"] = json!([{"source": 0}]);
    gltf["images"] = json!([{"uri": "gone.png"}]);
    folder.write("model.glb", glb(&gltf));
    let output = folder.command(&["info", "scene.toml", "--model", "model.glb", "--json"]).output().unwrap();
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.success()
            && warnings.starts_with("warning: model.glb: ")
            && warnings.contains("gone.png")
    );
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["host"]["triangles"], 2);
}

#[test]
#[ignore = "needs the files that RINPA_TEST_DATA names"]
fn real_models_are_drawn() {
    let data = std::env::var_os("RINPA_TEST_DATA").unwrap();
    let folder = Folder::new();
    let render = |args: &[&str]| folder.render("64x36", &[args, &["--set", "meadow.enabled=false"]].concat());
    let bare = render(&[]);
    for name in [
        "Astronaut.glb",
        "RobotExpressive.glb",
        "GlassVaseFlowers.glb",
        "Box With Spaces/Box With Spaces.gltf",
        "kaykit-arch/arch.obj",
        "plate_holes.STL",
        "cycloidal.ply",
    ] {
        let path = std::path::absolute(Path::new(&data).join("models").join(name)).unwrap();
        assert!(render(&["--model", path.to_str().unwrap()]) != bare, "{name}");
    }
}

#[test]
#[ignore = "needs the files that RINPA_TEST_DATA names"]
fn every_real_model_is_overgrown() {
    let data = std::env::var_os("RINPA_TEST_DATA").unwrap();
    let files = model_files(&std::path::absolute(Path::new(&data).join("models")).unwrap());
    assert!(!files.is_empty());
    for path in files {
        let report = Folder::new().info(&[path.to_str().unwrap()]);
        for layer in ["vines", "flowers"] {
            assert!(report[layer]["count"].as_u64() > Some(0), "{} has no {layer}", path.display());
        }
    }
}

fn model_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| model_files(&entry.unwrap().path())).collect(),
        Err(_) => {
            let suffix = path.extension().unwrap_or_default();
            let is_model =
                ["glb", "gltf", "obj", "stl", "ply"].iter().any(|known| suffix.eq_ignore_ascii_case(known));
            is_model.then(|| path.into()).into_iter().collect()
        }
    }
}

#[test]
fn a_web_address_in_a_model_is_never_visited() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let address = format!("http://{}/a", server.local_addr().unwrap());
    let (mut buffer, mut image) = (model(), model());
    buffer["buffers"][0]["uri"] = json!(address);
    image["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": 0});
    image["textures"] = json!([{"source": 0}]);
    image["images"] = json!([{"uri": address}]);
    let obj = format!("mtllib {address}\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");

    let folder = Folder::new();
    for (name, bytes, loads, cause) in [
        ("buffer.glb", glb(&buffer), false, "is not a relative path"),
        ("image.glb", glb(&image), true, "is not a relative path"),
        ("a.obj", obj.into(), true, "the materials of \"a\" are left out"),
    ] {
        folder.write(name, bytes);
        let output = folder.command(&["info", name]).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() == loads && message.contains(cause), "{name}: {message}");
    }
    assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn a_long_file_is_refused_by_its_header() {
    let folder = Folder::new();
    // Read whole, it would be refused for having no coordinates.
    let mut text = b"ply\nformat ascii 1.0\nelement vertex 3\nelement face 30000000\nend_header\n".to_vec();
    text.resize(40_000_000, b' ');
    folder.write("scan.ply", text);
    let message = String::from_utf8(folder.command(&["info", "scan.ply"]).output().unwrap().stderr).unwrap();
    assert!(message.contains("30000000 triangles or more, and the limit is 20000000"), "{message}");
}
