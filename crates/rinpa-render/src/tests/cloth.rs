//! The weave over a bare background.

use glam::UVec2;
use rinpa_core::linear_from_srgb;

use super::rig::{Picture, Rig, Sabotage, rigs, world};
use crate::{Frame, Tile};

/// At 815 a thread is one pixel wide, and at 1630 two, which is where it would beat most.
const HEIGHTS: [u32; 6] = [360, 815, 1080, 1630, 2160, 4320];

const UNFILTERED: Sabotage =
    Some(("fn resolved(", "fn resolved(any: f32) -> f32 { return 1.0; } fn unused("));

const SCENE: &str = r##"
    [look]
    background = "#a0a0a0"
    mist = 0
    antialias = false
    weave = { threads = 815, strength = 0.6, irregularity = 0.35, tone = 0.1, stains = 0.3, tint = "#ffffff", leaf = 0 }
"##;

/// The light in a square at the middle of a picture of each height, in rows.
fn tiles(rig: &Rig, settings: &[&str], side: fn(u32) -> u32, sabotage: Sabotage) -> [Vec<f32>; 6] {
    let world = world(SCENE, settings);
    let mut canvas = rig.canvas(&world, sabotage);
    HEIGHTS.map(|height| {
        let mut frame = Frame::new(&world, 0.0, [height; 2]);
        frame.tile = Tile { corner: frame.picture / 2, size: UVec2::splat(side(height)) };
        let pixels = rig.draw(&mut canvas, &frame).pixels;
        pixels.iter().map(|pixel| linear_from_srgb(f32::from(pixel[1]) / 255.0)).collect()
    })
}

fn mean(values: &[f32]) -> f32 {
    (values.iter().copied().map(f64::from).sum::<f64>() / values.len() as f64) as f32
}

/// From the least to the most, as a share of the mean.
fn spread(values: &[f32]) -> f32 {
    let [least, most] = [f32::min, f32::max].map(|pick| values.iter().copied().reduce(pick).unwrap());
    (most - least) / mean(values)
}

/// Two boxes each way, since one leaves a ripple of any thread that does not fit it a whole number of times.
fn blurred(square: &[f32]) -> Vec<f32> {
    const BOX: usize = 9;
    let blur_and_turn = |values: Vec<f32>, width: usize| {
        let columns = 0..=width - BOX;
        let turned = columns.flat_map(|x| values.chunks(width).map(move |row| mean(&row[x..x + BOX])));
        (turned.collect(), values.len() / width)
    };
    (0..4).fold((square.to_vec(), square.len().isqrt()), |(values, width), _| blur_and_turn(values, width)).0
}

#[test]
fn threads_show_in_a_large_picture_and_leave_no_moire_in_any() {
    let threads_alone = ["look.weave.tone=0", "look.weave.stains=0"];
    for rig in rigs().iter() {
        let [real, control] = [None, UNFILTERED].map(|sabotage| tiles(rig, &threads_alone, |_| 96, sabotage));
        assert!(spread(&real[5]) > 0.1, "{}", rig.name);
        let [real, control] = [real, control].map(|tiles| tiles.map(|tile| spread(&blurred(&tile))));
        assert!(real.iter().all(|&ripple| ripple < 0.03), "{}: {real:?}", rig.name);
        assert!(control[1] > 0.06, "{control:?}");
    }
}

#[test]
fn the_cloth_has_one_tone_at_every_height() {
    for rig in rigs().iter() {
        let [real, control] = [None, UNFILTERED]
            .map(|sabotage| tiles(rig, &[], |height| height / 12, sabotage).map(|tile| mean(&tile)));
        assert!(spread(&real) < 0.015, "{}: {real:?}", rig.name);
        assert!(spread(&control) > 0.05, "{control:?}");
    }
}

#[test]
fn tiles_of_cloth_and_leaf_join() {
    const EACH_ITS_OWN: Sabotage = Some(("+ cloth.corner", ""));
    let world = world(SCENE, &["look.weave.threads=25", "look.weave.leaf=1"]);
    let tiles = [[0, 0], [70, 0], [0, 55], [70, 55]]
        .map(|corner| Tile { corner: corner.into(), size: UVec2::new(70, 55) });
    for rig in rigs().iter() {
        let misfits = |sabotage| -> usize {
            let (mut canvas, frame) = (rig.canvas(&world, sabotage), Frame::new(&world, 0.0, [140, 110]));
            let whole = rig.draw(&mut canvas, &frame);
            let off = |tile: Tile| {
                rig.draw(&mut canvas, &Frame { tile, ..frame.clone() })
                    .pixels_off_by(&whole.cut(tile.corner, tile.size), 1)
            };
            tiles.map(off).iter().sum()
        };
        assert_eq!(misfits(None), 0, "{}", rig.name);
        assert!(misfits(EACH_ITS_OWN) > 5000);
    }
}

/// Flowers bring in the finishing pass even without a weave, so there are some, yet to come up.
#[test]
fn with_the_weave_off_every_background_is_its_exact_hex() {
    let scene = "growth = 0\nsun.shadow_map = 128\nflowers = { count = 1, species = [{ petals = 1 }] }";
    let palettes = ["silk", "night", "gold", "ink"].map(|name| format!("look.palette={name}"));
    let named = palettes.iter().map(|palette| {
        let world = world(scene, &[palette, "look.weave.enabled=false"]);
        (world.palette().background.to_srgb8(), world)
    });
    let overridden = |weave| world(scene, &["look={ palette = 'gold', background = '#3a7fc4' }", weave]);
    let cases: Vec<_> = named.chain([([0x3a, 0x7f, 0xc4], overridden("look.weave.enabled=false"))]).collect();
    let wrong = |picture: Picture, [r, g, b]: [u8; 3]| picture.count(|pixel| pixel != [r, g, b, 255]);
    for rig in rigs().iter() {
        for (index, (hex, world)) in cases.iter().enumerate() {
            assert!(cases[..index].iter().all(|(other, _)| other != hex));
            assert_eq!(wrong(rig.picture(world, 0.0, [48, 32], None), *hex), 0, "{}: {hex:x?}", rig.name);
        }
        let woven = overridden("look.weave={ enabled = true, stains = 0.5 }");
        assert!(wrong(rig.picture(&woven, 0.0, [48, 32], None), cases[4].0) > 500);
    }
}
