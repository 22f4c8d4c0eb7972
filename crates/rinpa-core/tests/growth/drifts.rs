//! Masses of leaves: how much they cover, how large they are, and that each has room.

use glam::Vec3;
use rinpa_core::model::Model;
use rinpa_core::scene::Scene;
use rinpa_core::{Asset, World};

use crate::growth::shapes::{ball, block, loose, sides};
use crate::growth::vines::{
    CLIMBERS, bed, climbed, count_where, drawn_leaves, flowers, is_inside, leaves, strands, triangles,
};
use crate::growth::world_with;

fn cube() -> Model {
    loose(&sides(block([0.0; 3], [1.0; 3])))
}

/// The share of the cube's four walls that has a leaf within 10 cm, and the same for its front alone.
fn shares_covered(world: &World) -> [f32; 2] {
    let leaves = leaves(world);
    let share = |normal: Vec3| {
        let place = |step: u32| {
            normal * 1.05
                + normal.cross(Vec3::Y) * (0.1 * (step % 20) as f32 - 0.95)
                + Vec3::Y * (0.1 * (step / 20) as f32 + 0.05)
        };
        (0..400).filter(|&step| leaves.iter().any(|leaf| leaf.distance(place(step)) < 0.1)).count() as f32
            / 400.0
    };
    [[Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(share).iter().sum::<f32>() / 4.0, share(Vec3::Z)]
}

#[test]
fn with_no_settings_a_model_is_lush_and_can_still_be_read() {
    for seed in 1..4 {
        let world = world_with(&format!("seed = {seed}\nhost.model = 'm.glb'\n[vines]"), &cube());
        let [all, front] = shares_covered(&world);
        assert!((0.25..0.6).contains(&all) && (0.15..0.75).contains(&front), "{all} {front}");
        assert!(flowers(&world).len() > 5 && count_where(&leaves(&world), |leaf| leaf.y > 2.0) > 50);
        assert!(
            strands(&world).filter(|strand| strand.shoot == rinpa_core::vines::Shoot::Hanging).count() > 3
        );
    }
}

#[test]
fn the_hosts_choose_the_climber_unless_the_scene_does() {
    for (text, plants) in [
        ("extends = 'still'", "tendril"),
        ("extends = 'still'\nhost.model = 'm.glb'", "ivy morning-glory"),
        ("extends = 'still'\nhost.text = 'a'", "climbing-rose"),
        ("host.model = 'm.svg'\n[vines]", "climbing-rose"),
        ("host.model = 'm.glb'\nvines.count = 9", "tendril"),
        ("extends = 'still'\nvines.plant = ['Wisteria', 'ivy']", "wisteria ivy"),
    ] {
        assert_eq!(Scene::from_toml(text).unwrap().climbers().join(" "), plants, "{text}");
    }
}

#[test]
fn every_climber_of_a_mixture_has_its_share() {
    let names = [&CLIMBERS[..], &["tendril"]].concat();
    let world = world_with(
        &format!("host.model = 'm.glb'\nvines = {{ coverage = 0.8, plant = {names:?} }}"),
        &cube(),
    );
    for (species, name) in bed(&world).species.iter().zip(names) {
        let leaves: usize = species.specimens.iter().map(|specimen| specimen.leaves[0].len()).sum();
        assert!(leaves > 60, "{name}: {leaves}");
    }
}

#[test]
fn leaves_do_not_move_with_the_wood() {
    let [straight, winding] =
        ["vines.wobble = 0", "vines.wobble = 2"].map(|more| climbed(&cube(), "ivy", more));
    assert!(!strands(&straight).eq(strands(&winding)));
    let [straight, winding] = [leaves(&straight), leaves(&winding)];
    let kept = count_where(&straight, |leaf| winding.iter().any(|other| other.distance(leaf) < 1e-4));
    assert!(kept > straight.len() * 3 / 4, "{kept} of {}", straight.len());
}

#[test]
fn leaf_length_is_in_metres_and_small_leaves_cover_as_well() {
    for (size, length) in [(2.0, 0.05), (10.0, 0.3)] {
        let world = climbed(&cube(), "ivy", &format!("host.size = {size}\nvines.leaf_length = {length}"));
        let lengths = bed(&world)
            .stems()
            .flat_map(|(stem, own)| own.leaves[0].iter().map(|leaf| leaf.at.size * stem.scales.leaf));
        let mut lengths: Vec<_> = lengths.collect();
        lengths.sort_by(f32::total_cmp);
        assert!(
            (0.8..1.1).contains(&(lengths[lengths.len() / 2] / length)),
            "{}",
            lengths[lengths.len() / 2]
        );
    }
    let [large, small] = [0.1, 0.05]
        .map(|length| leaves(&climbed(&cube(), "ivy", &format!("vines.leaf_length = {length}"))).len());
    assert!((3.0..5.0).contains(&(small as f32 / large as f32)), "{small} {large}");
}

#[test]
fn too_many_leaves_and_a_plant_that_does_not_climb_are_refused() {
    for (more, cause) in [
        ("vines = { plant = 'ivy', leaf_length = 0.001 }", "the limit is 1000000"),
        (
            "vines = { coverage = 0, leaf_length = 0.001, strokes = [{ radius = 1, points = [[0, 1, 1]] }] }",
            "the limit is 1000000",
        ),
        ("vines.plant = 'rose'", "\"rose\" is not a climber"),
    ] {
        let scene = Scene::from_toml(&format!("host.model = 'm.glb'\n{more}")).unwrap();
        let message =
            rinpa_core::grow(scene, |_| Ok::<_, String>(Asset::Model(cube()))).err().unwrap().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn any_climber_bears_the_flower_that_the_scene_gives() {
    for plant in ["ivy", "morning-glory"] {
        let world = climbed(&cube(), plant, "vines.species = { base = 'dahlia', petals = 9 }");
        let file = &bed(&world).species[0].anatomy.file;
        assert!(
            file.flowers.len() == 1
                && file.flowers[0].whorls[0].form.petals == 9
                && flowers(&world).len() > 20,
            "{plant}"
        );
    }
}

/// The share of leaves that another's midrib or breadth passes through, once each is moved as `shift` says.
fn share_pierced(leaves: &[[Vec3; 4]], shift: impl Fn(usize) -> Vec3) -> f32 {
    let leaves: Vec<_> =
        leaves.iter().enumerate().map(|(index, points)| points.map(|point| point + shift(index))).collect();
    let pierces = |[from, to]: [Vec3; 2], [_, a, b, c]: [Vec3; 4]| {
        let volume = |p: Vec3, q: Vec3, r: Vec3, s: Vec3| (q - p).cross(r - p).dot(s - p) > 0.0;
        let sides = [volume(from, to, a, b), volume(from, to, b, c), volume(from, to, c, a)];
        volume(a, b, c, from) != volume(a, b, c, to) && sides[0] == sides[1] && sides[1] == sides[2]
    };
    let is_pierced = |leaf: &&[Vec3; 4]| {
        let mut others = leaves.iter().filter(|other| other != leaf && other[0].distance(leaf[0]) < 0.15);
        others.any(|other| pierces([other[0], other[1]], **leaf) || pierces([other[2], other[3]], **leaf))
    };
    leaves.iter().filter(is_pierced).count() as f32 / leaves.len() as f32
}

#[test]
fn leaves_pass_through_neither_the_host_nor_one_another() {
    let heap = loose(
        &[sides(block([0.0; 3], [1.0, 0.5, 0.6])), ball(block([0.3, 0.3, 0.0], [0.9, 1.0, 0.6]))].concat(),
    );
    for plant in CLIMBERS {
        let world = climbed(&heap, plant, "");
        let (triangles, leaves) =
            (triangles(&world), drawn_leaves(&world).into_iter().map(|leaf| leaf.1).collect::<Vec<_>>());
        let inside = count_where(leaves.as_flattened(), |point| is_inside(&triangles, point));
        assert!(200 * inside < 4 * leaves.len(), "{plant}: {inside} points of {} leaves", leaves.len());
        if plant == "ivy" {
            let jostled = |index: usize| {
                Vec3::from_slice(&rinpa_core::math::random::unit_bytes(rinpa_core::math::random::hash(
                    index as u32,
                ))) * 0.05
            };
            let [real, control] = [share_pierced(&leaves, |_| Vec3::ZERO), share_pierced(&leaves, jostled)];
            assert!(real < 0.04 && control > 3.0 * real, "{real} {control}");
        }
    }
}

#[test]
fn roses_flower_in_a_brands_colour() {
    let middle = |more| {
        let world = climbed(&cube(), "climbing-rose", &format!("vines.coverage = 0\n{more}"));
        bed(&world).species[0].petal_paint(&world.scene, &world.palette()).unwrap().colors[1].to_srgb8()
    };
    assert_eq!(
        [middle(""), middle("look.colors = ['#203020', '#40a0ff']")],
        [[0xe8, 0x74, 0x8c], [0x40, 0xa0, 0xff]]
    );
}

#[test]
fn a_clump_is_called_hidden_only_from_where_the_host_hides_it() {
    let world = climbed(&cube(), "ivy", "vines.leaf_length = 0.03");
    let (surface, mut hidden) = (&world.layers.host.as_ref().unwrap().surface, 0);
    for step in 0..20 {
        let angle = 0.7 * step as f32;
        let way = Vec3::new(angle.cos(), 0.06 * step as f32, angle.sin());
        for (pose, specimen, _) in
            crate::growth::vines::poses(&world).filter(|own| own.1.occlusion.hides_from(way))
        {
            let seen = specimen.leaves[0].iter().filter(|leaf| !surface.blocks(pose.position(&leaf.at), way));
            assert!(50 * seen.count() < specimen.leaves[0].len(), "{way}");
            hidden += specimen.leaves[0].len();
        }
    }
    assert!(hidden / 20 > leaves(&world).len() / 10, "{hidden}");
}
