//! An artist's bloom or leaf, from its file to the picture.

use image::RgbaImage;
use serde_json::json;

use crate::folder::{Folder, buffer, difference, model};

const SCENE: &str = "
camera = { position = [0, 2, 3], target = [0, 0.5, 0], fov = 30 }
sun.shadow_map = 128
host = { model = 'shrub', size = 1 }
";

/// The model's two triangles in magenta, which a morph target doubles in size.
fn with_bloom(sections: &str) -> Folder {
    let (folder, mut file) = (Folder::new(), model());
    file["meshes"][0]["primitives"][0]["targets"] = json!([{"POSITION": 0}]);
    file["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = json!([1, 0, 1, 1]);
    file["buffers"][0]["uri"] = json!("petal.bin");
    folder.write("my blooms/petal.gltf", file.to_string());
    folder.write("my blooms/petal.bin", buffer());
    folder.write("scene.toml", format!("{SCENE}{sections}"));
    folder
}

fn magenta_pixels(picture: &RgbaImage) -> usize {
    picture.pixels().filter(|pixel| pixel[0].min(pixel[2]).saturating_sub(pixel[1]) > 90).count()
}

#[test]
fn a_bloom_grows_in_the_field_and_on_vines_on_both_tiers() {
    for (species, more) in [
        ("flowers.species.0", "[[flowers.species]]"),
        ("vines.species", "vines.flowers = 1\n[vines.species]"),
    ] {
        let folder = with_bloom(&format!("{more}\nbloom = 'my blooms/petal.gltf'\nsize = 2"));
        let [basic, compute] = ["basic", "compute"].map(|tier| folder.render("240x160", &["--tier", tier]));
        assert!(magenta_pixels(&basic) > 40 && difference(&basic, &compute) < 1.0, "{species}");
        let painted = folder.render("240x160", &["--set", &format!("{species}.own_colors=false")]);
        assert_eq!(magenta_pixels(&painted), 0);
    }
}

#[test]
fn a_leaf_grows_on_both_tiers_and_is_exported() {
    let folder = with_bloom("[[flowers.species]]\nbase = 'bush.toml'\nleaf = 'my blooms/petal.gltf'");
    folder.write(
        "bush.toml",
        "axis = [{ name = 'a', length = 0.5 }]\nleaf = [{ on = 'a', count = 6, length = 0.2 }]",
    );
    let [basic, compute] = ["basic", "compute"].map(|tier| folder.render("240x160", &["--tier", tier]));
    assert!(magenta_pixels(&basic) > 40 && difference(&basic, &compute) < 1.0);
    assert_eq!(
        magenta_pixels(&folder.render("240x160", &["--set", "flowers.species.0.own_colors=false"])),
        0
    );
    folder.run(&["export", "scene.toml", "--layers", "flowers", "--detail", "lowest", "-o", "out.glb"]);
    assert_eq!(
        folder.info(&["scene.toml", "--model", "out.glb"])["host"]["parts"],
        json!(["stem leaves", "stems"])
    );
}

#[test]
fn a_bloom_that_cannot_be_read_is_named() {
    let folder = with_bloom("[[flowers.species]]\nbloom = 'model.glb'");
    let output = folder.command(&["info", "scene.toml"]).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1) && message.contains("model.glb: nothing in it moves"),
        "{message}"
    );
}
