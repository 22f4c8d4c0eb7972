//! OBJ, STL and PLY as particular programs write them.

use std::io::Cursor;

use glam::{Vec3, Vec4};
use image::{ImageFormat, RgbaImage};
use rinpa_core::Color;
use rinpa_core::model::{Alpha, Model};

use crate::formats::fixture::*;

fn painted(mtl: &str, sides: &[(&str, &[u8])]) -> Model {
    let obj = format!("mtllib a.mtl\n{VERTICES}vt 0 0\nusemtl m\nf 1/1 2/1 3/1\n");
    let loaded = read_with("a.obj", obj, &[&[("a.mtl", mtl.as_bytes())], sides].concat()).unwrap();
    assert_eq!(loaded.warnings, [""; 0], "{mtl}");
    loaded.model
}

fn encoded(rgba: &[u8], format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbaImage::from_raw(rgba.len() as u32 / 4, 1, rgba.into()).unwrap().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn kd_is_srgb_unless_blender_wrote_it() {
    let color = |heading| {
        painted(&format!("{heading}\nnewmtl m\nKd 0,960784 0.513725 0.121569,"), &[]).materials[0].color
    };
    assert_eq!(Color::from_linear(color("# Tinkercad").truncate()).to_srgb8(), [0xf5, 0x83, 0x1f]);
    assert_eq!(color("# Blender 4.2.0 MTL File: 'None'").y, 0.513725);
}

#[test]
fn no_way_of_writing_opaque_makes_a_model_vanish() {
    for opacity in ["Tr 1", "Tr 0", "d 1", "d 0"] {
        assert_eq!(painted(&format!("newmtl m\n{opacity}"), &[]).materials[0].color.w, 1.0, "{opacity}");
    }
}

#[test]
fn textures_come_in_tga_bmp_and_tiff() {
    for (name, format) in
        [("a.TGA", ImageFormat::Tga), ("a.bmp", ImageFormat::Bmp), ("a.tif", ImageFormat::Tiff)]
    {
        let model = painted(
            &format!("newmtl m\nKd 0.75\nmap_Kd {name}"),
            &[(name, &encoded(&picture().rgba, format))],
        );
        assert_eq!((model.images, model.materials[0].color), (vec![picture()], Vec4::ONE), "{name}");
    }
}

#[test]
fn an_opacity_map_becomes_the_textures_alpha() {
    let sides: [(_, &[u8]); 2] =
        [("a.png", &png()), ("o.png", &encoded(&[0, 0, 0, 255, 200, 200, 200, 255], ImageFormat::Png))];
    let both = painted("newmtl m\nmap_Kd a.png\nmap_d o.png", &sides);
    assert_eq!(
        (&both.images[0].rgba[..], both.materials[0].alpha),
        (&[255, 0, 0, 0, 0, 0, 255, 200][..], Alpha::Mask(0.5))
    );
    assert_eq!(
        painted("newmtl m\nmap_d o.png", &sides).images[0].rgba,
        [255, 255, 255, 0, 255, 255, 255, 200]
    );
}

#[test]
fn missing_or_senseless_normals_split_at_hard_edges_alone() {
    let normals_at_the_fold = |height: f64, normal: &str| {
        let faces = if normal.is_empty() { "f 1 2 3\nf 2 1 4" } else { "f 1//1 2//1 3//1\nf 2//1 1//1 4//1" };
        let mesh =
            model("a.obj", format!("v 0 0 0\nv 0 0 1\nv 1 {height} 0\nv -1 {height} 0\n{normal}\n{faces}\n"))
                .meshes
                .remove(0);
        [mesh.triangles[0][0], mesh.triangles[1][1]].map(|vertex| mesh.normals[vertex as usize])
    };
    assert_eq!(normals_at_the_fold(-0.3, ""), [Vec3::Y; 2]);
    for normal in ["", "vn 0 0 1"] {
        let [one, other] = normals_at_the_fold(-1.0, normal);
        assert!(one.dot(other).abs() < 1e-6 && one.y > 0.7, "{one} {other}");
    }
}

#[test]
fn zbrush_paint_follows_the_vertices_over_several_lines() {
    let colors = model("a.obj", format!("{VERTICES}#MRGB ffff0000ff00ff00\n#MRGB 000000ff\nf 1 2 3\n"))
        .meshes
        .remove(0)
        .colors;
    assert_eq!(colors, [Vec3::X, Vec3::Y, Vec3::Z].map(|color| color.extend(1.0)));
}

#[test]
fn stl_colours_are_read_both_ways() {
    let red = Some(Vec4::new(1.0, 0.0, 0.0, 1.0));
    for (title, bits, color) in
        [("VCG", 0xfc00u16, red), ("COLOR=    ", 0x001f, red), ("", 0, None), ("", 0x2020, None)]
    {
        let mut file = binary_stl(title, 1);
        *file.last_chunk_mut().unwrap() = bits.to_le_bytes();
        assert_eq!(model("a.stl", file).meshes[0].colors.first().copied(), color, "{title}");
    }
}

#[test]
fn utf_16_reads_like_utf_8() {
    for (name, text) in text_files(TRIANGLE) {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let wide: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(order).collect();
            assert_eq!(model(name, wide), model(name, &text), "{name}");
        }
    }
}

#[test]
fn splats_are_told_from_other_point_clouds() {
    let file = text_ply("property float f_dc_0\n", "", "").replace("face 1", "face 0");
    assert!(read_with("a.ply", file, &[]).unwrap_err().to_string().contains("Gaussian splats"));
}
