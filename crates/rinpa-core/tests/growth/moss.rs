//! Where moss lies, and how it spreads.

use glam::Vec3;
use rinpa_core::moss::Moss;

use crate::growth::shapes::{block, loose, sides};
use crate::growth::world_with;

/// A step 1 m high before a block 2 m high, which meet at z = 0. With `is_turned`, their faces are wound inwards.
fn grown(coverage: f32, is_turned: bool) -> Moss {
    let mut triangles =
        [sides(block([-1.0, 0.0, -1.0], [1.0, 2.0, 0.0])), sides(block([-1.0, 0.0, 0.0], [1.0, 1.0, 1.0]))]
            .concat();
    triangles.iter_mut().filter(|_| is_turned).for_each(|corners| corners.swap(0, 1));
    let world = world_with(&format!("host.model = 'm.glb'\nmoss.coverage = {coverage}"), &loose(&triangles));
    Moss::clone(world.layers.moss.as_ref().unwrap())
}

/// In square metres.
fn area(moss: &Moss, growth: f32, is_there: impl Fn(Vec3) -> bool) -> f32 {
    let own = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|corner| moss.vertices[corner as usize]);
        let is_grown = (a.lushness + b.lushness + c.lushness) / 3.0 > Moss::level(growth);
        (b.position - a.position).cross(c.position - a.position).length() / 2.0
            * f32::from(is_grown && is_there((a.position + b.position + c.position) / 3.0))
    };
    moss.triangles.iter().map(own).sum()
}

#[test]
fn it_lies_on_tops_and_in_creases_and_not_on_open_walls() {
    for is_turned in [false, true] {
        let moss = grown(1.0, is_turned);
        assert!(area(&moss, 1.0, |point| point.y > 1.999) > 1.8);
        assert!(area(&moss, 1.0, |point| point.z.abs() < 1e-3 && (1.0..1.05).contains(&point.y)) > 0.03);
        assert_eq!(
            area(&moss, 1.0, |point| (0.3..0.8).contains(&point.y) || (1.2..1.8).contains(&point.y)),
            0.0
        );
        let mut on_top = moss.vertices.iter().filter(|vertex| vertex.position.y > 1.999);
        assert!(on_top.all(|vertex| moss.raised(vertex, 1.0).y > 2.0));
    }
}

#[test]
fn it_spreads_with_coverage_and_with_growth() {
    let [none, some, more] = [0.0, 0.2, 0.6].map(|coverage| area(&grown(coverage, false), 1.0, |_| true));
    assert!(none == 0.0 && some > 0.3 && more > 2.0 * some, "{some} {more}");
    let moss = grown(0.6, false);
    let areas = [0.0, 0.5, 0.75, 1.0].map(|growth| area(&moss, growth, |_| true));
    assert!(areas[0] == 0.0 && areas.array_windows().all(|[less, more]| less < more), "{areas:?}");
}
