//! Lays a sketch's pond, mounds and rocks on the ground, clear of the host.

use std::f32::consts::TAU;

use glam::{DVec2, Vec2};

use super::Layout;
use crate::camera::window::Window;
use crate::math::random::Stream;
use crate::math::spline;
use crate::pond::Shore;
use crate::scene::{MoundSettings, PondSettings, RockSettings};
use crate::smoothstep;

/// The bank that is left between the host and any water, in units.
pub(super) const BANK: f32 = 0.06;

impl Layout {
    /// The middle of a patch of the picture, and its radii across and towards the camera.
    fn patch(&self, [x, y, across, down]: [f32; 4]) -> (DVec2, Vec2) {
        let at = |x: f32, y: f32| self.stage.ground(Vec2::new(x, y));
        let sides =
            [at(x - across, y).distance(at(x + across, y)), at(x, y - down).distance(at(x, y + down))];
        (at(x, y), DVec2::from(sides).as_vec2() / 2.0)
    }

    /// The step across the picture that takes water out from under the first mound, where koi would swim out of sight.
    /// The mound is taken to `reach` so many of its radii.
    fn off_mound(&self, point: DVec2, reach: f32) -> Vec2 {
        let (stage, Some(mound)) = (&self.stage, self.scenery.mounds.first()) else { return Vec2::ZERO };
        let (own, side) = (stage.on_mound(mound, point), self.landward());
        let under = side * own.x + reach * (1.0 - own.y * own.y);
        -stage.right * side * under.max(0.0) * smoothstep(1.15, 0.9, own.y.abs()) * mound.radius[0]
    }

    /// The sign of the way across the picture from the pool to the host.
    fn landward(&self) -> f32 {
        (self.stage.subject.middle().x - self.sketch.pool[0]).signum()
    }

    pub(super) fn pool(&self, settings: &PondSettings, random: &mut Stream) -> PondSettings {
        const CORNERS: u32 = 14;
        let (stage, (mut middle, mut radii)) = (&self.stage, self.patch(self.sketch.pool));
        radii.x = radii.x.min(1.8 * radii.y);
        if settings.size != PondSettings::default().size {
            radii = Vec2::from(settings.size) / 2.0;
        }
        // However small the host, koi need room to turn.
        let least = if settings.koi > 0 { 1.5 * settings.koi_length[1] } else { 0.25 };
        let (radii, phase) = (radii.max(Vec2::splat(least)), random.unit() * TAU);
        let corner = |index: u32| {
            let angle = index as f32 / CORNERS as f32 * TAU;
            let own = Vec2::from_angle(angle)
                * radii
                * (1.0 + 0.16 * settings.irregularity * libm::sinf(3.0 * angle + phase));
            stage.right * own.x + stage.toward * own.y
        };
        let outline: Vec<_> = (0..CORNERS).map(corner).collect();
        // Its rim may slip under the mound's foot, since koi keep off the bank.
        let steps = outline.iter().map(|corner| self.off_mound(middle + 0.75 * corner.as_dvec2(), 1.15));
        middle += steps.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default().as_dvec2();
        for _ in 0..12 {
            let distances = outline.iter().map(|corner| stage.off_host(middle + corner.as_dvec2()).1);
            let lacking =
                BANK * stage.unit - distances.fold(stage.off_host(middle).1 - radii.min_element(), f32::min);
            middle += (stage.off_host(middle).0 * lacking.max(0.0)).as_dvec2();
        }
        PondSettings {
            position: middle.into(),
            outline: outline.into_iter().map(Into::into).collect(),
            ..settings.clone()
        }
    }

    /// With no stream to lie in, a pond runs out of the picture, and only one winding shore shows.
    pub(super) fn lake(&self, settings: &PondSettings, random: &mut Stream) -> PondSettings {
        /// Towards the host and down, from the sketch's pool, in its radii.
        #[rustfmt::skip]
        const SHORE: [[f32; 2]; 22] = [
            [1.0, 3.0], [1.8, 1.7], [1.6, 1.02], [1.05, 0.72], [0.55, 0.6], [0.5, 0.36], [0.9, 0.06], [0.96, -0.42], [0.62, -0.72],
            [0.1, -0.68], [-0.4, -0.86], [-0.85, -0.84], [-1.05, -1.0], [-0.72, -1.24], [-0.7, -1.62], [-1.08, -1.86], [-1.6, -1.8],
            [-2.1, -2.1], [-2.7, -2.38], [-3.8, -2.3], [-4.6, 0.0], [-3.6, 3.0],
        ];
        let (stage, [x, y, across, down]) = (&self.stage, self.sketch.pool);
        let (middle, side) = (stage.ground(Vec2::new(x, y)), self.landward());
        let shore = SHORE.map(|own| Vec2::from(own) + random.in_disc() * Vec2::new(0.12, 0.07));
        let corner = |own: Vec2| {
            let out = if stage.has_host { own.x } else { own.x + 0.3 * (own.x + 2.5).max(0.0) };
            let mut point = stage.ground(Vec2::new(x + side * out * across, y + own.y * down));
            point += self.off_mound(point, 0.95).as_dvec2();
            let (away, distance) = stage.off_host(point);
            ((point - middle).as_vec2() + away * (1.5 * BANK * stage.unit - distance).max(0.0)).into()
        };
        let outline = (0..64).map(|step| corner(spline(&shore, step as f32 / 63.0))).collect();
        PondSettings { position: middle.into(), outline, ..settings.clone() }
    }

    /// The radii of a mound with this middle whose crest passes behind all the host's feet.
    fn under_host(&self, middle: Vec2, across: f32) -> [f32; 2] {
        let (stage, host) = (&self.stage, self.stage.subject);
        if !stage.has_host {
            return [across, (middle.y - host.max.y + 0.05).clamp(0.14, 0.24)];
        }
        // Words stand above it, or its crest would run through them.
        if stage.is_sign {
            return [across, (middle.y - host.max.y - 0.05).max(0.06)];
        }
        let furthest = (host.middle().x - middle.x).abs() + 0.45 * host.size().x;
        let across = across.max(1.45 * furthest);
        let needed =
            |foot: &Vec2| (middle.y - foot.y + 0.025) / (1.0 - 1.05 * ((foot.x - middle.x) / across).powi(2));
        [across, stage.feet.iter().map(needed).fold((middle.y - host.max.y + 0.04).max(0.06), f32::max)]
    }

    /// A mound's patch, slid until its crest is out of the clear area: down, or away along the host if it lies under that.
    fn out_of_clear(&self, is_under_host: bool, [x, y, across, down]: [f32; 4], height: f32) -> [f32; 4] {
        let stage = &self.stage;
        let away = stage.clear.map_or(0.0, |clear| (stage.subject.middle().x - clear.middle().x).signum());
        let slid = |step: u32| {
            let by = 0.03 * step as f32;
            if !is_under_host {
                return [x, y + by, across, down];
            }
            let middle = Vec2::new(x + away * by.min(0.3), y + 0.3 * by);
            let [across, down] = self.under_host(middle, across - by);
            [middle.x, middle.y, across, down]
        };
        let is_clear = |&[x, y, across, down]: &[f32; 4]| {
            let crest = |out: f32| {
                let place = Vec2::new(x + out * across, y - (down + 0.3 * height) * (1.0 - out * out));
                Window { min: place - Vec2::new(0.1 * across, 0.02), max: Vec2::new(place.x, y) }
            };
            (-9..=10).all(|step| stage.spares_clear(crest(0.1 * step as f32)))
        };
        (0..20).map(slid).find(is_clear).unwrap_or_else(|| slid(0))
    }

    /// The first reaches behind the host. One that would bury the scene's own pond is left out, and one before the host is kept low.
    pub(super) fn mounds(&self, count: usize, shore: Option<&Shore>) -> Vec<MoundSettings> {
        let stage = &self.stage;
        let mound = |(index, &[x, y, across, down, height]): (usize, &[f32; 5])| {
            // Under a host that covers much ground it is lower and more nearly centred, or it would tower behind it.
            let breadth = smoothstep(0.08, 0.22, stage.footing())
                * f32::from(index == 0 && stage.has_host && !stage.is_sign);
            let (x, height) =
                (x + 0.55 * breadth * (stage.subject.middle().x - x), height * (1.0 - 0.6 * breadth));
            let [x, y, across, down] = self.out_of_clear(index == 0, [x, y, across, down], height);
            let (middle, radii) = self.patch([x, y, across, down]);
            let is_level_with_host =
                (x - stage.subject.middle().x).abs() < 0.4 * across + 0.5 * stage.subject.size().x;
            let is_before_host = stage.has_host && y > stage.subject.max.y && is_level_with_host;
            let highest = if is_before_host {
                (y - stage.subject.max.y).max(0.08) * stage.height * if stage.is_sign { 0.4 } else { 1.0 }
            } else {
                f32::MAX
            };
            let is_dry =
                shore.is_none_or(|shore| shore.inside(shore.local(middle)) < -0.8 * radii.max_element());
            is_dry.then(|| MoundSettings {
                position: middle.into(),
                radius: radii.into(),
                // A narrow one is lower, or it would be a peak.
                height: 0.9 * (height * stage.unit).min(highest).min(0.42 * radii.x),
                angle: stage.across(),
            })
        };
        self.sketch.mounds.iter().enumerate().take(count).filter_map(mound).collect()
    }

    /// The largest stands by the host, or in its place. The rest keep to the banks, if there are any.
    pub(super) fn rocks(
        &self,
        count: usize,
        pond: Option<&PondSettings>,
        random: &mut Stream,
    ) -> Vec<RockSettings> {
        let (stage, mut rocks) = (&self.stage, Vec::<RockSettings>::new());
        for index in 0..count {
            let width = if index == 0 { 0.3 } else { random.between(0.14, 0.27) }
                * if stage.has_host || index > 0 { 1.0 } else { 1.5 };
            let size = Vec2::new(width, width * random.between(0.3, 0.44));
            let candidate = |attempt: u32| {
                let (host, aside) = (stage.subject, random.signed(1.0));
                let nearer = 0.005 * attempt as f32;
                let point = match self.scenery.streams.first() {
                    _ if index == 0 && !stage.has_host => {
                        stage.ground(Vec2::new(host.middle().x + 0.05 * aside, host.max.y - 0.08 + nearer))
                    }
                    _ if index == 0 => {
                        let x = host.middle().x
                            + aside.signum()
                                * (0.5 * host.size().x + stage.span(size).x * (0.6 * aside.abs()));
                        stage.ground(Vec2::new(x, host.max.y - random.between(0.05, 0.2) + nearer))
                    }
                    Some(stream) => {
                        let at = ((stream.path.len() - 1) as f32 * random.between(0.3, 0.99)) as usize;
                        let [here, next] = [at, at + 1].map(|at| DVec2::from(stream.path[at]));
                        here + (next - here).normalize_or_zero().perp()
                            * f64::from(
                                (0.5 * stream.widths[at] + 0.25 * width * stage.unit) * aside.signum(),
                            )
                    }
                    None => stage.ground(Vec2::new(random.unit(), random.between(0.6, 1.05))),
                };
                let place = stage.place(point, 0.0);
                let apart = |other: &RockSettings| {
                    ((stage.place(other.position.into(), 0.0) - place) * Vec2::new(stage.aspect, 1.6))
                        .length()
                };
                let hides_koi = pond.is_some_and(|pond| {
                    let reach = pond
                        .outline
                        .iter()
                        .map(|&corner| Vec2::from(corner).length())
                        .fold(f32::MAX, f32::min);
                    point.distance(pond.position.into()) < f64::from(reach + 0.25 * width * stage.unit)
                });
                let is_shown = (0.03..0.97).contains(&place.x) && (0.4..1.06).contains(&place.y);
                let is_free = stage.may_stand(place, size * Vec2::new(0.45, 1.0))
                    && stage.off_host(point).1 > 0.25 * width * stage.unit;
                let on_mound = |mound: &MoundSettings| stage.on_mound(mound, point).length() < 0.92;
                let is_on_bank = index > 0 && !self.scenery.streams.is_empty();
                // On bare ground it would seem to float.
                let is_seated =
                    is_on_bank || self.scenery.mounds.is_empty() || self.scenery.mounds.iter().any(on_mound);
                // Far ones are smaller, or they would dwarf the stream's source.
                let scale =
                    stage.unit * if index == 0 { 1.0 } else { (1.5 * place.y - 0.25).clamp(0.4, 1.1) };
                let rock = RockSettings {
                    position: point.into(),
                    size: (size * scale).into(),
                    angle: stage.across(),
                };
                (is_shown
                    && is_free
                    && is_seated
                    && !hides_koi
                    && rocks.iter().all(|other| apart(other) > 0.26))
                .then_some(rock)
            };
            let found = (0..40).find_map(candidate);
            rocks.extend(found);
        }
        rocks
    }
}
