//! No text makes the reader panic, and whatever it accepts can be written out and read again.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rinpa_core::scene::{DEFAULT_PRESET, Scene, preset};

use crate::scene::read;
use crate::scene::schema::keys;

fn check(file: &str, settings: &[String]) {
    match read(file, &settings.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(mut scene) => {
            // A written scene is whole, so it needs no preset under it.
            scene.extends = None;
            assert_eq!(Scene::from_toml(&toml::to_string(&scene).unwrap()), Ok(scene));
        }
        Err(error) => assert!(!error.is_in_setting() || !settings.is_empty(), "{error}"),
    }
}

/// Rich in what TOML gives meaning to, and in letters of odd widths.
const NOISE: &str = "([\\[\\]{}=.,#'\"\\\\ \t\r\n0-9a_+-]|[\u{0}\u{a0}\u{301}\u{202e}\u{feff}é庭🌸]|.){0,12}";

/// Real keys, now and then with a wrong ending, given values of every type.
fn setting() -> impl Strategy<Value = String> {
    let key = select(keys().into_iter().map(|(key, _)| key).collect::<Vec<_>>());
    let ending = prop_oneof![8 => "", 1 => "\\.(0|1|00|18446744073709551615|x)", 1 => NOISE];
    let value = prop_oneof![
        4 => "-?[0-9](\\.[0-9]{1,9})?(e-?[0-9]{1,3})?",
        2 => "\\[[0-9](, [0-9]){0,2}\\]",
        2 => "true|nan|\\{\\}|\\[\\]|\\[\\{\\}\\]|\\{0=\\{\\}\\}|'#[0-9a-f]{3}'|'off'",
        1 => NOISE,
    ];
    (key, ending, value).prop_map(|(key, ending, value)| format!("{key}{ending}={value}"))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text(text in NOISE) {
        check(&text, &[]);
        check("", &[text]);
    }

    #[test]
    fn any_damage_to_a_preset(at: prop::sample::Index, lost in 0..20usize, noise in NOISE) {
        let text = preset(DEFAULT_PRESET).unwrap();
        let [start, end] = [0, lost].map(|offset| text.floor_char_boundary(at.index(text.len()) + offset));
        check(&[&text[..start], &noise, &text[end..]].concat(), &[]);
    }

    #[test]
    fn any_settings(settings in prop::collection::vec(setting(), 1..4)) {
        check("[[props]]", &settings);
        check(&settings.join("\n"), &[]);
    }
}
