//! A specimen lists its segments by thickness. This finds those that follow on from one another.

use rinpa_core::plant::Segment;

/// Lists of indices, each from a strand's base to its tip. Every segment is in one.
pub fn strands(segments: &[Segment]) -> Vec<Vec<usize>> {
    let place = |index: usize, end: usize| segments[index].ends[end].position.to_array().map(f32::to_bits);
    let mut by_start: Vec<_> = (0..segments.len()).map(|index| (place(index, 0), index)).collect();
    by_start.sort_unstable();
    let (mut next, mut is_led_into) = (vec![None; segments.len()], vec![false; segments.len()]);
    for (index, segment) in segments.iter().enumerate() {
        let end = place(index, 1);
        let there = by_start[by_start.partition_point(|start| start.0 < end)..].iter();
        let mut there = there.take_while(|start| start.0 == end).map(|start| start.1);
        next[index] = there
            .find(|&other| other != index && !is_led_into[other] && continues(segment, &segments[other]));
        if let Some(other) = next[index] {
            is_led_into[other] = true;
        }
    }
    // Bases come first. Whatever they leave is a closed ring, which may start anywhere.
    let bases = (0..segments.len()).filter(|&index| !is_led_into[index]);
    let (mut strands, mut is_taken) = (Vec::new(), vec![false; segments.len()]);
    for first in bases.chain(0..segments.len()) {
        let following = std::iter::successors(Some(first), |&index| next[index]);
        let strand: Vec<_> =
            following.take_while(|&index| !std::mem::replace(&mut is_taken[index], true)).collect();
        strands.extend((!strand.is_empty()).then_some(strand));
    }
    strands
}

/// Whether one ring can serve as the end of one and the start of the other, which it cannot at a fork.
fn continues(before: &Segment, after: &Segment) -> bool {
    let [end, start] = [before.ring(1.0), after.ring(0.0)];
    before.paint == after.paint
        && (end.radius - start.radius).abs() <= 0.1 * end.radius
        && end.tangent.normalize_or_zero().dot(start.tangent.normalize_or_zero()) > 0.9
}
