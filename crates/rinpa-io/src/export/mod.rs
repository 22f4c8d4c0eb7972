//! A garden at one moment as a GLB file.
//!
//! The root takes the garden, which is in metres with y up, to the units and place of the host's file.
//! Under it is a node for each layer. Shapes come from core's twins of the vertex shaders, and the
//! fragment shaders' paint becomes vertex colours, multiplied by small textures of ink.

mod document;
mod grain;
mod ground;
mod head;
mod host;
mod meadow;
mod model;
mod options;
mod organs;
mod paint;
mod picture;
mod plants;
mod pond;
mod primitive;
mod props;
mod stage;

use std::io::{self, Write};

use glam::{DVec2, DVec3, Vec3Swizzles};
use rinpa_core::World;
use rinpa_core::motion::wind::WindField;
use rinpa_core::palette::Palette;
use rinpa_core::scene::{HostSettings, ModelSource, OutlineSettings};
use serde_json::{Value, json};

use self::document::Document;
pub use self::options::{Detail, ExportError, ExportOptions, Layer, MAX_GLB_BYTES, MAX_RADIUS};

/// A finished GLB file, in memory.
pub struct Glb {
    /// The file's bytes, in order.
    chunks: Vec<Vec<u8>>,
}

impl Glb {
    /// A request for too large a file is refused before anything is built.
    pub fn new(world: &World, options: &ExportOptions) -> Result<Self, ExportError> {
        options.check()?;
        let snapshot = Snapshot::new(world, options);
        let chosen = Layer::ALL.iter().filter(|layer| options.layers.contains(layer));
        let plans: Vec<_> = chosen.filter_map(|&layer| Some((layer, plan(layer, &snapshot)?))).collect();
        let largest = plans.iter().max_by_key(|(_, plan)| plan.bytes).map_or(Layer::Host, |plan| plan.0);
        let check_size = |bytes: u64| match bytes {
            ..=MAX_GLB_BYTES => Ok(()),
            _ => Err(ExportError::TooLarge { bytes, largest }),
        };
        check_size(plans.iter().map(|(_, plan)| plan.bytes).fold(0, u64::saturating_add))?;

        let mut document = Document::new(world.scene.look.lit);
        let mut layers = Vec::new();
        for (layer, plan) in plans {
            let mut node = (plan.build)(&mut document);
            node["name"] = layer.name().into();
            node["translation"] = json!(plan.origin - snapshot.anchor);
            layers.push(document.node(node));
        }
        let root = document.node(snapshot.root(layers));
        let glb = Self { chunks: document.finish(root) };
        check_size(glb.size())?;
        Ok(glb)
    }

    /// In bytes.
    pub fn size(&self) -> u64 {
        self.chunks.iter().map(|chunk| chunk.len() as u64).sum()
    }

    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        self.chunks.iter().try_for_each(|chunk| out.write_all(chunk))
    }
}

/// A layer that has been sized but not yet built.
struct Plan<'a> {
    /// The point of the garden that its vertices are relative to.
    origin: DVec3,
    /// About how much it adds to the file.
    bytes: u64,
    /// Adds its contents, and returns its own node.
    build: Box<dyn FnOnce(&mut Document) -> Value + 'a>,
}

impl<'a> Plan<'a> {
    /// A layer that is a group of the nodes which `build` adds.
    fn group(origin: DVec3, bytes: u64, build: impl FnOnce(&mut Document) -> Vec<usize> + 'a) -> Self {
        Self { origin, bytes, build: Box::new(|document| parent_of(build(document))) }
    }
}

/// `None` for a layer that the scene does not have.
fn plan<'a>(layer: Layer, snapshot: &'a Snapshot) -> Option<Plan<'a>> {
    match layer {
        Layer::Host => host::plan(snapshot),
        Layer::Vines => plants::joined(snapshot, &snapshot.world.layers.vines.as_ref()?.bed),
        Layer::Flowers => plants::joined(snapshot, &snapshot.world.layers.flowers.as_ref()?.bed),
        Layer::Props => props::plan(snapshot),
        Layer::Pond => pond::plan(snapshot),
        Layer::Meadow => meadow::plan(snapshot),
        Layer::Ground => ground::plan(snapshot),
        Layer::Camera => Some(stage::camera(snapshot)),
        Layer::Sun => Some(stage::sun(snapshot)),
    }
}

/// glTF allows no empty list.
fn parent_of(children: Vec<usize>) -> Value {
    if children.is_empty() { json!({}) } else { json!({ "children": children }) }
}

/// What every layer is made from.
struct Snapshot<'a> {
    world: &'a World,
    options: &'a ExportOptions,
    palette: Palette,
    /// How strongly ink lines are baked into textures, from 0 to 1. An outline thinner than the default fades them.
    line_opacity: f32,
    wind: WindField,
    /// As a bloom's levels of detail: 0 is the finest of four.
    level: usize,
    /// The middle of the meadow's circle.
    center: DVec2,
    /// Layers are placed from here, so that a garden far from its origin keeps its detail.
    anchor: DVec3,
    /// `None` unless the first host came from a model file.
    placing: Option<rinpa_core::host::Placing>,
}

impl<'a> Snapshot<'a> {
    /// The shape of picture that the camera is set for, and that the koi keep within.
    const ASPECT: f32 = 16.0 / 9.0;

    fn new(world: &'a World, options: &'a ExportOptions) -> Self {
        let (host, ground) = (world.layers.host.as_deref(), &world.layers.ground);
        let focus = || ground.focus(&ground.localize(world.camera_at(options.time)));
        // A font's units and a drawing's pixels are no lengths, so words and logos stay in metres.
        let has_units =
            |first: &HostSettings| matches!(first.model, ModelSource::File(_)) && !first.is_extruded();
        let from_file = host.filter(|host| has_units(&host.members[0].settings));
        Self {
            world,
            options,
            palette: world.palette(),
            line_opacity: (world.scene.look.outline.width / OutlineSettings::default().width).min(1.0),
            wind: world.wind.at(options.time),
            level: options.detail.level(),
            center: host.map_or_else(focus, |host| host.position.xz()),
            anchor: from_file.map_or(DVec3::ZERO, |host| host.position),
            placing: from_file.map(|host| host.placing),
        }
    }

    /// The length of one of the file's units, in metres.
    fn unit(&self) -> f64 {
        self.placing.map_or(1.0, |placing| placing.scale.into())
    }

    fn root(&self, layers: Vec<usize>) -> Value {
        let mut root = parent_of(layers);
        root["name"] = "garden".into();
        if let Some(placing) = self.placing {
            root["translation"] = json!(placing.in_file(self.anchor));
            root["rotation"] = json!(placing.rotation.as_dquat().normalize().inverse());
            root["scale"] = json!(DVec3::splat(self.unit().recip()));
        } else if self.world.layers.ground.datum != 0.0 {
            root["translation"] = json!([0.0, self.world.layers.ground.datum, 0.0]);
        }
        root
    }
}

fn on_ground(point: DVec2) -> DVec3 {
    DVec3::new(point.x, 0.0, point.y)
}
