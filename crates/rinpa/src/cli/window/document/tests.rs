use std::fs;

use rinpa::scene::{Brush, MAX_STROKE_POINTS, MAX_STROKES, Stroke};
use tempfile::TempDir;

use super::*;
use crate::window::form::{Field, join};

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

fn open(text: &str, settings: &[&str]) -> (TempDir, Document) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("mon étang.TOML");
    fs::write(&path, text).unwrap();
    (folder, Document::open(&path, settings.iter().map(|&setting| setting.into()).collect()).unwrap())
}

fn set(value: impl Into<Value>) -> Change {
    Change::Set(value.into())
}

fn saved(document: &mut Document) -> String {
    document.save().unwrap();
    fs::read_to_string(&document.path).unwrap()
}

/// Also as Notepad would have it.
#[track_caller]
fn assert_saves(before: &str, key: &str, change: Change, after: &str) {
    let forms: [fn(&str) -> String; 2] =
        [str::to_owned, |text| format!("\u{feff}{}", text.replace('\n', "\r\n"))];
    for form in &forms[..if before.contains('\n') { 2 } else { 1 }] {
        let (_folder, mut document) = open(&form(before), &[]);
        document.edit(key, change.clone());
        assert_eq!(saved(&mut document), form(after));
    }
}

#[test]
fn a_new_value_changes_nothing_else() {
    let text = "# Mine\nwind.speed = 2\nseed = 0x10\nwind.strength = 1     # gusty\n\n[ sun ]\n'azimuth'=1_0";
    assert_saves(text, "wind.strength", set(0.25), &text.replace("1     #", "0.25  #"));
    assert_saves(text, "sun.azimuth", set(-3), &text.replace("1_0", "-3"));
    let words = "# \"桜\"\n\\n\u{7f}";
    let (_folder, mut document) = open("[host]\n", &[]);
    document.edit("host.text", set(words));
    assert_eq!(Scene::from_toml(&saved(&mut document)).unwrap().host.unwrap().text.unwrap(), words);
}

#[test]
fn a_new_key_goes_with_its_section_however_that_is_written() {
    for (before, key, after) in [
        ("", "sun.azimuth", "[sun]\nazimuth = 1\n"),
        ("# Mine\n\n[sun]\n", "seed", "# Mine\nseed = 1\n\n[sun]\n"),
        ("# Light\n[sun]\n", "seed", "seed = 1\n# Light\n[sun]\n"),
        ("[sun] # one\n\n[wind]\n", "sun.azimuth", "[sun] # one\nazimuth = 1\n\n[wind]\n"),
        ("[sun]\nshadows = true # yes", "sun.azimuth", "[sun]\nshadows = true # yes\nazimuth = 1\n"),
        ("sun.shadows = true\nseed = 2\n", "sun.azimuth", "sun.shadows = true\nsun.azimuth = 1\nseed = 2\n"),
        ("look = { lit = true }\n", "look.toon.cut", "look = { lit = true, toon.cut = 1 }\n"),
        ("look = {}\n", "look.mist", "look = { mist = 1 }\n"),
        ("[look]\n\n[sun]\n", "look.toon.cut", "[look]\n\n[look.toon]\ncut = 1\n\n[sun]\n"),
        ("[look.toon]\n", "look.mist", "[look.toon]\n\n[look]\nmist = 1\n"),
        ("[[props]]\n\n[[props]]\n", "props.0.bend", "[[props]]\nbend = 1\n\n[[props]]\n"),
    ] {
        assert_saves(before, key, set(1), after);
    }
    let after = "[[props]]\n\n[props.masks]\nbend = \"a\"\n\n[[props]]\n";
    assert_saves("[[props]]\n\n[[props]]\n", "props.0.masks.bend", set("a"), after);
}

#[test]
fn taking_a_key_out_keeps_its_comments_and_its_layer() {
    for (before, key, after) in [
        ("# Why\nseed = 2\ngrowth = 1\n", "seed", "# Why\ngrowth = 1\n"),
        ("seed = 2 # lucky\n", "seed", "# seed = 2 # lucky\n"),
        ("look = { toon.cut = 1, lit = true }\n", "look.toon.cut", "look = { lit = true }\n"),
        ("look = { lit = true, mist = 1 }\n", "look.mist", "look = { lit = true }\n"),
        ("look = {\n  mist = 1,\n  lit = true,\n}\n", "look.mist", "look = {\n  lit = true,\n}\n"),
        ("seed = 2\nmeadow.blades = 5\n", "meadow.blades", "seed = 2\n\n[meadow]\n"),
        ("[ground]\n\n[ground.bounds]\nmin = [0, 0]\n\n[sun]\n", "ground.bounds", "[ground]\n\n[sun]\n"),
    ] {
        assert_saves(before, key, Change::Remove, after);
    }
}

#[test]
fn lists_grow_and_shrink_in_the_form_that_they_have() {
    let (sections, push) = ("[[props]]\nbend = 0\n\n[[props]]\nbend = 1\n\n[sun]\n", Change::Push(json!({})));
    assert_saves(sections, "props.0", Change::Remove, "\n[[props]]\nbend = 1\n\n[sun]\n");
    assert_saves(sections, "props", push.clone(), &sections.replace("[sun]", "[[props]]\n\n[sun]"));
    let lines = "props = [\n  { bend = 0 },\n  { bend = 1 }, # stiff\n]\n";
    assert_saves(lines, "props.0", Change::Remove, "props = [\n  { bend = 1 }, # stiff\n]\n");
    assert_saves(lines, "props", push.clone(), &lines.replace("stiff\n", "stiff\n  {},\n"));
    assert_saves("seed = 1\nprops = []\n", "props", push.clone(), "seed = 1\n\n[[props]]\n");
    assert_saves(
        "pond.koi = 1\nseed = 1\n",
        "pond.treats",
        push,
        "pond.koi = 1\nseed = 1\n\n[[pond.treats]]\n",
    );
}

#[test]
fn a_presets_list_is_copied_before_it_changes_and_stays_empty_when_emptied() {
    for text in ["extends = 'meadow'\n", "extends = 'meadow'\nprops.0.bend = 0.9\n"] {
        let (_folder, mut document) = open(text, &[]);
        let mut props = document.scene().unwrap().props;
        document.edit("props.1.flutter", set(0.5));
        props[1].flutter = 0.5;
        assert_eq!(document.scene().unwrap().props, props);
        while !props.is_empty() {
            document.edit("props.0", Change::Remove);
            props.remove(0);
            assert_eq!(document.scene().unwrap().props, props);
        }
        assert!(saved(&mut document).contains("props = []"));
    }
}

#[test]
fn every_key_of_every_preset_can_be_written_and_taken_out() {
    fn leaves(field: &Field, key: &str, value: &Value) -> Vec<(String, Value)> {
        match (&field.kind, value) {
            (_, Value::Null) => Vec::new(),
            (Kind::Section(fields), _) => fields
                .iter()
                .flat_map(|inner| leaves(inner, &join(key, &inner.name), &value[&inner.name]))
                .collect(),
            (Kind::List { item, .. }, Value::Array(items)) => items
                .iter()
                .enumerate()
                .flat_map(|(index, one)| leaves(item, &join(key, index), one))
                .collect(),
            _ => vec![(key.into(), value.clone())],
        }
    }
    for name in rinpa::scene::preset_names() {
        let (_folder, document) = open(preset(name).unwrap(), &[]);
        let (scene, keys) = (document.scene().unwrap(), leaves(&SCENE, "", document.values()));
        let apply = |text: String, key: &str, change| splice::apply(&text, key, &change).unwrap();
        let full = keys
            .iter()
            .fold(document.text.clone(), |text, (key, value)| apply(text, key, set(value.clone())));
        assert_eq!(Scene::from_toml(&full).unwrap(), scene);
        assert!(keys.len() > 50 && keys.iter().all(|(key, value)| value_at(&parse(&full), key) == value));
        let bare = keys.iter().fold(full, |text, (key, _)| apply(text, key, Change::Remove));
        assert!(keys.iter().all(|(key, _)| value_at(&parse(&bare), key).is_null()));
        let mut comments = document.text.lines().filter_map(|line| Some(line.split_once("# ")?.1));
        assert!(comments.all(|comment| bare.contains(comment)), "{bare}");
    }
}

#[test]
fn a_save_made_elsewhere_is_kept_and_wins_where_both_changed_a_key() {
    let (_folder, mut document) = open("seed = 1\ngrowth = 1\n", &[]);
    document.edit("seed", set(2));
    document.edit("growth", set(0.5));
    fs::write(&document.path, "seed = 3\ngrowth =").unwrap();
    assert!(document.save().unwrap_err().to_string().contains("growth ="));
    assert_eq!(fs::read_to_string(&document.path).unwrap(), "seed = 3\ngrowth =");
    fs::write(&document.path, "seed = 3\ngrowth = 1\n").unwrap();
    assert_eq!(document.refresh(), ["seed"]);
    fs::write(&document.path, "# New\nseed = 3\ngrowth = 1\nperiod = 9\n").unwrap();
    assert_eq!(saved(&mut document), "# New\nseed = 3\ngrowth = 0.5\nperiod = 9\n");

    document.edit("seed", set(4));
    fs::remove_file(&document.path).unwrap();
    assert!(saved(&mut document).starts_with("# New\nseed = 4\n") && document.is_saved());
}

#[test]
fn an_edit_never_lands_on_an_item_that_has_moved_into_its_place() {
    let (_folder, mut document) = open("props = [{ model = 'tree' }, { model = 'shrub' }]", &[]);
    document.edit("props.0.bend", set(1));
    fs::write(&document.path, "props = [{ model = 'shrub' }]").unwrap();
    assert_eq!(document.refresh(), ["props"]);
    assert_eq!(saved(&mut document), "props = [{ model = 'shrub' }]");
}

#[test]
fn a_refused_value_stays_to_be_mended_and_is_not_saved() {
    let (_folder, mut document) = open("camera.far = 10\n", &[]);
    document.edit("camera.near", set(20));
    assert!(document.scene().unwrap_err().to_string().contains("less than `camera.far`"));
    assert!(document.save().is_err() && document.values()["camera"]["near"] == 20);
    document.edit("camera.far", set(30));
    assert_eq!(saved(&mut document), "camera.far = 30\ncamera.near = 20\n");
}

#[test]
fn a_drag_is_one_step_to_undo_and_a_reset_goes_back_by_stages() {
    let (_folder, mut document) = open("extends = 'still'\nseed = 100\n", &[]);
    let seed = |document: &Document| document.scene().unwrap().seed;
    (101..110).for_each(|seed| document.edit("seed", set(seed)));
    document.undo();
    assert!(seed(&document) == 100 && !document.is_edited() && document.is_saved());
    document.redo();
    assert!(seed(&document) == 109 && document.is_edited());
    document.reset("seed");
    assert_eq!(seed(&document), 100);
    document.reset("seed");
    assert_eq!(seed(&document), Scene::from_toml(preset("still").unwrap()).unwrap().seed);
}

#[test]
fn options_override_the_file_until_the_panel_overrides_them_and_are_saved_too() {
    let (_folder, mut document) = open("seed = 1\n", &["seed=1", "meadow.blades=9", "props.0.model=shrub"]);
    fs::write(&document.path, "seed = 2\n").unwrap();
    document.refresh();
    assert!(document.scene().unwrap().seed == 1 && !document.is_edited() && !document.is_saved());
    document.edit("meadow.blades", set(10));
    assert_eq!(saved(&mut document), "seed = 1\n\n[meadow]\nblades = 10\n\n[[props]]\nmodel = \"shrub\"\n");
}

#[test]
fn a_new_model_is_named_from_the_scene_and_the_old_ones_parts_go() {
    let (folder, mut document) = open(preset("still").unwrap(), &[]);
    let elsewhere = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("my models")).unwrap();
    let (near, far) = (folder.path().join("my models/a.obj"), elsewhere.path().join("b.obj"));
    for (model, written) in [(&near, Path::new("my models/a.obj")), (&far, &far)] {
        fs::write(model, TRIANGLE).unwrap();
        document.set_model(model);
        assert_eq!(Path::new(parse(&saved(&mut document))["host"]["model"].as_str().unwrap()), written);
        let host = document.scene().unwrap().host.unwrap();
        assert!(host.parts.is_empty() && Path::new(&host.model.to_string()) == model);
    }
}

#[test]
fn a_plants_file_is_named_from_the_scene() {
    let (folder, mut document) = open("", &[]);
    let plant = folder.path().join("my plants/iris.toml");
    fs::create_dir(plant.parent().unwrap()).unwrap();
    fs::write(&plant, rinpa::scene::plant("iris").unwrap()).unwrap();
    let keys = [
        "flowers.species.0.base",
        "vines.plant",
        "vines.species.base",
        "meadow.flowers.0.plant",
        "props.0.model",
    ];
    document.settings = keys.map(|key| format!("{key}='{}'", plant.display())).into();
    let written = parse(&saved(&mut document));
    for key in keys {
        assert_eq!(
            [value_at(&written, key), value_at(document.values(), key)],
            ["my plants/iris.toml"; 2],
            "{key}"
        );
    }
    assert!(Document::open(&plant, Vec::new()).is_err_and(|error| error.to_string().contains("is a plant")));
}

#[test]
fn a_preset_or_a_model_is_saved_to_a_new_file_that_extends_it() {
    let folder = TempDir::new().unwrap();
    let model = folder.path().join("pond.obj");
    fs::write(&model, TRIANGLE).unwrap();
    fs::write(folder.path().join("pond.toml"), "unrelated").unwrap();
    for (source, name, rest) in [
        (Path::new("Pond"), "pond-2.toml", "extends = \"pond\"\nseed = 5\n".into()),
        (
            &model,
            "pond-3.toml",
            format!("extends = \"{MODEL_PRESET}\"\nseed = 5\n\n[host]\nmodel = \"pond.obj\"\n"),
        ),
    ] {
        let mut document = Document::open(source, Vec::new()).unwrap();
        // In place of the working directory.
        document.path = folder.path().join(document.path.to_string_lossy().to_lowercase());
        for seed in [4, 5] {
            document.edit("seed", set(seed));
            document.save().unwrap();
        }
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), format!("version = 1\n{rest}"));
    }
    assert_eq!(fs::read_to_string(folder.path().join("pond.toml")).unwrap(), "unrelated");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);
}

fn stroke(brush: Brush, points: usize) -> Stroke {
    let mut stroke = Stroke::default();
    (stroke.brush, stroke.radius) = (brush, 0.08);
    stroke.points = (0..points).map(|index| [index as f64, 1.2345, -0.0001]).collect();
    stroke
}

fn strokes_of(document: &Document) -> Vec<Stroke> {
    document.scene().unwrap().vines().map(|vines| vines.strokes.clone()).unwrap_or_default()
}

#[test]
fn strokes_are_saved_as_sections_of_the_vines_with_their_points_wrapped() {
    let (_folder, mut document) = open("[vines] # Mine\ncoverage = 0.3\n\n# Light\n[sun]\n", &[]);
    document.paint(&[stroke(Brush::Vine, 6)]).unwrap();
    document.save().unwrap();
    document.paint(&[stroke(Brush::Clear, 1)]).unwrap();
    let text = r#"[vines] # Mine
coverage = 0.3

[[vines.strokes]]
brush = "vine"
radius = 0.08
points = [
  [0.0, 1.2345, -0.0001], [1.0, 1.2345, -0.0001], [2.0, 1.2345, -0.0001], [3.0, 1.2345, -0.0001],
  [4.0, 1.2345, -0.0001], [5.0, 1.2345, -0.0001],
]

[[vines.strokes]]
brush = "clear"
radius = 0.08
points = [[0.0, 1.2345, -0.0001]]

# Light
[sun]
"#;
    assert_eq!(saved(&mut document), text);
}

#[test]
fn a_stroke_is_one_step_however_the_vines_are_written_and_a_bare_host_gets_no_others() {
    for (text, coverage) in [
        ("[host]\r\n", 0.0),
        ("extends = 'still'\nvines.enabled = false\n", 0.0),
        ("host = {}\nvines = { enabled = false, coverage = 0.25 }\n", 0.25),
        ("host = {}\nvines.coverage = 0.25\nvines.strokes = []\nseed = 2\n", 0.25),
    ] {
        let (_folder, mut document) = open(text, &[]);
        let strokes = [stroke(Brush::Vine, 9), stroke(Brush::Vine, 2), stroke(Brush::Thicken, 1)];
        document.paint(&strokes[..2]).unwrap();
        document.paint(&strokes[2..]).unwrap();
        assert_eq!(document.written, parse(&document.text));
        assert_eq!(*document.values(), as_typed!(&document.scene().unwrap()));
        document.undo();
        assert_eq!(strokes_of(&document), strokes[..2], "{text}");
        document.undo();
        assert!(document.text == text && !document.can_undo());
        (0..2).for_each(|_| document.redo());
        let vines = Scene::from_toml(&saved(&mut document)).unwrap().vines().unwrap().clone();
        assert_eq!((vines.coverage, &vines.strokes[..]), (coverage, &strokes[..]), "{text}");
    }
}

#[test]
fn strokes_outlast_changes_to_keys_that_were_set_before_and_between_them() {
    let (_folder, mut document) = open("[host]\n\n[vines]\n", &[]);
    let strokes = [1, 20, 3].map(|points| stroke(Brush::Vine, points));
    for (seed, stroke) in (2..).zip(&strokes) {
        document.edit("seed", set(seed));
        document.paint(std::slice::from_ref(stroke)).unwrap();
    }
    document.edit("vines.strokes.1", Change::Remove);
    fs::write(&document.path, "# New\n[host]\n\n[vines]\n").unwrap();
    assert!(document.refresh().is_empty() && document.text.contains("# New"));
    assert_eq!(strokes_of(&document), [strokes[0].clone(), strokes[2].clone()]);
    assert_eq!(document.scene().unwrap().seed, 4);
}

#[test]
fn a_stroke_past_a_limit_is_refused_and_leaves_a_scene_that_grows() {
    let (dab, long) = (stroke(Brush::Clear, 1), stroke(Brush::Clear, MAX_STROKE_POINTS));
    for (fits, one_more, limit) in [(vec![dab; MAX_STROKES], 1, "strokes"), (vec![long; 75], 3, "1 MiB")] {
        let (_folder, mut document) = open("[host]\n", &[]);
        document.paint(&fits).unwrap();
        assert!(document.paint(&fits[..one_more]).unwrap_err().to_string().contains(limit));
        assert_eq!(strokes_of(&document), fits);
        rinpa::low_level::GrowthPlan::new(document.scene().unwrap()).unwrap();
        document.undo();
        assert!(!document.can_undo());
    }
}

#[test]
fn another_preset_keeps_the_host_and_the_seed_but_not_the_old_plants() {
    let mut document =
        Document::open(Path::new("blossom"), vec!["host.text=Ada".into(), "seed=9".into()]).unwrap();
    document.edit("props.0.model", set("plum"));
    document.choose_preset("irises");
    assert_eq!(
        document.scene().unwrap(),
        Scene::from_toml("extends = 'irises'\nseed = 9\nhost.text = 'Ada'").unwrap()
    );
    assert_eq!(document.name(), "irises");
    document.undo();
    assert_eq!(
        (document.preset(), &document.values()["props"][0]["model"]),
        (Some("blossom"), &json!("plum"))
    );
    assert_eq!(document.name(), "blossom");
}
