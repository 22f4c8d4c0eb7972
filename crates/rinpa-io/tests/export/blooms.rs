//! An artist's own blooms.

use std::convert::Infallible;

use glam::Vec3;
use rinpa_core::bloom::{Bloom, ModelledVertex, find_islands};
use rinpa_core::scene::Scene;
use rinpa_core::{Asset, Request};

use crate::export::file::{File, PLANT, grow};

#[test]
fn an_artists_bloom_keeps_its_colour_and_is_not_cut() {
    let field = grow("flowers = { count = 1, species = [{ base = 'plant.toml' }] }").layers.flowers.unwrap();
    let mut bloom = Bloom::clone(&field.bed.species[0].anatomy.heads[0].bloom);
    for level in &mut bloom.levels {
        let color = Some(Vec3::new(0.8, 0.02, 0.02));
        level.modelled = find_islands(level)
            .into_iter()
            .map(|island| ModelledVertex { inside: 0.25, color, island })
            .collect();
    }
    let scene = Scene::from_toml(
        "flowers = { count = 12, species = [{ base = 'plant.toml', bloom = 'poppy.glb' }] }",
    )
    .unwrap();
    let answer = |request: &Request| match request {
        Request::Plant(_) => Ok::<_, Infallible>(Asset::Text(PLANT.into())),
        _ => Ok(Asset::Bloom(bloom.clone().into())),
    };
    let file = File::of(&rinpa_core::grow(scene, answer).unwrap(), |_| ());

    let heads = file.primitives("heads 1")[0].0;
    assert!(file.json["materials"][heads["material"].as_u64().unwrap() as usize]["alphaMode"].is_null());
    assert!(file.floats::<2>("heads 1", "TEXCOORD_0").iter().all(|uv| uv[0] == 0.25));
    // These are the high bytes of red and green.
    let colors = file.attribute(heads, "COLOR_0").as_chunks::<8>().0;
    assert!(colors.iter().filter(|color| color[1] / 4 > color[3]).count() > colors.len() / 2);
}
