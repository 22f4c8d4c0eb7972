//! WebP and KTX2, and the limits on textures of any kind.

use rinpa_io::{Pose, read_model_undecoded};
use serde_json::json;

use crate::gltf::bad_input::assert_refused;
use crate::gltf::fixture::*;
use crate::gltf::materials::jpeg;
use crate::gltf::packed::{ktx2, webp};

fn textured(extension: &str, image: &[u8]) -> Fixture {
    Fixture::triangle()
        .texture(image)
        .set("textures/0", json!({"extensions": {extension: {"source": 0}}}))
        .set("extensionsRequired", json!([extension]))
        .clone()
}

/// A triangle for each image.
fn gallery(images: &[&[u8]]) -> Fixture {
    let mut file = Fixture::triangle();
    file.texture(&[]);
    for list in ["images", "textures", "materials", "meshes/0/primitives"] {
        file.set(list, json!([]));
    }
    for (index, image) in images.iter().enumerate() {
        let view = file.view(image);
        file.push("images", json!({"bufferView": view}));
        file.push("textures", json!({"source": index}));
        file.push("materials", json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": index}}}));
        let primitive = json!({"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": index});
        file.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(primitive);
    }
    file
}

fn webp_claiming(side: u32) -> Vec<u8> {
    let mut bytes = webp();
    bytes[21..25].copy_from_slice(&((side - 1) << 14 | (side - 1)).to_le_bytes());
    bytes
}

#[test]
fn webp_is_decoded() {
    let loaded = textured("EXT_texture_webp", &webp()).load();
    assert_eq!((loaded.model.images, loaded.warnings), (vec![picture()], vec![]));
}

#[test]
fn webp_and_ktx2_are_handed_over_encoded() {
    for (extension, image) in [("EXT_texture_webp", webp()), ("KHR_texture_basisu", ktx2(true))] {
        let bytes = textured(extension, &image).glb();
        let (loaded, encoded) =
            read_model_undecoded("a.glb", &bytes, &Pose::default(), &mut |_| unreachable!()).unwrap();
        assert_eq!((encoded.len(), &encoded[0].bytes), (1, &image));
        assert_eq!(encoded[0].is_ktx2(), extension == "KHR_texture_basisu");
        assert_eq!(loaded.model.materials[0].texture.unwrap().image, 0);
    }
}

#[test]
fn a_png_beside_another_format_is_used_if_it_is_there() {
    let mut file = textured("EXT_texture_webp", &webp());
    let fallback = file.push("images", json!({"uri": "gone.png"}));
    assert_eq!(file.set("textures/0/source", json!(fallback)).model().images, [picture()]);
    let loaded = file.set("images", json!([{"uri": "gone.webp"}, {"uri": data_uri(&png())}])).load();
    assert_eq!((loaded.model.images, loaded.warnings), (vec![picture()], vec![]));
}

#[test]
fn a_damaged_texture_leaves_the_others_with_their_materials() {
    let loaded = gallery(&[&webp()[..30], &png()]).load();
    let images: Vec<_> =
        loaded.model.materials.iter().map(|material| Some(material.texture?.image)).collect();
    assert_eq!((images, loaded.model.images), (vec![None, Some(0)], vec![picture()]));
    assert!(matches!(&loaded.warnings[..], [warning] if warning.contains("image 0 is left out")));
}

#[test]
fn an_image_that_is_listed_twice_is_read_once() {
    let model = gallery(&[&png(), &[]]).set("images/1/bufferView", json!(3)).model();
    let images: Vec<_> = model.materials.iter().map(|material| Some(material.texture?.image)).collect();
    assert_eq!((images, model.images), (vec![Some(0); 2], vec![picture()]));
}

#[test]
fn a_short_jpeg_cannot_claim_a_huge_size() {
    let mut image = jpeg();
    let frame = image.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    image[frame + 5..frame + 9].copy_from_slice(&8000u16.to_be_bytes().repeat(2));
    let warnings = gallery(&[&image]).load().warnings;
    assert!(
        matches!(&warnings[..], [warning] if warning.contains("too short for 8000 by 8000")),
        "{warnings:?}"
    );
    image[frame + 5..frame + 9].copy_from_slice(&16_000u16.to_be_bytes().repeat(2));
    image.resize(200_000, 0);
    assert_refused(&gallery(&[&image]).glb(), "pixels from textures of almost no bytes");
}

#[test]
fn a_few_bytes_of_webp_cannot_claim_a_huge_size() {
    assert_refused(
        &gallery(&[&webp_claiming(16_000)]).glb(),
        "256000000 pixels from textures of almost no bytes",
    );
    assert_refused(&gallery(&[&webp_claiming(4096)[..]; 5]).glb(), "pixels from textures of almost no bytes");
}

#[test]
fn all_the_textures_are_measured_before_any_is_decoded() {
    let mut padded = webp_claiming(16_000);
    padded.resize(260_000, 0);
    assert_refused(&gallery(&[&padded[..]; 5]).glb(), "1280000000 pixels of textures");
}

#[cfg(feature = "ktx2")]
mod with_ktx2 {
    use rinpa_core::model::Image;
    use rinpa_io::read_ktx2;

    use super::*;

    fn changed(at: usize, bytes: &[u8]) -> Vec<u8> {
        let mut image = ktx2(true);
        image[at..at + bytes.len()].copy_from_slice(bytes);
        image
    }

    #[test]
    fn uastc_is_decoded_with_and_without_zstandard() {
        let row = [picture().rgba[..4].repeat(4), picture().rgba[4..].repeat(2)].concat();
        let expected = Image { width: 6, height: 3, rgba: row.repeat(3) };
        for image in [ktx2(false), ktx2(true)] {
            assert_eq!(read_ktx2(&image).unwrap(), expected);
            assert_eq!(
                textured("KHR_texture_basisu", &image).model().images,
                std::slice::from_ref(&expected)
            );
        }
    }

    #[test]
    fn false_sizes_inside_cost_only_a_warning() {
        for (image, cause) in [
            (changed(96, &(1u64 << 40).to_le_bytes()), "does not suit 6 by 3 pixels"),
            (changed(152, &[0, 0xf8]), "does not suit 6 by 3 pixels"),
            (changed(80, &u64::MAX.to_le_bytes()), "truncated"),
            (changed(32, &u32::MAX.to_le_bytes()), "not one picture"),
            (changed(116, &[1]), "neither ETC1S nor UASTC"),
            (ktx2(true)[..22].to_vec(), "truncated"),
        ] {
            let warnings = textured("KHR_texture_basisu", &image).load().warnings;
            assert!(matches!(&warnings[..], [warning] if warning.contains(cause)), "{cause}: {warnings:?}");
        }
    }

    #[test]
    fn keys_without_their_last_padding_do_no_harm() {
        let (_, whole) = crate::gltf::encoded::QUARTERS[0];
        let mut image = whole.to_vec();
        image[60] -= 1;
        assert_eq!(read_ktx2(&image).unwrap(), read_ktx2(whole).unwrap());
    }

    #[test]
    fn a_huge_size_is_refused() {
        for (side, cause) in [(16_384u32, "almost no bytes"), (u32::MAX, "along a texture's side")] {
            let image = changed(20, &side.to_le_bytes().repeat(2));
            assert!(read_ktx2(&image).unwrap_err().to_string().contains(cause));
            assert_refused(&textured("KHR_texture_basisu", &image).glb(), cause);
        }
    }
}
