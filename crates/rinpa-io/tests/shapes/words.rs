//! Setting words.

use std::sync::LazyLock;

use rinpa_core::model::Model;
use rinpa_core::scene::Scene;
use rinpa_core::{Bounds, GrowthPlan, Request, TextRequest};
use rinpa_io::shapes::{Font, read_text};

use crate::shapes::{area, assert_near, assert_solid, corners, fonts};

static SANS: LazyLock<Font> = LazyLock::new(|| fonts::read(fonts::installed("DejaVuSans")).unwrap());

/// `more` is further keys of the host.
pub fn request(text: &str, more: &str) -> TextRequest {
    let mut scene = Scene::from_toml(&format!("[host]\nwrap = false\n{more}")).unwrap();
    scene.host.as_mut().unwrap().text = Some(text.into());
    let Some(Request::Text(request)) = GrowthPlan::new(scene).unwrap().requests().pop() else {
        panic!("it is not text")
    };
    request
}

fn set(text: &str, more: &str) -> Model {
    read_text(&request(text, more), &SANS, None).unwrap().model
}

fn right_edge(text: &str, more: &str) -> f64 {
    corners(&set(text, more))[1].x
}

#[test]
fn a_letter_has_the_shape_that_its_font_gives_it() {
    // DejaVu Sans has 2048 units to the em, and its I is a box of 202 by 1493 of them.
    let model = set("I", "bevel = 0\ndepth = 0.5\nsize = 2");
    assert_near(area(&model.meshes), 202.0 * 1493.0 / 2048.0 / 2048.0);
    assert_near(model.bounds().extent().z.into(), 0.25 * 1493.0 / 2048.0);
}

#[test]
fn every_letter_is_a_closed_solid_however_it_is_bevelled() {
    let alphabet: String = ('!'..='~').chain("ßÅçðΩжش&@%".chars()).collect();
    let serif = fonts::read(fonts::installed("DejaVuSerif-Bold")).unwrap();
    for more in ["", "bevel = 0", "bevel = 3\nletter_spacing = -0.3"] {
        assert_solid(&read_text(&request(&alphabet, more), &serif, None).unwrap().model);
    }
}

#[test]
fn an_accent_is_the_same_typed_apart_or_together() {
    assert!(set("e\u{301}", "") == set("é", ""));
    assert_eq!(set("é", "").meshes.len(), 2);
}

#[test]
fn pairs_are_kerned_and_ligatures_joined_unless_letters_are_spaced() {
    let advance = right_edge("AI", "") - right_edge("I", "");
    assert!(right_edge("AV", "") < advance + right_edge("V", "") - 0.03);
    assert!(set("fi", "") == set("\u{fb01}", ""));
    assert_eq!(set("fi", "letter_spacing = 0.2").meshes.len(), 3);
    assert_near(right_edge("III", "letter_spacing = 0.5") - right_edge("III", ""), 1.0);
}

#[test]
fn right_to_left_scripts_are_turned_round_and_joined() {
    // U+202D forces the order in which they are written here.
    assert!(set("A \u{5d0}\u{5d1}\u{5d2} B", "") == set("\u{202d}A \u{5d2}\u{5d1}\u{5d0} B", ""));
    assert!(set("\u{5d0}\u{5d1}", "") != set("\u{5d1}\u{5d0}", ""));
    assert_eq!(set("\u{633}\u{644}\u{645}", "").meshes.len(), 1);
}

#[test]
fn lines_are_spaced_and_ranged_as_asked_however_they_end() {
    assert_near(corners(&set("I\nI\nI", "line_spacing = 1.5"))[0].y, -3.0);
    assert!(set("\u{feff}I\r\nII\r\n", "") == set("I\nII", ""));
    let [left, center, right] = ["left", "center", "right"].map(|align| {
        let model = set("MMMM\nI", &format!("align = '{align}'"));
        let lower = crate::common::corners(&model).into_iter().filter(|corner| corner.y < -0.1);
        lower.map(|corner| corner.x).fold(0.0, f64::max)
    });
    assert_near(left, right_edge("I", ""));
    assert!((right - right_edge("MMMM", "")).abs() < 0.01);
    assert_near(center, left.midpoint(right));
}

#[test]
fn lines_of_unequal_size_are_ranged_and_spaced_by_their_own_sizes() {
    let model = set("I\nI\nI", "bevel = 0\nalign = 'right'\nline_spacing = 1\nline_sizes = [2, 0.5]");
    let bounds = model.meshes.iter().map(|mesh| mesh.positions.iter().copied().collect::<Bounds>());
    let mut letters: Vec<_> = bounds.collect();
    letters.sort_by(|a, b| b.min.y.total_cmp(&a.min.y));
    // The I's height, and the room on its right.
    let (height, bearing, first) = (1493.0 / 2048.0, 201.0 / 2048.0, letters[0]);
    assert_eq!(letters.len(), 3);
    for (letter, (size, drop)) in letters.iter().zip([(2.0, 0.0), (0.5, 0.875), (1.0, 1.75)]) {
        let wanted = [size * height, drop, (2.0 - size) * bearing];
        let found = [letter.extent().y, first.min.y - letter.min.y, letter.max.x - first.max.x];
        assert!(found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() < 0.002), "{found:?}");
    }
    assert_solid(&set("Ada & Grace\n12 June", "line_sizes = [10, 0.1]"));
}

#[test]
fn a_character_that_no_font_has_is_named() {
    let loaded = read_text(&request("I琳", ""), &SANS, None).unwrap();
    assert!(loaded.model == set("I", ""));
    assert!(loaded.warnings[0].contains("琳 (U+7433)"), "{:?}", loaded.warnings);
    for (text, expected) in
        [("琳派", "琳 (U+7433), 派 (U+6D3E)"), ("\u{200b}", "blank"), (&"a".repeat(501), "500 characters")]
    {
        let mut request = request("I", "");
        request.text = text.into();
        let message = read_text(&request, &SANS, None).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
