//! Words and logos are there to be read, so plants suit the size of their letters and leave their face clear.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::Bounds;
use crate::host::{Host, Member};
use crate::math::Rotation;
use crate::math::random::Stream;
use crate::model::Model;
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
    3.2 * (heights / areas) as f32
}

/// Unequal knots of flowers, of this area in all, at its ends.
#[inline(never)]
pub(crate) fn anchors(host: &Host, area: f32, random: &mut Stream) -> Vec<Anchor> {
    /// Along it, where its ends are at ±1; out from its face, in the knot's breadths; how much longer than broad; its share.
    const KNOTS: [[f32; 4]; 2] = [[-1.2, -0.35, 1.1, 0.62], [1.2, -0.2, 1.1, 0.38]];
    let angle = -host.members[0].settings.rotation;
    let along = Vec2::from_angle(angle.to_radians());
    let reach = (host.bounds.extent().xz() * along).length() / 2.0;
    let mirror = if random.unit() < 0.5 { -1.0 } else { 1.0 };
    let knot = |[place, out, elongation, share]: [f32; 4]| {
        let (radius, place) = ((area * share / 2.0).sqrt(), mirror * (place + random.signed(0.08)));
        let middle = along * place * reach + along.perp() * out * radius / elongation;
        Anchor {
            part: None,
            position: (host.position.xz() + middle.as_dvec2()).into(),
            radius: [radius * elongation, radius / elongation],
            angle: angle + random.signed(12.0),
            weight: share,
        }
    };
    KNOTS.map(knot).into()
}

/// Whether part of a plant there would stand before the letters, and above their feet.
pub(crate) fn is_hidden_by(host: &Host, point: Vec3) -> bool {
    host.sign_span.is_some_and(|span| {
        let backwards =
            Rotation::from_rotation_y(host.members[0].settings.rotation.to_radians()) * Vec3::NEG_Z;
        let feet = 0.09 * span.min(2.0 * host.size);
        let aside = backwards.cross(Vec3::Y);
        point.y > feet
            && [-0.3, 0.0, 0.3].iter().any(|&slant| host.surface.blocks(point, backwards + aside * slant))
    })
}

/// Whether a ball would be seen before the letters, or through the gaps between them, by a camera that swings a little.
pub(crate) fn is_in_the_way(host: &Host, middle: Vec3, radius: f32) -> bool {
    let is_hidden = |member: &Member| {
        let along = Vec2::from_angle(-member.settings.rotation.to_radians());
        let (offset, extent) = ((middle - member.bounds.center()).xz(), member.bounds.extent().xz());
        let ahead = offset.dot(along.perp());
        offset.dot(along).abs() - radius < (extent * along).length() / 2.0 + (0.55 * ahead).max(-0.45 * ahead)
            && middle.y + radius > member.bounds.min.y.max(0.0) + 0.12 * ahead
    };
    host.sign_span.is_some() && host.members.iter().any(is_hidden)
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
