//! `rinpa sheet`.

use image::RgbaImage;
use image::imageops::crop_imm;

use crate::bad_input::assert_fails;
use crate::folder::{Folder, difference, words};

/// Each picture of this size, with the strip under it that holds its label.
fn cells(folder: &Folder, [width, height]: [u32; 2]) -> Vec<[RgbaImage; 2]> {
    const GAP: u32 = 6;
    let sheet = image::open(folder.path("sheet.png")).unwrap().into_rgba8();
    let (columns, rows) = (sheet.width() / (width + GAP), sheet.height() / (height + 3 * GAP));
    let cell = |index: u32| {
        let (x, y) = (GAP + index % columns * (width + GAP), GAP + index / columns * (height + 3 * GAP));
        [(y, height), (y + height, 3 * GAP)]
            .map(|(y, height)| crop_imm(&sheet, x, y, width, height).to_image())
    };
    let is_used =
        |[picture, _]: &[RgbaImage; 2]| picture.pixels().any(|pixel| pixel != sheet.get_pixel(0, 0));
    (0..columns * rows).map(cell).filter(is_used).collect()
}

#[test]
fn each_seed_is_the_picture_that_render_gives_with_a_label_of_its_own() {
    let folder = Folder::new();
    folder.run(&words("sheet scene.toml --seeds 3 --seed 5 --size 64x36 -o sheet.png"));
    let cells = cells(&folder, [64, 36]);
    assert_eq!(cells.len(), 3);
    for (index, seed) in ["5", "6", "7"].into_iter().enumerate() {
        assert!(cells[index][0] == folder.render("64x36", &["--seed", seed]), "seed {seed}");
        assert!(cells[index][1] != cells[(index + 1) % 3][1]);
        assert!(cells[index][1].pixels().any(|pixel| pixel[0] < 160));
    }
}

#[test]
fn a_model_is_shown_in_every_preset() {
    let folder = Folder::new();
    let schema: serde_json::Value = folder.run(&["schema"]).parse().unwrap();
    folder.run(&words("sheet model.glb --size 64x36 --samples 4 --set vines.enabled=false -o sheet.png"));
    let cells = cells(&folder, [64, 36]);
    assert_eq!(cells.len(), schema["properties"]["extends"]["enum"].as_array().unwrap().len());
    for (index, [picture, _]) in cells.iter().enumerate() {
        assert!(cells[..index].iter().all(|[other, _]| difference(picture, other) > 3.0));
    }
    let red =
        |[picture, _]: &&[RgbaImage; 2]| picture.pixels().any(|pixel| pixel[0] / 3 > pixel[1].max(pixel[2]));
    assert!(cells.iter().filter(red).count() >= cells.len() - 2, "ink and the pond may not show it red");
}

#[test]
fn a_wrong_call_writes_nothing() {
    let folder = Folder::new();
    for (call, status, cause) in [
        ("sheet model.glb -o sheet.mp4", 2, "a sheet is a .png"),
        ("sheet irises -o sheet.png", 2, "add --seeds"),
        ("sheet model.glb --text A -o sheet.png", 2, "is the host already"),
        ("sheet scene.toml --seeds 2 --preset pines -o sheet.png", 2, "is the scene already"),
        ("sheet model.glb --seeds 0 -o sheet.png", 2, "--seeds"),
        ("sheet model.glb --seeds 100 --size 4000x4000 -o sheet.png", 2, "lower --size"),
        ("sheet missing.glb -o sheet.png", 1, "missing.glb"),
    ] {
        assert_fails(&folder, folder.command(&words(call)), status, cause);
    }
}
