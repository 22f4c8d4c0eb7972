//! Stands the props that are plants, leaning and reaching as they are told.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};

use super::Site;
use crate::composition::Motif;
use crate::math::random::{Purpose, Stream, join};
use crate::plant::{Anatomy, Bed, Listing, Nursery, Plant, Species, Specimen, Stem, Training};
use crate::scene::{MaskSource, PropSettings, SceneError};
use crate::{Looping, smoothstep};

/// A bough may reach this many times its plant's height from its foot.
const LONGEST_REACH: f32 = 3.0;

/// `listed` are the props that are plants, each with its index in the scene. `sites_of` is also given a plant's radius and height.
pub(crate) fn add_plants(
    bed: &mut Bed,
    listed: &[(usize, &PropSettings)],
    sites_of: &dyn Fn(usize, Vec2) -> Vec<Site>,
    nursery: &Nursery,
    (seed, looping): (u32, Looping),
) -> Result<(), SceneError> {
    let name_of =
        |settings: &PropSettings| Nursery::key(settings.model.plant().unwrap_or_default()).to_owned();
    // Props that name one plant share its specimens, and take them in turn.
    let mut stocks: Vec<(String, Species, usize)> = Vec::new();
    for (index, settings) in listed {
        let name = name_of(settings);
        // Each kind has its own seed, or trees of different kinds would all bend alike.
        let first = listed.iter().find(|other| name_of(other.1) == name).map_or(0, |first| first.0);
        let stock_seed = join(seed, first as u32);
        let stock = stocks.iter().position(|stock| stock.0 == name).unwrap_or_else(|| {
            let count = listed
                .iter()
                .filter(|other| name_of(other.1) == name)
                .map(|other| other.1.count as usize)
                .sum();
            let species = Species::grow(
                nursery.anatomy(&name, seed),
                Listing::Prop(*index),
                count,
                stock_seed,
                looping,
            );
            stocks.push((name, species, 0));
            stocks.len() - 1
        });
        let (_, stock, taken) = &mut stocks[stock];
        let mut species = Species { listing: Listing::Prop(*index), ..stock.clone() };
        let sizes =
            stock.specimens.iter().map(|own| Vec2::new(own.radius + 0.25 * own.largest[0], own.height));
        for (number, site) in (0..).zip(&sites_of(*index, sizes.fold(Vec2::ZERO, Vec2::max))) {
            let (specimen, random) = (*taken % stock.specimens.len(), join(*index as u32, number));
            let (grown, random) =
                (&stock.specimens[specimen], &mut Stream::new(seed, Purpose::Plant, !random));
            let mut stem = Stem { specimen, ..stand(settings, site, bed.center, grown, random) };
            if let Some([x, y, z]) = settings.reach {
                let target = (DVec3::new(x, y, z) - site.position.with_y(0.0)).as_vec3();
                if target.length() > LONGEST_REACH * stem.tip.y {
                    let message = format!(
                        "`props.{index}.reach` is over {LONGEST_REACH} times the plant's height from its foot"
                    );
                    return Err(SceneError::plain(message));
                }
                let (seed, target) =
                    (Species::specimen_seed(stock_seed, specimen), in_specimen(&stem, grown, target));
                let reaching = Specimen::grow(&stock.anatomy, seed, looping, Some(target));
                (species.specimens, stem.specimen) =
                    (vec![Arc::new(Specimen { spine: grown.spine, ..reaching })], 0);
            }
            bed.plants.push(Plant {
                species: bed.species.len(),
                life: crate::plant::Lifespan::Permanent,
                sites: vec![stem],
            });
            *taken += 1;
        }
        bed.species.push(species);
    }
    Ok(())
}

/// Adds a prop whose trees are each trained along a composition's lines.
pub(crate) fn add_trained<'a>(
    bed: &mut Bed,
    (index, settings): (usize, &PropSettings),
    anatomy: Arc<Anatomy>,
    motifs: impl Iterator<Item = Motif<'a>>,
    (seed, looping): (u32, Looping),
) {
    /// The share of its `bend` that moves it as a whole. More would carry its boughs off their lines.
    const STIFFNESS: f32 = 0.1;
    let mut specimens = Vec::new();
    for motif in motifs {
        let seed = Species::specimen_seed(join(seed, index as u32), specimens.len());
        let training = Training { guides: &motif.guides, has_room: &|point| motif.has_room(point) };
        let grown = Specimen::train(&anatomy, seed, looping, &training);
        let site = Site { scale: motif.scale, ..Site::at(motif.foot) };
        let stem = stand(settings, &site, bed.center, &grown, &mut Stream::new(seed, Purpose::Plant, 0));
        let stem = Stem {
            tip: Vec3::Y * stem.tip.y,
            bow: Vec2::ZERO,
            nod: Vec2::ZERO,
            turn: Vec2::X,
            sway: STIFFNESS * stem.sway,
            specimen: specimens.len(),
            ..stem
        };
        bed.plants.push(Plant {
            species: bed.species.len(),
            life: crate::plant::Lifespan::Permanent,
            sites: vec![stem],
        });
        specimens.push(grown.into());
    }
    bed.species.push(Species { anatomy, specimens, listing: Listing::Prop(index) });
}

fn stand(
    settings: &PropSettings,
    site: &Site,
    center: DVec2,
    specimen: &Specimen,
    random: &mut Stream,
) -> Stem {
    let root = (site.position - center.extend(0.0).xzy()).as_vec3();
    let mut stem = Stem::standing(root, specimen, settings.height, random).scaled(site.scale);
    let masked = |mask: MaskSource| f32::from(mask != MaskSource::None);
    stem.sway = settings.bend * masked(settings.masks.bend);
    stem.pliancy = stem.sway / crate::plant::USUAL_SWAY;
    stem.flutter =
        (settings.flutter / PropSettings::default().flutter).min(4.0) * masked(settings.masks.flutter);
    stem.turn = site.turn;
    let own = specimen.crown.xz().normalize_or(Vec2::X);
    // Left to itself, a lone plant shows its lean to the usual camera, towards the middle of the garden.
    if settings.rotation.is_none() && settings.scatter.is_none() && settings.count == 1 {
        stem.turn = own * if root.x > 0.0 { -1.0 } else { 1.0 };
    }
    if let Some(lean) = settings.lean.map(|lean| Vec2::from(lean) * site.scale) {
        if settings.rotation.is_none() {
            stem.turn = own.rotate(lean.normalize_or(Vec2::X) * Vec2::new(1.0, -1.0));
        }
        // What its own lean leaves undone, its curve makes up.
        let lacking = lean - stem.turned(specimen.crown).xz() * stem.scales.spread;
        let share = smoothstep(0.0, 1.0, specimen.crown.y / specimen.spine).max(0.2);
        stem = Stem {
            tip: (lacking / share).extend(stem.tip.y).xzy(),
            bow: Vec2::ZERO,
            nod: Vec2::ZERO,
            ..stem
        };
    }
    stem
}

/// The point of its specimen that a stem carries to an offset from its foot.
fn in_specimen(stem: &Stem, specimen: &Specimen, offset: Vec3) -> Vec3 {
    let middle = |along: f32| stem.curve(along, Vec2::ZERO)[0] - stem.root;
    let along = (0..4).fold(0.0, |along, _| along + (offset.y - middle(along).y) / stem.tip.y);
    (stem.turn.rotate((offset - middle(along)).xz()) / stem.scales.spread)
        .extend(along * specimen.spine)
        .xzy()
}
