//! The points that a camera keeps in view. They are the same whichever layers are on, so turning one off does not move it.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use ordered_float::OrderedFloat;

use crate::host::Host;
use crate::plant::Bed;
use crate::pond::Shore;
use crate::scene::Scene;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Subject {
    /// What the points are relative to.
    pub origin: DVec3,
    pub points: Vec<Vec3>,
}

impl Subject {
    /// With room for the vines that it has, or would have.
    pub fn of_host(host: &Host, scene: &Scene) -> Self {
        let margin = match (&scene.vines, host.sign_span) {
            (None, _) => 0.0,
            (Some(_), Some(span)) => 0.1 * span.min(host.size),
            (Some(_), None) => 0.04 * host.size,
        };
        let swollen =
            |point: Vec3| point + (point - host.bounds.center().with_y(0.0)).normalize_or_zero() * margin;
        let points = host.outline.iter().map(|&point| swollen(point.with_y(point.y.max(0.0))));
        Self { origin: host.position, points: points.collect() }
    }

    /// The farthest flowers may be cut, as on a screen.
    pub fn of_garden(
        host: Option<&Host>,
        scene: &Scene,
        flowers: Option<&Bed>,
        shore: Option<&Shore>,
    ) -> Option<Self> {
        let center = host.map(|host| host.position.xz()).or(flowers.map(|flowers| flowers.center));
        let center: DVec2 = center.or(shore.map(|shore| shore.center))?;
        let mut points = host.map_or(Vec::new(), |host| Self::of_host(host, scene).points);
        // The foot of each is kept in view too, with the shadow there.
        points.extend(host.iter().flat_map(|host| &host.outline).map(|point| point.with_y(0.0)));
        if let Some(shore) = shore {
            points
                .extend(shore.outline.iter().map(|corner| (corner - shore.local(center)).extend(0.0).xzy()));
        }
        if let Some(flowers) = flowers {
            let mut stems: Vec<_> = flowers.plants.iter().collect();
            stems.sort_by_cached_key(|plant| OrderedFloat(plant.sites[0].root.length()));
            stems.truncate((stems.len() * 9).div_ceil(10));
            for plant in stems {
                let stem = &plant.sites[0];
                match flowers.species[plant.species].anatomy.file.heading.field.stalk {
                    true => points.extend([stem.root, stem.root + stem.tip + Vec3::Y * stem.head_radius]),
                    false => points.extend(flowers.extremities(plant)),
                }
            }
        }
        (!points.is_empty()).then_some(Self { origin: center.extend(0.0).xzy(), points })
    }

    /// For a scene that has nothing else to show.
    pub fn of_plants(bed: &Bed) -> Option<Self> {
        const MOST_PLANTS: usize = 50;
        let plants = bed.plants.iter().step_by(bed.plants.len().div_ceil(MOST_PLANTS).max(1));
        let points: Vec<_> = plants.flat_map(|plant| bed.extremities(plant)).collect();
        (!points.is_empty()).then_some(Self { origin: bed.center.extend(0.0).xzy(), points })
    }
}
