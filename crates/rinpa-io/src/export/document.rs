//! Gathers glTF's lists and its one buffer, and packs them as a GLB.

use std::collections::{BTreeMap, BTreeSet};

use bytemuck::Pod;
use rinpa_core::Bounds;
use rinpa_core::model::{Alpha, Image, Wrap};
use serde_json::{Value, json};

use super::paint::MaterialSpec;
use super::picture::Picture;
use super::primitive::Primitive;

const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;

#[derive(Default)]
pub struct Document {
    /// Each list's entries are kept as text, since a scatter of props may have very many nodes.
    lists: BTreeMap<&'static str, Vec<String>>,
    /// The buffer's views, each padded to a whole word.
    views: Vec<Vec<u8>>,
    buffer_length: u64,
    extensions: BTreeSet<&'static str>,
    light: Option<Value>,
    is_lit: bool,
}

impl Document {
    pub fn new(is_lit: bool) -> Self {
        Self { is_lit, ..Self::default() }
    }

    pub fn node(&mut self, node: Value) -> usize {
        self.push("nodes", node)
    }

    pub fn camera(&mut self, camera: Value) -> usize {
        self.push("cameras", camera)
    }

    /// Sets the one light, and returns the `extensions` of its node.
    pub fn light(&mut self, light: Value) -> Value {
        self.light = Some(self.extension("KHR_lights_punctual", json!({ "lights": [light] })));
        json!({"KHR_lights_punctual": {"light": 0}})
    }

    /// A node with a mesh and a material of its own, all of one name. `None` if the primitive is empty.
    pub fn part(
        &mut self,
        name: &str,
        mut primitive: Primitive,
        spec: MaterialSpec,
        image: Option<Image>,
    ) -> Option<usize> {
        if primitive.triangles.is_empty() {
            return None;
        }
        if image.is_none() {
            primitive.uvs = Vec::new();
        }
        let material = self.painted(name, spec, image);
        let primitive = self.primitive(primitive, material);
        let mesh = self.mesh(name, vec![primitive]);
        Some(self.node(json!({"name": name, "mesh": mesh})))
    }

    /// A material with a texture of its own, if it is given one.
    pub fn painted(&mut self, name: &str, spec: MaterialSpec, image: Option<Image>) -> usize {
        let texture = image.map(|image| {
            let image = self.image(Picture::of(&image));
            self.texture(image, [Wrap::Clamp; 2], false)
        });
        self.material(name, spec, texture)
    }

    pub fn mesh(&mut self, name: &str, primitives: Vec<Value>) -> usize {
        self.push("meshes", json!({"name": name, "primitives": primitives}))
    }

    /// The primitive must have triangles.
    pub fn primitive(&mut self, primitive: Primitive, material: usize) -> Value {
        let Primitive { positions, normals, colors, uvs, second_uvs, winds, growths, triangles } = primitive;
        let indices = json!({"type": "SCALAR", "count": 3 * triangles.len()});
        let indices = match positions.len() < usize::from(u16::MAX) {
            true => {
                let short = triangles.iter().flatten().map(|&index| index as u16).collect();
                self.accessor::<u16>(short, UNSIGNED_SHORT, ELEMENT_ARRAY_BUFFER, indices)
            }
            false => self.accessor(triangles, UNSIGNED_INT, ELEMENT_ARRAY_BUFFER, indices),
        };
        let Bounds { min, max } = positions.iter().copied().collect();
        let attributes = [
            ("POSITION", self.attribute(positions, FLOAT, json!({"type": "VEC3", "min": min, "max": max}))),
            ("NORMAL", self.attribute(normals, FLOAT, json!({"type": "VEC3"}))),
            ("COLOR_0", self.attribute(colors, UNSIGNED_SHORT, json!({"type": "VEC4", "normalized": true}))),
            ("TEXCOORD_0", self.attribute(uvs, FLOAT, json!({"type": "VEC2"}))),
            ("TEXCOORD_1", self.attribute(second_uvs, FLOAT, json!({"type": "VEC2"}))),
            // Blender keeps custom attributes of these shapes only as floats.
            ("_WIND", self.attribute(winds, FLOAT, json!({"type": "VEC3"}))),
            ("_GROWTH", self.attribute(growths, FLOAT, json!({"type": "SCALAR"}))),
        ];
        let attributes: Value = attributes.into_iter().filter_map(|(name, at)| Some((name, at?))).collect();
        json!({"attributes": attributes, "indices": indices, "material": material})
    }

    pub fn material(&mut self, name: &str, spec: MaterialSpec, texture: Option<usize>) -> usize {
        let MaterialSpec { color, alpha, roughness, double_sided, emission, emission_texture } = spec;
        let mut surface =
            json!({"baseColorFactor": color, "metallicFactor": 0, "roughnessFactor": roughness});
        if let Some(texture) = texture {
            surface["baseColorTexture"] = json!({ "index": texture });
        }
        let mut material =
            json!({"name": name, "pbrMetallicRoughness": surface, "doubleSided": double_sided});
        let glows = emission.max_element() > 0.0;
        if glows {
            material["emissiveFactor"] = json!(emission);
        }
        if let Some([texture, uv_set]) = emission_texture {
            material["emissiveTexture"] = json!({"index": texture, "texCoord": uv_set});
        }
        match alpha {
            Alpha::Opaque => {}
            Alpha::Blend => material["alphaMode"] = "BLEND".into(),
            Alpha::Mask(cutoff) => {
                material["alphaMode"] = "MASK".into();
                material["alphaCutoff"] = cutoff.clamp(0.0, 2.0).into();
            }
        }
        // Unlit materials have no emission.
        if !self.is_lit && !glows {
            material["extensions"] = self.extension("KHR_materials_unlit", json!({}));
        } else if roughness == 1.0 {
            // Even the roughest gloss would grey the paint.
            material["extensions"] = self.extension("KHR_materials_specular", json!({"specularFactor": 0}));
        }
        self.push("materials", material)
    }

    pub fn image(&mut self, picture: Picture) -> usize {
        let view = self.view(picture.bytes, json!({}));
        self.push("images", json!({"bufferView": view, "mimeType": picture.media_type}))
    }

    pub fn texture(&mut self, image: usize, wrap: [Wrap; 2], nearest: bool) -> usize {
        const NEAREST: u32 = 9728;
        const LINEAR: u32 = 9729;
        const LINEAR_MIPMAP_LINEAR: u32 = 9987;
        let [across, down] = wrap.map(|wrap| match wrap {
            Wrap::Repeat => 10497,
            Wrap::Mirror => 33648,
            Wrap::Clamp => 33071,
        });
        let enlarged = if nearest { NEAREST } else { LINEAR };
        let sampler =
            json!({"magFilter": enlarged, "minFilter": LINEAR_MIPMAP_LINEAR, "wrapS": across, "wrapT": down});
        let sampler = self.push("samplers", sampler);
        self.push("textures", json!({"source": image, "sampler": sampler}))
    }

    /// The file's bytes. Their lengths are right only if there are fewer than 2^32.
    pub fn finish(mut self, root: usize) -> Vec<Vec<u8>> {
        self.push("scenes", json!({ "nodes": [root] }));
        if self.buffer_length > 0 {
            self.push("buffers", json!({"byteLength": self.buffer_length}));
        }
        let asset = json!({"version": "2.0", "generator": concat!("Rinpa ", env!("CARGO_PKG_VERSION"))});
        let mut text = format!(r#"{{"asset":{asset},"scene":0"#);
        if !self.extensions.is_empty() {
            text += &format!(r#","extensionsUsed":{}"#, json!(self.extensions));
        }
        if let Some(light) = self.light {
            text += &format!(r#","extensions":{light}"#);
        }
        for (name, entries) in self.lists {
            text += &format!(r#","{name}":[{}]"#, entries.join(","));
        }
        let mut text = (text + "}").into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');

        let word = |number: u64| (number as u32).to_le_bytes();
        let buffer_head = match self.buffer_length {
            0 => Vec::new(),
            length => [word(length), *b"BIN\0"].concat(),
        };
        let total = (20 + text.len() + buffer_head.len()) as u64 + self.buffer_length;
        let head = [*b"glTF", word(2), word(total), word(text.len() as u64), *b"JSON"].concat();
        [head, text, buffer_head].into_iter().chain(self.views).collect()
    }

    fn push(&mut self, list: &'static str, entry: Value) -> usize {
        let list = self.lists.entry(list).or_default();
        list.push(entry.to_string());
        list.len() - 1
    }

    fn extension(&mut self, name: &'static str, contents: Value) -> Value {
        self.extensions.insert(name);
        json!({ name: contents })
    }

    fn attribute<T: Pod>(&mut self, values: Vec<T>, component: u32, mut accessor: Value) -> Option<usize> {
        accessor["count"] = values.len().into();
        (!values.is_empty()).then(|| self.accessor(values, component, ARRAY_BUFFER, accessor))
    }

    fn accessor<T: Pod>(
        &mut self,
        values: Vec<T>,
        component: u32,
        target: u32,
        mut accessor: Value,
    ) -> usize {
        let bytes = bytemuck::cast_slice(&values).to_vec();
        accessor["bufferView"] = self.view(bytes, json!({ "target": target })).into();
        accessor["componentType"] = component.into();
        self.push("accessors", accessor)
    }

    fn view(&mut self, mut bytes: Vec<u8>, mut view: Value) -> usize {
        view["buffer"] = 0.into();
        view["byteOffset"] = self.buffer_length.into();
        view["byteLength"] = bytes.len().into();
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        self.buffer_length += bytes.len() as u64;
        self.views.push(bytes);
        self.push("bufferViews", view)
    }
}
