//! Finds where lines cross, by a sweep along x.

use glam::DVec2;

use super::error::{Result, check_limit};
use super::grid::{Ring, off_grid};
use super::limits::MAX_CROSSINGS;

/// Pairs of lines side by side, of which a drawing within the other limits has far fewer.
const MAX_PAIRS: u64 = 200_000_000;

/// Calls `visit` for each pair that meets away from the ends of both, with each line's index and the
/// share of its length at which they meet.
pub(super) fn for_each(lines: &[[DVec2; 2]], mut visit: impl FnMut([(usize, f64); 2])) -> Result<()> {
    let mut boxes: Vec<_> =
        lines.iter().enumerate().map(|(index, [a, b])| (a.min(*b), a.max(*b), index)).collect();
    boxes.sort_unstable_by(|a, b| a.0.x.total_cmp(&b.0.x));
    let (mut pairs, mut crossings) = (0, 0);
    for (place, &(min, max, first)) in boxes.iter().enumerate() {
        let later = &boxes[place + 1..];
        let beside = &later[..later.partition_point(|other| other.0.x <= max.x)];
        pairs += beside.len() as u64;
        for &(_, _, second) in beside.iter().filter(|other| other.0.y <= max.y && other.1.y >= min.y) {
            // Testing a pair costs about this much more than passing it by.
            pairs += 8;
            if let Some([along_first, along_second]) = meeting(lines[first], lines[second]) {
                crossings += 1;
                visit([(first, along_first), (second, along_second)]);
            }
        }
        check_limit(crossings, MAX_CROSSINGS, "places where its outlines cross")?;
        check_limit(pairs, MAX_PAIRS, "pairs of lines that lie side by side")?;
    }
    Ok(())
}

/// Refuses a scribble, whose crossings grow as the square of its points.
pub(super) fn check<'a>(rings: impl IntoIterator<Item = &'a Ring>) -> Result<()> {
    let lines = rings.into_iter().flat_map(|ring| {
        ring.iter().zip(ring.iter().cycle().skip(1)).map(|(from, to)| [off_grid(from), off_grid(to)])
    });
    for_each(&lines.collect::<Vec<_>>(), |_| {})
}

fn meeting([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> Option<[f64; 2]> {
    const END: f64 = 1e-7;
    let area = (b - a).perp_dot(d - c);
    let shares = [(c - a).perp_dot(d - c) / area, (c - a).perp_dot(b - a) / area];
    shares.iter().all(|share| (END..1.0 - END).contains(share)).then_some(shares)
}
