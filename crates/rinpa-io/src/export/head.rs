//! Heads, on plants or vines, as `plant/petal.wesl` poses and paints them.

use glam::{Vec2, Vec3};
use rinpa_core::bloom::{Island, VertexAnimation, find_islands, laid_flat};
use rinpa_core::math::random::{hash, unit_bytes};
use rinpa_core::model::Image;
use rinpa_core::plant::{Anatomy, Head, HeadKind, Mask, Paint};
use rinpa_core::smoothstep;

use super::Snapshot;
use super::grain::grain;
use super::paint::{MaterialSpec, bake, cut_out, darkening, desaturated, lines};
use super::primitive::{Masks, Primitive, Vertex};
use super::sway::Sway;

/// One head at one moment.
pub struct Flower {
    pub head: Head,
    /// Turns its hue.
    pub seed: u32,
    /// How far it has opened, and the share of its petals that it has lost.
    pub bloom: f32,
    pub spent: f32,
    /// At the base of an outer petal.
    pub masks: Masks,
    /// How much later its heart grows.
    pub heart_delay: f32,
    pub sway: Option<Sway>,
}

/// All the heads of one kind.
pub struct Heads<'a> {
    kind: &'a HeadKind,
    line_opacity: f32,
    animation: &'a VertexAnimation,
    islands: Vec<Island>,
    flat: Vec<Vec2>,
    /// Of each vertex, before a head turns its hue.
    colors: Vec<Vec3>,
    whorls: Vec<Whorl<'a>>,
}

/// What shares a texture.
struct Whorl<'a> {
    mask: &'a Mask,
    paint: Paint,
    triangles: Vec<[u32; 3]>,
    primitive: Primitive,
}

pub fn bytes(kind: &HeadKind, level: usize) -> u64 {
    let animation = &kind.bloom.levels[level];
    Primitive::bytes(animation.vertices.len(), animation.triangles.len())
}

impl<'a> Heads<'a> {
    pub fn new(
        anatomy: &'a Anatomy,
        head: usize,
        paints: &[Paint],
        level: usize,
        snapshot: &Snapshot,
    ) -> Self {
        let kind = &anatomy.heads[head];
        let animation = &kind.bloom.levels[level];
        // One colour serves both faces, and it is the front's.
        let paleness = animation.vertices.iter().map(|vertex| vertex.uv.y * (1.0 - 0.42 * vertex.depth));
        let paint = |index: usize, paleness: f32| {
            let paint = &paints[kind.finish_of(&animation.vertices[index]).1];
            match animation.modelled.get(index).and_then(|modelled| modelled.color).filter(|_| paint.is_own) {
                Some(own) => desaturated(laid_on(own, paleness), snapshot.palette.saturation),
                None => paint.ramp(paleness),
            }
        };
        let colors = fitted_to_ramp(&paleness.collect::<Vec<_>>(), &animation.triangles, paint);
        let whorl = |(number, &(mask, paint, _)): (u8, &(usize, usize, bool))| {
            let own = animation
                .triangles
                .iter()
                .filter(|triangle| animation.vertices[triangle[0] as usize].whorl == number);
            Whorl {
                mask: &anatomy.masks[mask],
                paint: paints[paint],
                triangles: own.copied().collect(),
                primitive: Primitive::default(),
            }
        };
        let (islands, whorls) = (find_islands(animation), (0..).zip(&kind.whorls).map(whorl).collect());
        let flat = laid_flat(animation, &islands);
        Self { kind, line_opacity: snapshot.line_opacity, animation, islands, flat, colors, whorls }
    }

    /// `fly` is given a petal's order, where a vertex is on the head and where on its petal laid flat, and says where
    /// that has been shed to.
    pub fn add(&mut self, flower: &Flower, fly: impl Fn(f32, Vec3, Vec2) -> Vec3) {
        let (frames, Flower { head, masks, .. }) = (&self.animation.frames, flower);
        let at = flower.bloom * (frames.len() - 1) as f32;
        let [before, after] =
            [at as usize, at as usize + 1].map(|frame| &frames[frame.min(frames.len() - 1)]);
        let hue = 2.0 * unit_bytes(hash(flower.seed))[0] - 1.0;
        let vertices = self.animation.vertices.iter().zip(&self.islands).enumerate();
        let vertices: Vec<_> = vertices
            .map(|(index, (own, island))| {
                let attached = head.position + head.axes * before[index][0].lerp(after[index][0], at.fract());
                let position = match self.kind.finish_of(own).2 {
                    true => attached,
                    false if island.order < flower.spent => head.position,
                    false => fly(island.order, attached, self.flat[index]),
                };
                let variety =
                    if own.is_sepal { 0.0 } else { self.whorls[usize::from(own.whorl)].paint.hue_variety };
                let color = turned(self.colors[index], Vec2::from_angle(hue * variety));
                let growth = masks.growth + flower.heart_delay * own.depth;
                let masks = Masks { flutter: own.uv.y * (1.0 - own.depth), growth, ..*masks };
                let uv = self
                    .animation
                    .modelled
                    .get(index)
                    .map_or(own.uv, |modelled| own.uv.with_x(modelled.inside));
                Vertex { uv, sway: flower.sway, ..Vertex::alive(position, color, masks) }
            })
            .collect();
        self.whorls.iter_mut().for_each(|whorl| whorl.primitive.add(&vertices, &whorl.triangles));
    }

    /// Gives each whorl's primitive, its material and a way to bake its texture.
    pub fn finish(self, mut add: impl FnMut(Primitive, MaterialSpec, &dyn Fn() -> Image)) {
        for Whorl { mask, paint, primitive, .. } in self.whorls {
            let opacity = self.line_opacity * paint.line.min(1.0);
            match self.kind.bloom.is_modelled() {
                true => add(primitive, MaterialSpec::MATTE, &|| modelled_rim(&paint, opacity)),
                false => add(primitive, MaterialSpec::CUT_OUT, &|| petal(mask, &paint, opacity)),
            }
        }
    }
}

/// Vertex colours, scaled so that they interpolate to the ramp's colour at their triangles' centroids. Viewers
/// interpolate linearly, so plain samples of a curved ramp would make a coarse petal too pale.
///
/// `paint` takes a vertex's index and a place on the ramp, and `along` holds each vertex's own place.
fn fitted_to_ramp(along: &[f32], triangles: &[[u32; 3]], paint: impl Fn(usize, f32) -> Vec3) -> Vec<Vec3> {
    let samples: Vec<_> = along.iter().enumerate().map(|(index, &along)| paint(index, along)).collect();
    // Not zero, so that a black channel does not divide by it.
    let mut sums = vec![[Vec3::splat(1e-6); 2]; along.len()];
    for corners in triangles.iter().map(|triangle| triangle.map(|index| index as usize)) {
        let centroid = corners.iter().map(|&index| along[index]).sum::<f32>() / 3.0;
        let wanted: Vec3 = corners.iter().map(|&index| paint(index, centroid)).sum();
        let interpolated: Vec3 = corners.iter().map(|&index| samples[index]).sum();
        for index in corners {
            sums[index] = [sums[index][0] + wanted, sums[index][1] + interpolated];
        }
    }
    samples.iter().zip(sums).map(|(sample, [wanted, interpolated])| sample * wanted / interpolated).collect()
}

/// An artist's colour, deep at the throat and thin at the tip.
fn laid_on(own: Vec3, along: f32) -> Vec3 {
    let root = own.map(f32::sqrt);
    let root = (0.86 * root).lerp(root.lerp(Vec3::new(0.97, 0.94, 0.9), 0.52), smoothstep(0.1, 1.15, along));
    root * root
}

fn turned(color: Vec3, hue: Vec2) -> Vec3 {
    Vec3::splat(color.element_sum() / 3.0).lerp(color, hue.x) + Vec3::ONE.normalize().cross(color) * hue.y
}

fn ink(paint: &Paint, along: f32) -> Vec3 {
    let albedo = paint.ramp(along);
    darkening(albedo, paint.ink.linear().lerp(albedo * 0.35, 0.3))
}

/// How much ink there is, so far inside a petal's edge as a share of its length.
fn rim(inside: f32) -> f32 {
    0.9 * smoothstep(0.03, 0.016, inside)
}

/// An artist's petals are shaped by their triangles, and u is the distance inside their edge.
fn modelled_rim(paint: &Paint, opacity: f32) -> Image {
    bake([256, 8], |uv| Vec3::ONE.lerp(ink(paint, uv.y), opacity * rim(uv.x)).extend(1.0))
}

/// A petal's outline in alpha, with its marks, rim and veins. A texture can only darken, so a pale mark is lost.
fn petal(mask: &Mask, paint: &Paint, opacity: f32) -> Image {
    cut_out(mask, |uv, [inside, _]| {
        let noise = grain(uv * Vec2::new(0.4, 0.22));
        let fan = (uv.x - 0.5) / (0.18 + 0.82 * uv.y) * paint.veins + 0.35 * noise.y;
        let veins =
            0.25 * paint.veins.min(1.0) * lines(fan, 0.12) * smoothstep(-0.15, 0.25, noise.x + 0.5 - uv.y);
        let marked = Vec3::ONE.lerp(darkening(paint.ramp(uv.y), paint.mark.linear()), marks(paint, uv));
        marked.lerp(ink(paint, uv.y), opacity * rim(inside / Mask::SIDE as f32).max(veins))
    })
}

/// How much of a texel is in a petal's streak or spots.
fn marks(paint: &Paint, uv: Vec2) -> f32 {
    let along = uv.y / paint.streak.max(1e-3);
    let streak = smoothstep(0.0, 0.008, 0.26 * along * (1.0 - along) - (uv.x - 0.5).abs());
    let at = uv * Vec2::new(8.0, 17.0);
    let draws = unit_bytes(hash(at.x as u32 + 32 * at.y as u32));
    let radius = 0.26 * (2.2 * paint.spots - draws[2] - uv.y).clamp(0.0, 1.0) * smoothstep(0.1, 0.25, uv.y);
    let off = at.fract().distance(0.28 + 0.44 * Vec2::new(draws[0], draws[1]));
    streak.max(smoothstep(0.0, 0.06, radius - off))
}
