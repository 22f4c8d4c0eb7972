//! The programs of `docs/library.md`, which must compile. One that a release has shown stays here for good.

#![allow(dead_code, unused_mut, unused_variables, unused_assignments, clippy::too_many_arguments)]

use rinpa::glam::{DVec3, Mat4, Vec2};

#[test]
fn every_program_in_the_manual_is_here() {
    let lines = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let (here, manual) = (lines(include_str!("manual.rs")), include_str!("../../../../docs/library.md"));
    let programs: Vec<_> = manual.split("```").filter_map(|part| part.strip_prefix("rust\n")).collect();
    assert!(!programs.is_empty());
    for program in programs {
        assert!(here.contains(&lines(program)), "{program}");
    }
}

#[rustfmt::skip]
fn a_picture() -> Result<(), rinpa::Error> {
    use rinpa::{Garden, Gpu, Offscreen};

    let garden = Garden::open("still", &["look.palette=gold"])?;
    let gpu = Gpu::new(&Default::default())?;
    let picture = Offscreen::new(&gpu, &garden.world)?.render(2.0, [1280, 720])?;
    rinpa::save_png(&picture, "gold.png")?;
    Ok(())
}

#[rustfmt::skip]
fn a_film() -> Result<(), rinpa::Error> {
    use rinpa::{Film, Garden, Gpu, Offscreen};

    let garden = Garden::open("pond", &["period=8"])?;
    let gpu = Gpu::new(&Default::default())?;
    Offscreen::new(&gpu, &garden.world)?.render_film(&Film::new([1280, 720], 8.0, 30.0), |number, picture| {
        rinpa::save_png(&picture, format!("{number:04}.png"))
    })?;
    Ok(())
}

#[rustfmt::skip]
fn a_glb() -> Result<(), rinpa::Error> {
    use rinpa::export::{ExportOptions, save_glb};

    let garden = rinpa::Garden::open("statue.glb", &[])?;
    let mut options = ExportOptions::default();
    options.time = 12.0;
    save_glb(&garden.world, &options, "overgrown.glb")?;
    Ok(())
}

#[rustfmt::skip]
fn changing_a_frame() -> Result<(), rinpa::Error> {
    use rinpa::{Frame, Garden, Gpu, Offscreen, Scene};

    let mut scene = Scene::from_toml("extends = 'still'")?;
    scene.seed = 7;
    let garden = Garden::grow(scene)?;

    let mut frame = Frame::new(&garden.world, 0.0, [1280, 720]);
    frame.growth = 0.5;
    frame.camera.eye.y += 1.0;
    frame.scene.look.palette = "night".into();
    let gpu = Gpu::new(&Default::default())?;
    let picture = Offscreen::new(&gpu, &garden.world)?.render_frame(&frame)?;
    rinpa::save_png(&picture, "young.png")?;
    Ok(())
}

#[rustfmt::skip]
fn changing_a_garden(mut garden: rinpa::Garden, mut canvas: rinpa::Canvas) -> Result<(), rinpa::Error> {
    garden.set(&["vines.count=300", "look.palette=brand.toml"])?;
    canvas.set_world(garden.world.clone())?;
    Ok(())
}

#[rustfmt::skip]
fn from_memory(mut height_at: fn(f64, f64) -> f32, mut scene_bytes: Vec<u8>, mut model_bytes: Vec<u8>) -> Result<(), rinpa::Error> {
    use rinpa::{Loader, Terrain};

    let land = Terrain::from_fn([-100.0, -100.0], [100.0, 100.0], 513, |point| height_at(point.x, point.y))?;
    let garden = Loader::new()
        .file("level.toml", scene_bytes)
        .file("statue.glb", model_bytes)
        .terrain(land)
        .open("level.toml", &[])?;
    Ok(())
}

#[rustfmt::skip]
fn a_canvas(mut device: wgpu::Device, mut queue: wgpu::Queue, mut garden: rinpa::Garden, mut tier: rinpa::Tier, mut view: wgpu::TextureView, mut time: f64, mut size: [u32; 2]) -> Result<(), rinpa::Error> {
    use rinpa::{Canvas, Frame};

    let mut canvas = Canvas::new(&device, &queue, garden.world.clone(), tier, view.texture().format())?;

    // Each frame:
    canvas.draw(&Frame::new(&garden.world, time, size), &view);
    Ok(())
}

#[rustfmt::skip]
fn a_live_view(mut view: wgpu::TextureView, mut size: [u32; 2], mut canvas: rinpa::Canvas, mut seconds_since_last_frame: f64, mut pointer: Vec2, mut was_clicked: bool) -> Result<(), rinpa::Error> {
    let mut live = rinpa::LiveView::new(canvas);

    // Each frame:
    live.advance(seconds_since_last_frame);
    let frame = live.frame(size);
    live.canvas.point_at(&frame, Some(pointer));
    if was_clicked {
        live.canvas.click(&frame, pointer);
    }
    live.draw(frame, &view);
    Ok(())
}

#[rustfmt::skip]
fn pushers(mut canvas: rinpa::Canvas, mut player: DVec3) -> Result<(), rinpa::Error> {
    use rinpa::Pusher;

    canvas.set_pushers(&[Pusher::new([player.x, player.z], 0.4)]);
    Ok(())
}

#[rustfmt::skip]
fn a_render_pass(mut device: wgpu::Device, mut queue: wgpu::Queue, mut garden: rinpa::Garden, mut tier: rinpa::Tier, mut time: f64, mut size: [u32; 2], mut color_format: wgpu::TextureFormat, mut depth_format: wgpu::TextureFormat, mut your_pass: wgpu::RenderPassDescriptor<'static>) -> Result<(), rinpa::Error> {
    use rinpa::{Frame, Renderer, Target};

    let mut target = Target::new(color_format, depth_format);
    target.samples = 4;
    target.reversed_depth = true;
    let mut renderer = Renderer::new(&device, &queue, garden.world.clone(), tier, target)?;

    // Each frame:
    let mut encoder = device.create_command_encoder(&Default::default());
    renderer.prepare(&mut encoder, &Frame::new(&garden.world, time, size));
    renderer.render(&mut encoder.begin_render_pass(&your_pass));
    queue.submit([encoder.finish()]);
    Ok(())
}

#[rustfmt::skip]
fn matrices_and_shadows(mut device: wgpu::Device, mut positions: Vec<[f32; 3]>, mut triangles: Vec<[u32; 3]>, mut frame: rinpa::Frame, mut view_from_world: Mat4, mut clip_from_view: Mat4, mut world_from_tower: Mat4, mut renderer: rinpa::Renderer) -> Result<(), rinpa::Error> {
    use rinpa::{Camera, ShadowCaster};

    let mut tower = ShadowCaster::new(&device, &positions, &triangles);

    // Each frame:
    frame.camera = Camera::from_matrices(view_from_world, clip_from_view);
    tower.transform = world_from_tower;
    renderer.set_shadow_casters(&[tower.clone()]);
    Ok(())
}

#[rustfmt::skip]
fn a_frame_with_no_live_keys() -> Result<(), rinpa::Error> {
    use rinpa::{Frame, Garden, Gpu, Offscreen, Scene};

    let mut scene = Scene::from_toml("extends = 'still'")?;
    scene.seed = 7;
    let garden = Garden::grow(scene)?;

    let mut frame = Frame::new(&garden.world, 0.0, [1280, 720]);
    frame.growth = 0.5;
    frame.camera.eye.y += 1.0;
    let gpu = Gpu::new(&Default::default())?;
    let picture = Offscreen::new(&gpu, &garden.world)?.render_frame(&frame)?;
    rinpa::save_png(&picture, "young.png")?;
    Ok(())
}

#[rustfmt::skip]
fn a_loop_of_ones_own(mut garden: rinpa::Garden, mut view: wgpu::TextureView, mut time: f64, mut size: [u32; 2], mut canvas: rinpa::Canvas, mut seconds_since_last_frame: f64, mut pointer: Vec2, mut was_clicked: bool) -> Result<(), rinpa::Error> {
    let mut adaptive = rinpa::AdaptiveResolution::new(60.0);

    // Each frame:
    adaptive.record(seconds_since_last_frame);
    let mut frame = rinpa::Frame::new(&garden.world, time, size);
    (frame.is_live, frame.resolution) = (true, adaptive.resolution());
    canvas.point_at(&frame, Some(pointer));
    if was_clicked {
        canvas.click(&frame, pointer);
    }
    canvas.draw(&frame, &view);
    Ok(())
}
