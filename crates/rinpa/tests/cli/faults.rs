//! Files with the traits of real exporters' are drawn as their authors meant.

use image::RgbImage;
use serde_json::{Value, json};

use crate::folder::{Folder, words};

const SIDE: u32 = 96;

/// The host alone, from the front, in the sun and with no cloth over it.
fn front(folder: &Folder, file: &str) -> RgbImage {
    let alone = "--set flowers.count=0 --set vines.enabled=false --set look.weave.enabled=false";
    let view =
        "--set camera.azimuth=90 --set camera.elevation=0 --set camera.fill=0.95 --set sun.shadow_map=256";
    folder.run(&words(&format!("render {file} -o out.png --size {SIDE}x{SIDE} {alone} {view}")));
    image::open(folder.path("out.png")).unwrap().into_rgb8()
}

fn is_near(pixel: &image::Rgb<u8>, hex: u32, levels: u8) -> bool {
    pixel.0.iter().zip(&hex.to_be_bytes()[1..]).all(|(a, b)| a.abs_diff(*b) <= levels)
}

fn share_of(picture: &RgbImage, hex: u32, levels: u8) -> f32 {
    picture.pixels().filter(|pixel| is_near(pixel, hex, levels)).count() as f32
        / picture.pixels().len() as f32
}

#[test]
fn models_show_their_own_colours() {
    let folder = Folder::with_faults();
    // Each colour, and the least and the most of the picture that it covers.
    for (file, color, least, most) in [
        ("toon-hull.glb", 0xda2727, 0.4, 0.8),
        ("toon-hull.glb", 0x000000, 0.005, 0.15),
        ("blend-opaque.glb", 0xda2727, 0.5, 0.9),
        ("emissive.gltf", 0xd02020, 0.02, 0.6),
        ("avatar.vrm", 0xda2727, 0.004, 0.03),
        ("meshlab-tr1.obj", 0xd02020, 0.15, 0.5),
        ("tinkercad.obj", 0xf5831f, 0.5, 0.9),
        ("zbrush-mrgb.obj", 0xd02020, 0.005, 0.3),
        ("cube-no-normals.obj", 0xffffff, 0.6, 0.9),
        ("fin.obj", 0x2a181c, 0.0, 0.002),
    ] {
        let share = share_of(&front(&folder, file), color, 16);
        assert!((least..=most).contains(&share), "{color:06x} is {share} of {file}");
    }
}

#[test]
fn a_logos_or_a_words_colours_are_exact() {
    let folder = Folder::with_faults();
    let navy = image::RgbaImage::from_fn(40, 40, |x, y| {
        image::Rgba([0x14, 0x21, 0x3d, if x.min(y) > 4 { 255 } else { 0 }])
    });
    navy.save(folder.path("navy.png")).unwrap();
    folder.write("navy.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><rect x='1' width='8' height='9' fill='#14213d'/></svg>");
    for (file, color) in [
        ("navy.svg", 0x14213d),
        ("navy.png", 0x14213d),
        ("shading-overlay.svg", 0xf08020),
        ("still --text ■ --set host.color='#b5493a'", 0xb5493a),
    ] {
        // Down to its foot, where dirt would lie.
        let picture = front(&folder, file);
        let column = (0..SIDE).map(|y| &picture[(SIDE / 2, y)]);
        let (exact, near) = (
            column.clone().filter(|pixel| is_near(pixel, color, 3)),
            column.filter(|pixel| is_near(pixel, color, 30)),
        );
        let (exact, near) = (exact.count(), near.count());
        assert!(exact > 60 && near - exact < 4, "{file}: {exact} of {near}");
    }
}

#[test]
fn what_is_read_is_what_the_file_holds() {
    let folder = Folder::with_faults();
    folder.write("copies.obj", format!("v 0 0 0\nv 1 0 0\nv 0 1 1\n{}", "f 1 2 3\n".repeat(10_000)));
    for (file, key, value) in [
        ("hidden-node.gltf", "extent", json!([2.0, 2.0, 2.0])),
        ("hidden-node.gltf", "parts", json!(["m0"])),
        ("integer-as-decimal.gltf", "triangles", json!(32)),
        ("tinkercad-comma.obj", "triangles", json!(12)),
        ("texture-tga.obj", "textures", json!(1)),
        ("texture-case.obj", "textures", json!(1)),
        ("two-textures.ply", "textures", json!(2)),
        ("zup.stl", "up", json!("z")),
        ("copies.obj", "triangles", json!(10_000)),
        ("figma-p3.svg", "parts", json!(["#2040d0", "#d02020"])),
        ("illustrator-mask.svg", "parts", json!(["#2040d0", "#d02020"])),
        ("navy-logo.svg", "parts", json!(["#14213d", "#e4572e"])),
        ("app-tile.svg", "parts", json!(["#2040d0", "#ffffff"])),
        ("powershell.toml", "model", json!("astronaut")),
    ] {
        let info = folder.info(&[file, "--set", "flowers.enabled=false", "--set", "vines.count=3"]);
        assert_eq!((&info["host"][key], &info["warnings"]), (&value, &json!([])), "{file}");
    }
    let host = |file| folder.info(&[file, "--set", "vines.enabled=false"])["host"].take();
    assert!((host("illustrator-mask.svg")["extent"][0].as_f64().unwrap() - 88.0).abs() < 0.01);
    assert!((100..=256).contains(&host("many-colours.svg")["parts"].as_array().unwrap().len()));
}

#[test]
fn a_backdrop_or_a_helper_is_set_aside_with_a_warning_unless_kept() {
    let folder = Folder::with_faults();
    let height = |info: &Value| info["host"]["size"][1].as_f64().unwrap();
    for (file, name) in [("ground.obj", "Ground"), ("helper.obj", "Helper")] {
        // A scene saved when it was a part may still name it.
        let info = folder.info(&[file, "--set", &format!("host.parts=[{{ name = '{name}' }}]")]);
        let warning = info["warnings"][0].as_str().unwrap();
        assert!(warning.contains(name) && warning.contains("host.keep_all"), "{warning}");
        assert!(
            (height(&info) - 2.0).abs() < 1e-4 && info["vines"]["count"].as_u64().unwrap() > 50,
            "{info}"
        );
        let kept = folder.info(&[file, "--set", "host.keep_all=true", "--set", "vines.enabled=false"]);
        assert!(
            height(&kept) < 0.8
                && kept["host"]["parts"].as_array().unwrap().len() == 2
                && kept["warnings"] == json!([])
        );
    }
}

#[test]
fn vines_reach_every_word_and_pass_a_bare_host() {
    let folder = Folder::with_faults();
    for call in ["two-lines.toml", "two-lines.toml --set host.line_spacing=3", "bare-second-host.toml"] {
        assert!(folder.info(&words(call))["vines"]["flowers"].as_u64().unwrap() > 30, "{call}");
        // The default sprays keep to the outline, and it is tendrils that go everywhere.
        let info = folder.info(&words(&format!("{call} --set vines.plant=tendril")));
        assert!(
            info["vines"]["count"].as_u64().unwrap() > 100 && info["vines"]["unreached"]["share"] == 0.0,
            "{call}: {info}"
        );
    }
}

#[test]
fn a_backslash_and_an_n_break_the_line() {
    let folder = Folder::new();
    let text = |typed| folder.info(&["scene.toml", "--text", typed])["host"]["text"].take();
    assert_eq!([r"Ada\nGrace", r"AC\DC \\n"].map(text), ["Ada\nGrace", r"AC\DC \n"]);
}

#[test]
fn an_export_keeps_sides_and_emission() {
    let folder = Folder::with_faults();
    let material = |file: &str| {
        folder.run(&words(&format!("export {file} -o out.glb --layers host --set vines.enabled=false")));
        let glb = std::fs::read(folder.path("out.glb")).unwrap();
        let length = u32::from_le_bytes(*glb[12..].first_chunk().unwrap()) as usize;
        serde_json::from_slice::<Value>(&glb[20..20 + length]).unwrap()["materials"][0].take()
    };
    assert_eq!(material("toon-hull.glb")["doubleSided"], false);
    let solid = material("blend-opaque.glb");
    assert!(solid["doubleSided"] == true && solid["alphaMode"].is_null());
    let glowing = material("emissive.gltf");
    assert!(glowing["emissiveFactor"][0].as_f64().unwrap() > 0.99 && glowing["emissiveTexture"].is_object());
}
