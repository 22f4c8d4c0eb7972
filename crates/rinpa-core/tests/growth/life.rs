//! Delay, Grow, Keep and Die, over time and over the scene's growth.

use glam::Vec3;
use proptest::prelude::*;
use rinpa_core::plant::{Bed, Plant, Stage};

use super::{flowers, seeded};

const YEAR: f64 = 365.0 * 86_400.0;
const FRAME: f64 = 1.0 / 60.0;

/// Lives last from 18.5 to 27 seconds.
fn field(seed: u32, period: f64, stagger: f32) -> Bed {
    flowers(&format!(
        "seed = {seed}\nperiod = {period}\n[flowers]\ncount = 60\nscale = 1\nhop = [0.05, 0.3]\nspecies = [{{ petals = 1 }}]
        life = {{ delay = [0.5, 1], grow = [4, 6], keep = [10, 15], die = [4, 5], stagger = {stagger} }}"
    )).bed
}

/// A minute of frames.
fn stages(bed: &Bed, plant: &Plant, from: f64) -> Vec<Stage> {
    (0..3600).map(|frame| bed.stage(plant, from + f64::from(frame) * FRAME, 1.0)).collect()
}

/// A minute that holds the moment at which the field's clock wraps.
fn across_the_wrap(bed: &Bed) -> f64 {
    let wraps = |&time: &f64| bed.calendar.tick(time + 30.0) < bed.calendar.tick(time);
    (0..100_000).map(|step| f64::from(step) * 30.0).find(wraps).unwrap() - 15.0
}

/// Bloom and shed start again while there is no stem to show them.
fn shown(stage: &Stage) -> Vec3 {
    Vec3::new(1.0, stage.bloom, stage.shed) * stage.stem
}

fn in_flower(stage: &Stage) -> bool {
    stage.stem > 0.99 && stage.bloom > 0.9 && stage.shed == 0.0
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn a_plant_waits_grows_keeps_and_dies_and_comes_up_elsewhere(seed: u32) {
        let bed = field(seed, 0.0, 1.0);
        let phase = |stage: &Stage| match stage {
            Stage { shed: 0.0, stem: 0.0, .. } => 0,
            Stage { shed: 0.0, stem: ..1.0, .. } => 1,
            Stage { shed: 0.0, .. } => 2,
            _ => 3,
        };
        for (plant, from) in bed.plants.iter().flat_map(|plant| [0.0, across_the_wrap(&bed), YEAR].map(|from| (plant, from))) {
            let stages = stages(&bed, plant, from);
            let runs: Vec<_> = stages.chunk_by(|a, b| phase(a) == phase(b)).collect();
            prop_assert!(runs.len() >= 8);
            for (index, pair) in runs.windows(2).enumerate() {
                let (before, after) = (pair[0][0], pair[1][0]);
                prop_assert_eq!(phase(&after), (phase(&before) + 1) % 4);
                let has_moved = plant.sites[before.site].root != plant.sites[after.site].root;
                prop_assert_eq!(has_moved, phase(&after) == 0, "{:?} to {:?} after {}", before, after, from);
                let seconds = pair[0].len() as f32 / 60.0;
                let rinpa_core::plant::Lifespan::Field(life) = plant.life else { panic!("it never dies") };
                prop_assert!(index == 0 || (seconds - life.durations[phase(&before)]).abs() < 0.06);
            }
        }
    }

    #[test]
    fn frames_take_the_same_small_steps_at_the_start_across_the_wrap_and_after_a_year(seed: u32) {
        for period in [0.0, 70.0] {
            let bed = field(seed, period, 1.0);
            for plant in &bed.plants {
                let [first, later @ ..] = [0.0, across_the_wrap(&bed), YEAR, -YEAR].map(|from| {
                    let stages = stages(&bed, plant, from);
                    assert!(stages.windows(2).all(|pair| pair[0].site == pair[1].site || pair[0].stem.max(pair[1].stem) < 1e-3));
                    stages.windows(2).map(|pair| (shown(&pair[1]) - shown(&pair[0])).abs()).fold(Vec3::ZERO, Vec3::max)
                });
                prop_assert!(first.max_element() < 0.015 && first.min_element() > 0.001, "{first}");
                prop_assert!(later.iter().all(|step| (step / first - 1.0).abs().max_element() < 0.03), "{first}, {later:?}");
            }
        }
    }

    #[test]
    fn time_zero_is_a_garden_in_flower(seed: u32) {
        let blooming = |stagger| {
            let bed = field(seed, 0.0, stagger);
            bed.plants.iter().filter(|plant| in_flower(&bed.stage(plant, 0.0, 1.0))).count()
        };
        prop_assert!((21..45).contains(&blooming(1.0)), "{} of 60", blooming(1.0));
        prop_assert_eq!(blooming(0.0), 60);
    }

    #[test]
    fn growth_starts_bare_and_only_ever_adds_to_a_plant_where_it_stands(seed: u32, time in 0.0..YEAR) {
        let bed = field(seed, 0.0, 1.0);
        let mut totals = [0.0; 51];
        for plant in &bed.plants {
            let stages: [_; 51] = std::array::from_fn(|step| bed.stage(plant, time, step as f32 / 50.0));
            prop_assert!(stages[20].bloom == 0.0 && stages[39].shed == 0.0, "buds open last, and then shed");
            prop_assert_eq!(stages[0].stem, 0.0);
            for pair in stages.windows(2) {
                prop_assert!((0.0..0.25).contains(&(pair[1].stem - pair[0].stem)) && pair[1].bloom >= pair[0].bloom);
                prop_assert!(pair[0].site == pair[1].site && (0.0..0.16).contains(&(pair[1].shed - pair[0].shed)));
            }
            totals.iter_mut().zip(stages).for_each(|(total, stage)| *total += stage.stem * (1.0 + stage.bloom));
        }
        prop_assert!(totals.iter().step_by(10).is_sorted_by(|a, b| a < b), "{totals:?}");
    }

    #[test]
    fn a_period_repeats(seed: u32, period in 18.0..200.0, time in 0.0..500.0) {
        let differing = |bed: &Bed, after: f64| {
            let differs = |plant: &&Plant| {
                let [now, then] = [time, time + after].map(|time| bed.stage(plant, time, 1.0));
                now.site != then.site || shown(&now).distance(shown(&then)) > 1e-4
            };
            bed.plants.iter().filter(differs).count()
        };
        let looped = field(seed, period, 1.0);
        prop_assert_eq!([differing(&looped, period), differing(&looped, 1000.0 * period)], [0, 0]);
        prop_assert!(differing(&looped, period / 2.0) > 20 && differing(&field(seed, 0.0, 1.0), period) > 20);
    }
}

#[test]
fn a_short_loop_holds_every_life_with_no_petal_in_the_air() {
    let bed = field(3, 12.0, 1.0);
    let at = |time| bed.plants.iter().map(|plant| bed.stage(plant, time, 1.0)).collect::<Vec<_>>();
    assert!(at(0.0) == at(5.0) && at(0.0).iter().all(|stage| stage.shed == 0.0));
    assert!(at(0.0).iter().any(|stage| (0.1..0.8).contains(&stage.bloom)), "none is in bud");
}

#[test]
fn in_a_long_loop_plants_shed_at_their_own_pace() {
    let seconds_shedding = |period| {
        let bed = field(3, period, 0.0);
        let is_shedding = |stage: &&Stage| stage.shed > 0.0 && stage.shed < 1.0;
        let frames = |plant| stages(&bed, plant, 0.0)[..18 * 60].iter().filter(is_shedding).count();
        bed.plants.iter().map(|plant| frames(plant) as f64 * FRAME).sum::<f64>()
    };
    for period in [18.0, 29.0] {
        assert!((seconds_shedding(period) / seconds_shedding(0.0) - 1.0).abs() < 0.01, "{period}");
    }
}
