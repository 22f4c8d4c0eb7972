//! A garden in a game: its device, matrices, hillside and depth buffer. Its ball parts the grass and casts a shadow,
//! the files come from memory, and the scene changes as it runs. The sky is left clear, in the target's alpha.

mod stage;

use rinpa::glam::{DVec2, Mat4, Vec3};
use rinpa::{Camera, Frame, Loader, Pusher, Renderer, ShadowCaster, Target, Terrain, Tier};

use stage::{COLOR, DEPTH, SAMPLES, SIZE, Stage};

const SCENE: &str = "
look.mist = 4
host = { model = 'models/stone.obj', size = 1.2, position = [-1.2, -1] }
vines.count = 40
meadow = { blades = 120_000, size = 24, height = [0.2, 0.35] }";

const STONE: &str = "mtllib stone.mtl\nusemtl granite
v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nv -0.6 5 -0.6\nv 0.6 5 -0.6\nv 0.6 5 0.6\nv -0.6 5 0.6
f 1 2 3 4\nf 8 7 6 5\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1";

const BALL_RADIUS: f32 = 0.35;

/// The game's land: a hilltop 80 m up.
fn height_at(point: DVec2) -> f32 {
    (80.0 - 0.03 * point.length_squared() - 0.1 * point.x) as f32
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let tier = Tier::best(&adapter);
    let (device, queue) = pollster::block_on(adapter.request_device(&tier.device_descriptor(&adapter)))?;
    let stage = Stage::new(&device, &queue);

    let mut garden = Loader::new()
        .file("hill.toml", SCENE.as_bytes())
        .file("models/stone.obj", STONE.as_bytes())
        .file("models/stone.mtl", *b"newmtl granite\nKd 0.6 0.6 0.62")
        .terrain(Terrain::from_fn([-40.0, -40.0], [40.0, 40.0], 257, height_at)?)
        .open("hill.toml", &[])?;
    let mut target = Target::new(COLOR, DEPTH);
    (target.samples, target.reversed_depth) = (SAMPLES, true);
    let mut renderer = Renderer::new(&device, &queue, garden.world.clone(), tier, target)?;
    let (positions, triangles) = stage::ball();
    let mut ball = ShadowCaster::new(&device, &positions, &triangles);

    for number in 0..16 {
        if number == 8 {
            // Only the flowers, and the ground round them, grow and are uploaded.
            garden.set(&["flowers.count=30"])?;
            renderer.set_world(garden.world.clone())?;
        }
        let time = f64::from(number) / 15.0;
        let place = DVec2::new(2.6 * time - 1.8, 0.3 * (3.0 * time).sin());
        let middle = Vec3::new(place.x as f32, height_at(place) + BALL_RADIUS, place.y as f32);
        ball.transform = Mat4::from_translation(middle) * Mat4::from_scale(Vec3::splat(BALL_RADIUS));
        renderer.set_pushers(&[Pusher::new(place, BALL_RADIUS)]);
        renderer.set_shadow_casters(&[ball.clone()]);

        let [view, projection] = stage::camera(Vec3::new(0.0, 81.6, 3.6), Vec3::new(0.0, 80.5, 0.0), 0.1);
        stage.place_ball(projection * view * ball.transform);
        let mut frame = Frame::new(&garden.world, time, SIZE);
        frame.camera = Camera::from_matrices(view, projection);
        frame.scene.sun.azimuth -= 40.0 * time as f32;

        let mut encoder = device.create_command_encoder(&Default::default());
        renderer.prepare(&mut encoder, &frame);
        let mut pass = stage.begin_and_draw(&mut encoder);
        renderer.render(&mut pass);
        drop(pass);
        queue.submit([encoder.finish()]);
    }
    Ok(rinpa::save_png(&stage.read_back()?, "own_pass.png")?)
}
