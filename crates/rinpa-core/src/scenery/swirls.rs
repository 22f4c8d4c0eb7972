//! The lines on flat water, as Kōrin drew them: bundles of streamlines that follow the flow and wind into eddies.
//!
//! Each is traced until it nears the bank or another line, as in Jobard and Lefer's evenly spaced streamlines.

use std::f32::consts::TAU;

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};

use super::{Scenery, Stream};
use crate::ground::Ground;
use crate::math::noise::Lattice;
use crate::math::random;
use crate::model::GridMesh;
use crate::pond::Shore;
use crate::util::PointGrid;

/// The distance between lines, as a share of the widest water.
const GAP: f32 = 0.024;

/// No more steps than this are traced in all, however much water there is.
const MOST_STEPS: usize = 14_000;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct SwirlVertex {
    /// On the middle of its line.
    pub position: Vec3,
    /// -1 or 1, for each edge.
    pub side: f32,
    /// Square to the line, and as long as the gap between two.
    pub across: Vec2,
    /// How far downstream it is, in gaps.
    pub along: f32,
    /// From 0 at its ends to 1 where the brush presses hardest.
    pub pressure: f32,
}

struct Eddy {
    middle: Vec2,
    radius: f32,
    sense: f32,
}

struct Comb<'a> {
    scenery: &'a Scenery,
    /// Its middle is the scenery's.
    pond: Option<&'a Shore>,
    /// The way that the pond is longest.
    pond_axis: Vec2,
    gap: f32,
    waves: Lattice,
    eddies: Vec<Eddy>,
    taken: PointGrid<()>,
    lines: Vec<Vec<Vec2>>,
    steps: usize,
}

pub(super) fn comb(
    scenery: &Scenery,
    pond: Option<&Shore>,
    land: &Ground,
    random: &mut random::Stream,
) -> GridMesh<SwirlVertex> {
    let widths = scenery.streams.iter().map(|stream| stream.widest);
    let Some(widest) = widths.chain(pond.map(|pond| 1.7 * pond.widest)).reduce(f32::max) else {
        return GridMesh::default();
    };
    let gap = GAP * widest;
    // Squaring doubles each angle, so that both ends of its length agree.
    let doubled: Vec2 = pond.iter().flat_map(|pond| &pond.outline).map(|corner| corner.rotate(*corner)).sum();
    let mut comb = Comb {
        scenery,
        pond,
        pond_axis: Vec2::from_angle(doubled.to_angle() / 2.0),
        gap,
        waves: Lattice::new(DVec2::splat(f64::from(11.0 * gap)), random.bits()),
        eddies: Vec::new(),
        taken: PointGrid::new(0.55 * gap),
        lines: Vec::new(),
        steps: 0,
    };
    let bodies = scenery.streams.len() + usize::from(pond.is_some());
    let starts: Vec<_> = (0..64 * bodies).map(|index| comb.somewhere(index % bodies, random)).collect();
    for &middle in &starts {
        let radius = (0.85 * comb.inside(middle)).min(random.between(4.5, 8.0) * gap);
        let is_apart =
            comb.eddies.iter().all(|other| other.middle.distance(middle) > 2.6 * (radius + other.radius));
        if radius > 2.8 * gap && is_apart {
            comb.eddies.push(Eddy { middle, radius, sense: random.signed(1.0).signum() });
        }
    }
    for index in 0..comb.eddies.len() {
        let (Eddy { middle, radius, .. }, way) = (&comb.eddies[index], random.direction());
        for start in [0.6, -0.6].map(|out| *middle + way * (out * radius)) {
            comb.trace(start, [70, 110]);
        }
    }
    for start in starts {
        let (across, reach) = (comb.flow(start).perp() * gap, random.between(10.0, 28.0));
        for line in 0..4 + random.bits() % 4 {
            let lengths = [(); 2].map(|()| (reach * random.between(0.7, 1.2)) as usize);
            comb.trace(start + across * line as f32, lengths);
        }
    }
    let height_at = |place: Vec2| match pond.filter(|pond| pond.inside(place) > 0.0) {
        Some(pond) => pond.level(),
        None => land.height(scenery.center + place.as_dvec2()) + Stream::lift(widest),
    };
    let mut mesh = GridMesh::default();
    for line in &comb.lines {
        let (last, weight, start) = (line.len() - 1, random.between(0.6, 1.0), random.unit() * 8.0);
        mesh.add_grid([1, last as u32], |at| {
            let index = (at.y * last as f32).round() as usize;
            let (place, way) = (line[index], line[(index + 1).min(last)] - line[index.saturating_sub(1)]);
            SwirlVertex {
                position: place.extend(height_at(place)).xzy(),
                side: at.x,
                across: way.normalize_or(Vec2::X).perp() * gap,
                along: start + 0.8 * index as f32,
                pressure: weight * crate::smoothstep(0.0, 9.0, index.min(last - index) as f32),
            }
        });
    }
    mesh
}

impl Comb<'_> {
    fn inside(&self, place: Vec2) -> f32 {
        self.scenery.in_water(place).max(self.pond.map_or(f32::MIN, |pond| pond.inside(place)))
    }

    /// A place in one of the streams or, past the last of those, in the pond.
    fn somewhere(&self, body: usize, random: &mut random::Stream) -> Vec2 {
        match (self.scenery.streams.get(body), self.pond) {
            (Some(stream), _) => {
                let point = stream.course[random.bits() as usize % stream.course.len()];
                point.xy() + random.in_disc() * (0.8 * point.z)
            }
            (None, pond) => pond.map_or(Vec2::ZERO, |pond| pond.towards(random.unit(), 0.9 * random.unit())),
        }
    }

    /// A unit vector.
    fn flow(&self, place: Vec2) -> Vec2 {
        let mut flow = Vec2::ZERO;
        let reaches =
            self.scenery.streams.iter().flat_map(|stream| stream.reaches(place, |half_width| -half_width));
        for (inside, way, half_width) in reaches.filter(|reach| reach.0 > -reach.2) {
            let nearness = 0.5 + 0.5 * inside / half_width.max(1e-6);
            flow += way * (nearness * nearness * nearness / half_width.max(1e-6));
        }
        if let Some(pond) = self.pond {
            let (inside, along_bank) = (pond.inside(place) / pond.widest, pond.inwards(place).perp());
            let own = (along_bank * along_bank.dot(self.pond_axis))
                .lerp(self.pond_axis, (0.1 + inside).clamp(0.0, 1.0));
            let share = crate::smoothstep(0.0, 0.6, inside) * if own.dot(flow) < 0.0 { -1.0 } else { 1.0 };
            flow += own * (share + 1e-3);
        }
        let mut flow =
            Vec2::from_angle(0.95 * self.waves.sample(place.as_dvec2())).rotate(flow.normalize_or_zero());
        for &(middle, radius) in &self.scenery.rock_feet {
            // As an ideal fluid parts round a post.
            let offset = (place - middle) / radius;
            let squared = offset.length_squared().max(1.0);
            flow += (flow - offset * (2.0 * flow.dot(offset) / squared)) / squared;
        }
        flow = flow.normalize_or_zero();
        for eddy in &self.eddies {
            let (offset, distance) = (place - eddy.middle, place.distance(eddy.middle).max(1e-6));
            // Two arms wind in together, a gap apart.
            let inward = 2.3 * self.gap / (TAU * distance);
            let round = (offset.perp() * eddy.sense - offset * inward).normalize_or_zero();
            flow = flow.lerp(round, crate::smoothstep(1.5 * eddy.radius, 0.55 * eddy.radius, distance));
        }
        flow.normalize_or_zero()
    }

    /// At most so many steps upstream and downstream.
    fn trace(&mut self, start: Vec2, lengths: [usize; 2]) {
        const FEWEST_POINTS: usize = 12;
        if self.steps > MOST_STEPS {
            return;
        }
        let is_free = |place: &Vec2| {
            self.inside(*place) > 0.6 * self.gap
                && self.eddies.iter().all(|eddy| place.distance(eddy.middle) > 0.5 * self.gap)
                && !self.taken.any(place.extend(0.0), |_, ()| true)
        };
        let run = |sense: f32, length: usize| {
            let step = |&(place, last): &(Vec2, Vec2)| {
                let tightest = self.eddies.iter().map(|eddy| 0.3 * place.distance(eddy.middle));
                let stride = sense * tightest.fold(0.8 * self.gap, f32::min);
                let way = self.flow(place + self.flow(place) * (0.5 * stride));
                // Where flows meet it stops, and does not turn on its heel.
                (way != Vec2::ZERO && (last == Vec2::ZERO || way.dot(last) > 0.88))
                    .then_some((place + way * stride, way))
            };
            let points = std::iter::successors(Some((start, Vec2::ZERO)), step).map(|(place, _)| place);
            points.take(length).take_while(is_free).collect::<Vec<_>>()
        };
        let mut line = run(-1.0, lengths[0]);
        line.reverse();
        line.extend(run(1.0, lengths[1]).into_iter().skip(1));
        self.steps += line.len() + 1;
        if line.len() >= FEWEST_POINTS {
            line.iter().for_each(|place| self.taken.insert(place.extend(0.0), ()));
            self.lines.push(line);
        }
    }
}
