//! What has grown on a host rides it as it plays.

use glam::{Mat3, Vec3};
use rinpa_core::World;
use rinpa_core::model::{Clip, Model, Pose, SkinVertex};

use super::shapes::{block, parts, sides};
use super::world_with;

/// Two legs a hand apart. In a second, the right one turns a quarter about the z axis and rises.
fn striding() -> Model {
    let leg = |x: f32| sides(block([x, 0.0, 0.0], [x + 0.3, 1.0, 0.3]));
    let (mut model, mut clip) = (parts(&[("left", leg(-0.35)), ("right", leg(0.05))]), Clip::default());
    for (joint, mesh) in (0..).zip(&mut model.meshes) {
        for &position in &mesh.positions {
            mesh.clip_vertices.push(clip.vertices.len() as u32);
            let weights = [1.0, 0.0, 0.0, 0.0];
            clip.vertices.push(SkinVertex { position, joints: [joint; 4], weights, offsets: [0, 0] });
        }
    }
    let joint = |share: f32| {
        let turn = Mat3::from_rotation_z(-std::f32::consts::FRAC_PI_2 * share);
        [turn.x_axis, turn.y_axis, turn.z_axis, Vec3::new(share, share, 0.0)]
    };
    let pose = |step| Pose { joints: vec![joint(0.0), joint(step as f32 / 60.0)], weights: Vec::new() };
    (clip.duration, clip.poses) = (1.0, (0..=60).map(pose).collect());
    Model { clip: Some(Ok(clip)), ..model }
}

fn playing(more: &str) -> World {
    let scene = "host = { model = 'legs.glb', size = 1, up = 'y', play = true }
        vines = { plant = 'ivy', coverage = 0.9, hang = 0 }
        moss.coverage = 0.7";
    world_with(&format!("{more}\n{scene}"), &striding())
}

/// How far each leaf's foot and each vertex of moss is from the host.
fn gaps(world: &World) -> [Vec<f32>; 2] {
    let (host, bed) = (world.layers.host.as_ref().unwrap(), &world.layers.vines.as_ref().unwrap().bed);
    let gap = |point: Vec3| host.surface.nearest(point, 9.0).unwrap().point.distance(point);
    let mut leaves = Vec::new();
    for plant in &bed.plants {
        for stem in &plant.sites {
            let own = bed.species[plant.species].specimens[stem.specimen].leaves.iter().flatten();
            leaves.extend(own.map(|leaf| gap(stem.root + leaf.at.position * stem.scales.spread)));
        }
    }
    [leaves, world.layers.moss.as_ref().unwrap().vertices.iter().map(|vertex| gap(vertex.position)).collect()]
}

#[test]
fn leaves_and_moss_keep_their_distance_from_the_limb_that_they_grew_on() {
    let world = playing("");
    let [start, later] = [0.0, 0.7].map(|time| world.frozen_at(time));
    let tops = [&start, &later].map(|world| world.layers.host.as_ref().unwrap().bounds.max.y);
    assert!(tops[1] > tops[0] + 0.1, "{tops:?}");
    for (start, later) in gaps(&start).iter().zip(gaps(&later)) {
        assert!(start.len() > 200 && start.len() == later.len(), "{} {}", start.len(), later.len());
        // One that lay nearer to the other leg than to its own is left farther from both.
        let slid = start.iter().zip(&later).filter(|(a, b)| (*a - *b).abs() > 0.01).count();
        assert!(20 * slid < start.len(), "{slid} of {}", start.len());
    }
}

#[test]
fn no_stem_is_stretched_between_limbs() {
    let longest = |world: World| {
        let bed = &world.layers.vines.as_ref().unwrap().bed;
        let segments =
            bed.species.iter().flat_map(|species| &species.specimens).flat_map(|own| &own.segments);
        segments
            .map(|segment| segment.ends[0].position.distance(segment.ends[1].position))
            .fold(0.0, f32::max)
    };
    let world = playing("");
    let [start, later] = [0.0, 0.9].map(|time| longest(world.frozen_at(time)));
    assert!(start > 0.0 && later < 1.5 * start, "{start} {later}");
}

#[test]
fn a_loop_plays_the_clip_a_whole_number_of_times() {
    let world = playing("period = 2.6");
    let host = world.layers.host.as_ref().unwrap();
    let lift = |time| {
        host.members[0]
            .pose_at(world.scene.hosts().next().unwrap(), world.layers.looping, time)
            .unwrap()
            .joints[1][3]
    };
    assert!(lift(0.3).distance(lift(0.3 + 2.6 / 3.0)) < 1e-3 && lift(0.3).distance(lift(0.6)) > 0.2);
}
