//! Baked heads, and the petals found in them.

use std::collections::HashSet;
use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use proptest::prelude::*;
use rinpa_core::bloom::{Bloom, FRAMES, MAX_REACH, VertexAnimation, find_islands};
use rinpa_core::math::random::hash;
use rinpa_core::plant::{Anatomy, Mask};
use rinpa_core::scene::Scene;

use super::{flowers, seeded};

const BASES: [&str; 3] = ["rose", "dahlia", "plumeria"];

fn species(base: &str, keys: &str) -> Arc<Anatomy> {
    flowers(&format!("[flowers]\ncount = 0\n[[flowers.species]]\nbase = '{base}'\n{keys}"))
        .bed
        .species
        .remove(0)
        .anatomy
}

fn bloom(base: &str, keys: &str) -> Arc<Bloom> {
    Arc::clone(&species(base, keys).heads[0].bloom)
}

fn petal_mask(anatomy: &Anatomy) -> &Mask {
    &anatomy.masks[anatomy.heads[0].whorls[0].0]
}

fn is_whole(bloom: &Bloom) -> bool {
    bloom.levels.iter().all(|VertexAnimation { frames, vertices, triangles, .. }| {
        let is_sound =
            |[position, normal]: &[Vec3; 2]| position.length() < MAX_REACH + 1e-4 && normal.is_normalized();
        frames.len() == FRAMES
            && frames.iter().all(|frame| frame.len() == vertices.len() && frame.iter().all(is_sound))
            && vertices.iter().all(|vertex| vertex.uv.min_element() >= 0.0 && vertex.uv.max_element() <= 1.0)
            && !triangles.is_empty()
            && triangles.as_flattened().iter().all(|&index| (index as usize) < vertices.len())
    })
}

fn petals_radius(level: &VertexAnimation, frame: usize) -> f32 {
    let petals = level.frames[frame].iter().zip(&level.vertices).filter(|(_, vertex)| !vertex.is_sepal);
    petals.map(|([position, _], _)| position.xz().length()).fold(0.0, f32::max)
}

#[test]
fn each_species_opens_from_a_smaller_bud_with_fewer_triangles_at_each_level() {
    for base in BASES {
        let bloom = bloom(base, "");
        assert!(is_whole(&bloom), "{base}");
        assert!(
            bloom.levels.is_sorted_by(|fine, coarse| fine.triangles.len() > coarse.triangles.len()),
            "{base}"
        );
        for level in &bloom.levels {
            let [bud, open] = [0, FRAMES - 1].map(|frame| petals_radius(level, frame));
            assert!(bud < 0.6 * open && (0.7..1.2).contains(&open), "{base}: {bud}, {open}");
        }
    }
}

#[test]
fn a_mask_holds_its_petal_clear_of_the_sides_and_tip() {
    for base in BASES {
        let texels: Vec<_> = petal_mask(&species(base, "")).texels.iter().map(|texel| texel[0]).collect();
        let rows: Vec<_> = texels.chunks(Mask::SIDE).collect();
        let mut border =
            rows.iter().flat_map(|row| [&row[0], &row[Mask::SIDE - 1]]).chain(rows[Mask::SIDE - 1]);
        assert!(border.all(|&inside| inside < 0.0), "{base}");
        assert!(rows[..Mask::SIDE * 3 / 4].iter().all(|row| row[Mask::SIDE / 2] > 0.0), "{base}");
    }
}

#[test]
fn islands_are_the_petals_and_sepals_in_any_order_of_vertices() {
    for (petals, sepals) in [(1, 0), (5, 0), (30, 5), (250, 16)] {
        let own =
            format!("[[flower]]\nwhorl = [{{ petals = {petals}, sepals = {sepals}, divergence = 137.5 }}]");
        let [level, ..] = crate::plant::anatomy(&own).heads[0].bloom.levels.clone();
        let mut old: Vec<_> = (0..level.vertices.len()).collect();
        old.sort_by_key(|&index| hash(index as u32));
        let mut new = vec![0; old.len()];
        (0..).zip(&old).for_each(|(place, &index)| new[index] = place);
        let shuffled = VertexAnimation {
            frames: level
                .frames
                .iter()
                .map(|frame| old.iter().map(|&index| frame[index]).collect())
                .collect(),
            vertices: old.iter().map(|&index| level.vertices[index]).collect(),
            triangles: level
                .triangles
                .iter()
                .rev()
                .map(|corners| corners.map(|index| new[index as usize]))
                .collect(),
            ..VertexAnimation::default()
        };
        for mesh in [level, shuffled] {
            let islands = find_islands(&mesh);
            let orders: HashSet<_> = islands.iter().map(|island| island.order.to_bits()).collect();
            assert_eq!(orders.len(), petals + sepals);
            let of = |vertex: u32| islands[vertex as usize];
            assert!(mesh.triangles.iter().all(|&[a, b, c]| of(a) == of(b) && of(a) == of(c)));
            let from_base = |vertex: u32| mesh.frames[FRAMES - 1][vertex as usize][0].length();
            for (vertex, island) in (0..).zip(&islands) {
                assert!(of(island.pivot) == *island && (0.0..1.0).contains(&island.order));
                assert!(from_base(island.pivot) <= from_base(vertex));
            }
        }
    }
}

#[test]
fn a_scene_can_define_a_species_of_its_own() {
    let rose = species("rose", "");
    let own = species("rose", "petals = 13\nwidth = [0.11, 0.13]\npoint = 0.97");
    assert!(own.heads[0].bloom != rose.heads[0].bloom && petal_mask(&own) != petal_mask(&rose));
    let [own, rose] = [&own, &rose].map(|anatomy| &anatomy.file.flowers[0].whorls[0].form);
    assert_eq!((own.petals, own.spread), (13, rose.spread));
    let [own, rose] = ["colors = ['#102030', '#405060', '#708090']", ""].map(|keys| {
        let world = super::world(&format!("flowers = {{ count = 1, species = [{{ {keys} }}] }}"));
        world.layers.flowers.as_ref().unwrap().bed.species[0]
            .petal_paint(&world.scene, &world.palette())
            .unwrap()
    });
    assert_eq!((own.colors[1].to_srgb8(), own.ink), ([0x40, 0x50, 0x60], rose.ink));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_mix_of_the_ends_of_a_species_ranges_stays_whole(mut bits: u32) {
        let schema = Scene::schema();
        let keys = schema["properties"]["flowers"]["properties"]["species"]["items"]["properties"].as_object().unwrap();
        let mut lines = Vec::new();
        for (key, schema) in keys.iter().filter(|(key, _)| *key != "weight") {
            let number = schema.get("items").unwrap_or(schema);
            let Some(most) = number["maximum"].as_f64() else { continue };
            let mut end = || {
                bits = hash(bits.wrapping_add(1));
                if bits & 1 == 0 { most } else { number["minimum"].as_f64().unwrap_or(0.0) }
            };
            lines.push(if number == schema { format!("{key} = {}", end()) } else { format!("{key} = [{}, {}]", end(), end()) });
        }
        prop_assert!(lines.len() > 20);
        prop_assert!(is_whole(&bloom("rose", &lines.join("\n"))), "{lines:?}");
    }
}
