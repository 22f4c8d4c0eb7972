//! `rinpa plants`, and plants' files in scenes.

use rinpa::scene::{plant, plant_names};
use serde_json::Value;

use crate::bad_input::assert_fails;
use crate::folder::{Folder, words};

/// `PLANT` stands for a name or a path.
const SCENE: &str = "
sun.shadow_map = 128
flowers = { count = 3, species = [{ base = 'PLANT' }] }
props = [{ model = 'PLANT', position = [1, 0] }]
";

#[test]
fn plants_lists_the_names_and_their_kinds() {
    let folder = Folder::new();
    assert!(folder.run(&["plants"]).lines().eq(plant_names()));
    let listed: Vec<Value> = serde_json::from_str(&folder.run(&["plants", "--json"])).unwrap();
    assert!(listed.iter().map(|entry| &entry["name"]).eq(plant_names()));
    assert!(
        listed.iter().all(|entry| ["flower", "climber", "tree"].iter().any(|kind| entry["kind"] == *kind))
    );
    let kind = |name: &str| &listed.iter().find(|entry| entry["name"] == name).unwrap()["kind"];
    assert_eq!([kind("iris"), kind("cherry")], ["flower", "tree"]);
}

#[test]
fn plants_prints_a_file_by_any_of_its_names() {
    let folder = Folder::new();
    for name in ["iris", "Cherry", "tree", "SHRUB"] {
        assert_eq!(Some(folder.run(&["plants", name]).as_str()), plant(name));
    }
    assert_fails(&folder, folder.command(&["plants", "chery"]), 2, "similar value exists: 'cherry'");
}

#[test]
fn a_printed_file_grows_like_its_name_however_it_was_saved() {
    let folder = Folder::new();
    let text = folder.run(&["plants", "iris"]);
    folder.write("scene.toml", SCENE.replace("PLANT", "iris"));
    let named = folder.render("96x64", &[]);
    assert!(named.pixels().filter(|pixel| pixel[1] > pixel[0]).count() > 50);
    folder.write("scene.toml", SCENE.replace("PLANT", "my plants/Mine.TOML"));
    folder.write("my plants/Mine.TOML", &text);
    assert!(folder.render("96x64", &[]) == named);

    // From another folder, and without a GPU.
    let export = || {
        folder.run(&words("export elsewhere/scene.toml --detail lowest -o out.glb"));
        std::fs::read(folder.path("out.glb")).unwrap()
    };
    folder.write("elsewhere/scene.toml", SCENE.replace("PLANT", "iris"));
    let named = export();
    folder.write("elsewhere/scene.toml", SCENE.replace("PLANT", "iris.toml"));
    let notepad = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let powershell = notepad.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [notepad.into_bytes(), powershell] {
        folder.write("elsewhere/iris.toml", saved);
        assert!(export() == named);
    }
}

#[test]
fn a_bad_plant_file_is_refused_with_its_line() {
    let folder = Folder::new();
    folder.write("scene.toml", SCENE.replace("PLANT", "mine.toml"));
    let call = || folder.command(&words("render scene.toml -o out.png --size 8x8"));
    assert_fails(&folder, call(), 1, "cannot read mine.toml");
    let thicket = "[[axis]]\nname = 'a'\ncount = 100\n[[axis]]\nname = 'b'\non = 'a'\ncount = 100\n\
                   [[axis]]\non = 'b'\ncount = 100";
    for (text, cause) in [
        ("[[axis]]\nlenght = 1", "mine.toml:2:1"),
        ("[[axis]]\nlenght = 1", "did you mean `length`?"),
        ("[[axis]]\nname = 'stem'\n[[leaf]]\non = 'stam'", "did you mean \"stem\"?"),
        ("", "mine.toml: nothing grows"),
        (thicket, "the limit is"),
    ] {
        folder.write("mine.toml", text);
        assert_fails(&folder, call(), 1, cause);
    }
}

#[test]
fn a_plant_in_the_wrong_place_or_misspelt_gets_advice() {
    let folder = Folder::new();
    folder.write("iris.toml", format!("\u{feff}{}", plant("iris").unwrap()));
    folder.write("in/prop.toml", "[[props]]\nmodel = 'chery'");
    folder.write("field.toml", "[[flowers.species]]\nbase = 'irys'");
    folder.write("slip.toml", "[[flower]]\ncount = 3");
    for (scene, cause) in [
        ("iris", "base = \"iris\""),
        ("iris.toml", "model = \"iris.toml\""),
        ("in/prop.toml", "did you mean \"cherry\"?"),
        ("scene.toml --model chery", "did you mean \"cherry\"?"),
        ("scene.toml --model zzz", "`rinpa plants` lists them"),
        ("field.toml", "did you mean \"iris\"?"),
        ("slip.toml", "did you mean `flowers`?"),
    ] {
        assert_fails(&folder, folder.command(&words(&format!("render -o out.png {scene}"))), 1, cause);
    }
}

#[test]
fn no_output_replaces_a_plant_file_that_was_read() {
    let folder = Folder::new();
    folder.write("scene.toml", SCENE.replace("PLANT", "mine.toml"));
    folder.write("mine.toml", plant("iris").unwrap());
    for (command, link) in [("render", "mine.png"), ("export", "mine.glb")] {
        std::fs::hard_link(folder.path("mine.toml"), folder.path(link)).unwrap();
        assert_fails(&folder, folder.command(&[command, "scene.toml", "-o", link]), 1, "grown from it");
    }
}
