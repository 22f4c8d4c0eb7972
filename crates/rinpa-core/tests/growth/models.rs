use glam::{DVec2, Vec3, Vec3Swizzles, Vec4};
use rinpa_core::model::{Material, Mesh, Model, WindWeights};
use rinpa_core::plant::Listing;

use super::{world, world_with};

fn model(triangles: &[[[f32; 3]; 3]], color: Option<Vec4>) -> Model {
    let positions: Vec<Vec3> = triangles.as_flattened().iter().map(|&corner| corner.into()).collect();
    let mesh = Mesh {
        normals: vec![Vec3::Z; positions.len()],
        colors: color.map_or(Vec::new(), |color| vec![color; positions.len()]),
        triangles: (0..triangles.len() as u32)
            .map(|index| [0, 1, 2].map(|corner| 3 * index + corner))
            .collect(),
        positions,
        ..Mesh::default()
    };
    Model { meshes: vec![mesh], materials: vec![Material::default()], ..Model::default() }
}

/// 40 wide and 20 tall, with its foot at (100, 5, 7).
const SAIL: [[[f32; 3]; 3]; 1] = [[[100.0, 5.0, 7.0], [140.0, 15.0, 7.0], [100.0, 25.0, 7.0]]];

#[test]
fn a_host_is_scaled_turned_and_stood_on_the_ground() {
    let host = world_with("host = { model = 'a.glb', size = 4, rotation = 90 }", &model(&SAIL, None))
        .layers
        .host
        .unwrap();
    assert_eq!(host.members[0].file_extent, Vec3::new(40.0, 20.0, 0.0));
    let expected = [Vec3::new(0.0, 0.0, 2.0), Vec3::new(0.0, 1.0, -2.0), Vec3::new(0.0, 2.0, 2.0)];
    assert!(host.model.meshes[0].positions.iter().zip(expected).all(|(got, want)| got.distance(want) < 1e-4));
    assert!(host.model.meshes[0].normals[0].distance(Vec3::X) < 1e-5);
}

#[test]
fn grass_does_not_grow_through_a_low_roof() {
    let roof = model(&[[[-1.0, 0.0, -1.0], [1.0, 0.0, -1.0], [0.0, 0.0, 1.0]]], None);
    let world = world_with(
        "host = { model = 'a.glb', size = 4, sink = -0.2 }\nmeadow = { size = 16, blades = 50_000, strays = 0.05 }",
        &roof,
    );
    let (meadow, wind) = (world.layers.meadow.as_ref().unwrap(), world.wind.at(0.0));
    let (mut under, mut clear) = (0f32, 0f32);
    for block in meadow.layout.blocks(DVec2::ZERO) {
        for blade in (0..block.blades).map(|index| meadow.blade(&block, index, &world.layers.ground, &wind)) {
            let is_under = blade.root.z > -1.95 && blade.root.x.abs() < (1.9 - blade.root.z) / 2.0;
            let tallest = if is_under { &mut under } else { &mut clear };
            *tallest = tallest.max(blade.height);
        }
    }
    assert!((0.15..0.205).contains(&under) && clear > 1.0, "{under}, {clear}");
}

#[test]
fn masks_come_from_the_named_channels_or_from_height() {
    let weights = |masks: &str, color| {
        let world =
            world_with(&format!("[[props]]\nmodel = 'a.glb'\nmasks = {{ {masks} }}"), &model(&SAIL, color));
        assert_eq!(
            world.layers.props[0].model.meshes[0].wind[0].bend
                + world.layers.props[0].model.meshes[0].wind[0].flutter,
            0.0,
            "the foot is pinned"
        );
        let WindWeights { bend, flutter, phase } = world.layers.props[0].model.meshes[0].wind[1];
        ([bend, flutter, phase], world.layers.props[0].model.meshes[0].colors.first() == color.as_ref())
    };
    let color = Some(Vec4::new(0.125, 0.5, 0.75, 1.0));
    assert_eq!(weights("", color), ([0.125, 0.5, 0.75], false));
    assert_eq!(weights("bend = 'b', flutter = 'r', phase = 'g'", color), ([0.75, 0.125, 0.5], false));
    assert_eq!(weights("bend = 'height', flutter = 'none', phase = 'none'", color), ([0.25, 0.0, 0.0], true));
    assert_eq!(weights("", None).0, [0.25, 0.0, 0.0]);
}

#[test]
fn scattered_props_stand_on_the_ground_in_their_ring_and_clear_of_the_host() {
    let scatter = "count = 300, position = [2, 0], scatter = [1, 20]";
    let scene = format!(
        "ground.relief = 3\nhost = {{ model = 'shrub', size = 6 }}
        props = [{{ model = 'a.glb', {scatter} }}, {{ model = 'shrub', {scatter} }}]"
    );
    let world = world_with(&scene, &model(&SAIL, None));
    let models: Vec<_> = world.layers.props[0].sites.iter().map(|site| site.position).collect();
    for feet in [models, crate::plant::feet(&world, Listing::Prop(1))] {
        assert_eq!(feet.len(), 300);
        for foot in feet {
            assert!((0.999..=20.001).contains(&foot.xz().distance(DVec2::X * 2.0)));
            assert!(foot.xz().length() as f32 > world.layers.host.as_ref().unwrap().radius());
            assert!((foot.y as f32 - world.ground_height(foot.xz())).abs() < 1e-5);
        }
    }
}

#[test]
fn a_model_stays_in_its_reach_in_any_wind() {
    for seed in 0..12 {
        let scene = format!(
            "seed = {seed}\nwind.strength = 2
            props = [{{ model = 'a.glb', height = 4, rotation = 40, bend = 1 }}, {{ model = 'a.glb', height = 1, flutter = 1 }}]"
        );
        let world = world_with(&scene, &model(&SAIL, Some(Vec4::ONE)));
        assert_eq!(world.layers.props.len(), 2);
        for prop in world.layers.props.iter() {
            let (site, wind, mesh) = (&prop.sites[0], world.wind.at(seed.into()), &prop.model.meshes[0]);
            let reach = prop.reach(site, world.wind.max_push());
            for (&vertex, &weights) in mesh.positions.iter().zip(&mesh.wind) {
                let swayed = (prop.swayed(site, vertex, weights, &wind) - site.position).as_vec3();
                assert!(reach.distance_to(swayed) < 1e-4);
            }
        }
    }
}

#[test]
fn a_seed_grows_one_world_and_another_seed_another() {
    let grow = |seed: u32| world(&format!("extends = 'meadow'\nseed = {seed}"));
    let [one, again, other] = [3, 3, 4].map(grow);
    assert!(one == again);
    assert!(one.layers.planted != other.layers.planted && one.layers.meadow != other.layers.meadow);
}

#[test]
fn shading_flows_over_gentle_folds_and_not_over_sharp_ones() {
    let normal_at_fold = |degrees: f32, smooth: f32| {
        let mut sheet = model(
            &[[[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]], [[0.0; 3], [0.0, 1.0, 0.0], [-1.0, 0.0, 0.0]]],
            None,
        );
        sheet.meshes[0].normals[3..].fill(Vec3::Z.rotate_y(degrees.to_radians()));
        let host = world_with(&format!("host = {{ model = 'a.glb', smooth = {smooth} }}"), &sheet)
            .layers
            .host
            .unwrap();
        host.model.meshes[0].normals[0].x.asin().to_degrees().round()
    };
    assert_eq!(
        [normal_at_fold(30.0, 45.0), normal_at_fold(60.0, 45.0), normal_at_fold(30.0, 0.0)],
        [15.0, 0.0, 0.0]
    );
}

#[test]
fn the_named_axis_of_a_host_points_up() {
    let axes = [
        ("x", Vec3::X),
        ("y", Vec3::Y),
        ("z", Vec3::Z),
        ("-x", Vec3::NEG_X),
        ("-y", Vec3::NEG_Y),
        ("-z", Vec3::NEG_Z),
    ];
    for (name, axis) in axes {
        let spike = model(&[[[0.0; 3], [0.1; 3], axis.into()]], None);
        let host = world_with(&format!("host = {{ model = 'a.stl', up = '{name}', rotation = 30 }}"), &spike)
            .layers
            .host
            .unwrap();
        let positions = &host.model.meshes[0].positions;
        assert!((positions[2] - positions[0]).normalize().distance(Vec3::Y) < 1e-5, "{name}");
    }
}

#[test]
fn the_astronaut_is_closed_faces_outwards_and_rests_on_his_pack_hand_and_boots() {
    let host = world("host.model = 'astronaut'").layers.host.unwrap();
    for mesh in &host.model.meshes {
        let edges = mesh.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
        let edges: std::collections::HashSet<_> = edges.collect();
        assert!(edges.iter().all(|&(from, to)| edges.contains(&(to, from))), "{} is open", mesh.name);
        assert!(
            mesh.corners().map(|[a, b, c]| a.cross(b).dot(c)).sum::<f32>() > 0.0,
            "{} is inside out",
            mesh.name
        );
        assert!(mesh.normals.iter().all(|normal| normal.is_normalized()), "{}", mesh.name);
    }
    for part in ["pack", "left arm glove", "left leg boot", "right leg boot"] {
        let positions =
            host.model.meshes.iter().filter(|mesh| mesh.name == part).flat_map(|mesh| &mesh.positions);
        let lowest = positions.map(|position| position.y).fold(f32::INFINITY, f32::min);
        assert!(lowest < 0.04, "{part} is {lowest} up");
    }
}
