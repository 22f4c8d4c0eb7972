//! A failure names its cause, has the right exit status, and leaves every file as it was.

use std::process::Command;

use serde_json::json;

use crate::folder::{Folder, glb, model};

const RENDER: [&str; 5] = ["render", "-o", "old.png", "--size", "8x8"];

fn folder_with_old_picture() -> Folder {
    let folder = Folder::new();
    folder.write("old.png", "an earlier picture");
    folder
}

#[track_caller]
pub fn assert_fails(folder: &Folder, mut command: Command, status: i32, cause: &str) {
    let before = folder.contents();
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(message.contains("error: ") && message.contains(cause), "{cause:?} is not in:\n{message}");
    assert_eq!(output.status.code(), Some(status), "{message}");
    assert!(output.stdout.is_empty() && folder.contents() == before, "{command:?} wrote something");
}

#[test]
fn a_wrong_call_exits_with_2() {
    let folder = folder_with_old_picture();
    for (call, cause) in [
        ("render scene.toml", "--output"),
        ("render -o old.txt", ".png"),
        ("render -o old.png --size 0x10", "each side must be from 1"),
        ("render -o old.png --size 10x99999", "each side must be from 1"),
        ("render -o old.png --size 1080p", "WIDTHxHEIGHT"),
        ("render -o old.png --time nan", "number of seconds"),
        ("render -o old.png --tier best", "basic, compute"),
        ("render -o old.png --backend glide", "vulkan"),
        ("render -o old.png --sede 1", "--seed"),
        ("render -o old.png --seed -1", "invalid value '-1' for '--seed"),
        ("render -o old.png --set seed", "KEY=VALUE"),
        ("render -o old.png --set wind.strenght=1", "did you mean `strength`?"),
        ("render -o old.png scene.toml --set growth=nan", "NaN"),
        ("info model.glb --set meadow.blades=0", "a whole number from 1"),
        ("render -o old.jpg --transparent", "a JPEG has no alpha"),
        ("render -o old.webp --size 16384x2", "16,383"),
        ("render -o old.mp4 --dpi 300", "--dpi needs a picture"),
        ("render -o old.png --quality 50", "--quality needs"),
        ("render -o old.png --assets nowhere", "no such folder"),
        ("bench --frames 0", "--frames"),
        ("new nowhere", rinpa::scene::DEFAULT_PRESET),
    ] {
        assert_fails(&folder, folder.command(&call.split(' ').collect::<Vec<_>>()), 2, cause);
    }
}

#[test]
fn a_bad_file_exits_with_1() {
    let folder = folder_with_old_picture();
    let changed = |key: &str, value| {
        let mut gltf = model();
        gltf[key] = value;
        glb(&gltf)
    };
    let whole = glb(&model());
    let files: [(_, &[u8], _); 16] = [
        ("key.toml", b"[wind]\nstrenght = 1", "key.toml:2:1"),
        ("nan.toml", b"growth = nan", "NaN"),
        ("cut.toml", b"[wind]\nmode = \"no", "cut.toml:2:"),
        ("latin.toml", b"# caf\xe9", "latin.toml: it is not UTF-8"),
        ("long.toml", &vec![b' '; 2 << 20], "long.toml: it is over the limit"),
        ("lost.toml", b"host.model = 'gone.glb'", "cannot read gone.glb"),
        ("cut.glb", &whole[..whole.len() - 9], "cut.glb: the file is truncated"),
        ("empty.glb", b"", "empty.glb: this is not a glTF file"),
        ("model.blend", b"BLENDER", "File > Export > glTF"),
        ("model.usdz", b"PK", "import it into Blender"),
        ("model.splat", b"", "Gaussian splats"),
        ("model.step", b"ISO-10303-21", "export the model as"),
        ("logo.png", b"text", "logo.png: this is not a PNG"),
        ("needs.glb", &changed("extensionsRequired", json!(["XYZ_unknown"])), "XYZ_unknown"),
        ("side.glb", &changed("buffers", json!([{"byteLength": 72, "uri": "gone.bin"}])), "\"gone.bin\""),
        ("point.glb", &changed("nodes", json!([{"mesh": 0, "scale": [0, 0, 0]}])), "has no size"),
    ];
    files.iter().for_each(|(name, bytes, _)| folder.write(name, bytes));
    folder.write("folder.glb/file", "");
    let others = [
        ("gone.toml", "cannot read gone.toml"),
        ("gone.glb", "cannot read gone.glb"),
        ("folder.glb", "not a file"),
        ("nowhere", "the presets are: "),
    ];
    for (name, cause) in files.map(|(name, _, cause)| (name, cause)).into_iter().chain(others) {
        for command in [&RENDER[..], &["info", "--json"]] {
            assert_fails(&folder, folder.command(&[command, &[name]].concat()), 1, cause);
        }
    }
}

#[test]
fn a_missing_adapter_exits_with_1() {
    let folder = folder_with_old_picture();
    for command in [&RENDER[..], &["bench"]] {
        let args = [command, &["scene.toml", "--backend", "vulkan"]].concat();
        assert_fails(&folder, folder.command_without_vulkan(&args), 1, "no graphics adapter");
    }
}

#[test]
fn an_unwritable_output_exits_with_1() {
    let folder = folder_with_old_picture();
    folder.write("folder.png/file", "");
    // This one fails only when the finished temporary file is given its name.
    let too_long = format!("{}.png", "a".repeat(300));
    for (output, cause) in [
        ("gone/out.png", "its folder does not exist"),
        ("old.png/out.png", "its folder does not exist"),
        ("folder.png", "it is a folder"),
        (&too_long, ""),
    ] {
        let command = folder.command(&["render", "scene.toml", "--size", "8x8", "-o", output]);
        assert_fails(&folder, command, 1, &format!("cannot write {output}: {cause}"));
    }
}
