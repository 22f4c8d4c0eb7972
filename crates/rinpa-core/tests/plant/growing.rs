//! A plant grows by extending and unfolding.

use glam::{Vec2, Vec3};
use rinpa_core::plant::Pose;

use super::organs::{count_loose, foliage, outline, section};
use super::{TREE, anatomy, at_growth, grown, in_wind};

#[test]
fn every_organ_is_on_its_parent_at_any_growth_and_in_any_wind() {
    let anatomy = anatomy(TREE);
    let (stem, mut specimen) = grown(&anatomy, 1);
    let windy = in_wind(Pose::still(&stem, &specimen), Vec2::new(-1.5, 1.0));
    for growth in [0.3, 0.5, 0.7, 1.0] {
        assert_eq!(count_loose(&anatomy, &specimen, &at_growth(windy, growth), 1000), 0, "{growth}");
    }
    // The wind leaves these behind.
    specimen.leaves[0].iter_mut().for_each(|leaf| leaf.at.give = Vec3::ZERO);
    assert!(count_loose(&anatomy, &specimen, &windy, 1000) > 10);
}

#[test]
fn wood_that_is_there_stays_and_thickens_while_more_is_added() {
    let (stem, specimen) = grown(&anatomy(TREE), 2);
    let full = Pose::still(&stem, &specimen);
    let counts = [0.1, 0.3, 0.5, 0.7, 1.0].map(|growth| {
        let mut whole = 0;
        for segment in &specimen.segments {
            let [(now, radius), (later, full_radius)] =
                [at_growth(full, growth), full].map(|pose| section(&pose, segment, 0.5));
            if segment.ends[1].birth < growth {
                assert!(
                    now.distance(later) < 1e-5 && radius > 0.0 && radius < full_radius + 1e-6,
                    "{growth}"
                );
                whole += 1;
            }
            assert!(segment.ends[0].birth < growth || radius == 0.0);
        }
        whole
    });
    assert!(counts.is_sorted_by(|a, b| a < b) && counts[4] == specimen.segments.len(), "{counts:?}");
}

#[test]
fn it_starts_as_nothing_and_no_organ_pops() {
    const STEPS: u16 = 200;
    let anatomy = anatomy(TREE);
    let (stem, mut specimen) = grown(&anatomy, 3);
    // A tip's cap takes its place at once, while it has no width.
    specimen.segments.retain(|segment| segment.ends[1].radius > 0.0);
    let pose = |step: u16| at_growth(Pose::still(&stem, &specimen), f32::from(step) / f32::from(STEPS));
    let sizes = |step: u16| -> Vec<f32> {
        let pose = pose(step);
        let wood = specimen.segments.iter().map(|segment| section(&pose, segment, 0.0).1);
        let leaves = foliage(&anatomy, &specimen).flat_map(|(sheet, leaves)| {
            leaves.iter().map(|leaf| pose.leaf(sheet, leaf, Vec2::Y)[0].distance(pose.position(&leaf.at)))
        });
        let heads = specimen.florets[0].iter().map(|floret| pose.head(floret).axes.y_axis.length());
        wood.chain(leaves).chain(heads).collect()
    };
    let full = sizes(STEPS);
    assert!(
        full.len() > 80 && full.iter().all(|&size| size > 0.0) && sizes(0).iter().all(|&size| size == 0.0)
    );
    for step in 0..STEPS {
        let (now, next) = (sizes(step), sizes(step + 1));
        assert!((0..full.len()).all(|organ| (next[organ] - now[organ]).abs() < 0.3 * full[organ]), "{step}");
        let [now, next] = [step, step + 1].map(|step| outline(&anatomy, &specimen, &pose(step), 20));
        assert!(now.iter().zip(next).all(|(now, next)| now.distance(next) < 0.04), "{step}");
    }
}
