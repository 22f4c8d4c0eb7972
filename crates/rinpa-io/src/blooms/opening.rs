//! Finds the stretch of an animation in which the flower opens.

use glam::Vec3;
use rinpa_core::bloom::{BloomRequest, FRAMES};

use crate::error::Result;

const PROBES: usize = 17;

/// A pose this share of the greatest width counts as open, since petals often sink back a little.
const OPEN_ENOUGH: f32 = 0.85;

/// When to take each of the bloom's frames, from 0 at the animation's start to 1 at its end.
pub fn moments(request: &BloomRequest, pose: impl Fn(f32) -> Result<Vec<Vec3>>) -> Result<[f32; FRAMES]> {
    let [bud, open] = match request.span {
        Some(span) => span,
        None => widening(request.up.upright().inverse() * Vec3::Y, pose)?,
    };
    Ok(std::array::from_fn(|frame| (bud + (open - bud) * frame as f32 / (FRAMES - 1) as f32).clamp(0.0, 1.0)))
}

/// An animation may go on to wither or to close again, or may start open.
fn widening(axis: Vec3, pose: impl Fn(f32) -> Result<Vec<Vec3>>) -> Result<[f32; 2]> {
    let moment = |probe: usize| probe as f32 / (PROBES - 1) as f32;
    let mut widths = [0.0; PROBES];
    for (probe, width) in widths.iter_mut().enumerate() {
        let positions = pose(moment(probe))?;
        let middle = positions.iter().sum::<Vec3>() / positions.len() as f32;
        *width = positions.iter().map(|&position| (position - middle).cross(axis).length()).sum();
    }
    let greatest = widths.into_iter().fold(0.0, f32::max);
    let least = widths.into_iter().fold(greatest, f32::min);
    let is_widest = |width: &f32| *width >= 0.99 * greatest;
    Ok(match [0, PROBES - 1].map(|end| widths[end] >= OPEN_ENOUGH * greatest) {
        [true, true] if least < OPEN_ENOUGH * greatest => {
            [widths.iter().rposition(|&width| width == least).map_or(0.0, moment), 1.0]
        }
        [_, true] => [0.0, 1.0],
        [false, false] => [0.0, widths.iter().position(is_widest).map_or(1.0, moment)],
        [true, false] => [1.0, widths.iter().rposition(is_widest).map_or(0.0, moment)],
    })
}
