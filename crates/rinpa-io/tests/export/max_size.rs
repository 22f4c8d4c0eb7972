//! A file that must be no larger than a size.

use glam::{DVec3, Vec2};
use rinpa_core::World;
use rinpa_core::math::random::hash;
use rinpa_core::model::Image;
use rinpa_io::export::{Detail, ExportError, Glb, Layer, Reduction};

use crate::export::file::{File, bounds, grow, grow_round, options, read};
use crate::export::textures::wearing;

const TREE_IN_GRASS: &str = "
props = [{ model = 'maple', height = 3 }]
meadow = { blades = 20000, width = 0.005, bounds = { min = [-2, -2], max = [2, 2] } }
";

pub fn smallest(world: &World) -> u64 {
    match Glb::new(world, &options(|options| options.max_size = Some(1))) {
        Err(ExportError::CannotFit { smallest, .. }) => smallest,
        _ => panic!("it fits in a byte"),
    }
}

#[test]
fn a_file_that_fits_already_gives_up_nothing() {
    let world = grow(TREE_IN_GRASS);
    let plain = File::of(&world, |_| ());
    let fitted = File::of(&world, |options| options.max_size = Some(plain.bytes.len() as u64));
    assert!(fitted.bytes == plain.bytes && fitted.reductions.is_empty());
}

#[test]
fn detail_goes_before_leaves_and_grass_which_keep_their_area() {
    let world = grow(TREE_IN_GRASS);
    let export = |size: Option<u64>| {
        File::of(&world, |options| (options.detail, options.max_size) = (Detail::Medium, size))
    };
    let (full, least) = (export(None), smallest(&world));
    let sizes = [full.bytes.len() as u64 * 6 / 10, least * 3 / 2];
    let [roomy, tight] = sizes.map(|size| export(Some(size)));
    assert!(roomy.bytes.len() as u64 <= sizes[0] && tight.bytes.len() as u64 <= sizes[1]);
    // It gives up no more than it must.
    assert!(tight.bytes.len() as u64 > sizes[1] * 8 / 10);
    assert!(tight.json["extensionsRequired"].is_null());

    assert!(matches!(roomy.reductions[..], [Reduction::Precision, Reduction::Detail(_), ..]));
    assert!(
        roomy.reductions.iter().all(|&reduction| reduction < Reduction::Leaves(0)),
        "{:?}",
        roomy.reductions
    );
    assert!(
        matches!(tight.reductions[..], [.., Reduction::Leaves(..40), Reduction::Grass(..40)]),
        "{:?}",
        tight.reductions
    );
    for material in ["stem leaves", "blades"] {
        let [(before, whole), (after, kept)] = [&full, &tight].map(|file| file.triangles_and_area(material));
        assert!(3 * after < before && (0.8..1.25).contains(&(kept / whole)), "{material}: {kept} of {whole}");
    }
}

#[test]
fn the_smallest_size_that_a_refusal_names_is_one_that_can_be_met() {
    let world = grow(TREE_IN_GRASS);
    for (compress, animate) in [(false, false), (true, true)] {
        let export = |size: u64| {
            Glb::new(
                &world,
                &options(|own| (own.compress, own.animate, own.max_size) = (compress, animate, Some(size))),
            )
        };
        let Err(ExportError::CannotFit { smallest, largest, .. }) = export(0) else {
            panic!("it fits in nothing")
        };
        assert!(matches!(largest, Layer::Meadow | Layer::Props));
        assert_eq!(export(smallest).unwrap().size(), smallest);
        assert!(export(smallest - 1).is_err());
    }
}

#[test]
fn a_hosts_texture_shrinks_and_keeps_its_picture() {
    let texel = |index: u32| [if index % 700 < 350 { 200 } else { 40 }, hash(index) as u8 / 4, 90, 255];
    let model = wearing(Image { width: 700, height: 300, rgba: (0..700 * 300).flat_map(texel).collect() });
    let world = grow_round(&model, "host = { model = 'a.obj', pale = 0 }");
    let size = smallest(&world);
    let file = File::of(&world, |options| options.max_size = Some(size));
    assert!(file.reductions.contains(&Reduction::Textures(256)), "{:?}", file.reductions);
    assert!(
        !file
            .reductions
            .iter()
            .any(|reduction| matches!(reduction, Reduction::ThinWood | Reduction::Leaves(_)))
    );
    let Image { width, height, rgba } = read("garden.glb", &file.bytes).images.remove(0);
    assert_eq!([width, height], [234, 100]);
    assert!(rgba[0].abs_diff(200) < 8 && rgba[rgba.len() - 4].abs_diff(40) < 8 && rgba[1].abs_diff(32) < 20);
}

#[test]
fn a_dense_host_is_simplified_and_keeps_its_shape() {
    const SIDE: u32 = 120;
    let dome = |at: Vec2| [at.x, 1.0 - 0.5 * at.length_squared(), at.y];
    let grid = rinpa_core::model::GridMesh::grid([SIDE; 2], |at| dome(Vec2::new(at.x, 2.0 * at.y - 1.0)));
    let model = rinpa_io::read_mesh(&grid.vertices, grid.indices.as_chunks().0).unwrap();
    let world = grow_round(&model, "host = { model = 'a.obj', up = 'y' }");
    let size = File::of(&world, |_| ()).bytes.len() as u64 / 3;
    let file = File::of(&world, |options| options.max_size = Some(size));
    assert!(file.reductions.contains(&Reduction::Simplified));
    let [least, most] = bounds(&file.points("host"));
    assert!(
        least.distance(DVec3::new(-1.0, 0.0, -1.0)) < 0.02 && most.distance(DVec3::ONE) < 0.02,
        "{least} {most}"
    );
}

#[test]
fn room_that_a_late_saving_leaves_buys_back_an_earlier_one() {
    let model = wearing(Image { width: 600, height: 2, rgba: [90, 90, 90, 255].repeat(1200) });
    let scene = "host.model = 'a.obj'\nflowers = { count = 80, species = [{ base = 'dahlia' }] }";
    let world = grow_round(&model, scene);
    let size = smallest(&world) * 3 / 2;
    let reductions = File::of(&world, |options| options.max_size = Some(size)).reductions;
    assert!(reductions.contains(&Reduction::Petals), "{reductions:?}");
    assert!(!reductions.contains(&Reduction::Textures(512)), "{reductions:?}");
}

#[test]
fn a_flower_that_becomes_a_card_is_pictured_on_it() {
    let world = grow("flowers = { count = 20, species = [{ base = 'plant.toml' }] }");
    let size = smallest(&world);
    let file = File::of(&world, |options| options.max_size = Some(size));
    assert!(file.reductions.contains(&Reduction::Petals));
    let picture = read("garden.glb", &file.bytes).images.pop().unwrap();
    let is_drawn = |radius: f32, degrees: u32| {
        let at = (0.5 + radius * Vec2::from_angle((degrees as f32).to_radians())) * picture.width as f32;
        picture.rgba[4 * (at.y as u32 * picture.width + at.x as u32) as usize + 3] > 127
    };
    // Near its edge, a circle round its middle crosses each of its eight petals.
    let crossed = |radius: f32| {
        (0..360).step_by(3).filter(|&at| is_drawn(radius, at) && !is_drawn(radius, at + 3)).count()
    };
    let counts = [0.38, 0.4, 0.42, 0.44, 0.46].map(crossed);
    assert!(counts.contains(&8) && is_drawn(0.15, 0), "{counts:?}");
}
