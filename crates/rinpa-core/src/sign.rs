//! Words and logos are there to be read, so plants suit the size of their letters and leave their face clear.

use glam::{Vec2, Vec3Swizzles};

use crate::Bounds;
use crate::host::Host;
use crate::model::Model;
use crate::random::Stream;
use crate::scene::Anchor;

/// The length that plants go by, as they go by the size of a statue: about that of a short word.
/// Each of the model's meshes is a separate piece, and it stands in the xy plane.
pub(crate) fn span(model: &Model) -> f32 {
    let (mut heights, mut areas) = (0.0, 0.0);
    for mesh in &model.meshes {
        let extent = mesh.positions.iter().copied().collect::<Bounds>().extent().as_dvec3();
        heights += extent.y * extent.x * extent.y;
        areas += extent.x * extent.y;
    }
    (4.0 * (heights / areas) as f32).max(model.bounds().extent().max_element() / 3.0)
}

/// Unequal knots of flowers, of this area in all, at its ends and along its back. `feet` touch the ground.
pub(crate) fn anchors(host: &Host, feet: &[Vec2], area: f32, random: &mut Stream) -> Vec<Anchor> {
    /// Along it, where its ends are at ±1; out from its face, in the knot's breadths; how much longer than broad; its share.
    const KNOTS: [[f32; 4]; 4] =
        [[-1.0, -0.7, 1.35, 0.48], [1.05, -0.2, 1.35, 0.24], [0.25, -1.5, 2.2, 0.2], [-0.55, 2.0, 1.8, 0.08]];
    let angle = -host.members[0].settings.rotation;
    let along = Vec2::from_angle(angle.to_radians());
    let reach = |way: Vec2| feet.iter().map(|foot| foot.dot(way)).fold(0.0, f32::max);
    let mirror = if random.unit() < 0.5 { -1.0 } else { 1.0 };
    let knot = |[place, out, elongation, share]: [f32; 4]| {
        let (radius, place) = ((area * share / 2.0).sqrt(), mirror * (place + random.signed(0.08)));
        let middle = along * place * (reach(along * place.signum()) + 0.3 * radius)
            + along.perp() * out * radius / elongation;
        Anchor {
            position: (host.position.xz() + middle.as_dvec2()).into(),
            radius: [radius * elongation, radius / elongation],
            angle: angle + random.signed(12.0),
            weight: share,
        }
    };
    KNOTS.map(knot).into()
}

/// Breaks a long phrase at spaces, into lines of nearly one length that make a block a few times as wide as high.
pub(crate) fn wrapped(text: &str) -> String {
    /// A block this many characters wide for each of its lines has that shape.
    const SHAPE: f32 = 6.0;
    let text = text.trim();
    if text.contains(['\n', '\r']) {
        return text.into();
    }
    let mut characters: Vec<_> = text.chars().collect();
    let (count, mut start) = (characters.len(), 0);
    for lines_left in (2..=(count as f32 / SHAPE).sqrt().round() as usize).rev() {
        let wanted = start + (count - start) / lines_left;
        let spaces = (start + 1..count).filter(|&at| characters[at] == ' ' && characters[at + 1] != ' ');
        let Some(nearest) = spaces.min_by_key(|at| at.abs_diff(wanted)) else { break };
        (characters[nearest], start) = ('\n', nearest + 1);
    }
    characters.into_iter().collect()
}
