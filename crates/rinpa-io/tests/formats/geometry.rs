use glam::{DVec3, Vec2, Vec3};

use crate::formats::fixture::*;

#[test]
fn every_encoding_gives_the_same_centred_triangle() {
    for (name, bytes) in every_file().into_iter().chain([("a.stl", binary_stl("uncounted", 0))]) {
        let model = model(name, bytes);
        assert_eq!(corners(&model), TRIANGLE, "{name}");
        assert_eq!(model.origin, DVec3::new(0.25, 0.125, 0.0), "{name}");
        assert_eq!(model.meshes[0].normals, [Vec3::Z; 3], "{name}");
    }
}

#[test]
fn marks_line_ends_and_distance_change_nothing() {
    let far = DVec3::new(4e9, -5e8, 6e7);
    let far_files = text_files(TRIANGLE.map(|point| point + far));
    for ((name, text), (_, far_text)) in text_files(TRIANGLE).into_iter().zip(far_files) {
        let clean = model(name, &text);
        for changed in [format!("\u{feff}{text}"), text.replace('\n', "\r\n"), text.replace('\n', "\r")] {
            assert_eq!(model(name, &changed), clean, "{changed:?}");
        }
        let moved = model(name, far_text);
        assert_eq!((moved.meshes, moved.origin), (clean.meshes, clean.origin + far), "{name}");
    }
}

#[test]
fn gltf_is_told_by_its_content() {
    for name in ["a.obj", "a.stl", "a.ply", "a"] {
        let error = read_with(name, r#"{"asset": {"version": "1.0"}}"#, &[]).unwrap_err();
        assert!(error.to_string().contains("glTF 1.0"), "{name}: {error}");
    }
}

#[test]
fn a_concave_polygon_is_covered_once_from_any_corner_in_either_winding() {
    let outline = [(0, 0), (3, 0), (3, 2), (2, 2), (2, 1), (1, 1), (1, 2), (0, 2)];
    let vertices = outline.map(|(y, z)| format!("v 5 {y} {z}\n")).concat();
    for (start, (step, facing)) in (0..8).flat_map(|start| [(start, (1, Vec3::X)), (start, (7, Vec3::NEG_X))])
    {
        let face: String = (0..8).map(|corner| format!(" {}", (start + corner * step) % 8 + 1)).collect();
        let model = model("a.obj", format!("{vertices}f{face}\n"));
        let areas: Vec<_> =
            model.meshes[0].corners().map(|[a, b, c]| (b - a).cross(c - a).dot(facing) / 2.0).collect();
        assert!(
            areas.iter().all(|&area| area >= 0.0) && areas.iter().sum::<f32>() == 5.0,
            "{face}: {areas:?}"
        );
    }
}

#[test]
fn obj_faces_may_be_written_in_many_ways() {
    let plain = model("a.obj", format!("{VERTICES}f 1 2 3"));
    for face in ["f -3 -2 -1\nv 9 9 9", "f\t1/ 2/ 3/ # note", "f 1 \\\n 2 3", "f 1/1/1 2/2/2 3/3/3"] {
        assert_eq!(model("a.obj", format!("{VERTICES}{face}")), plain, "{face}");
    }
    assert_eq!(model("a.obj", [b"# caf\xe9\nf 1 2 3\n", VERTICES.as_bytes()].concat()), plain);
}

#[test]
fn missing_normals_are_smooth_across_groups_which_name_the_meshes() {
    let model = model("a.obj", format!("{VERTICES}v -0.8 0 0.6\nf 1 2 3\no unused\ng left wall\nf 1 3 4\n"));
    assert_eq!(model.meshes.iter().map(|mesh| &mesh.name).collect::<Vec<_>>(), ["a", "left wall"]);
    let between = Vec3::new(0.6, 0.0, 1.8).normalize();
    assert!(model.meshes.iter().all(|mesh| mesh.normals[0].abs_diff_eq(between, 1e-6)));
    assert!(model.meshes[1].normals[2].abs_diff_eq(Vec3::new(0.6, 0.0, 0.8), 1e-6));
}

#[test]
fn obj_corners_share_a_vertex_only_when_all_their_indices_agree() {
    let faces = "f 1//1 2//1 3//1\nf 1//2 2//1 3//1\nf 1//2 3//1 2//1\n";
    let mesh = &model("a.obj", format!("{VERTICES}vn 0 0 2\nvn 3 0 0\n{faces}")).meshes[0];
    assert_eq!(mesh.triangles, [[0, 1, 2], [3, 1, 2], [3, 2, 1]]);
    assert_eq!(mesh.normals, [Vec3::Z, Vec3::Z, Vec3::Z, Vec3::X]);
}

#[test]
fn texture_coordinates_start_at_the_top_left() {
    let on_vertices = "property float s\nproperty float t\n";
    let on_faces = "property list uchar float texcoord\n";
    for (name, text) in [
        ("a.obj", format!("{VERTICES}vt 0 0.25\nvt 0 0\nvt 1 0 0\nf 1/2 2/3 3/1")),
        ("a.ply", text_ply(on_vertices, "", "0 0 0 0 0\n1 0 0 1 0\n0 1 0 0 0.25\n3 0 1 2")),
        ("a.ply", text_ply("", on_faces, "0 0 0\n1 0 0\n0 1 0\n3 0 1 2 6 0 0 1 0 0 0.25")),
    ] {
        assert_eq!(model(name, &text).meshes[0].uvs, [Vec2::Y, Vec2::ONE, Vec2::new(0.0, 0.75)], "{text}");
    }
}

#[test]
fn ply_normals_are_used_unless_they_are_zero() {
    let properties = "property float ny\nproperty float nx\nproperty float nz\n";
    let text = text_ply(properties, "", "0 0 0 3 0 4\n1 0 0 0 0.3 0.4\n0 1 0 0 0 0\n3 0 1 2");
    let wanted = [Vec3::new(0.0, 0.6, 0.8), Vec3::new(0.6, 0.0, 0.8), Vec3::Z];
    let normals = &model("a.ply", text).meshes[0].normals;
    assert!(normals.iter().zip(wanted).all(|(found, wanted)| found.abs_diff_eq(wanted, 1e-6)), "{normals:?}");
}
