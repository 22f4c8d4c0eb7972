//! The exporter paints on the CPU what the shaders paint on the GPU. Each layer is drawn as it is, and again from its
//! GLB, and the mean colours must agree.

use rinpa::export::{ExportOptions, Glb};
use rinpa::glam::{DVec3, Vec3};
use rinpa::{Camera, Frame, Garden, Loader, Offscreen};

use crate::{GPU, pixels, scene};

/// An export has no shade, shadow or outline.
const FLAT: [&str; 7] = [
    "look.toon.shade_tint=#ffffff",
    "look.toon.highlight_tint=#ffffff",
    "look.outline.width=0",
    "look.lit=false",
    "sun.shadows=false",
    "ground.visible=false",
    "camera={ elevation = 50 }",
];

/// In levels of 255.
const TOLERANCE: f32 = 10.0;

const SIZE: [u32; 2] = [384, 384];

fn mean_color(garden: &Garden, camera: Camera) -> Vec3 {
    let mut frame = Frame::new(&garden.world, 0.0, SIZE);
    frame.camera = camera;
    let picture = Offscreen::transparent(&GPU, &garden.world).unwrap().render_frame(&frame).unwrap();
    // The host that vines need is magenta, and is left out.
    let solid = pixels(&picture).iter().filter(|[r, g, b, a]| *a == 255 && r.min(b).saturating_sub(*g) < 40);
    let colors: Vec<_> = solid.map(|&[r, g, b, _]| Vec3::from([r, g, b].map(f32::from))).collect();
    assert!(colors.len() > 500, "{}", colors.len());
    colors.iter().sum::<Vec3>() / colors.len() as f32
}

fn exported(garden: &Garden) -> Garden {
    let mut bytes = Vec::new();
    let mut options = ExportOptions::default();
    options.radius = 2.0;
    Glb::new(&garden.world, &options).unwrap().write(&mut bytes).unwrap();
    let scene = scene("host = { model = 'a.glb', pale = 0, dirt = 0, keep_all = true }").with(&FLAT).unwrap();
    Loader::new().file("a.glb", bytes).grow(scene).unwrap()
}

/// As it is drawn, and as it is saved, from the same point of view.
fn both_colors(garden: &Garden) -> [Vec3; 2] {
    let (camera, saved) = (Frame::new(&garden.world, 0.0, SIZE).camera, exported(garden));
    let (placing, mut moved) = (saved.world.layers.host.as_ref().unwrap().placing, camera);
    [moved.eye, moved.target] = [camera.eye, camera.target]
        .map(|point| (point - placing.in_file(DVec3::ZERO)) * f64::from(placing.scale));
    [moved.near, moved.far] = [camera.near, camera.far].map(|distance| distance * placing.scale);
    [mean_color(garden, camera), mean_color(&saved, moved)]
}

#[test]
fn every_layer_is_exported_in_the_colours_that_it_is_drawn_in() {
    let mut misses = Vec::new();
    for layer in [
        "flowers = { count = 12, head_size = [0.3, 0.3], species = [{ base = 'dahlia' }] }",
        "host = { model = 'shrub', color = '#ff00ff', pale = 0, dirt = 0 }\nvines.count = 100",
        "host = { model = 'tree' }",
        "meadow = { blades = 8000, width = 0.03, bounds = { min = [-2, -2], max = [2, 2] } }",
        "pond = { size = [3, 3], koi = 3 }",
    ] {
        let [silk, other] = ["look.palette=silk", "look.colors=['#0a2a66', '#20a0d0']"].map(|colors| {
            Garden::grow(scene(layer).with(&[&FLAT[..], &[colors]].concat()).unwrap()).unwrap()
        });
        let colors = [&silk, &other].map(both_colors);
        let [drawn, saved] = [0, 1].map(|which| colors.map(|both| both[which]));
        let off = |a: usize, b: usize| (drawn[a] - saved[b]).abs().max_element();
        if off(0, 0).max(off(1, 1)) > TOLERANCE || off(0, 1) < TOLERANCE {
            misses.push(format!("{layer}: drawn {drawn:.0?}, saved {saved:.0?}"));
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}
