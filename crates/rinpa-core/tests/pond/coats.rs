//! Varieties and their patterns.

use rinpa_core::Color;
use rinpa_core::palette::KoiColors;
use rinpa_core::pond::koi::Koi;

use super::*;

/// Whether each of many points of the back has a patch, and a fleck.
fn markings(koi: &Koi) -> Vec<[bool; 2]> {
    let back =
        (0..900).map(|index| Vec2::new(0.04 + 0.0065 * (index / 9) as f32, 0.018 * (index % 9 - 4) as f32));
    back.map(|skin| koi.pattern.fields(skin).cmpgt(koi.pattern.thresholds).into()).collect()
}

#[test]
fn every_koi_has_its_varietys_share_of_markings_in_a_pattern_of_its_own() {
    for base in ["kohaku", "sanke", "showa", "ogon", "tancho", "asagi"] {
        let world = world(&["pond.koi=30", &format!("pond.varieties=[{{ base = '{base}' }}]")]);
        let school = &pond(&world).koi;
        for (koi, next) in school.iter().zip(&school[1..]) {
            let marks = markings(koi);
            let share = |field: usize| marks.iter().filter(|mark| mark[field]).count() as f32 / 900.0;
            assert!(
                (share(0) - koi.coat.patches).abs() < 0.12 && (share(1) - koi.coat.accents).abs() < 0.12,
                "{base}"
            );
            let differing = marks.iter().zip(markings(next)).filter(|(a, b)| *a != b).count();
            assert!(koi.coat.patches == 0.0 || differing > 100, "{base}: {differing}");
        }
    }
}

#[test]
fn varieties_are_dealt_by_weight_and_may_be_changed() {
    let varieties = "pond.varieties=[{ base = 'tancho', weight = 3 }, { patch = '#123456' }, { base = 'ogon', weight = 0 }]";
    let mixed = world(&["pond.koi=8", varieties]);
    let colors = KoiColors::all_of(&mixed.scene);
    let count = |is: &dyn Fn(&Koi) -> bool| pond(&mixed).koi.iter().filter(|koi| is(koi)).count();
    assert_eq!(
        [count(&|koi| koi.coat.crown > 0.0), count(&|koi| colors[koi.variety].patch == Color::hex(0x123456))],
        [6, 2]
    );

    let preset = world(&[]);
    let school = &pond(&preset).koi;
    let is_first = |index: &usize| school[..*index].iter().all(|koi| koi.coat != school[*index].coat);
    assert_eq!((0..school.len()).filter(is_first).count(), 6);
}
