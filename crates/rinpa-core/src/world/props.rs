//! Grows the scene's props: first their models, which may be slow to read, and then their places.

use std::sync::Arc;

use glam::{Vec2, Vec3Swizzles};

use super::GrowError;
use super::source::Source;
use crate::Request;
use crate::plant::{Bed, Calendar, Nursery};
use crate::props::{self, Prop, PropModel, Site};
use crate::scene::{LifeSettings, SceneError, ShedSettings};
use crate::scene::{Place, PropSettings, Scene};
use crate::{Layers, Looping};

/// Those that are on and are not plants, each with its index in the scene.
pub(super) fn listed(keys: &Scene) -> impl Iterator<Item = (usize, &PropSettings)> {
    keys.props.iter().enumerate().filter(|(_, settings)| settings.enabled && settings.model.plant().is_none())
}

/// One for each that is [`listed`]. A file is read once, and props with the same masks share its vertices.
#[inline(never)]
pub(super) fn models<E>(keys: &Scene, source: &mut Source<E>) -> Result<Vec<PropModel>, GrowError<E>> {
    let listed: Vec<_> = listed(keys).collect();
    let (mut models, mut triangles) = (vec![None::<PropModel>; listed.len()], 0);
    for (first, &(_, settings)) in listed.iter().enumerate() {
        if models[first].is_some() {
            continue;
        }
        let (name, request) = (&settings.model, Request::of(&settings.model));
        let has_masks = matches!(request, Some(Request::Model(_)));
        let users: Vec<_> = (first..listed.len()).filter(|&user| listed[user].1.model == *name).collect();
        let mut model = request
            .map_or_else(|| Ok(crate::host::built_in(name)), |request| source.model(name, &request))?;
        // Checked here too, so that no more files are read for a scene that cannot be grown.
        triangles += users.iter().map(|&user| triangles_of(&model, listed[user].1)).sum::<u64>();
        check_triangles(triangles)?;
        let first_alike = |&user: &usize| {
            users.iter().copied().find(|&other| listed[other].1.masks == listed[user].1.masks).unwrap_or(user)
        };
        let owners: Vec<_> = users.iter().map(first_alike).collect();
        for (&user, &owner) in users.iter().zip(&owners) {
            let is_needed_again = owners.iter().any(|&later| later > user);
            let prepared = models[owner].clone().or_else(|| {
                let model = if is_needed_again { model.clone() } else { std::mem::take(&mut model) };
                PropModel::new(model, listed[user].1, has_masks)
            });
            models[user] = Some(prepared.ok_or_else(|| GrowError::NoSize(name.to_string()))?);
        }
    }
    Ok(models.into_iter().flatten().collect())
}

#[inline(never)]
pub(super) fn place<E>(
    keys: &Scene,
    models: &[PropModel],
    layers: &Layers,
) -> Result<Vec<Prop>, GrowError<E>> {
    check_triangles(
        listed(keys).zip(models).map(|((_, settings), own)| triangles_of(&own.model, settings)).sum(),
    )?;
    let mut planted = Vec::new();
    for ((index, settings), model) in listed(keys).zip(models) {
        let extent = model.model.bounds().extent();
        let sites = sites(keys, layers, index, Vec2::new(extent.xz().max_element() / 2.0, extent.y));
        let prop = model.plant(index, settings, sites);
        planted.push(prop.ok_or_else(|| GrowError::NoSize(settings.model.to_string()))?);
    }
    Ok(planted)
}

/// Of the prop with this index, which has this radius and height.
fn sites(keys: &Scene, layers: &Layers, index: usize, size: Vec2) -> Vec<Site> {
    let (settings, ground) = (&keys.props[index], &layers.ground);
    match (settings.arranged_as(), &layers.layout) {
        (None, _) => props::scatter(settings, keys.seed, index as u32, ground, layers.host.as_deref()),
        (Some(place), Some(layout)) => layout.sites(settings, place, index as u32, size, ground),
        (Some(_), None) => Vec::new(),
    }
}

/// Whether the composition draws its trunk and boughs, which it does unless the scene has shaped it.
fn is_trained(settings: &PropSettings, nursery: &Nursery) -> bool {
    let file = settings.model.plant().and_then(|name| nursery.file(name));
    let is_shaped = settings.height.is_some()
        || settings.rotation.is_some()
        || settings.lean.is_some()
        || settings.reach.is_some();
    matches!(settings.arranged_as(), Some(Place::Bough | Place::Canopy | Place::Grove))
        && file.is_some_and(|file| file.can_be_trained())
        && !is_shaped
}

/// Every plant that stands for good: the props that are plants, the pond's, and the meadow's. `None` if there are none.
#[inline(never)]
pub(super) fn plant(keys: &Scene, layers: &Layers, nursery: &Nursery) -> Result<Option<Bed>, SceneError> {
    let (ground, host, growing) = (&layers.ground, layers.host.as_deref(), (keys.seed, Looping::of(keys)));
    let plants =
        keys.props.iter().enumerate().filter(|(_, prop)| prop.enabled && prop.model.plant().is_some());
    let (trained, listed): (Vec<_>, Vec<_>) = plants.clone().partition(|(_, prop)| is_trained(prop, nursery));
    let middle = host.map(|host| host.position.xz()).or(ground.shore.as_ref().map(|shore| shore.center));
    let mut bed = Bed {
        center: middle.or(plants.map(|(_, prop)| prop.position.into()).next()).unwrap_or_default(),
        calendar: Calendar::new(&LifeSettings::default(), growing.1),
        shed: ShedSettings::default(),
        species: Vec::new(),
        plants: Vec::new(),
    };
    for (index, prop) in trained {
        let (Some(layout), Some(place), Some(name)) =
            (&layers.layout, prop.arranged_as(), prop.model.plant())
        else {
            continue;
        };
        let anatomy = nursery.anatomy(name, keys.seed);
        let motifs = (0..prop.count)
            .map(|number| layout.motif(place, &anatomy.file, prop.scale, [index as u32, number], ground));
        props::add_trained(&mut bed, (index, prop), Arc::clone(&anatomy), motifs, growing);
    }
    props::add_plants(&mut bed, &listed, &|index, size| sites(keys, layers, index, size), nursery, growing)?;
    if let Some(pond) = &layers.pond {
        pond.add_marginals(&mut bed, host, nursery, growing);
    }
    if let Some(meadow) = &layers.meadow {
        meadow.add_wild_flowers(&mut bed, ground, middle.unwrap_or_default(), nursery, growing);
    }
    let organs = bed.stems().map(|(_, specimen)| specimen.organ_count() as u64).sum();
    Bed::check_organs("the props and the wild plants", organs)?;
    Ok(Some(bed).filter(|bed| !bed.species.is_empty()))
}

fn triangles_of(model: &crate::model::Model, settings: &PropSettings) -> u64 {
    model.triangle_count() as u64 * u64::from(settings.count)
}

fn check_triangles<E>(count: u64) -> Result<(), GrowError<E>> {
    if count > props::MAX_TRIANGLES { Err(GrowError::TooManyTriangles(count)) } else { Ok(()) }
}
