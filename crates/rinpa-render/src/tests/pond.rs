//! Pictures of the pond: its shadows, its water, and the ways that it can be drawn. The tiers draw it
//! alike, so most tests leave out the first.

use glam::{UVec2, Vec2};

use super::rig::{Picture, Rig, Sabotage, rigs, world};
use crate::{Frame, Tile};

const SIZE: [u32; 2] = [320, 180];
const PRESET: &str = "extends = 'pond'";

/// Plain water 2 m high in the picture, with the sun in the west, and nothing in it.
const BARE: &str = "
    camera = { position = [0, 40, 0], target = [0, 0, 0], fov = 2.864 }
    sun = { azimuth = 180, elevation = 45 }
    look = { mist = 0, weave.enabled = false }
    wind.strength = 0
    [pond]
    style = 'toon'
    size = [9, 9]
    stones = 0
    koi = 0
    pads = 0
    lotuses = 0
    rafts = 1
    raft_ring = [0, 0]
    koi_length = [1, 1]
    pad_radius = [0.3, 0.3]
    lotus_radius = [0.3, 0.3]
    water_colors = ['#408080', '#408080']
    varieties = [{ base = 'tancho', crown = 0, net = 0 }]";
const PIXELS_IN_METRE: f32 = 90.0;

fn bare(rig: &Rig, settings: &[&str], time: f64, sabotage: Sabotage) -> Picture {
    rig.picture(&world(BARE, settings), time, SIZE, sabotage)
}

/// Where on the pond the first picture is darker than the second, and by how much.
fn darker(picture: &Picture, other: &Picture) -> Vec<(Vec2, u8)> {
    let place = |index: u32| {
        (UVec2::new(index % SIZE[0], index / SIZE[0]).as_vec2() + 0.5 - Vec2::new(160.0, 90.0))
            / PIXELS_IN_METRE
    };
    let pairs = (0..).zip(picture.pixels.iter().zip(&other.pixels));
    pairs
        .map(|(index, (a, b))| (place(index), b[1].saturating_sub(a[1])))
        .filter(|found| found.1 > 3)
        .collect()
}

fn middle(found: &[(Vec2, u8)]) -> Vec2 {
    found.iter().map(|found| found.0).sum::<Vec2>() / found.len() as f32
}

fn shadows(rig: &Rig, settings: &[&str], time: f64, sabotage: Sabotage) -> Vec<(Vec2, u8)> {
    darker(
        &bare(rig, settings, time, sabotage),
        &bare(rig, &[settings, &["sun.shadows=false"]].concat(), time, None),
    )
}

#[test]
fn a_kois_shadow_slides_along_the_sun_and_lightens_with_its_height() {
    for rig in &rigs()[1..] {
        let cast = |depth: &str| {
            shadows(rig, &["pond.koi=1", "pond.starts=[{ heading = 90 }]", "pond.depth=2", depth], 0.0, None)
        };
        let [high, low] = ["pond.koi_depth=[0.1, 0.1]", "pond.koi_depth=[0.7, 0.7]"].map(cast);
        // Under water, rays slide half as far as they would in air.
        let slides = [&high, &low].map(|found| middle(found).x);
        assert!(matches!(slides, [0.82..0.92, 0.26..0.34]), "{}: {slides:?}", rig.name);
        let darkest = |found: &[(Vec2, u8)]| found.iter().map(|found| found.1).max().unwrap();
        assert!(darkest(&low) > darkest(&high) + 3, "{}", rig.name);
        assert!(high.iter().all(|found| found.0.x > 0.5), "{}: it shades itself", rig.name);
    }
}

#[test]
fn a_koi_shades_one_that_passes_under_it() {
    const NOT_ON_KOI: Sabotage = Some(("pond.koi_light, shade", "pond.koi_light, 0.0"));
    let crossed = ["pond.koi=12", "pond.keep_in_view=true"];
    for rig in &rigs()[1..] {
        let on_koi = darker(&bare(rig, &crossed, 8.0, None), &bare(rig, &crossed, 8.0, NOT_ON_KOI));
        let alone = [&crossed[..], &["pond.koi=1"]].concat();
        assert!(on_koi.len() > 40, "{}: {}", rig.name, on_koi.len());
        assert!(darker(&bare(rig, &alone, 8.0, None), &bare(rig, &alone, 8.0, NOT_ON_KOI)).is_empty());
    }
}

#[test]
fn plants_shade_the_water_and_waver_on_the_floor() {
    const STEADY: Sabotage = Some(("waver * 0.014", "waver * 0.0"));
    for rig in &rigs()[1..] {
        for plant in ["pond.pads=1", "pond.lotuses=1"] {
            let settings = [plant, "pond.depth=2.4"];
            let (near, far): (Vec<_>, Vec<_>) =
                shadows(rig, &settings, 0.0, None).into_iter().partition(|found| found.0.x < 0.6);
            assert!(near.len() > 60 && middle(&near).x > 0.1, "{} {plant}: {}", rig.name, near.len());
            assert!(
                far.len() > 300 && (1.1..1.26).contains(&middle(&far).x),
                "{} {plant}: {}",
                rig.name,
                middle(&far)
            );
            assert!(
                bare(rig, &settings, 0.0, None).pixels_off_by(&bare(rig, &settings, 0.0, STEADY), 3) > 30
            );
        }
    }
}

#[test]
fn a_deep_koi_takes_the_colour_of_the_water() {
    for rig in &rigs()[1..] {
        let [shallow, deep] = ["pond.koi_depth=[0.1, 0.1]", "pond.koi_depth=[0.9, 0.9]"].map(|depth| {
            let [red, _, blue, _] =
                bare(rig, &["pond.koi=1", "pond.starts=[{}]", depth], 0.0, None).pixels[88 * 320 + 180];
            (red, i32::from(blue) - i32::from(red))
        });
        assert!(
            shallow.0 > 220 && deep.0 < 180 && deep.1 > shallow.1 + 20,
            "{}: {shallow:?} {deep:?}",
            rig.name
        );
    }
}

#[test]
fn refraction_shifts_only_what_lies_beneath_and_most_near_a_ripple() {
    for rig in &rigs()[1..] {
        let shifted = |subject: &str, pointer: &str| {
            let [calm, bent] = ["pond.refraction=0", "pond.refraction=8"].map(|refraction| {
                let still =
                    ["pond.starts=[{}]", "pond.koi_speed=[0.05, 0.05]", "pond.foam=0", "sun.shadows=false"];
                bare(rig, &[&still[..], &[subject, pointer, refraction]].concat(), 0.7, None)
            });
            calm.mean_difference(&bent)
        };
        let [calm, poked] = ["pond.pointer=[]", "pond.pointer=[{ poke = true }]"];
        assert_eq!(shifted("pond.pads=1", poked), 0.0, "{}", rig.name);
        assert!(shifted("pond.koi=1", calm) > 0.05, "{}", rig.name);
        assert!(shifted("pond.koi=1", poked) > 1.3 * shifted("pond.koi=1", calm), "{}", rig.name);
    }
}

#[test]
fn foam_has_one_brightness_and_rings_spread() {
    for rig in &rigs()[1..] {
        let foam = |subject: &str, time: f64| {
            let [with, without] = ["pond.foam=0.3", "pond.foam=0"]
                .map(|foam| bare(rig, &[subject, foam, "sun.shadows=false"], time, None));
            darker(&without, &with)
        };
        let brightest = |found: &[(Vec2, u8)]| found.iter().map(|found| found.1).max().unwrap();
        assert_eq!(
            brightest(&foam("pond.pads=1", 0.0)),
            brightest(&foam("pond.pads=12", 0.0)),
            "{}",
            rig.name
        );
        let reach =
            |time| foam("pond.treats=[{}]", time).iter().map(|found| found.0.length()).fold(0.0, f32::max);
        assert!(matches!([0.5, 1.2, 2.9].map(reach), [0.12..0.2, 0.27..0.36, 0.0]), "{}", rig.name);
    }
}

#[test]
fn the_collar_runs_into_the_notch() {
    const ROUND: Sabotage = Some(("pad_edge(own.x, angle), in_notch)", "pad_edge(own.x, angle), -1.0)"));
    let settings = ["pond.pads=1", "sun.shadows=false", "pond.pad_radius=[0.8, 0.8]"];
    for rig in &rigs()[1..] {
        let open_water = darker(&bare(rig, &settings, 0.0, None), &bare(rig, &settings, 0.0, ROUND));
        assert!(
            open_water.len() > 50
                && open_water.iter().all(|found| found.0.distance(middle(&open_water)) < 0.6)
        );
    }
}

#[test]
fn a_tile_of_the_pond_is_that_part_of_the_whole() {
    const NO_MARGIN: Sabotage = Some(("clip.xy * pond.beneath_scale", "clip.xy"));
    let world = world(PRESET, &["pond.refraction=8", "pond.koi=30", "pond.treats=[{}]"]);
    for rig in rigs().iter() {
        let off = |sabotage| {
            let (mut canvas, mut frame) = (rig.canvas(&world, sabotage), Frame::new(&world, 0.5, SIZE));
            let whole = rig.draw(&mut canvas, &frame);
            frame.tile = Tile { corner: UVec2::new(150, 40), size: UVec2::new(90, 70) };
            rig.draw(&mut canvas, &frame).pixels_off_by(&whole.cut(frame.tile.corner, frame.tile.size), 12)
        };
        assert!(off(None) < 15 && off(NO_MARGIN) > 300, "{}: {}", rig.name, off(None));
    }
}

#[test]
fn a_pond_with_a_period_comes_round() {
    for rig in rigs().iter() {
        let change = |settings: &[&str], to: f64| {
            let world = world(PRESET, settings);
            let mut canvas = rig.canvas(&world, None);
            let [a, b] = [0.5, to].map(|time| rig.draw(&mut canvas, &Frame::new(&world, time, SIZE)));
            a.mean_difference(&b)
        };
        assert!(change(&["period=6"], 6.5) < 0.05, "{}", rig.name);
        assert!(change(&["period=6"], 3.5) > 3.0 && change(&[], 6.5) > 3.0);
        assert!(change(&["period=2", "pond.koi=0"], 1.5) > 0.2, "the water stands still");
    }
}

#[test]
fn the_draws_do_not_grow_with_what_the_pond_holds() {
    let rig = &rigs()[0];
    let draws = |settings: &[&str]| {
        let world = world(PRESET, settings);
        let mut canvas = rig.canvas(&world, None);
        rig.draw(&mut canvas, &Frame::new(&world, 0.5, [64, 36]));
        canvas.stats().draws
    };
    let crowd = ["pond.size=[30, 30]", "pond.koi=300", "pond.lotuses=2000", "pond.treats=[{}, {}]"];
    assert_eq!(draws(&crowd), draws(&[&crowd[..], &["pond.koi=30", "pond.lotuses=200"]].concat()));
    assert!(draws(&crowd) <= 19);
}

#[test]
fn a_click_drops_the_treat_under_the_pointer_from_any_side() {
    let is_treat = |[red, green, _, _]: [u8; 4]| red > 150 && green < 110;
    for camera in ["camera.position=[0, 40, 0]", "camera.position=[20, 14, 30]"] {
        let world = world(BARE, &[camera, "pond.treat_color=#ff0000", "pond.koi_length=[2, 2]"]);
        let rig = &rigs()[0];
        let (mut canvas, frame) = (rig.canvas(&world, None), Frame::new(&world, 0.0, SIZE));
        assert_eq!(rig.draw(&mut canvas, &frame).count(is_treat), 0);
        assert!(
            canvas.click(&frame, Vec2::new(250.5, 50.5)) && !canvas.click(&frame, Vec2::new(2000.0, 50.0))
        );
        let fed = rig.draw(&mut canvas, &frame);
        assert!(
            fed.count(is_treat) > 20
                && fed.cut(UVec2::new(244, 44), UVec2::splat(13)).count(is_treat) == fed.count(is_treat)
        );
    }
}
