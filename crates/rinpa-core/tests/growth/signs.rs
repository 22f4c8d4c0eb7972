//! Words stay readable. Blocks stand in for their letters.

use glam::Vec3;
use rinpa_core::model::Model;
use rinpa_core::scene::Scene;
use rinpa_core::{GrowthPlan, Request, World};

use crate::growth::shapes::{block, loose, parts, sides};
use crate::growth::vines::{CLIMBERS, all_points, bed, count_where};
use crate::growth::world_with;

fn sign(letters: u8, more: &str) -> World {
    let mut model = Model::default();
    for letter in (0..letters).map(f32::from) {
        let piece = loose(&sides(block([letter, 0.0, 0.0], [letter + 0.7, 1.0, 0.2])));
        model.meshes.extend(piece.meshes);
        model.materials = piece.materials;
    }
    world_with(&format!("extends = 'still'\n{more}"), &model)
}

fn lines(text: &str, more: &str) -> String {
    let scene = Scene::from_toml(&format!("[host]\ntext = {text:?}\n{more}")).unwrap();
    let Some(Request::Text(request)) = GrowthPlan::new(scene).unwrap().requests().pop() else {
        panic!("it is not text")
    };
    request.text
}

#[test]
fn a_long_phrase_is_broken_into_even_lines_unless_its_owner_has_spoken() {
    let phrase = "The quick brown fox jumps over the lazy dog";
    assert_eq!(lines(phrase, ""), "The quick brown\nfox jumps over\nthe lazy dog");
    assert_eq!(lines(phrase, "wrap = false"), phrase);
    for text in ["Hello world", &format!("Well:\n{phrase}"), &"é".repeat(100)] {
        assert_eq!(lines(text, ""), text);
    }
}

#[test]
fn leaves_and_flowers_are_smaller_than_the_letters() {
    for letters in [1, 5, 14] {
        let world = sign(letters, "host.text = 'a'");
        let height = world.layers.host.as_ref().unwrap().bounds.extent().y;
        let longest = bed(&world)
            .stems()
            .map(|(stem, own)| own.largest[0] * stem.scales.leaf)
            .reduce(f32::max)
            .unwrap();
        let stems =
            world.layers.flowers.iter().flat_map(|flowers| &flowers.bed.plants).map(|plant| plant.sites[0]);
        let widest = stems.map(|stem| 2.0 * stem.head_radius).reduce(f32::max).unwrap();
        assert!(longest < 0.3 * height && widest < 0.75 * height, "{letters}: {longest} {widest} {height}");
    }
}

#[test]
fn no_field_flower_stands_before_the_letters() {
    let world = sign(5, "host.text = 'a'");
    let (host, flowers, eye) = (
        world.layers.host.as_ref().unwrap(),
        world.layers.flowers.as_ref().unwrap(),
        world.camera_at(0.0).eye,
    );
    assert!(flowers.bed.plants.len() > 100);
    for (stem, _) in flowers.bed.stems() {
        let top = stem.root + stem.tip + Vec3::Y * stem.head_radius;
        assert!(!host.surface.blocks(top, top - eye.as_vec3()), "{top}");
    }
}

#[test]
fn sprays_reach_past_two_lines_and_nothing_runs_between_or_before_them() {
    let letter = |number: u8| {
        let [x, y] = [f32::from(number % 5), 1.5 * f32::from(number / 5)];
        ("letter", sides(block([x, y, 0.0], [x + 0.7, y + 1.0, 0.2])))
    };
    let model = parts(&(0..10).map(letter).collect::<Vec<_>>());
    for (seed, plant) in CLIMBERS.into_iter().filter(|&plant| plant != "wisteria").enumerate() {
        let world = world_with(&format!("seed = {seed}\nhost.text = 'a'\nvines.plant = '{plant}'"), &model);
        let (points, bounds) = (all_points(&world), world.layers.host.as_ref().unwrap().bounds);
        let letter = bounds.max.y / 2.5;
        let within = |point: Vec3, by: f32| {
            point.x.abs() < bounds.max.x - by * letter && point.y < bounds.max.y - by * letter
        };
        assert_eq!(count_where(&points, |point| within(point, 0.7)), 0, "{plant}");
        assert_eq!(count_where(&points, |point| within(point, 0.15) && point.z > bounds.max.z), 0, "{plant}");
        for way in [Vec3::X, Vec3::NEG_X, Vec3::Y] {
            assert!(
                count_where(&points, |point| point.dot(way) > bounds.max.dot(way.abs()) + 0.2 * letter) > 15,
                "{plant} {way}"
            );
        }
    }
}

#[test]
fn the_camera_stays_in_front_of_words_unless_told_to_turn() {
    let goes_behind = |more: &str| {
        let world = sign(3, more);
        (0..80).any(|second| world.camera_at(second.into()).forward().z > -0.4)
    };
    assert!(!goes_behind("host.text = 'a'") && !goes_behind("host.model = 'a.svg'"));
    assert!(goes_behind("host.text = 'a'\ncamera.swing = 0") && goes_behind("host.model = 'a.glb'"));
}
