//! Ways to measure a posed plant.

use glam::{Vec2, Vec3};
use rinpa_core::bloom::{FRAMES, LEVELS};
use rinpa_core::plant::{Anatomy, Leaf, Pose, Segment, Sheet, Specimen};

/// At most `most` of them, evenly apart.
pub fn sample<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    items.iter().step_by(items.len().div_ceil(most).max(1))
}

/// Each list of leaves that are on the plant.
pub fn foliage<'a>(
    anatomy: &'a Anatomy,
    specimen: &'a Specimen,
) -> impl Iterator<Item = (&'a Sheet, &'a Vec<Leaf>)> {
    anatomy.sheets.iter().zip(&specimen.leaves).filter(|(sheet, _)| !sheet.falls())
}

/// The middle of an axis, and its radius there.
pub fn section(pose: &Pose, segment: &Segment, along: f32) -> (Vec3, f32) {
    let [one, other] = [Vec2::X, Vec2::NEG_X].map(|round| pose.bark(segment, round, along)[0]);
    (one.midpoint(other), one.distance(other) / 2.0)
}

/// Points of the bark, the leaves' corners and the petals, from up to `most` organs of each list.
pub fn outline(anatomy: &Anatomy, specimen: &Specimen, pose: &Pose, most: usize) -> Vec<Vec3> {
    let mut points = Vec::new();
    for segment in sample(&specimen.segments, most) {
        points.extend(
            [(Vec2::X, 0.0), (Vec2::Y, 0.5), (Vec2::NEG_X, 1.0)]
                .map(|(round, along)| pose.bark(segment, round, along)[0]),
        );
    }
    for (sheet, leaves) in foliage(anatomy, specimen) {
        let corners = [Vec2::ZERO, Vec2::Y, Vec2::ONE].map(|corner| sheet.corner + corner * sheet.size);
        points.extend(
            sample(leaves, most).flat_map(|leaf| corners.map(|corner| pose.leaf(sheet, leaf, corner)[0])),
        );
    }
    for (kind, florets) in anatomy.heads.iter().zip(&specimen.florets) {
        for floret in sample(florets, most) {
            let (head, frame) = (pose.head(floret), (pose.opening(floret) * (FRAMES - 1) as f32) as usize);
            let baked = sample(&kind.bloom.levels[LEVELS - 1].frames[frame], 12);
            points.extend(baked.map(|[vertex, _]| head.position + head.axes * *vertex));
        }
    }
    points
}

pub fn is_finite(specimen: &Specimen) -> bool {
    let mut numbers: Vec<&[f32]> = vec![bytemuck::cast_slice(&specimen.segments)];
    numbers.extend(specimen.leaves.iter().map(|leaves| bytemuck::cast_slice::<_, f32>(leaves)));
    numbers.extend(specimen.florets.iter().map(|florets| bytemuck::cast_slice::<_, f32>(florets)));
    numbers.into_iter().flatten().all(|number| number.is_finite()) && specimen.crown.is_finite()
}

/// How many organs show and do not start in the ground or on wood that shows, of up to `most` of each list.
pub fn count_loose(anatomy: &Anatomy, specimen: &Specimen, pose: &Pose, most: usize) -> usize {
    const STEPS: u16 = 32;
    // `rest` is where it starts in the specimen, and `posed` where that is now.
    let is_held = |rest: Vec3, birth: f32, posed: Vec3, slack: f32| {
        let holds = |segment: &Segment| {
            let [from, to] = segment.ends;
            let chord = from.position.distance(to.position);
            let touches = |step: u16| {
                let along = f32::from(step) / f32::from(STEPS);
                let reach = 1.5 * segment.ring(along).radius + chord / f32::from(STEPS) + slack;
                section(pose, segment, along).0.distance(posed) < reach
            };
            from.birth <= birth.min(pose.stage.stem)
                && from.position != rest
                && from.position.distance(rest) < 1.5 * chord + 2.0 * segment.ring(0.0).radius + to.radius
                && (0..=STEPS).any(touches)
        };
        rest.y <= 0.0 || specimen.segments.iter().any(holds)
    };
    let mut held = Vec::new();
    for segment in sample(&specimen.segments, most) {
        let (start, (middle, radius)) = (segment.ends[0], section(pose, segment, 0.0));
        held.push(
            radius == 0.0 || is_held(start.position, start.birth, middle, 0.5 * segment.knots * radius),
        );
    }
    for (sheet, leaves) in foliage(anatomy, specimen) {
        for leaf in sample(leaves, most).filter(|leaf| pose.unfolded(&leaf.at) > 0.0) {
            held.push(is_held(leaf.at.position, leaf.at.birth, pose.leaf(sheet, leaf, Vec2::ZERO)[0], 0.0));
        }
    }
    for floret in specimen.florets.iter().flat_map(|florets| sample(florets, most)) {
        let head = pose.head(floret);
        held.push(
            head.axes.y_axis == Vec3::ZERO
                || is_held(floret.at.position, floret.at.birth, head.position, 0.0),
        );
    }
    held.into_iter().filter(|is_held| !is_held).count()
}
