//! `rinpa render`.

use image::{Rgba, RgbaImage};

use crate::folder::{Folder, difference};

#[test]
fn a_picture_has_the_size_asked_for_with_every_pixel_drawn() {
    let folder = Folder::new();
    for tier in ["basic", "compute"] {
        // The last two are drawn in tiles that overhang.
        for (width, height) in [(64, 36), (33, 17), (1, 1), (2051, 3), (2, 4099)] {
            let picture = folder.render(&format!("{width}x{height}"), &["--tier", tier]);
            assert_eq!(picture.dimensions(), (width, height));
            assert!(picture.pixels().all(|pixel| pixel[3] == 255), "{tier} at {width}x{height}");
        }
    }
    assert_eq!(folder.contents().len(), Folder::new().contents().len() + 1, "a temporary file was left");
}

#[test]
fn the_same_call_repeats_a_picture_and_another_seed_or_time_changes_it() {
    let folder = Folder::new();
    for tier in ["basic", "compute"] {
        let render = |seed, time| folder.render("64x36", &["--tier", tier, "--seed", seed, "--time", time]);
        let first = render("5", "1");
        assert!(first == render("5", "1"), "{tier}");
        assert!(first != render("6", "1"), "{tier}");
        assert!(first != render("5", "-2.5"), "{tier}");
    }
}

#[test]
fn more_samples_are_nearer_the_truth_and_the_default_has_more_than_a_window() {
    let folder = Folder::new();
    let render = |args: &[&str]| folder.render("96x54", &[&["--tier", "basic"], args].concat());
    let truth = render(&["--samples", "64"]);
    let [one, four, usual] =
        [&["--samples", "1"][..], &["--samples", "4"], &[]].map(|args| difference(&render(args), &truth));
    assert!(one > four && four > 1.3 * usual && usual > 0.0, "{one}, {four}, {usual}");
}

/// The share of the pixels that show the fixture's model.
fn red_share(picture: &RgbaImage) -> f64 {
    let is_red = |&&Rgba([r, g, b, _]): &&Rgba<u8>| r / 2 > g.max(b);
    picture.pixels().filter(is_red).count() as f64 / picture.pixels().len() as f64
}

#[test]
fn a_model_is_drawn_once_in_the_middle_of_a_tiled_picture() {
    let folder = Folder::new();
    let picture = folder.render(
        "2100x36",
        &["--model", "model.glb", "--set", "meadow.enabled=false", "--set", "host.pale=0"],
    );
    let share = |left, width| red_share(&image::imageops::crop_imm(&picture, left, 0, width, 36).to_image());
    assert_eq!([share(0, 900), share(1200, 900)], [0.0; 2]);
    let [left, right] = [share(1040, 10), share(1050, 10)];
    assert!(left > 0.2 && (left - right).abs() < 0.05, "{left} and {right} either side of the seam");
}

#[test]
fn an_output_may_have_any_name_and_replaces_an_old_file() {
    let (folder, name) = (Folder::new(), "mes images/Été 庭.PNG");
    folder.write(name, "old");
    folder.run(&["render", "scene.toml", "-o", name, "--size", "5X4", "--tier", "Basic"]);
    assert_eq!(image::image_dimensions(folder.path(name)).unwrap(), (5, 4));
}

#[test]
fn a_transparent_picture_laid_over_its_background_is_the_opaque_one() {
    let folder = Folder::new();
    let scene = "--model model.glb --set meadow.enabled=false --set look.weave.enabled=false --set look.background='#e0d0c0'";
    let render = |more: &str| {
        folder.render("96x54", &scene.split(' ').chain(more.split_whitespace()).collect::<Vec<_>>())
    };
    let (opaque, clear) = (render(""), render("--transparent"));
    let mut laid = RgbaImage::from_pixel(96, 54, Rgba([0xe0, 0xd0, 0xc0, 255]));
    image::imageops::overlay(&mut laid, &clear, 0, 0);
    assert!(difference(&laid, &opaque) < 2.0, "{}", difference(&laid, &opaque));
    let count = |picture: &RgbaImage| {
        [0..=0, 20..=220, 255..=255]
            .map(|alphas| picture.pixels().filter(|pixel| alphas.contains(&pixel[3])).count())
    };
    let ([bare, veiled, solid], [_, edges, _]) =
        (count(&clear), count(&render("--transparent --set sun.shadows=false")));
    assert!(bare > 500 && veiled > 2 * edges && solid > 300, "{bare}, {veiled}, {edges}, {solid}");
}

#[test]
fn options_that_do_not_go_together_are_a_wrong_call() {
    let folder = Folder::new();
    let calls = [
        ("-o a.png --loop", "--loop needs a video"),
        ("-o my%20dog.png --duration 2", "--duration needs a video"),
        ("-o a.mp4 --transparent", "no alpha"),
        ("-o a.gif --fps 60", "at most 50"),
        ("-o a.mp4 --fps 0", "from 0.1 to 1000"),
        ("-o a.mp4 --duration -1", "from 0.001"),
        ("-o %d.png --frames 5..5", "B must be above A"),
        ("-o %d.png --frames 5-9", "A..B"),
        ("-o %d.png --frames 60..70 --duration 2", "the frames are 0..60"),
        ("-o a.glb", "rinpa export"),
    ];
    for (call, cause) in calls {
        let output = folder.command(&["render"]).args(call.split(' ')).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && message.contains(cause), "{call}: {message}");
    }
}
