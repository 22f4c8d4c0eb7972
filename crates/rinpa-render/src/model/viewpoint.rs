//! The camera or a shadow map, for culling models and plants, and choosing models' levels of detail.

use glam::{Mat4, Vec3};
use rinpa_core::{Bounds, Frustum};

use crate::gpu::Detail;
use crate::shadow::PROP_MAPS;
use crate::view::{HostTravel, View};

#[derive(Clone, Copy)]
pub(crate) struct Viewpoint {
    frustum: Frustum,
    shadows: Option<Shadows>,
    /// `None` without perspective.
    pub eye: Option<Vec3>,
    /// The size of a pixel, at a metre from the eye if there is one.
    pub pixel: f32,
    pub detail: Detail,
    pub origin: Vec3,
    pub max_push: f32,
    /// How far things may be from where they were placed.
    slack: f32,
}

/// What tells whether a caster's shadow is ever read.
#[derive(Clone, Copy)]
struct Shadows {
    camera: Frustum,
    /// Where a ray of sunlight goes as it falls a metre.
    fall: Vec3,
    lowest_ground: f32,
    /// How far aside a surface may look in the map.
    blur: f32,
    /// Where a finer map is read instead.
    finer: Option<Frustum>,
}

impl Viewpoint {
    pub fn of_camera(view: &View) -> Self {
        Self {
            frustum: view.frustum,
            shadows: None,
            eye: view.fixed_distance.is_none().then_some(view.eye),
            pixel: view.fixed_distance.unwrap_or(1.0) / view.focal,
            detail: view.detail,
            origin: view.origin.as_vec3(),
            max_push: view.wind.max_push(),
            slack: 0.0,
        }
    }

    pub fn of_shadow_map(view: &View, map: usize) -> Option<Self> {
        /// A lookup blurs this many texels together.
        const FILTER: f32 = 3.0;
        /// The share of a map's side that `map_weight` gives wholly to it, less a margin for the next one's filter.
        const CORE: f32 = 0.84;
        let (ground, pixel) = (&view.layers.ground, FILTER * view.shadows.texels[map]);
        let finer = view.shadows.clip_from_local[PROP_MAPS[0]].filter(|_| map == PROP_MAPS[1]);
        let core = Mat4::from_scale(Vec3::new(1.0 / CORE, 1.0 / CORE, 1.0));
        let shadows = view.is_culled.then(|| Shadows {
            camera: view.frustum,
            fall: -view.sun / view.sun.y,
            lowest_ground: -ground.relief - ground.sink(),
            // The water bends what lies under it.
            blur: 1.0 + 2.0 * pixel,
            finer: finer.map(|finer| Frustum::new(core * finer)),
        });
        Some(Self { frustum: view.shadows.frustum(map)?, shadows, eye: None, pixel, ..Self::of_camera(view) })
    }

    /// For what moves with the host.
    pub fn following(self, motion: Option<HostTravel>) -> Self {
        motion.map_or(self, |host| Self {
            origin: self.origin - host.travel.as_vec3(),
            slack: host.reach,
            ..self
        })
    }

    /// False only if nothing within this local box can change the picture.
    pub fn needs(&self, bounds: Bounds) -> bool {
        let bounds = bounds.padded(Vec3::splat(self.slack));
        self.frustum.may_see(bounds)
            && self.shadows.as_ref().is_none_or(|shadows| {
                let landed = bounds.shifted(shadows.fall * (bounds.max.y - shadows.lowest_ground).max(0.0));
                shadows.camera.may_see(bounds.join(landed).padded(Vec3::splat(shadows.blur)))
                    && !shadows.finer.is_some_and(|finer| finer.sees_all_of(bounds))
            })
    }
}
