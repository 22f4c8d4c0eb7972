//! A kind of flower, in the field or on vines.

use std::sync::Arc;

use super::Form;
use crate::bloom::{Bloom, BloomRequest};
use crate::palette::{Palette, PetalColors};
use crate::scene::{Scene, SpeciesName, SpeciesSettings};

/// The artists' blooms that a scene asked for.
pub(crate) type Blooms = [(BloomRequest, Arc<Bloom>)];

#[derive(Clone, Debug, PartialEq)]
pub struct Species {
    pub form: Form,
    pub bloom: Arc<Bloom>,
    base: SpeciesName,
    /// Its index in `flowers.species`. That of the vines has none.
    listed: Option<u32>,
}

impl Species {
    pub(crate) fn new(settings: &SpeciesSettings, listed: Option<u32>, seed: u32, blooms: &Blooms) -> Self {
        let base = settings.base.unwrap_or(listed.map_or(SpeciesName::Plumeria, |_| SpeciesName::Rose));
        let (form, wanted) = (Form::of(settings, base), BloomRequest::of(settings));
        let bloom = match blooms.iter().find(|(request, _)| Some(request) == wanted.as_ref()) {
            Some((_, bloom)) => Arc::clone(bloom),
            None => Arc::new(Bloom::bake(&form, seed, listed.unwrap_or(u32::MAX))),
        };
        Self { form, bloom, base, listed }
    }

    pub fn colors(&self, scene: &Scene, palette: &Palette) -> PetalColors {
        palette.petals(self.base, self.settings(scene))
    }

    /// Whether it is painted in the colours of an artist's file.
    pub fn keeps_own_colors(&self, scene: &Scene) -> bool {
        self.bloom.levels[0].modelled.first().is_some_and(|vertex| vertex.color.is_some())
            && self.settings(scene).is_none_or(|settings| settings.own_colors && settings.colors.is_none())
    }

    fn settings<'a>(&self, scene: &'a Scene) -> Option<&'a SpeciesSettings> {
        match self.listed {
            Some(index) => scene.flowers()?.species.get(index as usize),
            None => Some(&scene.vines()?.species),
        }
    }
}
