//! Adaptive resolution, against models of displays, and what a lower one draws.

use glam::UVec2;

use super::rig::{rigs, world};
use crate::{AdaptiveResolution, Frame};

/// Runs for some seconds, given the milliseconds of a frame at a time and a resolution. Returns each
/// change, with its time.
fn changes(seconds: f64, cost: impl Fn(f64, f64) -> f64) -> Vec<(f64, f32)> {
    let (mut adaptive, mut time, mut changes) = (AdaptiveResolution::new(60.0), 0.0, vec![(0.0, 1.0)]);
    while time < seconds {
        // Under vsync, a frame waits for the next refresh.
        let interval = (cost(time, adaptive.resolution().into()) * 0.06).ceil() / 60.0;
        time += interval;
        adaptive.record(interval);
        if adaptive.resolution() != changes[changes.len() - 1].1 {
            changes.push((time, adaptive.resolution()));
        }
    }
    changes
}

#[test]
fn frames_on_time_keep_the_full_resolution_through_a_stall() {
    assert_eq!(changes(60.0, |time, _| if (10.0..10.02).contains(&time) { 5000.0 } else { 15.0 }).len(), 1);
}

#[test]
fn late_frames_settle_on_the_highest_resolution_that_is_on_time() {
    for (full, expected) in [(18.0, 0.85), (30.0, 0.72), (45.0, 0.6), (60.0, 0.5), (400.0, 0.42)] {
        let changes = changes(3600.0, |_, share| full * share * share);
        assert_eq!(changes[changes.len() - 1].1, expected, "{changes:?}");
        assert!(changes.iter().any(|&(time, share)| time < 4.0 && share <= expected), "{changes:?}");
        // Each try at a higher level is two changes, and they grow rarer.
        let after = |seconds: f64| changes.iter().filter(|change| change.0 > seconds).count();
        assert!(after(30.0) <= 8 && after(300.0) <= 4, "{changes:?}");
    }
}

#[test]
fn it_rises_again_when_the_load_has_passed() {
    let changes = changes(200.0, |time, share| if time < 20.0 { 45.0 } else { 10.0 } * share * share);
    assert!(changes.iter().any(|change| change.1 == 0.6));
    let recovery: Vec<_> = changes.iter().filter(|change| change.0 > 21.0).collect();
    assert!(
        recovery.is_sorted_by(|a, b| a.1 < b.1) && matches!(recovery[recovery.len() - 1], (..90.0, 1.0)),
        "{changes:?}"
    );
}

#[test]
fn it_gives_the_pixels_back_when_they_were_not_the_cause() {
    let changes = changes(600.0, |_, _| 30.0);
    assert!(matches!(changes[changes.len() - 1], (0.1..5.0, 1.0)), "{changes:?}");
}

#[test]
fn a_lower_resolution_draws_the_same_picture_more_softly() {
    for rig in rigs().iter() {
        for weave in ["look.weave.enabled=true", "look.weave.enabled=false"] {
            let world = world("extends = 'pond'", &[weave]);
            let mut canvas = rig.canvas(&world, None);
            let mut frame = Frame::new(&world, 1.0, [320, 180]);
            // Or the stones' coarser levels might arrive between the two counts of bytes.
            rig.draw(&mut canvas, &Frame { resolution: 0.5, ..frame.clone() });
            frame.is_live = true;
            let (full, bytes) = (rig.draw(&mut canvas, &frame), canvas.stats().gpu_bytes);
            let half = rig.draw(&mut canvas, &Frame { resolution: 0.5, ..frame.clone() });
            let off = |shift: [u32; 2]| {
                let size = UVec2::new(318, 178);
                half.cut(UVec2::ONE, size).mean_difference(&full.cut(shift.into(), size))
            };
            let is_aligned =
                [[0, 1], [2, 1], [1, 0], [1, 2]].into_iter().all(|shift| off(shift) > 1.1 * off([1, 1]));
            assert!(is_aligned && off([1, 1]) > 0.5, "{}", rig.name);
            // Depth and the pond's targets take 13 bytes a pixel. With no weave, stretching adds two more.
            let (freed, added) = (13 * (320 * 180 - 160 * 90), 4 * (320 * 180 + 160 * 90));
            assert!(canvas.stats().gpu_bytes <= bytes - freed + added, "{weave}");
            assert!(rig.draw(&mut canvas, &frame) == full, "{}", rig.name);
        }
    }
}
