//! Bands of light, who shades whom, and the wash on the ground.

use std::collections::HashMap;

use glam::{Vec2, Vec3};

use super::rig::{Picture, Sabotage, rigs, world_with};
use super::shapes::{ball, cube, faces};

const SIZE: [u32; 2] = [160, 160];

const SCENE: &str = r##"
    wind.mode = "off"
    sun.shadow_map = 512
    ground.color = "#ffffff"
    host = { model = "a.glb", size = 1, pale = 0, dirt = 0 }
    [look]
    background = "#e0e0e0"
    mist = 0
    antialias = false
    saturation = 1
    weave.enabled = false
    outline.width = 0
    toon = { bands = 2, cut = 0.4, noise = 0, shade_tint = "#606060", highlight_tint = "#ffffff" }
    wash = { color = "#e02030", strength = 0, blur = 0.02, start = 0.3, softness = 0.4, bleed = 0, mottle = 0, noise_scale = 6 }
    contour = { color = "#2030e0", strength = 0, at = 0.5, width = 20, wobble = 0, noise_scale = 6 }
"##;

#[test]
fn a_ball_has_as_many_tones_as_there_are_bands_from_the_shade_tint_to_the_highlight() {
    const SMOOTH: Sabotage = Some(("pixels_from_zero(band - edge, band)", "(band - edge)"));
    let from_the_sun = [
        "camera={ position = [0, 10.5, 10], target = [0, 0.5, 0], fov = 4.2 }",
        "sun={ azimuth = 90, elevation = 45, shadows = false }",
    ];
    for rig in rigs().iter() {
        let tones = |bands: usize, sabotage| {
            let bands = format!("look.toon.bands={bands}");
            let world = world_with(SCENE, &[from_the_sun[0], from_the_sun[1], &bands], &ball());
            let mut areas = HashMap::<u8, usize>::new();
            for [_, green, ..] in
                rig.picture(&world, 0.0, SIZE, sabotage).pixels.iter().filter(|pixel| pixel[0] == 0)
            {
                *areas.entry(*green).or_default() += 1;
            }
            // The rest are the smoothed edges between bands.
            let all: usize = areas.values().sum();
            areas.retain(|_, area| *area > all / 40);
            let mut tones: Vec<_> = areas.keys().copied().collect();
            tones.sort_unstable();
            (tones, areas.values().sum::<usize>() * 100 / all)
        };
        for bands in [2, 3, 8] {
            let (tones, percent) = tones(bands, None);
            assert!(tones.len() == bands && percent > 80, "{}: {tones:?} cover {percent}%", rig.name);
            assert_eq!([tones[0], tones[bands - 1]], [0x60, 0xff], "{}", rig.name);
        }
        assert!(tones(3, SMOOTH).1 < 60);
    }
}

#[test]
fn flowers_shade_the_host_and_not_themselves() {
    const HOST_IGNORES_PLANTS: Sabotage =
        Some(("light_past_everything(surface", "light_past_solids(surface"));
    const PLANTS_SHADE_PLANTS: Sabotage = Some(("globals.shadows.host", "globals.shadows.plants"));
    // Red flowers stand between a low sun and a green wall.
    let garden = format!(
        "{SCENE}{}",
        r##"
        [flowers]
        count = 30
        scale = 1
        height = [0.3, 0.7]
        head_size = [0.15, 0.25]
        life.stagger = 0
        stem_color = "#ff0000"
        anchors = [{ position = [0, 0.6], radius = [0.5, 0.3] }]
        species = [{ colors = ["#ff0000", "#ff0000", "#ff0000"], shade_tint = "#808080" }]
    "##
    );
    let view = [
        "camera={ position = [1.5, 1, 2.2], target = [0, 0.3, 0], fov = 35 }",
        "sun={ azimuth = 90, elevation = 20 }",
    ];
    let world = |settings: &[&str]| world_with(&garden, &[&view[..], settings].concat(), &faces(&[Vec3::Z]));
    let shaded_wall = |picture: Picture| picture.count(|pixel| pixel == [0, 0x60, 0, 255]);
    for rig in rigs().iter() {
        let shaded = |settings, sabotage| shaded_wall(rig.picture(&world(settings), 0.0, SIZE, sabotage));
        let [grown, bare, control] =
            [shaded(&[], None), shaded(&["growth=0"], None), shaded(&[], HOST_IGNORES_PLANTS)];
        assert!(grown > 300 && bare == 0 && control == 0, "{}: {grown}, {bare}, {control}", rig.name);

        let unshadowed = rig.picture(&world(&["host.enabled=false", "sun.shadows=false"]), 0.0, SIZE, None);
        let darkened = |sabotage| {
            rig.picture(&world(&["host.enabled=false"]), 0.0, SIZE, sabotage).pixels_off_by(&unshadowed, 2)
        };
        assert_eq!(darkened(None), 0, "{}", rig.name);
        assert!(darkened(PLANTS_SHADE_PLANTS) > 200);
    }
}

/// The ground round a cube, with each pixel's distance in metres outside the cube's shadow.
fn ground_by_distance(picture: &Picture) -> impl Iterator<Item = (f32, [u8; 3])> {
    picture.pixels.iter().enumerate().filter_map(|(index, &[r, g, b, _])| {
        let at = (Vec2::new((index % 160) as f32, (index / 160) as f32) - 79.5) / 40.0;
        let outside = ((at + Vec2::X * 0.5).abs() - Vec2::new(1.0, 0.5)).max_element();
        (at.abs().max_element() > 0.55).then_some((outside, [r, g, b]))
    })
}

#[test]
fn wash_and_contour_keep_to_the_shadow_and_take_their_own_colours() {
    const BLEEDS_ANYWHERE: Sabotage = Some(("Stain(0.0,", "Stain(0.5,"));
    const LINES_ANYWHERE: Sabotage = Some(("-globals.wash.contour_at, 0.0)", "sin(20.0 * position.x), 1.0)"));
    const WHITE: [u8; 3] = [255; 3];
    // 4 m fill the picture, and the shadow reaches 1 m past the cube, towards -x.
    let from_above = [
        "camera={ position = [0, 100, 0], target = [0, 0, 0], fov = 2.2915, near = 50 }",
        "sun={ azimuth = 0, elevation = 45 }",
    ];
    let (wash, contour) = ("look.wash.strength=1", "look.contour.strength=1");
    for rig in rigs().iter() {
        let draw = |settings: &[&str], sabotage| {
            rig.picture(
                &world_with(SCENE, &[&from_above[..], settings].concat(), &cube()),
                0.0,
                SIZE,
                sabotage,
            )
        };
        let count = |picture: &Picture, is: &dyn Fn(f32, [u8; 3]) -> bool| {
            ground_by_distance(picture).filter(|&(outside, color)| is(outside, color)).count()
        };
        let wrong =
            |outside, color| outside < -0.1 && color != [0xe0, 0x20, 0x30] || outside > 0.1 && color != WHITE;
        // Ground of the background's colour may be drawn another way.
        for background in ["look.background='#e0e0e0'", "look.background='#ffffff'"] {
            assert_eq!(count(&draw(&[wash, background], None), &wrong), 0, "{} {background}", rig.name);
        }

        let lined = draw(&[contour, "look.wash.blur=0.08"], None);
        let ink = count(&lined, &|_, color| color == [0x20, 0x30, 0xe0]);
        let astray = count(&lined, &|outside, color| outside.abs() > 0.15 && color != WHITE);
        assert!(ink > 80 && astray == 0, "{}: {ink}, {astray}", rig.name);

        let rough = [wash, contour, "look.wash.bleed=2", "look.wash.mottle=0.5", "look.contour.wobble=4"];
        let [real, bled, scribbled] = [None, BLEEDS_ANYWHERE, LINES_ANYWHERE].map(|sabotage| {
            count(&draw(&rough, sabotage), &|outside, color| outside > 0.1 && color != WHITE)
        });
        assert!(real == 0 && bled > 500 && scribbled > 500, "{}: {real}, {bled}, {scribbled}", rig.name);
    }
}
