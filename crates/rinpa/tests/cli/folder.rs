//! A working directory with a small scene and model in it, and ways to run `rinpa` there.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use image::RgbaImage;
use serde_json::{Value, json};
use tempfile::TempDir;

/// Cheap on a software driver, with grass all over the picture.
const SCENE: &str = "
camera = { position = [0, 1.5, 3], target = [0, 0, 0], fov = 30 }
sun.shadow_map = 128
meadow = { blades = 2000, width = 0.05, bounds = { min = [-4, -4], max = [4, 4] } }
";

/// Holds `scene.toml` and `model.glb`.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("scene.toml", SCENE);
        folder.write("model.glb", glb(&model()));
        folder
    }

    /// Also holds a copy of `tests/faults`: small files with the traits of real exporters'.
    pub fn with_faults() -> Self {
        let (folder, faults) = (Self::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/faults"));
        files(&faults).iter().for_each(|(path, bytes)| {
            folder.write(path.strip_prefix(&faults).unwrap().to_str().unwrap(), bytes)
        });
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Every file's bytes, hidden files included.
    pub fn contents(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        files(self.0.path()).into_iter().collect()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rinpa"));
        command.args(args).current_dir(&self.0);
        command
    }

    /// Hides the Vulkan drivers.
    pub fn command_without_vulkan(&self, args: &[&str]) -> Command {
        let mut command = self.command(args);
        command.envs(["VK_DRIVER_FILES", "VK_ICD_FILENAMES"].map(|name| (name, self.path("no-driver.json"))));
        command
    }

    /// The standard output of a call that must succeed.
    #[track_caller]
    pub fn run(&self, args: &[&str]) -> String {
        let output = self.command(args).output().unwrap();
        assert!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// `info --json`, less the time, which never repeats.
    #[track_caller]
    pub fn info(&self, args: &[&str]) -> Value {
        let mut report: Value = self.run(&[&["info", "--json"], args].concat()).parse().unwrap();
        assert!(report["grow_ms"].take().is_number());
        report
    }

    /// Draws `scene.toml`.
    #[track_caller]
    pub fn render(&self, size: &str, args: &[&str]) -> RgbaImage {
        assert_eq!(
            self.run(&[&["render", "scene.toml", "-o", "out.png", "--size", size], args].concat()),
            ""
        );
        image::open(self.path("out.png")).unwrap().into_rgba8()
    }
}

fn files(path: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![(path.into(), fs::read(path).unwrap_or_default())],
    }
}

pub fn words(call: &str) -> Vec<&str> {
    call.split(' ').collect()
}

/// Two red triangles with an extent of 2, 3, 0.5, whose corners are in [`buffer`].
pub fn model() -> Value {
    json!({
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 72}],
        "buffers": [{"byteLength": 72}],
    })
}

pub fn buffer() -> Vec<u8> {
    let [a, b, c, d] = [[0.0, 0.0, 0.5], [2.0, 0.0, 0.5], [2.0, 3.0, 0.0], [0.0f32, 3.0, 0.0]];
    [a, b, c, a, c, d].into_iter().flatten().flat_map(f32::to_le_bytes).collect()
}

pub fn glb(json: &Value) -> Vec<u8> {
    let word = |number: usize| (number as u32).to_le_bytes();
    let chunk = |kind: &[u8], data: &[u8]| [&word(data.len()), kind, data].concat();
    let mut json = json.to_string().into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let chunks = [chunk(b"JSON", &json), chunk(b"BIN\0", &buffer())].concat();
    [b"glTF".as_slice(), &word(2), &word(12 + chunks.len()), &chunks].concat()
}

/// The mean over every colour channel, from 0 to 255.
pub fn difference(one: &RgbaImage, other: &RgbaImage) -> f64 {
    assert_eq!(one.dimensions(), other.dimensions());
    let total: f64 = one.iter().zip(other.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum();
    total / (3 * one.pixels().len()) as f64
}
