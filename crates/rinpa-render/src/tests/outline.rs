//! The host's ink line, round a green host on white.

use std::sync::Arc;

use glam::{DVec3, IVec2, Vec3, Vec4};
use rinpa_core::World;
use rinpa_core::model::{Alpha, Model};

use super::rig::{Picture, Rig, Sabotage, rigs, world_with};
use super::shapes::{cube, faces};
use crate::Frame;

const SCENE: &str = r##"
    camera = { position = [0, 10, 6], target = [0, 10, 0], fov = 20 }
    host = { model = "a.glb", size = 1, sink = -9.5, pale = 0, dirt = 0 }
    [look]
    background = "#ffffff"
    lit = false
    mist = 0
    antialias = false
    saturation = 1
    weave.enabled = false
    outline = { width = 20, swell = 0, creases = 0, color = "#000000" }
"##;

const BODY: [u8; 4] = [0, 255, 0, 255];
const INK: [u8; 4] = [0, 0, 0, 255];

fn views(rig: &Rig, world: &Arc<World>, height: u32, from: &[[f64; 3]], sabotage: Sabotage) -> Vec<Picture> {
    let (mut canvas, mut frame) = (rig.canvas(world, sabotage), Frame::new(world, 0.0, [height; 2]));
    let view = |&direction| {
        frame.camera.eye = frame.camera.target + 6.0 * DVec3::from_array(direction).normalize();
        rig.draw(&mut canvas, &frame)
    };
    from.iter().map(view).collect()
}

/// In pixels from the body: the nearest bare paper, and the farthest ink.
fn thinnest_and_thickest(picture: &Picture) -> [f32; 2] {
    let side = picture.size.x as i32;
    let all = |color: fn([u8; 4]) -> bool| {
        let indices = (0..side * side).filter(move |&index| color(picture.pixels[index as usize]));
        indices.map(move |index| IVec2::new(index % side, index / side))
    };
    let is = |at: IVec2, color| picture.pixels[(at.y * side + at.x) as usize] == color;
    let borders =
        |at: IVec2, on: &dyn Fn(IVec2) -> bool| IVec2::AXES.iter().any(|&way| on(at + way) || on(at - way));
    let edge: Vec<_> =
        all(|pixel| pixel == BODY).filter(|&at| borders(at, &|next| !is(next, BODY))).collect();
    assert!(edge.len() > side as usize);
    let from_body =
        |at: IVec2| (edge.iter().map(|edge| edge.distance_squared(at)).min().unwrap() as f32).sqrt();
    let inside = |at: &IVec2| at.min_element() > 0 && at.max_element() < side - 1;
    let paper = all(|pixel| pixel != BODY && pixel != INK).filter(inside);
    let nearest = paper.filter(|&at| borders(at, &|next| is(next, BODY) || is(next, INK))).map(from_body);
    [nearest.fold(f32::INFINITY, f32::min), all(|pixel| pixel == INK).map(from_body).fold(0.0, f32::max)]
}

#[test]
fn the_line_round_a_cube_is_even_and_unbroken_and_scales_with_the_picture() {
    const HULL_ALONE: Sabotage = Some(("if on_silhouette", "if false"));
    const ANGLES: [[f64; 3]; 5] =
        [[0.0, 0.0, 1.0], [1.0, 0.0, 1.0], [1.0, 1.0, 1.0], [-0.3, 0.2, -1.0], [0.7, -0.9, -0.2]];
    let world = world_with(SCENE, &[], &cube());
    for rig in rigs().iter() {
        for (height, width) in [(162, 3.0), (432, 8.0)] {
            let measured = |sabotage| -> Vec<_> {
                views(rig, &world, height, &ANGLES, sabotage).iter().map(thinnest_and_thickest).collect()
            };
            // Both ends of a distance are rounded to pixels.
            let is_even = |&[thinnest, thickest]: &[f32; 2]| thinnest > width - 1.0 && thickest < width + 1.5;
            let real = measured(None);
            assert!(real.iter().all(is_even), "{} at {height}: {real:?}", rig.name);
            assert!(height < 400 || !measured(HULL_ALONE).iter().all(is_even));
        }
    }
}

#[test]
fn a_swelling_line_thickens_and_breaks_and_creases_are_drawn_inside_it() {
    for rig in rigs().iter() {
        let view = |settings: &[&str]| {
            views(rig, &world_with(SCENE, settings, &cube()), 432, &[[1.0; 3]], None).remove(0)
        };
        let [thinnest, thickest] = thinnest_and_thickest(&view(&["look.outline.swell=1"]));
        assert!(thinnest < 4.0 && thickest > 12.0, "{}: {thinnest} to {thickest}", rig.name);
        // Three edges meet in the middle of the picture.
        let inside = |picture: Picture| {
            let rows = picture.pixels.chunks(432).skip(166).take(100);
            rows.flat_map(|row| &row[166..266]).filter(|&&pixel| pixel != BODY).count()
        };
        assert!(inside(view(&[])) == 0 && inside(view(&["look.outline.creases=1"])) > 300, "{}", rig.name);
    }
}

#[test]
fn an_open_shell_is_rimmed_and_not_blackened_from_either_side() {
    const INK_IN_FRONT: Sabotage = Some(("behind = position +", "behind = position -"));
    const SIDES: [[f64; 3]; 4] = [[0.0, 0.0, 1.0], [0.0, 0.0, -1.0], [0.4, 0.3, 1.0], [0.4, 0.3, -1.0]];
    let (card, tray) = (faces(&[Vec3::Z]), faces(&[Vec3::Z, Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y]));
    for rig in rigs().iter() {
        for shell in [&card, &tray] {
            let plain = views(rig, &world_with(SCENE, &["look.outline.width=0"], shell), 108, &SIDES, None);
            let least_kept = |sabotage| {
                let inked = views(rig, &world_with(SCENE, &[], shell), 108, &SIDES, sabotage);
                assert!(inked.iter().all(|view| view.count(|pixel| pixel == INK) > 250), "{}", rig.name);
                let body = |view: &Picture| view.count(|pixel| pixel == BODY) as f32;
                inked.iter().zip(&plain).map(|(inked, plain)| body(inked) / body(plain)).fold(1.0, f32::min)
            };
            // A near rim's line may cross the far wall.
            let kept = least_kept(None);
            assert!(kept > 0.92, "{}: {kept}", rig.name);
            // A card has no hull to come in front.
            assert!(shell == &card || least_kept(INK_IN_FRONT) < 0.5);
        }
    }
}

#[test]
fn a_cut_out_card_shows_no_ink_through_its_holes_or_round_its_triangles() {
    let card = |alpha| -> Model {
        let mut card = faces(&[Vec3::Z]);
        card.materials[0].alpha = alpha;
        card.meshes[0].colors = [0.0, 1.0, 1.0, 0.0].map(|alpha| Vec4::ONE.with_w(alpha)).into();
        card
    };
    for rig in rigs().iter() {
        let [cut, whole] = [Alpha::Mask(0.5), Alpha::Opaque].map(|alpha| {
            views(rig, &world_with(SCENE, &[], &card(alpha)), 108, &[[0.0, 0.0, 1.0], [0.0, 0.0, -1.0]], None)
        });
        for (cut, whole) in cut.iter().zip(&whole) {
            let count = |view: &Picture| [BODY, INK].map(|color| view.count(|pixel| pixel == color));
            let ([cut_body, cut_ink], [body, ink]) = (count(cut), count(whole));
            assert!(
                cut_ink == 0 && cut_body.abs_diff(body / 2) < body / 20,
                "{}: {cut_ink}, {cut_body}",
                rig.name
            );
            assert!(ink > 250);
        }
    }
}
