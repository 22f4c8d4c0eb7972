//! Grass and flowers that have been pushed aside: a spring for each small square of ground that is not at rest.

use std::collections::HashMap;

use glam::{DVec2, IVec2, Vec2, Vec3};

use crate::smoothstep;

/// Something that parts the grass and the flowers round it, such as a foot or a ball.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pusher {
    /// Its place on the ground, as (x, z).
    pub position: DVec2,
    /// From 0.1 to 8 m.
    pub radius: f32,
    /// From 0, which touches nothing, to 1, which lays plants flat.
    pub strength: f32,
}

impl Pusher {
    /// At full strength.
    pub fn new(position: impl Into<DVec2>, radius: f32) -> Self {
        Self { position: position.into(), radius, strength: 1.0 }
    }

    const ABSENT: Self = Self { position: DVec2::ZERO, radius: 1.0, strength: 0.0 };

    fn is_felt(&self) -> bool {
        self.strength > 0.0 && self.radius > 0.0 && self.position.abs().cmplt(DVec2::splat(1e8)).all()
    }
}

/// Each is a lean along x and z, and how far it is pressed down.
#[derive(Clone, Copy, Debug, Default)]
struct Spring {
    bend: Vec3,
    speed: Vec3,
}

#[derive(Clone, Debug)]
pub struct Parting {
    springs: HashMap<IVec2, Spring>,
    /// The pointer's, and then the program's.
    pushers: Vec<Pusher>,
    /// As they were at `step`.
    earlier: Vec<Pusher>,
    step: Option<i64>,
}

impl Default for Parting {
    fn default() -> Self {
        Self { springs: HashMap::new(), pushers: vec![Pusher::ABSENT], earlier: Vec::new(), step: None }
    }
}

const STEP: f32 = 1.0 / 60.0;

impl Parting {
    /// The side of a square, in metres.
    pub const CELL: f32 = 0.125;
    /// Squares along the side of the part that is drawn.
    pub const SIDE: usize = 256;
    /// How far a blade's tip is pushed at the most, as a share of its height. As in `blade.wesl`.
    pub const LEAN: f32 = 1.3;

    pub fn set_pointer(&mut self, pointer: Option<Pusher>) {
        self.pushers[0] = pointer.unwrap_or(Pusher::ABSENT);
    }

    pub fn set_pushers(&mut self, pushers: &[Pusher]) {
        self.pushers.truncate(1);
        self.pushers.extend_from_slice(pushers);
    }

    pub fn is_at_rest(&self) -> bool {
        self.springs.is_empty()
    }

    /// Runs to a time. A frame that does not follow on from the last finds the pushers long in their places.
    pub fn advance(&mut self, time: f64, is_live: bool) {
        const LONGEST_RUN: i64 = 60;
        let last = (time / f64::from(STEP)).round().clamp(-1e18, 1e18) as i64;
        let steps = match self.step.replace(last).map(|step| last.saturating_sub(step)) {
            Some(0) if is_live || self.pushers == self.earlier => return,
            Some(steps @ 1..) if is_live || steps <= LONGEST_RUN => steps.min(LONGEST_RUN),
            _ => {
                self.springs.clear();
                self.earlier.clear();
                LONGEST_RUN / 4
            }
        };
        for step in 1..=steps {
            self.spring_back();
            for index in 0..self.pushers.len() {
                let to = self.pushers[index];
                // One that has leapt has not swept the grass between.
                let is_near = |from: &&Pusher| from.is_felt() && from.position.distance(to.position) < 4.0;
                let from = self.earlier.get(index).filter(is_near).unwrap_or(&to).position;
                let stride = (to.position - from) / steps as f64;
                if to.is_felt() {
                    self.press(Pusher { position: from + stride * step as f64, ..to }, stride.as_vec2());
                }
            }
        }
        self.earlier.clone_from(&self.pushers);
    }

    fn spring_back(&mut self) {
        /// In radians a second.
        const PITCH: f32 = 4.6;
        const DAMPING: f32 = 0.36;
        self.springs.retain(|_, Spring { bend, speed }| {
            *speed -= (PITCH * *bend + 2.0 * DAMPING * *speed) * (PITCH * STEP);
            *bend += *speed * STEP;
            bend.length() + speed.length() / PITCH > 0.008
        });
    }

    /// `stride` is how far it has come in this step.
    fn press(&mut self, pusher: Pusher, stride: Vec2) {
        let (radius, strength) = (pusher.radius.clamp(0.1, 8.0), pusher.strength.min(1.0));
        let reach = 1.6 * radius + Self::CELL;
        let swept = stride.clamp_length_max(8.0 * radius);
        let cell_at =
            |offset: f32| ((pusher.position + f64::from(offset)) / f64::from(Self::CELL)).as_ivec2();
        let [least, most] = [-1.0, 1.0].map(|side| cell_at(side * (reach + swept.length())));
        // What it runs over is laid the way that it goes.
        let onward = (stride * (0.4 / STEP)).clamp_length_max(0.9);
        for cell in (least.y..=most.y).flat_map(|z| (least.x..=most.x).map(move |x| IVec2::new(x, z))) {
            let offset = (cell.as_dvec2() * f64::from(Self::CELL) - pusher.position).as_vec2();
            let away =
                offset - swept * (offset.dot(swept) / swept.length_squared().max(1e-9)).clamp(-1.0, 0.0);
            let amount = strength * smoothstep(reach, 0.6 * radius, away.length());
            if amount < 0.01 {
                continue;
            }
            let way = (away / radius + onward).normalize_or(Vec2::X).extend(smoothstep(
                1.2,
                0.4,
                away.length() / radius,
            ));
            let spring = self.springs.entry(cell).or_default();
            let short = amount - spring.bend.dot(way) / way.length_squared();
            if short > 0.0 {
                let bend = spring.bend + way * (0.4 * short);
                *spring = Spring {
                    bend: bend.truncate().clamp_length_max(1.0).extend(bend.z.min(1.0)),
                    speed: Vec3::ZERO,
                };
            }
        }
    }

    /// Fills rows of signed bytes for the ground round `focus`, with a border at rest. Returns their corner.
    pub fn bake(&self, focus: DVec2, texels: &mut [[i8; 4]]) -> DVec2 {
        let first = (focus / f64::from(Self::CELL)).as_ivec2() - Self::SIDE as i32 / 2;
        texels.fill([0; 4]);
        for (cell, spring) in &self.springs {
            let at = cell.wrapping_sub(first);
            if at.min_element() > 0 && at.max_element() < Self::SIDE as i32 - 1 {
                let bytes = (spring.bend * 127.0).round().extend(0.0).to_array().map(|part| part as i8);
                texels[at.y as usize * Self::SIDE + at.x as usize] = bytes;
            }
        }
        (first.as_dvec2() - 0.5) * f64::from(Self::CELL)
    }
}
