//! Files that other people made, checked against the table in the README beside them.

#![cfg(all(feature = "draco", feature = "ktx2"))]

use std::fs;
use std::path::{Path, PathBuf};

use rinpa_io::{Pose, find_subject, read_model};

const WITH_WARNINGS: [&str; 1] = ["MeshPrimitiveModes.gltf"];

fn model_files(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|entry| model_files(&entry.unwrap().path())).collect();
    }
    path.extension()
        .filter(|&suffix| {
            ["glb", "gltf", "obj", "stl", "ply", "fbx", "3mf"]
                .iter()
                .any(|known| suffix.eq_ignore_ascii_case(known))
        })
        .map(|_| path.into())
        .into_iter()
        .collect()
}

#[test]
#[ignore = "needs the files that RINPA_TEST_DATA names"]
fn real_models_match_their_readme() {
    let folder = crate::common::real_file("models");
    let readme = fs::read_to_string(folder.join("README.md")).unwrap();
    let files = model_files(&folder);
    assert!(!files.is_empty());
    for path in files {
        let name = path.strip_prefix(&folder).unwrap().iter().next().unwrap().to_str().unwrap();
        let bytes = fs::read(&path).unwrap();
        let read = |clip, time| {
            read_model(path.to_str().unwrap(), &bytes, &Pose { clip, time }, &mut |side| {
                fs::read(path.with_file_name(side))
            })
        };
        let loaded = read(None, 0.0).unwrap_or_else(|error| panic!("{name}: {error}"));
        let row = readme.lines().find(|line| line.starts_with(&format!("| `{name}"))).expect(name);
        let cells: Vec<_> = row.split('|').map(str::trim).collect();
        let triangles = cells[2].replace(',', "").parse().unwrap_or(loaded.model.triangle_count());
        assert_eq!(loaded.model.triangle_count(), triangles, "{name}");
        let extent = loaded.model.bounds().extent();
        let figures = cells[3].split([',', ' ']).filter_map(|word| word.parse::<f32>().ok());
        for (axis, expected) in figures.enumerate() {
            // The table is rounded to two or three digits.
            let tolerance = (0.005 * expected).max(0.000_05);
            assert!((extent[axis] - expected).abs() <= tolerance, "{name}: {extent}, not {}", cells[3]);
        }
        assert_eq!(
            !loaded.warnings.is_empty(),
            WITH_WARNINGS.contains(&name),
            "{name}: {:?}",
            loaded.warnings
        );
        assert!(!cells[4].contains("embedded textures") || !loaded.model.images.is_empty(), "{name}");
        let mut whole = loaded.clone();
        find_subject(&mut whole, name, false);
        assert_eq!(whole.warnings, loaded.warnings, "part of {name} was set aside");
        for clip in loaded.clips {
            let model = read(Some(clip.clone()), 0.4).unwrap().model;
            assert_eq!(model.triangle_count(), triangles, "{name}");
            // Between the poses that it keeps, a quick limb cuts the corner.
            let played = model.clip.as_ref().unwrap().as_ref().unwrap();
            let time = played.duration * (played.poses.len() / 2) as f32 / (played.poses.len() - 1) as f32;
            crate::common::assert_plays_to(&model, time, &read(Some(clip), time).unwrap().model);
        }
    }
}
