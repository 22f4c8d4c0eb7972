//! A plant's shape in the wind: its stem, its head and its shed petals.

use glam::{Vec2, Vec3, Vec3Swizzles};
use proptest::prelude::*;
use rinpa_core::bloom::{FRAMES, find_islands};
use rinpa_core::flowers::{Flowers, Stage, shed_vertex};

use super::{flowers, seeded, world};

const OPEN: Stage = Stage { site: 0, stem: 1.0, bloom: 1.0, shed: 0.0 };

fn field(seed: u32, stagger: f32) -> Flowers {
    flowers(&format!(
        "seed = {seed}\n[flowers]\ncount = 10\nscale = 1\nheight = [0.4, 1]\nspecies = [{{ petals = 3 }}]
        shed = {{ rise = 1, spread = 0.5, stagger = {stagger} }}"
    ))
}

/// How far any stem or petal gets outside its plant's bounds.
fn farthest_out_of_bounds(scene: &str) -> f32 {
    let world = world(scene);
    let (flowers, mut farthest) = (world.layers.flowers.as_ref().unwrap(), 0f32);
    for plant in &flowers.plants {
        let mesh = &flowers.species[plant.species].bloom.levels[3];
        let islands = find_islands(mesh);
        let max_push = world.wind.max_push();
        let (standing, flying) = (flowers.standing_bounds(plant, max_push), flowers.bounds(plant, max_push));
        for time in (0..300).map(|step| f64::from(step) * 1.37) {
            let (stage, wind) = (plant.life.stage(&flowers.calendar, time, 1.0), world.wind.at(time));
            let stem = &plant.sites[stage.site];
            // The strongest gust, from every side in turn.
            let push = Vec2::from_angle(time as f32) * max_push;
            let sway = stem.sway(push, wind.flutter, flowers.settings.sway);
            let head = stem.head(&stage, sway);
            let frame = &mesh.frames[(stage.bloom * stem.opening * (FRAMES - 1) as f32) as usize];
            let petals = frame.iter().zip(&islands).map(|([vertex, _], island)| {
                let points = [*vertex, frame[island.pivot as usize][0]];
                let point =
                    shed_vertex(&flowers.settings.shed, stem, &head, push, stage.shed, island.order, points);
                assert!(point.is_finite());
                if stage.shed == 0.0 { standing } else { flying }.distance_to(point)
            });
            let stalk =
                (0..=8).map(|step| standing.distance_to(stem.curve(stage.stem * step as f32 / 8.0, sway)[0]));
            farthest = petals.chain(stalk).fold(farthest, f32::max);
        }
    }
    farthest
}

fn windy(seed: u32, strength: f32, sway: f32, rise: f32) -> String {
    format!(
        "seed = {seed}\nwind = {{ mode = 'noise', strength = {strength} }}\n[flowers]\ncount = 12\nsway = {sway}\nshed.rise = {rise}
        species = [{{ base = 'rose' }}, {{ base = 'plumeria' }}]"
    )
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn the_root_stays_and_the_head_rides_the_tip_downwind(seed: u32, heading in 0.0..6.3f32, grown in 0.1..1.0f32) {
        let sway = Vec2::from_angle(heading) * 0.3;
        for stem in field(seed, 0.5).plants.iter().flat_map(|plant| plant.sites) {
            let [foot, tip] = [0.0, 1.0].map(|along| stem.curve(along, Vec2::ZERO)[0]);
            prop_assert!(foot.xz() == stem.root.xz() && foot.y <= stem.root.y && foot == stem.curve(0.0, sway)[0]);
            prop_assert!(tip.distance(stem.root + stem.tip) < 1e-5);

            let [calm, head] = [Vec2::ZERO, sway].map(|sway| stem.head(&Stage { stem: grown, ..OPEN }, sway));
            let [behind, ahead] = [grown - 1e-3, grown + 1e-3].map(|along| stem.curve(along, sway)[0]);
            prop_assert!(head.position.distance(behind.midpoint(ahead)) < 1e-4);
            prop_assert!(head.axes.y_axis.normalize().dot((ahead - behind).normalize()) > 0.999);
            prop_assert!((head.position - calm.position).xz().normalize().dot(sway.normalize()) > 0.99);
        }
    }

    #[test]
    fn petals_leave_in_turn_rise_fan_out_and_shrink_to_their_pivots(seed: u32) {
        let (vertex, pivot) = (Vec3::new(0.8, 0.5, 0.1), Vec3::new(0.05, 0.0, 0.0));
        for stagger in [0.0, 0.6] {
            let flowers = field(seed, stagger);
            let (stem, settings) = (&flowers.plants[0].sites[0], &flowers.settings.shed);
            let head = stem.head(&OPEN, Vec2::ZERO);
            let petals = |shed, point| -> [Vec3; 30] {
                std::array::from_fn(|petal| shed_vertex(settings, stem, &head, Vec2::ZERO, shed, petal as f32 / 30.0, [point, pivot]))
            };
            let at_rest = head.position + head.axes * vertex;
            let resting = |shed| petals(shed, vertex).iter().filter(|point| point.distance(at_rest) < 1e-5).count();
            prop_assert_eq!([resting(0.0), resting(0.7)], [30, 0]);
            let (shed, waiting) = if stagger == 0.0 { (0.05, 0..1) } else { (0.3, 5..25) };
prop_assert!(waiting.contains(&resting(shed)));

            let gone = petals(1.0, vertex);
            prop_assert!(gone.iter().zip(petals(1.0, pivot)).all(|(point, pivot)| point.distance(pivot) < 1e-5));
            let flights = gone.map(|point| (point - head.position - head.axes * pivot) / stem.length());
            prop_assert!(flights.iter().all(|flight| flight.y > 0.25 && (flight.xz().length() - 0.5).abs() < 0.01));
            let from_the_middle = |petal: u16| shed_vertex(settings, stem, &head, Vec2::ZERO, 1.0, f32::from(petal) / 30.0, [Vec3::ZERO; 2]) - head.position;
            prop_assert!((0..30).map(from_the_middle).sum::<Vec3>().xz().length() / stem.length() < 0.5 * 30.0 / 2.0, "they all go one way");
            for side in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
                let flown = shed_vertex(settings, stem, &head, Vec2::ZERO, 1.0, 0.5, [0.3 * side; 2]) - head.position;
                prop_assert!(flown.xz().dot((head.axes * side).xz()) > 0.0, "it crosses the head");
            }
        }
    }

    #[test]
    fn bounds_hold_every_vertex(seed: u32, strength in 0.0..1.0f32, sway in 0.0..0.5f32, rise in -1.0..5.0f32) {
        prop_assert_eq!(farthest_out_of_bounds(&windy(seed, strength, sway, rise)), 0.0);
    }
}

#[test]
fn bounds_hold_every_vertex_in_the_strongest_wind() {
    assert_eq!(farthest_out_of_bounds(&windy(1, 2.0, 1.0, 0.0)), 0.0);
}
