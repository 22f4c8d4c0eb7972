//! Where the camera starts, for a scene that does not say: wherever shows the host, its flowers and the pond.

use std::sync::Arc;

use glam::{DVec3, Vec2, Vec3};

use super::placement::{Placement, SHAPES, seen_size, shape_of};
use super::subject::Subject;
use super::window::Window;
use crate::composition::Viewpoint;
use crate::host::{Host, USUAL_AZIMUTH};
use crate::math::Rotation;
use crate::scene::{Axis, CameraMode, CameraSettings, FovAcross, Scene};
use crate::{Bounds, Layers};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    /// As in the scene file, with heights above the ground.
    pub eye: DVec3,
    pub target: DVec3,
    /// These two are as in [`crate::camera::Camera`].
    pub aspect: f32,
    pub shift: Vec2,
    /// As in the scene file.
    pub swing: f64,
}

/// A scene's framing for every shape of picture.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Framings {
    subject: Option<Arc<Subject>>,
    /// For each of [`SHAPES`] if the lens is shifted, and otherwise for wide pictures and for tall ones.
    all: Vec<Framing>,
}

impl Framings {
    /// `settings` are the scene's, or what its keyframes make of them.
    pub fn new(scene: &Scene, settings: &CameraSettings, layers: &Layers) -> Self {
        let host = layers.host.as_deref();
        let alone =
            || layers.planted.as_deref().filter(|_| scene.meadow.is_none()).and_then(Subject::of_plants);
        let subject = match (scene.composition(), host) {
            (Some(_), _) => Some(Viewpoint::subject(scene, host).into()),
            (None, Some(host)) if is_shifted(scene) => Some(Subject::of_host(host, scene).into()),
            _ => layers.subject.clone().or_else(|| alone().map(Arc::new)),
        };
        let framings = Self { subject, all: Vec::new() };
        let aspects: &[f32] = if is_shifted(scene) { &SHAPES } else { &[2.0, 1.0] };
        Self {
            all: aspects.iter().map(|&aspect| framings.keyed(scene, settings, layers, aspect)).collect(),
            ..framings
        }
    }

    pub fn suiting(&self, aspect: f32) -> Framing {
        self.all[if self.all.len() == 2 { usize::from(aspect <= 1.0) } else { shape_of(aspect) }]
    }

    /// The same for other settings.
    pub fn keyed(&self, scene: &Scene, settings: &CameraSettings, layers: &Layers, aspect: f32) -> Framing {
        let framer =
            Framer { scene, settings, host: layers.host.as_deref(), subject: self.subject.as_deref() };
        if is_shifted(scene) { framer.shifted(SHAPES[shape_of(aspect)]) } else { framer.centred(aspect) }
    }
}

fn is_shifted(scene: &Scene) -> bool {
    scene.composition().is_some() || scene.camera.subject.is_some() || scene.camera.keep_clear.is_some()
}

/// How far above a subject of this extent the camera is, unless the scene says. What lies down is seen from higher up.
pub(crate) fn usual_elevation(host: Option<&Host>, extent: Vec3) -> f32 {
    match host.is_some_and(|host| host.sign_span.is_some() && host.members[0].up == Axis::Y) {
        true => 12.0,
        false => 36.0 - 20.0 * crate::smoothstep(0.2, 0.85, extent.y / extent.max_element()),
    }
}

struct Framer<'a> {
    scene: &'a Scene,
    settings: &'a CameraSettings,
    host: Option<&'a Host>,
    subject: Option<&'a Subject>,
}

impl Framer<'_> {
    fn is_sign(&self) -> bool {
        self.host.is_some_and(|host| host.sign_span.is_some())
    }

    fn swing(&self) -> f64 {
        // From behind, words read backwards, and a composition's tree stands before the host.
        let usual = if self.is_sign() { 18.0 } else { 0.0 };
        self.settings.swing.unwrap_or(self.scene.composition().map_or(usual, |_| Viewpoint::SWING.into()))
    }

    /// The azimuth and the elevation, given those to use if the scene has none.
    fn angles(&self, [azimuth, elevation]: [f32; 2], aspect: f32) -> [f32; 2] {
        let settings = self.settings;
        let [round, up] =
            if settings.position.is_none() && aspect <= 1.0 { settings.tall_turn } else { [0.0; 2] };
        [
            settings.azimuth.unwrap_or(azimuth) + round,
            (settings.elevation.unwrap_or(elevation) + up).clamp(0.0, 90.0),
        ]
    }

    fn usual_angles(&self, subject: &Subject) -> [f32; 2] {
        let all = || subject.points.iter().copied().collect::<Bounds>().extent();
        let extent = self.host.map_or_else(
            || all().with_y(all().y.max(0.5 * all().max_element())),
            |host| host.bounds.extent(),
        );
        [self.host.map_or(USUAL_AZIMUTH, |host| host.front), usual_elevation(self.host, extent)]
    }

    fn centred(&self, aspect: f32) -> Framing {
        let (eye, target, aspect) = match &self.subject {
            Some(subject) if self.settings.position.is_none() || self.settings.target.is_none() => {
                let angles = self.angles(self.usual_angles(subject), aspect);
                fitted(
                    self.settings,
                    subject.origin,
                    &subject.points,
                    angles,
                    if self.is_sign() { 1.9 } else { 1.6 },
                )
            }
            _ => (DVec3::new(0.0, 2.0, 5.5), DVec3::new(0.0, 0.9, 0.0), 1.0),
        };
        self.overruled(Framing { eye, target, aspect, shift: Vec2::ZERO, swing: self.swing() })
    }

    fn shifted(&self, aspect: f32) -> Framing {
        let settings = self.settings;
        let Some(subject) = &self.subject else {
            let room = Placement::room(settings, Vec2::ONE, aspect);
            return Framing {
                shift: settings.subject.map_or(room.middle(), Vec2::from) - 0.5,
                ..self.centred(aspect)
            };
        };
        let (placement, [azimuth, elevation]) = match self.scene.composition() {
            Some(composition) => {
                let view = Viewpoint::new(self.scene, composition, self.host, subject, aspect);
                let Placement { aspect, window } = view.placement;
                let window = Window::round(window.middle(), window.size() / 2.0 * settings.fill);
                (Placement { aspect, window }, self.angles(view.angles, aspect))
            }
            None => {
                let angles = self.angles(self.usual_angles(subject), aspect);
                let size = seen_size(&subject.points, Rotation::facing(angles[0], angles[1]));
                let room = Placement::room(settings, size, aspect);
                // It is smaller than when it is in the middle, to leave room for its flowers.
                let shares = size / Vec2::new(aspect, 1.0);
                let wanted =
                    Window::round(room.middle(), shares / shares.max_element() * 0.4 * settings.fill);
                (Placement::near(wanted, room, settings, aspect), angles)
            }
        };
        let aspect = placement.aspect;
        let span = if settings.fov_across == FovAcross::Diagonal { libm::hypotf(aspect, 1.0) } else { 1.0 };
        let slope = 2.0 * libm::tanf(settings.fov.to_radians() / 2.0) / span;
        let turns = self.turns([azimuth, elevation]);
        let (target, distance) = placement.enclose(&subject.points, &turns, slope);
        let tilted = Vec3::new(0.0, libm::tanf(settings.tilt.to_radians()), 0.0);
        let [eye, target] =
            [Vec3::Z, tilted].map(|way| subject.origin + (target + turns[0] * way * distance).as_dvec3());
        // A view that the scene gives is centred on its target, unless the scene also says otherwise.
        let own = &self.scene.camera;
        let is_given = own.position.is_some() && own.target.is_some() && own.keep_clear.is_none();
        let shift =
            if is_given && settings.subject.is_none() { Vec2::ZERO } else { placement.window.middle() - 0.5 };
        self.overruled(Framing { eye, target, aspect, shift, swing: self.swing() })
    }

    /// Where it starts, and enough of the places that it moves through.
    fn turns(&self, [azimuth, elevation]: [f32; 2]) -> Vec<Rotation> {
        let (settings, mut turns) = (self.settings, vec![Rotation::facing(azimuth, elevation)]);
        if settings.mode == CameraMode::Orbit && settings.orbit_period != 0.0 {
            let swing = if self.swing() > 0.0 { self.swing() as f32 } else { 180.0 };
            let steps = (swing / 15.0).ceil() as i32;
            for step in -steps..=steps {
                let azimuth = azimuth + swing * step as f32 / steps as f32;
                let rises = [0.0, libm::atanf(settings.rise as f32).to_degrees()];
                turns.extend(rises.map(|rise| Rotation::facing(azimuth, elevation + rise)));
            }
        }
        turns
    }

    /// With the scene's own `position` and `target`.
    fn overruled(&self, found: Framing) -> Framing {
        let target = self.settings.target.map_or(found.target, DVec3::from);
        match self.settings.position.map(DVec3::from) {
            Some(eye) => Framing { eye, target, aspect: 1.0, ..found },
            None => Framing { eye: target + found.eye - found.target, target, ..found },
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
    let turn = Rotation::facing(azimuth, elevation);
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
