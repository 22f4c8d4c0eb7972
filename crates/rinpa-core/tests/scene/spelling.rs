//! The many ways to write the same thing.

use crate::scene::scene;

const FILE: &str = "growth = 1.0\n[wind]\nmode = \"off\"\n[look]\nbackground = \"#aabbcc\"\n\
                    [host]\nmodel = \"shrub\"\n[meadow]\nblades = 1000000\n";

#[test]
fn other_spellings_give_the_same_scene() {
    for (plain, other) in [
        ("growth", "\u{feff}growth"),
        ("\n", "\r\n"),
        ("\n", "\t# 庭 é\n\n"),
        ("\"", "'"),
        ("1.0", "1"),
        ("1000000", "1e6"),
        ("1000000", "1_000_000"),
        ("1000000", "+1_000_000.0"),
        ("1000000", "0xF4240"),
        ("#aabbcc", "#AABBCC"),
        ("#aabbcc", "#abc"),
        ("off", "OFF"),
        ("shrub", "Shrub"),
        ("[wind]\n", "wind."),
    ] {
        assert!(FILE.contains(plain));
        assert_eq!(scene(&FILE.replace(plain, other), &[]), scene(FILE, &[]), "{other:?}");
    }
}

#[test]
fn a_setting_needs_no_quotes() {
    let settings =
        ["growth=1", " wind.mode = off ", "look.background=#abc", "host.model=shrub", "meadow.blades=1e6"];
    assert_eq!(scene("", &settings), scene(FILE, &[]));
}

#[test]
fn a_colour_is_srgb_in_hex_and_linear_in_a_list() {
    let color = |value: &str| scene("", &[&format!("look.background={value}")]).look.background.unwrap();
    assert_eq!(color("[1, 0.5, 0]").linear().to_array(), [1.0, 0.5, 0.0]);
    assert!(color("#ffbc00").linear().abs_diff_eq([1.0, 0.5, 0.0].into(), 0.004));
}

#[test]
fn text_in_a_setting_stays_text() {
    let unquoted = [
        "Take #2",
        "#",
        "a=b",
        "it's",
        "say \"hi\"",
        "\"open",
        "\"a\" # b",
        "\"a\"\nseed = 99",
        "a'''\n[meadow]",
        "C:\\new\\tree",
        "1.50",
        "true",
        "[1]",
        "2024-01-01",
        "",
    ];
    let quoted = [("\"a b\"", "a b"), ("' a '", " a ")];
    for (value, text) in unquoted.map(|text| (text, text)).into_iter().chain(quoted) {
        let mut expected = scene("host.model = 'a.glb'", &[]);
        expected.host.as_mut().unwrap().clip = Some(text.into());
        assert_eq!(scene("host.model = 'a.glb'", &[&format!("host.clip={value}")]), expected);
    }
}
