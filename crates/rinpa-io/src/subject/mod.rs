//! Finds what a file is of, and which way up it stands.
//!
//! Files come with their studio: a floor, a wall, a stray cube far off, a collapsed face. Any of these would
//! set the scale and the framing, so they are set aside.

mod components;
mod resting;

use std::collections::BTreeSet;

use glam::Vec3;
use rinpa_core::Bounds;
use rinpa_core::model::{Mesh, Model};

use self::components::{Component, Components};
use crate::Loaded;
use crate::format::suffix;

/// A backdrop is at least this many times as long as the subject.
const BACKDROP_SIZE: f32 = 2.5;

/// A floor, walls and a ceiling. More large sheets than that are the model itself.
const MOST_BACKDROPS: usize = 6;

/// Whatever is more than this many of the subject's lengths away is no part of it.
const FAR: f32 = 2.0;

/// Unless it has this share of the whole model's weight.
const GREATEST_HELPER: f32 = 0.15;

/// Meshes with these names are backdrops even if they are curved.
const BACKDROP_NAMES: [&str; 8] =
    ["backdrop", "background", "cyclorama", "floor", "ground", "sky", "skybox", "skydome"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Aside {
    Backdrop,
    Far,
    NoArea,
}

/// Sets aside what is not the subject, with a warning, unless `keep_all`. Then fills in `up` if the format left
/// that open. A mesh that is set aside keeps its name, so that a scene may still list it.
pub fn find_subject(loaded: &mut Loaded, file_name: &str, keep_all: bool) {
    let model = &mut loaded.model;
    if !keep_all {
        loaded.warnings.extend(set_aside(model));
    }
    if model.up.is_none() {
        model.up = Some(resting::guess_up(model, suffix(file_name) == "obj"));
    }
}

fn set_aside(model: &mut Model) -> Vec<String> {
    let components = Components::of(model);
    let backdrops = backdrops(model, &components);
    let Some(subject) = gather(&components.list, &backdrops) else { return Vec::new() };
    let reach = subject.padded(Vec3::splat(0.01 * length(subject)));
    let mut named = BTreeSet::new();
    for (mesh, of_triangles) in model.meshes.iter_mut().zip(&components.of_triangles) {
        let verdict = |(corners, component): ([Vec3; 3], &Option<u32>)| match component
            .map(|index| index as usize)
        {
            Some(index) if backdrops.contains(&index) => Some(Aside::Backdrop),
            Some(index) => (!components.list[index].bounds.overlaps(reach)).then_some(Aside::Far),
            None => corners.iter().any(|&corner| reach.distance_to(corner) > 0.0).then_some(Aside::NoArea),
        };
        let verdicts: Vec<_> = mesh.corners().zip(of_triangles).map(verdict).collect();
        let reasons: BTreeSet<_> = verdicts.iter().flatten().copied().collect();
        if !reasons.is_empty() {
            retain(mesh, verdicts.iter().map(Option::is_none));
            let part = if mesh.triangles.is_empty() { "" } else { "part of " };
            named.extend(reasons.into_iter().map(|reason| (reason, format!("{part}{:?}", mesh.name))));
        }
    }
    let named: Vec<_> = named.into_iter().collect();
    named.chunk_by(|a, b| a.0 == b.0).map(warning).collect()
}

fn warning(named: &[(Aside, String)]) -> String {
    const MOST_NAMED: usize = 6;
    let names: Vec<_> = named.iter().take(MOST_NAMED).map(|(_, name)| name.as_str()).collect();
    let more = if named.len() > MOST_NAMED { " and more" } else { "" };
    let reason = match named[0].0 {
        Aside::Backdrop => "as a backdrop",
        Aside::Far => "as far from the rest",
        Aside::NoArea => "as stray faces with no area",
    };
    format!("set aside {reason}: {}{more}; `host.keep_all = true` keeps everything", names.join(", "))
}

fn length(bounds: Bounds) -> f32 {
    bounds.extent().max_element()
}

/// Indices of the few large sheets that the rest stands on or before.
fn backdrops(model: &Model, components: &Components) -> Vec<usize> {
    let list = &components.list;
    let mut largest: Vec<_> = (0..list.len()).collect();
    largest.sort_by(|&a, &b| length(list[b].bounds).total_cmp(&length(list[a].bounds)));
    let is_named = |index: usize| {
        let name =
            model.meshes[list[index].mesh].name.trim_end_matches(|letter: char| !letter.is_alphabetic());
        BACKDROP_NAMES.iter().any(|known| name.eq_ignore_ascii_case(known))
    };
    let measured =
        largest.into_iter().take(MOST_BACKDROPS).map(|index| (index, components.thickness(model, index)));
    let sheets: Vec<_> = measured
        .filter(|&(index, thickness)| thickness < 0.02 * length(list[index].bounds) || is_named(index))
        .collect();
    let indices: Vec<_> = sheets.iter().map(|sheet| sheet.0).collect();
    let Some(rest) = gather(list, &indices) else { return Vec::new() };

    let is_backdrop = |&(index, thickness): &(usize, f32)| {
        let Component { bounds, normal, .. } = list[index];
        let mut sides = bounds.extent().to_array();
        sides.sort_by(f32::total_cmp);
        let times = sides[1] / length(rest);
        // Lettering on a plaque hardly stands off it, and a door is thick beside its handle.
        let stands_off =
            rest.extent().dot(normal.abs()) > length(rest) * if times > 8.0 { 0.02 } else { 0.2 };
        let is_floor = model.up.map_or(normal.x.abs() < 0.1, |up| (up.upright() * normal).y.abs() > 0.99);
        let is_thin = thickness < length(rest) * if is_floor { 0.15 } else { 0.01 };
        times > BACKDROP_SIZE && (is_named(index) || (stands_off && is_thin))
    };
    let found: Vec<_> = sheets.into_iter().filter(is_backdrop).map(|sheet| sheet.0).collect();
    // Otherwise the sheet is the subject, and the rest a helper.
    let is_near = |&index: &usize| list[index].bounds.overlaps(rest.padded(Vec3::splat(FAR * length(rest))));
    if found.iter().any(is_near) { found } else { Vec::new() }
}

/// The box round the heaviest component, whatever is near that, and so on. `None` if all are left out.
fn gather(components: &[Component], left_out: &[usize]) -> Option<Bounds> {
    /// A model in more clusters than this is all kept.
    const MOST_CLUSTERS: usize = 32;
    let included = components.iter().enumerate().filter(|(index, _)| !left_out.contains(index));
    let mut outside: Vec<_> = included.map(|(_, component)| component).collect();
    let weight = |components: &[&Component]| components.iter().map(|component| component.weight).sum::<f32>();
    let (whole, mut subject) = (weight(&outside), None::<Bounds>);
    for _ in 0..MOST_CLUSTERS {
        let Some(heaviest) = outside.iter().max_by(|a, b| a.weight.total_cmp(&b.weight)) else {
            return subject;
        };
        let mut bounds = subject.unwrap_or(Bounds::EMPTY).join(heaviest.bounds);
        let mut count = usize::MAX;
        while outside.len() < std::mem::replace(&mut count, outside.len()) {
            let reach = bounds.padded(Vec3::splat(FAR * length(bounds)));
            let near = outside.extract_if(.., |component| component.bounds.overlaps(reach));
            bounds = near.map(|component| component.bounds).fold(bounds, Bounds::join);
        }
        subject = Some(bounds);
        if weight(&outside) < GREATEST_HELPER * whole {
            return subject;
        }
    }
    outside.iter().map(|component| component.bounds).chain(subject).reduce(Bounds::join)
}

/// Keeps some of the triangles, and the vertices that they use.
fn retain(mesh: &mut Mesh, kept: impl Iterator<Item = bool>) {
    fn pick<T: Copy>(values: &mut Vec<T>, order: &[usize]) {
        *values = order.iter().filter_map(|&vertex| values.get(vertex).copied()).collect();
    }
    let (mut order, mut renumbered) = (Vec::new(), vec![None; mesh.positions.len()]);
    let mut renumber = |vertex: u32| {
        *renumbered[vertex as usize].get_or_insert_with(|| {
            order.push(vertex as usize);
            order.len() as u32 - 1
        })
    };
    let triangles = mesh.triangles.iter().zip(kept).filter(|(_, is_kept)| *is_kept);
    mesh.triangles = triangles.map(|(triangle, _)| triangle.map(&mut renumber)).collect();
    pick(&mut mesh.positions, &order);
    pick(&mut mesh.normals, &order);
    pick(&mut mesh.uvs, &order);
    pick(&mut mesh.emission_uvs, &order);
    pick(&mut mesh.colors, &order);
    pick(&mut mesh.clip_vertices, &order);
}
