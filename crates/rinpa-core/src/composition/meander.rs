//! Winds a stream about a sketch's line: level reaches, joined by round bends that swell like the turns of a brush.

use std::f32::consts::TAU;

use glam::{DVec2, Vec2};

use super::Layout;
use super::ground::BANK;
use crate::math::random::Stream;
use crate::math::spline;
use crate::scene::{PondSettings, StreamSettings};
use crate::smoothstep;

/// From its source to past the picture's edge, in units.
const WIDTHS: [f32; 7] = [0.04, 0.1, 0.16, 0.23, 0.3, 0.37, 0.44];

const MOST_BENDS: usize = 6;

impl Layout {
    /// It widens to take in a `pond`, and bends round the host.
    pub(super) fn stream(
        &self,
        index: usize,
        pond: Option<&PondSettings>,
        random: &mut Stream,
    ) -> StreamSettings {
        let (mut path, mut widths) = self.meander(index, random);
        if let Some(pond) = pond {
            let middle = DVec2::from(pond.position);
            let radius = pond.outline.iter().map(|&corner| Vec2::from(corner).length()).fold(0.0, f32::max);
            let downstream = |point: DVec2| (point - middle).as_vec2().dot(self.stage.toward) / radius;
            for (point, width) in path.iter_mut().zip(&mut widths) {
                let pooled = smoothstep(-2.4, -0.2, downstream(*point));
                let aside = (*point - middle).as_vec2().project_onto_normalized(self.stage.right);
                *point -= (aside * pooled).as_dvec2();
                *width += (1.85 * radius - *width).max(0.0) * pooled * pooled;
            }
        }
        // It is pushed off the host and eased in turn, so that it has no kink.
        for round in 0..24 {
            let mut is_pushed = vec![false; path.len()];
            for (point, place) in path.iter_mut().enumerate() {
                let (away, distance) = self.stage.off_host(*place);
                let lacking = 0.62 * widths[point] + BANK * self.stage.unit - distance;
                is_pushed[point] = lacking > 0.0;
                *place += (away * lacking.max(0.0)).as_dvec2();
            }
            let is_eased = |&point: &usize| round < 23 && is_pushed[point - 1..point + 2].contains(&true);
            for point in (1..path.len() - 1).filter(is_eased) {
                path[point] = path[point].lerp(path[point - 1].midpoint(path[point + 1]), 0.6);
            }
        }
        StreamSettings { path: path.into_iter().map(Into::into).collect(), widths }
    }

    /// Each bend is wider than the water in it, or the tongue of land there would end in a cusp.
    fn meander(&self, index: usize, random: &mut Stream) -> (Vec<DVec2>, Vec<f32>) {
        let (stage, (line, swing, width)) = (&self.stage, &self.sketch.streams[index]);
        let on_line = |along: f32| stage.ground(spline(line, along));
        let length = (on_line(1.0) - on_line(0.0)).as_vec2().dot(stage.toward).max(0.5 * stage.unit);
        let width_at = |along: f32| spline(&WIDTHS, along).max(0.0) * width * stage.unit;
        let swing = swing * (stage.aspect * 1.9f32.min(stage.aspect)).sqrt() * stage.height;
        let mut side = random.signed(1.0).signum();
        let source = on_line(0.03) - (stage.right * side * swing * random.between(0.5, 1.1)).as_dvec2();
        let (mut path, mut widths, mut along) = (vec![source], vec![0.0], 0.07);
        for _ in 0..MOST_BENDS {
            let slack = random.between(0.045, 0.075) * stage.unit;
            let radius = (0..3).fold(0.0, |radius, _| 0.62 * width_at(along + radius / length) + slack);
            let tongue = radius - 0.44 * width_at(along + radius / length);
            let out =
                (swing * random.between(0.75, 1.3) * (0.85 + 0.6 * along) - 0.85 * radius).max(0.55 * radius);
            let middle = on_line(along + radius / length) + (stage.right * side * out).as_dvec2();
            let bend = [-1.25, -0.75, -0.25, 0.25, 0.75, 1.25].map(|angle| {
                let way = Vec2::from_angle(angle);
                let width = width_at(along + radius * (1.0 + way.y) / length) * (0.8 + 0.4 * way.x);
                // It swells outwards, and leaves the tongue its point.
                let own = way * (tongue * Vec2::new(1.25, 1.0) + 0.5 * width);
                (middle + (stage.right * side * own.x + stage.toward * own.y).as_dvec2(), width)
            });
            let (from, narrow) = (path[path.len() - 1], widths[widths.len() - 1]);
            // Its two banks wave apart from each other, or it would look like a road.
            let phases = [(); 2].map(|()| random.unit() * TAU);
            let long = (from.distance(bend[0].0) as f32 / bend[0].1 / 2.5).min(1.0);
            let reach = [0.17f32, 0.33, 0.5, 0.67, 0.83].map(|share| {
                let width = narrow + (bend[0].1 - narrow) * share.sqrt();
                let most = long * width * share * (1.0 - share);
                let [far, near] = phases.map(|phase| most * libm::sinf(1.3 * TAU * share + phase));
                let sway = stage.toward * (0.5 * (far + near));
                (
                    from.lerp(bend[0].0, share.into()) + sway.as_dvec2(),
                    width + 0.8 * (near - far) - 0.5 * most,
                )
            });
            for (point, width) in reach.into_iter().chain(bend) {
                path.push(point);
                widths.push(width);
            }
            along += radius * random.between(2.15, 2.5) / length;
            side = -side;
            if along > 1.0 {
                break;
            }
        }
        // Its round end must lie outside the picture.
        let end = path[path.len() - 1];
        for step in 1..4 {
            let way = (stage.right * side * 0.5 + stage.toward)
                * (step as f32 * width_at(1.0).max((1.0 - along) * length / 3.0));
            path.push(end + way.as_dvec2());
            widths.push(width_at(1.0));
        }
        (path, widths)
    }
}
