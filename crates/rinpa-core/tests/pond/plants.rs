//! Pads and lotuses.

use rinpa_core::pond::floating::{Afloat, Moment};
use rinpa_core::pond::ripples::Ripple;
use rinpa_core::pond::{Floater, Kind};

use super::*;

fn afloat(world: &World, time: f64, growth: f32, ripples: &[Ripple]) -> Vec<(Floater, Afloat)> {
    let (wind, mut all) = (&world.wind.after(world.wind.velocity() * time, time), Vec::new());
    let moment = Moment { time, looping: world.layers.looping, wind, growth, season: None, ripples };
    pond(world).float(moment, |floater, plant| all.push((*floater, plant)));
    all
}

#[test]
fn plants_keep_apart_and_afloat_through_gales_and_pokes() {
    for seed in 1..6 {
        let world = world(&[&format!("seed={seed}"), "wind.strength=1.5", "pond.pads=120", "pond.rafts=8"]);
        assert!(pond(&world).count(Kind::Pad) > 80 && pond(&world).count(Kind::Lotus) > 2);
        for time in (0..60).map(|step| f64::from(step) * 1.7) {
            let poke = |raft: &rinpa_core::pond::Raft| Ripple {
                place: raft.middle,
                born: time - 0.5,
                strength: 1.0,
            };
            let all = afloat(&world, time, 1.0, &pond(&world).rafts.iter().map(poke).collect::<Vec<_>>());
            for (index, (floater, plant)) in all.iter().enumerate() {
                assert!(pond(&world).shore.inside(plant.place) > floater.radius);
                let is_clear = |(other, there): &(Floater, Afloat)| {
                    plant.place.distance(there.place) > floater.touches_at(other) - 1e-4
                };
                assert!(all[..index].iter().all(is_clear), "seed {seed} at {time}");
            }
        }
    }
}

#[test]
fn the_preset_finds_room_for_all_its_plants_away_from_the_middle() {
    for seed in 1..20 {
        let world = world(&[&format!("seed={seed}")]);
        let (pond, settings) = (pond(&world), &pond(&world).settings);
        assert_eq!(
            [Kind::Pad, Kind::Lotus].map(|kind| pond.count(kind) as u32),
            [settings.pads, settings.lotuses]
        );
        assert!(pond.floaters().all(|floater| floater.home.length() > 0.3), "seed {seed}");
    }
}

#[test]
fn rafts_drift_downwind_as_gusts_come_and_go() {
    for direction in [0.0_f32, 90.0, 200.0] {
        let world = world(&[&format!("wind.direction={direction}")]);
        let downwind = world.wind.velocity().normalize().as_vec2();
        let drift = |second: u32| {
            let raft = &afloat(&world, second.into(), 1.0, &[])[..pond(&world).rafts[0].floaters.len()];
            raft.iter().map(|(floater, plant)| plant.place - floater.home).sum::<Vec2>() / raft.len() as f32
        };
        let drifts: Vec<_> = (0..60).map(drift).collect();
        assert!(drifts.iter().all(|drift| drift.normalize().dot(downwind) > 0.9));
        assert!(drifts.iter().any(|drift| drift.distance(drifts[0]) > 0.012));
    }
}

#[test]
fn a_poke_rocks_the_plants_near_it_and_then_dies_away() {
    let world = world(&[]);
    let place = afloat(&world, 0.0, 1.0, &[])[0].1.place + 0.02;
    let rocked = |time: f64| {
        let poked = afloat(&world, time, 1.0, &[Ripple { place, born: 0.0, strength: 1.0 }]);
        let pairs = poked.into_iter().zip(afloat(&world, time, 1.0, &[]));
        pairs
            .filter(|(poked, calm)| poked.1.tilt.distance(calm.1.tilt) > 0.01)
            .map(|pair| pair.0.1.place)
            .collect::<Vec<_>>()
    };
    assert_eq!(rocked(0.03).len(), 1);
    assert!(rocked(0.9).len() > 2 && rocked(0.9).iter().all(|plant| plant.distance(place) < 0.65));
    assert!(rocked(2.7).is_empty());
}

#[test]
fn plants_come_with_growth() {
    let world = world(&[]);
    let grown =
        |growth| afloat(&world, 0.0, growth, &[]).iter().filter(|(_, plant)| plant.radius > 0.0).count();
    assert!(
        grown(0.0) == 0 && (15..40).contains(&grown(0.5)) && grown(1.0) == pond(&world).floaters().count()
    );
    assert!(pond(&world).koi.iter().all(|koi| (koi.grown(0.0), koi.grown(1.0)) == (0.0, 1.0)));
}
