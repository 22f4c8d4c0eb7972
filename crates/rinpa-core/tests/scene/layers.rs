//! A preset lies under the file, and the file under the settings.

use std::path::Path;

use rinpa_core::scene::{DEFAULT_PRESET, ModelSource, Scene, preset, preset_names};

use crate::scene::{grow, scene};

#[test]
fn extending_a_preset_changes_only_the_keys_that_are_given() {
    for name in preset_names() {
        let mut expected = Scene::from_toml(preset(name).unwrap()).unwrap();
        expected.extends = Some(name.into());
        (expected.seed, expected.wind.speed, expected.sun.azimuth) = (902, 12.25, -3.5);
        let file = format!("extends = '{name}'\nseed = 900\n[wind]\nspeed = 12.25");
        assert_eq!(scene(&file, &["seed=901", "sun.azimuth=-3.5", "seed=902"]), expected);
    }
}

#[test]
fn nested_sections_merge_key_by_key() {
    let file = "[ground]\nrelief = 7\nbounds = { min = [1, 2], max = [3, 4] }";
    let ground = scene(file, &["ground.bounds.max=[5, 6]"]).ground;
    let bounds = ground.bounds.unwrap();
    assert_eq!((ground.relief, bounds.min, bounds.max), (7.0, [1.0, 2.0], [5.0, 6.0]));
}

#[test]
fn a_layer_is_on_when_its_section_is_there_and_enabled() {
    for (file, settings, is_on) in [
        ("", &[][..], false),
        ("[LAYER]", &[], true),
        ("", &["LAYER.size=10"], true),
        ("[LAYER]\nenabled = false", &["LAYER.size=10"], false),
        ("[LAYER]", &["LAYER.enabled=false"], false),
        ("[LAYER]\nenabled = false", &["LAYER.enabled=true"], true),
    ] {
        for layer in ["host", "meadow"] {
            let settings: Vec<_> = settings.iter().map(|setting| setting.replace("LAYER", layer)).collect();
            let settings: Vec<_> = settings.iter().map(String::as_str).collect();
            let world = grow(scene(&file.replace("LAYER", layer), &settings)).unwrap();
            let expected = (is_on && layer == "host", is_on && layer == "meadow");
            assert_eq!(
                (world.layers.host.is_some(), world.layers.meadow.is_some()),
                expected,
                "{file} {settings:?}"
            );
        }
    }
}

#[test]
fn a_list_is_replaced_whole_or_changed_by_number() {
    let file = format!(
        "extends = '{DEFAULT_PRESET}'\n[[props]]\ncount = 5\nscatter = [1, 2]\n[[props]]\ncount = 6\nscatter = [3, 4]"
    );
    let (first, second) = ((5, [1.0, 2.0]), (6, [3.0, 4.0]));
    for (settings, expected) in [
        (&[][..], &[first, second][..]),
        (&["props.0.count=3"], &[(3, first.1), second]),
        (&["props.2.count=7", "props.2.scatter=[8, 9]"], &[first, second, (7, [8.0, 9.0])]),
        (&["props=[{ count = 7, scatter = [8, 9] }]"], &[(7, [8.0, 9.0])]),
        (&["props=[]"], &[]),
    ] {
        let props = scene(&file, settings).props;
        let props: Vec<_> = props.iter().map(|prop| (prop.count, prop.scatter.unwrap())).collect();
        assert_eq!(props, expected, "{settings:?}");
    }
}

#[test]
fn models_are_relative_to_the_file_that_names_them_or_else_to_the_working_directory() {
    let file_at = |path: &Path| ModelSource::File(path.into());
    let absolute = std::env::temp_dir().join("c.glb");
    let file = format!(
        "host.model = 'A.glb'\nprops = [{{ model = '../b.glb' }}, {{ model = '{}' }}, {{ model = 'tree' }}]",
        absolute.display()
    );
    let read = scene(&file, &["host.size=3", "props.3.model=d.glb"]);
    assert_eq!(read.host.unwrap().model, file_at("gardens/A.glb".as_ref()));
    assert_eq!(
        read.props.into_iter().map(|prop| prop.model).collect::<Vec<_>>(),
        [
            file_at("gardens/../b.glb".as_ref()),
            file_at(&absolute),
            ModelSource::Plant("tree".into()),
            file_at("d.glb".as_ref())
        ]
    );
}

#[test]
fn the_values_that_a_page_reads_are_the_scenes_own() {
    fn assert_same(filled: &serde_json::Value, own: &serde_json::Value, key: &str) {
        match own {
            serde_json::Value::Object(fields) => {
                fields.iter().for_each(|(key, own)| assert_same(&filled[key], own, key))
            }
            serde_json::Value::Array(items) => {
                (0..).zip(items).for_each(|(at, own): (usize, _)| assert_same(&filled[at], own, key))
            }
            serde_json::Value::Number(own) => {
                assert_eq!(filled.as_f64().unwrap() as f32, own.as_f64().unwrap() as f32, "{key}")
            }
            _ => assert_eq!(filled, own, "{key}"),
        }
    }
    let file = rinpa_core::scene::SceneText { name: "test", text: "extends = 'garden'", folder: "".as_ref() };
    let settings = ["flowers.life.stagger=0.5"];
    let (_, values) = rinpa_core::GrowthPlan::read(file, &settings).unwrap();
    let scene = Scene::read(file, &settings).unwrap();
    assert_same(&values, &serde_json::to_value(scene).unwrap(), "");
}

#[test]
fn a_preset_with_no_host_makes_room_for_one_and_gives_way_to_the_users_keys() {
    for name in ["meadow", "pond"] {
        let [own, extending] = [preset(name).unwrap().to_owned(), format!("extends = '{name}'")];
        assert!(scene(&own, &["host.enabled=false"]).vines().is_none());
        for text in [&own, &extending] {
            let rotation = |settings: &[&str]| scene(text, settings).host.unwrap().rotation;
            assert!(scene(text, &["host.model=van.glb"]).vines().is_some());
            assert_eq!(rotation(&["host.model=van.glb"]), 50.0);
            assert_eq!(rotation(&["host.model=van.glb", "host.rotation=5"]), 5.0);
            assert_eq!([rotation(&["host.text=Ada"]), rotation(&["host.model=logo.svg"])], [0.0; 2]);
        }
    }
    let world = grow(scene("extends = 'pond'\nhost.model = 'lantern'\nvines.enabled = false", &[])).unwrap();
    let window = world.layers.host_window(&world.camera_at(0.0), [1600.0, 900.0].into()).unwrap();
    assert!(
        window.min.min_element() > 0.05 && window.max.max_element() < 0.95 && window.size().y > 0.3,
        "{window:?}"
    );
}
