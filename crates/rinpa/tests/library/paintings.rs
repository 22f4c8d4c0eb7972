//! The composed presets, the sky and the mount, as they come out in pictures.

use rinpa::scene::{preset, preset_names};
use rinpa::{Frame, Garden, Image, Offscreen, Scene};

use crate::{GPU, SIZE, draw, pixels, scene, unlike};

/// Round a magenta pyramid, which nothing else in a painting is taken for. No snow or dusk changes its colour.
fn painting(name: &str, more: &str) -> Garden {
    let text = format!(
        "extends = '{name}'\n{more}
        host = {{ color = '#ff00ff', up = 'y', parts = [] }}
        vines.enabled = false\nmoss.enabled = false\nflowers.enabled = false\nmount.folds = 0
        weather.snow = 0\nhour = 12
        [look]\npalette = 'gold'\nlit = false\nweave.enabled = false\nreflections = 0"
    );
    let corners = [[-1.0, 0.0, -0.5], [1.0, 0.0, -0.5], [1.0, 0.0, 0.5], [-1.0, 0.0, 0.5], [0.0, 1.8, 0.0]];
    let sides = [[1, 0, 4], [2, 1, 4], [3, 2, 4], [0, 3, 4]];
    Garden::grow_on(Scene::from_toml(&text).unwrap(), &corners, &sides).unwrap()
}

fn paintings() -> impl Iterator<Item = &'static str> {
    preset_names().filter(|name| preset(name).is_some_and(|text| text.contains("[composition]")))
}

fn shown(garden: &Garden) -> Offscreen {
    let mut offscreen = Offscreen::new(&GPU, &garden.world).unwrap();
    offscreen.set_samples(4);
    offscreen
}

fn host_pixels(picture: &Image) -> f32 {
    pixels(picture).iter().filter(|[r, g, b, _]| *r.min(b) > 170 && *g < 90).count() as f32
}

#[test]
fn nothing_hides_more_than_the_hosts_feet_through_the_cameras_swing() {
    assert_eq!(paintings().count(), 10);
    for (seed, name) in (1..).zip(paintings()) {
        let garden = painting(name, &format!("seed = {seed}\ncamera.orbit_period = 8"));
        let mut alone = garden.clone();
        alone.set(&["props=[]", "meadow.enabled=false", "composition={ mounds = 0, rocks = 0 }"]).unwrap();
        let mut views = [shown(&garden), shown(&alone)];
        for (time, size) in [(2.0, [192, 108]), (6.0, [192, 108]), (0.0, [108, 160])] {
            let [seen, whole] = views.each_mut().map(|view| host_pixels(&view.render(time, size).unwrap()));
            assert!(
                whole > 400.0 && seen > 0.93 * whole,
                "{name} at {time} s in {size:?}: {seen} of {whole}"
            );
        }
    }
}

#[test]
fn a_clear_area_is_bare_in_every_painting() {
    for name in paintings() {
        let garden = painting(name, "camera.keep_clear = [0.05, 0.2, 0.5, 0.8]");
        let picture = shown(&garden).render(1.0, [200, 100]).unwrap();
        let rows = || pixels(&picture).chunks(200);
        let clear: Vec<_> = rows().take(80).skip(20).flat_map(|row| &row[10..100]).collect();
        assert!(clear.iter().all(|pixel| *pixel == clear[0]), "{name}");
        assert!(host_pixels(&picture) > 300.0, "{name}");
    }
}

#[test]
fn each_part_of_the_sky_and_the_mount_paints_its_own_part_of_the_picture() {
    let bare = Garden::grow(scene("")).unwrap();
    let plain = draw(&bare, |_| ());
    let mut offscreen = shown(&bare);
    let (top, middle, bottom) = (2..20, 44..50, 100..116);
    for (setting, painted, untouched) in [
        ("sky.wash=1", &top, &bottom),
        ("sky={ ridges = 3, horizon = 0.45 }", &middle, &bottom),
        ("sky={ moon = [0.5, 0.1], moon_color = '#000' }", &top, &middle),
        ("mount.seal=AB", &bottom, &top),
    ] {
        let mut garden = bare.clone();
        garden.set(&[setting]).unwrap();
        offscreen.set_world(&garden.world).unwrap();
        let picture = offscreen.render_frame(&Frame::new(&garden.world, 1.0, SIZE)).unwrap();
        let change = |rows: &std::ops::Range<usize>| {
            let range = rows.start * SIZE[0] as usize..rows.end * SIZE[0] as usize;
            unlike(&pixels(&picture)[range.clone()], &pixels(&plain)[range])
        };
        assert!(change(painted) > 0.004 && change(untouched) == 0.0, "{setting}: {}", change(painted));
    }
    let framed = draw(&bare, |frame| frame.scene.mount.border = 0.1);
    let is_border = |x: usize| pixels(&framed)[64 * 192 + x] != pixels(&plain)[64 * 192 + x];
    assert!((0..12).all(is_border) && !(14..178).any(is_border));
}

#[test]
fn a_transparent_picture_has_no_sky_or_mount() {
    let garden = Garden::grow(scene(
        "sky = { wash = 1, ridges = 2 }\nmount = { border = 0.1, folds = 1, seal = 'A' }",
    ))
    .unwrap();
    let picture = Offscreen::transparent(&GPU, &garden.world).unwrap().render(0.0, SIZE).unwrap();
    assert!(pixels(&picture).iter().all(|pixel| pixel[3] == 0));
}

#[test]
fn words_stand_clear_of_every_palettes_ground() {
    for name in rinpa::scene::palette_names() {
        let palette = Garden::grow(Scene::from_toml(&format!("look.palette = '{name}'")).unwrap())
            .unwrap()
            .world
            .palette();
        assert!((palette.words.lightness() - palette.background.lightness()).abs() > 0.15, "{name}");
    }
}
