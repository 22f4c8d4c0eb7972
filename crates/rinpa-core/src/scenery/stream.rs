//! A stream: a ribbon of changing width along a spline, lying on the land.

use std::f32::consts::PI;

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};

use crate::Bounds;
use crate::ground::Ground;
use crate::math::random;
use crate::math::spline;
use crate::model::GridMesh;
use crate::scene::StreamSettings;

/// So many straight pieces are passed over together when they are too far from a place to matter.
const RUN: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Stream {
    /// Points down its middle, each as its place and half its width.
    pub(super) course: Vec<Vec3>,
    pub widest: f32,
    /// Round `course`, with the widths.
    bounds: Bounds,
    /// For each [`RUN`] of `course`: the middle and radius of a circle round its points, and its greatest half width.
    runs: Vec<(Vec2, f32, f32)>,
    pub mesh: GridMesh<Vec3>,
}

impl Stream {
    pub(super) fn new(
        settings: &StreamSettings,
        center: DVec2,
        land: &Ground,
        random: &mut random::Stream,
    ) -> Self {
        let path: Vec<_> =
            settings.path.iter().map(|&point| (DVec2::from(point) - center).as_vec2()).collect();
        let widest = settings.widths.iter().copied().fold(0.0, f32::max);
        let phase = random.unit() * 40.0;
        let at = |along: f32| {
            let swell =
                1.0 + 0.05 * libm::sinf(31.0 * along + phase) + 0.015 * libm::sinf(97.0 * along - phase);
            let half = spline(&settings.widths, along).max(0.0) / 2.0;
            // Its middle wanders too, so that one bank is no mirror of the other.
            let wander =
                Vec2::new(libm::sinf(47.0 * along + 2.0 * phase), libm::sinf(59.0 * along + 3.0 * phase));
            (spline(&path, along) + wander * (0.04 * half)).extend(half * swell)
        };
        let steps = (3 * path.len() as u32).clamp(48, 128);
        let course: Vec<_> = (0..=steps).map(|step| at(step as f32 / steps as f32)).collect();

        let (mut mesh, lift) = (GridMesh::default(), Self::lift(widest));
        let on_land = |place: Vec2| place.extend(land.height(center + place.as_dvec2()) + lift).xzy();
        // A bank is where the discs along it touch their envelope. Inside a tight bend it folds over, unseen in one flat colour.
        let ahead = |along: f32| at(along + 0.002) - at(along - 0.002);
        mesh.add_grid([4, 5 * steps], |grid| {
            let (here, ahead) = (at(grid.y), ahead(grid.y));
            let widening = (ahead.z / ahead.xy().length().max(1e-9)).clamp(-0.9, 0.9);
            let bank = Vec2::new(-widening * grid.x.abs(), grid.x * (1.0 - widening * widening).sqrt());
            on_land(here.xy() + ahead.xy().normalize_or(Vec2::X).rotate(bank) * here.z)
        });
        for end in [course[0], course[steps as usize]] {
            mesh.add_grid([48, 1], |grid| {
                on_land(end.xy() + Vec2::from_angle(grid.x * PI) * (grid.y * end.z))
            });
        }
        let bounds = course.iter().copied().collect::<Bounds>().padded(Vec3::splat(0.6 * widest));
        let enclose = |first: usize| {
            let run: Bounds = run_from(&course, first).iter().copied().collect();
            (run.center().xy(), run.max.xy().distance(run.center().xy()) + 1e-3, run.max.z)
        };
        let runs = (0..steps as usize).step_by(RUN).map(enclose).collect();
        Self { course, widest, bounds, runs, mesh }
    }

    /// How far above the land water lies, which is a little less than a pond's does.
    pub(super) fn lift(widest: f32) -> f32 {
        (0.002 * widest).min(0.008)
    }

    /// How far a place is inside it; below 0 on land, where it is only exact near by.
    pub(super) fn inside(&self, place: Vec2) -> f32 {
        let beyond = self.bounds.distance_to(place.extend(0.0));
        if beyond > 2.0 * self.widest {
            return -beyond;
        }
        let starts = self.course.iter().step_by(RUN);
        let least = starts.map(|start| start.z - place.distance(start.xy())).fold(f32::MIN, f32::max);
        self.reaches(place, move |_| least).map(|reach| reach.0).fold(least, f32::max)
    }

    /// For each straight piece of it: how far a place is inside that, the way that it flows, and half its width.
    /// It may leave out a piece that the place is less far inside than `least` gives for its half width.
    pub(super) fn reaches(
        &self,
        place: Vec2,
        least: impl Fn(f32) -> f32,
    ) -> impl Iterator<Item = (f32, Vec2, f32)> {
        let near = self.runs.iter().enumerate().filter(move |&(_, &(middle, radius, half_width))| {
            half_width + radius - place.distance(middle) >= least(half_width)
        });
        near.flat_map(|(run, _)| run_from(&self.course, run * RUN).array_windows()).map(move |&[from, to]| {
            let way = (to - from).xy();
            let nearest = from
                .lerp(to, ((place - from.xy()).dot(way) / way.length_squared().max(1e-12)).clamp(0.0, 1.0));
            (nearest.z - place.distance(nearest.xy()), way, nearest.z)
        })
    }
}

fn run_from(course: &[Vec3], first: usize) -> &[Vec3] {
    &course[first..course.len().min(first + RUN + 1)]
}
