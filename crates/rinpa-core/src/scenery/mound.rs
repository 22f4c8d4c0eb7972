//! A mound: a low dome with an uneven rim and one shoulder.

use std::f32::consts::{PI, TAU};

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};

use crate::math::random::Stream;
use crate::model::GridMesh;
use crate::scene::MoundSettings;
use crate::{Bounds, smoothstep};

/// Round it, and from its middle to its rim.
const SQUARES: [u32; 2] = [96, 20];

#[derive(Clone, Debug, PartialEq)]
pub struct Mound {
    pub place: Vec2,
    axis: Vec2,
    radius: Vec2,
    pub(super) height: f32,
    /// The phases of the waves in its rim, and of those in its back.
    phases: [f32; 3],
    /// The host's box, under which it stays level.
    level: Option<Bounds>,
    pub mesh: GridMesh<MoundVertex>,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct MoundVertex {
    pub position: Vec3,
    /// Its mound's lesser radius.
    pub size: f32,
    /// From the middle, where the rim is at 1, in the world's x and z.
    pub outward: Vec2,
    pub tone: f32,
    /// From 1 well away from water to 0 over it.
    pub dryness: f32,
}

impl Mound {
    pub(super) fn new(
        settings: &MoundSettings,
        center: DVec2,
        level: Option<Bounds>,
        land_at: &dyn Fn(Vec2) -> f32,
        in_water: &dyn Fn(Vec2) -> f32,
        random: &mut Stream,
    ) -> Self {
        let mut mound = Self {
            place: (DVec2::from(settings.position) - center).as_vec2(),
            axis: Vec2::from_angle(settings.angle.to_radians()),
            radius: settings.radius.into(),
            height: settings.height,
            phases: [(); 3].map(|()| random.unit() * TAU),
            level,
            mesh: GridMesh::default(),
        };
        let (size, tone) = (mound.radius.min_element(), random.unit());
        mound.mesh = GridMesh::grid(SQUARES, |at| {
            // Rings crowd towards the rim, where it curves most.
            let (way, out) = (Vec2::from_angle(at.x * PI), libm::sinf(at.y * PI / 2.0));
            let place = mound.place + mound.axis.rotate(way * out * mound.rim(way) * mound.radius);
            let height = land_at(place) + mound.rise(place) + (0.012 * size).min(0.012) * (1.0 + 0.2 * tone);
            MoundVertex {
                position: place.extend(height).xzy(),
                size,
                outward: mound.axis.rotate(way * out),
                tone,
                dryness: smoothstep(0.0, 0.6 * size, -in_water(place)),
            }
        });
        mound
    }

    /// Its reach in a direction, as a share of its ellipse's.
    fn rim(&self, way: Vec2) -> f32 {
        let twice = way.rotate(way);
        let wave = |turns: Vec2, phase: f32| turns.dot(Vec2::from_angle(phase));
        // It is drawn out at each end, so that it slopes away and is not the end of an oval.
        let pointed = libm::powf(libm::powf(way.x.abs(), 1.4) + libm::powf(way.y.abs(), 1.4), -1.0 / 1.4);
        let thrice = twice.rotate(way);
        1.1 * pointed
            * (1.0 + 0.07 * wave(thrice, self.phases[0]) + 0.04 * wave(thrice.rotate(twice), self.phases[1]))
    }

    /// In its own axes, where its rim is at a distance of 1.
    fn own(&self, place: Vec2) -> Vec2 {
        let own = (self.axis * Vec2::new(1.0, -1.0)).rotate(place - self.place) / self.radius;
        if own.length_squared() > 3.0 { own } else { own / self.rim(own.normalize_or(Vec2::X)) }
    }

    pub fn covers(&self, place: Vec2) -> bool {
        self.own(place).length_squared() < 1.0
    }

    pub(super) fn rise(&self, place: Vec2) -> f32 {
        let own = self.own(place);
        let dome = 1.0 - own.length_squared();
        if dome <= 0.0 {
            return 0.0;
        }
        let saddle =
            (0.15 + 0.15 * libm::sinf(self.phases[2]) * own.x.signum()) * libm::sinf(4.0 * own.x).powi(2);
        let rise = self.height * dome * (0.4 + 0.6 * dome) * (1.0 - saddle);
        let Some(host) = self.level else { return rise };
        let apart = host.distance_to(place.extend(host.center().y).xzy());
        let rise = rise * smoothstep(0.0, 0.6 * host.extent().max_element(), apart);
        // A steeper slope up from the host would hide it from a painting's low camera.
        let steepness = (rise / (0.36 * apart).max(1e-6)).powi(2);
        rise / (1.0 + steepness * steepness).sqrt().sqrt()
    }
}
