//! Leaves and fallen petals: grids that a shared texture cuts to shape.

use glam::{FloatExt, Vec2, Vec3};
use rinpa_core::model::Image;
use rinpa_core::plant::{Leaf, Mask, Paint, Pose, Sheet, Source};
use rinpa_core::smoothstep;

use super::posed::Posed;
use crate::export::paint::{cut_out, darkening, uv_of};
use crate::export::primitive::{Masks, Primitive, Vertex};

/// What a leaf's texture is between its veins, which leaves room for those to be paler.
const BETWEEN_VEINS: f32 = 0.7;

/// How far a push of 1 flaps a leaf's tip in the looping sway, as a share of its length.
const FLAP: f32 = 0.4;

/// The leaves of one kind.
pub struct Sheets<'a> {
    pub sheet: &'a Sheet,
    pub paint: &'a Paint,
    pub grid: [u32; 2],
    pub primitive: &'a mut Primitive,
}

impl Sheets<'_> {
    /// `area` multiplies the leaf's. As in `plant/sheet.wesl`, a narrow leaf grows wider more than longer.
    pub fn add_leaf(&mut self, plant: &Posed, leaf: &Leaf, area: f32) {
        let (sheet, mut leaf) = (self.sheet, *leaf);
        let longer = libm::powf(area, 0.5 * (sheet.size.x / sheet.size.y).min(1.0));
        let stretch = Vec2::new(area / (longer * longer), 1.0);
        leaf.at.size *= longer;
        let flap = FLAP * leaf.at.size * plant.pose.stem.scales.leaf * plant.pose.unfolded(&leaf.at);
        self.add(plant, &leaf, flap, &|pose, point| pose.leaf(sheet, &leaf, point * stretch));
    }

    /// `place` gives the position and the normal of a point of the outline's plane.
    pub fn add(&mut self, plant: &Posed, leaf: &Leaf, flap: f32, place: &dyn Fn(&Pose, Vec2) -> [Vec3; 2]) {
        let (sheet, paint, at) = (self.sheet, self.paint, &leaf.at);
        self.primitive.add_grid(self.grid, |corner| {
            let uv = uv_of(corner);
            let point = sheet.corner + uv * sheet.size;
            // A coarse grid has only corners, which lie beyond the colours of the leaf itself.
            let along = 0.5 * (point.length().min(1.0) + 0.55);
            let color = paint.ramp(along.lerp(leaf.tone, sheet.color_variety)) / BETWEEN_VEINS;
            let birth = if sheet.falls() { 1.0 } else { at.birth + at.span * uv.y };
            let masks = Masks { flutter: uv.y, ..plant.organ_masks(at, birth, leaf.tone) };
            let vertex = plant.vertex(&|pose| place(pose, point), &|_| color, masks);
            let shift =
                vertex.normal.unwrap_or_default() * (flap * point.y.max(0.0) * plant.pose.stem.flutter);
            let sway =
                plant.breeze.zip(vertex.sway).map(|(breeze, sway)| breeze.flutter(sway, shift, masks.phase));
            Vertex { uv, sway, ..vertex }
        });
    }
}

/// A sheet's outline in alpha, with its fold, veins and rim.
pub fn ink(sheet: &Sheet, mask: &Mask, paint: &Paint, opacity: f32) -> Image {
    let (albedo, is_leaf) = (paint.ramp(0.5), !matches!(sheet.source, Source::FallenPetal(_)));
    let [ink, mark] = [paint.ink, paint.mark].map(|color| darkening(albedo / BETWEEN_VEINS, color.linear()));
    cut_out(mask, |uv, [inside, vein]| {
        let half = Vec3::splat(BETWEEN_VEINS * if is_leaf && uv.x < 0.5 { 0.8 } else { 1.0 });
        let veined = half.lerp(mark, if is_leaf { vein.min(1.0) * paint.veins } else { 0.0 });
        veined.lerp(ink, opacity * paint.line.min(1.0) * 0.8 * smoothstep(3.0, 1.0, inside))
    })
}
