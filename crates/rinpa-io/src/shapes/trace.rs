//! Finds the outlines of what has been drawn into pixels, by marching squares.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2};

const CORNERS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y];

/// The rings along which rows of `coverage` pass a half, with y up. They stray from the pixels' own by
/// at most `tolerance` pixels.
pub(super) fn rings(coverage: &[u8], width: usize, tolerance: f32) -> Vec<Vec<[f32; 2]>> {
    let size = IVec2::new(width as i32, coverage.len().checked_div(width).unwrap_or(0) as i32);
    let value = |at: IVec2| match at.min_element() >= 0 && at.cmplt(size).all() {
        true => f32::from(coverage[at.y as usize * width + at.x as usize]) - 127.5,
        false => -127.5,
    };
    // By the side of a square on which a piece of outline starts: where, and the side on which it ends.
    let mut pieces = BTreeMap::new();
    for square in (-1..size.y).flat_map(|y| (-1..size.x).map(move |x| IVec2::new(x, y))) {
        let values = CORNERS.map(|corner| value(square + corner));
        let ends = |side: usize| [side % 4, (side + 1) % 4];
        let name = |side: usize| (2 * square + CORNERS[side % 4] + CORNERS[(side + 1) % 4]).to_array();
        let is_covered = |side: usize| ends(side).map(|corner| values[corner] > 0.0);
        for side in (0..4).filter(|&side| is_covered(side) == [false, true]) {
            let [from, to] = ends(side);
            let place = CORNERS[from]
                .as_vec2()
                .lerp(CORNERS[to].as_vec2(), values[from] / (values[from] - values[to]));
            let exit = (side + 1..side + 4).find(|&side| is_covered(side) == [true, false]).unwrap_or(side);
            pieces.insert(name(side), (square.as_vec2() + place, name(exit)));
        }
    }
    let mut rings = Vec::new();
    while let Some((_, (first, mut next))) = pieces.pop_first() {
        let mut ring = vec![first];
        while let Some((place, after)) = pieces.remove(&next) {
            ring.push(place);
            next = after;
        }
        ring.push(first);
        rings.push(
            simplified(&ring, tolerance).into_iter().map(|point| [point.x, -point.y]).collect::<Vec<_>>(),
        );
    }
    rings.retain(|ring| ring.len() > 2);
    rings
}

/// Splits at the point farthest from each chord, until all are near enough. The last point is left out.
fn simplified(path: &[Vec2], tolerance: f32) -> Vec<Vec2> {
    let (mut kept, mut spans) = (Vec::new(), vec![(0, path.len() - 1)]);
    while let Some((start, end)) = spans.pop() {
        let along = (path[end] - path[start]).normalize_or_zero();
        let off_chord = |index: usize| (path[index] - path[start]).reject_from_normalized(along).length();
        match (start + 1..end).max_by(|&a, &b| off_chord(a).total_cmp(&off_chord(b))) {
            Some(farthest) if off_chord(farthest) > tolerance => {
                spans.extend([(farthest, end), (start, farthest)])
            }
            _ => kept.push(path[start]),
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_soft_edged_washer_gives_two_true_circles() {
        let middle = glam::Vec2::new(40.3, 39.6);
        let cover = |index: usize| {
            let out = middle.distance(glam::Vec2::new((index % 90) as f32, (index / 90) as f32));
            (255.0 * (10.5 - (out - 25.0).abs()).clamp(0.0, 1.0)) as u8
        };
        let rings = super::rings(&(0..90 * 80).map(cover).collect::<Vec<_>>(), 90, 0.2);
        assert_eq!(rings.len(), 2);
        for (ring, radius) in rings.iter().zip([35.0, 15.0]) {
            assert!((12..64).contains(&ring.len()), "{}", ring.len());
            assert!(ring.iter().all(|&[x, y]| (middle.distance([x, -y].into()) - radius).abs() < 0.15));
        }
    }
}
