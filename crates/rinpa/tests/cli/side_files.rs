//! A model reads only beneath its own folder, and pictures in a sibling `textures`.

use std::fs;

use crate::bad_input::assert_fails;
use crate::folder::{Folder, words};

fn textures(folder: &Folder, call: &str) -> (u64, String) {
    let info = folder.info(&words(&format!("{call} --set vines.enabled=false --set flowers.enabled=false")));
    (info["host"]["textures"].as_u64().unwrap(), info["warnings"].to_string())
}

/// `art/source/a.obj`, whose texture is named so.
fn model_naming(folder: &Folder, texture: &str) -> (u64, String) {
    folder.write(
        "art/source/a.obj",
        "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n",
    );
    folder.write("art/source/a.mtl", format!("newmtl m\nmap_Kd {texture}"));
    textures(folder, "art/source/a.obj")
}

#[test]
fn a_file_outside_is_not_read_unless_its_folder_is_allowed() {
    let folder = Folder::with_faults();
    assert_fails(
        &folder,
        folder.command(&words("export outside/model/buffer.gltf -o out.glb")),
        1,
        "--assets",
    );
    let (count, warning) = textures(&folder, "outside/model/texture.gltf");
    assert!(count == 0 && warning.contains("--assets") && warning.contains("private"), "{warning}");
    assert_eq!(textures(&folder, "outside/model/texture.gltf --assets overwrite").0, 0);
    assert_eq!(
        textures(&folder, "outside/model/texture.gltf --assets outside/private --assets overwrite"),
        (1, "[]".into())
    );

    folder.write(
        "scenes/a.toml",
        "assets = ['../outside/private']\nhost.model = '../outside/model/texture.gltf'",
    );
    assert_eq!(textures(&folder, "scenes/a.toml --assets overwrite").0, 1);
}

#[test]
fn the_usual_layouts_are_found_whatever_the_case_or_the_unicode_form() {
    for (stored, named) in [
        ("art/textures/oak.png", "../textures/oak.png"),
        ("art/Textures/oak.png", r"C:\Users\ada\oak.png"),
        ("art/source/textures/oak.png", "oak.png"),
        ("art/source/maps/e\u{301}te\u{301}.png", "Maps/\u{c9}t\u{e9}.PNG"),
    ] {
        let folder = Folder::with_faults();
        folder.write(stored, fs::read(folder.path("check.png")).unwrap());
        assert_eq!(model_naming(&folder, named), (1, "[]".into()), "{named}");
    }
}

#[test]
fn only_pictures_are_read_from_the_sibling() {
    let folder = Folder::with_faults();
    folder.write("art/textures/oak.txt", fs::read(folder.path("check.png")).unwrap());
    assert!(model_naming(&folder, "../textures/oak.txt").1.contains("--assets"));
    assert!(model_naming(&folder, "../textures/../../check.png").1.contains("--assets"));
}

#[cfg(unix)]
#[test]
fn links_do_not_lead_out() {
    use std::os::unix::fs::symlink;
    let folder = Folder::with_faults();
    model_naming(&folder, "none.png");
    symlink("../../check.png", folder.path("art/source/oak.png")).unwrap();
    symlink("../outside/private", folder.path("art/textures")).unwrap();
    for name in ["oak.png", "../textures/photo.png"] {
        let (count, warning) = model_naming(&folder, name);
        assert!(count == 0 && warning.contains("--assets"), "{name}: {warning}");
    }
}
