//! The vines' wood, leaves and blossoms, as far as each one's front has come.

use std::f32::consts::TAU;

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles, Vec4Swizzles};
use rinpa_core::bloom::LEVELS;
use rinpa_core::math::random::{hash, unit_bytes};
use rinpa_core::model::Image;
use rinpa_core::plant::{Air, Head, LoosePetal};
use rinpa_core::scene::ShedSettings;
use rinpa_core::smoothstep;
use rinpa_core::vines::{Blossom, Front, Leaf, Stage, Tree, Vine};

use super::head::{self, Flower, Heads};
use super::paint::{MaterialSpec, bake, darkening, line, lines, mixed, place_of, uv_of};
use super::primitive::{Masks, Primitive, Vertex};
use super::{Plan, Snapshot};

/// Squares round and along a span of wood, and across and along a leaf.
const SPANS: [[u32; 2]; LEVELS] = [[8, 4], [5, 2], [4, 1], [3, 1]];
const LEAVES: [[u32; 2]; LEVELS] = [[6, 24], [4, 10], [2, 7], [2, 4]];

/// What the leaves' texture is between the veins, which leaves room for those to be paler.
const BETWEEN_VEINS: f32 = 0.65;

pub(super) fn plan<'a>(snapshot: &'a Snapshot) -> Option<Plan<'a>> {
    let (vines, host) = snapshot.world.layers.vines.as_deref().zip(snapshot.world.layers.host.as_deref())?;
    let climbing = move || vines.vines.iter().map(move |vine| Climbing::new(snapshot, vine));
    // Blossoms are far smaller than the field's heads.
    let blossom_level = (snapshot.level + 1).min(LEVELS - 1);
    let bytes = |Climbing { tree, .. }| {
        tree.spans().count() as u64 * Primitive::grid_bytes(SPANS[snapshot.level])
            + tree.leaves.len() as u64
                * (Primitive::grid_bytes(LEAVES[snapshot.level]) + Primitive::grid_bytes([3, 1]))
            + tree.blossoms.len() as u64 * head::bytes(&vines.species.anatomy.heads[0], blossom_level)
    };
    Some(Plan::group(host.position, climbing().map(bytes).sum(), move |document| {
        let (mut wood, mut leaves) = (Primitive::default(), Primitive::default());
        let paints = vines.species.paints(&snapshot.world.scene, &snapshot.palette);
        let mut blossoms = Heads::new(&vines.species.anatomy, 0, &paints, blossom_level, snapshot);
        let floor = |at: Vec2| {
            snapshot.world.layers.ground.height(host.position.xz() + at.as_dvec2()) - host.position.y as f32
        };
        for vine in climbing() {
            let push_at = |base: Vec3| snapshot.wind.push(host.position.xz() + base.xz().as_dvec2());
            vine.add_wood(&mut wood);
            for leaf in vine.tree.leaves.iter().filter(|leaf| leaf.distance < vine.front.distance) {
                vine.add_leaf(&mut leaves, leaf, push_at(leaf.base));
                vine.add_stalk(&mut wood, leaf);
            }
            for blossom in vine.tree.blossoms.iter().filter(|blossom| blossom.distance < vine.front.distance)
            {
                vine.add_blossom(&mut blossoms, blossom, Air { drift: push_at(blossom.base), floor: &floor });
            }
        }
        let mut parts = vec![
            document.part("wood", wood, MaterialSpec::MATTE, None),
            document.part("vine leaves", leaves, MaterialSpec::MATTE, Some(leaf_ink(snapshot))),
        ];
        blossoms.finish(|primitive, spec, image| {
            parts.push(document.part("blossoms", primitive, spec, Some(image())))
        });
        parts.into_iter().flatten().collect()
    }))
}

/// A vine at this moment.
struct Climbing<'a> {
    snapshot: &'a Snapshot<'a>,
    vine: &'a Vine,
    tree: &'a Tree,
    stage: Stage,
    front: Front,
    /// Where the front ends up.
    full_reach: f32,
}

impl<'a> Climbing<'a> {
    fn new(snapshot: &'a Snapshot, vine: &'a Vine) -> Self {
        let stage = vine.life.stage(snapshot.options.time, snapshot.world.scene.growth);
        let [front, full] = [stage, Stage { grown: 1.0, ..stage }].map(|stage| vine.front(&stage));
        Self { snapshot, vine, tree: &vine.trees[stage.tree], stage, front, full_reach: full.distance }
    }

    /// Wood is held fast, so nothing bends.
    fn masks(&self, distance: f32, flutter: f32, seed: u32) -> Masks {
        Masks { bend: 0.0, flutter, phase: unit_bytes(seed)[3], growth: distance / self.full_reach }
    }

    fn tremble(&self, push: Vec2, seed: u32) -> f32 {
        push.length().min(1.0) * 0.3 * libm::sinf(2.0 * self.snapshot.wind.flutter + (seed >> 24) as f32)
    }

    fn add_wood(&self, primitive: &mut Primitive) {
        let ([sides, steps], shoot) = (SPANS[self.snapshot.level], self.snapshot.palette.vine.linear());
        let bark = (shoot.dot(Vec3::new(0.3, 0.5, 0.2)) * Vec3::new(1.08, 0.92, 0.8)).lerp(shoot, 0.25);
        let mut spans = self.tree.spans();
        for strand in &self.tree.strands {
            let mut rings = Vec::new();
            let own = spans.by_ref().take(strand.knots.len() - 1);
            for span in own.filter(|span| span.distances.x < self.front.distance) {
                let [start, end] = [span.distances.x, span.distances.y.min(self.front.distance)];
                for along in (u32::from(!rings.is_empty())..=steps).map(|step| step as f32 / steps as f32) {
                    let point = span.point(along, self.front);
                    let youth = smoothstep(0.0026, 0.0004, point.w / self.vine.size);
                    let masks = self.masks(start + (end - start) * along, 0.0, 0);
                    rings.push((Vertex::alive(point.xyz(), bark.lerp(shoot, youth), masks), point.w));
                }
            }
            if let Some((_, radius)) = rings.last_mut() {
                *radius = 0.0;
            }
            primitive.add_rings(&rings, sides);
        }
    }

    fn add_leaf(&self, primitive: &mut Primitive, leaf: &Leaf, push: Vec2) {
        let [deep, pale] = self.snapshot.palette.vine_leaves.map(|color| color.linear());
        let (tone, tremble) = (unit_bytes(hash(leaf.seed))[0], self.tremble(push, leaf.seed));
        primitive.add_grid(LEAVES[self.snapshot.level], |place| {
            // A leaf's edge turns most at its lobes.
            let place = place.with_y(place.y * place.y);
            let color = mixed(deep, pale, tone * tone * 0.75 + 0.45 * (place.y - 0.25)) / BETWEEN_VEINS;
            let masks = self.masks(leaf.distance + self.front.wake * place.y, place.y, leaf.seed);
            Vertex { uv: uv_of(place), ..Vertex::alive(leaf.point(place, self.front, tremble), color, masks) }
        });
    }

    fn add_stalk(&self, primitive: &mut Primitive, leaf: &Leaf) {
        let (color, masks) = (self.snapshot.palette.vine.linear(), self.masks(leaf.distance, 0.0, leaf.seed));
        let blade = leaf.point(Vec2::ZERO, self.front, 0.0);
        let radius = 0.075 * blade.distance(leaf.base);
        primitive.add_rings(&[leaf.base, blade].map(|end| (Vertex::alive(end, color, masks), radius)), 3);
    }

    /// As `vines/blossom.wesl` poses it.
    fn add_blossom(&self, heads: &mut Heads, blossom: &Blossom, air: Air) {
        let (&Blossom { base, distance, facing, seed, .. }, shed) = (blossom, self.stage.shed);
        let [radius, bloom] = blossom.state(self.front).to_array();
        let spin = Vec2::from_angle((seed & 255) as f32 / 256.0 * TAU);
        let level = facing.cross(Vec3::new(spin.x, 1e-3, spin.y)).normalize();
        let up = (facing + level * (0.5 * self.tremble(air.drift, seed))).normalize();
        let ahead = level.cross(up).normalize();
        let axes = Mat3::from_cols(up.cross(ahead), up, ahead) * radius;
        let head = Head { position: base + facing * (0.2 * radius), axes };

        let mut flight = ShedSettings::default();
        (flight.rise, flight.spread, flight.stagger) = (1.0, 0.5, 0.55);
        let (masks, heart_delay) = (self.masks(distance, 0.0, seed), 2.0 * self.front.wake / self.full_reach);
        heads.add(
            &Flower { head, seed, bloom, spent: 0.0, masks, heart_delay, sway: None },
            |order, attached, flat| {
                let petal = LoosePetal {
                    start: head.position,
                    reach: 0.2 * self.vine.size,
                    shed: 0.45 * shed,
                    order,
                    seed,
                };
                air.shed_vertex(&flight, &petal, attached, flat * (radius * (1.0 - shed * shed)))
            },
        );
    }
}

/// The veins and rim that `vines/leaf.wesl` gives a leaf of middling shape.
fn leaf_ink(snapshot: &Snapshot) -> Image {
    let (palette, opacity) = (&snapshot.palette, snapshot.line_opacity);
    let ink = darkening(palette.vine_leaves[0].linear() / BETWEEN_VEINS, palette.stem_ink.linear());
    let leaf = Leaf {
        base: Vec3::ZERO,
        distance: 0.0,
        axis: Vec3::Y,
        seed: 0x8080_8080,
        face: Vec3::Z,
        attachment: Default::default(),
    };
    bake([128, 128], |uv| {
        let place = place_of(uv);
        let flat = leaf.point(place, Front { distance: 1.0, wake: 1.0 }, 0.0);
        let (across, along) = (flat.x.abs(), flat.y - 0.24);
        let ribs = (along - across * (0.35 + 1.3 * across + 2.2 * along.max(0.0))) * 5.5;
        let veins = line(across, 0.025).max(0.6 * lines(ribs, 0.12)) * (1.0 - 0.6 * place.y);
        let blade = Vec3::splat(BETWEEN_VEINS * if place.x < 0.0 { 0.84 } else { 1.0 });
        blade
            .lerp(Vec3::ONE, opacity * veins)
            .lerp(ink, opacity * line(1.0 - place.x.abs(), 0.14))
            .extend(1.0)
    })
}
