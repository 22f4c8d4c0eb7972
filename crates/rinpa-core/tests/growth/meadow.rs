use glam::camera::rh::proj::directx::perspective;
use glam::camera::rh::view::look_to_mat4;
use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use proptest::prelude::*;
use rinpa_core::meadow::{CullView, mesh_level};
use rinpa_core::{Bounds, Frustum};

use super::world;

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn the_resident_square_holds_exactly_the_blades_asked_for(blades in 1u32..3_000_000, cell in 1f32..30.0, x in -1e4..1e4, fixed: bool) {
        let bounds = if fixed { "bounds = { min = [-3, 1], max = [50, 7.5] }" } else { "" };
        let layout = world(&format!("[meadow]\nblades = {blades}\nsize = 60\ncell_size = {cell}\n{bounds}")).layers.meadow.unwrap().layout.clone();
        let counts: Vec<_> = layout.blocks(DVec2::new(x, 7.0)).map(|block| block.blades).collect();
        prop_assert_eq!(counts.iter().sum::<u32>(), blades);
        prop_assert_eq!(counts.len() as u32, layout.resident_blocks());
        prop_assert!(counts.iter().all(|&count| count <= layout.most_in_block() && count <= 512));
    }

    #[test]
    fn no_blade_with_a_part_in_view_is_culled(seed: u32, heading in 0f32..360.0, strength in 0f32..2.0, arch in 0f32..1.5, droop in 0f32..1.0, look in 0f32..6.3) {
        let world = world(&format!(
            "seed = {seed}\nwind = {{ direction = {heading}, strength = {strength} }}\nground = {{ relief = 3, hill_size = 10 }}
            meadow = {{ blades = 6000, size = 40, cell_size = 2, arch = {arch}, droop = {droop}, flutter = 1, strays = 0.1 }}"
        ));
        let (meadow, eye, wind) = (world.layers.meadow.as_ref().unwrap(), Vec3::Y * 3.0, world.wind.at(1.0));
        let frustum = Frustum::new(perspective(0.3, 1.0, 0.1, 99.0) * look_to_mat4(eye, Vec3::new(look.cos(), -0.3, look.sin()), Vec3::Y));
        let reach = meadow.reach(world.wind.max_push());
        let sight = CullView { origin: DVec3::ZERO, frustum, eye: eye.as_dvec3(), focus: DVec2::ZERO, reach, ungraded_beyond: 9.0 };
        let mut kept = Vec::new();
        meadow.visit_blocks(&sight, &world.layers.ground, |block, distance| kept.push((block, distance)));
        prop_assert!(kept.len() < 300);
        for block in meadow.layout.blocks(DVec2::ZERO) {
            let listed = kept.iter().find(|(kept, _)| *kept == block);
            for blade in (0..block.blades).map(|index| meadow.blade(&block, index, &world.layers.ground, &wind)) {
                let in_view = (0..=8).any(|row| frustum.may_see(Bounds::from_iter([blade.point(row as f32 / 8.0).as_vec3()])));
                let is_resident = blade.root.xz().length() < meadow.layout.radius().unwrap().into();
                prop_assert!(listed.is_some() || !in_view || !is_resident);
                prop_assert!(listed.is_none_or(|(_, distance)| *distance <= blade.root.as_vec3().distance(eye) + 1e-4));
                prop_assert!(blade.height <= meadow.tallest());
            }
        }
    }

    #[test]
    fn a_mesh_has_the_rows_that_its_blades_level_needs(distance in 0.01f32..100.0) {
        let level = ((30.0 / distance).log2() / 1.5).clamp(0.0, 3.0);
        prop_assert!((level - 1e-4..level + 1.0001).contains(&(mesh_level(distance, 30.0) as f32)));
    }
}

#[test]
fn a_cell_is_the_same_from_wherever_it_is_resident() {
    let layout = world("meadow = { blades = 123_457, size = 32, cell_size = 4 }")
        .layers
        .meadow
        .unwrap()
        .layout
        .clone();
    let [here, there] =
        [DVec2::ZERO, DVec2::new(12.0, -8.0)].map(|focus| layout.blocks(focus).collect::<Vec<_>>());
    let shared: Vec<_> = here.iter().filter(|a| there.iter().any(|b| a.corner == b.corner)).collect();
    assert_eq!(shared.len(), here.len() * 5 * 6 / 64);
    assert!(shared.iter().all(|block| there.contains(block)));
    assert_eq!(
        here.iter().map(|block| block.seed).collect::<std::collections::HashSet<_>>().len(),
        here.len()
    );
}

#[test]
fn neighbours_in_a_clump_share_their_height_and_heading() {
    let likeness = |clumping: f32| {
        let world = world(&format!(
            "meadow = {{ blades = 4000, size = 6, cell_size = 3, clumping = {clumping}, strays = 0, bands = 0 }}"
        ));
        let (meadow, wind) = (world.layers.meadow.as_ref().unwrap(), world.wind.at(0.0));
        let blocks: Vec<_> = meadow.layout.blocks(DVec2::ZERO).collect();
        let blades: Vec<_> = blocks
            .iter()
            .flat_map(|block| (0..block.blades).map(|i| meadow.blade(block, i, &world.layers.ground, &wind)))
            .collect();
        let mean = blades.iter().map(|blade| blade.height).sum::<f32>() / blades.len() as f32;
        let pairs: Vec<_> = blades
            .iter()
            .flat_map(|a| {
                blades.iter().filter(move |b| a != *b && a.root.distance(b.root) < 0.15).map(move |b| (a, b))
            })
            .collect();
        let heading = pairs.iter().map(|(a, b)| a.across.dot(b.across)).sum::<f32>() / pairs.len() as f32;
        let spread: f32 = pairs.iter().map(|(a, _)| (a.height - mean).powi(2)).sum();
        (heading, pairs.iter().map(|(a, b)| (a.height - mean) * (b.height - mean)).sum::<f32>() / spread)
    };
    let (clumped, even) = (likeness(1.0), likeness(0.0));
    assert!(clumped.0 > 0.5 && clumped.1 > 0.4, "{clumped:?}");
    assert!(even.0.abs() < 0.1 && even.1.abs() < 0.1, "{even:?}");
}

#[test]
fn one_triangle_keeps_the_area_and_tone_of_the_true_blade() {
    let meadow = world("meadow = { taper = 1, tip_power = 1 }").layers.meadow.unwrap();
    // A parabola's area is 2/3 and a triangle's 1/2; their means of h, weighted by h, are 8/15 and 1/2.
    assert!((meadow.width_gains()[0] - 4.0 / 3.0).abs() < 1e-3);
    assert!((meadow.tip_gains()[0] - 16.0 / 15.0).abs() < 1e-3);
}
