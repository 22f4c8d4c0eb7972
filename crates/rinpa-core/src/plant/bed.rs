//! Plants in their places, as a renderer or an exporter takes them.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};

use super::{Calendar, Life, Pose, Presence, Species, Specimen, Stage, Stem, USUAL_SWAY, shed};
use crate::math::random::Stream;
use crate::scene::{SceneError, ShedSettings};
use crate::{Bounds, smoothstep};

#[derive(Clone, Debug, PartialEq)]
pub struct Bed {
    /// Stems' roots are relative to this point.
    pub center: DVec2,
    pub calendar: Calendar,
    pub shed: ShedSettings,
    pub species: Vec<Species>,
    pub plants: Vec<Plant>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plant {
    /// An index into [`Bed::species`].
    pub species: usize,
    pub life: Lifespan,
    /// What it is, and where, in each of its lives.
    pub sites: Vec<Stem>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lifespan {
    /// As a tree's.
    Permanent,
    /// It dies, and comes up somewhere else.
    Field(Life),
    /// It retracts, and grows again.
    Vine(crate::vines::Life),
}

/// The most organs in a bed, counting every plant.
const MAX_ORGANS: u64 = 100_000_000;

impl Bed {
    /// `what` names the bed in the error.
    pub(crate) fn check_organs(what: &str, organs: u64) -> Result<(), SceneError> {
        let error = || {
            SceneError::plain(format!("{what} have {organs} organs in all, and the limit is {MAX_ORGANS}"))
        };
        (organs <= MAX_ORGANS).then_some(()).ok_or_else(error)
    }

    /// Adds plants that stand for good, each given as its place and what its size is multiplied by.
    pub(crate) fn add_wild(
        &mut self,
        species: Species,
        sites: &[(DVec3, f32)],
        sway: f32,
        random: &mut Stream,
    ) {
        for (number, &(position, scale)) in sites.iter().enumerate() {
            let (root, specimen) =
                ((position - self.center.extend(0.0).xzy()).as_vec3(), number % species.specimens.len());
            let stem =
                Stem::standing(root, &species.specimens[specimen], None, &mut random.fork()).scaled(scale);
            self.plants.push(Plant {
                species: self.species.len(),
                life: Lifespan::Permanent,
                sites: vec![Stem { specimen, sway, pliancy: sway / USUAL_SWAY, ..stem }],
            });
        }
        self.species.push(species);
    }

    /// `growth` is the scene's.
    pub fn stage(&self, plant: &Plant, time: f64, growth: f32) -> Stage {
        match plant.life {
            Lifespan::Permanent => {
                Stage { site: 0, stem: growth, risen: growth, bloom: smoothstep(0.6, 1.0, growth), shed: 0.0 }
            }
            Lifespan::Field(life) => life.stage(&self.calendar, time, growth),
            Lifespan::Vine(life) => life.stage(plant.sites.len(), time, growth),
        }
    }

    pub fn specimen(&self, plant: &Plant, stem: &Stem) -> &Specimen {
        &self.species[plant.species].specimens[stem.specimen]
    }

    /// Every site of every plant, with its specimen.
    pub fn stems(&self) -> impl Iterator<Item = (&Stem, &Specimen)> {
        self.plants.iter().flat_map(|plant| plant.sites.iter().map(|stem| (stem, self.specimen(plant, stem))))
    }

    /// Some points that outline a full-grown plant at its first site.
    pub(crate) fn extremities(&self, plant: &Plant) -> Vec<Vec3> {
        const SAMPLES: usize = 120;
        let (stem, anatomy) = (&plant.sites[0], &self.species[plant.species].anatomy);
        let specimen = self.specimen(plant, stem);
        let (pose, mut points) = (Pose::still(stem, specimen), vec![stem.root, stem.root + stem.tip]);
        for (sheet, leaves) in anatomy
            .sheets
            .iter()
            .zip(&specimen.leaves)
            .filter(|(sheet, _)| !sheet.falls() && anatomy.presence(sheet.source, None) == Presence::FULL)
        {
            points.extend(leaves.iter().take(SAMPLES).map(|leaf| pose.leaf(sheet, leaf, Vec2::Y)[0]));
        }
        for head in specimen
            .florets
            .iter()
            .flat_map(|florets| florets.iter().take(SAMPLES))
            .map(|floret| pose.head(floret))
        {
            points.extend(
                [Vec3::X, Vec3::NEG_X, Vec3::Y].map(|way| head.position + way * head.axes.y_axis.length()),
            );
        }
        let thickest = specimen.segments.iter().take(SAMPLES);
        points.extend(thickest.map(|segment| pose.bark(segment, Vec2::X, 1.0)[0]));
        points
    }

    /// How far beyond a plant's own box its petals and leaves may fall.
    pub fn fall_margin(&self, bounds: Bounds, max_push: f32) -> Vec3 {
        shed::reach(&self.shed, max_push) * bounds.extent().y
    }
}
