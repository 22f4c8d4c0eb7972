//! Grass and wind in another program's render pass: its device, its camera and its depth buffer. Its ball rolls
//! through the grass and parts it.

mod stage;

use rinpa::glam::{DVec2, Vec3};
use rinpa::{Camera, Frame, Garden, Pusher, Renderer, Scene, Target, Tier};

use stage::{BALL_RADIUS, COLOR, DEPTH, EYE, FAR, FOV, LOOK_AT, NEAR, SAMPLES, SIZE, Stage};

const SCENE: &str = "meadow = { blades = 120_000, size = 20, height = [0.25, 0.45] }\nlook.mist = 6";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let tier = Tier::best(&adapter);
    let (device, queue) = pollster::block_on(adapter.request_device(&tier.device_descriptor(&adapter)))?;
    let stage = Stage::new(&device, &queue);

    let world = Garden::grow(Scene::from_toml(SCENE)?)?.world;
    let mut target = Target::new(COLOR, DEPTH);
    (target.samples, target.reversed_depth) = (SAMPLES, true);
    let mut grass = Renderer::new(&device, &queue, world.clone(), tier, target)?;

    for time in (0..16).map(|frame| f64::from(frame) / 15.0) {
        let ball = DVec2::new(2.6 * time - 1.8, 0.3 * (3.0 * time).sin());
        stage.place_ball(Vec3::new(ball.x as f32, world.ground_height(ball) + BALL_RADIUS, ball.y as f32));
        grass.set_pushers(&[Pusher::new(ball, BALL_RADIUS)]);
        let mut frame = Frame::new(&world, time, SIZE);
        frame.camera = Camera::new(EYE, LOOK_AT, FOV, NEAR, FAR);

        let mut encoder = device.create_command_encoder(&Default::default());
        grass.prepare(&mut encoder, &frame);
        let mut pass = stage.begin_and_draw(&mut encoder);
        grass.render(&mut pass);
        drop(pass);
        queue.submit([encoder.finish()]);
    }
    Ok(rinpa::save_png(&stage.read_back()?, "own_pass.png")?)
}
