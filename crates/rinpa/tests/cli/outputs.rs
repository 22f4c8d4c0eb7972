//! What an output may replace, and what is recorded in it.

use std::fs;

use crate::bad_input::assert_fails;
use crate::folder::{Folder, difference, words};

const TINY: &str = "--size 8x8 --set vines.enabled=false --set flowers.enabled=false";
const GROWN_FROM: &str = "the garden is grown from it";

fn stderr(folder: &Folder, call: &str) -> String {
    let output = folder.command(&words(call)).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{call}: {message}");
    message
}

#[test]
fn nothing_that_was_read_is_written_over() {
    let folder = Folder::with_faults();
    folder.write("frames/0001.png", fs::read(folder.path("check.png")).unwrap());
    fs::hard_link(folder.path("overwrite/statue.png"), folder.path("same.png")).unwrap();
    for call in [
        "overwrite/statue.obj -o overwrite/statue.png",
        "overwrite/statue.obj -o outside/../overwrite/statue.png",
        "overwrite/statue.obj -o same.png",
        "check.png -o check.png",
        "scene.toml --set ground.height_map.image=check.png -o check.png",
        "scene.toml --set ground.height_map.image=frames/0001.png --duration 3 --fps 1 -o frames/%04d.png",
    ] {
        assert_fails(&folder, folder.command(&words(&format!("render {call} {TINY}"))), 1, GROWN_FROM);
    }
}

#[test]
fn the_library_saves_over_nothing_that_a_living_garden_read() {
    let folder = Folder::with_faults();
    let (texture, dot) =
        (folder.path("overwrite/statue.png"), rinpa::Image { width: 1, height: 1, rgba: vec![9; 4] });
    let world =
        rinpa::Garden::open(folder.path("overwrite/statue.obj"), &["vines.enabled=false"]).unwrap().world;
    assert!(rinpa::save_png(&dot, &texture).unwrap_err().to_string().contains(GROWN_FROM));
    drop(world);
    rinpa::save_png(&dot, &texture).unwrap();
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_permissions_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with_faults();
    let render = |output: &str| folder.command(&words(&format!("render scene.toml {TINY} -o {output}")));
    folder.write("store/old.png", "old");
    let old = folder.path("store/old.png");
    fs::set_permissions(&old, PermissionsExt::from_mode(0o640)).unwrap();
    for (link, target) in [("link.png", "store/old.png"), ("new.png", "store/new.png")] {
        symlink(target, folder.path(link)).unwrap();
        assert!(render(link).output().unwrap().status.success());
        assert!(folder.path(link).is_symlink() && image::open(folder.path(target)).is_ok());
    }
    assert_eq!(old.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    fs::set_permissions(&old, PermissionsExt::from_mode(0o440)).unwrap();
    assert_fails(&folder, render("link.png"), 1, "read-only; make it writable");
    symlink("loop.png", folder.path("loop.png")).unwrap();
    assert_fails(&folder, render("loop.png"), 1, "circle");
    for (link, source) in [("a.png", "scene.toml"), ("b.mp4", "scene.toml")] {
        symlink(source, folder.path(link)).unwrap();
        assert_fails(&folder, render(link), 1, GROWN_FROM);
    }
}

#[cfg(unix)]
#[test]
fn a_missing_encoder_is_found_before_anything_is_read() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    folder.write(
        "bin/ffmpeg",
        "#!/bin/sh\necho ' V....D libvpx-vp9   libvpx VP9'\necho ' V....D libx264rgb   RGB'",
    );
    fs::set_permissions(folder.path("bin/ffmpeg"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = folder.command(&words("render gone.toml -o a.mp4"));
    command.env("PATH", folder.path("bin"));
    assert_fails(
        &folder,
        command,
        1,
        "libx264, which this ffmpeg lacks. Install a full build of ffmpeg, or write .webm or",
    );
}

#[test]
fn frames_of_a_longer_film_get_a_warning_and_those_of_a_split_one_do_not() {
    let folder = Folder::new();
    let film =
        |more: &str| stderr(&folder, &format!("render scene.toml {TINY} --fps 1 -o f/%02d.png {more}"));
    assert!(!film("--duration 4").contains("stale") && !film("--duration 4 --frames 0..2").contains("stale"));
    assert!(film("--duration 2").contains("2 of them from f/02.png"));
}

#[test]
fn a_percent_sign_before_a_word_is_no_pattern() {
    let folder = Folder::new();
    stderr(&folder, &format!("render scene.toml {TINY} -o 100%done.png"));
    assert!(folder.path("100%done.png").is_file());
}

#[test]
fn each_kind_of_picture_has_the_pixels_its_dpi_and_an_srgb_tag() {
    let folder = Folder::new();
    let plain = folder.render("96x64", &[]);
    let exif =
        [&[0x28, 1, 3, 0, 1, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0][..], &300u32.to_le_bytes(), &[1, 0, 0, 0]]
            .concat();
    let physical = [b"pHYs".as_slice(), &11811u32.to_be_bytes(), &11811u32.to_be_bytes(), &[1]].concat();
    for (output, density, tag, most) in [
        ("a.png", &physical[..], &b"sRGB"[..], 0.0),
        ("a.JPG", b"JFIF\0\x01\x02\x01\x01\x2c\x01\x2c", b"ICC_PROFILE", 3.0),
        ("a.webp", &exif, b"ICCP", 4.0),
        ("a.webp --quality 100", &exif, b"ICCP", 0.0),
    ] {
        folder.run(&words(&format!("render scene.toml --size 96x64 --dpi 300 -o {output}")));
        let bytes = fs::read(folder.path(words(output)[0])).unwrap();
        assert!(
            [density, tag].iter().all(|wanted| bytes.windows(wanted.len()).any(|found| found == *wanted)),
            "{output}"
        );
        let off = difference(&image::load_from_memory(&bytes).unwrap().into_rgba8(), &plain);
        assert!(off <= most, "{output}: {off}");
    }
}
