//! What keyframes give at each time.

use rinpa_core::World;
use rinpa_core::scene::{Ease, Keyframe, LocalTime, MAX_KEYFRAMES};

use crate::scene::errors::assert_last_lines_refused;
use crate::scene::{grow, read, scene};

/// Each keyframe is an inline table's keys.
fn keyed(rest: &str, keyframes: &[&str]) -> World {
    let list: Vec<_> = keyframes.iter().map(|keys| format!("{{ {keys} }}")).collect();
    grow(scene(&format!("keyframes = [{}]\n{rest}", list.join(", ")), &[])).unwrap()
}

#[track_caller]
fn assert_near<const N: usize>(found: [f32; N], wanted: [f32; N]) {
    assert!(found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 2e-3), "{found:?}, not {wanted:?}");
}

#[test]
fn a_key_holds_before_and_after_and_arrives_by_its_ease() {
    for (ease, quarter) in
        [("linear", 0.25), ("in", 0.0625), ("out", 0.4375), ("in-out", 0.15625), ("step", 0.0)]
    {
        // Their order in the file means nothing, and a keyframe between them leaves this key alone.
        let last = format!("time = 5, ease = '{ease}', growth = 1");
        let world = keyed("growth = 0.5", &[&last, "time = 3, look.mist = 1", "time = 1, growth = 0"]);
        assert_near(
            [-9.0, 1.0, 2.0, 5.0, 99.0].map(|time| world.scene_at(time).growth),
            [0.0, 0.0, quarter, 1.0, 1.0],
        );
    }
}

#[test]
fn angles_turn_the_short_way_and_the_calendar_runs_forwards() {
    let world = keyed(
        "",
        &[
            "sun.azimuth = 350, season = 'winter', hour = 22",
            "time = 4, sun.azimuth = 30, season = 'summer', hour = 2",
        ],
    );
    let at = |time| world.scene_at(time);
    assert_near([1.0, 3.0].map(|time| at(time).sun.azimuth.rem_euclid(360.0)), [0.0, 20.0]);
    assert_near([1.0, 3.0].map(|time| at(time).season().unwrap()), [3.5, 0.5]);
    assert_near([1.0, 3.0].map(|time| at(time).hour().unwrap()), [23.0, 1.0]);
    let year = keyed("", &["season = 0", "time = 8, season = 4"]);
    assert_near([2.0, 7.0].map(|time| year.scene_at(time).season().unwrap()), [1.0, 3.5]);
}

#[test]
fn colours_mix_as_the_eye_sees_them() {
    let world = keyed("", &["look.background = '#000000'", "time = 2, look.background = '#ffffff'"]);
    // Oklab's middle grey. Mixing light would give 188, and mixing sRGB 128.
    assert_eq!(world.scene_at(1.0).look.background.unwrap().to_srgb8(), [99; 3]);
}

#[test]
fn a_camera_passes_through_its_keys_without_a_corner() {
    let stops = ["0, 2, 8", "4, 2, 7", "6, 3, 2"];
    let keys =
        [0, 2, 3].into_iter().zip(stops).map(|(time, at)| format!("time = {time}, camera.position = [{at}]"));
    let keys: Vec<_> = keys.collect();
    let rest = "camera = { position = [0, 2, 8], target = [0, 0, 0], orbit_period = 0 }";
    let world = keyed(rest, &keys.iter().map(String::as_str).collect::<Vec<_>>());
    let eye = |time| world.camera_at(time).eye;
    assert!(eye(2.0).abs_diff_eq([4.0, 2.0, 7.0].into(), 1e-4), "{}", eye(2.0));
    let [arriving, leaving] = [1.999, 2.0].map(|time| (eye(time + 0.001) - eye(time)) / 0.001);
    assert!(arriving.length() > 1.0 && arriving.distance(leaving) < 0.05, "{arriving} {leaving}");
}

#[test]
fn what_moves_at_a_keyed_rate_goes_as_far_as_its_integral() {
    let rest = "camera = { position = [0, 2, 8], target = [0, 0, 0], orbit_period = 0 }\nwind.direction = 0";
    let world = keyed(
        rest,
        &["camera.velocity = [0, 0], wind.speed = 4", "time = 2, camera.velocity = [3, 0], wind.speed = 0"],
    );
    assert_near([1.0, 2.0, 4.0].map(|time| world.camera_at(time).eye.x as f32), [0.75, 3.0, 9.0]);
    let blown = |time: f64| (world.keyed_at(time).wind_course.unwrap() * time).x as f32;
    assert_near([1.0, 2.0, 9.0].map(blown), [3.0, 4.0, 4.0]);
}

#[test]
fn in_a_loop_the_last_key_leads_back_to_the_first() {
    let world = keyed("period = 8", &["time = 1, growth = 0.2", "time = 5, growth = 1"]);
    assert_near([0.0, 7.0, 8.0, 11.0].map(|time| world.scene_at(time).growth), [0.4, 0.6, 0.4, 0.6]);
}

#[test]
fn a_keyframe_that_cannot_be_played_is_refused_at_its_line() {
    assert_last_lines_refused(&[
        ("[[keyframes]]\ntime = 1\nseed = 4", "only live keys"),
        ("[meadow]\n[[keyframes]]\nmeadow.blades = 4", "only live keys"),
        ("[[keyframes]]\ngrowht = 1", "did you mean `growth`?"),
        ("[[keyframes]]\ngrowth = 2", "a number from 0 to 1"),
        ("[[keyframes]]\nease = 'bounce'", "in-out"),
        ("[[keyframes]]\nhour = 'now'", "give it a number"),
        ("[[keyframes]]\nhost.color = '#ffffff'", "needs `host`"),
        ("[[keyframes]]\ntime = 2\ngrowth = 0\n[[keyframes]]\ntime = 2\ngrowth = 1", "keyed twice at 2 s"),
        ("period = 4\n[[keyframes]]\ngrowth = 0\n[[keyframes]]\ntime = 4\ngrowth = 1", "come round"),
    ]);
    let many = |count| {
        (0..count).map(|time| format!("[[keyframes]]\ntime = {time}\ngrowth = 1\n")).collect::<String>()
    };
    assert!(read(&many(MAX_KEYFRAMES), &[]).is_ok());
    assert!(read(&many(MAX_KEYFRAMES + 1), &[]).unwrap_err().to_string().contains("1000"));
}

#[test]
fn keyframes_made_in_code_are_those_of_a_file_and_survive_saving() {
    let mut made = scene("", &[]);
    made.keyframes.push(Keyframe::new(4.0, Ease::InOut).with("growth", 0.5).with("camera.fill", 0.75));
    assert_eq!(
        made,
        scene("[[keyframes]]\ntime = 4\nease = 'in-out'\ncamera.fill = 0.75\ngrowth = 0.5", &[])
    );
    assert_eq!(made.with(&["growth=1"]).unwrap(), made);
}

#[test]
fn words_stand_clear_of_the_ground_by_day_and_by_night() {
    for hour in [6, 12, 18, 23] {
        let palette = grow(scene("look.palette = 'gold'", &[&format!("hour={hour}")])).unwrap().palette();
        let (words, ground) = (palette.words.lightness(), palette.background.lightness());
        assert!((words - ground).abs() > 0.3, "{words} on {ground} at {hour}");
    }
}

#[test]
fn now_follows_the_clock_and_the_hemisphere() {
    let at = |hemisphere: &str, day| {
        let mut scene = scene("season = 'now'\nhour = 'now'", &[&format!("hemisphere={hemisphere}")]);
        assert!(scene.follows_clock());
        scene.set_clock(LocalTime { day, hour: 18.5 });
        (scene.season().unwrap().round() % 4.0, scene.hour().unwrap())
    };
    // The middles of January, April, July and October.
    assert_eq!([15, 105, 196, 288].map(|day| at("north", day).0), [3.0, 0.0, 1.0, 2.0]);
    assert_eq!(at("south", 15), (1.0, 18.5));
    assert_eq!((scene("", &[]).season(), scene("", &[]).hour()), (None, None));
}

#[test]
fn a_third_brand_colour_grows_out_of_the_second() {
    let (two, three) = ("look.colors = ['#000', '#f00']", "look.colors = ['#000', '#f00', '#00f']");
    let world = keyed("", &[two, &format!("time = 2, {three}"), &format!("time = 4, {two}")]);
    let third = |time: f64| world.scene_at(time).look.colors.unwrap()[2].linear().to_array();
    assert_near(third(1e-4), [1.0, 0.0, 0.0]);
    assert_near(third(2.0), [0.0, 0.0, 1.0]);
    assert_near(third(1.0), third(3.0));
    assert!(third(1.0)[0] > 0.1 && third(1.0)[2] > 0.1);
}
