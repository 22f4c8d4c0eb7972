//! The local clock, for scenes whose season or hour is `"now"`.

use rinpa_core::scene::LocalTime;

/// What the clock says in the machine's time zone.
#[cfg(not(target_family = "wasm"))]
pub fn local_time() -> LocalTime {
    let now = jiff::Zoned::now();
    let seconds = now.time().duration_since(jiff::civil::Time::midnight()).as_secs_f32();
    LocalTime { day: now.day_of_year() as u32, hour: seconds / 3600.0 }
}

/// What the clock says in the visitor's time zone.
#[cfg(target_family = "wasm")]
pub fn local_time() -> LocalTime {
    let now = js_sys::Date::new_0();
    let days = (now.get_time() / 60_000.0 - now.get_timezone_offset()) / 1440.0;
    LocalTime { day: days.rem_euclid(365.2425) as u32 + 1, hour: (24.0 * days.fract()) as f32 }
}
