//! Heads, on stems or vines, as `flowers/petal.wesl` poses and paints them.

use glam::{Vec2, Vec3};
use rinpa_core::bloom::{Island, Mask, VertexAnimation, find_islands};
use rinpa_core::flowers::{Head, Species};
use rinpa_core::math::random::{hash, unit_bytes};
use rinpa_core::model::Image;
use rinpa_core::palette::PetalColors;
use rinpa_core::smoothstep;

use super::Snapshot;
use super::document::Document;
use super::grain::grain;
use super::paint::{MaterialSpec, bake, darkening, desaturated, lines, mixed};
use super::primitive::{Masks, Primitive, Vertex};

/// One head at one moment.
pub struct Flower {
    pub head: Head,
    pub seed: u32,
    /// How far it has opened, and how far its petals have left.
    pub bloom: f32,
    pub shed: f32,
    /// At the base of an outer petal.
    pub masks: Masks,
    /// How much later its heart grows.
    pub heart_delay: f32,
}

/// All the heads of one species.
pub struct Heads<'a> {
    species: &'a Species,
    petals: PetalColors,
    line_opacity: f32,
    animation: &'a VertexAnimation,
    islands: Vec<Island>,
    /// Of each vertex, before a head turns its hue.
    colors: Vec<Vec3>,
    primitive: Primitive,
}

pub fn bytes(species: &Species, level: usize) -> u64 {
    let animation = &species.bloom.levels[level];
    Primitive::bytes(animation.vertices.len(), animation.triangles.len())
}

impl<'a> Heads<'a> {
    pub fn new(species: &'a Species, level: usize, snapshot: &Snapshot) -> Self {
        let (scene, palette) = (&snapshot.world.scene, &snapshot.palette);
        let (petals, keeps_own) = (species.colors(scene, palette), species.keeps_own_colors(scene));
        let animation = &species.bloom.levels[level];
        // One colour serves both faces, and it is the front's.
        let paleness = animation.vertices.iter().map(|vertex| vertex.uv.y * (1.0 - 0.42 * vertex.depth));
        let paint = |index: usize, paleness: f32| {
            let own = animation.modelled.get(index).and_then(|modelled| modelled.color);
            match own.filter(|_| keeps_own) {
                _ if animation.vertices[index].is_sepal => palette.stem.linear(),
                Some(own) => desaturated(laid_on(own, paleness), palette.saturation),
                None => ramp(species, &petals, paleness),
            }
        };
        let colors = fitted_to_ramp(&paleness.collect::<Vec<_>>(), &animation.triangles, paint);
        let (islands, primitive) = (find_islands(animation), Primitive::default());
        Self { species, petals, line_opacity: snapshot.line_opacity, animation, islands, colors, primitive }
    }

    /// `fly` is given a petal's order, and a baked vertex and its pivot, and says where that has been shed to.
    pub fn add(&mut self, flower: &Flower, fly: impl Fn(f32, [Vec3; 2]) -> Vec3) {
        let (frames, Flower { head, shed, masks, .. }) = (&self.animation.frames, flower);
        let at = flower.bloom * (frames.len() - 1) as f32;
        let [before, after] =
            [at as usize, at as usize + 1].map(|frame| &frames[frame.min(frames.len() - 1)]);
        let baked = |index: usize| before[index][0].lerp(after[index][0], at.fract());
        let hue = (2.0 * unit_bytes(hash(flower.seed))[0] - 1.0) * self.species.form.hue_variety;
        let hue = Vec2::from_angle(hue.to_radians());
        let vertices = self.animation.vertices.iter().zip(&self.islands).enumerate();
        let vertices = vertices.map(|(index, (own, island))| {
            let position = match own.is_sepal || *shed == 0.0 {
                true => head.position + head.axes * baked(index) * (1.0 - 0.55 * shed),
                false => fly(island.order, [baked(index), baked(island.pivot as usize)]),
            };
            let color = if own.is_sepal { self.colors[index] } else { turned(self.colors[index], hue) };
            let growth = masks.growth + flower.heart_delay * own.depth;
            let masks = Masks { flutter: own.uv.y * (1.0 - own.depth), growth, ..*masks };
            let uv =
                self.animation.modelled.get(index).map_or(own.uv, |modelled| own.uv.with_x(modelled.inside));
            Vertex { uv, ..Vertex::alive(position, color, masks) }
        });
        self.primitive.add(&vertices.collect::<Vec<_>>(), &self.animation.triangles);
    }

    pub fn finish(self, document: &mut Document, name: &str) -> Option<usize> {
        let (material, texture) = match self.species.bloom.is_modelled() {
            true => (MaterialSpec::MATTE, modelled_rim(self.species, &self.petals, self.line_opacity)),
            false => (MaterialSpec::CUT_OUT, petal(self.species, &self.petals, self.line_opacity)),
        };
        document.part(name, self.primitive, material, Some(texture))
    }
}

fn ramp(species: &Species, petals: &PetalColors, along: f32) -> Vec3 {
    let ([throat, middle, tip], depth) = (petals.colors.map(|color| color.linear()), species.form.throat);
    mixed(mixed(throat, middle, smoothstep(0.1 * depth, depth, along)), tip, smoothstep(depth, 1.0, along))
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

fn ink(species: &Species, petals: &PetalColors, along: f32) -> Vec3 {
    let albedo = ramp(species, petals, along);
    darkening(albedo, petals.ink.linear().lerp(albedo * 0.35, 0.3))
}

/// How much ink there is, so far inside a petal's edge.
fn rim(inside: f32) -> f32 {
    0.9 * smoothstep(0.034, 0.018, inside)
}

/// An artist's petals are shaped by their triangles, and u is the distance inside their edge.
fn modelled_rim(species: &Species, petals: &PetalColors, opacity: f32) -> Image {
    bake([256, 8], |uv| Vec3::ONE.lerp(ink(species, petals, uv.y), opacity * rim(uv.x)).extend(1.0))
}

/// A petal's outline in alpha, with its rim and veins in ink.
fn petal(species: &Species, petals: &PetalColors, opacity: f32) -> Image {
    let side = Mask::SIDE as f32;
    bake([Mask::SIDE as u32; 2], |uv| {
        let texel = (uv * side).as_uvec2();
        let inside = species.bloom.mask.texels[texel.y as usize * Mask::SIDE + texel.x as usize];
        let noise = grain(uv * Vec2::new(0.4, 0.22));
        let fan = (uv.x - 0.5) / (0.18 + 0.82 * uv.y) * species.form.veins as f32 + 0.35 * noise.y;
        let veins = lines(fan, 0.12) * smoothstep(-0.15, 0.25, noise.x + 0.5 - uv.y);
        let veins = if species.form.veins > 0 { 0.25 * veins } else { 0.0 };
        // Alpha is a ramp of the distance, so that the cut stays smooth when it is enlarged.
        Vec3::ONE
            .lerp(ink(species, petals, uv.y), opacity * rim(inside).max(veins))
            .extend(0.5 + 0.25 * inside * side)
    })
}
