//! The user's models, scaled, stood on the ground and joined into one.

use std::ops::Range;

use glam::{DVec2, DVec3, Quat, Vec3, Vec3Swizzles};

use crate::model::Model;
use crate::scene::{HostSettings, ModelSource};
use crate::surface::Surface;
use crate::{Bounds, Color};

#[derive(Clone, Debug, PartialEq)]
pub struct Host {
    /// In metres from [`Self::position`].
    pub model: Model,
    pub bounds: Bounds,
    pub surface: Surface,
    /// The length that the first model's longest side was scaled to.
    pub size: f32,
    /// The point on the ground under the middle of it all.
    pub position: DVec3,
    /// At least one.
    pub members: Vec<Member>,
    /// If they are all words or logos, the length that plants go by.
    pub(crate) sign_span: Option<f32>,
    /// What was done to the first model.
    pub placing: Placing,
}

/// One of the models, and its share of the joined one.
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub settings: HostSettings,
    pub meshes: Range<usize>,
    pub materials: Range<usize>,
    pub textures: usize,
    pub bounds: Bounds,
    /// In its file's own units and axes.
    pub file_extent: Vec3,
}

/// A name of a part that the model does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{model} has no part named \"{name}\"; its parts are {known}")]
pub struct UnknownPart {
    model: String,
    name: String,
    known: String,
}

/// Why a model cannot be stood.
pub(crate) enum Misfit<'a> {
    NoSize(&'a ModelSource),
    TooFar(&'a ModelSource),
}

/// Takes a model's file to the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placing {
    pub rotation: Quat,
    /// Metres for each of the file's units.
    pub scale: f32,
    /// The point of the file that the rotation and the scale are about, and where it lands.
    pivot: DVec3,
    landing: DVec3,
}

impl Placing {
    /// `None` if the model is a single point, which cannot be scaled.
    fn new(model: &Model, settings: &HostSettings) -> Option<Self> {
        let scale =
            Some(settings.size / model.bounds().extent().max_element()).filter(|scale| scale.is_normal())?;
        let rotation = Quat::from_rotation_y(settings.rotation.to_radians()) * settings.up.upright();
        let positions = model.meshes.iter().flat_map(|mesh| &mesh.positions);
        let turned: Bounds = positions.map(|&position| rotation * position * scale).collect();
        let foot = turned.center().with_y(turned.min.y + settings.sink);
        Some(Self {
            rotation,
            scale,
            pivot: model.origin,
            landing: on_ground(settings.position.into()) - foot.as_dvec3(),
        })
    }

    /// Where a point of the garden is, in the file's own units and axes.
    pub fn in_file(&self, point: DVec3) -> DVec3 {
        self.pivot + self.rotation.as_dquat().inverse() * (point - self.landing) / f64::from(self.scale)
    }

    /// Leaves the model's positions relative to `origin`.
    fn apply(&self, model: &mut Model, origin: DVec3) {
        let from_pivot = self.rotation.as_dquat() * (model.origin - self.pivot) * f64::from(self.scale);
        model.transform(self.rotation, self.scale, (self.landing - origin + from_pivot).as_vec3());
    }
}

fn on_ground(point: DVec2) -> DVec3 {
    DVec3::new(point.x, 0.0, point.y)
}

impl Host {
    /// `None` if there are no models.
    pub(crate) fn stand(models: Vec<(Model, &HostSettings)>) -> Result<Option<Self>, Misfit<'_>> {
        let Some((first_model, first)) = models.first() else { return Ok(None) };
        let (first, first_placing) =
            (*first, Placing::new(first_model, first).ok_or(Misfit::NoSize(&first.model))?);
        let is_sign = models.iter().all(|(_, settings)| settings.is_extruded());
        let sign_span = is_sign.then(|| crate::sign::span(first_model) * first_placing.scale);
        let mut position = on_ground(first.position.into());
        let (mut joined, mut members) = (Model::default(), Vec::new());
        for (mut model, settings) in models {
            let mut kept = settings.clone();
            if settings.is_extruded() {
                // Their colours were chosen for them.
                kept.pale *= 0.15;
            } else {
                if settings.smooth > 0.0 {
                    model.meshes.iter_mut().for_each(|mesh| crate::normals::smooth(mesh, settings.smooth));
                }
                let tint = settings.color.map_or(Vec3::ONE, Color::linear).extend(1.0);
                model.materials.iter_mut().for_each(|material| material.color *= tint);
            }
            let file_extent = model.bounds().extent();
            let placing = match settings.attached || members.is_empty() {
                true => first_placing,
                false => Placing::new(&model, settings).ok_or(Misfit::NoSize(&settings.model))?,
            };
            placing.apply(&mut model, position);
            let (bounds, textures) = (model.bounds(), model.images.len());
            if !bounds.min.abs().max(bounds.max.abs()).cmple(Vec3::splat(MAX_SPREAD)).all() {
                return Err(Misfit::TooFar(&settings.model));
            }
            let [meshes, materials] = joined.append(model);
            members.push(Member { settings: kept, meshes, materials, textures, bounds, file_extent });
        }
        if members.len() > 1 {
            let middle = joined.bounds().center().with_y(0.0);
            joined.transform(Quat::IDENTITY, 1.0, -middle);
            members.iter_mut().for_each(|member| member.bounds = member.bounds.shifted(-middle));
            position += middle.as_dvec3();
        }
        let bounds = members.iter().map(|member| member.bounds).fold(Bounds::EMPTY, Bounds::join);
        Ok(Some(Self {
            surface: Surface::new(&joined),
            size: first.size,
            model: joined,
            bounds,
            position,
            members,
            sign_span,
            placing: first_placing,
        }))
    }

    /// The radius of the circle round it, seen from above.
    pub fn radius(&self) -> f32 {
        self.bounds.extent().xz().length() / 2.0
    }

    pub(crate) fn unknown_part(&self, member: &Member, name: &str) -> UnknownPart {
        const MOST_LISTED: usize = 40;
        let known: Vec<_> = self.part_names(member).iter().map(|name| format!("{name:?}")).collect();
        let more = if known.len() > MOST_LISTED { " and more, which `rinpa info` lists" } else { "" };
        let settings = &member.settings;
        UnknownPart {
            model: if settings.text.is_some() { "the text".into() } else { settings.model.to_string() },
            name: name.into(),
            known: known[..known.len().min(MOST_LISTED)].join(", ") + more,
        }
    }

    /// The names of a member's meshes, each once, in order.
    pub fn part_names(&self, member: &Member) -> Vec<&str> {
        let mut names: Vec<_> =
            self.model.meshes[member.meshes.clone()].iter().map(|mesh| mesh.name.as_str()).collect();
        names.sort_unstable();
        names.dedup();
        names
    }
}

/// No host reaches farther than this from the first, since they share one space of `f32`s.
pub(crate) const MAX_SPREAD: f32 = 1000.0;
