//! Where the camera starts, for a scene that does not say: wherever shows the host, its flowers and the pond.

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};

use crate::host::Host;
use crate::math::Rotation;
use crate::plant::Bed;
use crate::pond::Shore;
use crate::scene::{Axis, CameraSettings};
use crate::{Bounds, Layers};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    /// As in the scene file, with heights above the ground.
    pub eye: DVec3,
    pub target: DVec3,
    /// As in [`crate::camera::Camera`].
    pub aspect: f32,
    /// As in the scene file.
    pub swing: f64,
}

impl Framing {
    /// For wide pictures, and for tall ones.
    pub(crate) fn both(settings: &CameraSettings, layers: &Layers) -> [Self; 2] {
        let (host, flowers) = (layers.host.as_deref(), layers.flowers.as_ref().map(|flowers| &flowers.bed));
        let margin = layers.vines.as_ref().map_or(0.0, |vines| vines.wild.margin);
        let alone = || layers.planted.as_deref().filter(|_| layers.meadow.is_none()).and_then(plants_alone);
        let subject = subject(host, margin, flowers, layers.ground.shore.as_ref()).or_else(alone);
        let tall_turn = if settings.position.is_none() { settings.tall_turn } else { [0.0; 2] };
        [[0.0; 2], tall_turn].map(|turn| Self::new(settings, host, subject.as_ref(), turn))
    }

    fn new(
        settings: &CameraSettings,
        host: Option<&Host>,
        subject: Option<&(DVec3, Vec<Vec3>)>,
        [round, up]: [f32; 2],
    ) -> Self {
        let is_sign = host.is_some_and(|host| host.sign_span.is_some());
        // From behind, words read backwards.
        let swing = settings.swing.unwrap_or(if is_sign { 18.0 } else { 0.0 });
        let (found_eye, found_target, aspect) = match subject {
            Some((origin, points)) if settings.position.is_none() || settings.target.is_none() => {
                let all = || points.iter().copied().collect::<Bounds>().extent();
                let extent = host.map_or_else(
                    || all().with_y(all().y.max(0.5 * all().max_element())),
                    |host| host.bounds.extent(),
                );
                // What lies down is seen from higher up than what stands.
                let uprightness = crate::smoothstep(0.2, 0.85, extent.y / extent.max_element());
                let stands_to_be_read = is_sign && host.is_some_and(|host| host.members[0].up == Axis::Y);
                let elevation = if stands_to_be_read { 12.0 } else { 36.0 - 20.0 * uprightness };
                let widest_aspect = if is_sign { 1.9 } else { 1.6 };
                let elevation = (settings.elevation.unwrap_or(elevation) + up).clamp(0.0, 90.0);
                fitted(settings, *origin, points, [settings.azimuth + round, elevation], widest_aspect)
            }
            _ => (DVec3::new(0.0, 2.0, 5.5), DVec3::new(0.0, 0.9, 0.0), 1.0),
        };
        let target = settings.target.map_or(found_target, DVec3::from);
        match settings.position.map(DVec3::from) {
            Some(eye) => Self { eye, target, aspect: 1.0, swing },
            None => Self { eye: target + found_eye - found_target, target, aspect, swing },
        }
    }
}

/// The eye, the target and the aspect that show these points.
fn fitted(
    settings: &CameraSettings,
    origin: DVec3,
    points: &[Vec3],
    [azimuth, elevation]: [f32; 2],
    widest_aspect: f32,
) -> (DVec3, DVec3, f32) {
    let turn = Rotation::from_rotation_y((90.0 - azimuth).to_radians())
        * Rotation::from_rotation_x(-elevation.to_radians());
    let points: Vec<_> = points.iter().map(|&point| turn.inverse() * point).collect();
    let slope_at =
        |degrees: f32| libm::tanf(degrees.max(0.1 * settings.fov).min(80.0).to_radians()) * settings.fill;
    let [slope, below, above] =
        [0.0, -1.0, 1.0].map(|side| slope_at(settings.fov / 2.0 + side * settings.tilt));
    // How far to one side the eye must be, at depth 0, for a plane of this slope to clear the points.
    let reach = |axis: usize, side: f32, slope: f32| {
        points.iter().map(|point| side * point[axis] + slope * point.z).fold(f32::MIN, f32::max)
    };
    // The eye nearest to the points that has them all between two planes, as its place across and its depth.
    let fit = |axis: usize, slope: f32| {
        let [ahead, behind] = [1.0, -1.0].map(|side| reach(axis, side, slope));
        Vec2::new(ahead - behind, (ahead + behind) / slope) / 2.0
    };
    let (across, upward) = (fit(0, slope * widest_aspect), fit(1, slope));
    let bounds: Bounds = points.iter().copied().collect();
    // A tilt takes its room from one side, and keeps what it gains on the other for the view.
    let (below, above) = (below.min(slope), above.min(slope));
    let (bottom, top) = (reach(1, -1.0, below), reach(1, 1.0, above));
    let depth = across
        .y
        .max((bottom + top) / (below + above))
        .max(bounds.max.z + 0.5 * bounds.extent().max_element());
    let eye = Vec3::new(across.x, upward.x.min(below * depth - bottom).max(top - above * depth), depth);
    let widest = points.iter().map(|point| (point.x - eye.x).abs() / (depth - point.z)).fold(0.0, f32::max);
    let ahead = Vec3::new(0.0, libm::tanf(settings.tilt.to_radians()), -1.0) * (depth - bounds.center().z);
    let [eye, target] = [eye, eye + ahead].map(|point| origin + (turn * point).as_dvec3());
    (eye, target, (widest / slope).clamp(1.0, widest_aspect))
}

/// Points to keep in view, and what they are relative to. The farthest flowers may be cut, as on a screen.
/// `margin` is the room left round the host for its vines.
fn subject(
    host: Option<&Host>,
    margin: f32,
    flowers: Option<&Bed>,
    shore: Option<&Shore>,
) -> Option<(DVec3, Vec<Vec3>)> {
    const HOST_POINTS: usize = 4000;
    let center = host.map(|host| host.position.xz()).or(flowers.map(|flowers| flowers.center));
    let center = center.or(shore.map(|shore| shore.center))?;
    let mut points = Vec::new();
    if let Some(shore) = shore {
        points.extend(shore.outline.iter().map(|corner| (corner - shore.local(center)).extend(0.0).xzy()));
    }
    if let Some(host) = host {
        let positions = || host.model.meshes.iter().flat_map(|mesh| &mesh.positions);
        let sampled = positions().step_by(positions().count().div_ceil(HOST_POINTS).max(1));
        // The foot of each is kept in view too, with the shadow there.
        let swollen =
            |point: Vec3| point + (point - host.bounds.center().with_y(0.0)).normalize_or_zero() * margin;
        points
            .extend(sampled.flat_map(|&point| [swollen(point.with_y(point.y.max(0.0))), point.with_y(0.0)]));
    }
    if let Some(flowers) = flowers {
        let mut stems: Vec<_> = flowers.plants.iter().collect();
        crate::sort_by_number(&mut stems, |plant| plant.sites[0].root.length());
        stems.truncate((stems.len() * 9).div_ceil(10));
        for plant in stems {
            let stem = &plant.sites[0];
            match flowers.species[plant.species].anatomy.file.heading.field.stalk {
                true => points.extend([stem.root, stem.root + stem.tip + Vec3::Y * stem.head_radius]),
                false => points.extend(flowers.extremities(plant)),
            }
        }
    }
    (!points.is_empty()).then_some((DVec3::new(center.x, 0.0, center.y), points))
}

/// The same for a scene that has nothing else to show.
fn plants_alone(bed: &Bed) -> Option<(DVec3, Vec<Vec3>)> {
    const MOST_PLANTS: usize = 50;
    let plants = bed.plants.iter().step_by(bed.plants.len().div_ceil(MOST_PLANTS).max(1));
    let points: Vec<_> = plants.flat_map(|plant| bed.extremities(plant)).collect();
    (!points.is_empty()).then_some((bed.center.extend(0.0).xzy(), points))
}
