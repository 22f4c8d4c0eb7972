//! One key's values through time.

use ordered_float::OrderedFloat;
use serde::Deserialize;
use serde_json::Value;

use crate::Color;
use crate::scene::live::schema_of_key;
use crate::scene::{Ease, Keyframe, Season};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Track {
    pub key: String,
    blend: Blend,
    /// In order of time. A loop's have copies of their ends before and after, a period away.
    keys: Vec<Key>,
    /// Those that are not copies.
    own: std::ops::Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
struct Key {
    /// Its keyframe's index.
    index: usize,
    time: f64,
    ease: Ease,
    value: Value,
    /// What is interpolated. Angles and the like are unwrapped, so that these never jump.
    numbers: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Blend {
    /// Names and switches change at their keyframe.
    Step,
    Linear,
    Whole,
    /// In Oklab.
    Color,
    /// The short way round.
    Angle,
    /// The season and the hour run forwards, round a cycle of this length.
    Forwards(f64),
    /// A period is blended as a rate, since 0 stands for never.
    Reciprocal,
}

impl Blend {
    fn of(key: &str) -> Self {
        let schema = schema_of_key(key);
        let item = schema.get("items").unwrap_or(schema);
        match (item["type"].as_str(), item["anyOf"][0]["maximum"].as_f64()) {
            _ if item["anyOf"][0]["format"] == "color" => Self::Color,
            (_, Some(cycle)) => Self::Forwards(cycle),
            (Some("number"), _) if key.ends_with("_period") => Self::Reciprocal,
            (Some("number"), _) if item["minimum"].as_f64() == Some(-360.0) => Self::Angle,
            (Some("number"), _) => Self::Linear,
            (Some("integer"), _) => Self::Whole,
            _ => Self::Step,
        }
    }

    fn numbers(self, value: &Value) -> Vec<f64> {
        match (self, value) {
            (Self::Step, _) => Vec::new(),
            (_, Value::Array(items)) if self != Self::Color || is_color_list(value) => {
                items.iter().flat_map(|item| self.numbers(item)).collect()
            }
            (Self::Color, _) => {
                Color::deserialize(value).unwrap_or_default().to_oklab().as_dvec3().to_array().into()
            }
            (Self::Forwards(_), Value::String(_)) => match Season::from(value.clone()) {
                Season::At(season) => vec![season.into()],
                Season::Now => vec![0.0],
            },
            (Self::Reciprocal, _) => vec![reciprocal(value.as_f64().unwrap_or_default())],
            _ => vec![value.as_f64().unwrap_or_default()],
        }
    }

    /// The number that stands for `next` and is reached from `last`.
    fn unwrapped(self, last: f64, next: f64) -> f64 {
        match self {
            Self::Angle => next + 360.0 * ((last - next) / 360.0).round(),
            Self::Forwards(cycle) => last + (next - last).rem_euclid(cycle),
            _ => next,
        }
    }
}

fn is_color_list(value: &Value) -> bool {
    value.is_array() && !value[0].is_number()
}

fn reciprocal(number: f64) -> f64 {
    if number == 0.0 { 0.0 } else { number.recip() }
}

impl Track {
    pub fn new(key: &str, keyframes: &[Keyframe], period: Option<f64>) -> Self {
        let (blend, mut keys) = (Blend::of(key), Vec::new());
        for (index, Keyframe { time, ease, keys: own }) in keyframes.iter().enumerate() {
            for (_, value) in own.iter().filter(|(own, _)| own == key) {
                keys.push(Key {
                    index,
                    time: *time,
                    ease: *ease,
                    numbers: blend.numbers(value),
                    value: value.clone(),
                });
            }
        }
        // A third brand colour grows out of the second, or sinks into it.
        let most = keys.iter().map(|key| key.numbers.len()).max().unwrap_or(0);
        for numbers in keys
            .iter_mut()
            .map(|key| &mut key.numbers)
            .filter(|own| blend == Blend::Color && own.len() < most)
        {
            numbers.extend_from_within(numbers.len() - 3..);
        }
        keys.sort_by_cached_key(|key| OrderedFloat(key.time));
        let mut own = 0..keys.len();
        if let (Some(period), Some(first), Some(last)) = (period, keys.first().cloned(), keys.last().cloned())
            && last.time - first.time < period
        {
            keys.insert(0, Key { time: last.time - period, ..last });
            keys.push(Key { time: first.time + period, ..first });
            own = 1..own.end + 1;
        }
        let mut written = keys.first().and_then(|key| key.numbers.first().copied()).unwrap_or_default();
        for index in (1..keys.len()).filter(|_| matches!(blend, Blend::Angle | Blend::Forwards(_))) {
            let (next, last) = (keys[index].numbers[0], keys[index - 1].numbers[0]);
            // From 0 to 4 is a whole year, and from 0 to 24 a whole day.
            let is_whole_turn = blend == Blend::Forwards(next - written);
            let step = if is_whole_turn { next - written } else { blend.unwrapped(written, next) - written };
            (keys[index].numbers[0], written) = (last + step, next);
        }
        Self { key: key.into(), blend, keys, own }
    }

    /// The index of a keyframe that gives it a second value at one time.
    pub fn repeat(&self) -> Option<usize> {
        self.keys[self.own.clone()]
            .array_windows()
            .find(|[a, b]| a.time == b.time)
            .map(|[_, later]| later.index)
    }

    /// The index of a keyframe that would make a loop jump. A `period` of 0 is no loop.
    pub fn break_in_loop(&self, period: f64) -> Option<usize> {
        let (first, last) = (&self.keys[self.own.start], &self.keys[self.own.end - 1]);
        let cycle = match self.blend {
            Blend::Angle => 360.0,
            Blend::Forwards(cycle) => cycle,
            _ => f64::MAX,
        };
        let is_alike =
            |(a, b): (&f64, &f64)| ((a - b) / cycle - ((a - b) / cycle).round()).abs() * cycle < 1e-6;
        let is_closed = match self.blend {
            Blend::Step => first.value == last.value,
            _ => first.numbers.iter().zip(&last.numbers).all(is_alike),
        };
        (period > 0.0 && last.time >= period && !(last.time == period && is_closed)).then_some(last.index)
    }

    /// The key at or before a time, the next, and how much of the change between them has been made.
    fn span(&self, time: f64) -> ([usize; 2], f64) {
        let passed = self.keys.partition_point(|key| key.time <= time);
        let ends @ [from, to] = [passed.saturating_sub(1), passed.min(self.keys.len() - 1)];
        let (from, to) = (&self.keys[from], &self.keys[to]);
        (ends, if to.time > from.time { to.ease.at((time - from.time) / (to.time - from.time)) } else { 0.0 })
    }

    /// The values before and after a time, and the share of the second.
    pub fn between(&self, time: f64) -> ([&Value; 2], f64) {
        let (ends, share) = self.span(time);
        (ends.map(|end| &self.keys[end].value), share)
    }

    #[inline(never)]
    pub fn numbers_at(&self, time: f64) -> Vec<f64> {
        let ([from, to], t) = self.span(time);
        let (start, end) = (&self.keys[from], &self.keys[to]);
        let is_path = self.key.starts_with("camera.") && self.own.len() > 2;
        let lane = |(lane, &a): (usize, &f64)| {
            let chord = end.numbers.get(lane).map_or(0.0, |b| b - a);
            if !is_path || from == to {
                return a + chord * t;
            }
            // A cubic Hermite curve.
            let [leaving, arriving] = [from, to].map(|key| self.slope(key, lane) * (end.time - start.time));
            a + chord * t * t * (3.0 - 2.0 * t) + (leaving * (1.0 - t) - arriving * t) * t * (1.0 - t)
        };
        start.numbers.iter().enumerate().map(lane).collect()
    }

    /// The harmonic mean of the chords on both sides, so that a path never overshoots a key and keeps within its range.
    fn slope(&self, index: usize, lane: usize) -> f64 {
        let chord = |from: usize| {
            let [a, b] = self.keys.get(from..)?.first_chunk()?;
            Some((b.numbers[lane] - a.numbers[lane]) / (b.time - a.time))
        };
        // The copies at a loop's ends have their neighbours at its other end.
        let index = match index {
            _ if index < self.own.start => self.own.end - 1,
            _ if index >= self.own.end => self.own.start,
            _ => index,
        };
        match (index.checked_sub(1).and_then(chord), chord(index)) {
            (Some(before), Some(after)) if before * after > 0.0 => 2.0 * before * after / (before + after),
            (Some(only), None) | (None, Some(only)) => only,
            _ => 0.0,
        }
    }

    pub fn value_at(&self, time: f64) -> Value {
        match self.between(time) {
            ([earlier, _], share) if share == 0.0 || self.blend == Blend::Step => earlier.clone(),
            ([earlier, _], _) => self.value_of(&self.numbers_at(time), earlier),
        }
    }

    /// In the shape of one of its values.
    pub fn value_of(&self, numbers: &[f64], like: &Value) -> Value {
        let color = |lab: &[f64]| {
            Value::from(
                Color::from_oklab(glam::DVec3::from_slice(lab).as_vec3()).linear().to_array().to_vec(),
            )
        };
        match self.blend {
            Blend::Color if is_color_list(like) => numbers.chunks(3).map(color).collect(),
            Blend::Color => color(numbers),
            Blend::Whole => (numbers[0].round() as u32).into(),
            Blend::Forwards(cycle) => numbers[0].rem_euclid(cycle).into(),
            Blend::Reciprocal => reciprocal(numbers[0]).into(),
            _ if like.is_array() => numbers.to_vec().into(),
            _ => numbers[0].into(),
        }
    }
}
