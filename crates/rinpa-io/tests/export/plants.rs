//! Plants, wherever a scene may put them.

use glam::{DVec3, Vec3, Vec3Swizzles};
use rinpa_core::plant::plant_names;
use rinpa_io::export::Layer;

use crate::export::file::{File, bounds, grow, read};

fn plants(scene: &str) -> File {
    File::of(&grow(scene), |options| options.layers = vec![Layer::Flowers, Layer::Props])
}

#[test]
fn every_built_in_plant_is_saved_at_about_its_height() {
    for name in plant_names() {
        let file = plants(&format!("wind.mode = 'off'\nprops = [{{ model = '{name}', height = 2 }}]"));
        let [least, most] = bounds(&file.points(name));
        assert!(least.y > -0.01 && (1.7..2.3).contains(&most.y), "{name}: {least}, {most}");
    }
}

#[test]
fn a_field_has_a_node_for_each_organ_and_for_the_heads_of_each_species() {
    let file =
        plants("flowers = { count = 12, species = [{ base = 'plant.toml' }, { base = 'plant.toml' }] }");
    let names: Vec<_> = file.children(file.under("flowers")[0].0).map(|node| &node["name"]).collect();
    assert_eq!(names, ["stems", "stem leaves", "heads 1", "heads 2"]);
    assert!(read("garden.glb", &file.bytes).triangle_count() > 100);
}

#[test]
fn a_stem_is_one_tube_that_faces_outwards() {
    let file = plants("wind.mode = 'off'\nprops = [{ model = 'plant.toml', height = 2 }]");
    let (stem, _) = file.primitives("plant")[0];
    let [points, normals] = ["POSITION", "NORMAL"].map(|name| file.values::<3>(&stem["attributes"][name]));
    let corners: Vec<_> = file.indices(file.accessor(&stem["indices"])).collect();
    // With shared rings and no seam, only the rings at its two ends add to one vertex for two triangles.
    assert!(
        points.len() > 12 && points.len() <= corners.len() / 6 + 12,
        "{} {}",
        points.len(),
        corners.len()
    );
    for triangle in corners.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|index| Vec3::from(points[index]));
        assert!((b - a).cross(c - a).dot(normals[triangle[0]].into()) > 0.0);
    }
}

#[test]
fn petals_lie_under_a_plant_that_stands_alone() {
    let file = plants("props = [{ model = 'plant.toml', height = 2 }]");
    let model = read("garden.glb", &file.bytes);
    let fallen =
        file.json["materials"].as_array().unwrap().iter().position(|material| material["name"] == "fallen");
    let fallen = file.primitives("plant").iter().position(|(own, _)| own["material"] == fallen.unwrap());
    let fallen: Vec<_> =
        model.meshes[fallen.unwrap()].positions.iter().map(|at| model.origin + at.as_dvec3()).collect();
    assert!(fallen.iter().filter(|point| point.y < 0.1).count() > fallen.len() / 4);
    assert!(fallen.iter().any(|point| point.y > 0.3));
}

#[test]
fn a_scatter_that_shares_meshes_keeps_its_lean() {
    let file =
        plants("props = [{ model = 'plant.toml', count = 20, scatter = [2, 9], height = 2, lean = [1, 0] }]");
    for (primitive, matrix) in file.primitives("plant") {
        let accessor =
            &file.json["accessors"][primitive["attributes"]["POSITION"].as_u64().unwrap() as usize];
        let [least, most] =
            ["min", "max"].map(|end| serde_json::from_value::<DVec3>(accessor[end].clone()).unwrap());
        let middle = matrix.transform_vector3(least + most).xz();
        assert!(middle.x > middle.y.abs(), "{middle}");
    }
}

#[test]
fn wild_flowers_and_the_plants_of_a_ponds_margin_are_props() {
    let file = plants(
        "meadow = { blades = 2000, size = 16, flowers = [{ plant = 'plant.toml', count = 30 }] }
         pond = { size = [4, 4], reeds = 0.3, irises = 0.3 }",
    );
    for name in ["wild flowers", "reeds", "irises"] {
        assert!(file.under(name).len() > 1 && !file.points(name).is_empty(), "{name}");
    }
}
