//! The flower field at its stage of life. Stems and leaves follow `flowers/greenery.wesl`.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};
use rinpa_core::bloom::LEVELS;
use rinpa_core::flowers::Form;
use rinpa_core::flowers::{Flowers, Plant, Stage, Stem, shed_vertex};
use rinpa_core::math::random::{hash, unit_bytes};
use rinpa_core::model::Image;
use rinpa_core::smoothstep;

use super::document::Document;
use super::head::{self, Flower, Heads};
use super::paint::{MaterialSpec, bake, darkening, line, lines, place_of, uv_of};
use super::primitive::{Masks, Primitive, Vertex};
use super::{Plan, Snapshot, on_ground};

/// Squares round and along a stem, and across and along a leaf. Only the finest leaf has room for teeth.
const STEMS: [[u32; 2]; LEVELS] = [[10, 40], [6, 18], [4, 10], [3, 5]];
const LEAVES: [[u32; 2]; LEVELS] = [[4, 52], [2, 12], [2, 6], [2, 3]];

/// The share of the growth order that a plant's stem takes, and then its head.
const RISING: f32 = 0.3;
const OPENING: f32 = 0.15;

pub(super) fn plan<'a>(snapshot: &'a Snapshot) -> Option<Plan<'a>> {
    let flowers = snapshot.world.layers.flowers.as_deref()?;
    let leaves = u64::from(flowers.settings.leaves) * Primitive::grid_bytes(LEAVES[snapshot.level]);
    let greenery = Primitive::grid_bytes(STEMS[snapshot.level]) + leaves;
    let bytes = |plant: &Plant| greenery + head::bytes(&flowers.species[plant.species], snapshot.level);
    let bytes = flowers.plants.iter().map(bytes).sum();
    Some(Plan::group(on_ground(flowers.center), bytes, move |document| build(document, snapshot, flowers)))
}

fn build(document: &mut Document, snapshot: &Snapshot, flowers: &Flowers) -> Vec<usize> {
    let settings = &flowers.settings;
    let (mut stems, mut leaves) = (Primitive::default(), Primitive::default());
    let mut heads: Vec<_> =
        flowers.species.iter().map(|kind| Heads::new(kind, snapshot.level, snapshot)).collect();
    for plant in &flowers.plants {
        let stage = plant.life.stage(&flowers.calendar, snapshot.options.time, snapshot.world.scene.growth);
        if stage.stem == 0.0 {
            continue;
        }
        let stem = &plant.sites[stage.site];
        let push = snapshot.wind.push(flowers.center + stem.root.xz().as_dvec2());
        let sway = stem.sway(push, snapshot.wind.flutter, settings.sway);
        let first_growth = (1.0 - RISING - OPENING) * plant.life.lateness;
        let standing = Standing { snapshot, flowers, stem, stage, push, sway, first_growth };
        stems.add_tube(&standing.rings(), STEMS[snapshot.level][0]);
        let form = &flowers.species[plant.species].form;
        (0..settings.leaves).for_each(|leaf| standing.add_leaf(&mut leaves, form, leaf));

        let (head, masks) = (stem.head(&stage, sway), standing.masks(stage.stem));
        let bloom = stage.bloom * stem.opening;
        let flower = Flower { head, seed: stem.seed, bloom, shed: stage.shed, masks, heart_delay: OPENING };
        heads[plant.species].add(&flower, |order, baked| {
            shed_vertex(&settings.shed, stem, &head, push, stage.shed, order, baked)
        });
    }
    let mut parts = vec![
        document.part("stems", stems, MaterialSpec::MATTE, None),
        document.part("stem leaves", leaves, MaterialSpec::MATTE, Some(leaf_ink(snapshot))),
    ];
    parts.extend((1..).zip(heads).map(|(number, heads)| heads.finish(document, &format!("heads {number}"))));
    parts.into_iter().flatten().collect()
}

/// A plant in this life, at this moment.
struct Standing<'a> {
    snapshot: &'a Snapshot<'a>,
    flowers: &'a Flowers,
    stem: &'a Stem,
    stage: Stage,
    push: Vec2,
    sway: Vec2,
    first_growth: f32,
}

impl Standing<'_> {
    fn masks(&self, along: f32) -> Masks {
        let (phase, growth) = (unit_bytes(self.stem.seed)[3], self.first_growth + RISING * along);
        Masks { bend: along * along, flutter: 0.0, phase, growth }
    }

    fn rings(&self) -> Vec<(Vertex, f32)> {
        let (stem, grown, rows) = (self.stem, self.stage.stem, STEMS[self.snapshot.level][1]);
        let head = stem.head(&self.stage, self.sway);
        let (head_size, color) = (head.axes.y_axis.length(), self.snapshot.palette.stem.linear());
        let tip_share = 0.5 + 0.25 * unit_bytes(stem.seed)[1];
        let ring = |row: u32| {
            // A stem curves most near its head.
            let share = row as f32 / (rows - 1) as f32;
            let along = share * (1.6 - 0.6 * share) * grown;
            let shaft = 1.0.lerp(tip_share, along) + 0.3 * (1.0 - along).powi(3);
            let from_head = (grown - along) * stem.length() / head_size.max(1e-6);
            let receptacle = 0.06 * head_size * smoothstep(0.3, 0.0, from_head);
            let middle = Vertex::alive(stem.curve(along, self.sway)[0], color, self.masks(along));
            (middle, stem.radius * shaft * grown.sqrt() + receptacle)
        };
        let cap = Vertex::alive(head.position + 0.015 * head.axes.y_axis, color, self.masks(grown));
        (0..rows).map(ring).chain([(cap, 0.0)]).collect()
    }

    fn add_leaf(&self, primitive: &mut Primitive, form: &Form, leaf: u32) {
        let (seed, settings, palette) = (self.stem.seed, &self.flowers.settings, &self.snapshot.palette);
        let draws = unit_bytes(hash(seed.wrapping_add(77 * (leaf + 1))));
        let node = 0.08.lerp(0.74, (leaf as f32 + 0.7 * draws[0]) / settings.leaves as f32);
        let unfurled = smoothstep(node, node + 0.22, self.stage.stem);
        let size = settings.leaf_size * self.flowers.scale * 0.75.lerp(1.3, draws[1]) * (1.2 - 0.6 * node);
        let heading = Vec2::from_angle((unit_bytes(seed)[2] + leaf as f32 * 0.42 + 0.12 * draws[2]) * TAU);
        let [outward, level] = [heading, heading.perp()].map(|way| way.extend(0.0).xzy());
        let tremble =
            self.push.length() * 0.3 * libm::sinf(2.0 * self.snapshot.wind.flutter + draws[0] * 40.0);
        let start = 0.2.lerp(0.55 + 0.45 * draws[3], unfurled) + tremble;
        let turn = 5.0.lerp(0.6 + draws[2], unfurled);
        let fold = Vec2::from_angle(0.2.lerp(0.05, unfurled) * TAU);
        let (base, squares) = (self.stem.curve(node, self.sway)[0], LEAVES[self.snapshot.level]);
        let tone = unit_bytes(hash(seed.wrapping_add(leaf + 2)))[0];

        primitive.add_grid(squares, |place| {
            // Mirrored, so that the front is the face that looks up.
            let place = place.with_x(-place.x);
            let [first, here] = [start, start + turn * place.y].map(Vec2::from_angle);
            let midrib = (outward * (first.x - here.x) + Vec3::Y * (here.y - first.y)) / turn;
            let face = Vec3::Y * here.y - outward * here.x;
            let roll = Vec2::from_angle((draws[3] - 0.5) * 0.36 * (0.4 + place.y) * TAU);
            let (across, up) = (level * roll.x + face * roll.y, face * roll.x - level * roll.y);

            let blade = ((place.y - 0.12) / 0.88).clamp(0.0, 1.0);
            let outline = 1.55 * form.leaf_width * libm::powf(blade, 0.75) * (1.0 - blade);
            let has_teeth = squares[1] > 40 && place.x.abs() == 1.0;
            let tooth = if has_teeth { (place.y * squares[1] as f32).round() % 4.0 / 3.0 - 0.5 } else { 0.0 };
            let toothed = 1.0 + 0.5 * form.leaf_teeth * tooth * smoothstep(0.1, 0.5, blade);
            let half_width = 0.01 * (1.0 - blade) + outline * toothed;
            let offset = midrib + (across * place.x * fold.x + up * place.x.abs() * fold.y) * half_width;

            let paint = palette.stem.linear() * 0.95.lerp(1.45, tone) * 0.7.lerp(1.35, place.y);
            let color = paint.lerp(palette.background.linear(), 0.3 * tone * tone * place.y + 0.03);
            let on_stem = self.masks(node);
            let growth = on_stem.growth + RISING * 0.22 * place.y;
            let masks = Masks { flutter: place.y, growth, ..on_stem };
            Vertex { uv: uv_of(place), ..Vertex::alive(base + offset * (size * unfurled), color, masks) }
        });
    }
}

/// A leaf's fold, veins and rim.
fn leaf_ink(snapshot: &Snapshot) -> Image {
    let (palette, opacity) = (&snapshot.palette, snapshot.line_opacity);
    let ink = darkening(palette.stem.linear(), palette.stem_ink.linear());
    bake([64, 128], |uv| {
        let place = place_of(uv);
        let ribs = 0.4 * lines(place.y * 7.0 - place.x.abs() * 1.3, 0.1);
        let inked = line(1.0 - place.x.abs(), 0.16).max(0.7 * line(place.x, 0.08)).max(ribs);
        Vec3::splat(if place.x < 0.0 { 0.84 } else { 1.0 }).lerp(ink, opacity * inked).extend(1.0)
    })
}
