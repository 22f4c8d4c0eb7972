//! A steady frame allocates nothing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use glam::DVec2;
use rinpa_core::pond::Kind;
use rinpa_core::pond::floating::Moment;

use super::*;

thread_local!(static ALLOCATIONS: Cell<u32> = const { Cell::new(0) });

struct Counting;

// SAFETY: it hands every call to the system's allocator unchanged.
#[expect(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn the_crowded_pond_is_all_in_view_and_lives_without_allocating() {
    let scene = Scene::from_toml(include_str!("../../../../bench/pond-crowd.toml")).unwrap();
    let world = Arc::new(
        rinpa_core::grow(scene, |_| Ok::<_, ()>(rinpa_core::Asset::Model(Model::default()))).unwrap(),
    );
    let (pond, mut life, picture) = (pond(&world), life(&world), Vec2::new(1920.0, 1080.0));
    assert_eq!((pond.koi.len(), pond.count(Kind::Lotus)), (1000, 10_000));
    let camera = world.camera_at(0.0);
    let seen = picture / 2.0 / camera.focal(picture) * camera.eye.y as f32;
    assert!(pond.shore.outline.iter().all(|corner| corner.abs().cmplt(seen).all()));

    let before = ALLOCATIONS.get();
    for time in (1..200).map(|frame| f64::from(frame) / 60.0) {
        let place = DVec2::from_angle(time * 5.0) * time;
        life.point_at(Some(place));
        assert!(life.drop_treat(place) && life.poke(-place));
        life.advance(time, WIDE, true);
        life.poses().for_each(|pose| _ = black_box(pose));
        let wind = &world.wind.after(DVec2::X * time, time);
        let moment = Moment {
            time,
            looping: world.layers.looping,
            wind,
            growth: 1.0,
            season: None,
            ripples: life.ripples(),
        };
        pond.float(moment, |_, plant| _ = black_box(plant));
    }
    assert_eq!(ALLOCATIONS.get(), before);
    black_box(poses(&life));
    assert!(before > 0 && ALLOCATIONS.get() > before, "allocations are not counted");
}
