//! However a leaf was modelled, it comes back seated on its stalk.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use rinpa_core::Bounds;
use rinpa_core::bloom::{Bloom, BloomRequest, FRAMES, SQUARES};
use rinpa_core::model::Image;
use rinpa_io::write_png;
use serde_json::json;

use crate::blooms::exports::{Folder, alone, mesh};
use crate::blooms::flower::{Flower, open_area, petal_count};
use crate::gltf::fixture::Fixture;

const SHEET: Flower = Flower { petals: 1, grid: 32 };
const CARD: Flower = Flower { petals: 1, grid: 1 };

/// Half its width, so far along. It is widest near its base.
fn ovate(along: f32) -> f32 {
    0.28 * (PI * along.powf(0.7)).sin().max(0.0)
}

/// Wider than it is long, with a stalk.
fn fan(along: f32) -> f32 {
    if along < 0.3 { 0.012 } else { 0.7 * (PI * (along - 0.29) / 0.71).sin().max(0.0).sqrt() }
}

/// Seated already, with its sides raised.
fn blade(outline: fn(f32) -> f32, shift: Vec3) -> Fixture {
    mesh(SHEET, |vertex| {
        let uv = SHEET.uv(vertex);
        let x = (2.0 * uv.x - 1.0) * outline(uv.y);
        Vec3::new(x, uv.y, 0.3 * x.abs()) + shift
    })
}

/// A square with its origin in the middle, and a green picture that is `solid` in places.
fn card(solid: impl Fn(Vec2) -> bool) -> Fixture {
    let texel = |index: u32| {
        let at = Vec2::new((index % 128) as f32, (index / 128) as f32) / 127.0;
        [0, 255, 0, if solid(at) { 255 } else { 0 }]
    };
    let (image, mut png) =
        (Image { width: 128, height: 128, rgba: (0..128 * 128).flat_map(texel).collect() }, Vec::new());
    write_png(&image, &mut png).unwrap();
    let mut file = mesh(CARD, |vertex| (CARD.uv(vertex) - 0.5).extend(0.0));
    let uvs = file.json["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"].clone();
    file.texture(&png).set("materials/0/alphaMode", json!("BLEND")).primitive("attributes/TEXCOORD_0", uvs);
    file
}

#[track_caller]
fn leaf(file: &Fixture) -> Bloom {
    alone(file).bloom_with("a.glb", |request| request.is_leaf = true)
}

fn bounds(bloom: &Bloom, frame: usize) -> Bounds {
    bloom.levels[0].frames[frame].iter().map(|[position, _]| *position).collect()
}

/// Every point is on the outline or inside it, and faces up.
#[track_caller]
fn assert_is_seated(bloom: &Bloom, outline: fn(f32) -> f32, rise: f32, case: &str) {
    let Bounds { min, max } = bounds(bloom, FRAMES - 1);
    assert!(min.y.abs() < 0.03 && (max.y - 1.0).abs() < 0.01, "{case}: {min}, {max}");
    for [at, normal] in &bloom.levels[0].frames[FRAMES - 1] {
        let widest = [-0.04, 0.0, 0.04]
            .map(|off| outline((at.y + off).clamp(0.0, 1.0)))
            .into_iter()
            .fold(0.0, f32::max);
        let is_on_it = at.x.abs() < widest + 0.04 && (at.z - rise * at.x.abs()).abs() < 0.03;
        assert!(is_on_it && normal.z > 0.5, "{case}: {at} faces {normal}");
    }
}

#[test]
fn a_leaf_is_seated_whatever_its_size_place_and_heading() {
    let flat = Quat::from_rotation_x(-FRAC_PI_2);
    let turns = [
        Quat::IDENTITY,
        Quat::from_rotation_y(2.0) * flat,
        Quat::from_rotation_y(PI) * Quat::from_rotation_z(2.5),
    ];
    for (name, outline) in [("ovate", ovate as fn(f32) -> f32), ("fan", fan)] {
        for (turn, (scale, place)) in turns.into_iter().zip([(1.0, 0.0), (0.004, 900.0), (250.0, -40.0)]) {
            for shift in [Vec3::ZERO, Vec3::new(0.0, -0.5, 0.0), Vec3::new(3.0, 1.0, -2.0)] {
                let mut file = blade(outline, shift);
                let node = json!({"mesh": 0, "rotation": turn, "scale": Vec3::splat(scale), "translation": Vec3::splat(place)});
                file.set("nodes/0", node);
                assert_is_seated(&leaf(&file), outline, 0.3, &format!("{name}, {turn}, {shift}"));
            }
        }
    }
}

#[test]
fn an_origin_at_one_end_is_the_stalk_whatever_the_outline_says() {
    let spoon = |along: f32| ovate(1.0 - along);
    assert_is_seated(&leaf(&blade(spoon, Vec3::ZERO)), spoon, 0.3, "spoon");
}

#[test]
fn a_leaf_unfolds_from_a_tight_curl_with_far_fewer_triangles_than_a_head() {
    for file in
        [blade(ovate, Vec3::ZERO), mesh(CARD, |vertex| (CARD.uv(vertex) * Vec2::new(0.3, 1.0)).extend(0.0))]
    {
        let bloom = leaf(&file);
        let lengths: Vec<_> = (0..FRAMES).map(|frame| bounds(&bloom, frame).max.y).collect();
        assert!(lengths.is_sorted() && bounds(&bloom, 0).extent().max_element() < 0.35, "{lengths:?}");
        for (level, squares) in bloom.levels.iter().zip(SQUARES) {
            let cover = open_area(level) / open_area(&bloom.levels[0]);
            assert!(level.triangles.len() as f32 <= squares / 4.0 && (0.8..1.2).contains(&cover), "{cover}");
        }
    }
}

#[test]
fn a_leaf_drawn_on_a_card_is_cut_out_and_keeps_its_colour() {
    // It lies from corner to corner.
    let mut file = card(|at| {
        let at = Vec2::from_angle(0.25 * PI).rotate(at - 0.9) * Vec2::new(1.0, -1.0);
        (0.0..1.0).contains(&at.y) && at.x.abs() < ovate(at.y)
    });
    file.set("materials/0/name", json!("Leaf"));
    let bloom = leaf(&file);
    assert_is_seated(&bloom, ovate, 0.0, "card");
    assert!(bloom.levels[0].modelled.iter().all(|vertex| vertex.color.unwrap().abs_diff_eq(Vec3::Y, 1e-3)));
}

#[test]
fn leaflets_make_one_leaf_and_none_is_a_sepal() {
    let mut file = blade(ovate, Vec3::ZERO);
    let leaflet = |name: &str, turn: f32, scale: f32| json!({"mesh": 0, "name": name, "rotation": Quat::from_rotation_z(turn), "scale": Vec3::splat(scale)});
    file.set(
        "nodes",
        json!([leaflet("Leaf.001", 1.0, 0.7), leaflet("tip", 0.0, 1.0), leaflet("stalk", -1.0, 0.7)]),
    );
    let bloom = leaf(file.set("scenes/0/nodes", json!([0, 1, 2])));
    let (level, extent) = (&bloom.levels[0], bounds(&bloom, FRAMES - 1));
    assert!(
        petal_count(level) == 3
            && !bloom.has_colors()
            && level.vertices.iter().all(|vertex| !vertex.is_sepal)
    );
    assert!(extent.center().xy().abs_diff_eq(Vec2::new(0.0, 0.48), 0.04), "{extent:?}");
}

#[test]
fn what_is_no_leaf_is_refused_with_its_cause() {
    let mut request = BloomRequest::new("a.glb");
    request.is_leaf = true;
    let whole = blade(ovate, Vec3::ZERO);
    for (bytes, cause) in [
        (b"v 0 0 0".to_vec(), "a leaf is a .glb or .gltf"),
        (whole.glb()[..900].to_vec(), "truncated"),
        (whole.clone().set("nodes/0/scale", json!([0, 0, 0])).glb(), "no surface"),
        (whole.clone().set("nodes/0/scale", json!([0, 1, 0])).glb(), "no surface"),
        (whole.clone().set("nodes/0", json!({})).glb(), "no triangles"),
        (mesh(CARD, |_| Vec3::NAN).glb(), "NaN"),
        (card(|_| false).glb(), "transparent all over"),
    ] {
        let message = Folder::of([("a.glb", bytes)]).read(&request).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let ball = mesh(SHEET, |vertex| {
        let [round, down] = (SHEET.uv(vertex) * Vec2::new(2.0 * PI, PI)).to_array().map(Vec2::from_angle);
        (round * down.y).extend(down.x)
    });
    assert!(alone(&ball).read(&request).unwrap().warnings[0].contains("not flat"));
}
