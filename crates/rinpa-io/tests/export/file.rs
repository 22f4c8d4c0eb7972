//! Small gardens, and a reader of exports that shares no code with the writer.

use std::convert::Infallible;

use glam::{DMat4, DQuat, DVec3, Vec3};
use rinpa_core::model::Model;
use rinpa_core::scene::Scene;
use rinpa_core::{Asset, Request, World};
use rinpa_io::export::{Detail, ExportOptions, Glb, Reduction};
use serde_json::Value;

/// Has every layer, and `box.obj` as its host.
pub const GARDEN: &str = "
host = { model = 'box.obj', size = 1 }
vines.plant = 'ivy'
moss = {}
flowers.count = 12
meadow = { blades = 20000, size = 16 }
pond = { position = [3, 0], size = [3, 3], koi = 2, pads = 4, lotuses = 1 }
props = [{ model = 'shrub', position = [-3, 0] }, { model = 'shrub', count = 3, scatter = [6, 8] }]
";

/// A stem with leaves, and one flower whose petals fall.
pub const PLANT: &str = "
axis = [{ name = 'stem', length = 0.5, radius = 0.004 }]
leaf = [{ on = 'stem', count = 3, at = [0.3, 0.75], length = 0.1, veins = 0 }]
flower = [{ on = 'stem', size = 0.1, open = 1, falls = 40, whorl = [{ petals = 8, divergence = 45 }] }]
";

pub fn block(least: DVec3, most: DVec3) -> Model {
    let corner = |index: u32| {
        let DVec3 { x, y, z } = DVec3::select([1, 2, 4].map(|bit| index & bit > 0).into(), most, least);
        format!("v {x} {y} {z}\n")
    };
    let faces = "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n";
    read("box.obj", ((0..8).map(corner).collect::<String>() + faces).as_bytes())
}

pub fn read(name: &str, bytes: &[u8]) -> Model {
    let loaded = rinpa_io::read_model(name, bytes, &Default::default(), &mut |_| unreachable!()).unwrap();
    assert_eq!(loaded.warnings, [""; 0]);
    loaded.model
}

/// Every file that the scene names is `model`, or [`PLANT`] if it is a plant's.
pub fn grow_round(model: &Model, scene: &str) -> World {
    let answer = |request: &Request| match request {
        Request::Plant(_) => Ok::<_, Infallible>(Asset::Text(PLANT.into())),
        _ => Ok(Asset::Model(model.clone())),
    };
    rinpa_core::grow(Scene::from_toml(scene).unwrap(), answer).unwrap()
}

/// Round a cube that stands just where its file has it.
pub fn grow(scene: &str) -> World {
    grow_round(&block(DVec3::new(-0.5, 0.0, -0.5), DVec3::new(0.5, 1.0, 0.5)), scene)
}

pub fn options(change: impl FnOnce(&mut ExportOptions)) -> ExportOptions {
    let mut options = ExportOptions::default();
    (options.detail, options.radius) = (Detail::Lowest, 2.0);
    change(&mut options);
    options
}

pub fn bounds(points: &[DVec3]) -> [DVec3; 2] {
    [DVec3::min, DVec3::max].map(|pick| points.iter().copied().reduce(pick).unwrap())
}

pub struct File {
    pub bytes: Vec<u8>,
    pub json: Value,
    pub reductions: Vec<Reduction>,
    buffer_start: usize,
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

impl File {
    pub fn of(world: &World, change: impl FnOnce(&mut ExportOptions)) -> Self {
        let (glb, mut bytes) = (Glb::new(world, &options(change)).unwrap(), Vec::new());
        glb.write(&mut bytes).unwrap();
        assert_eq!(glb.size(), bytes.len() as u64);
        let text_end = 20 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
        Self {
            json: serde_json::from_slice(&bytes[20..text_end]).unwrap(),
            bytes,
            reductions: glb.reductions().into(),
            buffer_start: text_end + 8,
        }
    }

    pub fn root(&self) -> &Value {
        let [root] = &self.json["scenes"][0]["nodes"].as_array().unwrap()[..] else { panic!("not one root") };
        &self.json["nodes"][number(root)]
    }

    pub fn children<'a>(&'a self, node: &'a Value) -> impl Iterator<Item = &'a Value> {
        items(&node["children"]).map(|child| &self.json["nodes"][number(child)])
    }

    pub fn layers(&self) -> Vec<&str> {
        self.children(self.root()).map(|node| node["name"].as_str().unwrap()).collect()
    }

    /// Every node with a name or under one that has it, and what takes its points to the file's.
    pub fn under(&self, name: &str) -> Vec<(&Value, DMat4)> {
        let (mut found, mut waiting) = (Vec::new(), vec![(self.root(), DMat4::IDENTITY, false)]);
        while let Some((node, parent, is_under)) = waiting.pop() {
            let vector = |key: &str| serde_json::from_value::<DVec3>(node[key].clone());
            let rotation = serde_json::from_value(node["rotation"].clone()).unwrap_or(DQuat::IDENTITY);
            let (scale, shift) =
                (vector("scale").unwrap_or(DVec3::ONE), vector("translation").unwrap_or_default());
            let matrix = parent * DMat4::from_scale_rotation_translation(scale, rotation, shift);
            let is_under = is_under || node["name"] == name;
            found.extend(is_under.then_some((node, matrix)));
            waiting.extend(self.children(node).map(|child| (child, matrix, is_under)));
        }
        found
    }

    pub fn primitives(&self, name: &str) -> Vec<(&Value, DMat4)> {
        let with_mesh = self.under(name).into_iter().filter(|(node, _)| node["mesh"].is_number());
        let primitives = with_mesh.flat_map(|(node, matrix)| {
            items(&self.json["meshes"][number(&node["mesh"])]["primitives"]).map(move |own| (own, matrix))
        });
        primitives.collect()
    }

    /// The bytes of an accessor or an image.
    pub fn view(&self, user: &Value) -> &[u8] {
        self.stored(&self.json["bufferViews"][number(&user["bufferView"])])
    }

    pub fn stored(&self, view: &Value) -> &[u8] {
        &self.bytes[self.buffer_start + number(&view["byteOffset"])..][..number(&view["byteLength"])]
    }

    pub fn accessor(&self, index: &Value) -> &Value {
        &self.json["accessors"][number(index)]
    }

    pub fn attribute(&self, primitive: &Value, name: &str) -> &[u8] {
        self.view(self.accessor(&primitive["attributes"][name]))
    }

    /// The floats of an accessor, which may be sparse.
    pub fn values<const N: usize>(&self, index: &Value) -> Vec<[f32; N]> {
        let floats = |user: &Value| -> Vec<[f32; N]> {
            let floats: Vec<_> =
                self.view(user).as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
            floats.as_chunks().0.into()
        };
        let (accessor, sparse) = (self.accessor(index), &self.accessor(index)["sparse"]);
        if sparse.is_null() {
            return floats(accessor);
        }
        let mut values = vec![[0.0; N]; number(&accessor["count"])];
        self.indices(&sparse["indices"])
            .zip(floats(&sparse["values"]))
            .for_each(|(at, value)| values[at] = value);
        values
    }

    pub fn indices(&self, user: &Value) -> impl Iterator<Item = usize> {
        let indices = self.view(user).chunks(if user["componentType"] == 5123 { 2 } else { 4 });
        indices.map(|bytes| bytes.iter().rev().fold(0, |index, &byte| 256 * index + usize::from(byte)))
    }

    /// Of every primitive whose material has a name.
    pub fn triangles_and_area(&self, material: &str) -> (usize, f32) {
        let (mut triangles, mut area) = (0, 0.0);
        for (primitive, _) in self.primitives("garden") {
            if self.json["materials"][number(&primitive["material"])]["name"] == material {
                let points = self.values::<3>(&primitive["attributes"]["POSITION"]);
                let corners =
                    self.indices(self.accessor(&primitive["indices"])).map(|at| Vec3::from(points[at]));
                for [a, b, c] in corners.collect::<Vec<_>>().as_chunks().0 {
                    (triangles, area) = (triangles + 1, area + (b - a).cross(c - a).length() / 2.0);
                }
            }
        }
        (triangles, area)
    }

    /// An attribute of all the vertices under a node.
    pub fn floats<const N: usize>(&self, node: &str, name: &str) -> Vec<[f32; N]> {
        let bytes = self.primitives(node).into_iter().map(|(primitive, _)| self.attribute(primitive, name));
        let floats: Vec<_> =
            bytes.flat_map(|bytes| bytes.as_chunks().0).copied().map(f32::from_le_bytes).collect();
        floats.as_chunks().0.into()
    }

    /// All the vertices under a node, in the file's space.
    pub fn points(&self, node: &str) -> Vec<DVec3> {
        let matrices = self.primitives(node).into_iter().flat_map(|(primitive, matrix)| {
            std::iter::repeat_n(matrix, self.attribute(primitive, "POSITION").len() / 12)
        });
        let own = self.floats::<3>(node, "POSITION").into_iter().map(|point| point.map(f64::from));
        own.zip(matrices).map(|(point, matrix)| matrix.transform_point3(point.into())).collect()
    }
}
