//! The plant files and the artists' meshes that a scene names, once they have been read.

use std::sync::Arc;

use super::{Anatomy, Listing, Meshes, PlantFile};
use crate::bloom::{Bloom, BloomRequest};
use crate::scene::{Scene, SceneError, SpeciesSettings};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Nursery {
    pub files: Vec<(String, Arc<PlantFile>)>,
    pub meshes: Vec<(BloomRequest, Arc<Bloom>)>,
}

/// What a pond's `reeds` and `irises` are.
pub(crate) const MARGINALS: [&str; 2] = ["bulrush", "iris"];

impl Nursery {
    /// Every plant that a scene shows, each once.
    pub fn wanted(scene: &Scene) -> Vec<&str> {
        let mut names: Vec<_> =
            scene.hosts().filter(|host| host.text.is_none()).filter_map(|host| host.model.plant()).collect();
        names.extend(
            scene.flowers().iter().flat_map(|flowers| flowers.growing()).map(|(_, own)| own.plant(false)),
        );
        names.extend(
            scene.vines().filter(|_| scene.hosts().next().is_some()).map(|vines| vines.species.plant(true)),
        );
        names.extend(scene.props.iter().filter(|prop| prop.enabled).filter_map(|prop| prop.model.plant()));
        names
            .extend(scene.meadow().iter().flat_map(|meadow| &meadow.flowers).map(|wild| wild.plant.as_str()));
        let shares = scene.pond().map_or([0.0; 2], |pond| [pond.reeds, pond.irises]);
        names.extend(
            MARGINALS.into_iter().zip(shares).filter(|(_, share)| *share > 0.0).map(|(name, _)| name),
        );
        let mut wanted = Vec::new();
        for name in names.into_iter().map(Self::key) {
            wanted.extend((!wanted.contains(&name)).then_some(name));
        }
        wanted
    }

    /// The same for every name of one plant.
    pub fn key(name: &str) -> &str {
        super::built_in_name(name).unwrap_or(name)
    }

    pub fn file(&self, name: &str) -> Option<&Arc<PlantFile>> {
        self.files.iter().find(|(known, _)| known == Self::key(name)).map(|(_, file)| file)
    }

    pub fn mesh(&self, wanted: &BloomRequest) -> Option<Arc<Bloom>> {
        self.meshes.iter().find(|(request, _)| request == wanted).map(|(_, mesh)| Arc::clone(mesh))
    }

    fn read(&self, name: &str) -> &PlantFile {
        self.file(name).expect("every plant that is wanted has been read")
    }

    /// Of a plant as its file has it.
    pub fn anatomy(&self, name: &str, seed: u32) -> Arc<Anatomy> {
        Anatomy::new(self.read(name).clone(), Meshes::default(), seed, 0).into()
    }

    /// Of a species. `leaves` multiplies how many it has.
    pub fn anatomy_of(
        &self,
        own: &SpeciesSettings,
        listing: Listing,
        leaves: f32,
        seed: u32,
    ) -> Result<Anatomy, SceneError> {
        let (is_on_vines, variant) =
            if let Listing::Field(index) = listing { (false, index as u32) } else { (true, 255) };
        let name = own.plant(is_on_vines);
        let mut file = self.read(name).changed_by(own, leaves);
        let [bloom, leaf] = [BloomRequest::of(own), BloomRequest::leaf_of(own).filter(|_| !is_on_vines)]
            .map(|request| request.and_then(|request| self.mesh(&request)));
        let lacks = |what: &str| Err(SceneError::plain(format!("`base` is \"{name}\", which has no {what}")));
        if file.flowers.is_empty() && (is_on_vines || bloom.is_some()) {
            return lacks(if is_on_vines {
                "flower for vines to bear"
            } else {
                "flower for `bloom` to replace"
            });
        }
        if file.leaves.is_empty() && leaf.is_some() {
            return lacks("leaf for `leaf` to replace");
        }
        if is_on_vines {
            file.leaves.clear();
        }
        // The plant's own buds would not match an artist's bloom.
        if is_on_vines || bloom.is_some() {
            file.keep_first_flower();
        }
        Ok(Anatomy::new(file, Meshes { bloom, leaf }, seed, variant))
    }
}
