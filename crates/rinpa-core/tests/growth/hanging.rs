//! Shoots that leave the host.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rinpa_core::World;
use rinpa_core::model::Model;
use rinpa_core::plant::Pose;
use rinpa_core::vines::{Knot, Shoot};

use crate::growth::shapes::{block, loose, sides};
use crate::growth::vines::{climbed, is_inside, poses, strands, triangles};

/// Two posts under a beam, whose underside is 1.6 m up.
fn gate() -> Model {
    let posts = [-0.9, 0.7].map(|x| sides(block([x, 0.0, -0.1], [x + 0.2, 1.6, 0.1])));
    loose(&[&posts[0][..], &posts[1], &sides(block([-1.0, 1.6, -0.2], [1.0, 1.9, 0.2]))].concat())
}

fn shoots(world: &World, kind: Shoot) -> Vec<&[Knot]> {
    strands(world).filter(|strand| strand.shoot == kind).map(|strand| &strand.knots[strand.hitch..]).collect()
}

#[test]
fn hang_sets_how_much_hangs_from_any_climber() {
    for plant in ["ivy", "tendril"] {
        let [none, some, all] = [0.0, 0.4, 1.0].map(|hang| {
            let world = climbed(&gate(), plant, &format!("vines.coverage = 0.8\nvines.hang = {hang}"));
            shoots(&world, Shoot::Hanging)
                .iter()
                .map(|knots| knots[0].position.y - knots[knots.len() - 1].position.y)
                .sum::<f32>()
        });
        assert!(none == 0.0 && some > 3.0 && all > 2.0 * some, "{plant}: {some} {all}");
    }
}

#[test]
fn they_hang_plumb_and_clear_from_a_hold_on_the_host() {
    let world = climbed(&gate(), "ivy", "vines.coverage = 1\nvines.hang = 1");
    let (triangles, surface, hanging) =
        (triangles(&world), &world.layers.host.as_ref().unwrap().surface, shoots(&world, Shoot::Hanging));
    let mut long = 0;
    for knots in &hanging {
        assert!(surface.is_near(knots[0].position, 0.04) && knots[0].give == 0.0);
        assert!(knots.iter().all(|knot| knot.position.y > 0.0 && !is_inside(&triangles, knot.position)));
        let lower = knots[knots.len() - 1].position - knots[knots.len() / 2].position;
        long += usize::from(lower.length() > 0.2);
        assert!(lower.length() < 0.2 || lower.xz().length() < -0.25 * lower.y, "{lower}");
    }
    assert!(long > 15, "{long} of {}", hanging.len());
    let swags = shoots(&world, Shoot::Swag);
    assert!(!swags.is_empty());
    for knots in swags {
        let [start, middle, end] = [0, knots.len() / 2, knots.len() - 1].map(|knot| knots[knot].position);
        assert!(surface.is_near(end, 0.06) && middle.y < start.midpoint(end).y - 0.15 * start.distance(end));
    }
}

#[test]
fn runners_lie_on_the_ground_and_canes_stand_off() {
    let world = climbed(&gate(), "ivy", "vines.coverage = 1\nground = { relief = 1, hill_size = 6 }");
    let runners = shoots(&world, Shoot::Runner);
    assert!(runners.len() > 4);
    for tip in runners.iter().map(|knots| knots[knots.len() - 1].position) {
        assert!((0.0..0.03).contains(&(tip.y - world.ground_height(tip.xz().as_dvec2()))), "{tip}");
    }
    let world = climbed(&gate(), "climbing-rose", "");
    let (surface, canes) = (&world.layers.host.as_ref().unwrap().surface, shoots(&world, Shoot::Cane));
    assert!(canes.iter().filter(|knots| !surface.is_near(knots[knots.len() / 2].position, 0.06)).count() > 4);
}

#[test]
fn racemes_hang_plumb_and_the_wind_swings_them_but_not_the_trunk() {
    let (world, mut racemes) = (climbed(&gate(), "wisteria", ""), 0);
    for (still, specimen, _) in poses(&world) {
        let blown = Pose { push: Vec2::X, ..still };
        for segment in &specimen.segments {
            let [rest, moved] = [still, blown].map(|pose| pose.bark(segment, Vec2::X, 1.0)[0]);
            if segment.ends[0].radius * still.stem.scales.girth > 0.015 {
                assert!(rest.distance(moved) < 1e-6);
            }
            // The last piece of a raceme's own stem.
            if segment.paint == 1
                && segment.first_ink == 1.0
                && (segment.ends[1].radius - 0.4 * 0.0016).abs() < 1e-6
            {
                let is_plumb = segment.ends[1].tangent.normalize().dot(Vec3::NEG_Y) > 0.97;
                racemes += usize::from(is_plumb && moved.x > rest.x + 0.005);
            }
        }
    }
    assert!(racemes > 20, "{racemes}");
}
