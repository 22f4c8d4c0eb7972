//! Words stay readable. Blocks stand in for their letters.

use rinpa_core::model::Model;
use rinpa_core::scene::Scene;
use rinpa_core::{GrowthPlan, Request, World};

use crate::growth::shapes::{block, loose, sides};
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
        let leaves =
            world.layers.vines.iter().flat_map(|vines| &vines.vines).flat_map(|vine| &vine.trees[0].leaves);
        let longest = leaves.map(|leaf| leaf.axis.length()).reduce(f32::max).unwrap();
        let stems =
            world.layers.flowers.iter().flat_map(|flowers| &flowers.bed.plants).map(|plant| plant.sites[0]);
        let widest = stems.map(|stem| 2.0 * stem.head_radius).reduce(f32::max).unwrap();
        assert!(longest < 0.3 * height && widest < 0.75 * height, "{letters}: {longest} {widest} {height}");
    }
}

#[test]
fn flowers_before_the_letters_are_low() {
    let world = sign(5, "host.text = 'a'");
    let (host, flowers) = (world.layers.host.unwrap(), world.layers.flowers.unwrap());
    let heads = flowers.bed.plants.iter().flat_map(|plant| &plant.sites).map(|stem| stem.root + stem.tip);
    let before = heads.filter(|head| head.z > 0.0 && head.x.abs() < host.bounds.max.x);
    let (low, tall): (Vec<_>, Vec<_>) =
        before.filter(|head| head.y < host.bounds.max.y).partition(|head| head.y < 0.35 * host.bounds.max.y);
    // A few stand before the gaps.
    assert!(low.len() > 4 * tall.len(), "{} {}", low.len(), tall.len());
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
