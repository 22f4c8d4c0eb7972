//! How koi swim when left alone, and when frightened.

use glam::DVec2;

use super::*;

const ALONE: [&str; 3] = ["pond.koi=1", "pond.size=[40, 40]", "pond.keep_in_view=false"];

#[test]
fn a_koi_wanders_at_varying_speed_and_depth_with_a_capped_turn() {
    let world = world(&ALONE);
    let koi = &pond(&world).koi[0];
    let track: Vec<_> = film(&world, 120, 10).map(|poses| poses[0].joints[2]).collect();
    let velocities: Vec<_> = track.windows(2).map(|two| (two[1] - two[0]).xz() * 10.0).collect();
    let range =
        |values: Vec<f32>| [f32::min, f32::max].map(|pick| values.iter().copied().reduce(pick).unwrap());
    let [slowest, fastest] = range(velocities.iter().map(|velocity| velocity.length() / koi.speed).collect());
    assert!((0.3..0.65).contains(&slowest) && (1.3..1.8).contains(&fastest), "{slowest} {fastest}");
    let [left, right] = range(velocities.windows(2).map(|two| two[0].angle_to(two[1]) * 10.0).collect());
    assert!(left < -0.2 && right > 0.2 && right.max(-left) < koi.agility, "{left} {right}");
    let [deepest, highest] = range(track.iter().map(|joint| joint.y).collect());
    assert!(highest - deepest > 0.15);
    assert!(track.iter().any(|joint| joint.distance(track[0]) > 4.0), "it only circles");
}

#[test]
fn the_tail_beat_travels_backwards_and_follows_speed() {
    let beats = |speed: &str| {
        let world = world(&[&ALONE[..], &[speed, "pond.koi_turn=[20, 20]"]].concat());
        let film: Vec<Vec<_>> = film(&world, 20, 60).map(|poses| bends(&poses[0]).collect()).collect();
        let overlap = |lag: usize, early: usize, late: usize| {
            film.iter().zip(&film[lag..]).map(|(first, then)| first[early] * then[late]).sum::<f32>()
        };
        assert!(overlap(4, 6, 8) > 1.2 * overlap(4, 8, 6).max(0.0), "{speed}");
        film.windows(2).filter(|two| two[0][8] < 0.0 && two[1][8] >= 0.0).count()
    };
    let [slow, fast] = ["pond.koi_speed=[0.4, 0.4]", "pond.koi_speed=[1.2, 1.2]"].map(beats);
    assert!(slow > 8 && 2 * fast > 3 * slow, "{slow} {fast}");
}

#[test]
fn it_glides_with_a_quiet_tail_and_gulps() {
    let film: Vec<_> = film(&world(&ALONE), 60, 30).map(|poses| poses[0]).collect();
    let swing = |second: &[Pose]| {
        let tail: Vec<_> = second.iter().map(|pose| bends(pose).last().unwrap()).collect();
        tail.windows(2).map(|two| (two[1] - two[0]).abs()).sum::<f32>()
    };
    let swings: Vec<_> = film.chunks(30).map(swing).collect();
    let most = swings.iter().copied().fold(0.0, f32::max);
    assert!(swings.iter().filter(|&&swing| swing < 0.15 * most).count() > 4, "{swings:?}");
    let gulps = film.windows(2).filter(|two| two[0].drives[0] < 0.4 && two[1].drives[0] >= 0.4).count();
    assert!((11..=25).contains(&gulps), "{gulps}");
}

#[test]
fn koi_seldom_touch() {
    let world = world(&[]);
    let film: Vec<_> = film(&world, 200, 2).collect();
    // Koi of different moments take no notice of each other, and so show what chance would give.
    let touching = |lag: usize| {
        let pairs = (0..9).flat_map(|a| (0..a).map(move |b| (a, b)));
        let touch = |frame: usize, (a, b): (usize, usize)| {
            let (one, other) =
                (&film[frame][a].joints[..8], &film[(frame + lag) % film.len()][b].joints[..8]);
            one.iter().any(|one| other.iter().any(|other| one.distance(*other) < 0.07))
        };
        pairs.map(|pair| (0..film.len()).filter(|&frame| touch(frame, pair)).count()).sum::<usize>()
    };
    assert!(5 * touching(0) < touching(97), "{} against {}", touching(0), touching(97));
}

#[test]
fn koi_keep_in_a_picture_of_any_shape() {
    let share_seen = |setting: &str, aspect: f32| {
        let world = world(&[setting]);
        let picture = Vec2::new(aspect, 1.0);
        let half = picture / 2.0 / world.camera_at(0.0).focal(picture) * 5.0;
        let mut life = Simulation::new(&world).unwrap();
        let seen = (0..200).map(|second| {
            life.advance(second.into(), aspect, false);
            life.poses().filter(|pose| pose.joints[3].xz().abs().cmplt(half).all()).count()
        });
        seen.sum::<usize>() as f32 / 1800.0
    };
    for aspect in [0.46, 1.0, WIDE, 2.4] {
        let (kept, free) = (share_seen("seed=1", aspect), share_seen("pond.keep_in_view=false", aspect));
        assert!(kept > 0.9 && free < 0.6, "{aspect}: {kept}, {free}");
    }
}

#[test]
fn a_koi_darts_from_a_fast_or_poking_pointer_and_ignores_a_slow_one() {
    let after = |cues: &str| {
        let settings = ["pond.starts=[{ position = [0, 0] }]", &format!("pond.pointer=[{cues}]")];
        head(&film(&world(&[&ALONE[..], &settings].concat()), 2, 1).last().unwrap()[0])
    };
    let calm = after("");
    assert_eq!(after("{ time = 0, position = [0.3, 0.15] }, { time = 2, position = [0.6, 0.15] }"), calm);
    for side in [-0.15, 0.15] {
        let rush =
            format!("{{ time = 0, position = [-0.3, {side}] }}, {{ time = 0.7, position = [0.9, {side}] }}");
        let poke = format!("{{ time = 0.1, position = [0.3, {side}], poke = true }}");
        for fled in [after(&rush), after(&poke)] {
            assert!(
                (fled.y - calm.y) * side < -0.015 && fled.length() > calm.length(),
                "{side}: {fled} {calm}"
            );
        }
    }
}

#[test]
fn a_live_pointer_acts_as_a_scripted_one() {
    let world = world(&[&ALONE[..], &["pond.starts=[{ position = [0, 0] }]"]].concat());
    let after = |speed: f64| {
        let mut life = life(&world);
        for time in (1..60).map(|frame| f64::from(frame) / 60.0) {
            life.point_at(Some(DVec2::new(speed * time - 0.3, 0.15)));
            life.advance(time, WIDE, true);
        }
        (head(&poses(&life)[0]), life.ripples().len())
    };
    let [still, slow, fast] = [0.0, 0.3, 1.7].map(after);
    assert!(still == slow && still.1 == 0 && fast.0.y < still.0.y - 0.02 && fast.1 > 1, "{still:?} {fast:?}");
}
#[test]
fn koi_seldom_chase_their_tails() {
    for seed in 1..10 {
        let film: Vec<_> = film(&world(&[&format!("seed={seed}")]), 120, 1).collect();
        let stays = |koi: usize, spell: &[Vec<Pose>]| {
            spell.iter().all(|poses| head(&poses[koi]).distance(head(&spell[0][koi])) < 0.35)
        };
        let stuck: usize = (0..9).map(|koi| film.windows(8).filter(|spell| stays(koi, spell)).count()).sum();
        assert!(stuck < 10, "seed {seed}: {stuck}");
    }
}
