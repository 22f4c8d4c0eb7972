//! One petal's surface as it opens.
//!
//! Its midrib is a curve in a plane through the head's axis, and its breadth lies on the vase made by
//! turning that curve about the axis. Vases that nest do not cross, so neither do broad petals that
//! wrap one another. Cup, edge curl, twist and crumple then lift the surface off its vase.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec2, Vec3, Vec4};

use crate::math::random::Stream;
use crate::math::sines;
use crate::plant::file::Whorl;
use crate::smoothstep;

const MIDRIB_STEPS: usize = 24;

/// The most that a petal wraps round the axis, each way, in radians.
const WIDEST_WRAP: f32 = 2.4;

/// Angles are in radians.
#[derive(Clone, Copy)]
pub(super) struct Petal {
    pub depth: f32,
    pub is_sepal: bool,
    azimuth: f32,
    /// For a fused petal, half of its share of the circle.
    sector: Option<f32>,
    /// Distance from the axis, and height.
    seat: Vec2,
    length: f32,
    half_width: f32,
    /// Spread, curl and lip.
    open: Vec3,
    bud: Vec3,
    /// When it starts and ends opening.
    schedule: [f32; 2],
    cup: [f32; 2],
    edge_curl: [f32; 2],
    twist: f32,
    sweep: f32,
    crumple: f32,
    ripple_phases: Vec2,
}

pub(super) struct Pose {
    petal: Petal,
    openness: f32,
    size: f32,
    /// Distance from the axis, height, and angle from the axis.
    midrib: [Vec3; MIDRIB_STEPS + 1],
}

impl Petal {
    pub fn new(Whorl { form, shape, .. }: &Whorl, index: u32, random: &mut Stream) -> Self {
        let is_ring = form.length[0] == form.length[1] && form.spread[0] == form.spread[1];
        let rank = if is_ring { 0.0 } else { index as f32 / (form.petals - 1).max(1) as f32 };
        let depth = libm::powf(rank, form.crowding);
        let at_depth = |[outer, inner]: [f32; 2]| outer + (inner - outer) * depth;
        let variety = if shape.fused { 0.0 } else { form.variety };
        let mut vary = |reach: f32| random.signed(reach * variety);
        let length = at_depth(form.length) * (1.0 + vary(0.12));
        // Only the outer petals have room to roll back.
        let lip = form.lip[1]
            + (form.lip[0] - form.lip[1]) * (1.0 - depth) * (1.0 - 0.5 * depth) * (1.0 + vary(0.7));
        let open = Vec3::new(at_depth(form.spread) + vary(7.0) * (1.0 - depth), at_depth(form.curl), lip);
        let closed = Vec3::new(form.bud[0], form.bud[1], 0.0);
        // The heart is a bud even when open, and must stay inside the outer petals when they close.
        let bud = closed.lerp(
            Vec3::new(form.spread[1].min(closed.x), form.curl[1].clamp(closed.y * 0.35, closed.y.abs()), 0.0),
            depth,
        );
        let start = 0.55 * depth + vary(0.1).abs();
        Self {
            depth,
            is_sepal: false,
            azimuth: ((shape.turn + index as f32 * form.divergence + vary(16.0)) % 360.0).to_radians(),
            sector: shape.fused.then_some(PI / form.petals as f32),
            seat: Vec2::new(at_depth(form.seat), shape.rise + form.dome * depth),
            length,
            half_width: length * at_depth(form.width) * (0.5 + vary(0.08)),
            open: open.map(f32::to_radians),
            bud: bud.map(f32::to_radians),
            schedule: [start, (start + if is_ring { 0.9 } else { 0.6 }).min(1.0)],
            cup: form.cup.map(f32::to_radians),
            edge_curl: form.edge_curl.map(|curl| curl * (1.0 - depth) * (1.0 + vary(1.2))),
            twist: form.twist + vary(0.1) * (1.0 - depth),
            sweep: (form.sweep + vary(10.0)).to_radians(),
            crumple: form.crumple * (1.0 - 0.75 * depth),
            ripple_phases: Vec2::new(random.unit(), random.unit()) * TAU,
        }
    }

    /// A narrow blade just outside the outermost petal, which folds back ahead of it.
    pub fn sepal(whorl: &Whorl, index: u32, random: &mut Stream) -> Self {
        let (form, outer) = (&whorl.form, Self::new(whorl, 0, random));
        Self {
            is_sepal: true,
            sector: None,
            azimuth: (index as f32 + random.signed(0.15)) / form.sepals as f32 * TAU,
            seat: Vec2::new(0.01, -0.05),
            length: 0.72 * outer.length,
            half_width: outer.length * 1.2 / form.sepals.max(4) as f32,
            open: Vec3::new((outer.open.x + 0.3).min(2.6), 0.1, 0.6),
            bud: outer.bud + Vec3::new(0.5, 0.36, 0.0),
            schedule: [0.0, 0.45],
            cup: [0.0; 2],
            edge_curl: [0.0; 2],
            twist: 0.0,
            crumple: 0.0,
            ..outer
        }
    }

    /// Its width and its length.
    pub fn size(&self) -> Vec2 {
        Vec2::new(2.0 * self.half_width, self.length)
    }

    /// `bloom` runs from 0 in the bud to 1 in full flower.
    pub fn pose(&self, bloom: f32) -> Pose {
        let openness = smoothstep(self.schedule[0], self.schedule[1], bloom);
        let size = 0.62 + 0.38 * smoothstep(0.0, 0.8, bloom);
        let [spread, curl, lip] = self.bud.lerp(self.open, openness).to_array();
        let angle = |along: f32| spread - curl * along * (2.0 - along) + lip * smoothstep(0.62, 1.0, along);
        let mut point = self.seat * size;
        let midrib = std::array::from_fn(|step| {
            let here = point.extend(angle(step as f32 / MIDRIB_STEPS as f32));
            let heading = Vec2::from_angle(angle((step as f32 + 0.5) / MIDRIB_STEPS as f32));
            point += Vec2::new(heading.y, heading.x) * (self.length * size / MIDRIB_STEPS as f32);
            // Tips that meet on the axis go on up it together.
            point.x = point.x.max(0.024 * (1.01 - self.depth));
            here
        });
        Pose { petal: *self, openness, size, midrib }
    }
}

impl Pose {
    /// `at` is from -1 to 1 across the petal at its widest, and from 0 to 1 along it.
    #[inline(never)]
    pub fn point_and_normal(&self, at: Vec2) -> [Vec3; 2] {
        const STEP: f32 = 0.02;
        let back = if at.y > 0.5 { -1.0 } else { 1.0 };
        let [x, y, z] = self.points(Vec4::Y * STEP + at.x, Vec4::Z * (STEP * back) + at.y);
        let [point, beside, beyond] =
            [Vec3::new(x.x, y.x, z.x), Vec3::new(x.y, y.y, z.y), Vec3::new(x.z, y.z, z.z)];
        [point, ((beside - point).cross(beyond - point) * back).normalize_or(Vec3::Y)]
    }

    /// The x, y and z of a point in each lane. Only the third lane may lie further `along`.
    fn points(&self, across: Vec4, along: Vec4) -> [Vec4; 3] {
        let petal = &self.petal;
        let midrib = |along: f32| {
            let step = along * MIDRIB_STEPS as f32;
            let below = (step as usize).min(MIDRIB_STEPS - 1);
            self.midrib[below].lerp(self.midrib[below + 1], step - below as f32)
        };
        let (here, beyond) = (midrib(along.x), midrib(along.z));
        let lanes = |here: f32, beyond: f32| Vec4::new(here, here, beyond, here);
        let (from_axis, height, angle) =
            (lanes(here.x, beyond.x), lanes(here.y, beyond.y), lanes(here.z, beyond.z));
        let furl = petal.sweep * along * (3.5 - 2.5 * self.openness);
        if let Some(sector) = petal.sector {
            // Each is pleated along its midrib, and deeply so in the bud. The tube is closed at its foot.
            let pleat =
                (1.0 - across * across) * (0.1 * petal.crumple + 0.3 * (1.0 - self.openness)) * from_axis;
            let (around, radius) = (
                petal.azimuth + furl + sector * across,
                (from_axis + pleat * sines(angle + FRAC_PI_2)) * (40.0 * along).min(Vec4::ONE),
            );
            return [
                sines(around + FRAC_PI_2) * radius,
                height - pleat * sines(angle),
                sines(around) * radius,
            ];
        }
        let taper = if petal.is_sepal { 1.0 - 0.9 * along } else { Vec4::ONE };
        let half_width = petal.half_width * self.size * taper;

        // A circular arc across the petal, of this many radians at its edge.
        let cup =
            (petal.cup[0] + (petal.cup[1] - petal.cup[0]) * along) * (0.15 + 0.85 * self.openness) + 1e-3;
        let half_chord = sines(0.5 * cup * across);
        let (sideways, cupped) = (sines(cup * across) / cup, 2.0 * half_chord * half_chord / cup);
        let curl = Vec4::select(
            across.cmpgt(Vec4::ZERO),
            Vec4::splat(petal.edge_curl[1]),
            Vec4::splat(petal.edge_curl[0]),
        );
        let curled = lanes(smoothstep(0.3, 0.9, along.x), smoothstep(0.3, 0.9, along.z));
        let rolled = curl * across.abs() * across * across * curled;
        let ripple = sines(3.4 * across + petal.ripple_phases.x)
            + 0.5 * sines(7.3 * across + 3.0 * along + petal.ripple_phases.y);
        let loose = (rolled + 0.2 * petal.crumple * ripple * along * along) * self.openness;
        // Near the axis there is no room to lift a petal far.
        let tilt = petal.twist * across * half_width.min(2.0 * from_axis);
        let lift = (cupped + loose) * half_width + tilt;

        let radius = (from_axis - lift * sines(angle + FRAC_PI_2)).max(Vec4::ZERO);
        let wrap = sideways * half_width / (from_axis + 0.03) / WIDEST_WRAP;
        let around = petal.azimuth + furl + WIDEST_WRAP * wrap / (1.0 + wrap * wrap).sqrt();
        [sines(around + FRAC_PI_2) * radius, height + lift * sines(angle), sines(around) * radius]
    }
}
