//! Reads a plant file, and checks the rules between its organs.

use std::path::Path;
use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::Value;

use super::{AxisShape, Flower, Organ, Placement, PlantFile, Whorl};
use crate::scene::layer::Layer;
use crate::scene::validate::{nearest, schema_of};
use crate::scene::{SceneError, SceneText};

/// The most leaves, flowers and pieces of axes that one plant's numbers may allow.
pub const MAX_ORGANS: usize = 250_000;

#[cfg(not(target_family = "wasm"))]
static SCHEMA: LazyLock<Value> = LazyLock::new(PlantFile::schema);

/// A test keeps this copy up to date, as it does the scene's.
#[cfg(target_family = "wasm")]
static SCHEMA: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("rules.json")).expect("the rules are JSON"));

impl PlantFile {
    /// The JSON Schema of plant files.
    pub fn schema() -> Value {
        schema_of::<Self>()
    }

    /// `name` is shown in errors.
    pub fn read(name: &str, text: &str) -> Result<Self, SceneError> {
        let layer = Layer::read(SceneText { name, text, folder: Path::new("") }, &SCHEMA)?;
        let mut reader = Reader { layer: &layer, axes: Vec::new(), counts: Vec::new(), total: 0.0 };
        let (mut leaves, mut flowers) = (Vec::new(), Vec::new());
        for (path, values) in reader.list(&layer.values, "", "axis")? {
            let axis: Organ<AxisShape> = reader.organ(&path, values)?;
            if !axis.shape.name.is_empty() && reader.names().any(|name| name == axis.shape.name.trim()) {
                return Err(layer.error_at(&format!("{path}.name"), "another axis has this name".into()));
            }
            let count = reader.count(&path, &axis.place, &axis.parents, axis.shape.segments)?;
            reader.counts.push(count);
            reader.axes.push(axis);
        }
        let pieces = |place: &Placement| 1 + u32::from(place.stalk.most() > 0.0);
        for (path, values) in reader.list(&layer.values, "", "leaf")? {
            let leaf = reader.organ(&path, values)?;
            reader.count(&path, &leaf.place, &leaf.parents, pieces(&leaf.place))?;
            leaves.push(leaf);
        }
        for (path, values) in reader.list(&layer.values, "", "flower")? {
            let Organ { place, shape, parents, .. } = reader.organ(&path, values)?;
            reader.count(&path, &place, &parents, pieces(&place))?;
            let mut whorls = Vec::new();
            for (_, values) in reader.list(values, &format!("{path}."), "whorl")? {
                whorls.push(Whorl { form: part(values)?, shape: part(values)?, pigment: part(values)? });
            }
            if whorls.is_empty() {
                return Err(layer.error_at(&path, "a flower needs a [[flower.whorl]] of petals".into()));
            }
            flowers.push(Flower { place, shape, whorls, parents });
        }
        if reader.total == 0.0 {
            let message =
                format!("{name}: nothing grows: a plant needs an [[axis]], a [[leaf]] or a [[flower]]");
            return Err(SceneError::plain(message));
        }
        Ok(Self { heading: part(&layer.values)?, axes: reader.axes, leaves, flowers })
    }
}

/// Several structs share one section, and each passes over the keys of the others.
fn part<'a, T: Deserialize<'a>>(values: &'a Value) -> Result<T, SceneError> {
    T::deserialize(values).map_err(|error| SceneError::plain(error.to_string()))
}

struct Reader<'a> {
    layer: &'a Layer,
    axes: Vec<Organ<AxisShape>>,
    /// For each axis, the most that there can be, and the longest.
    counts: Vec<[f32; 2]>,
    total: f32,
}

impl<'a> Reader<'a> {
    fn names(&self) -> impl Iterator<Item = &str> {
        self.axes.iter().map(|axis| axis.shape.name.trim())
    }

    /// Each section of a list, with its path.
    fn list(
        &self,
        values: &'a Value,
        within: &str,
        key: &str,
    ) -> Result<Vec<(String, &'a Value)>, SceneError> {
        let path = format!("{within}{key}");
        if values[key].is_object() {
            return Err(self.layer.error_at(&path, format!("head each `{key}` in [[double brackets]]")));
        }
        let items = values[key].as_array().into_iter().flatten().enumerate();
        Ok(items.map(|(index, item)| (format!("{path}.{index}"), item)).collect())
    }

    fn organ<Shape: Deserialize<'a>>(
        &self,
        path: &str,
        values: &'a Value,
    ) -> Result<Organ<Shape>, SceneError> {
        let place: Placement = part(values)?;
        Ok(Organ {
            parents: self.parents(path, &place)?,
            place,
            shape: part(values)?,
            pigment: part(values)?,
            seasons: part(values)?,
        })
    }

    fn parents(&self, path: &str, place: &Placement) -> Result<Vec<usize>, SceneError> {
        let mut parents = Vec::new();
        for wanted in place.on.split(',').map(str::trim).filter(|name| !name.is_empty()) {
            let Some(parent) = self.names().position(|name| name == wanted) else {
                let hint = nearest(wanted, self.names()).map(|name| format!("; did you mean \"{name}\"?"));
                let message =
                    format!("no axis before this is named \"{wanted}\"{}", hint.unwrap_or_default());
                return Err(self.layer.error_at(&format!("{path}.on"), message));
            };
            parents.extend((!parents.contains(&parent)).then_some(parent));
        }
        if parents.is_empty() && place.spacing.is_some() {
            let message = "`spacing` needs an axis to grow `on`; from the ground, give a `count`";
            return Err(self.layer.error_at(&format!("{path}.spacing"), message.into()));
        }
        Ok(parents)
    }

    /// Works out the most of an organ that could grow from its numbers alone, so that too many cost nothing to refuse.
    /// Returns that, and the most that `sizes` multiplies one by.
    fn count(
        &mut self,
        path: &str,
        place: &Placement,
        parents: &[usize],
        pieces: u32,
    ) -> Result<[f32; 2], SceneError> {
        let (mut nodes, mut scale) =
            if parents.is_empty() { (place.count.most().ceil(), 1.0) } else { (0.0, 0.0) };
        for &parent in parents {
            let [count, largest] = self.counts[parent];
            let stretch =
                (place.at.0[1] - place.at.0[0]).abs() * self.axes[parent].shape.length.most() * largest;
            nodes += count
                * place.spacing.map_or(place.count.most(), |spacing| (stretch / spacing).max(1.0)).ceil();
            scale = largest.max(scale);
        }
        let count = nodes * place.per_node.most().ceil();
        self.total += count * pieces as f32;
        if self.total > MAX_ORGANS as f32 {
            let message = format!(
                "with this the plant could have {} organs, and the limit is {MAX_ORGANS}: lower `count` or `per_node`, \
                 or widen `spacing`, here or on the axes that bear it",
                self.total as u64
            );
            return Err(self.layer.error_at(path, message));
        }
        Ok([count, scale * place.sizes.into_iter().fold(0.0, f32::max)])
    }
}
