//! Lists the places where a node shows its mesh.

use glam::DAffine3;

use super::accessor::Accessor;
use super::document::{Node, lookup};
use super::scene::compose;
use super::source::Source;
use crate::error::Result;

/// The copies that a node shows of its mesh: one, unless it uses `EXT_mesh_gpu_instancing`.
pub struct Instances<'a> {
    count: usize,
    translations: Option<Accessor<'a>>,
    rotations: Option<Accessor<'a>>,
    scales: Option<Accessor<'a>>,
}

impl<'a> Instances<'a> {
    pub fn open(source: &'a Source, node: &Node) -> Result<Self> {
        let columns = node.instancing().unwrap_or_default();
        let claimed =
            |any| lookup(&source.document.accessors, any, "accessor").map(|any| any.count.0 as usize);
        let count = columns.any().map_or(Ok(1), claimed)?;
        let open = |index: Option<_>, width| {
            index.map(|index| Accessor::open_covering(source, index, &[width], count)).transpose()
        };
        Ok(Self {
            count,
            translations: open(columns.translation, 3)?,
            rotations: open(columns.rotation, 4)?,
            scales: open(columns.scale, 3)?,
        })
    }

    pub fn transforms(&self) -> impl Iterator<Item = DAffine3> {
        (0..self.count).map(|instance| {
            compose(
                self.translations.as_ref().map(|column| column.get(instance)),
                self.rotations.as_ref().map(|column| column.get(instance)),
                self.scales.as_ref().map(|column| column.get(instance)),
            )
        })
    }
}
