//! Gathers glTF's lists, and packs them as a GLB.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use rinpa_core::model::{Alpha, Image, Wrap};
use serde_json::{Value, json};

use super::buffer::{Buffer, Encoder, MESHOPT, Target};
use super::paint::MaterialSpec;
use super::picture::{Picture, shrunk};
use super::primitive::Primitive;
use super::quality::{Quality, Reduction};
use super::stream::{Packing, Stream};
use super::sway;

/// The parts of meshoptimizer that a document may use. They are passed in, so that the web's module links none of it.
#[derive(Clone, Copy, Default)]
pub struct Tools {
    pub encode: Option<Encoder>,
    pub simplify: Option<fn(&mut Primitive, f32) -> bool>,
}

#[derive(Default)]
pub struct Document {
    /// Each list's entries are kept as text, since a scatter of props may have very many nodes.
    lists: BTreeMap<&'static str, Vec<String>>,
    buffer: Buffer,
    extensions: BTreeSet<&'static str>,
    light: Option<Value>,
    is_lit: bool,
    packing: Packing,
    texture_side: Option<u32>,
    mesh_error: Option<f32>,
    tools: Tools,
    /// The meshes that have morph targets, and the nodes that show them.
    swaying_meshes: BTreeSet<usize>,
    swaying_nodes: Vec<usize>,
    /// What the quality has cost so far.
    pub reductions: BTreeSet<Reduction>,
}

impl Document {
    pub fn new(is_lit: bool, quality: Quality, tools: Tools) -> Self {
        let packing = match tools.encode {
            Some(_) => Packing::Meshopt,
            None if quality.is_compact => Packing::Compact,
            None => Packing::Full,
        };
        Self {
            is_lit,
            packing,
            texture_side: quality.texture_side,
            mesh_error: quality.mesh_error,
            tools,
            buffer: Buffer::new(tools.encode),
            ..Self::default()
        }
    }

    /// The size of its meshes and textures so far.
    pub fn buffer_bytes(&self) -> u64 {
        self.buffer.length
    }

    pub fn node(&mut self, node: Value) -> usize {
        let sways = node["mesh"].as_u64().is_some_and(|mesh| self.swaying_meshes.contains(&(mesh as usize)));
        let node = self.push("nodes", node);
        self.swaying_nodes.extend(sways.then_some(node));
        node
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
            let image = self.sized(&image);
            let image = self.image(&image);
            self.texture(image, [Wrap::Clamp; 2], false)
        });
        self.material(name, spec, texture)
    }

    /// All of its primitives must sway, or none.
    pub fn mesh(&mut self, name: &str, primitives: Vec<Value>) -> usize {
        let sways = primitives.iter().any(|primitive| primitive["targets"].is_array());
        let mut mesh = json!({"name": name, "primitives": primitives});
        if sways {
            mesh["weights"] = json!(sway::REST_WEIGHTS);
            mesh["extras"] = json!({"targetNames": sway::TARGET_NAMES});
        }
        let mesh = self.push("meshes", mesh);
        self.swaying_meshes.extend(sways.then_some(mesh));
        mesh
    }

    /// A mesh that has no levels of detail of its own, with as few triangles as the quality allows.
    pub fn simplified(&mut self, mut primitive: Primitive) -> Primitive {
        if let Some((simplify, error)) = self.tools.simplify.zip(self.mesh_error)
            && simplify(&mut primitive, error)
        {
            self.reductions.insert(Reduction::Simplified);
        }
        primitive
    }

    /// The primitive must have triangles.
    pub fn primitive(&mut self, primitive: Primitive, material: usize) -> Value {
        let Primitive { mut positions, normals, colors, uvs, second_uvs, winds, growths, sways, triangles } =
            primitive;
        let (packing, exponent) = (self.packing, self.packing.position_exponent(&positions, &triangles));
        if packing == Packing::Compact || normals.is_empty() {
            self.reductions.insert(Reduction::Precision);
        }
        let indices =
            self.accessor(Stream::indices(triangles.as_flattened(), positions.len()), Target::Triangles);
        let mut primitive = json!({"indices": indices, "material": material});
        if !sways.is_empty() {
            let targets = sway::morph_targets(&mut positions, &sways);
            primitive["targets"] =
                json!(targets.map(|shifts| json!({"POSITION": self.morph_target(&shifts, exponent)})));
        }
        let mut add = |name: &str, stream: Stream| {
            if !stream.bytes.is_empty() {
                primitive["attributes"][name] = self.accessor(stream, Target::Vertices).into();
            }
        };
        add("POSITION", Stream::positions(&positions, exponent));
        add("NORMAL", packing.normals(&normals));
        add("COLOR_0", packing.colors(&colors));
        add("TEXCOORD_0", packing.uvs(&uvs));
        add("TEXCOORD_1", packing.uvs(&second_uvs));
        add("_WIND", packing.winds(&winds));
        add("_GROWTH", packing.growths(&growths));
        primitive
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

    /// An image no larger than the quality allows.
    pub fn sized<'a>(&mut self, image: &'a Image) -> Cow<'a, Image> {
        let Some((side, small)) = self.texture_side.and_then(|side| Some((side, shrunk(image, side)?)))
        else {
            return Cow::Borrowed(image);
        };
        self.reductions.insert(Reduction::Textures(side));
        Cow::Owned(small)
    }

    pub fn image(&mut self, image: &Image) -> usize {
        let picture = Picture::of(image, self.texture_side.is_some());
        let view = self.plain_view(picture.bytes);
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
        self.add_animation();
        for buffer in self.buffer.entries() {
            self.push("buffers", buffer);
        }
        let required =
            if self.buffer.is_compressed() { &[MESHOPT, "KHR_mesh_quantization"][..] } else { &[] };
        self.extensions.extend(required);
        let asset = json!({"version": "2.0", "generator": concat!("Rinpa ", env!("CARGO_PKG_VERSION"))});
        let mut text = format!(r#"{{"asset":{asset},"scene":0"#);
        if !self.extensions.is_empty() {
            text += &format!(r#","extensionsUsed":{}"#, json!(self.extensions));
        }
        if !required.is_empty() {
            text += &format!(r#","extensionsRequired":{}"#, json!(required));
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
        let buffer_head = match self.buffer.length {
            0 => Vec::new(),
            length => [word(length), *b"BIN\0"].concat(),
        };
        let total = (20 + text.len() + buffer_head.len()) as u64 + self.buffer.length;
        let head = [*b"glTF", word(2), word(total), word(text.len() as u64), *b"JSON"].concat();
        [head, text, buffer_head].into_iter().chain(self.buffer.pieces).collect()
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

    /// One sampler drives the weights of every node that sways.
    fn add_animation(&mut self) {
        if self.swaying_nodes.is_empty() {
            return;
        }
        let (times, weights) = sway::keys();
        let mut input = Stream::scalars(&times);
        (input.accessor["min"], input.accessor["max"]) = (json!([times[0]]), json!([times[times.len() - 1]]));
        let [input, output] = [input, Stream::scalars(weights.as_flattened())].map(|mut stream| {
            stream.accessor["bufferView"] = self.plain_view(stream.bytes).into();
            self.push("accessors", stream.accessor)
        });
        let channel = |node: &usize| json!({"sampler": 0, "target": {"node": node, "path": "weights"}});
        let channels: Vec<_> = self.swaying_nodes.iter().map(channel).collect();
        let samplers = json!([{"input": input, "output": output}]);
        self.push("animations", json!({"name": "sway", "samplers": samplers, "channels": channels}));
    }

    /// Sparse if most vertices hold still, as clinging wood does. Compression makes little of zeros anyway.
    fn morph_target(&mut self, shifts: &[Vec3], exponent: Option<i32>) -> usize {
        let mut stream = Stream::positions(shifts, exponent);
        // A sparse accessor must have an element, so the first is always there.
        let moving = (0..).zip(shifts).filter(|&(index, &shift)| index == 0 || shift != Vec3::ZERO);
        let (indices, values): (Vec<u32>, Vec<Vec3>) = moving.unzip();
        if self.packing == Packing::Meshopt || 3 * indices.len() > 2 * shifts.len() {
            return self.accessor(stream, Target::Vertices);
        }
        let indices = Stream::indices(&indices, shifts.len());
        stream.accessor["sparse"] = json!({
            "count": values.len(),
            "indices": {"componentType": indices.accessor["componentType"], "bufferView": self.plain_view(indices.bytes)},
            "values": {"bufferView": self.plain_view(bytemuck::cast_slice(&values).to_vec())},
        });
        self.push("accessors", stream.accessor)
    }

    fn accessor(&mut self, mut stream: Stream, target: Target) -> usize {
        let mut accessor = stream.accessor.take();
        let view = self.buffer.add_stream(stream, target);
        accessor["bufferView"] = self.push("bufferViews", view).into();
        self.push("accessors", accessor)
    }

    fn plain_view(&mut self, bytes: Vec<u8>) -> usize {
        let view = self.buffer.add_bytes(bytes);
        self.push("bufferViews", view)
    }
}
