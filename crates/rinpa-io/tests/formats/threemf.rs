//! 3MF packages, made here.

use std::io::{Cursor, Write};

use glam::{DVec3, Vec2, Vec4};
use proptest::prelude::*;
use rinpa_core::model::Wrap;
use rinpa_core::scene::Axis;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::common::mutate::*;
use crate::formats::fixture::*;

const RELATIONSHIPS: &str = "<Relationships><Relationship Target='/3D/Main%20Part.model' Type='http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel'/></Relationships>";

/// With every kind of property, and a component in another part.
const ROOT: &str = "<model unit='inch'><resources>
    <basematerials id='1'><base name='a' displaycolor='#FF0000'/><base name='b' displaycolor='#00FF00FF'/></basematerials>
    <m:texture2d id='2' path='/3D/a.png' tilestyleu='mirror'/>
    <m:texture2dgroup id='3' texid='2'><m:tex2coord u='0.25' v='0'/></m:texture2dgroup>
    <m:multiproperties id='4' pids='1 3'><m:multi pindices='1 0'/></m:multiproperties>
    <object id='5' name='R&amp;D' pid='1' pindex='1'><mesh>
      <vertices><vertex x='0' y='0' z='0'/><vertex x='1' y='0' z='0'/><vertex x='0' y='1' z='0'/></vertices>
      <triangles><triangle v1='0' v2='1' v3='2'/><triangle v1='0' v2='1' v3='2' p1='0' p2='1' p3='0'/>
        <triangle v1='0' v2='1' v3='2' pid='4' p1='0'/></triangles></mesh></object>
    <object id='6' name='far'><components><component p:path='/3D/other.model' objectid='1' transform='-2 0 0 0 1 0 0 0 1 0 0 5'/></components></object>
    <object id='7' type='support'><components><component objectid='5'/></components></object>
    </resources><build><item objectid='5'/><item objectid='6' transform='1 0 0 0 1 0 0 0 1 10 0 0'/><item objectid='7'/></build></model>";

const OTHER: &str = "<model><resources><object id='1'><mesh>
    <vertices><vertex x='0' y='0' z='0'/><vertex x='1' y='0' z='0'/><vertex x='0' y='1' z='0'/></vertices>
    <triangles><triangle v1='0' v2='1' v3='2'/></triangles></mesh></object></resources><build/></model>";

fn package(root: &[u8]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in [
        ("_rels/.rels", RELATIONSHIPS.as_bytes()),
        ("3D/main part.model", root),
        ("3D/other.model", OTHER.as_bytes()),
        ("3D/a.png", &png()),
    ] {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn the_build_is_read_with_its_colours_textures_and_other_parts() {
    let model = model("a.3MF", package(ROOT.as_bytes()));
    assert_eq!((model.up, model.triangle_count()), (Some(Axis::Z), 4));
    let [colored, textured, far] = &model.meshes[..] else { panic!("{} meshes", model.meshes.len()) };
    assert_eq!([&colored.name, &far.name], ["R&D", "far"]);
    let [red, green] = [Vec4::X, Vec4::Y].map(|color| color.with_w(1.0));
    let colors: Vec<_> =
        colored.triangles.as_flattened().iter().map(|&vertex| colored.colors[vertex as usize]).collect();
    assert_eq!(colors, [green, green, green, red, green, red]);
    let texture = model.materials[textured.material].texture.unwrap();
    assert_eq!(
        (&model.images[texture.image], texture.wrap, textured.uvs[0]),
        (&picture(), [Wrap::Mirror, Wrap::Repeat], Vec2::new(0.25, 1.0))
    );
    assert_eq!(corners(&model)[9..], [[10.0, 1.0, 5.0], [8.0, 0.0, 5.0], [10.0, 0.0, 5.0]].map(DVec3::from));
    assert_eq!(far.normals[0].z, 1.0);
}

#[test]
fn a_fault_is_named() {
    let doubling: String = (10..50)
        .map(|id| {
            format!(
                "<object id='{id}'><components>{}</components></object>",
                format!("<component objectid='{}'/>", if id == 49 { 5 } else { id + 1 }).repeat(2)
            )
        })
        .collect();
    let changed = |from: &str, to: &str| package(ROOT.replace(from, to).as_bytes());
    for (file, cause) in [
        (b"solid".to_vec(), "no ZIP archive"),
        (package(&ROOT.as_bytes()[..ROOT.find("</resources>").unwrap()]), "truncated"),
        (changed("v3='2'/>", "v3='3'/>"), "index 3 is out of range"),
        (changed("x='1'", "x='one'"), "\"one\" is not a number"),
        (changed("x='1'", "x='NaN'"), "NaN"),
        (changed("item objectid='5'", "item objectid='9'"), "object 9"),
        (changed("other.model", "gone.model"), "gone.model"),
        (changed("p:path='/3D/other.model' objectid='1'", "objectid='6'"), "holds itself"),
        (
            changed("</resources><build>", &format!("{doubling}</resources><build><item objectid='10'/>")),
            "too large",
        ),
    ] {
        let message = read_with("a.3mf", file, &[]).unwrap_err().to_string();
        assert!(message.contains(cause), "{cause}: {message}");
    }
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn fuzz_the_xml_and_the_archive(is_in_archive in prop::bool::weighted(0.3), edits in edits()) {
        let file = if is_in_archive { edited(&package(ROOT.as_bytes()), &edits) } else { package(&edited(ROOT.as_bytes(), &edits)) };
        assert_survived(read_with("a.3mf", file, &[]));
    }
}
