//! How much room the casters of each map take. It is worked out again only when they or the sun change.

use std::sync::Arc;

use glam::{DVec3, Vec3};
use rinpa_core::flowers::Flowers;
use rinpa_core::host::Host;
use rinpa_core::plant::Bed;
use rinpa_core::props::Prop;
use rinpa_core::util::is_same;
use rinpa_core::{Bounds, Layers};

/// A middle and a radius.
type Ball = (DVec3, f32);

type Sources = (Option<Arc<Host>>, Option<Arc<Flowers>>, Arc<[Prop]>, Option<Arc<Bed>>);

pub(super) struct Reach {
    pub host: Option<Ball>,
    /// Round the flowers and the host, if there are flowers.
    pub garden: Option<Ball>,
    /// Half the side of the plants' map. The wash is laid out as that is, so a host alone needs it too.
    pub plant_radius: f32,
    pub prop_height: f32,
    sun: Vec3,
    sources: Sources,
}

impl Reach {
    pub fn new(layers: &Layers, sun: Vec3) -> Self {
        let (host, garden) = (host_ball(layers), garden_ball(layers, sun));
        let heights =
            layers.props.iter().flat_map(|prop| prop.sites.iter().map(|site| site.scale * prop.bounds.max.y));
        let planted = layers
            .planted
            .iter()
            .flat_map(|bed| bed.stems())
            .map(|(stem, specimen)| stem.core(specimen).extent().y);
        Self {
            host,
            garden,
            plant_radius: garden.map_or(host.map_or(0.0, |(_, radius)| 1.25 * radius), |(_, radius)| radius),
            prop_height: heights.chain(planted).fold(0.0, f32::max),
            sun,
            sources: (
                layers.host.clone(),
                layers.flowers.clone(),
                Arc::clone(&layers.props),
                layers.planted.clone(),
            ),
        }
    }

    pub fn is_of(&self, layers: &Layers, sun: Vec3) -> bool {
        let (host, flowers, props, planted) = &self.sources;
        self.sun == sun
            && is_same(host, &layers.host)
            && is_same(flowers, &layers.flowers)
            && is_same(planted, &layers.planted)
            && Arc::ptr_eq(props, &layers.props)
    }
}

fn host_ball(layers: &Layers) -> Option<Ball> {
    layers
        .host
        .as_ref()
        .map(|host| (host.position + host.bounds.center().as_dvec3(), host.bounds.extent().length() / 2.0))
}

fn garden_ball(layers: &Layers, sun: Vec3) -> Option<Ball> {
    let flowers =
        layers.flowers.as_ref().map(|flowers| &flowers.bed).filter(|flowers| !flowers.plants.is_empty())?;
    let center = DVec3::new(flowers.center.x, 0.0, flowers.center.y);
    let stems = flowers.stems().map(|(stem, _)| stem);
    let mut balls: Vec<_> = stems
        .flat_map(|stem| [stem.root, stem.root + stem.tip].map(|end| (end, 2.0 * stem.head_radius)))
        .collect();
    balls.extend(host_ball(layers).map(|(middle, radius)| ((middle - center).as_vec3(), radius)));
    let middle = balls
        .iter()
        .flat_map(|&(center, radius)| [center - radius, center + radius])
        .collect::<Bounds>()
        .center();
    // Only distance across the sun's rays takes room in the map.
    let across =
        |&(center, radius): &(Vec3, f32)| (center - middle).reject_from_normalized(sun).length() + radius;
    Some((center + middle.as_dvec3(), 1.12 * balls.iter().map(across).fold(0.0, f32::max)))
}
