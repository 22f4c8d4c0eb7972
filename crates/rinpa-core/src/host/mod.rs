//! The user's models, scaled, stood on the ground and joined into one.

pub mod animation;
pub(crate) mod astronaut;
pub mod hull;
pub(crate) mod lantern;
mod placing;
pub mod riding;
mod samples;
mod side;
pub(crate) mod sign;
pub mod surface;

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

pub use self::placing::Placing;
use self::placing::on_ground;
pub use self::samples::Sample;
pub use self::side::USUAL_AZIMUTH;
use crate::Bounds;
use crate::host::surface::Surface;
use crate::math::Rotation;
use crate::model::normals::smoothed;
use crate::model::{Clip, Model};
use crate::scene::{Axis, HostSettings, ModelSource};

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
    /// At least one, in the order of the scene's hosts.
    pub members: Vec<Member>,
    /// If they are all words or logos, the length that plants go by.
    pub(crate) sign_span: Option<f32>,
    /// The azimuth of its telling side.
    pub front: f32,
    /// Up to a few thousand of its vertices, with the outermost among them.
    pub(crate) outline: Vec<Vec3>,
    pub samples: Vec<Sample>,
    /// What was done to the first model.
    pub placing: Placing,
    /// About the farthest that playing takes any of it from where it stands.
    pub clip_reach: f32,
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
    /// The height of the ground under it.
    pub ground: f32,
    pub bounds: Bounds,
    /// In its file's own units and axes.
    pub file_extent: Vec3,
    /// As [`Model::clip`].
    pub clip: Option<Result<Clip, String>>,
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

impl Host {
    /// `None` if there are no models. `height_at` is that of ground which is not levelled for them.
    #[inline(never)]
    pub(crate) fn stand<'a>(
        models: Vec<(Model, &'a HostSettings)>,
        height_at: &dyn Fn(DVec2) -> f32,
    ) -> Result<Option<Self>, Misfit<'a>> {
        let Some((first_model, first)) = models.first() else { return Ok(None) };
        let (first, first_placing) = (
            *first,
            Placing::new(first_model, first, height_at(first.position.into()))
                .ok_or(Misfit::NoSize(&first.model))?,
        );
        let is_sign = models.iter().all(|(_, settings)| settings.is_extruded());
        let sign_span = is_sign.then(|| crate::host::sign::span(first_model) * first_placing.scale);
        let mut position = on_ground(first.position.into());
        let (mut joined, mut members) = (Model::default(), Vec::new());
        for (mut model, settings) in models {
            let triangles = model.triangle_count();
            let ground = height_at(if settings.attached { first } else { settings }.position.into());
            if !settings.is_extruded() {
                if !settings.vertex_colors {
                    model.meshes.iter_mut().for_each(|mesh| mesh.colors.clear());
                }
                model.settle_alpha();
                if crate::Request::of(&settings.model).is_some() {
                    model.drop_repeated_faces();
                }
            }
            let file_extent = model.bounds().extent();
            let placing = match settings.attached || members.is_empty() {
                true => first_placing,
                false => Placing::new(&model, settings, ground).ok_or(Misfit::NoSize(&settings.model))?,
            };
            placing.apply(&mut model, position);
            let (bounds, textures) = (model.bounds(), model.images.len());
            if !bounds.min.abs().max(bounds.max.abs()).cmple(Vec3::splat(MAX_SPREAD)).all() {
                return Err(Misfit::TooFar(&settings.model));
            }
            let up = settings.up.or(model.up).unwrap_or(Axis::Y);
            let clip = model.clip.take();
            let [meshes, materials] = joined.append(model);
            let settings = settings.clone();
            members.push(Member {
                settings,
                meshes,
                materials,
                textures,
                triangles,
                up,
                ground,
                bounds,
                file_extent,
                clip,
            });
        }
        if members.len() > 1 {
            let middle = joined.bounds().center().with_y(0.0);
            joined.transform(Rotation::IDENTITY, 1.0, -middle);
            for member in &mut members {
                member.bounds = member.bounds.shifted(-middle);
                member
                    .clip
                    .iter_mut()
                    .flatten()
                    .for_each(|clip| clip.transform(Rotation::IDENTITY, 1.0, -middle));
            }
            position += middle.as_dvec3();
        }
        let bounds = members.iter().map(|member| member.bounds).fold(Bounds::EMPTY, Bounds::join);
        let smooth = || {
            let mut meshes = Vec::new();
            for Member { settings, meshes: own, .. } in &members {
                if settings.smooth > 0.0 && !settings.is_extruded() {
                    meshes.extend(
                        own.clone().map(|mesh| (mesh, smoothed(&joined.meshes[mesh], settings.smooth))),
                    );
                }
            }
            meshes
        };
        let (smooth, surface) = crate::util::parallel::join(smooth, || Surface::new(&joined));
        smooth.into_iter().for_each(|(index, mesh)| joined.meshes[index] = mesh);
        let outline = outline_of(&joined);
        // Words are read from the front, and whoever turns or groups models has chosen their side.
        let is_free = !is_sign && members.len() == 1 && first.rotation == 0.0;
        let mut host = Self {
            front: if is_free { side::telling_side(&surface, &outline) } else { USUAL_AZIMUTH },
            outline,
            samples: Vec::new(),
            surface,
            size: first.size,
            model: joined,
            bounds,
            position,
            members,
            sign_span,
            placing: first_placing,
            clip_reach: 0.0,
        };
        host.samples = host.take_samples();
        if host.can_play() {
            host.clip_reach = host.find_clip_reach();
        }
        Ok(Some(host))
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
            self.surface.nearest(point, margin).is_some_and(|contact| self.is_bare(contact.at.mesh()))
                || (to.y == 0.0 && crate::host::sign::is_hidden_by(self, point))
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

fn outline_of(model: &Model) -> Vec<Vec3> {
    const MOST: usize = 3000;
    let positions = || model.meshes.iter().flat_map(|mesh| &mesh.positions).copied();
    // Sampling alone could miss the tip of a mast.
    let mut outermost =
        [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(|way| (way, Vec3::ZERO, f32::MIN));
    for position in positions() {
        for (way, farthest, reach) in
            outermost.iter_mut().filter(|(way, _, reach)| way.dot(position) > *reach)
        {
            (*farthest, *reach) = (position, way.dot(position));
        }
    }
    let sampled = positions().step_by(positions().count().div_ceil(MOST).max(1));
    sampled.chain(outermost.map(|(_, farthest, _)| farthest)).collect()
}

/// The model of a built-in host or prop that is not a plant.
pub(crate) fn built_in(source: &ModelSource) -> Model {
    if *source == ModelSource::Lantern { lantern::lantern() } else { astronaut::astronaut() }
}

/// No host reaches farther than this from the first, since they share one space of `f32`s.
pub(crate) const MAX_SPREAD: f32 = 1000.0;
