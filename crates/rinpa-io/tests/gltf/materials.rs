use std::f64::consts::FRAC_PI_2;

use glam::{Vec2, Vec4};
use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;
use rinpa_core::model::{Alpha, Material, Texture, Wrap};
use serde_json::{Value, json};

use crate::gltf::fixture::*;

pub fn jpeg() -> Vec<u8> {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, 100).encode(&[100; 8], 4, 2, ExtendedColorType::L8).unwrap();
    bytes
}

fn material(json: Value) -> Material {
    Fixture::triangle().texture(&png()).set("materials/0", json).model().materials.remove(0)
}

#[test]
fn colour_and_alpha_modes() {
    assert_eq!(Fixture::triangle().model().materials, [Material::default()]);
    let tinted = material(
        json!({"pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.2, 0.3, 0.4]}, "alphaMode": "BLEND"}),
    );
    assert_eq!((tinted.color, tinted.alpha), (Vec4::new(0.1, 0.2, 0.3, 0.4), Alpha::Blend));
    assert_eq!(material(json!({"alphaMode": "MASK"})).alpha, Alpha::Mask(0.5));
    assert_eq!(material(json!({"alphaMode": "MASK", "alphaCutoff": 0.2})).alpha, Alpha::Mask(0.2));
}

#[test]
fn material_extensions() {
    let diffuse = json!({"diffuseFactor": [0.5, 0.5, 0.5, 1], "diffuseTexture": {"index": 0}});
    let glossy = material(json!({"extensions": {"KHR_materials_pbrSpecularGlossiness": diffuse}}));
    assert_eq!((glossy.color.x, glossy.texture.is_some()), (0.5, true));
    let glass = material(json!({"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}}));
    assert_eq!((glass.color.w, glass.alpha), (0.25, Alpha::Blend));
    let plain = material(
        json!({"extensions": {"KHR_materials_transmission": {}, "KHR_materials_unlit": {}}, "doubleSided": true}),
    );
    assert_eq!(plain, Material::default());
}

#[test]
fn png_and_jpeg_are_decoded() {
    assert_eq!(Fixture::triangle().texture(&png()).model().images, [picture()]);
    let grey = &Fixture::triangle().texture(&jpeg()).model().images[0];
    assert_eq!((grey.width, grey.height, &grey.rgba), (4, 2, &[100, 100, 100, 255].repeat(8)));
}

#[test]
fn only_used_images_are_decoded_and_samplers_share_them() {
    let mut file = Fixture::triangle();
    let textured = |index| json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": index}}});
    let primitive = |material| json!({"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": material});
    file.texture(&png())
        .set("images", json!([{"uri": "unused.png"}, {"uri": data_uri(&png())}]))
        .set("samplers", json!([{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}]))
        .set("textures", json!([{"source": 0}, {"source": 1}, {"source": 1, "sampler": 0}]))
        .set("materials", json!([0, 1, 2].map(textured)))
        .set("meshes/0/primitives", json!([1, 2, 1].map(primitive)));
    let loaded = file.load();
    assert_eq!((loaded.model.images, loaded.warnings), (vec![picture()], vec![]));
    assert_eq!(loaded.model.meshes.iter().map(|mesh| mesh.material).collect::<Vec<_>>(), [0, 1, 0]);
    let textures: Vec<_> = loaded.model.materials.iter().map(|material| material.texture.unwrap()).collect();
    let plain = Texture { image: 0, wrap: [Wrap::Repeat; 2], nearest: false };
    assert_eq!(textures, [plain, Texture { image: 0, wrap: [Wrap::Clamp, Wrap::Mirror], nearest: true }]);
}

#[test]
fn uvs_come_from_the_textures_set_and_transform() {
    const TEXTURE: &str = "materials/0/pbrMetallicRoughness/baseColorTexture";
    let mut file = Fixture::triangle();
    file.texture(&png()).set(&format!("{TEXTURE}/texCoord"), json!(1));
    assert!(file.load().warnings[0].contains("no coordinates"));
    file.attribute("TEXCOORD_1", F32, &[[0.25, 0.75]; 3]);
    assert_eq!(file.model().meshes[0].uvs, [Vec2::new(0.25, 0.75); 3]);
    let transform = json!({"offset": [10, 20], "rotation": FRAC_PI_2, "scale": [2, 3], "texCoord": 0});
    file.set(&format!("{TEXTURE}/extensions/KHR_texture_transform"), transform);
    assert_eq!(file.model().meshes[0].uvs, [[10.0, 20.0], [10.0, 18.0], [13.0, 20.0]].map(Vec2::from));
}

#[test]
fn an_unreadable_texture_costs_only_a_warning() {
    let image = |uri: &str| ("images/0", json!({"uri": uri}));
    for ((path, value), cause) in [
        (image("gone.png"), "gone.png"),
        (image("https://example.invalid/a.png"), "not a relative path"),
        (image(&data_uri(b"GIF89a")), "not a PNG, JPEG, WebP"),
        (image(&data_uri(b"RIFF\0\0\0\0WEBPVP8 ")), "image 0 is left out"),
        (image(&data_uri(&png()[..50])), "image 0 is left out"),
        (("textures/0", json!({"extensions": {"MSFT_texture_dds": {"source": 0}}})), "it has no PNG"),
    ] {
        let loaded = Fixture::triangle().texture(&png()).set(path, value).load();
        assert_eq!(loaded.model.materials, [Material { double_sided: false, ..Material::default() }]);
        assert!(
            matches!(&loaded.warnings[..], [warning] if warning.contains(cause)),
            "{:?}",
            loaded.warnings
        );
    }
}

#[test]
fn a_material_has_no_back_unless_it_says_so() {
    assert_eq!(
        [json!({}), json!({"doubleSided": true})].map(|json| material(json).double_sided),
        [false, true]
    );
}

#[test]
fn emission_has_its_strength_and_its_own_mapping() {
    let strong = json!({"KHR_materials_emissive_strength": {"emissiveStrength": 4}});
    assert_eq!(
        material(json!({"emissiveFactor": [1, 0.5, 0], "extensions": strong})).emission,
        glam::vec3(4.0, 2.0, 0.0)
    );
    assert_eq!(
        material(json!({"emissiveFactor": [1, 1, 1], "extensions": {"KHR_materials_unlit": {}}})).emission.x,
        0.0
    );

    let moved = json!({"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0]}}});
    let glowing = |image: &[u8]| {
        Fixture::triangle()
            .texture(image)
            .set("materials/0/emissiveFactor", json!([1, 1, 1]))
            .set("materials/0/emissiveTexture", moved.clone())
            .model()
    };
    let model = glowing(&png());
    assert_eq!([model.meshes[0].uvs[0], model.meshes[0].emission_uvs[0]], [Vec2::ZERO, Vec2::new(0.5, 0.0)]);
    assert_eq!(glowing(b"damaged").materials[0].emission.x, 0.0);
}

#[test]
fn anybodys_material_extension_is_survived() {
    for (name, warnings) in
        [("ACME_materials_velvet", 1), ("VRMC_materials_mtoon", 0), ("KHR_node_visibility", 0)]
    {
        assert_eq!(
            Fixture::triangle().set("extensionsRequired", json!([name])).load().warnings.len(),
            warnings,
            "{name}"
        );
    }
}
