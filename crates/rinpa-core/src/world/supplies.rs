//! What growing a scene takes in: files from the caller, and the built-in models.

use std::path::{Path, PathBuf};

use super::GrowError;
use crate::bloom::{Bloom, BloomRequest};
use crate::ground::Chart;
use crate::model::Model;
use crate::palette::Palette;
use crate::scene::{Area, ModelSource};
use crate::{Asset, Request, props};

pub(super) struct Supplies<'a, E> {
    pub read: &'a mut dyn FnMut(&Request) -> Result<Asset, E>,
    pub seed: u32,
    pub palette: &'a Palette,
}

impl<E> Supplies<'_, E> {
    /// With no request, it is a built-in one, of which `variant` chooses one shape.
    pub fn model(
        &mut self,
        source: &ModelSource,
        variant: u32,
        request: Option<Request>,
    ) -> Result<Model, GrowError<E>> {
        match (request, source) {
            (Some(request), _) => match (self.read)(&request).map_err(GrowError::Read)? {
                Asset::Model(model) => Ok(model),
                _ => Err(GrowError::WrongKind(source.to_string())),
            },
            (None, ModelSource::Tree) => Ok(props::tree(self.seed, variant, self.palette)),
            (None, ModelSource::Shrub) => Ok(props::shrub(self.seed, variant, self.palette)),
            (None, _) => Ok(crate::astronaut::astronaut()),
        }
    }

    pub fn bloom(&mut self, request: BloomRequest) -> Result<(BloomRequest, Box<Bloom>), GrowError<E>> {
        match (self.read)(&Request::Bloom(request.clone())).map_err(GrowError::Read)? {
            Asset::Bloom(bloom) => Ok((request, bloom)),
            _ => Err(wrong_kind(&request.path)),
        }
    }

    /// `None` without an image. `white` is the value that white stands for.
    pub fn chart(
        &mut self,
        image: &Option<PathBuf>,
        area: Area,
        side: usize,
        white: f32,
    ) -> Result<Option<Chart>, GrowError<E>> {
        let Some(path) = image else { return Ok(None) };
        let chart = match (self.read)(&Request::Map(path.clone())).map_err(GrowError::Read)? {
            Asset::Map(image) => Chart::of_image(&image, area, side),
            _ => None,
        };
        let mut chart = chart.ok_or_else(|| wrong_kind(path))?;
        chart.texels.iter_mut().for_each(|value| *value *= white);
        Ok(Some(chart))
    }
}

fn wrong_kind<E>(path: &Path) -> GrowError<E> {
    GrowError::WrongKind(path.display().to_string())
}
