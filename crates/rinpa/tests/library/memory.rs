//! Scenes, models and side files that the caller holds.

use std::fs;
use std::path::Path;

use rinpa::{Garden, Loader};

const SCENE: &str = "host.model = 'models/texture-tga.obj'\nlook.palette = '../own.toml'\nvines.count = 5";

#[test]
fn files_in_memory_grow_what_they_do_on_disk() {
    let (folder, faults) =
        (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/faults"));
    fs::create_dir_all(folder.path().join("level/models")).unwrap();
    let models = ["texture-tga.obj", "texture-tga.mtl", "check.tga"]
        .map(|name| (format!("level/models/{name}"), fs::read(faults.join(name)).unwrap()));
    let texts = [("level/scene.toml", SCENE), ("own.toml", "extends = 'night'")];
    let mut loader = Loader::new();
    for (path, bytes) in models.into_iter().chain(texts.map(|(path, text)| (path.into(), text.into()))) {
        fs::write(folder.path().join(&path), &bytes).unwrap();
        loader = loader.file(path, bytes);
    }
    let held = loader.open("level/scene.toml", &[]).unwrap();
    let stored = Garden::open(folder.path().join("level/scene.toml"), &[]).unwrap();
    assert!(
        held.warnings.is_empty() && held.files.is_empty() && stored.files.len() == 5,
        "{:?}",
        held.warnings
    );
    let model = |garden: &Garden| garden.world.layers.host.as_ref().unwrap().model.clone();
    assert!(!model(&held).images.is_empty());
    assert!(model(&held) == model(&stored) && held.world.palette() == stored.world.palette());

    let on_disk = loader.open(faults.join("zup.stl"), &[]).unwrap_err().to_string();
    assert!(on_disk.contains("not among the files in memory"), "{on_disk}");
}
