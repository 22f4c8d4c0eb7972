//! A leaf's unfolding: it unwinds from its stalk outwards while its sides unroll.

use glam::{FloatExt, Vec2, Vec3};
use rinpa_core::bloom::FRAMES;

use super::super::head::Point;

/// In radians: how far the whole length is wound in the bud, and how far each side is rolled.
const COIL: f32 = 8.0;
const ROLL: f32 = 2.2;

/// What the bud's breadth is multiplied by, to fit inside its coil.
const PINCH: f32 = 0.3;

/// The last frame is left as it was modelled.
pub fn unfold(points: &mut [Point]) {
    let half_width = points.iter().map(|point| point.open().x.abs()).fold(1e-3, f32::max);
    for point in points {
        let open = point.open();
        for (frame, position) in point.path[..FRAMES - 1].iter_mut().enumerate() {
            *position = curled(open, half_width, frame as f32 / (FRAMES - 1) as f32);
        }
    }
}

fn curled(open: Vec3, half_width: f32, unfolded: f32) -> Vec3 {
    let rolled = arc(open.x, ROLL * (1.0 - unfolded) / half_width);
    let section = (rolled + Vec2::Y * (open.z * unfolded)) * PINCH.lerp(1.0, unfolded);
    let wound = (open.y - unfolded).max(0.0);
    let rib = Vec2::X * (open.y - wound) + arc(wound, COIL) / (1.0 + 0.1 * COIL * wound);
    let lengthwise = rib + Vec2::from_angle(COIL * wound).perp() * section.y;
    Vec3::new(section.x, lengthwise.x, lengthwise.y)
}

/// The end of an arc that starts along +x and turns towards +y.
fn arc(length: f32, curvature: f32) -> Vec2 {
    let turn = Vec2::from_angle(length * curvature);
    Vec2::new(turn.y, 1.0 - turn.x) / curvature
}
