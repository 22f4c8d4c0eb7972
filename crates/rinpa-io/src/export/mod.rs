//! A garden at one moment as a GLB file.
//!
//! The root takes the garden, which is in metres with y up, to the units and place of the host's file.
//! Under it is a node for each layer. Shapes come from core's twins of the vertex shaders, and the
//! fragment shaders' paint becomes vertex colours, multiplied by small textures of ink.

mod buffer;
mod document;
mod fit;
mod grain;
mod ground;
mod head;
mod host;
mod meadow;
mod meshopt;
mod model;
mod moss;
mod occlusion;
mod options;
mod organs;
mod paint;
mod picture;
mod plants;
mod pond;
mod primitive;
mod props;
mod quality;
mod scenery;
mod simplify;
mod snapshot;
mod stage;
mod stream;
mod sway;
mod vines;

use std::io::{self, Write};

use glam::{DVec2, DVec3};
use rinpa_core::World;
use serde_json::{Value, json};

use self::document::{Document, Tools};
pub use self::options::{Detail, ExportError, ExportOptions, Layer, MAX_GLB_BYTES, MAX_RADIUS};
pub use self::quality::Reduction;
use self::snapshot::Snapshot;

/// A finished GLB file, in memory.
pub struct Glb {
    /// The file's bytes, in order.
    chunks: Vec<Vec<u8>>,
    reductions: Vec<Reduction>,
    /// The layer with the most bytes.
    largest: Layer,
}

/// [`Glb::new`] as if neither `compress` nor `max_size` were set. A program that calls only this links neither.
pub fn plain_glb(world: &World, options: &ExportOptions) -> Result<Glb, ExportError> {
    options.check()?;
    Glb::build(&Snapshot::new(&world.frozen_at(options.time), options), Tools::default(), MAX_GLB_BYTES)
}

impl Glb {
    /// A request for too large a file is refused before anything is built.
    pub fn new(world: &World, options: &ExportOptions) -> Result<Self, ExportError> {
        options.check()?;
        let frozen = world.frozen_at(options.time);
        let mut snapshot = Snapshot::new(&frozen, options);
        let tools =
            Tools { encode: options.compress.then_some(meshopt::encode), simplify: Some(simplify::simplify) };
        let Some(max_size) = options.max_size else { return Self::build(&snapshot, tools, MAX_GLB_BYTES) };
        fit::fit(max_size, options.detail, |quality, most_estimated| {
            snapshot.set_quality(quality);
            Self::build(&snapshot, tools, most_estimated.min(MAX_GLB_BYTES))
        })
    }

    fn build(snapshot: &Snapshot, tools: Tools, most_estimated: u64) -> Result<Self, ExportError> {
        let Snapshot { world, options, quality, .. } = *snapshot;
        let chosen = Layer::ALL.iter().filter(|layer| options.layers.contains(layer));
        let plans: Vec<_> = chosen.filter_map(|&layer| Some((layer, plan(layer, snapshot)?))).collect();
        let estimate = plans.iter().map(|(_, plan)| plan.bytes).fold(0, u64::saturating_add);
        if estimate > most_estimated {
            let largest = plans.iter().max_by_key(|(_, plan)| plan.bytes).map_or(Layer::Host, |plan| plan.0);
            return Err(ExportError::TooLarge { bytes: estimate, largest });
        }

        let mut document = Document::new(world.scene.look.lit, quality, tools);
        let (mut layers, mut largest, mut most_bytes) = (Vec::new(), Layer::Host, 0);
        for (layer, plan) in plans {
            let before = document.buffer_bytes();
            let mut node = (plan.build)(&mut document);
            node["name"] = layer.name().into();
            node["translation"] = json!(plan.origin - snapshot.anchor);
            layers.push(document.node(node));
            if document.buffer_bytes() - before > most_bytes {
                (largest, most_bytes) = (layer, document.buffer_bytes() - before);
            }
            if quality.detail < options.detail && layer.has_detail() {
                document.reductions.insert(Reduction::Detail(quality.detail));
            }
        }
        let root = document.node(snapshot.root(layers));
        let reductions = document.reductions.iter().copied().collect();
        let glb = Self { chunks: document.finish(root), reductions, largest };
        match glb.size() {
            ..=MAX_GLB_BYTES => Ok(glb),
            bytes => Err(ExportError::TooLarge { bytes, largest }),
        }
    }

    /// What was given up to meet [`ExportOptions::max_size`], the least loss first.
    pub fn reductions(&self) -> &[Reduction] {
        &self.reductions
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
        Layer::Moss => moss::plan(snapshot),
        Layer::Vines => vines::plan(snapshot),
        Layer::Flowers => plants::field(snapshot),
        Layer::Props => props::plan(snapshot),
        Layer::Pond => pond::plan(snapshot),
        Layer::Scenery => scenery::plan(snapshot),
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

fn on_ground(point: DVec2) -> DVec3 {
    DVec3::new(point.x, 0.0, point.y)
}
