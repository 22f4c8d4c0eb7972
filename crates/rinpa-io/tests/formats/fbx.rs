//! FBX as text, made here. Binary files from real exporters are in `real_files.rs`.

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::DVec3;
use proptest::prelude::*;
use rinpa_core::Color;
use rinpa_io::{Pose, read_model};

use crate::common::mutate::*;
use crate::formats::fixture::*;

/// A triangle in centimetres with z up, bound to a bone that the clip "rise" lifts by a metre in a second.
fn file() -> String {
    let content = BASE64_STANDARD.encode(png());
    format!(
        r#"; FBX 7.4.0 project file
FBXHeaderExtension: {{ FBXVersion: 7400 }}
GlobalSettings: {{ Properties70: {{
  P: "UpAxis", "int", "Integer", "",2
  P: "FrontAxis", "int", "Integer", "",1
  P: "FrontAxisSign", "int", "Integer", "",-1
  P: "CoordAxis", "int", "Integer", "",0
  P: "UnitScaleFactor", "double", "Number", "",1
}} }}
Objects: {{
  Geometry: 1, "Geometry::", "Mesh" {{
    Vertices: *9 {{ a: 0,0,0,100,0,0,0,0,200 }}
    PolygonVertexIndex: *3 {{ a: 0,1,-3 }}
    LayerElementUV: 0 {{
      MappingInformationType: "ByPolygonVertex"
      ReferenceInformationType: "Direct"
      UV: *6 {{ a: 0,0,1,0,0,1 }}
    }}
    LayerElementMaterial: 0 {{
      MappingInformationType: "AllSame"
      Materials: *1 {{ a: 0 }}
    }}
  }}
  Model: 2, "Model::Flag", "Mesh" {{ }}
  Material: 3, "Material::cloth", "" {{
    ShadingModel: "lambert"
    Properties70: {{
      P: "DiffuseColor", "Color", "", "A",0.2,0.4,0.6
      P: "TransparencyFactor", "Number", "", "A",1
      P: "TransparentColor", "Color", "", "A",0,0,0
    }}
  }}
  Texture: 4, "Texture::a", "" {{ RelativeFilename: "maps\a.png" }}
  Video: 5, "Video::a", "Clip" {{
    RelativeFilename: "maps\a.png"
    Content: , "{content}"
  }}
  Model: 6, "Model::Bone", "LimbNode" {{ }}
  Deformer: 7, "Deformer::", "Skin" {{ }}
  Deformer: 8, "SubDeformer::", "Cluster" {{
    Indexes: *3 {{ a: 0,1,2 }}
    Weights: *3 {{ a: 1,1,1 }}
    Transform: *16 {{ a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }}
    TransformLink: *16 {{ a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }}
  }}
  AnimationStack: 9, "AnimStack::rise", "" {{ Properties70: {{ P: "LocalStart", "KTime", "Time", "",0
    P: "LocalStop", "KTime", "Time", "",46186158000 }} }}
  AnimationLayer: 10, "AnimLayer::base", "" {{ }}
  AnimationCurveNode: 11, "AnimCurveNode::T", "" {{ }}
  AnimationCurve: 12, "AnimCurve::", "" {{
    KeyTime: *2 {{ a: 0,46186158000 }}
    KeyValueFloat: *2 {{ a: 0,100 }}
    KeyAttrFlags: *1 {{ a: 4 }}
    KeyAttrDataFloat: *4 {{ a: 0,0,0,0 }}
    KeyAttrRefCount: *1 {{ a: 2 }}
  }}
  Model: 13, "Model::Hidden", "Mesh" {{ Properties70: {{ P: "Visibility", "Visibility", "", "A",0 }} }}
}}
Connections: {{
  C: "OO",2,0
  C: "OO",6,0
  C: "OO",13,0
  C: "OO",1,2
  C: "OO",1,13
  C: "OO",3,2
  C: "OP",4,3, "DiffuseColor"
  C: "OO",5,4
  C: "OO",7,1
  C: "OO",8,7
  C: "OO",6,8
  C: "OO",10,9
  C: "OO",11,10
  C: "OP",11,6, "Lcl Translation"
  C: "OP",12,11, "d|Z"
}}
"#
    )
}

#[test]
fn it_stands_in_metres_and_is_posed_by_its_skin() {
    for (clip, time, lift) in [(None, 0.0, 0.0), (Some("rise"), 0.5, 0.5), (Some("0"), 9.0, 1.0)] {
        let pose = Pose { clip: clip.map(String::from), time };
        let loaded =
            read_model("a.fbx", file().as_bytes(), &pose, &mut |path| panic!("{path} is embedded")).unwrap();
        let wanted = [DVec3::ZERO, DVec3::X, 2.0 * DVec3::Y].map(|corner| corner + DVec3::Y * lift);
        let found = corners(&loaded.model);
        assert!(found.len() == 3 && found.iter().zip(wanted).all(|(a, b)| a.distance(b) < 1e-5), "{found:?}");
        assert_eq!((loaded.clips, loaded.model.images), (vec!["rise".to_owned()], vec![picture()]));
        assert_eq!(loaded.model.meshes[0].name, "Flag");
    }
}

#[test]
fn its_clip_plays_as_it_is_posed() {
    let posed = |time| {
        let pose = Pose { clip: Some("rise".into()), time };
        read_model("a.fbx", file().as_bytes(), &pose, &mut |_| Ok(png())).unwrap().model
    };
    [0.0, 0.37, 1.0].into_iter().for_each(|time| assert_plays_to(&posed(0.5), time, &posed(time)));
}

#[test]
fn a_texture_may_lie_beside_it_and_a_colour_is_srgb() {
    let linked = file().replace("Content:", "Unused:");
    assert_eq!(read_with("a.fbx", &linked, &[("maps/a.png", &png())]).unwrap().model.images, [picture()]);
    let lost = read_with("a.fbx", &linked, &[]).unwrap();
    let color = lost.model.materials[0].color;
    assert_eq!((Color::from_linear(color.truncate()).to_srgb8(), color.w), ([51, 102, 153], 1.0));
    assert!(lost.warnings[0].contains("maps/a.png"));
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn fuzz_the_text(edits in edits()) {
        let pose = Pose { clip: Some("0".into()), time: 0.5 };
        assert_survived(read_model("a.fbx", &edited(file().as_bytes(), &edits), &pose, &mut |_| Ok(png())));
    }
}
