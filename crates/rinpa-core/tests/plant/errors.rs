//! A bad plant file is refused as a bad scene is.

use rinpa_core::plant::PlantFile;
use rinpa_core::plant::file::MAX_ORGANS;

#[track_caller]
fn assert_refused(text: &str, causes: &[&str]) {
    let message = PlantFile::read("oak.toml", text).expect_err(text).to_string();
    assert!(causes.iter().all(|cause| message.contains(cause)), "{message}");
}

#[test]
fn an_error_gives_its_line_and_the_nearest_name() {
    for (rest, line, cause) in [
        ("lenght = 2", 3, "did you mean `length`?"),
        ("[[leaf]]\nlobez = 3", 4, "did you mean `lobes`?"),
        ("[[flower]]\n[[flower.whorl]]\npetls = 3", 5, "did you mean `petals`?"),
        ("[[leaf]]\noutline = 'palmat'", 4, "did you mean \"palmate\"?"),
        ("[[leaf]]\non = 'trunk, trnk'", 4, "did you mean \"trunk\"?"),
        ("on = 'trunk'", 3, "no axis before this"),
        ("segments = 0", 3, "from 1 to 48"),
        ("length = [1, 101]", 3, "from 0 to 100"),
        ("length = [1, 2, 3]", 3, "a list of 2 numbers"),
        ("radius = nan", 3, "NaN"),
        ("spacing = 0.1", 3, "needs an axis"),
        ("[[axis]]\nname = 'trunk'", 4, "another axis has this name"),
        ("[[flower]]", 3, "[[flower.whorl]]"),
        ("[leaf]", 3, "[[leaf]]"),
        ("length = ", 3, ""),
    ] {
        assert_refused(&format!("[[axis]]\nname = 'trunk'\n{rest}"), &[&format!("oak.toml:{line}:"), cause]);
    }
    assert_refused("", &["oak.toml", "nothing grows"]);
    assert_refused("version = 2\n[[axis]]", &["oak.toml:1:", "version"]);
}

#[test]
fn branching_that_would_explode_is_refused_and_names_its_limit() {
    for keys in ["count = 2000", "per_node = 400", "spacing = 0.001\nat = [0, 1]", "count = 4"] {
        let axis = |level: u32| format!("[[axis]]\nname = 'a{}'\non = 'a{level}'\n{keys}\n", level + 1);
        let text = format!("[[axis]]\nname = 'a0'\n{}", (0..11).map(axis).collect::<String>());
        assert_refused(&text, &["oak.toml:", &format!("the limit is {MAX_ORGANS}")]);
    }
    assert_refused("[[leaf]]\ncount = 2000\nper_node = 400", &[&format!("the limit is {MAX_ORGANS}")]);
}

#[test]
fn too_many_plants_of_too_many_organs_are_refused() {
    let leafy = |_: &_| {
        Ok::<_, std::io::Error>(rinpa_core::Asset::Text("[[leaf]]\ncount = 2000\nper_node = 20".into()))
    };
    let field = "flowers = { count = 3000, species = [{ base = 'leafy.toml' }] }";
    for text in [field, "props = [{ model = 'leafy.toml', count = 3000, scatter = [0, 9] }]"] {
        let error = rinpa_core::grow(super::scene(text, &[]), leafy).map(drop).unwrap_err().to_string();
        assert!(error.contains("120000000 organs in all, and the limit is 100000000"), "{error}");
    }
}
