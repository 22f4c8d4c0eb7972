//! Where props stand.

use glam::{DVec2, DVec3, Vec2, Vec3Swizzles};

use crate::ground::Ground;
use crate::host::Host;
use crate::math::random::{Purpose, Stream, join};
use crate::scene::PropSettings;

/// One plant's place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Site {
    pub position: DVec3,
    pub scale: f32,
    /// The cosine and sine of its rotation.
    pub turn: Vec2,
    /// Keeps neighbours from trembling in step.
    pub phase: f32,
}

impl Site {
    pub fn at(position: DVec3) -> Self {
        Self { position, scale: 1.0, turn: Vec2::X, phase: 0.0 }
    }
}

/// Scattered plants gather in unequal knots. A plant that finds no room beside the host and the pond is left out.
pub(crate) fn scatter(
    settings: &PropSettings,
    seed: u32,
    list: u32,
    ground: &Ground,
    host: Option<&Host>,
) -> Vec<Site> {
    const PLANTS_IN_KNOT: u32 = 4;
    const TRIES: usize = 32;
    let center = DVec2::from(settings.position);
    let stand = |point: DVec2| Site::at(DVec3::new(point.x, ground.height(point).into(), point.y));
    let rotation = settings.rotation.map(|degrees| Vec2::from_angle(degrees.to_radians()));
    let Some([inner, outer]) = settings.scatter else {
        let phase = Stream::new(seed, Purpose::Props, list).unit();
        return vec![Site { turn: rotation.unwrap_or(Vec2::X), phase, ..stand(center) }];
    };

    let in_ring =
        |random: &mut Stream| random.direction() * random.between(inner * inner, outer * outer).sqrt();
    let knots = settings.count.div_ceil(PLANTS_IN_KNOT);
    let knot_radius = 0.4 * ((outer * outer - inner * inner) / knots as f32).sqrt();
    let is_clear = |point: DVec2| {
        host.is_none_or(|host| point.distance(host.position.xz()) as f32 > 1.5 * host.radius())
            && ground.ashore(point) > 0.5
    };
    let site = |plant: u32| {
        let mut random = Stream::new(seed, Purpose::Props, join(list, plant));
        let knot = in_ring(&mut Stream::new(seed, Purpose::Props, join(!list, random.bits() % knots)));
        let point = (0..TRIES).find_map(|attempt| {
            let by_knot = knot + random.in_disc() * knot_radius;
            let fits = attempt < TRIES / 2 && (inner..=outer).contains(&by_knot.length());
            let offset = if fits { by_knot } else { in_ring(&mut random) };
            Some(center + offset.as_dvec2()).filter(|&point| is_clear(point))
        })?;
        Some(Site {
            scale: 1.0 + random.signed(settings.variety),
            turn: rotation.unwrap_or(random.direction()),
            phase: random.unit(),
            ..stand(point)
        })
    };
    (0..settings.count).filter_map(site).collect()
}
