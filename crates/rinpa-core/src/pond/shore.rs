//! The pond's outline, as a polygon and as a distance field in metres. The twin of `shore.wesl`.

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};

use super::outline;
use super::stones::Stone;
use crate::ground::filtered;
use crate::host::Host;
use crate::model::GridMesh;
use crate::scene::PondSettings;
use crate::smoothstep;

#[derive(Clone, Debug, PartialEq)]
pub struct Shore {
    pub center: DVec2,
    pub outline: Vec<Vec2>,
    /// For each corner of the outline, the open water that it faces.
    offings: Vec<Vec2>,
    /// The field reaches this far each way.
    pub reach: Vec2,
    /// Rows of the distance from the shore, which is positive in the water.
    pub texels: Vec<f32>,
    /// The same, with the stones taken as water.
    pub stony_texels: Vec<f32>,
    /// The most of `texels`, and where it is.
    pub widest: f32,
    pub heart: Vec2,
    pub depth: f32,
    /// The height of the ground round it, before it dips.
    pub base: f32,
    /// How far the ground dips to the water, and over what distance.
    pub sink: f32,
    pub bank: f32,
}

impl Shore {
    pub const SIDE: usize = 128;

    /// The water lies this far above the ground at the shore, and so hides it with no hole to cut.
    pub const BRIM: f32 = 0.01;

    /// Squares along the side of the grid that the bank is drawn on, which spans the field.
    pub const BANK_SQUARES: u32 = 96;

    pub(crate) fn new(settings: &PondSettings, seed: u32) -> Self {
        let is_drawn = !settings.outline.is_empty();
        let mut outline = if is_drawn { outline::drawn(settings) } else { outline::grown(settings, seed) };
        let mut center = DVec2::from(settings.position);
        if is_drawn {
            let bounds: crate::Bounds = outline.iter().map(|corner| corner.extend(0.0)).collect();
            outline.iter_mut().for_each(|corner| *corner -= bounds.center().xy());
            center += bounds.center().xy().as_dvec2();
        }
        let extent = outline.iter().fold(Vec2::ZERO, |most, corner| most.max(corner.abs()));
        let bank = if settings.sink > 0.0 {
            f32::max(3.5 * settings.sink, extent.max_element() / 10.0)
        } else {
            0.0
        };
        let reach = extent * 1.05 + bank.max(0.5);
        let four_from = |first: usize| {
            let places = [0, 1, 2, 3].map(|step| texel_place(first + step, reach));
            outline::signed_distances(&outline, places.map(|place| place.x).into(), places[0].y)
        };
        let texels: Vec<_> = (0..Self::SIDE * Self::SIDE).step_by(4).flat_map(four_from).collect();
        let deepest = (0..texels.len()).max_by(|&a, &b| texels[a].total_cmp(&texels[b])).unwrap_or(0);
        let mut shore = Self {
            center,
            offings: vec![Vec2::ZERO; outline.len()],
            outline,
            reach,
            widest: texels[deepest].max(0.01),
            heart: if is_drawn { texel_place(deepest, reach) } else { Vec2::ZERO },
            stony_texels: texels.clone(),
            texels,
            depth: settings.depth,
            base: 0.0,
            sink: settings.sink,
            bank,
        };
        if is_drawn {
            let wade = |place: Vec2, _| place + shore.inwards(place) * (shore.widest / 12.0);
            shore.offings = shore.outline.iter().map(|&corner| (0..14).fold(corner, wade)).collect();
        }
        shore
    }

    /// At its `gap` from the host, if it has one.
    pub(crate) fn beside(settings: &PondSettings, seed: u32, host: Option<&Host>) -> Self {
        let mut shore = Self::new(settings, seed);
        if let Some((host, gap)) = host.zip(settings.gap) {
            shore.keep_beside(host, gap);
        }
        shore
    }

    /// Slides towards a host or away from it, until there is just `gap` between them.
    #[inline(never)]
    fn keep_beside(&mut self, host: &Host, gap: f32) {
        const MOST_TRIANGLES: usize = 2000;
        let triangles = host.model.meshes.iter().flat_map(|mesh| mesh.corners());
        let sampled = triangles.step_by(host.model.triangle_count().div_ceil(MOST_TRIANGLES).max(1));
        let along = |[from, to]: [Vec3; 2]| {
            let steps = (32.0 * from.distance(to) / host.size).clamp(1.0, 16.0) as u32;
            (0..steps).map(move |step| from.lerp(to, step as f32 / steps as f32))
        };
        let points: Vec<_> = sampled.flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]).flat_map(along).collect();
        let way = -self.local(host.position.xz()).normalize_or(Vec2::NEG_X);
        let mut distance = host.radius() + self.radius() + gap;
        for _ in 0..24 {
            let nearest =
                points.iter().map(|point| -self.inside(point.xz() - way * distance)).fold(f32::MAX, f32::min);
            distance = (distance - 0.7 * (nearest - gap)).max(0.0);
        }
        self.center = host.position.xz() + (way * distance).as_dvec2();
    }

    pub(super) fn mark(&mut self, stones: &[Stone]) {
        /// Grass farther than this from a stone has all the room it needs.
        const FELT: f32 = 1.0;
        for (index, texel) in
            self.stony_texels.iter_mut().enumerate().filter(|(_, texel)| texel.abs() < FELT + 0.6)
        {
            let place = texel_place(index, self.reach);
            *texel = stones.iter().map(|stone| stone.inside(place)).fold(*texel, f32::max);
        }
    }

    pub fn local(&self, point: DVec2) -> Vec2 {
        (point - self.center).as_vec2()
    }

    /// The height of the water.
    pub fn level(&self) -> f32 {
        self.base + Self::BRIM - self.sink
    }

    /// How far the ground has dipped at a place.
    pub fn dip(&self, place: Vec2) -> f32 {
        self.sink * smoothstep(-self.bank.max(1e-3), 0.0, self.inside(place))
    }

    /// How far a place is from the shore: positive in the water, and negative on land.
    pub fn inside(&self, place: Vec2) -> f32 {
        self.read(&self.texels, place)
    }

    /// How far a place is from both the water and the stones.
    pub fn past_stones(&self, place: Vec2) -> f32 {
        -self.read(&self.stony_texels, place)
    }

    #[inline]
    fn read(&self, texels: &[f32], place: Vec2) -> f32 {
        let within = place.clamp(-self.reach, self.reach);
        filtered(texels, Self::SIDE, 0.5 + 0.5 * within / self.reach) - place.distance(within)
    }

    /// The way to open water.
    pub fn inwards(&self, place: Vec2) -> Vec2 {
        let step = self.reach * (2.0 / Self::SIDE as f32);
        let slope = |by: Vec2| self.inside(place + by) - self.inside(place - by);
        (Vec2::new(slope(step.with_y(0.0)), slope(step.with_x(0.0))) / step).normalize_or_zero()
    }

    /// How deep the water is, at a distance from the shore.
    pub fn depth_at(&self, inside: f32) -> f32 {
        let short = 1.0 - (inside / self.widest).clamp(0.0, 1.0);
        self.depth * (1.0 - short * short * short)
    }

    /// The point of the outline at a share of a turn.
    pub fn at_turn(&self, turns: f32) -> Vec2 {
        let corners = self.outline.len();
        let at = turns.rem_euclid(1.0) * corners as f32;
        self.outline[at as usize % corners].lerp(self.outline[(at as usize + 1) % corners], at.fract())
    }

    /// A place between open water, at 0, and that point of the outline, at 1.
    pub fn towards(&self, turns: f32, out: f32) -> Vec2 {
        let offing =
            self.offings[(turns.rem_euclid(1.0) * self.offings.len() as f32) as usize % self.offings.len()];
        offing + (self.at_turn(turns) - offing) * out
    }

    /// The distance from the middle to the farthest shore.
    pub fn radius(&self) -> f32 {
        self.outline.iter().map(|corner| corner.length()).fold(0.0, f32::max)
    }

    pub fn surface(&self) -> GridMesh<Vec2> {
        GridMesh { vertices: self.outline.clone(), indices: outline::triangles(&self.outline) }
    }
}

fn texel_place(index: usize, reach: Vec2) -> Vec2 {
    let at = Vec2::new((index % Shore::SIDE) as f32, (index / Shore::SIDE) as f32) + 0.5;
    (at / Shore::SIDE as f32 * 2.0 - 1.0) * reach
}
