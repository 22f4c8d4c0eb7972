//! Lays a drift's leaves like roof tiles.
//!
//! Places come from dart throwing over patches of surface, and owe nothing to the wood. Each leaf is then tried at a few
//! heights until it has room. Flowers and sprigs stand on top.

use glam::Vec3;

use super::canopy::{Canopy, LeafPose};
use super::climber::Bearing;
use super::swirl::Swirl;
use super::trellis::Trellis;
use crate::math::Rotation;
use crate::math::random::{Purpose, Stream};
use crate::plant::{Borne, Leaf, Ring, Specimen};
use crate::scene::VineSettings;
use crate::smoothstep;
use crate::util::PointGrid;

const TRIES: u32 = 6;

/// Darts for each square as wide as their least distance.
const DARTS: f32 = 4.0;

/// A square of what a drift lies on, as wide as the graph's spacing.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub point: Vec3,
    pub normal: Vec3,
    /// How far inside the drift's edge it is.
    pub depth: f32,
    /// The node that it is on or nearest to.
    pub node: usize,
    /// Otherwise it is on the ground or in the air.
    pub is_on_host: bool,
    /// The way that a spray runs here.
    pub flow: Option<Vec3>,
    /// From the ground, along the wood and then through the drift.
    pub distance: f32,
    pub vine: usize,
    pub seed: u32,
}

/// What has been laid on a patch. It is at its file's scale, and its births count from there.
pub(super) enum Laid {
    Leaf(usize, Leaf),
    Sprig(Box<Specimen>),
}

impl Trellis<'_> {
    /// Each thing that was laid, with its patch. `lift` raises all of it, in leaves.
    pub fn lay(&self, patches: &[Patch], lift: f32, canopy: &mut Canopy) -> Vec<(usize, Laid)> {
        let mut laid = Vec::new();
        for bearing in &self.climber.bearings {
            let Some(least) = bearing.cover_spacing(self.settings).map(|least| least * self.scale) else {
                continue;
            };
            let (mut taken, darts) = (PointGrid::new(least), DARTS * (self.graph.spacing / least).powi(2));
            for (index, patch) in patches.iter().enumerate() {
                let random = &mut Stream::new(patch.seed, Purpose::Organ, bearing.organ.stream());
                let (across, along) = patch.normal.any_orthonormal_pair();
                for _ in 0..(darts + random.unit()) as u32 {
                    let offset =
                        (across * random.signed(0.7) + along * random.signed(0.7)) * self.graph.spacing;
                    let own = &mut random.fork();
                    // Spaced at the height of the leaves, where a corner has more room than on the host.
                    if taken.claim(patch.point + patch.normal * (0.5 * self.billow()) + offset) {
                        let spot = self.spot(patch, offset, lift);
                        laid.extend(
                            spot.and_then(|spot| self.lay_one(bearing, &spot, canopy, own))
                                .map(|one| (index, one)),
                        );
                    }
                }
            }
        }
        laid
    }

    /// The most that a drift swells.
    pub fn billow(&self) -> f32 {
        (0.7 * self.leaf() * self.settings.leaf_size).max(0.025 * self.size) * self.climber.habit().billow
    }

    /// `None` if a dart has fallen off the host.
    fn spot(&self, patch: &Patch, offset: Vec3, lift: f32) -> Option<Spot> {
        let (mut point, mut normal, side) = (patch.point + offset, patch.normal, self.graph.spacing);
        let mut mesh = self.graph.nodes[patch.node].attachment.mesh();
        if patch.is_on_host {
            let above = self.graph.nodes[patch.node].position + offset;
            let contact = self.host.surface.nearest(above, 2.5 * side)?;
            let away = (above - contact.point).normalize_or(normal);
            (point, mesh) = (contact.point, contact.at.mesh());
            normal = (away.dot(normal) > 0.0).then_some(away)?;
        }
        let (leaf, abundance) =
            (self.leaf() * self.settings.leaf_size, self.settings.leaves / VineSettings::USUAL_LEAVES);
        let age = smoothstep(0.0, (1.6 * leaf).max(0.03 * self.size), patch.depth);
        // Billows give a drift an outline of its own, and lights and darks that can be seen from afar.
        let noise = Swirl { cell: (4.5 * leaf).max(0.1 * self.size), seed: self.plot.scene.seed };
        let tufts = Swirl { cell: (2.0 * leaf).max(0.03 * self.size), ..noise };
        let swell = |point: Vec3| {
            let broad = noise.slanted(point);
            let hump = 1.0 - (1.0 - 1.7 * broad.x.abs()).max(0.0).powi(2);
            (0.2 + 0.5 * hump + 0.4 * broad.y + 0.45 * tufts.slanted(point).z).clamp(0.0, 1.0)
        };
        let height = self.billow() * smoothstep(0.0, 0.6 * noise.cell, patch.depth);
        let (swollen, (across, along)) = (swell(point), normal.any_orthonormal_pair());
        let slope = |way: Vec3| {
            way * ((swell(point + way * (0.05 * noise.cell)) - swollen) * height / (0.09 * noise.cell))
        };
        let bottom = self.standoff() + 2.0 * self.girth() + (0.1 + lift * age) * leaf;
        let layer = leaf * (0.3 + 0.45 * age) * abundance.max(1.0).sqrt();
        let facing = (normal - slope(across) - slope(along)).normalize();
        Some(Spot {
            point,
            normal,
            facing,
            flow: patch.flow,
            mesh,
            age,
            swollen,
            heights: [bottom, bottom + height * swollen, layer],
        })
    }

    fn lay_one(
        &self,
        bearing: &Bearing,
        spot: &Spot,
        canopy: &mut Canopy,
        random: &mut Stream,
    ) -> Option<Laid> {
        let (Spot { point, normal, age, heights: [bottom, swollen, layer], .. }, place) =
            (*spot, &bearing.place);
        let Borne::Leaf(kind) = bearing.organ else {
            // Flowers come in flushes, but a spray is too small to go without.
            let flush = Swirl { cell: 0.17 * self.size, seed: self.plot.scene.seed ^ 1 }.at(point).x;
            if spot.flow.is_none() && random.unit() >= place.chance * (1.0 + 1.4 * flush) * (0.5 + 0.5 * age)
            {
                return None;
            }
            // What hangs starts among the leaves, and what stands above them.
            let position = point
                + normal
                    * (swollen + layer * if matches!(bearing.organ, Borne::Axis(_)) { 0.5 } else { 1.0 });
            let ring = Ring { position, tangent: spot.facing, radius: self.girth(), ..Ring::default() };
            let mut sprig = self.sprig(bearing.organ, ring, spot.mesh, random.bits());
            if sprig.organ_count() > 0 {
                sprig.segments.push(self.stalk(point + normal * self.standoff(), normal, ring));
            }
            return Some(Laid::Sprig(sprig.into()));
        };
        // Little grows underneath.
        if random.unit()
            >= place.chance * (0.55 + 0.9 * age).min(1.0) * (0.3 + 0.7 * smoothstep(-0.95, -0.6, normal.y))
        {
            return None;
        }
        let shape = &self.climber.anatomy.file.leaves[kind].shape;
        let length = shape.length.pick(random)
            * self.scale
            * self.settings.leaf_size
            * place.size_at(0.8 * (1.0 - age));
        // It points downhill, and on the level outwards with its neighbours.
        let current = Swirl { cell: 4.0 * length, seed: 7 }.at(point);
        let outward = (point - self.graph.bounds.center()).with_y(0.0).normalize_or_zero();
        let downhill = (spot.flow.unwrap_or(Vec3::NEG_Y)
            + 0.4 * current.with_y(0.0)
            + 0.25 * outward * normal.y.max(0.0))
        .reject_from_normalized(spot.facing)
        .normalize_or(normal.any_orthonormal_vector());
        let arch = 0.6 * shape.arch.pick(random).to_radians();
        // On a wall its tip lifts to the light. On a top it dips, or it would be seen edge-on.
        let tilt = downhill * (0.75 * smoothstep(0.3, 0.9, spot.facing.y) - 0.28);
        for _ in 0..TRIES {
            let way =
                Rotation::from_axis_angle(spot.facing, random.signed(0.55) + random.signed(0.55)) * downhill;
            let jitter = Vec3::new(random.signed(1.0), random.signed(1.0), random.signed(1.0)) * 0.13;
            let face = (spot.facing + tilt + jitter).normalize();
            // Lifted by half its arch, so that it is its middle that lies this way.
            let turn = Rotation::from_axis_angle(way.cross(face).normalize_or(Vec3::X), 0.45 * arch);
            let (direction, face) = (turn * way.reject_from_normalized(face).normalize_or(way), turn * face);
            // A few lie low under a billow, to hide the host.
            let (level, sunk) = (random.unit(), if random.unit() < 0.3 { random.unit() } else { 0.0 });
            let middle = point + normal * (bottom + (swollen - bottom) * (1.0 - sunk) + layer * level);
            let pose = LeafPose {
                base: middle - direction * (self.climber.blades[kind].middle * length),
                direction,
                face,
                length,
                arch,
            };
            if self.fit_leaf(canopy, kind, pose, point + normal * (0.5 * bottom), spot.mesh) {
                let flush = Swirl { cell: 0.13 * self.size, seed: self.plot.scene.seed ^ 2 }
                    .slanted(point)
                    .y
                    .max(0.0);
                let lit =
                    spot.swollen * (0.4 + 0.3 * level + 0.7 * flush) + 0.45 * (spot.facing.y - normal.y);
                let light = (0.15 * level * level + lit) * (1.0 - sunk);
                let tone = 0.04 + light + 0.08 * normal.y + 0.25 * (1.0 - age) + 0.25 * random.unit().powi(5);
                // Only one that stands clear of the host may turn to the viewer.
                let room = smoothstep(
                    0.6,
                    1.2,
                    (middle - point).dot(normal) / (self.climber.blades[kind].half_width * length),
                );
                let leaf = Leaf { facing: 2.0 * shape.facing * room, ..self.leaf_record(pose, tone, random) };
                return Some(Laid::Leaf(kind, leaf));
            }
        }
        None
    }
}

/// Where a dart fell.
#[derive(Clone, Copy)]
struct Spot {
    point: Vec3,
    normal: Vec3,
    /// The normal of the billow over it.
    facing: Vec3,
    flow: Option<Vec3>,
    mesh: usize,
    /// From 0 at the drift's edge to 1 well inside.
    age: f32,
    /// From 0 between billows to 1 on top of one.
    swollen: f32,
    /// Of the lowest leaves and of the billow, and then how thickly leaves lie on that.
    heights: [f32; 3],
}
