//! What is found from a flower's shape: petals, their tones and rims, and the levels of detail.

use glam::{Vec2, Vec3};
use rinpa_core::bloom::{FRAMES, LEVELS, SQUARES, find_islands};
use rinpa_core::model::Image;
use rinpa_io::write_png;
use serde_json::json;

use crate::blooms::exports::*;
use crate::blooms::flower::{Flower, SMALL, open_area, petal_count};
use crate::gltf::fixture::{F32, U32};

#[test]
fn petals_run_from_their_base_face_the_heart_and_are_inked_only_at_the_edge() {
    let bloom = alone(&opening(SMALL, 2)).bloom("a.glb");
    for level in &bloom.levels[..LEVELS - 1] {
        let open = &level.frames[FRAMES - 1];
        assert!(find_islands(level).iter().all(|island| open[island.pivot as usize][0].length() < 1e-4));
        for (vertex, [at, _]) in level.vertices.iter().zip(open) {
            assert!((vertex.uv.y - at.length()).abs() < 0.2, "{} at {at}", vertex.uv);
        }
        for triangle in &level.triangles {
            let [a, b, c] = triangle.map(|corner| open[corner as usize][0]);
            assert!((b - a).cross(c - a).y > 0.0);
            assert!(triangle.iter().any(|&corner| level.modelled[corner as usize].inside > 0.0));
        }
        // The base, four up each side, and three more across the tip.
        assert_eq!(level.modelled.iter().filter(|vertex| vertex.inside == 0.0).count(), 5 * 12);
    }
}

#[test]
fn seams_and_back_faces_do_not_split_a_petal() {
    let corners = SMALL.triangles();
    let both_sides: Vec<_> = corners.iter().chain(corners.iter().rev()).copied().collect();
    let loose = |value: &dyn Fn(u32) -> Vec3| {
        both_sides.iter().map(|&vertex| value(vertex).as_dvec3().to_array()).collect::<Vec<_>>()
    };
    let mut file = crate::gltf::fixture::Fixture::triangle();
    file.attribute("POSITION", F32, &loose(&|vertex| SMALL.position(vertex, 0.0)));
    let target =
        file.accessor(F32, &loose(&|vertex| SMALL.position(vertex, 1.0) - SMALL.position(vertex, 0.0)));
    file.primitive("targets", json!([{"POSITION": target}]));
    let [split, whole] = [file, opening(SMALL, 2)].map(|file| alone(&file).bloom("a.glb").levels[0].clone());
    assert_eq!([petal_count(&split), split.triangles.len()], [5, whole.triangles.len()]);
}

#[test]
fn levels_keep_to_their_budgets_and_cover_about_the_same() {
    for flower in
        [Flower { petals: 7, grid: 48 }, Flower { petals: 150, grid: 10 }, Flower { petals: 1200, grid: 2 }]
    {
        let bloom = alone(&opening(flower, 2)).bloom("a.glb");
        assert_eq!(petal_count(&bloom.levels[0]), flower.petals as usize);
        for (level, squares) in bloom.levels.iter().zip(SQUARES) {
            let (triangles, cover) =
                (level.triangles.len() as f32, open_area(level) / open_area(&bloom.levels[0]));
            assert!(triangles <= 2.1 * squares + 8.0, "{triangles} for {} petals", flower.petals);
            assert!(flower.petals > 7 || (0.85..1.15).contains(&cover), "{cover} with {triangles}");
            assert!(flower.petals > 150 || cover > 0.3, "{cover} with {triangles}");
        }
    }
}

#[test]
fn inner_petals_are_deeper_and_leave_later() {
    let rings = Flower { petals: 10, grid: 4 };
    let file = morphing(rings, 2, |vertex, at| {
        rings.position(vertex, if rings.petal(vertex).is_multiple_of(2) { at } else { 0.1 * at })
    });
    let bloom = alone(&file).bloom("a.glb");
    let level = &bloom.levels[0];
    for ((vertex, island), [at, _]) in
        level.vertices.iter().zip(find_islands(level)).zip(&level.frames[FRAMES - 1])
    {
        let is_inner = at.y > 0.6 * at.length();
        assert!(vertex.uv.y < 0.5 || [vertex.depth > 0.4, island.order >= 0.5] == [is_inner; 2]);
    }
}

#[test]
fn colours_are_kept_unless_they_are_grey() {
    let color_of = |factor: [f32; 4]| {
        let mut file = opening(SMALL, 2);
        file.attribute("COLOR_0", F32, &column(SMALL, |_| Vec3::splat(0.5)));
        file.set("materials", json!([{"pbrMetallicRoughness": {"baseColorFactor": factor}}]))
            .primitive("material", json!(0));
        alone(&file).bloom_with("a.glb", |_| ()).levels[1].modelled[0].color
    };
    assert_eq!(color_of([1.0, 0.5, 0.25, 1.0]), Some(Vec3::new(0.5, 0.25, 0.125)));
    assert_eq!(color_of([0.8, 0.8, 0.8, 1.0]), None);
}

#[test]
fn a_part_named_as_a_sepal_is_one() {
    let mut file = opening(SMALL, 2);
    let corners = SMALL.triangles();
    let (first, rest) = corners.split_at(corners.len() / 5);
    let petals = file.indices(U32, rest).json["meshes"][0]["primitives"][0].clone();
    file.indices(U32, first)
        .set("materials", json!([{"name": "Green Sepals.001"}]))
        .primitive("material", json!(0));
    file.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(petals);
    let vertices = alone(&file).bloom("a.glb").levels[0].vertices.clone();
    assert_eq!(5 * vertices.iter().filter(|vertex| vertex.is_sepal).count(), vertices.len());
}

#[test]
fn a_petal_drawn_on_a_card_is_cut_out() {
    let card = Flower { petals: 1, grid: 1 };
    let mut file = morphing(card, 2, |vertex, at| {
        ((card.uv(vertex) - 0.5) * (1.0 + at)).extend(0.0).rotate_x(std::f32::consts::FRAC_PI_2)
    });
    let texel = |index: u32| {
        let off = Vec2::new((index % 128) as f32, (index / 128) as f32).distance(Vec2::splat(63.5));
        if off < 50.0 { [255, 0, 0, 255] } else { [255, 0, 0, 0] }
    };
    let mut png = Vec::new();
    write_png(&Image { width: 128, height: 128, rgba: (0..128 * 128).flat_map(texel).collect() }, &mut png)
        .unwrap();
    file.texture(&png).set("materials/0/alphaMode", json!("MASK"));
    file.attribute("TEXCOORD_0", F32, &uvs(card, |vertex| card.uv(vertex)));
    let bloom = alone(&file).bloom("a.glb");
    let level = &bloom.levels[0];
    assert!((open_area(level) / std::f32::consts::PI - 1.0).abs() < 0.12, "{}", open_area(level));
    for (vertex, [at, _]) in level.modelled.iter().zip(&level.frames[FRAMES - 1]) {
        assert!(
            vertex.color.unwrap().abs_diff_eq(Vec3::X, 1e-3) && (vertex.inside > 0.0 || at.length() > 0.88)
        );
    }
}
