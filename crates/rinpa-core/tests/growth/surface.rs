use glam::Vec3;
use proptest::prelude::*;
use rinpa_core::host::surface::Surface;
use rinpa_core::math::random::{Purpose, Stream};

use super::seeded;
use super::shapes::{block, loose, sides};

fn point(random: &mut Stream, reach: f32) -> Vec3 {
    Vec3::from([(); 3].map(|()| random.signed(reach)))
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn the_tree_answers_as_its_triangles_do_one_by_one(seed: u32, count in 1..300usize) {
        let random = &mut Stream::new(seed, Purpose::Field, 0);
        let triangles: Vec<_> = (0..count).map(|_| {
            let middle = point(random, 1.0);
            [(); 3].map(|()| middle + point(random, 0.25))
        }).collect();
        let tree = Surface::new(&loose(&triangles));
        let each: Vec<_> = triangles.iter().map(|&triangle| Surface::new(&loose(&[triangle]))).collect();
        for index in 0..100 {
            let (from, gap) = (point(random, 1.3), random.between(0.0, 0.3));
            // Along an axis, the test of a box divides by zero.
            let way = if index < 30 { Vec3::AXES[index % 3] } else { point(random, 1.0) };
            prop_assert_eq!(tree.is_near(from, gap), each.iter().any(|one| one.is_near(from, gap)));
            prop_assert_eq!(tree.blocks(from, way), each.iter().any(|one| one.blocks(from, way)));
        }
    }

    #[test]
    fn distances_and_rays_round_a_box_are_the_known_ones(seed: u32) {
        let (random, block) = (&mut Stream::new(seed, Purpose::Field, 0), block([-1.0, 0.0, -0.5], [0.5, 0.7, 1.0]));
        let surface = Surface::new(&loose(&sides(block)));
        for _ in 0..50 {
            let (from, inside) = (point(random, 1.5), block.center() + point(random, 0.3));
            let depth = (from - block.min).min(block.max - from).min_element();
            let distance = block.distance_to(from).max(depth);
            prop_assert!(surface.is_near(from, distance + 1e-4) && !surface.is_near(from, distance - 1e-4));
            prop_assert!(surface.blocks(from, inside - from));
            prop_assert_eq!(surface.blocks(from, from - inside), depth > 0.0);
        }
    }
}

#[test]
fn slicing_long_thin_triangles_changes_no_answer() {
    let mut random = rinpa_core::math::random::Stream::new(1, rinpa_core::math::random::Purpose::Vine, 0);
    let mut point = || Vec3::new(random.unit(), random.unit(), random.unit());
    let slivers: Vec<_> =
        (0..60).map(|_| (point(), point(), point())).map(|(a, b, off)| [a, b, b + 0.02 * off]).collect();
    let whole = Surface::new(&loose(&slivers));
    let singles: Vec<_> = slivers.iter().map(|&sliver| Surface::new(&loose(&[sliver]))).collect();
    let mut hits = 0;
    for (from, to) in (0..400).map(|_| (point(), point())) {
        let distance = |surface: &Surface| surface.nearest(from, 9.0).unwrap().point.distance(from);
        assert_eq!(distance(&whole), singles.iter().map(distance).fold(9.0, f32::min));
        assert_eq!(whole.separates(from, to), singles.iter().any(|single| single.separates(from, to)));
        hits += u32::from(whole.separates(from, to));
    }
    assert!(hits > 20, "{hits}");
    for [a, b, c] in slivers {
        assert!((0..=50).all(|step| whole.is_near(a.lerp(b.midpoint(c), step as f32 / 50.0), 1e-4)));
    }
}

#[test]
fn a_ray_and_a_nearest_point_name_their_triangle_and_place_in_it() {
    let floor = [Vec3::ZERO, Vec3::X * 4.0, Vec3::Z * 2.0];
    let model = loose(&[floor.map(|corner| corner - Vec3::Y), floor, floor.map(|corner| corner + 9.0)]);
    let (surface, above) = (Surface::new(&model), Vec3::new(1.0, 3.0, 1.0));
    for contact in [surface.raycast(above, Vec3::NEG_Y * 0.1).unwrap(), surface.nearest(above, 5.0).unwrap()]
    {
        assert_eq!((contact.at.mesh(), contact.at.triangle), (0, 1));
        assert!(contact.at.barycentrics.abs_diff_eq([0.25, 0.5].into(), 1e-5));
        assert!(
            contact.point.distance(above.with_y(0.0))
                + contact.point.distance(contact.at.position_on(&model))
                < 1e-5
        );
    }
    assert_eq!(surface.raycast(above, Vec3::Y), None);
}

#[test]
fn vines_remember_where_on_the_host_they_hold() {
    let world = super::world("host = {}\nvines.count = 40");
    let (host, vines) = (world.layers.host.unwrap(), world.layers.vines.unwrap());
    let mut gaps: Vec<f32> = (vines.wild.vines.iter().flat_map(|vine| &vine.trees[0]))
        .flat_map(|strand| &strand.knots[strand.hitch..])
        .map(|knot| knot.position.distance(knot.attachment.position_on(&host.model)))
        .collect();
    gaps.sort_by(f32::total_cmp);
    assert!(gaps.len() > 200 && gaps[gaps.len() / 2] < 0.04, "{}", gaps[gaps.len() / 2]);
}
