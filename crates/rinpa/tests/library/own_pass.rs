//! What a renderer takes from, and leaves in, the caller's pass.

#[path = "../../examples/own_pass/stage.rs"]
mod stage;

use rinpa::glam::{Mat4, Vec3};
use rinpa::{Camera, Frame, Garden, Image, Renderer, ShadowCaster, Target};

use self::stage::{COLOR, DEPTH, SAMPLES, SIZE, Stage};
use crate::{GPU, pixels, scene};

const EYE: Vec3 = Vec3::new(0.0, 2.0, 3.0);

fn camera() -> [Mat4; 2] {
    stage::camera(EYE, Vec3::ZERO, 0.0)
}

fn draw(text: &str, casters: &[ShadowCaster]) -> Image {
    let (world, stage) = (Garden::grow(scene(text)).unwrap().world, Stage::new(&GPU.device, &GPU.queue));
    let mut target = Target::new(COLOR, DEPTH);
    (target.samples, target.reversed_depth) = (SAMPLES, true);
    let mut renderer = Renderer::new(&GPU.device, &GPU.queue, world.clone(), GPU.tier, target).unwrap();
    renderer.set_shadow_casters(casters);
    let (mut frame, [view, projection]) = (Frame::new(&world, 1.0, SIZE), camera());
    frame.camera = Camera::from_matrices(view, projection);
    // The ball is out of sight.
    stage.place_ball(projection * view * Mat4::from_translation(Vec3::Z * 20.0));
    let mut encoder = GPU.device.create_command_encoder(&Default::default());
    renderer.prepare(&mut encoder, &frame);
    renderer.render(&mut stage.begin_and_draw(&mut encoder));
    GPU.queue.submit([encoder.finish()]);
    stage.read_back().unwrap()
}

#[test]
fn the_callers_objects_cast_shadows_where_the_sun_says() {
    let (positions, triangles) = stage::ball();
    let mut ball = ShadowCaster::new(&GPU.device, &positions, &triangles);
    ball.transform =
        Mat4::from_translation(scene("").sun.direction() * 8.0) * Mat4::from_scale(Vec3::splat(0.5));
    for text in ["ground.color = '#ffffff'", "meadow = { blades = 40000, size = 12, height = [0.1, 0.2] }"] {
        let [lit, shaded] = [draw(text, &[]), draw(text, &[ball.clone()])];
        let green = |image: &Image, x: u32| -> i32 {
            let patch = (170..190).flat_map(|y| (x - 10..x + 10).map(move |x| (y * SIZE[0] + x) as usize));
            patch.map(|at| i32::from(pixels(image)[at][1])).sum::<i32>() / 400
        };
        let darkening = [320, 40].map(|x| green(&lit, x) - green(&shaded, x));
        assert!(darkening[0] > 10 && darkening[1].abs() < 2, "{text}: {darkening:?}");
    }
}

#[test]
fn alpha_is_whole_on_the_garden_and_untouched_off_it() {
    let alphas = |text: &str| {
        let image = draw(text, &[]);
        [0..=0, 1..=254, 255..=255]
            .map(|range| pixels(&image).iter().filter(|pixel| range.contains(&pixel[3])).count())
    };
    let flowers = "flowers = { count = 30, head_size = [0.3, 0.3] }\nsun.shadows = false\n";
    let [clear, partial, solid] = alphas(&format!("{flowers}ground.visible = false"));
    assert!(clear > 100_000 && solid > 5000 && partial < solid, "{clear} {partial} {solid}");
    assert_eq!(alphas(&format!("{flowers}ground.color = '#808080'"))[..2], [0, 0]);
}
