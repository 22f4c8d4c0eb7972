//! Carries places between the picture and the garden.
//!
//! A place is in a scheme's own terms: shares of the field from its top, and from the side that the tree is on.

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};

use super::Viewpoint;
use crate::camera::subject::Subject;
use crate::camera::window::Window;
use crate::ground::Ground;
use crate::math::Rotation;
use crate::scene::MoundSettings;

const WAYS: usize = 24;

/// The share of a host's width, at each side, that a plant may show behind.
const FLANK: f32 = 0.22;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Stage {
    pub origin: DVec2,
    /// Relative to the origin.
    eye: Vec3,
    turn: Rotation,
    /// The picture's width and height at a distance of 1.
    slopes: Vec2,
    /// Where the target is in the picture.
    axis: Vec2,
    field: Window,
    is_mirrored: bool,
    /// The field's width over its height.
    pub aspect: f32,
    /// The field's height in metres, at the host.
    pub height: f32,
    /// The length in metres that things are sized by: that height, or less in a narrow field.
    pub unit: f32,
    /// Level unit vectors, towards greater x and towards the camera.
    pub right: Vec2,
    pub toward: Vec2,
    /// The host's window, or where it would be.
    pub subject: Window,
    pub has_host: bool,
    /// Words and logos, which need bare ground behind them to be read.
    pub is_sign: bool,
    /// The ground under the host, and behind a sign: how far it reaches each way, in equal steps round from `toward`.
    footprint: [f32; WAYS],
    /// Where the host meets the ground, in the picture.
    pub feet: Vec<Vec2>,
    pub clear: Option<Window>,
}

impl Stage {
    pub fn new(view: &Viewpoint, subject: &Subject, has_host: bool) -> Self {
        let (turn, placement) = (Rotation::facing(view.angles[0], view.angles[1]), view.placement);
        let slope = 2.0 * libm::tanf(Viewpoint::LENS.to_radians() / 2.0);
        let (target, distance) = placement.enclose(&subject.points, &[turn], slope);
        let (aspect, height) = (
            placement.aspect * view.field.size().x / view.field.size().y,
            slope * distance * view.field.size().y,
        );
        let toward = Vec2::from_angle(view.angles[0].to_radians());
        let right = -toward.perp() * if view.is_mirrored { -1.0 } else { 1.0 };
        // How much ground a sign hides, for each metre of its height.
        let hidden = f32::from(view.is_sign) / libm::tanf(view.angles[1].to_radians());
        let mut stage = Self {
            origin: subject.origin.xz(),
            eye: target + turn * Vec3::Z * distance,
            turn,
            slopes: Vec2::new(placement.aspect, 1.0) * slope,
            axis: placement.window.middle(),
            field: view.field,
            is_mirrored: view.is_mirrored,
            aspect,
            height,
            unit: height * (aspect / 1.78).sqrt().clamp(0.7, 1.08),
            right,
            toward,
            subject: placement.window,
            has_host,
            is_sign: view.is_sign,
            footprint: std::array::from_fn(|step| {
                let reach = |point: &Vec3| {
                    point.xz().dot(way(toward, step))
                        + (-point.y * hidden * toward.dot(way(toward, step))).max(0.0)
                };
                subject.points.iter().map(reach).fold(f32::MIN, f32::max)
            }),
            feet: Vec::new(),
            clear: None,
        };
        let ankle_height = 0.15 * subject.points.iter().map(|point| point.y).fold(0.0, f32::max);
        let low = subject.points.iter().filter(|point| point.y <= ankle_height);
        stage.feet = low.map(|point| stage.place(stage.origin + point.xz().as_dvec2(), 0.0)).collect();
        let own = |window: Window| {
            [window.min, window.max].into_iter().map(|corner| stage.of_shares(corner)).collect()
        };
        (stage.subject, stage.clear) = (own(placement.window), view.clear.map(own));
        stage
    }

    /// In the whole picture, from its top left.
    pub fn shares(&self, place: Vec2) -> Vec2 {
        self.field.min + self.mirrored(place) * self.field.size()
    }

    fn of_shares(&self, shares: Vec2) -> Vec2 {
        self.mirrored((shares - self.field.min) / self.field.size())
    }

    fn mirrored(&self, place: Vec2) -> Vec2 {
        if self.is_mirrored { place.with_x(1.0 - place.x) } else { place }
    }

    /// The width and height in the picture of so many units.
    pub fn span(&self, units: Vec2) -> Vec2 {
        units * (self.unit / self.height) / Vec2::new(self.aspect, 1.0)
    }

    fn ray(&self, place: Vec2) -> Vec3 {
        self.turn * ((self.shares(place) - self.axis) * self.slopes * Vec2::new(1.0, -1.0)).extend(-1.0)
    }

    /// The point of level ground that shows at a place.
    pub fn ground(&self, place: Vec2) -> DVec2 {
        self.at_height(place, 0.0)
    }

    fn at_height(&self, place: Vec2, height: f32) -> DVec2 {
        let ray = self.ray(place);
        self.origin + (self.eye + ray * ((height - self.eye.y) / ray.y.min(-0.09))).xz().as_dvec2()
    }

    /// The same on hills and mounds, by marching down the ray.
    pub fn hit(&self, place: Vec2, ground: &Ground) -> DVec2 {
        let heights = (0..60).map(|step| self.height * (0.5 - step as f32 / 80.0));
        let mut points = heights.map(|height| (self.at_height(place, height), height));
        let found = points.find(|&(point, height)| ground.height(point) >= height);
        self.at_height(place, found.map_or(0.0, |(point, _)| ground.height(point)))
    }

    /// The point that shows at a place, in the upright plane through `foot` moved `nearer` metres. It is relative to the origin.
    pub fn upright(&self, place: Vec2, foot: DVec2, nearer: f32) -> Vec3 {
        let (ray, depth) = (self.ray(place), (foot - self.origin).as_vec2().dot(self.toward) + nearer);
        self.eye + ray * ((depth - self.eye.xz().dot(self.toward)) / ray.xz().dot(self.toward))
    }

    pub fn place(&self, point: DVec2, height: f32) -> Vec2 {
        let seen = self.turn.inverse() * ((point - self.origin).as_vec2().extend(height).xzy() - self.eye);
        self.of_shares(self.axis + seen.xy() / (-seen.z).max(1e-6) / self.slopes * Vec2::new(1.0, -1.0))
    }

    /// The way from the host's footprint to a point, and how far that is; below 0 under the host.
    pub fn off_host(&self, point: DVec2) -> (Vec2, f32) {
        if !self.has_host {
            return (self.toward, f32::MAX);
        }
        let offset = (point - self.origin).as_vec2();
        let beyond = (0..WAYS)
            .map(|step| (way(self.toward, step), offset.dot(way(self.toward, step)) - self.footprint[step]));
        beyond.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    }

    /// How far up the picture the ground under the host reaches from its foot.
    pub fn footing(&self) -> f32 {
        let edges = [self.footprint[0], -self.footprint[WAYS / 2]];
        let [near, far] = edges.map(|out| self.place(self.origin + (self.toward * out).as_dvec2(), 0.0).y);
        near - far
    }

    /// Whether a window keeps out of the clear area.
    pub fn spares_clear(&self, window: Window) -> bool {
        self.clear.is_none_or(|clear| !clear.overlaps(window))
    }

    /// Whether something of this half width and height, in units, may stand at a place. It may hide only the host's feet, and
    /// may show behind only its flanks.
    pub fn may_stand(&self, foot: Vec2, size: Vec2) -> bool {
        let (size, host) = (self.span(size), self.subject);
        let own = Window { min: foot - size, max: foot + Vec2::new(size.x, 0.0) };
        let is_behind = foot.y < host.max.y - 0.7 * self.footing();
        let kept = match is_behind {
            true => host.padded(host.size() * Vec2::new(if self.is_sign { 0.0 } else { -FLANK }, 0.0)),
            false => Window { max: host.max - host.size() * Vec2::new(0.0, 0.07), ..host }
                .padded(Vec2::new(0.01, 0.0)),
        };
        // The clear area has a soft edge, which would fade what came too near.
        self.spares_clear(own.padded(self.span(Vec2::splat(0.05)))) && !(self.has_host && own.overlaps(kept))
    }

    /// Whether grass at a point would be a setting for the host. Words need a plain one.
    pub fn is_backdrop(&self, point: DVec2) -> bool {
        let own = Window::round(self.place(point, 0.0), self.span(Vec2::splat(0.16)));
        !self.is_sign
            && self.behind_host(point) * self.unit > -self.footprint[WAYS / 2]
            && self.spares_clear(own)
    }

    /// Across and towards the camera from the middle of a composed mound, whose rim is about 1 away.
    pub fn on_mound(&self, mound: &MoundSettings, point: DVec2) -> Vec2 {
        let offset = (point - DVec2::from(mound.position)).as_vec2();
        Vec2::new(offset.dot(self.right), offset.dot(self.toward)) / Vec2::from(mound.radius)
    }

    /// How far a point is behind the whole host, in units.
    pub fn behind_host(&self, point: DVec2) -> f32 {
        (-(point - self.origin).as_vec2().dot(self.toward) - self.footprint[WAYS / 2]) / self.unit
    }

    /// Whether something that reaches so many units may hang in the air at a place. It may touch a model from behind.
    pub fn may_hang(&self, place: Vec2, point: DVec2, units: f32) -> bool {
        let own = |units: f32| Window::round(place, self.span(Vec2::splat(units)));
        let gap = if !self.is_sign && self.behind_host(point) > units { 0.0 } else { units };
        self.spares_clear(own(units)) && !(self.has_host && own(gap).overlaps(self.subject))
    }

    /// The `angle` of something that lies across the picture.
    pub fn across(&self) -> f32 {
        (-self.toward.perp()).to_angle().to_degrees()
    }
}

fn way(first: Vec2, step: usize) -> Vec2 {
    first.rotate(Vec2::from_angle(step as f32 / WAYS as f32 * std::f32::consts::TAU))
}
