use rinpa_io::{ModelError, Pose, read_model};

use crate::formats::fixture::*;

#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, cause: &str) {
    let message = read_with(name, bytes, &[]).expect_err(cause).to_string();
    assert!(message.contains(cause), "{name}: {message}");
}

#[test]
fn a_fault_is_named() {
    let [(_, obj), (_, stl), (_, ply)] = text_files(TRIANGLE);
    for (name, text, from, to, cause) in [
        ("a.obj", &obj, "f 1", "f 4", "vertex number 4, and there are 3"),
        ("a.obj", &obj, "f 1", "f 0", "line 4: index 0 is out of range"),
        ("a.obj", &obj, "f 1", "f -4", "index -4 is out of range"),
        ("a.obj", &obj, "f 1", "vn 0 0 1\nf 1//2", "normal number 2"),
        ("a.obj", &obj, "0.5", "0;5", "line 2: \"0;5\" is not a number"),
        ("a.obj", &obj, "0.5 ", "", "line 2 is incomplete"),
        ("a.obj", &obj, " 3\n", "", "truncated"),
        ("a.obj", &obj, "f 1 2 3", "", "point cloud"),
        ("a.stl", &stl, "\tvertex 0 0 0\n", "", "a facet has 2 corners"),
        ("a.ply", &ply, "3 0 1 2", "3 0 1 3", "vertex number 4, and there are 3"),
        ("a.ply", &ply, "3 0 1 2", "3 0 1 -1", "face 1: vertex index -1 is out of range"),
        ("a.ply", &ply, "3 0 1 2", "4000000000 0", "4000000000 values in one list"),
        ("a.ply", &ply, "face 1", "face 0", "point cloud"),
        ("a.ply", &ply, "face 1", "face 999999999999", "truncated at face 2 of 999999999999"),
        ("a.ply", &ply, "vertex 3", "vertex 4000000000", "4000000000 vertices, and the limit"),
        ("a.ply", &ply, "float z", "float w", "lack x, y or z"),
        ("a.ply", &ply, "float z", "half z", "\"property half z\""),
        ("a.dae", &obj, "", "", ".stl, .ply"),
    ] {
        assert_refused(name, text.replace(from, to), cause);
    }
    assert_refused("a.stl", binary_stl("solid", u32::MAX), "claims 4294967295 triangles and holds 1");
}

#[test]
fn positions_must_be_finite() {
    for (name, text) in text_files(TRIANGLE) {
        for value in ["NaN", "-inf", "1e300", "-1.#IND"] {
            assert_refused(name, text.replace("0.5", value), "NaN, infinite or too large");
        }
    }
}

#[test]
fn every_truncation_of_stl_and_ply_is_reported_as_one() {
    for (name, bytes) in every_file().into_iter().filter(|(name, bytes)| *name != "a.obj" && bytes[0] != b'{')
    {
        for length in 3..bytes.trim_ascii_end().len() {
            assert_refused(name, &bytes[..length], "truncated");
        }
    }
}

#[test]
fn countless_empty_rows_are_skipped() {
    let text = text_ply(&format!("element void {}\n", u64::MAX), "", "0 0 0\n1 0 0\n0 1 0\n3 0 1 2");
    assert_eq!(model("a.ply", text).triangle_count(), 1);
}

#[test]
fn a_huge_concave_polygon_is_refused() {
    assert_refused("a.obj", format!("{VERTICES}f 1 3 2{}", " 1 2 3".repeat(4000)), "one concave polygon");
}

#[test]
fn these_formats_have_no_clips() {
    let pose = Pose { clip: Some("Run".into()), time: 0.0 };
    let result = read_model("a.stl", &binary_stl("", 1), &pose, &mut |_| unreachable!());
    assert!(matches!(result, Err(ModelError::UnknownClip { .. })));
}

#[test]
fn polygons_are_counted_before_they_are_read() {
    let header = text_ply("", "", "").replace("ascii", "binary_little_endian").replace("int ", "uchar ");
    // The reading would stop at the missing axis.
    let header = header.replace("face 1", "face 80000").replace("float z", "float w");
    assert_refused(
        "a.ply",
        [header.as_bytes(), &[0; 36], &[255].repeat(256 * 80_000)].concat(),
        "triangles or more",
    );
}
