//! The JSON of a glTF file.
//!
//! Types come from `gltf-json`, except where it loses or refuses something legal: it rounds node
//! transforms to `f32`, and insists on nodes in every scene and animation target. Its validation
//! and its lookups can panic, so indices go through [`lookup`] when they are used.

use gltf_json::validation::Checked;
use gltf_json::{Accessor, Image, Index, Mesh, Skin, animation, texture};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::claims::{self, Lengths};
use super::integers::as_integers;
use super::material::{MaterialJson, TextureJson};
use super::source::{BufferJson, ViewJson};
use super::{draco, extensions};
use crate::ModelError;
use crate::error::{Result, damaged};
use crate::limits::short_name;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Document {
    pub accessors: Vec<Accessor>,
    pub animations: Vec<Animation>,
    pub buffers: Vec<BufferJson>,
    pub buffer_views: Vec<ViewJson>,
    pub images: Vec<Image>,
    pub materials: Vec<MaterialJson>,
    pub meshes: Vec<Mesh>,
    pub nodes: Vec<Node>,
    pub samplers: Vec<texture::Sampler>,
    pub scene: Option<Index<Scene>>,
    pub scenes: Vec<Scene>,
    pub skins: Vec<Skin>,
    pub textures: Vec<TextureJson>,
    extensions: RootExtensions,
    #[serde(skip)]
    pub draco: draco::Links,
    #[serde(skip)]
    pub warnings: Vec<String>,
}

#[derive(Default, Deserialize)]
struct RootExtensions {
    #[serde(rename = "VRM")]
    vrm_0: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub nodes: Vec<Index<Node>>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub name: Option<String>,
    pub children: Vec<Index<Node>>,
    pub mesh: Option<Index<Mesh>>,
    pub skin: Option<Index<Skin>>,
    pub matrix: Option<Box<[f64; 16]>>,
    pub translation: Option<[f64; 3]>,
    pub rotation: Option<[f64; 4]>,
    pub scale: Option<[f64; 3]>,
    pub weights: Option<Vec<f32>>,
    extensions: NodeExtensions,
}

#[derive(Clone, Default, Deserialize)]
struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    instancing: Option<Instancing>,
    #[serde(rename = "KHR_node_visibility")]
    visibility: Option<Visibility>,
}

#[derive(Clone, Copy, Deserialize)]
struct Visibility {
    visible: Option<bool>,
}

#[derive(Clone, Deserialize)]
struct Instancing {
    attributes: InstanceColumns,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub struct InstanceColumns {
    pub translation: Option<Index<Accessor>>,
    pub rotation: Option<Index<Accessor>>,
    pub scale: Option<Index<Accessor>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Animation {
    pub name: Option<String>,
    pub channels: Vec<Channel>,
    pub samplers: Vec<animation::Sampler>,
}

#[derive(Deserialize)]
pub struct Channel {
    pub sampler: Index<animation::Sampler>,
    pub target: Target,
}

#[derive(Deserialize)]
pub struct Target {
    pub node: Option<Index<Node>>,
    pub path: Checked<animation::Property>,
}

/// Parsed first, because other versions and unknown extensions may change the shape of the rest.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Header {
    asset: Option<Asset>,
    #[serde(default)]
    extensions_required: Vec<String>,
}

#[derive(Deserialize)]
struct Asset {
    /// Early exporters wrote a number here, or nothing.
    version: Option<serde_json::Value>,
}

impl Document {
    pub fn parse(json: &[u8]) -> Result<Self> {
        let header: Header = from_json(json)?;
        let version = header.asset.ok_or(ModelError::NotGltf)?.version.unwrap_or("1.0".into()).to_string();
        let version = version.trim_matches('"');
        if version.split('.').next() != Some("2") {
            return Err(ModelError::Version(short_name(version)));
        }
        let warnings = extensions::check_required(&header.extensions_required)?;
        from_json::<Lengths>(json)?.check()?;
        let mut document = Self { warnings, ..from_json(&as_integers(json))? };
        for primitive in document.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
            document.draco.add(primitive, &mut document.accessors)?;
        }
        claims::check_bytes(&document)?;
        Ok(document)
    }

    /// VRM 0 looks along -z. VRM 1 looks along +z, as glTF does.
    pub fn faces_away(&self) -> bool {
        self.extensions.vrm_0.is_some()
    }
}

impl Node {
    /// Its children are hidden with it.
    pub fn is_hidden(&self) -> bool {
        self.extensions.visibility.is_some_and(|visibility| visibility.visible == Some(false))
    }

    pub fn instancing(&self) -> Option<InstanceColumns> {
        self.extensions.instancing.as_ref().map(|instancing| instancing.attributes)
    }
}

impl InstanceColumns {
    /// One of the columns, which all have the same length.
    pub fn any(self) -> Option<Index<Accessor>> {
        self.translation.or(self.rotation).or(self.scale)
    }
}

fn from_json<T: DeserializeOwned>(json: &[u8]) -> Result<T> {
    // serde_json calls a number that is cut short invalid, not unfinished.
    let ends_in_number = json.last().is_some_and(|last| b".eE+-".contains(last));
    serde_json::from_slice(json).map_err(|error| {
        if error.is_eof() || ends_in_number {
            ModelError::Truncated
        } else {
            damaged!("in its JSON, {error}")
        }
    })
}

pub fn lookup<'a, T, U>(list: &'a [T], index: Index<U>, what: &str) -> Result<&'a T> {
    list.get(index.value())
        .ok_or_else(|| damaged!("{what} {index} is out of range: there are {}", list.len()))
}
