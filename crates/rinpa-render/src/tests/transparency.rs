//! Pictures with alpha in place of the background.

use std::sync::Arc;

use super::rig::{Picture, Rig, SRGB, rigs, world};
use crate::{Canvas, Frame};

const SIZE: [u32; 2] = [256, 144];
const FLOWERS: &[&str] = &["host.enabled=false", "flowers.count=12", "look.weave.enabled=false"];

fn transparent(rig: &Rig, preset: &str, settings: &[&str], format: wgpu::TextureFormat) -> Picture {
    let world = world(&format!("extends = '{preset}'"), settings);
    let mut canvas =
        Canvas::transparent(&rig.device, &rig.queue, Arc::clone(&world), rig.tier, format).unwrap();
    rig.capture(SIZE.into(), format, |target| canvas.draw(&Frame::new(&world, 1.0, SIZE), target))
}

/// As a browser would.
fn laid_over(picture: &Picture, ground: [u8; 4]) -> Picture {
    let blend = |pixel: &[u8; 4]| {
        [0, 1, 2, 3]
            .map(|c| pixel[c].saturating_add((u32::from(ground[c]) * u32::from(!pixel[3]) / 255) as u8))
    };
    Picture { size: picture.size, pixels: picture.pixels.iter().map(blend).collect() }
}

#[test]
fn laid_over_its_background_it_is_the_opaque_picture() {
    let meadow: &[&str] = &["meadow.blades=60000", "look.weave.enabled=false"];
    for rig in rigs().iter() {
        for (preset, settings) in [("still", FLOWERS), ("meadow", meadow)] {
            let opaque = rig.picture(&world(&format!("extends = '{preset}'"), settings), 1.0, SIZE, None);
            let clear = transparent(rig, preset, settings, SRGB);
            let off = laid_over(&clear, [0xed, 0xe4, 0xd3, 255]).mean_difference(&opaque);
            assert!(off < 3.0, "{} {preset}: {off}", rig.name);
            let [none, partly] =
                [0..1, 10..245].map(|alphas| clear.count(|pixel| alphas.contains(&pixel[3])));
            assert!(none > 3000 && partly > 1000, "{} {preset}: {none}, {partly}", rig.name);
        }
    }
}

#[test]
fn nothing_of_the_background_is_left_round_edges() {
    for rig in &rigs()[1..] {
        let [light, dark] = ["look.background='#ffffff'", "look.background='#00ff00'"].map(|background| {
            transparent(rig, "still", &[FLOWERS, &[background]].concat(), wgpu::TextureFormat::Rgba8Unorm)
        });
        assert_eq!(light.count(|[red, green, blue, alpha]| red.max(green).max(blue) > alpha), 0);
        // Leaves are thinned with the background on purpose, and only a little.
        let fringe = light.pixels_off_by(&dark, 70);
        assert!(fringe < 30, "{}: {fringe}", rig.name);
    }
}

#[test]
fn both_tiers_fade_far_grass_alike() {
    let settings = ["meadow.blades=200000", "props=[]", "look.mist=6"];
    let rigs = rigs();
    let [compute, basic] = [0, 1].map(|tier| transparent(&rigs[tier], "meadow", &settings, SRGB));
    let alphas = compute.pixels.iter().zip(&basic.pixels);
    let off = alphas.filter(|(compute, basic)| compute[3].abs_diff(basic[3]) > 24).count();
    assert!(off < 100, "{off}");
}
