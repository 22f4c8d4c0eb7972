//! Pictures of grass and props, each check beside a control that must fail.

use glam::DVec3;

use super::rig::{Picture, Sabotage, rigs, world, world_with};
use super::shapes::ball;
use crate::Frame;
use crate::renderer::Culling;

const SIZE: [u32; 2] = [240, 136];

#[test]
fn culled_and_unculled_pictures_are_equal() {
    let scene = r#"
        camera = { position = [0, 1.5, 0], target = [0, 0, -9], fov = 12 }
        sun.shadow_map = 256
        wind.strength = 1.5
        ground.relief = 0.2
        meadow = { blades = 60_000, size = 28, cell_size = 1, arch = 0, droop = 0, strays = 0, clumping = 0, height = [0.8, 1] }
        props = [{ model = "shrub", count = 12, scatter = [4, 14], bend = 0.8 }]
    "#;
    for rig in rigs().iter() {
        for heading in [0, 90, 180, 270] {
            let world = world(scene, &[&format!("wind.direction={heading}")]);
            let (mut canvas, frame) = (rig.canvas(&world, None), Frame::new(&world, 2.0, SIZE));
            let (culled, blades_kept) = (rig.draw(&mut canvas, &frame), canvas.stats().blades_drawn);
            canvas.renderer.culling = Culling::Off;
            let unculled = rig.draw(&mut canvas, &frame);
            assert!(blades_kept < canvas.stats().blades_drawn * 2 / 3);
            assert_eq!(culled.pixels_off_by(&unculled, 1), 0, "{} at {heading}", rig.name);
            if heading % 180 == 0 {
                canvas.renderer.culling = Culling::Assuming(0.0);
                assert!(
                    rig.draw(&mut canvas, &frame).pixels_off_by(&unculled, 8) > 100,
                    "{} at {heading}",
                    rig.name
                );
            }
        }
    }
}

/// Seen from the sun, every shadow is hidden behind what casts it, unless it was cast by another shape.
#[test]
fn shadows_follow_the_bend() {
    const FROZEN_GRASS: Sabotage = Some((
        "return shape(input).clip;",
        "let s = shape(input);
        return s.clip - clip_from_local * vec4f(s.blade.bend * s.along * s.along * s.blade.height, 0.0);",
    ));
    const FROZEN_PROPS: Sabotage =
        Some(("vec4f(placed(vertex, site), 1.0)", "vec4f(swayed(site, vertex.position, vec3f(0.0)), 1.0)"));
    const FROZEN_LEAVES: Sabotage = Some(("sheet_of(plant_of(batch),", "sheet_of(at_rest(plant_of(batch)),"));
    let scene = r##"
        camera = { position = [0, 86.6, 50], target = [0, 0, 0], fov = 2.6, near = 50 }
        sun = { azimuth = 90, elevation = 60, shadow_map = 2048 }
        wind = { direction = 0, strength = 0.8 }
        ground.color = "#ffffff"
        [look]
        mist = 0
        antialias = false
        weave.enabled = false
        wash = { color = "#ff0000", strength = 1, blur = 0, start = 0.78, softness = 0.01, bleed = 0, mottle = 0 }
        contour.strength = 0
    "##;
    let grass = "meadow={ blades = 40, bounds = { min = [-2, -1.5], max = [1, 1.5] }, width = 0.2, height = [0.9, 1], arch = 0, strays = 0, bands = 0 }";
    let props = "props=[{ model = 'ball.glb', height = 1.5, bend = 0.8 }]";
    let bush = "props=[{ model = 'bush.toml', height = 1.8, bend = 0.5 }]";
    let world = |scene, settings: &[&str]| world_with(scene, settings, &ball());
    let shadowed_ground = |picture: Picture| picture.count(|[r, g, ..]| r == 255 && g < 128);
    for rig in rigs().iter() {
        for (plants, frozen) in [(grass, FROZEN_GRASS), (props, FROZEN_PROPS), (bush, FROZEN_LEAVES)] {
            let from_the_side =
                shadowed_ground(rig.picture(&world(scene, &[plants, "sun.azimuth=200"]), 1.0, SIZE, None));
            let world = world(scene, &[plants]);
            let [real, control] =
                [None, frozen].map(|sabotage| shadowed_ground(rig.picture(&world, 1.0, SIZE, sabotage)));
            assert!(
                from_the_side > 200 && control > 150 && real * 10 < control,
                "{}: {from_the_side}, {real}, {control}",
                rig.name
            );
        }
    }
}

#[test]
fn cell_borders_are_as_thick_with_grass_as_the_rest() {
    const SHRUNKEN_BLOCKS: Sabotage =
        Some(("* globals.grass.block_size", "* globals.grass.block_size * 0.9"));
    let scene = r##"
        camera = { position = [0, 100, 0], target = [0, 0, 0], fov = 9.15, near = 50 }
        wind.strength = 0.1
        ground.color = "#000000"
        look = { lit = false, mist = 0, weave.enabled = false }
        meadow = { blades = 500_000, size = 28, cell_size = 2, width = 0.05, arch = 0, clumping = 0, strays = 0, bands = 0 }
    "##;
    let world = world(scene, &[]);
    for rig in rigs().iter() {
        // 16 m fill the picture, so a cell is 32 pixels. Columns at the same place in a cell are pooled.
        let unevenness = |sabotage| {
            let mut sums = [0.0; 32];
            for (index, pixel) in rig.picture(&world, 0.0, [256, 256], sabotage).pixels.iter().enumerate() {
                sums[index % 32] += f32::from(pixel[1]);
            }
            let mean = sums.iter().sum::<f32>() / 32.0;
            sums.iter().map(|sum| (sum / mean - 1.0).abs()).fold(0.0, f32::max)
        };
        assert!(unevenness(None) < 0.06, "{}: {}", rig.name, unevenness(None));
        assert!(unevenness(SHRUNKEN_BLOCKS) > 0.12, "{}", unevenness(SHRUNKEN_BLOCKS));
    }
}

#[test]
fn a_revisited_place_is_identical_and_entering_cells_is_not_seen() {
    const HARD_EDGE: Sabotage = Some(("distance(point, grass.focus) / grass.radius", "0.0"));
    let scene = "camera = { position = [0, 9, 3], target = [0, 0, 0], fov = 90 }\nsun.shadows = false
        meadow = { blades = 40_000, size = 12, cell_size = 2, width = 0.04 }";
    let world = world(scene, &[]);
    let frame_at = |x: f64| {
        let mut frame = Frame::new(&world, 1.0, SIZE);
        frame.camera.eye += DVec3::X * x;
        frame.camera.target += DVec3::X * x;
        frame
    };
    for rig in rigs().iter() {
        let mut canvas = rig.canvas(&world, None);
        let [first, away, back] = [0.0, 700.0, 0.0].map(|x| rig.draw(&mut canvas, &frame_at(x)));
        assert!(first == back && first != away, "{}", rig.name);
        // The square moves on by a cell as the focus passes x = 1.
        let jump = |sabotage| {
            let mut canvas = rig.canvas(&world, sabotage);
            let [before, after] = [0.99999, 1.00001].map(|x| rig.draw(&mut canvas, &frame_at(x)));
            before.pixels_off_by(&after, 8)
        };
        assert!(jump(None) < 20, "{}: {}", rig.name, jump(None));
        assert!(jump(HARD_EDGE) > 300);
    }
}

#[test]
fn distant_grass_does_not_shimmer() {
    let scene = "camera = { position = [0, 8, 26], target = [0, 0, 0], fov = 10 }\nsun.shadows = false
        look.weave.enabled = false
        meadow = { blades = 100_000, size = 24, cell_size = 2, strays = 0 }";
    for rig in rigs().iter() {
        let change_in_a_frame = |settings: &[&str]| {
            let world = world(scene, settings);
            let mut canvas = rig.canvas(&world, None);
            let [now, next] = [1.0, 1.017].map(|time| rig.draw(&mut canvas, &Frame::new(&world, time, SIZE)));
            now.mean_difference(&next)
        };
        let (faded, unfaded) = (change_in_a_frame(&[]), change_in_a_frame(&["meadow.fade=0"]));
        assert!(faded < 1.0 && unfaded > 3.0 * faded, "{}: {faded}, {unfaded}", rig.name);
    }
}
