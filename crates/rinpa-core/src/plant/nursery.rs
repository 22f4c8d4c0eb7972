//! The plant files and the artists' meshes that a scene names, once they have been read.

use std::sync::Arc;

use super::file::{Between, Flower, FlowerShape, Placement};
use super::{Anatomy, Meshes, PlantFile, PlantKind};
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
        // The camera leaves room even for flowers that are off.
        let flowers =
            scene.flowers.as_ref().filter(|flowers| flowers.enabled || scene.composition().is_none());
        names.extend(flowers.iter().flat_map(|flowers| flowers.growing()).map(|(_, own)| own.plant()));
        if let Some(vines) = scene.vines().filter(|_| scene.hosts().next().is_some()) {
            names.extend(scene.climbers());
            names.extend(vines.strokes.iter().filter_map(|stroke| stroke.plant.as_deref()));
            names.extend(vines.species.base.as_deref());
        }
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

    /// Of the field's species with this index. `leaves` multiplies how many it has.
    pub fn anatomy_of(
        &self,
        own: &SpeciesSettings,
        index: usize,
        leaves: f32,
        seed: u32,
    ) -> Result<Anatomy, SceneError> {
        let (file, meshes) = (self.read(own.plant()).changed_by(own, leaves), self.meshes_of(own));
        let lacks = |what: &str| {
            Err(SceneError::plain(format!("`base` is \"{}\", which has no {what}", own.plant())))
        };
        if file.flowers.is_empty() && meshes.bloom.is_some() {
            return lacks("flower for `bloom` to replace");
        }
        if file.leaves.is_empty() && meshes.leaf.is_some() {
            return lacks("leaf for `leaf` to replace");
        }
        Ok(with_meshes(file, meshes, seed, index as u32))
    }

    /// Of a climber, with the flower that `own` gives it.
    pub fn climber(&self, name: &str, own: &SpeciesSettings, seed: u32) -> Result<Anatomy, SceneError> {
        let (mut file, meshes) = (self.read(name).clone(), self.meshes_of(own));
        if file.heading.kind != PlantKind::Climber || file.axes.is_empty() {
            return Err(SceneError::plain(format!(
                "\"{name}\" is not a climber: vines need {}, or a file with `kind = \"climber\"` and an [[axis]]. \
                 `vines.species.base` gives them another plant's flower",
                super::CLIMBERS.join(", ")
            )));
        }
        if let Some(base) = &own.base {
            let Some(Flower { whorls, .. }) = self.read(base).flowers.first() else {
                return Err(SceneError::plain(format!(
                    "`base` is \"{base}\", which has no flower for vines to bear"
                )));
            };
            if file.flowers.is_empty() {
                file.flowers.push(scattered_flower(&file));
            }
            file.keep_first_flower();
            file.flowers[0].whorls.clone_from(whorls);
            file.heading.field.size = self.read(base).heading.field.size;
        }
        let meshes = Meshes { bloom: meshes.bloom.filter(|_| !file.flowers.is_empty()), ..meshes };
        let mut file = file.changed_by(own, 1.0);
        for flower in &mut file.flowers {
            flower.shape.size = Between(flower.shape.size.0.map(|size| size * file.heading.field.size));
        }
        Ok(with_meshes(file, meshes, seed, 255))
    }

    fn meshes_of(&self, own: &SpeciesSettings) -> Meshes {
        let [bloom, leaf] = [BloomRequest::of(own), BloomRequest::leaf_of(own)]
            .map(|request| request.and_then(|request| self.mesh(&request)));
        Meshes { bloom, leaf }
    }
}

fn with_meshes(mut file: PlantFile, meshes: Meshes, seed: u32, variant: u32) -> Anatomy {
    // The plant's own buds would not match an artist's bloom.
    if meshes.bloom.is_some() {
        file.keep_first_flower();
    }
    Anatomy::new(file, meshes, seed, variant)
}

/// Where a climber that has no flower of its own bears another's.
fn scattered_flower(file: &PlantFile) -> Flower {
    let leaf = file.leaf_length();
    Flower {
        place: Placement { cover: Some(1.8 * leaf), chance: 0.3, ..Placement::default() },
        shape: FlowerShape { size: Between([1.1 * leaf, 1.5 * leaf]), ..FlowerShape::default() },
        whorls: Vec::new(),
        parents: vec![0],
    }
}
