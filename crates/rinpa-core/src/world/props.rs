//! Grows the scene's props: first their models, which may be slow to read, and then their places.

use super::GrowError;
use super::source::Source;
use crate::Request;
use crate::ground::Ground;
use crate::host::Host;
use crate::pond::Pond;
use crate::props::{self, Prop, PropModel};
use crate::scene::{PropSettings, Scene};

/// Those that are on, each with its index in the scene.
pub(super) fn listed(keys: &Scene) -> impl Iterator<Item = (usize, &PropSettings)> {
    keys.props.iter().enumerate().filter(|(_, settings)| settings.enabled)
}

/// One for each that is [`listed`]. A file is read once, and props with the same masks share its vertices.
pub(super) fn models<E>(keys: &Scene, source: &mut Source<E>) -> Result<Vec<PropModel>, GrowError<E>> {
    let listed: Vec<_> = listed(keys).collect();
    let (mut models, mut triangles) = (vec![None::<PropModel>; listed.len()], 0);
    for (first, &(index, settings)) in listed.iter().enumerate() {
        if models[first].is_some() {
            continue;
        }
        let (name, request) = (&settings.model, Request::of(&settings.model));
        let has_masks = matches!(request, Some(Request::Model(_)));
        // Each built-in plant has a shape of its own.
        let last = if request.is_some() { listed.len() } else { first + 1 };
        let users: Vec<_> = (first..last).filter(|&user| listed[user].1.model == *name).collect();
        let mut model = source.model(name, index as u32, request)?;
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

/// The pond's reeds come last.
pub(super) fn plant<E>(
    keys: &Scene,
    models: &[PropModel],
    ground: &Ground,
    host: Option<&Host>,
    pond: Option<&Pond>,
) -> Result<Vec<Prop>, GrowError<E>> {
    check_triangles(
        listed(keys).zip(models).map(|((_, settings), own)| triangles_of(&own.model, settings)).sum(),
    )?;
    let mut planted = Vec::new();
    for ((index, settings), model) in listed(keys).zip(models) {
        let sites = props::scatter(settings, keys.seed, index as u32, ground, host);
        let prop = model.plant(Some(index), settings, sites);
        planted.push(prop.ok_or_else(|| GrowError::NoSize(settings.model.to_string()))?);
    }
    planted.extend(pond.and_then(|pond| props::reeds(pond, host, keys.seed)));
    Ok(planted)
}

fn triangles_of(model: &crate::model::Model, settings: &PropSettings) -> u64 {
    model.triangle_count() as u64 * u64::from(settings.count)
}

fn check_triangles<E>(count: u64) -> Result<(), GrowError<E>> {
    if count > props::MAX_TRIANGLES { Err(GrowError::TooManyTriangles(count)) } else { Ok(()) }
}
