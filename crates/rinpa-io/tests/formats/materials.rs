use glam::{Vec2, Vec4};
use rinpa_core::model::{Alpha, Material, Wrap};
use rinpa_io::Loaded;

use crate::formats::fixture::*;

fn painted(statements: &str) -> Loaded {
    let obj = format!("mtllib my art\\a b.mtl\n{VERTICES}vt 0.5 0.5\nusemtl old oak\nf 1/1 2/1 3/1\n");
    let mtl = format!(
        "\u{feff}# Blender MTL File\r\nnewmtl old oak\r\n{statements}\r\nnewmtl unused\r\nmap_Kd unused.png\r\n"
    );
    read_with("a.obj", obj, &[("my art/a b.mtl", mtl.as_bytes()), ("my art/oak bark.png", &png())]).unwrap()
}

#[test]
fn vertex_colours_become_linear_from_any_range() {
    let ply = |kind: &str, levels: &str| {
        let properties = ["red", "green", "blue"].map(|name| format!("property {kind} {name}\n")).concat();
        text_ply(&properties, "", &format!("0 0 0 {levels}\n1 0 0 {levels}\n0 1 0 {levels}\n3 0 1 2\n"))
    };
    for (name, text) in [
        ("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0 1 0.4 0\nf 1 2 3".into()),
        ("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0 255 102 0\nf 1 2 3".into()),
        ("a.ply", ply("uchar", "255 102 0")),
        ("a.ply", ply("ushort", "65535 26214 0")),
        ("a.ply", ply("float", "1 0.4 0")),
    ] {
        let color = model(name, &text).meshes[0].colors[2];
        assert!(color.abs_diff_eq(Vec4::new(1.0, 0.1329, 0.0, 1.0), 1e-4), "{color} from {text}");
    }
}

#[test]
fn ply_faces_give_their_colour_unless_the_vertices_vary() {
    let rgb = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
    for (last, expected) in [("255 0 0", [Vec4::Z, Vec4::Y]), ("0 0 0", [Vec4::X, Vec4::X])] {
        let body = format!("0 0 0 255 0 0\n1 0 0 255 0 0\n0 1 0 {last}\n3 0 1 2 0 0 255\n3 0 2 1 0 255 0");
        let mesh = &model("a.ply", text_ply(rgb, rgb, &body).replace("face 1", "face 2")).meshes[0];
        let colors = [0, 1].map(|face| mesh.colors[mesh.triangles[face][0] as usize]);
        assert_eq!(colors, expected.map(|color| color.with_w(1.0)));
    }
}

#[test]
fn a_material_gives_its_colour_and_opacity() {
    for (statements, color, alpha) in [
        ("Kd 1 0.5 0", [1.0, 0.5, 0.0, 1.0], Alpha::Opaque),
        ("Kd 0.5\nTr 0.25", [0.5, 0.5, 0.5, 0.75], Alpha::Blend),
        ("d 1\nTr 1", [1.0; 4], Alpha::Opaque),
        ("Kd 0 0 0\nmap_Kd oak bark.png\nmap_d oak bark.png", [1.0; 4], Alpha::Mask(0.5)),
    ] {
        let Loaded { model, warnings, .. } = painted(statements);
        assert_eq!(
            (model.materials[0].color, model.materials[0].alpha),
            (color.into(), alpha),
            "{statements}"
        );
        assert_eq!(warnings, [""; 0]);
    }
}

#[test]
fn a_texture_is_found_beside_its_mtl_file() {
    for path in
        ["oak bark.png", "\"oak bark.png\"", "C:\\art\\oak bark.png", "-bm 1 -cc off /art/oak bark.png"]
    {
        assert_eq!(painted(&format!("map_Kd {path}")).model.images, [picture()], "{path}");
    }
}

#[test]
fn map_options_move_and_clamp_the_texture() {
    let model = painted("map_Kd -s 2 4 1 -clamp on -o -0.25 oak bark.png").model;
    assert_eq!(model.meshes[0].uvs[0], Vec2::new(0.75, -1.0));
    assert_eq!(model.materials[0].texture.unwrap().wrap, [Wrap::Clamp; 2]);
}

#[test]
fn each_material_gets_a_mesh_and_they_share_an_image() {
    let faces = ["a", "b", "a"].map(|name| format!("usemtl {name}\nf 1/1 2/1 3/1\n")).concat();
    let sides: [(_, &[u8]); 3] = [
        ("a.mtl", b"newmtl a\nmap_Kd c.png"),
        ("b.mtl", b"newmtl b\nKd 0 1 1\nmap_Kd c.png"),
        ("c.png", &png()),
    ];
    let model =
        read_with("a.obj", format!("mtllib a.mtl b.mtl\n{VERTICES}vt 0 0\n{faces}"), &sides).unwrap().model;
    let meshes =
        model.meshes.iter().map(|mesh| (mesh.triangles.len(), model.materials[mesh.material].color.x));
    assert_eq!(meshes.collect::<Vec<_>>(), [(2, 1.0), (1, 0.0)]);
    assert_eq!(model.images, [picture()]);
}

#[test]
fn a_ply_comment_names_its_texture() {
    let text = text_ply("comment TextureFile a b.png\n", "", "0 0 0\n1 0 0\n0 1 0\n3 0 1 2");
    let model = read_with("a.ply", text, &[("a b.png", &png())]).unwrap().model;
    assert_eq!(model.images[model.materials[0].texture.unwrap().image], picture());
}

#[test]
fn what_is_left_out_is_one_warning() {
    let obj = |start: &str| read_with("a.obj", format!("{start}\n{VERTICES}f 1 2 3"), &[]).unwrap();
    for (loaded, cause) in [
        (obj("mtllib gone.mtl\nusemtl oak"), "gone.mtl"),
        (obj("usemtl oak"), "\"oak\""),
        (obj("l 1 2"), "lines"),
        (painted("map_Kd gone.png"), "gone.png"),
        (painted("map_Kd a b.mtl"), "not a PNG, JPEG"),
    ] {
        assert!(matches!(&loaded.warnings[..], [only] if only.contains(cause)), "{:?}", loaded.warnings);
        assert_eq!(loaded.model.materials, [Material::default()]);
    }
}

#[test]
fn textures_can_be_left_for_the_caller_to_decode() {
    let obj =
        format!("mtllib a.mtl\n{VERTICES}vt 0 0\nusemtl lost\nf 1/1 2/1 3/1\nusemtl oak\nf 3/1 2/1 1/1\n");
    let mut side_file = |path: &str| match path {
        "a.mtl" => Ok(b"newmtl lost\nmap_Kd lost.png\nnewmtl oak\nmap_Kd oak.avif".to_vec()),
        "oak.avif" => Ok(b"any format".to_vec()),
        _ => Err(std::io::ErrorKind::NotFound.into()),
    };
    let (loaded, encoded) =
        rinpa_io::read_model_undecoded("a.obj", obj.as_bytes(), &Default::default(), &mut side_file).unwrap();
    let images: Vec<_> =
        loaded.model.materials.iter().map(|material| Some(material.texture?.image)).collect();
    assert_eq!((images, loaded.model.images.len(), encoded.len()), (vec![None, Some(0)], 1, 1));
    assert_eq!((encoded[0].label.as_str(), &encoded[0].bytes[..]), ("\"oak.avif\"", &b"any format"[..]));
}
