//! A refusal says what is wrong, where, and what to write.

use rinpa_core::GrowError;
use rinpa_core::scene::{DEFAULT_PRESET, MAX_SCENE_BYTES, Scene, VERSION};

use crate::scene::{grow, read, scene};

#[track_caller]
fn assert_refused(file: &str, settings: &[&str], is_in_setting: bool, words: &[&str]) {
    let error = read(file, settings).expect_err(words[0]);
    assert!(words.iter().all(|word| error.to_string().contains(word)), "{words:?} are not all in:\n{error}");
    assert_eq!(error.is_in_setting(), is_in_setting, "{error}");
}

/// Each file's fault is in its last line, which must be shown with its number.
#[track_caller]
pub fn assert_last_lines_refused(cases: &[(&str, &str)]) {
    for (file, cause) in cases {
        let place = format!("test.toml:{}:", file.lines().count());
        let line = file.lines().last().unwrap();
        for file in [file.to_string(), format!("\u{feff}{}\r\n", file.replace('\n', "\r\n"))] {
            assert_refused(&file, &[], false, &[cause, &place, line]);
        }
    }
}

#[test]
fn an_unknown_key_gets_a_suggestion() {
    assert_last_lines_refused(&[
        ("# 庭\n[wind]\nstrenght = 1", "did you mean `strength`?"),
        ("[wind]\nSpeed = 1", "did you mean `speed`?"),
        ("[medow]", "did you mean `meadow`?"),
        ("[[props]]\n[[props]]\ncuont = 1", "unknown key `props.1.cuont`"),
        ("blades = 5", "belongs under [meadow]"),
        ("[wind]\nseed = 5", "belongs at the top"),
        ("[wind]\nxyzzy = 5", "the keys here are: "),
    ]);
}

#[test]
fn a_wrong_value_gets_the_allowed_ones() {
    assert_last_lines_refused(&[
        ("growth = nan", "NaN"),
        ("[camera]\nposition = [0, -nan, 0]", "NaN"),
        ("growth = inf", "a number from 0 to 1"),
        ("growth = 1.001", "a number from 0 to 1"),
        ("growth = -0.001", "a number from 0 to 1"),
        ("growth = '0.5'", "write it like "),
        ("growth = 2024-01-01", "a number"),
        ("seed = 1.5", "a whole number"),
        ("seed = 4294967296", "a whole number"),
        ("seed = 99999999999999999999", "a whole number"),
        ("[sun]\nshadows = 1", "true or false"),
        ("[wind]\nmode = 'nosie'", "did you mean \"noise\"?"),
        ("extends = 'nowhere'", DEFAULT_PRESET),
        ("[look]\nbackground = 'red'", "a colour"),
        ("[look]\nbackground = '#12345'", "a colour"),
        ("[look]\nbackground = [255, 0, 0]", "from 0 to 1"),
        ("[camera]\nposition = [1, 2]", "a list of 3 numbers"),
        ("[host]\nmodel = ''", "the name of a model"),
        ("[props]", "[[props]]"),
        ("[[meadow]]", "[single brackets]"),
    ]);
}

#[test]
fn faults_of_syntax_that_are_hard_to_see_are_explained() {
    assert_last_lines_refused(&[
        ("seed = 1\nseed = 2", "duplicate key"),
        ("[wind]\nmode = off", "quoted"),
        ("[wind]\nmode = “off”", "U+201C"),
        ("seed =\u{a0}1", "U+00A0"),
        ("[host]\nmodel = \"C:\\Users\\a.glb\"", "write a path with `/`"),
    ]);
}

#[test]
fn keys_that_contradict_each_other_are_refused() {
    assert_last_lines_refused(&[
        ("[camera]\nfar = 5\nnear = 5", "less than `camera.far`"),
        ("[camera]\ntarget = [1, 2, 3]\nposition = [1, 2, 3]", "differ from `camera.target`"),
        ("[ground]\nbounds = { min = [1, 1], max = [1, 5] }", "size of zero"),
        ("[meadow]\nheight = [0.5, 0.25]", "lesser number first"),
        ("[meadow]\nsize = 10\ncell_size = 6", "half of `meadow.size`"),
        ("[[props]]\n[[props]]\ncount = 2", "`props.1.count` above 1 needs `scatter`"),
    ]);
}

#[test]
fn a_contradiction_is_judged_after_all_layers_and_blamed_on_the_last_to_take_part() {
    let file = "[camera]\nfar = 5\nnear = 9";
    assert_eq!(scene(file, &["camera.far=10"]).camera.far, 10.0);
    assert_refused(file, &["camera.far=6", "seed=2"], true, &["camera.far = 6"]);
    assert_refused(file, &["seed=2"], false, &["test.toml:3:"]);
}

#[test]
fn a_bad_setting_is_told_from_a_bad_file() {
    for (setting, cause) in [
        ("seed", "KEY=VALUE"),
        ("=1", "KEY=VALUE"),
        ("[wind]\nspeed=1", "KEY=VALUE"),
        ("wind.strenght=1", "did you mean `strength`?"),
        ("growth=nan", "NaN"),
        ("growth=0,5", "a number from 0 to 1"),
        ("meadow=false", "such as `meadow."),
        ("camera.position=1,2,3", "write it like ["),
        ("camera.position.0=1", "a list of 3 numbers"),
        ("props.count=3", "`props.0.KEY`"),
        ("props.2.count=1", "the next free number is 1"),
        (&format!("extends={DEFAULT_PRESET}"), "only in a scene file"),
    ] {
        assert_refused("[[props]]", &[setting], true, &[cause]);
    }
}

#[test]
fn a_newer_version_is_named_before_its_unknown_keys() {
    assert_refused(&format!("xyzzy = 1\nversion = {}", VERSION + 1), &[], false, &["newer Rinpa"]);
}

#[test]
fn a_file_is_limited_in_length_and_depth() {
    assert!(read(&" ".repeat(MAX_SCENE_BYTES), &[]).is_ok());
    assert_refused(&" ".repeat(MAX_SCENE_BYTES + 1), &[], false, &["over the limit"]);
    for nesting in ["[", "{a="] {
        assert_refused(&format!("seed = {}", nesting.repeat(100_000)), &[], false, &["test.toml:1:"]);
    }
    assert_refused(&format!("{}a = 1", "a.".repeat(100_000)), &[], false, &["test.toml:1:"]);
}

#[test]
fn a_scene_changed_in_code_is_held_to_the_same_rules() {
    let changes: [(fn(&mut Scene), _); 6] = [
        (|scene| scene.wind.strength = f32::NAN, "`wind.strength`"),
        (|scene| scene.camera.position = Some([0.0, f64::INFINITY, 0.0]), "`camera.position.1`"),
        (|scene| scene.meadow.as_mut().unwrap().blades = u32::MAX, "`meadow.blades`"),
        (|scene| scene.props[0].count = 0, "`props.0.count`"),
        (|scene| [scene.camera.target, scene.camera.position] = [Some([1.0; 3]); 2], "`camera.target`"),
        (|scene| scene.version += 1, "newer Rinpa"),
    ];
    for (change, cause) in changes {
        let mut changed = scene("[meadow]\n[[props]]", &[]);
        change(&mut changed);
        let Err(GrowError::Scene(error)) = grow(changed) else { panic!("{cause} was not refused") };
        assert!(error.to_string().contains(cause), "{error}");
    }
}
