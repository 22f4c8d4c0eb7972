//! A scene's keyframes, ready to give its live keys at any time.
//!
//! What moves at a keyed rate has gone as far as that rate's integral. So a frame is given the mean of each rate since time 0,
//! and multiplies it by the time as it would a steady one. A loop takes the mean over its period, so that it comes round.

use glam::DVec2;
use ordered_float::OrderedFloat;
use serde_json::Value;

use super::track::Track;
use crate::Looping;
use crate::scene::keyframes::pointer;
use crate::scene::{Ease, Keyframe, Scene};

/// The keys that give a rate, by how they end.
const RATES: [&str; 3] = [".velocity", "_period", ".speed"];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Timeline {
    /// The scene's values, less its long lists.
    values: Value,
    tracks: Vec<Track>,
    period: Option<f64>,
    /// From 0, each time at which a rate may change its course.
    times: Vec<f64>,
    /// For each track that is a rate, and last for the wind's velocity: its integral up to each of `times`.
    integrals: Vec<Vec<DVec2>>,
}

impl Timeline {
    /// `values` are the scene's, with every default filled in.
    pub fn new(scene: &Scene, values: &Value) -> Self {
        if scene.keyframes.is_empty() { Self::default() } else { Self::of_keyframes(scene, values) }
    }

    #[inline(never)]
    fn of_keyframes(scene: &Scene, values: &Value) -> Self {
        let (period, mut values) = (Looping::of(scene).period, values.clone());
        for list in ["/keyframes", "/vines/strokes"] {
            values.pointer_mut(list).and_then(Value::as_array_mut).into_iter().for_each(Vec::clear);
        }
        let mut tracks = Vec::<Track>::new();
        for (key, _) in scene.keyframes.iter().flat_map(|keyframe| &keyframe.keys) {
            if tracks.iter().all(|track| track.key != *key) {
                tracks.push(Track::new(key, &scene.keyframes, period));
            }
        }
        let mut times: Vec<_> = scene.keyframes.iter().map(|keyframe| keyframe.time).chain([0.0]).collect();
        times.sort_by_cached_key(|&time| OrderedFloat(time));
        let mut timeline = Self { values, tracks, period, times, integrals: Vec::new() };
        for index in 0..=timeline.tracks.len() {
            let mut sums = vec![DVec2::ZERO];
            let is_rate = timeline.tracks.get(index).is_none_or(is_rate);
            for &[from, to] in timeline.times.array_windows().filter(|_| is_rate) {
                sums.push(sums[sums.len() - 1] + timeline.integral(index, from, to));
            }
            timeline.integrals.push(sums);
        }
        timeline
    }

    /// Gives a key that is not a rate one value for all time.
    pub fn hold(&mut self, key: &str, value: Value) {
        self.values[key] = value.clone();
        if let Some(track) = self.tracks.iter_mut().find(|track| track.key == key) {
            *track = Track::new(key, &[Keyframe::new(0.0, Ease::Linear).with(key, value)], None);
        }
    }

    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    pub fn track(&self, key: &str) -> Option<&Track> {
        self.tracks.iter().find(|track| track.key == key)
    }

    pub fn has_section(&self, section: &str) -> bool {
        self.tracks.iter().any(|track| track.key.split('.').next() == Some(section))
    }

    /// Within the loop, if there is one.
    pub fn wrapped(&self, time: f64) -> f64 {
        self.period.map_or(time, |period| time.rem_euclid(period))
    }

    /// `None` if it is not keyed.
    pub fn number_at(&self, key: &str, time: f64) -> Option<f32> {
        Some(*self.track(key)?.numbers_at(self.wrapped(time)).first()? as f32)
    }

    /// `scene` is the one that it was made from. The result has no keyframes.
    pub fn scene_at(&self, scene: &Scene, time: f64) -> Scene {
        match self.tracks.is_empty() {
            true => Scene { keyframes: Vec::new(), ..scene.clone() },
            false => self.apply(scene, time),
        }
    }

    #[inline(never)]
    fn apply(&self, scene: &Scene, time: f64) -> Scene {
        let mut values = self.values.clone();
        for (index, track) in self.tracks.iter().enumerate() {
            let mut value = track.value_at(self.wrapped(time));
            if is_rate(track) {
                let lanes = if value.is_array() { 2 } else { 1 };
                value = track.value_of(&self.mean(index, time).to_array()[..lanes], &value);
            }
            let (section, name) = track.key.rsplit_once('.').unwrap_or(("", &track.key));
            let section =
                if section.is_empty() { Some(&mut values) } else { values.pointer_mut(&pointer(section)) };
            section.into_iter().for_each(|section| section[name] = value.take());
        }
        // Each keyed value has passed the check that the scene's own did.
        let mut keyed = Scene::from_values(&values).unwrap_or_else(|_| scene.clone());
        if let Some((keyed, own)) = keyed.vines.as_mut().zip(scene.vines.as_ref()) {
            keyed.strokes.clone_from(&own.strokes);
        }
        keyed
    }

    /// The mean velocity of gusts, if their speed or their direction is keyed.
    pub fn wind_course(&self, time: f64) -> Option<DVec2> {
        self.track("wind.speed").or(self.track("wind.direction")).map(|_| self.mean(self.tracks.len(), time))
    }

    #[inline(never)]
    fn mean(&self, index: usize, time: f64) -> DVec2 {
        let time = self.period.unwrap_or(time);
        if time == 0.0 {
            return self.rate(index, time);
        }
        let last = self.times.partition_point(|&own| own <= time).saturating_sub(1);
        (self.integrals[index][last] + self.integral(index, self.times[last], time)) / time
    }

    /// By the midpoint rule, which a step at either end does not upset.
    fn integral(&self, index: usize, from: f64, to: f64) -> DVec2 {
        const STEPS: u32 = 24;
        let step = (to - from) / f64::from(STEPS);
        (0..STEPS).map(|count| self.rate(index, from + (f64::from(count) + 0.5) * step)).sum::<DVec2>() * step
    }

    fn rate(&self, index: usize, time: f64) -> DVec2 {
        if let Some(track) = self.tracks.get(index) {
            let numbers = track.numbers_at(time);
            return DVec2::new(numbers[0], numbers[numbers.len() - 1]);
        }
        let wind = |key: &str, name: &str| {
            let own = || self.values["wind"][name].as_f64().unwrap_or_default();
            self.track(key).map_or_else(own, |track| track.numbers_at(time)[0])
        };
        DVec2::from_angle(wind("wind.direction", "direction").to_radians()) * wind("wind.speed", "speed")
    }
}

fn is_rate(track: &Track) -> bool {
    RATES.iter().any(|end| track.key.ends_with(end))
}
