//! The meadow within a radius: its blades, painted as `meadow/paint.wesl` paints near ones, and their turf.

use glam::{DVec2, DVec3, FloatExt, Vec3, Vec3Swizzles};
use rinpa_core::bloom::LEVELS;
use rinpa_core::meadow::{Blade, Block, Meadow, PLUME_STRANDS};
use rinpa_core::smoothstep;

use super::paint::MaterialSpec;
use super::primitive::{Masks, Primitive, Vertex};
use super::quality::Reduction;
use super::{Plan, Snapshot, ground, on_ground};

const SEGMENTS: [u32; LEVELS] = [6, 3, 2, 1];
const PLUME_SEGMENTS: [u32; LEVELS] = [12, 7, 5, 4];

/// Beyond this share of the radius, blades shorten and take the land's colour, so that the meadow has no edge.
const FULL_HEIGHT_WITHIN: f32 = 0.7;

pub(super) fn plan<'a>(snapshot: &'a Snapshot) -> Option<Plan<'a>> {
    let (meadow, radius) = (snapshot.world.layers.meadow.as_ref()?, snapshot.options.radius);
    let segments = SEGMENTS[snapshot.level];
    let each = Primitive::bytes(2 * segments as usize + 1, 2 * segments as usize - 1);
    let kept = snapshot.quality.foliage;
    let bytes =
        (blades_within(meadow, snapshot.center, radius.into()) * f64::from(kept) * each as f64) as u64;
    Some(Plan::group(on_ground(snapshot.center), bytes, move |document| {
        let mut meadow = Meadow::clone(meadow);
        meadow.settings.height = meadow.settings.height.map(|height| height * snapshot.world.scene.growth);
        let blades = BladeBuilder::new(snapshot, &meadow).blades();
        document.reductions.extend((kept < 1.0).then_some(Reduction::Grass(Reduction::percent(kept))));
        let parts = [
            document.part("blades", blades, MaterialSpec::MATTE, None),
            document.part("turf", ground::ring(snapshot, [0.0, radius]), MaterialSpec::MATTE, None),
        ];
        parts.into_iter().flatten().collect()
    }))
}

/// The side of the square that follows the camera.
fn side(meadow: &Meadow) -> f64 {
    let cell = f64::from(meadow.settings.cell_size);
    (f64::from(meadow.settings.size) / cell).round() * cell
}

/// Roughly.
fn blades_within(meadow: &Meadow, center: DVec2, radius: f64) -> f64 {
    let circle = std::f64::consts::PI * radius * radius;
    let share = meadow.settings.bounds.map_or(circle / side(meadow).powi(2), |area| {
        let [least, most] = [area.min, area.max].map(DVec2::from);
        let overlap = (most.min(center + radius) - least.max(center - radius)).max(DVec2::ZERO);
        overlap.element_product().min(circle) / (most - least).element_product()
    });
    share * f64::from(meadow.settings.blades)
}

/// From 1 among whole blades to 0 at the meadow's radius.
pub(super) fn fullness(snapshot: &Snapshot, point: DVec2) -> f32 {
    smoothstep(1.0, FULL_HEIGHT_WITHIN, point.distance(snapshot.center) as f32 / snapshot.options.radius)
}

/// How much of the pale underside the wind turns up at a point.
fn sheen(snapshot: &Snapshot, meadow: &Meadow, point: DVec2) -> f32 {
    meadow.settings.sheen * smoothstep(0.32, 0.56, snapshot.wind.push(point).length())
}

/// The colour of grass too distant to show its blades.
pub(super) fn field_color(snapshot: &Snapshot, meadow: &Meadow, point: DVec2, dryness: f32) -> Vec3 {
    let grass = &snapshot.palette.grass;
    grass.far.mix(grass.dry, (0.9 * dryness + 0.45 * sheen(snapshot, meadow, point)).min(1.0)).linear()
}

struct BladeBuilder<'a> {
    snapshot: &'a Snapshot<'a>,
    meadow: &'a Meadow,
    /// These keep a blade's area and its mean tone, however few its segments.
    width_gain: f32,
    tip_gain: f32,
}

impl<'a> BladeBuilder<'a> {
    fn new(snapshot: &'a Snapshot, meadow: &'a Meadow) -> Self {
        let level = SEGMENTS[snapshot.level].next_power_of_two().ilog2() as usize;
        Self {
            snapshot,
            meadow,
            width_gain: meadow.width_gains()[level],
            tip_gain: meadow.tip_gains()[level],
        }
    }

    fn blades(&self) -> Primitive {
        let (Self { snapshot, meadow, .. }, mut primitive) = (self, Primitive::default());
        // Blades are in random order. Those of a plume are kept or left out together.
        let (kept, mut owed) = (snapshot.quality.foliage, 0.0);
        for block in self.blocks() {
            let groups = (0..block.blades).step_by(PLUME_STRANDS as usize).filter(|_| {
                owed = f32::fract(owed) + kept;
                owed >= 1.0
            });
            for index in groups.flat_map(|first| first..block.blades.min(first + PLUME_STRANDS)) {
                let mut blade = meadow.blade(&block, index, &snapshot.world.layers.ground, &snapshot.wind);
                blade.height *= fullness(snapshot, blade.root.xz()).sqrt();
                if blade.height > 0.0 {
                    self.add(&mut primitive, &blade, index % PLUME_STRANDS == 0);
                }
            }
        }
        primitive
    }

    /// Those that touch the circle. A meadow that follows the camera has no end, so the circle may take
    /// in many of its squares.
    fn blocks(&self) -> impl Iterator<Item = Block> {
        let (layout, center, side) = (&self.meadow.layout, self.snapshot.center, side(self.meadow));
        let (size, cell) = (layout.block_size().as_dvec2(), f64::from(self.meadow.settings.cell_size));
        let reach =
            f64::from(self.snapshot.options.radius + self.meadow.gather_reach()) + size.length() / 2.0;
        let beyond = layout.radius().map_or(0, |_| ((reach + cell) / side + 0.5) as i32);
        // Kept off the lines where a square steps from one cell to the next, so that neighbours abut.
        let middle = ((center / cell).round() + 0.25) * cell;
        let squares = (-beyond..=beyond).flat_map(move |z| (-beyond..=beyond).map(move |x| [x, z]));
        squares
            .flat_map(move |square| layout.blocks(middle + DVec2::from(square.map(f64::from)) * side))
            .filter(move |block| (block.corner + size / 2.0).distance(center) < reach)
    }

    fn add(&self, primitive: &mut Primitive, blade: &Blade, has_stalk: bool) {
        let (settings, origin) = (&self.meadow.settings, on_ground(self.snapshot.center));
        let widening = if blade.is_stray { 1.0 } else { self.snapshot.quality.foliage.recip() };
        let half_width = 0.5 * (settings.width.min(0.25 * blade.height) * widening).min(0.6 * blade.height);
        let across = DVec3::new(blade.across.x.into(), 0.0, blade.across.y.into());
        let paint = self.paint(blade);
        let segments = if blade.is_stray { PLUME_SEGMENTS } else { SEGMENTS }[self.snapshot.level];
        primitive.add_grid([1, segments], |place| {
            let (along, outline) = match blade.is_stray {
                true => {
                    let along = place.y * (1.75 - 0.75 * place.y);
                    (along, (0.3 * f32::from(has_stalk)).lerp(0.35, smoothstep(0.68, 0.9, along)))
                }
                false => (place.y, (1.0 - settings.taper * place.y * place.y) * self.width_gain),
            };
            let aside = if place.y < 1.0 { place.x * half_width * outline } else { 0.0 };
            let position = (blade.point(along) - origin + across * f64::from(aside)).as_vec3();
            let weight = along * along;
            let masks = Masks { bend: weight, flutter: weight, phase: blade.tone, growth: along };
            let sway = self.snapshot.breeze.map(|breeze| {
                let shift = breeze.gust.extend(0.0).xzy() * (blade.height * weight);
                breeze.bend((blade.root - origin).as_vec3(), shift, blade.tone)
            });
            Vertex { sway, ..Vertex::alive(position, paint(along), masks) }
        });
    }

    /// The colour at each share of the way up.
    fn paint(&self, blade: &Blade) -> impl Fn(f32) -> Vec3 {
        /// How far a blade has given up its own colour for the field's, as in the middle distance.
        const MERGED: f32 = 0.35;
        let (settings, grass, root) = (&self.meadow.settings, &self.snapshot.palette.grass, blade.root.xz());
        let tone = settings.tone[0].lerp(settings.tone[1], blade.tone);
        let field =
            field_color(self.snapshot, self.meadow, root, blade.dryness) * (0.82 + 0.36 * blade.clump_tone);
        let pale = 0.85 * blade.dryness
            + 0.6 * sheen(self.snapshot, self.meadow, root)
            + 0.5 * (blade.clump_tone - 0.5);
        let low = grass.root.linear().lerp(field, 0.45 * blade.dryness) * tone;
        let high = grass.tip.mix(grass.dry, pale.clamp(0.0, 1.0)).linear() * tone;
        let merged = 1.0.lerp(MERGED * settings.fade, fullness(self.snapshot, root));
        move |along| match blade.is_stray {
            true => {
                let stalk = grass.dry.mix(grass.root, 0.35).linear().lerp(field, settings.fade * along);
                stalk.lerp(grass.dry.linear().lerp(Vec3::ONE, 0.36), smoothstep(0.62, 0.8, along))
            }
            false => {
                let tip_share = libm::powf(along, settings.tip_power) * self.tip_gain;
                low.lerp(field, settings.fade * along).lerp(high, tip_share).lerp(field, merged)
            }
        }
    }
}
