//! Where flowers want to grow: a few unequal ellipses, bent by noise, with bare patches.

use glam::{DVec2, Vec2, Vec3Swizzles};

use crate::host::Host;
use crate::math::noise::Lattice;
use crate::math::random::Stream;
use crate::pond::Shore;
use crate::scene::{Anchor, FlowerSettings};
use crate::smoothstep;

#[derive(Clone, Debug, PartialEq)]
pub struct Density {
    pub anchors: Vec<Anchor>,
    warp: [Lattice; 2],
    warp_reach: f32,
    patches: Lattice,
    bare: f32,
    /// Lighter anchors are thinner too, so their flowers are lower and less open.
    heaviest: f32,
}

impl Density {
    pub(super) fn new(
        settings: &FlowerSettings,
        scale: f32,
        host: Option<&Host>,
        shore: Option<&Shore>,
        random: &mut Stream,
    ) -> Self {
        let area = settings.count.max(1) as f32 * settings.room * scale * scale;
        let anchors = if settings.anchors.is_empty() {
            find_anchors(host, shore, area, random)
        } else {
            settings.anchors.clone()
        };
        let size = anchors.iter().map(|anchor| anchor.radius[0].min(anchor.radius[1])).sum::<f32>()
            / anchors.len() as f32;
        let mut lattice = |cell: f32| Lattice::new(DVec2::splat((cell * size).into()), random.bits());
        Self {
            warp: [lattice(1.4), lattice(1.4)],
            warp_reach: settings.warp * size,
            patches: lattice(0.7),
            bare: settings.bare,
            heaviest: anchors.iter().map(|anchor| anchor.weight).fold(0.0, f32::max),
            anchors,
        }
    }

    /// From 0 where nothing grows to 1 at the heart of a mass.
    pub fn at(&self, point: DVec2) -> f32 {
        let warped =
            point + (Vec2::from(self.warp.map(|lattice| lattice.sample(point))) * self.warp_reach).as_dvec2();
        let missed = |anchor: &Anchor| {
            let offset = Vec2::from_angle(-anchor.angle.to_radians())
                .rotate((warped - DVec2::from(anchor.position)).as_vec2());
            1.0 - (0.72 + 0.28 * anchor.weight / self.heaviest)
                * smoothstep(1.0, 0.25, (offset / Vec2::from(anchor.radius)).length())
        };
        // Masses merge where they overlap, and never pass 1.
        let mass = 1.0 - self.anchors.iter().map(missed).product::<f32>();
        // The noise is spread nearly evenly from -0.5 to 0.5.
        let kept = smoothstep(-0.08, 0.08, self.patches.sample(point) + 0.5 - self.bare);
        if self.bare > 0.0 { mass * kept } else { mass }
    }
}

/// Knots of very unequal weight, at unequal angles, each leaning on the host where it meets the ground.
fn find_anchors(host: Option<&Host>, shore: Option<&Shore>, area: f32, random: &mut Stream) -> Vec<Anchor> {
    /// Degrees round a host that stands and round one that lies, which would be hidden, and the share of the field.
    const KNOTS: [[f32; 3]; 4] =
        [[172.0, 176.0, 0.56], [335.0, 325.0, 0.22], [260.0, 255.0, 0.14], [38.0, 5.0, 0.08]];
    const ELONGATION: f32 = 1.35;
    if let Some(sign) = host.filter(|host| host.sign_span.is_some()) {
        return crate::host::sign::anchors(sign, area, random);
    }
    // The knots are laid out as if the host were seen from its usual side, and then turned to its telling one.
    let degrees = host.map_or(0.0, |host| host.front - crate::host::USUAL_AZIMUTH);
    let [turn, unturn] = [degrees, -degrees].map(|degrees| Vec2::from_angle(degrees.to_radians()));
    let (center, feet) = host.map_or((DVec2::ZERO, Vec::new()), |host| {
        let low = host.bounds.min.y.max(0.0) + 0.12 * host.bounds.extent().y;
        let positions = host.model.meshes.iter().flat_map(|mesh| &mesh.positions);
        (
            host.position.xz(),
            positions
                .filter(|position| position.y <= low)
                .map(|position| unturn.rotate(position.xz()))
                .collect(),
        )
    });
    let uprightness = host.map_or(1.0, |host| smoothstep(0.3, 0.9, host.bounds.max.y / host.size));
    let mirror = if random.unit() < 0.5 { -1.0 } else { 1.0 };
    // The largest knot keeps out of the water.
    let mirror = shore.map_or(mirror, |shore| -unturn.rotate(shore.local(center)).x.signum());
    let knot = |[standing, lying, share]: [f32; 3]| {
        let degrees = lying + (standing - lying) * uprightness;
        let (wanted, radius) = (degrees + random.signed(22.0), (area * share / 2.0).sqrt());
        // Beside a sprawling host it turns aside to nestle against the body, and behind it if it is large.
        let option = |aside: f32| {
            let outward = Vec2::from_angle((wanted + aside).to_radians()) * Vec2::new(mirror, 1.0);
            let in_line = |foot: &Vec2| foot.dot(outward) - 2.0 * foot.perp_dot(outward).abs();
            let foot =
                feet.iter().copied().max_by(|a, b| in_line(a).total_cmp(&in_line(b))).unwrap_or_default();
            (
                foot.length() / radius
                    + aside.abs() / 90.0
                    + (5.0 * share + 2.0 * (1.0 - uprightness)) * outward.y.max(0.0),
                outward,
                foot,
            )
        };
        let options = [25.0, -25.0, 50.0, -50.0, 75.0, -75.0].map(option);
        let (_, outward, foot) =
            options.into_iter().fold(option(0.0), |best, other| if other.0 < best.0 { other } else { best });
        // The smallest knot strays farthest from a host that stands.
        // A host that covers much ground has its flowers closer in.
        let gap = if share < 0.1 { 1.0 + 0.9 * uprightness } else { random.between(0.7, 0.95) };
        let middle = foot + outward * (radius * gap - 0.3 * foot.length()).max(0.55 * radius);
        Anchor {
            part: None,
            position: (center + turn.rotate(middle).as_dvec2()).into(),
            radius: [radius * ELONGATION, radius / ELONGATION],
            angle: turn.rotate(outward).to_angle().to_degrees() + random.signed(35.0),
            weight: share,
        }
    };
    KNOTS.map(knot).into()
}
