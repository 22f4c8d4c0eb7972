//! Regions to keep bare or to grow in, as signed distances.

use glam::{DVec3, Vec3};

use crate::math::Rotation;
use crate::scene::{Region, Scene, VineSettings};
use crate::smoothstep;

/// Points are relative to the origin that it was made with.
#[derive(Default)]
pub(crate) struct Regions {
    bare: Vec<Shape>,
    /// A point must be in one region of each list.
    within: Vec<Vec<Shape>>,
}

struct Shape {
    center: Vec3,
    form: Form,
    soft: f32,
}

enum Form {
    Ball(f32),
    /// Half its size, and the turn into its own axes.
    Box(Vec3, Rotation),
    HalfSpace(Vec3),
}

impl Shape {
    /// Below 0 inside.
    fn distance(&self, point: Vec3) -> f32 {
        let offset = point - self.center;
        match self.form {
            Form::Ball(radius) => offset.length() - radius,
            Form::Box(half, turn) => {
                let beyond = (turn * offset).abs() - half;
                beyond.max(Vec3::ZERO).length() + beyond.max_element().min(0.0)
            }
            Form::HalfSpace(normal) => -offset.dot(normal),
        }
    }
}

impl Regions {
    /// The scene's, and the vines' own if they are given.
    pub fn new(scene: &Scene, vines: Option<&VineSettings>, origin: DVec3) -> Self {
        let usual_edge = 0.05 * scene.hosts().next().map_or(2.0, |host| host.size);
        let shape = |region: &Region, is_bare: bool| {
            let (form, inradius) = match (region.size.map(Vec3::from), region.normal) {
                (Some(size), _) => (
                    Form::Box(size / 2.0, Rotation::from_rotation_y(-region.rotation.to_radians())),
                    size.min_element() / 2.0,
                ),
                (_, Some(normal)) => (Form::HalfSpace(Vec3::from(normal).normalize()), f32::MAX),
                _ => (Form::Ball(region.radius), region.radius),
            };
            // A small region to grow in would be all edge.
            let usual = if is_bare { usual_edge } else { usual_edge.min(0.5 * inradius) };
            let center = (DVec3::from(region.center) - origin).as_vec3();
            Shape { center, form, soft: region.soft.unwrap_or(usual).max(1e-6) }
        };
        let lists =
            [(&scene.bare, &scene.within)].into_iter().chain(vines.map(|own| (&own.bare, &own.within)));
        let mut regions = Self::default();
        for (bare, within) in lists {
            regions.bare.extend(bare.iter().map(|region| shape(region, true)));
            if !within.is_empty() {
                regions.within.push(within.iter().map(|region| shape(region, false)).collect());
            }
        }
        regions
    }

    pub fn has_within(&self) -> bool {
        !self.within.is_empty()
    }

    /// 0 for a ball that touches a bare region, rising to 1 beyond their edges.
    pub fn clearance(&self, point: Vec3, radius: f32) -> f32 {
        self.bare.iter().map(|shape| smoothstep(0.0, shape.soft, shape.distance(point) - radius)).product()
    }

    /// 0 outside the regions to grow in, rising to 1 within their edges.
    pub fn inclusion(&self, point: Vec3) -> f32 {
        let inside = |shape: &Shape| smoothstep(0.0, shape.soft, -shape.distance(point));
        self.within.iter().map(|list| list.iter().map(inside).fold(0.0, f32::max)).product()
    }

    /// The share of what would grow in a ball that does.
    pub fn welcome(&self, point: Vec3, radius: f32) -> f32 {
        self.clearance(point, radius) * self.inclusion(point)
    }
}
