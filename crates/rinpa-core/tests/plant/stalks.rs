//! The field's single stems, as they rise and sway.

use glam::{Vec2, Vec3Swizzles};
use proptest::prelude::*;
use rinpa_core::plant::{Pose, Stem};

use super::organs::section;
use super::{STALK, anatomy, at_growth, grown, world};
use crate::growth::seeded;

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn the_root_stays_and_the_head_rides_the_tip_downwind(seed: u32, heading in 0.0..6.3f32, growth in 0.1..1.0f32) {
        let field = "flowers = { count = 10, scale = 1, sway = 0.3, species = [{ base = 'a.toml' }] }";
        let (world, push) = (world(field, &[&format!("seed={seed}")], STALK), Vec2::from_angle(heading));
        for (stem, specimen) in world.layers.flowers.as_ref().unwrap().bed.stems() {
            let (stem, sway) = (&Stem { flutter: 0.0, ..*stem }, stem.swayed(push, 0.0));
            let [foot, tip] = [0.0, 1.0].map(|along| stem.curve(along, Vec2::ZERO)[0]);
            prop_assert!(foot == stem.root && foot == stem.curve(0.0, sway)[0]);
            prop_assert!(tip.distance(stem.root + stem.tip) < 1e-5);

            let calm = Pose { is_on_level_ground: false, ..at_growth(Pose::still(stem, specimen), growth) };
            let (windy, floret) = (Pose { push, ..calm }, &specimen.florets[0][0]);
            let (head, risen) = (windy.head(floret), (growth / floret.at.birth).min(1.0));
            // The thickest comes first, and a cap last.
            let growing = specimen.segments[..4].iter().rfind(|segment| segment.ends[0].birth < growth).unwrap();
            prop_assert!(head.position.distance(section(&windy, growing, 1.0).0) < 1e-4);
            prop_assert!(head.axes.y_axis.normalize().dot(stem.curve(risen, sway)[1].normalize()) > 0.999);
            let moved = (head.position - calm.head(floret).position).xz().normalize();
            prop_assert!(moved.dot(sway.normalize()) > 0.99 && moved.dot(push) > 0.9);
        }
    }
}

#[test]
fn leaves_alternate_and_uncurl_in_turn_as_the_stem_passes() {
    let anatomy = anatomy(STALK);
    let (stem, specimen) = grown(&anatomy, 1);
    let mut leaves = specimen.leaves[0].clone();
    leaves.sort_by(|a, b| a.at.position.y.total_cmp(&b.at.position.y));
    let unfolding = leaves.iter().map(|leaf| {
        // From its base to its tip, and its length by way of its middle.
        let at = |step: u16| {
            let pose = at_growth(Pose::still(&stem, &specimen), f32::from(step) / 40.0);
            let [base, middle, tip] =
                [0.0, 0.5, 1.0].map(|y| pose.leaf(&anatomy.sheets[0], leaf, Vec2::Y * y)[0]);
            (tip - base, base.distance(middle) + middle.distance(tip))
        };
        let first_seen = (0..=40).find(|&step| at(step).1 > 1e-4).unwrap();
        let [young, old] = [first_seen, 40].map(|step| at(step).0.length() / at(step).1);
        assert!(first_seen > 0 && young < 0.6 && old > 0.9, "{young}, {old}");
        (first_seen, at(40).0.xz())
    });
    let unfolding: Vec<_> = unfolding.collect();
    assert!(unfolding.len() == 3 && unfolding.is_sorted_by(|a, b| a.0 < b.0 && a.1.dot(b.1) < 0.0));
}
