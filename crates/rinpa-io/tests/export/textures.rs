//! A model's own textures, and those baked for plants.

use glam::{DVec3, Vec2};
use rinpa_core::math::random::hash;
use rinpa_core::model::{Image, Model, Texture, Wrap};
use rinpa_io::export::Layer;

use crate::export::file::{File, block, grow, grow_round, read};

const RUST: [u8; 4] = [140, 60, 20, 255];

pub fn wearing(image: Image) -> Model {
    let mut model = block(DVec3::ZERO, DVec3::ONE);
    model.meshes[0].uvs = vec![Vec2::ZERO; model.meshes[0].positions.len()];
    model.materials[0].texture = Some(Texture { image: 0, wrap: [Wrap::Mirror, Wrap::Clamp], nearest: true });
    Model { images: vec![image], ..model }
}

fn pixel(rgba: [u8; 4]) -> Image {
    Image { width: 1, height: 1, rgba: rgba.into() }
}

#[test]
fn a_host_keeps_its_texture_thinned_as_the_scene_says() {
    let model = wearing(pixel(RUST));
    let saved = |pale: f32| {
        let world = grow_round(&model, &format!("host = {{ model = 'box.obj', pale = {pale} }}"));
        read("garden.glb", &File::of(&world, |_| ()).bytes)
    };
    let (own, thinned) = (saved(0.0), saved(0.7));
    assert_eq!(own.images, model.images);
    assert_eq!(own.materials[own.meshes[0].material].texture, model.materials[0].texture);
    assert!((0..3).all(|channel| thinned.images[0].rgba[channel] > RUST[channel] + 20));
}

#[test]
fn a_large_photograph_is_a_jpeg_unless_it_needs_its_alpha() {
    for (alpha, media_type) in [(255, "image/jpeg"), (200, "image/png")] {
        let grainy = |index: u32| (hash(index) | 0x00e0_e0e0).to_le_bytes().map(|level| level / 2);
        let rgba = (0..1 << 20).map(grainy).flat_map(|[r, g, b, _]| [r, g, b, alpha]).collect();
        let model = wearing(Image { width: 1024, height: 1024, rgba });
        let world = grow_round(&model, "host = { model = 'a.obj', pale = 0 }");
        let file = File::of(&world, |options| options.layers = vec![Layer::Host]);
        assert_eq!(file.json["images"][0]["mimeType"], media_type);
        let saved = read("garden.glb", &file.bytes).images.remove(0);
        assert!(saved.rgba.iter().zip(&model.images[0].rgba).all(|(a, b)| a.abs_diff(*b) < 30));
    }
}

#[test]
fn plants_have_no_ink_lines_when_the_outline_has_no_width() {
    let darkest = |preset: &str, layer: Layer, width: f32| -> Vec<u8> {
        let world = grow(&format!(
            "extends = '{preset}'\nlook.outline.width = {width}
             flowers.species = [{{ base = 'plant.toml' }}]\nvines.species.base = 'plant.toml'"
        ));
        let file = File::of(&world, |options| options.layers = vec![layer]);
        let images = read("garden.glb", &file.bytes).images;
        images.iter().map(|image| image.rgba.chunks(4).map(|texel| texel[1]).min().unwrap()).collect()
    };
    // A leaf's texture comes first, and keeps its fold. Then come petals, and in a pond the koi.
    for (preset, layer, petals) in
        [("still", Layer::Flowers, 1..2), ("still", Layer::Vines, 1..2), ("pond", Layer::Pond, 1..2)]
    {
        let [inked, bare] = [1.4, 0.0].map(|width| darkest(preset, layer, width));
        assert!(bare[0] - inked[0] > 60, "{layer:?}: {inked:?}, {bare:?}");
        assert!(petals.into_iter().all(|image| inked[image] < 160 && bare[image] == 255), "{layer:?}");
    }
}

#[test]
fn koi_have_no_gill_line_or_fin_rays_when_the_outline_has_no_width() {
    let [inked, bare] = [1.4, 0.0].map(|width| {
        let world = grow(&format!("extends = 'pond'\nlook.outline.width = {width}"));
        read("pond.glb", &File::of(&world, |options| options.layers = vec![Layer::Pond]).bytes).images
    });
    // The fins' texture is the last, after a coat for each koi.
    let coat = inked.len() - 2;
    let lightened =
        bare[coat].rgba.iter().zip(&inked[coat].rgba).map(|(&bare, &inked)| bare.saturating_sub(inked));
    assert!(lightened.max().unwrap() > 20);
    // The trailing half of a row varies only by its rays.
    let has_rays = |fin: &Image| {
        let row = &fin.rgba[..4 * fin.width as usize];
        let trailing = &row[row.len() / 2..];
        trailing.chunks(4).any(|texel| texel != &trailing[..4])
    };
    assert!(has_rays(inked.last().unwrap()) && !has_rays(bare.last().unwrap()));
}
