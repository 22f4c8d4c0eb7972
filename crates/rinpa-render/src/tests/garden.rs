//! Where the layers meet: the shaped ground, parted plants, and what the wind brings to the water.

use std::sync::Arc;

use glam::{DVec2, Vec2, Vec3Swizzles};
use rinpa_core::scene::Scene;
use rinpa_core::{Asset, GreyImage, Pusher};

use super::rig::{Picture, rigs, view_of, world};
use crate::Frame;
use crate::gpu::shaders::source;

const SIZE: [u32; 2] = [192, 128];

#[test]
fn blades_match_their_twin_on_a_mapped_and_patchy_bank() {
    let scene = "ground.height_map = { image = 'a.png', height = 3 }
        pond = { position = [3, 0], size = [3, 3], sink = 0.3 }\nhost.model = 'shrub'
        meadow = { blades = 6000, bounds = {}, clearing = 0.3, bare = 0.3, density_map.image = 'a.png' }";
    let values = (0..64 * 64).map(|at| ((at % 64) as f32 * 0.2).sin() * ((at / 64) as f32 * 0.13).cos());
    let image =
        GreyImage { width: 64, height: 64, values: values.map(|wave| (45e3 + 2e4 * wave) as u16).collect() };
    let world =
        rinpa_core::grow(Scene::from_toml(scene).unwrap(), |_| Ok::<_, ()>(Asset::Map(image.clone())));
    let world = Arc::new(world.unwrap());
    let (meadow, frame) = (world.layers.meadow.as_ref().unwrap(), Frame::new(&world, 1.0, [64, 64]));
    let view = view_of(&world, &frame);
    let blocks: Vec<_> = meadow.layout.blocks(view.focus).collect();
    let listed = blocks.iter().map(|block| {
        format!("Block(vec2f({:?}, {:?}), {}u, 64u)", block.corner.x, block.corner.y, block.seed)
    });
    let body = format!(
        "var blocks = array({}); let blade = grow_blade(blocks[i / 64u], i % 64u); return vec4f(blade.root, blade.height);",
        listed.collect::<Vec<_>>().join(", ")
    );
    let twins = blocks
        .iter()
        .flat_map(|block| (0..64).map(|index| meadow.blade(block, index, &world.layers.ground, &view.gusts)));
    let twins: Vec<_> = twins.map(|blade| blade.root.as_vec3().extend(blade.height)).collect();
    for rig in rigs().iter() {
        let unlike = |sabotage| {
            let probed = rig.probe(&world, 1.0, source("meadow::draw"), twins.len() as u32, &body, sabotage);
            probed.iter().zip(&twins).filter(|(gpu, cpu)| gpu.distance(**cpu) > 0.02).count()
        };
        // One that is just on a threshold may fall either way.
        assert!(unlike(None) < 8, "{}: {}", rig.name, unlike(None));
        for broken in [
            ("dip_at(inside.x)", "0.0"),
            ("density_at(root)", "1.0"),
            ("past_bare_bands(blade.band)", "1.0"),
            ("terrain.height_transform.z > 0.0", "false"),
        ] {
            assert!(unlike(Some(broken)) > 20, "{broken:?}");
        }
    }
}

#[test]
fn a_sunken_pond_shows_just_within_its_outline() {
    let scene = "camera = { position = [0, 30, 0], target = [0, 0, 0], fov = 14 }
        look = { lit = false, mist = 0, background = '#f00', weave.enabled = false }\nground.relief = 2
        [pond]\noutline = [[-3, -2], [3, -2], [3, 2], [1, 2], [1, 0], [-1, 0], [-1, 2], [-3, 2]]
        sink = 0.4\nstyle = 'toon'\nstones = 0\nkoi = 0\npads = 0\nlotuses = 0";
    let world = world(scene, &[]);
    let (shore, frame) = (world.layers.ground.shore.as_ref().unwrap(), Frame::new(&world, 0.0, SIZE));
    for rig in rigs().iter() {
        let misplaced = |sabotage| {
            let pixels = rig.picture(&world, 0.0, SIZE, sabotage).pixels;
            let is_wrong = |(at, [red, ..]): &(u32, [u8; 4])| {
                let place =
                    frame.on_water(Vec2::new((at % SIZE[0]) as f32, (at / SIZE[0]) as f32) + 0.5).unwrap();
                let inside = shore.inside(shore.local(place));
                inside.abs() > 0.1 && (inside > 0.0) == (*red > 240)
            };
            (0..).zip(pixels).filter(is_wrong).count()
        };
        assert_eq!(misplaced(None), 0, "{}", rig.name);
        assert!(misplaced(Some(("instance == 0u", "false"))) > 500);
    }
}

/// The left half and the right.
fn halves(picture: &Picture) -> [Picture; 2] {
    [0, SIZE[0] / 2].map(|left| picture.cut([left, 0].into(), [SIZE[0] / 2, SIZE[1]].into()))
}

#[test]
fn a_pusher_and_the_pointer_part_grass_and_flowers_until_they_go() {
    let camera = "camera = { position = [0, 4, 2], target = [0, 0, 0] }\nsun.shadows = false\n";
    for plants in [
        // Short enough that no parted blade lies across the middle.
        "meadow = { blades = 8000, height = [0.2, 0.3], bounds = { min = [-3, -2], max = [3, 2] } }",
        "flowers = { count = 40, anchors = [{ radius = [2, 0.3] }], bare = 0 }",
    ] {
        let world = world(&format!("{camera}{plants}"), &[]);
        for rig in rigs().iter() {
            let [untouched, later] = [0.0, 6.0].map(|time| rig.picture(&world, time, SIZE, None));
            let mut canvas = rig.canvas(&world, None);
            let mut frame = Frame::new(&world, 0.0, SIZE);
            let changes = |picture: Picture| {
                [0, 1].map(|side| halves(&picture)[side].pixels_off_by(&halves(&untouched)[side], 12))
            };

            canvas.set_pushers(&[Pusher::new([-1.5, 0.0], 0.4)]);
            let [left, right] = changes(rig.draw(&mut canvas, &frame));
            assert!(left > 30 && right == 0, "{}: {left}, {right}", rig.name);
            canvas.set_pushers(&[]);
            canvas.point_at(&frame, Some(Vec2::new(146.0, 60.0)));
            let [left, right] = changes(rig.draw(&mut canvas, &frame));
            assert!(left == 0 && right > 30, "{}: {left}, {right}", rig.name);

            canvas.point_at(&frame, None);
            let mut at_rest = None;
            for second in 1..=6 {
                frame = Frame::new(&world, second.into(), SIZE);
                at_rest = Some(rig.draw(&mut canvas, &frame));
            }
            assert!(at_rest == Some(later), "{}", rig.name);
        }
    }
}

const FROM_ABOVE: &str = "camera = { position = [0, 20, 0], target = [0, 0, 0], fov = 10 }
    look = { mist = 0, weave.enabled = false }\nwind.direction = 0
    [pond]\nstyle = 'toon'\nstones = 0\nkoi = 0\npads = 0\nlotuses = 0\n";

#[test]
fn the_water_is_ruffled_where_the_grass_would_feel_a_gust() {
    let [calm, ruffled] = ["0", "1"].map(|ruffle| {
        world(FROM_ABOVE, &["pond.size=[24, 24]", "camera.fov=30", &format!("pond.ruffle={ruffle}")])
    });
    for rig in rigs().iter() {
        let (mut in_lulls, mut in_gusts) = (Vec::new(), Vec::new());
        for time in [0.0, 3.0, 6.0] {
            let [calm, picture] = [&calm, &ruffled].map(|world| rig.picture(world, time, SIZE, None).pixels);
            for (at, (calm, pixel)) in (0..).zip(calm.iter().zip(picture)) {
                let place = Frame::new(&ruffled, time, SIZE)
                    .on_water(Vec2::new((at % SIZE[0]) as f32, (at / SIZE[0]) as f32));
                match ruffled.wind.at(time).push(place.unwrap()).length() {
                    ..0.3 => in_lulls.push(pixel[0].abs_diff(calm[0])),
                    0.5.. => in_gusts.push(pixel[0].abs_diff(calm[0])),
                    _ => {}
                }
            }
        }
        assert!(in_lulls.len() > 1000 && in_lulls.iter().all(|&change| change < 2), "{}", rig.name);
        assert!(in_gusts.len() > 1000 && in_gusts.iter().all(|&change| change > 6), "{}", rig.name);
    }
}

#[test]
fn a_petal_is_drawn_where_it_floats_inside_its_rings() {
    let flowers = "flowers = { count = 20, head_size = [0.6, 0.6], anchors = [{ position = [-3.4, 0] }] }";
    let [bare, strewn] = ["0", "1"]
        .map(|petals| world(&format!("{flowers}\n{FROM_ABOVE}"), &[&format!("pond.petals={petals}")]));
    let just_landed = |time: f64| {
        let mut found = None;
        strewn.layers.loose_petals(&strewn.wind, time, 1.0, |petal| {
            let is_fresh = petal.landing.is_some_and(|ring| (0.7..0.9).contains(&ring.age(time)));
            found = found
                .or((is_fresh && petal.position.length() < 1.3)
                    .then_some((time, petal.position.xz().as_dvec2())));
        });
        found
    };
    let (time, place): (f64, DVec2) = (0..600).find_map(|step| just_landed(f64::from(step) / 10.0)).unwrap();
    let size = SIZE.map(|side| 3 * side);
    for rig in rigs().iter() {
        let [bare, picture] = [&bare, &strewn].map(|world| rig.picture(world, time, size, None).pixels);
        let frame = Frame::new(&strewn, time, size);
        let paler = |within: std::ops::Range<f64>, by: u8| {
            let away = |at: u32| {
                frame
                    .on_water(Vec2::new((at % size[0]) as f32, (at / size[0]) as f32))
                    .unwrap()
                    .distance(place)
            };
            (0..)
                .zip(bare.iter().zip(&picture))
                .filter(|(at, (bare, pixel))| {
                    pixel[0].saturating_sub(bare[0]) > by && within.contains(&away(*at))
                })
                .count()
        };
        assert!(paler(0.0..0.03, 40) > 15 && paler(0.13..0.22, 6) > 40, "{}", rig.name);
    }
}
