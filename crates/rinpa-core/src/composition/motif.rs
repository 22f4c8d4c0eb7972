//! The large motif: a tree or a climber whose trunk and boughs follow lines drawn in the picture.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};

use super::Layout;
use super::stage::Stage;
use crate::camera::window::Window;
use crate::ground::Ground;
use crate::math::noise::Lattice;
use crate::math::random::{Purpose, Stream, join};
use crate::math::spline;
use crate::plant::{Guide, PlantFile};
use crate::scene::Place;

/// A plant's own metres in one unit, before its `scale`.
pub(super) const METRES_IN_UNIT: f32 = 3.0;

/// The length of a bough from one elbow to the next, in units.
const STRIDE: f32 = 0.085;

/// Nothing grows further than this beyond the picture's edges, in shares of it.
const BLEED: f32 = 0.3;

pub(crate) struct Motif<'a> {
    stage: &'a Stage,
    pub foot: DVec3,
    /// Metres in the garden for each of the plant's.
    pub scale: f32,
    /// In the plant's own metres from its foot, along the world's axes.
    pub guides: Vec<Guide>,
    /// How far its leaves and flowers reach beyond its twigs, with the wind and the camera's swing, in units.
    fringe: f32,
    place: Place,
    /// Each guide's, in the picture.
    lines: Vec<Vec<Vec2>>,
    /// Gathers its twigs into clumps.
    clumps: Lattice,
}

impl Layout {
    /// The place of the foot of one of a prop's trees.
    pub(super) fn motif_foot(&self, place: Place, number: u32, random: &mut Stream) -> Vec2 {
        if place != Place::Grove {
            return self.sketch.trunk[0];
        }
        // Each knot has one tree, and then further ones that stand behind it.
        let ([x, y, _], rank) = (self.sketch.grove[number as usize % 3], (number / 3) as f32);
        let aside = self.stage.span(Vec2::splat(0.1 + 0.05 * rank)).x
            * if (number / 3).is_multiple_of(2) { -1.0 } else { 1.0 };
        let foot = Vec2::new(x + aside * rank.min(1.0), y - 0.1 * rank.sqrt())
            + random.in_disc() * Vec2::new(0.02, 0.025);
        let (host, gap) = (self.stage.subject, self.stage.span(Vec2::splat(0.09 + 0.04 * rank)).x);
        let is_in_the_way = self.stage.has_host
            && (foot.x - host.middle().x).abs() < host.size().x / 2.0 + gap
            && foot.y > host.min.y + 0.25 * host.size().y;
        if is_in_the_way {
            foot.with_x(if foot.x < host.middle().x { host.min.x - gap } else { host.max.x + gap })
        } else {
            foot
        }
    }

    /// `id` is the prop's index and the tree's number.
    pub(crate) fn motif(
        &self,
        place: Place,
        file: &PlantFile,
        scale: f32,
        [prop, number]: [u32; 2],
        ground: &Ground,
    ) -> Motif<'_> {
        let (stage, random) =
            (&self.stage, &mut Stream::new(self.seed, Purpose::Composition, join(prop, number)));
        let foot = self.motif_foot(place, number, random);
        // On the land and not on a mound, whose crest then hides its foot.
        let point = stage.ground(foot);
        let organs = file.leaves.iter().map(|leaf| leaf.shape.length.most());
        let organ =
            organs.chain(file.flowers.iter().map(|flower| flower.shape.size.most())).fold(0.0, f32::max);
        let mut motif = Motif {
            stage,
            foot: point.extend(ground.land_height(point).into()).xzy(),
            scale: scale * stage.unit / METRES_IN_UNIT,
            guides: Vec::new(),
            fringe: 0.035 + 0.8 * organ * scale / METRES_IN_UNIT,
            place,
            lines: Vec::new(),
            clumps: Lattice::new(DVec2::splat(0.2), random.bits()),
        };
        match place {
            Place::Grove => motif.stand(
                foot,
                self.sketch.grove[number as usize % 3][2] + 0.07 * (number / 3) as f32,
                random,
            ),
            Place::Canopy => motif.trail(&self.sketch.trunk, &self.sketch.boughs, random),
            _ => {
                motif.spread(&self.sketch.trunk, &self.sketch.boughs, random);
                motif.root(ground, random);
                // Before a host or water it would be a bar.
                let is_alone = !stage.has_host && self.scenery.streams.is_empty() && self.pond.is_none();
                if is_alone && self.sketch.trunk[0].x > 0.0 && random.unit() < 0.6 {
                    motif.add_second_trunk(&self.sketch.trunk, random);
                }
            }
        }
        motif
    }
}

impl Motif<'_> {
    /// Whether a twig may reach a point, in the plant's own metres.
    pub fn has_room(&self, point: Vec3) -> bool {
        let point = self.foot + (point * self.scale).as_dvec3();
        let place = self.stage.place(point.xz(), point.y as f32);
        let units = |place: Vec2| place / self.stage.span(Vec2::ONE);
        let luck = self.clumps.sample(units(place).as_dvec2());
        let is_near = match self.place {
            // A curtain, which is longest by the trunk.
            Place::Canopy => {
                place.y < (0.74 - 0.45 * (place.x - 0.3).abs() + 0.3 * luck) * self.stage.span(Vec2::ONE).y
            }
            // A painter sets sprays along the outer part of each bough, with bare ground between them.
            _ => self.guides.iter().zip(&self.lines).filter(|(guide, _)| guide.fork.is_some()).any(
                |(_, line)| {
                    let reach = |step: usize| {
                        (0.125 + 0.09 * luck) * (0.55 + 0.45 * step as f32 / (line.len() - 1) as f32) + 0.012
                    };
                    line.array_windows().enumerate().any(|(step, &[from, to])| {
                        let (offset, way) = (units(place - from), units(to - from));
                        offset.distance(
                            way * (offset.dot(way) / way.length_squared().max(1e-9)).clamp(0.0, 1.0),
                        ) < reach(step + 1)
                    })
                },
            ),
        };
        is_near
            && Window::WHOLE.distance_to(place) < BLEED
            && self.stage.may_hang(place, point.xz(), self.fringe)
    }

    /// One great trunk, with angular boughs and a few that fork from those.
    fn spread(&mut self, trunk: &[Vec2], boughs: &[(f32, f32, Vec<Vec2>)], random: &mut Stream) {
        const GIRTH: f32 = 0.064;
        self.add(None, &self.beside_host(trunk, 1.3 * GIRTH), [GIRTH, 0.3, 0.008], random);
        for (fork, share, line) in boughs {
            let Some(bough) = self.add(Some((0, *fork)), line, [0.7 * GIRTH * share, 0.04, 0.02], random)
            else {
                continue;
            };
            for along in [0.62, 0.24, 0.82, 0.42].into_iter().take(line.len().saturating_sub(1)) {
                let (along, line) = (along + random.signed(0.08), &self.lines[bough]);
                let (start, ahead) = (spline(line, along), spline(line, along + 0.1) - spline(line, along));
                let fall = |x: f32, y: f32| start + self.stage.span(Vec2::new(x * ahead.x.signum(), y));
                let reach =
                    random.between(0.5, 1.15) * if self.stage.has_host { 1.0 } else { 0.75 + 0.7 * along };
                let spray = [
                    fall(0.08 * reach, 0.08 * reach),
                    fall(0.2 * reach, 0.14 * reach),
                    fall(0.25 * reach, 0.27 * reach),
                ];
                self.add(Some((bough, along)), &spray, [0.0062, 0.14, 0.015], random);
            }
        }
    }

    /// A slim second trunk from the same foot, which leans away from the first.
    fn add_second_trunk(&mut self, trunk: &[Vec2], random: &mut Stream) {
        let bow = random.between(0.8, 1.25);
        let line = [0.0, 0.06, 0.17, 0.27, 0.3, 0.26, 0.3, 0.42]
            .into_iter()
            .enumerate()
            .map(|(step, aside)| spline(trunk, step as f32 / 7.0) + self.stage.span(Vec2::X * (aside * bow)));
        self.add(None, &line.collect::<Vec<_>>(), [0.026, 0.08, 0.007], random);
    }

    /// Roots that grip the ground where the trunk leaves it.
    fn root(&mut self, ground: &Ground, random: &mut Stream) {
        let (stage, trunk) = (self.stage, &self.guides[0]);
        let (radius, foot, scale) = (trunk.radius, self.foot, self.scale);
        let ground_at =
            |own: Vec2| (ground.height(foot.xz() + (own * scale).as_dvec2()) - foot.y as f32) / scale;
        let mut rings =
            (0..50).map(|step| step as f32 / 100.0).map(|along| (along, spline(&trunk.points, along)));
        let Some((along, collar)) = rings.find(|(_, point)| point.y > ground_at(point.xz()) + 2.0 * radius)
        else {
            return;
        };
        // Of a trunk outside the picture, only a stray tip would show.
        if spline(&self.lines[0], along).x < 0.0 {
            return;
        }
        for angle in [-1.35, -0.2, 1.2] {
            let (way, reach) = (
                stage.toward.rotate(Vec2::from_angle(angle + random.signed(0.25))),
                random.between(0.7, 1.2),
            );
            let mut point = |[out, up]: [f32; 2]| {
                let own = collar.xz() + (way * out * reach + random.in_disc() * 0.14 * out) * radius;
                own.extend(ground_at(own) + up * radius).xzy()
            };
            let points = [collar]
                .into_iter()
                .chain([[0.45, 1.05], [1.05, 0.3], [1.9, -0.05], [2.8, -0.45]].map(&mut point));
            self.guides.push(Guide {
                fork: Some((0, along)),
                points: points.collect(),
                radius: 0.72 * radius,
                taper: 0.3,
            });
            self.lines.push(Vec::new());
        }
    }

    /// Thin trunks that twist round one another, and stems that trail along the top of the picture.
    fn trail(&mut self, trunk: &[Vec2], boughs: &[(f32, f32, Vec<Vec2>)], random: &mut Stream) {
        const GIRTH: f32 = 0.027;
        let by_edge: Vec<_> = trunk.iter().map(|place| place.with_x(place.x.min(0.55 * place.x))).collect();
        let trunk = self.beside_host(&by_edge, 2.6 * GIRTH);
        for ply in 0..2 {
            let twisted = |step: u32| {
                let turn = libm::sinf(0.9 * step as f32 + 3.1 * ply as f32);
                spline(&trunk, step as f32 / 18.0) + self.stage.span(Vec2::new(1.5, 0.6) * (GIRTH * turn))
            };
            self.add(
                None,
                &(0..=18).map(twisted).collect::<Vec<_>>(),
                [GIRTH * (1.0 - 0.35 * ply as f32), 0.5, 0.0],
                random,
            );
        }
        for (fork, share, line) in boughs {
            // It keeps higher than a tree's bough, to leave room for what hangs.
            let high: Vec<_> = line.iter().map(|place| place.with_y(place.y.min(0.75 * place.y))).collect();
            let Some(bough) =
                self.add(Some((0, fork.max(0.66))), &high, [1.2 * GIRTH * share, 0.15, 0.034], random)
            else {
                continue;
            };
            for index in 0..3 * line.len() {
                let along = (index as f32 + random.unit()) / (3 * line.len()) as f32;
                let (start, way) = (
                    spline(&self.lines[bough], along),
                    Vec2::new(random.signed(0.26), random.between(-0.1, 0.1)),
                );
                let stem =
                    [start + self.stage.span(0.5 * way - Vec2::Y * 0.03), start + self.stage.span(way)];
                self.add(Some((bough, along)), &stem, [0.0025, 0.4, 0.008], random);
            }
        }
    }

    /// A tall, nearly straight trunk up to `top`, with short boughs that droop.
    fn stand(&mut self, foot: Vec2, top: f32, random: &mut Stream) {
        let (lean, height) = (random.signed(0.2), (foot.y - top).max(0.3));
        let up = |step: u32| {
            let along = step as f32 / 5.0;
            let aside = lean * along * height + random.signed(0.014) * f32::from(step > 0);
            foot + self.stage.span(Vec2::X * aside) - Vec2::Y * (height * along)
        };
        let trunk: Vec<_> = (0..=5).map(up).collect();
        self.add(None, &trunk, [0.006 + 0.019 * height, 0.04, 0.007], random);
        let count = (3.0 + 5.0 * height) as u32;
        for index in 0..count {
            let along = 0.98
                - 0.56
                    * libm::powf((index as f32 + random.unit() * f32::from(index > 1)) / count as f32, 1.35);
            let reach = (0.06 + 0.36 * (1.0 - along))
                * random.between(0.5, 1.3)
                * if index % 2 == 0 { 1.0 } else { -1.0 };
            let at = |out: f32, down: f32| {
                spline(&trunk, along) + self.stage.span(Vec2::new(reach * out, reach.abs() * down))
            };
            let droop = random.between(0.2, 0.6) + 1.4 * (1.0 - along);
            let line = [at(0.45, 0.1 * droop), at(0.8, 0.5 * droop), at(1.0, 0.8 * droop)];
            self.add(Some((0, along)), &line, [0.0055, 0.2, 0.02], random);
        }
    }

    /// A trunk's line, drawn in towards the edge wherever it would pass within so many units of the host.
    fn beside_host(&self, trunk: &[Vec2], units: f32) -> Vec<Vec2> {
        let kept = self.stage.subject.padded(self.stage.span(Vec2::splat(units + 0.04)));
        let mut line: Vec<_> = (0..=12).map(|step| spline(trunk, step as f32 / 12.0)).collect();
        let past = |place: &Vec2| {
            if (kept.min.y..kept.max.y).contains(&place.y) { place.x - kept.min.x } else { 0.0 }
        };
        let excess = line.iter().map(past).fold(0.0, f32::max) * f32::from(self.stage.has_host);
        for place in &mut line[1..] {
            place.x -= excess * crate::smoothstep(kept.min.y - 0.3, kept.min.y, place.y);
        }
        line
    }

    /// Adds a guide along a line, which leaves out a bough's start, and returns its index. It has a radius, a taper and a
    /// zigzag, in units. A bough rises over the host, and ends where it can go no further.
    fn add(
        &mut self,
        fork: Option<(usize, f32)>,
        line: &[Vec2],
        [radius, taper, zigzag]: [f32; 3],
        random: &mut Stream,
    ) -> Option<usize> {
        let stage = self.stage;
        let start = fork.map(|(parent, along)| spline(&self.lines[parent], along));
        let line: Vec<_> = start.into_iter().chain(line.iter().copied()).collect();
        let length: f32 =
            line.array_windows().map(|&[from, to]| ((to - from) / stage.span(Vec2::ONE)).length()).sum();
        let steps = (length / STRIDE).ceil().clamp(4.0, 26.0) as u32;
        let host = stage.subject.padded(stage.span(Vec2::splat(radius + self.fringe + 0.02)));
        let mut nearer = fork.map_or(0.0, |(parent, along)| {
            let point = self.foot + (spline(&self.guides[parent].points, along) * self.scale).as_dvec3();
            (point.xz() - self.foot.xz()).as_vec2().dot(stage.toward)
        });
        let (mut places, mut points, drift) = (Vec::new(), Vec::new(), random.signed(0.035));
        for step in 0..=steps {
            let along = step as f32 / steps as f32;
            let ahead = (spline(&line, along + 0.02) - spline(&line, along - 0.02)) / stage.span(Vec2::ONE);
            let swerve = zigzag
                * (length / (3.0 * STRIDE)).min(1.0)
                * random.between(-0.3, 1.3)
                * [1.0, -1.0][step as usize % 2]
                * f32::from(step > 0);
            let mut place = spline(&line, along) + stage.span(ahead.normalize_or_zero().perp() * swerve);
            nearer += stage.unit * (drift + random.signed(0.03)) * f32::from(step > 0);
            let is_bough = fork.is_some() && step > 0;
            if is_bough && stage.has_host {
                let aside = (host.min.x - place.x).max(place.x - host.max.x);
                let raised = (place.y - host.min.y).max(0.0) * crate::smoothstep(0.08, 0.0, aside);
                if raised > 0.16 {
                    break;
                }
                // It keeps its elbows, or it would be a beam.
                place.y -= raised + (2.0 * swerve.max(0.0)).min(raised);
                // It turns away as it nears the host, so that what hangs from it falls behind.
                let behind = stage.behind_host(self.foot.xz()) - nearer / stage.unit;
                let lacking = (self.fringe + 0.12 - behind).clamp(0.0, 2.0 * length / steps as f32);
                nearer -= lacking * stage.unit * f32::from(aside < 0.3 && self.place != Place::Grove);
            }
            let point = stage.upright(place, self.foot.xz(), nearer);
            if is_bough && !stage.may_hang(place, stage.origin + point.xz().as_dvec2(), radius + self.fringe)
            {
                break;
            }
            let point = point - (self.foot - stage.origin.extend(0.0).xzy()).as_vec3();
            places.push(place);
            points.push(if fork.is_none() && step == 0 { point.with_y(0.0) } else { point } / self.scale);
        }
        // One that was cut short is thinner, so that it does not end in a stump.
        let share = (places.len() as f32 / (steps + 1) as f32).sqrt();
        (places.len() > 2).then(|| {
            // A brush goes straight from one elbow to the next.
            if fork.is_some() && self.place != Place::Canopy {
                let straight = points.array_windows().flat_map(|&[from, to]: &[Vec3; 2]| {
                    [0.0, 1.0 / 3.0, 2.0 / 3.0].map(|share| from.lerp(to, share))
                });
                points = straight.chain(points.last().copied()).collect();
            }
            self.guides.push(Guide { fork, points, radius: radius * share * stage.unit / self.scale, taper });
            self.lines.push(places);
            self.guides.len() - 1
        })
    }
}
