//! One world drawn in different ways must give one picture.

use std::sync::Arc;

use glam::UVec2;

use super::rig::{SRGB, rigs, world};
use crate::{Canvas, Frame, Renderer, Target, Tile};

const SIZE: [u32; 2] = [240, 136];

const GARDEN: &str = r#"
    sun.shadow_map = 256
    ground.relief = 2
    host = { model = "shrub", size = 2.5 }
    meadow = { blades = 30_000, size = 24, cell_size = 2, width = 0.04 }
    props = [{ model = "tree", position = [-3, -6], height = 3 }]
"#;

#[test]
fn the_tiers_draw_the_same_samples() {
    let rigs = rigs();
    for antialias in ["look.antialias=true", "look.antialias=false"] {
        let world = world(GARDEN, &[antialias]);
        let mut canvas = rigs[0].canvas(&world, None);
        canvas.set_timing(true);
        let compute = rigs[0].draw(&mut canvas, &Frame::new(&world, 1.0, SIZE));
        assert!(canvas.take_times().unwrap().passes.iter().any(|pass| pass.name == "small blades"));
        let basic = rigs[1].picture(&world, 1.0, SIZE, None);
        assert!(compute.mean_difference(&basic) < 1.0, "{antialias}: {}", compute.mean_difference(&basic));
        let later = rigs[1].picture(&world, 1.5, SIZE, None);
        assert!(compute.mean_difference(&later) > 2.0, "{antialias}: {}", compute.mean_difference(&later));
    }
}

#[test]
fn a_tile_is_that_part_of_the_whole_picture() {
    let world = world(GARDEN, &[]);
    for rig in rigs().iter() {
        let (mut canvas, mut frame) = (rig.canvas(&world, None), Frame::new(&world, 1.0, SIZE));
        let whole = rig.draw(&mut canvas, &frame);
        frame.tile = Tile { corner: UVec2::new(100, 40), size: UVec2::new(90, 70) };
        let tile = rig.draw(&mut canvas, &frame);
        let off = tile.mean_difference(&whole.cut(frame.tile.corner, frame.tile.size));
        assert!(off < 0.2, "{}: {off}", rig.name);
        assert!(tile.mean_difference(&whole.cut(frame.tile.corner + 1, frame.tile.size)) > 3.0);
    }
}

#[test]
fn a_scene_with_a_period_comes_round() {
    for rig in rigs().iter() {
        for mode in ["wind.mode=noise", "wind.mode=texture"] {
            let change = |period: &str, to: f64| {
                let world = world(GARDEN, &[mode, period, "camera.orbit_period=9"]);
                let mut canvas = rig.canvas(&world, None);
                let [a, b] = [0.5, to].map(|time| rig.draw(&mut canvas, &Frame::new(&world, time, SIZE)));
                a.mean_difference(&b)
            };
            assert!(change("period=7", 7.5) < 0.05, "{} {mode}", rig.name);
            assert!(change("period=7", 4.0) > 3.0 && change("period=0", 7.5) > 3.0);
        }
    }
}

#[test]
fn a_flat_colour_is_exact_whether_or_not_the_target_encodes_srgb() {
    let world = world("look = { background = '#3a7fc4', mist = 0, weave.enabled = false }", &[]);
    for rig in rigs().iter() {
        for format in [SRGB, wgpu::TextureFormat::Rgba8Unorm] {
            let mut canvas =
                Canvas::new(&rig.device, &rig.queue, Arc::clone(&world), rig.tier, format).unwrap();
            let picture = rig
                .capture(SIZE.into(), format, |target| canvas.draw(&Frame::new(&world, 0.0, SIZE), target));
            assert_eq!(picture.count(|pixel| pixel != [0x3a, 0x7f, 0xc4, 255]), 0, "{} {format:?}", rig.name);
        }
    }
}

#[test]
fn layers_draw_into_a_callers_pass_with_reversed_depth() {
    let world = world(GARDEN, &["look.antialias=false", "look.weave.enabled=false"]);
    let frame = Frame::new(&world, 1.0, SIZE);
    let [r, g, b] = world.palette().background.linear().to_array().map(f64::from);
    for rig in rigs().iter() {
        let target = Target { reversed_depth: true, ..Target::new(SRGB, wgpu::TextureFormat::Depth32Float) };
        let mut renderer =
            Renderer::new(&rig.device, &rig.queue, Arc::clone(&world), rig.tier, target).unwrap();
        let depth = crate::gpu::Gpu::new(&rig.device, &rig.queue, rig.tier).unwrap().attachment(
            "test",
            SIZE.into(),
            target.depth_format,
            1,
        );
        let mut draw_over_depth = |cleared: f32| {
            rig.capture(SIZE.into(), SRGB, |view| {
                let mut encoder = rig.device.create_command_encoder(&Default::default());
                renderer.prepare(&mut encoder, &frame);
                let ops = wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }),
                    ..Default::default()
                };
                renderer.render(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                    color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                        view,
                        depth_slice: None,
                        resolve_target: None,
                        ops,
                    })],
                    depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                        view: &depth,
                        depth_ops: Some(wgpu::Operations {
                            load: wgpu::LoadOp::Clear(cleared),
                            ..Default::default()
                        }),
                        stencil_ops: None,
                    }),
                    ..Default::default()
                }));
                rig.queue.submit([encoder.finish()]);
            })
        };
        let own = rig.picture(&world, 1.0, SIZE, None);
        assert!(draw_over_depth(0.0).mean_difference(&own) < 0.1, "{}", rig.name);
        // The caller's wall, 5 m off, hides the rest.
        assert!(draw_over_depth(0.02).mean_difference(&own) > 10.0, "{}", rig.name);
    }
}
