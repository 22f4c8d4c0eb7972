//! What plants do through the year.

use rinpa_core::World;
use rinpa_core::plant::{Bed, Source};
use rinpa_core::scene::Scene;

fn grown(plant: &str, season: &str) -> World {
    let scene = Scene::from_toml(&format!("{season}\nprops = [{{ model = '{plant}' }}]")).unwrap();
    rinpa_core::grow(scene, |_| Err(())).unwrap()
}

/// Its segments of wood, its leaves and its flowers, without what has fallen.
fn organs(bed: &Bed) -> [usize; 3] {
    let (anatomy, specimen) = (&bed.species[0].anatomy, &bed.species[0].specimens[0]);
    let leaves =
        anatomy.sheets.iter().zip(&specimen.leaves).filter(|(own, _)| matches!(own.source, Source::Leaf(_)));
    let flowers = anatomy
        .heads
        .iter()
        .zip(&specimen.florets)
        .filter(|(own, _)| matches!(own.source, Source::Flower(_)));
    [specimen.segments.len(), leaves.map(|(_, all)| all.len()).sum(), flowers.map(|(_, all)| all.len()).sum()]
}

fn through_the_year(plant: &str) -> [[usize; 3]; 4] {
    ["spring", "summer", "autumn", "winter"].map(|season| {
        organs(grown(plant, &format!("season = '{season}'")).frozen_at(0.0).layers.planted.as_ref().unwrap())
    })
}

#[test]
fn a_cherry_keeps_its_wood_while_it_blossoms_greens_and_stands_bare() {
    let [spring, summer, autumn, winter] = through_the_year("cherry");
    assert!([summer, autumn, winter].iter().all(|season| season[0] == spring[0]));
    assert!(spring[2] > 100 && summer[2] == 0 && summer[1] > spring[1], "{spring:?} {summer:?}");
    assert!(autumn[1] > 100 && winter[1..] == [0, 0], "{autumn:?} {winter:?}");
}

#[test]
fn an_evergreen_keeps_its_leaves_and_a_camellia_flowers_in_winter() {
    let [_, summer, _, winter] = through_the_year("camellia");
    assert!(winter[1] == summer[1] && winter[2] > 0 && summer[2] == 0, "{summer:?} {winter:?}");
}

#[test]
fn the_season_and_the_hour_grow_nothing_else() {
    let fingerprint = |keys| grown("maple", keys).layers.report()["fingerprint"].clone();
    assert_eq!(fingerprint("season = 3\nhour = 23\nweather.snow = 1"), fingerprint(""));
}
