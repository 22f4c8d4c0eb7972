//! The user's models, scaled, stood on the ground and joined into one.

use std::ops::Range;

use glam::{DVec2, DVec3, Quat, Vec3, Vec3Swizzles};

use crate::model::{Mesh, Model};
use crate::scene::{Axis, HostSettings, ModelSource};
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
    /// As its file has them, with any repeats.
    pub triangles: usize,
    /// The file's axis that points up.
    pub up: Axis,
    /// How far its colours are thinned, and soiled near the ground.
    pub pale: f32,
    pub dirt: f32,
    pub bounds: Bounds,
    /// In its file's own units and axes.
    pub file_extent: Vec3,
}

impl Member {
    /// What to call it in a message.
    pub(crate) fn name(&self) -> String {
        match &self.settings.text {
            Some(text) => format!("the text {text:?}"),
            None => self.settings.model.to_string(),
        }
    }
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
        let rotation = Quat::from_rotation_y(settings.rotation.to_radians()) * model.upright(settings.up);
        let positions = model.meshes.iter().flat_map(|mesh| &mesh.positions);
        let turned: Bounds = positions.map(|&position| rotation * position * scale).collect();
        // A floor of its own would flicker against the ground, so it is lifted clear.
        let is_lowest = |corner: Vec3| (rotation * corner).y * scale < turned.min.y + 1e-4 * settings.size;
        let has_floor = model.meshes.iter().flat_map(Mesh::corners).any(|corners @ [a, b, c]| {
            corners.into_iter().all(is_lowest) && (rotation * (b - a).cross(c - a)).y > 0.0
        });
        let lift = if has_floor { 5e-4 * settings.size } else { 0.0 };
        let foot = turned.center().with_y(turned.min.y + settings.sink - lift);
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
            let ([mut pale, dirt], triangles) = (settings.pale_and_dirt(), model.triangle_count());
            if settings.is_extruded() {
                pale *= 0.15;
            } else {
                if !settings.vertex_colors {
                    model.meshes.iter_mut().for_each(|mesh| mesh.colors.clear());
                }
                model.settle_alpha();
                model.drop_repeated_faces();
                if settings.smooth > 0.0 {
                    model
                        .meshes
                        .iter_mut()
                        .for_each(|mesh| crate::model::normals::smooth(mesh, settings.smooth));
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
            let up = settings.up.or(model.up).unwrap_or(Axis::Y);
            let [meshes, materials] = joined.append(model);
            let settings = settings.clone();
            members.push(Member {
                settings,
                meshes,
                materials,
                textures,
                triangles,
                up,
                pale,
                dirt,
                bounds,
                file_extent,
            });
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

    /// Whether a mesh is of a host that vines keep off altogether.
    pub(crate) fn is_bare(&self, mesh: usize) -> bool {
        self.members.iter().any(|member| member.settings.weight == 0.0 && member.meshes.contains(&mesh))
    }

    /// Whether a vine could run straight between two points. It keeps `margin` from a bare host, and does
    /// not pass before bare letters.
    pub(crate) fn has_way(&self, from: Vec3, to: Vec3, margin: f32) -> bool {
        let has_bare = self.members.iter().any(|member| member.settings.weight == 0.0);
        let steps = if has_bare { (from.distance(to) / margin).ceil().min(400.0) as u32 } else { 0 };
        let is_barred = |step: u32| {
            let point = from.lerp(to, step as f32 / steps as f32);
            self.surface.nearest(point, margin).is_some_and(|contact| self.is_bare(contact.mesh))
                || (to.y == 0.0 && crate::sign::is_hidden_by(self, point))
        };
        !self.surface.separates(from, to) && !(1..=steps).any(is_barred)
    }

    /// The radius of the circle round it, seen from above.
    pub fn radius(&self) -> f32 {
        self.bounds.extent().xz().length() / 2.0
    }

    pub(crate) fn unknown_part(&self, member: &Member, name: &str) -> UnknownPart {
        const MOST_LISTED: usize = 40;
        let known: Vec<_> = self.part_names(member).iter().map(|name| format!("{name:?}")).collect();
        let more = if known.len() > MOST_LISTED { " and more, which `rinpa info` lists" } else { "" };
        UnknownPart {
            model: member.name(),
            name: name.into(),
            known: known[..known.len().min(MOST_LISTED)].join(", ") + more,
        }
    }

    /// The names of a member's meshes, each once, in order.
    pub fn part_names(&self, member: &Member) -> Vec<&str> {
        // One that is hidden or set aside keeps only its name.
        let meshes =
            self.model.meshes[member.meshes.clone()].iter().filter(|mesh| !mesh.positions.is_empty());
        let mut names: Vec<_> = meshes.map(|mesh| mesh.name.as_str()).collect();
        names.sort_unstable();
        names.dedup();
        names
    }
}

/// No host reaches farther than this from the first, since they share one space of `f32`s.
pub(crate) const MAX_SPREAD: f32 = 1000.0;
